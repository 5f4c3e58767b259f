//! Short cuts for the plain rows of which large inputs are made. Their loops have no early exit,
//! so the compiler makes them take many bytes at a time.

use super::fields;

/// The bytes that `find` tests at once.
const STRETCH: usize = 64;

/// The place of the first such byte, or else the text's length.
#[inline]
pub fn find(text: &str, is_sought: impl Fn(u8) -> bool) -> usize {
    let is_clear = |bytes: &&[u8]| bytes.iter().map(|&b| u8::from(is_sought(b))).sum::<u8>() == 0;
    let clear = STRETCH * text.as_bytes().chunks_exact(STRETCH).take_while(is_clear).count();
    clear + text.as_bytes()[clear..].iter().take_while(|&&byte| !is_sought(byte)).count()
}

/// Appends a row of the symbols for no and yes, with one same gap between them, and says whether
/// it was such a row.
#[inline]
pub fn push_bits(row: &str, [no, yes]: [u8; 2], bits: &mut Vec<bool>) -> bool {
    let row = fields::trim(row).as_bytes();
    let is_bit = |byte: &u8| (*byte == no) | (*byte == yes);
    let gaps: [&[u8]; 7] = [b"", b" ", b"  ", b",", b", ", b";", b"\t"];
    if let [only] = row {
        bits.extend(is_bit(only).then_some(*only == yes));
        return is_bit(only);
    }
    let period = match row.iter().skip(1).take(3).position(is_bit) {
        Some(gap) if is_bit(&row[0]) && gaps.contains(&&row[1..=gap]) => gap + 1,
        _ => return false,
    };
    let alike = |(a, b): (&u8, &u8)| (a == b) | is_bit(a) & is_bit(b);
    if !row.iter().zip(&row[period..]).fold(true, |all, pair| all & alike(pair)) {
        return false;
    }
    let before = bits.len();
    bits.resize(before + row.len() / period, false);
    let slots = bits[before..].iter_mut();
    match period {
        1 => slots.zip(row).for_each(|(bit, &byte)| *bit = byte == yes),
        2 => slots.zip(row.chunks_exact(2)).for_each(|(bit, two)| *bit = low_byte(two) == yes),
        _ => slots.zip(row.chunks_exact(3)).for_each(|(bit, three)| *bit = three[0] == yes),
    }
    bits.extend((period > 1).then_some(row[row.len() - 1] == yes));
    true
}

/// The first of two bytes. To load both lets the compiler use vectors.
#[inline]
fn low_byte(two: &[u8]) -> u8 {
    u16::from_le_bytes([two[0], two[1]]) as u8
}
