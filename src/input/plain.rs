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
    if let [only] = row {
        bits.extend(is_bit(only).then_some(*only == yes));
        return is_bit(only);
    }
    let period = match row {
        [first, ..] if !is_bit(first) => return false,
        [_, next, ..] if is_bit(next) => 1,
        [_, b' ' | b',' | b';' | b'\t', next, ..] if is_bit(next) => 2,
        [_, b' ' | b',', b' ', next, ..] if is_bit(next) => 3,
        _ => return false,
    };
    let alike = |(a, b): (&u8, &u8)| (a == b) | is_bit(a) & is_bit(b);
    if !row.iter().zip(&row[period..]).fold(true, |all, pair| all & alike(pair)) {
        return false;
    }
    match period {
        1 => push_each::<1>(row, yes, bits),
        2 => push_each::<2>(row, yes, bits),
        _ => push_each::<3>(row, yes, bits),
    }
    true
}

/// With the period as a constant, and each cell tested with its gap, the compiler can use vectors.
fn push_each<const PERIOD: usize>(row: &[u8], yes: u8, bits: &mut Vec<bool>) {
    let wanted: [u8; PERIOD] = std::array::from_fn(|i| if i == 0 { yes } else { row[i] });
    bits.extend(row.chunks_exact(PERIOD).map(|cell| cell == wanted));
    if PERIOD > 1 {
        bits.push(row[row.len() - 1] == yes);
    }
}
