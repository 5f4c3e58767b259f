//! A vector as a plain array of words. The compiler makes of these loops what the processor allows.

use super::{Vector, LANES, WORDS};
use std::mem::transmute;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Portable([u32; WORDS]);

/// The lowest bit of each byte of a word.
const ONES: u32 = 0x0101_0101;

impl Portable {
    #[inline(always)]
    fn combine(mut self, other: Self, operation: impl Fn(u32, u32) -> u32) -> Self {
        for place in 0..WORDS {
            self.0[place] = operation(self.0[place], other.0[place]);
        }
        self
    }

    #[inline(always)]
    fn map(self, operation: impl Fn(u32) -> u32) -> Self {
        self.combine(self, |word, _| operation(word))
    }
}

impl Vector for Portable {
    /// Plain code cannot move bytes about cheaply, so each stays in its place.
    const REACH: usize = 1;

    fn enable<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn from_bytes(bytes: [u8; LANES]) -> Self {
        let mut words = [0; WORDS];
        for (word, four) in words.iter_mut().zip(bytes.chunks_exact(4)) {
            *word = u32::from_le_bytes([four[0], four[1], four[2], four[3]]);
        }
        Self(words)
    }

    #[inline(always)]
    fn to_bytes(self) -> [u8; LANES] {
        let mut bytes = [0; LANES];
        for (four, word) in bytes.chunks_exact_mut(4).zip(self.0) {
            four.copy_from_slice(&word.to_le_bytes());
        }
        bytes
    }

    #[inline(always)]
    fn from_words(words: &[u32; WORDS]) -> Self {
        Self(*words)
    }

    #[inline(always)]
    fn from_fours(fours: [&[u32; 4]; 4]) -> Self {
        let mut words = [0; WORDS];
        for (words, four) in words.chunks_exact_mut(4).zip(fours) {
            words.copy_from_slice(four);
        }
        Self(words)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.combine(other, |a, b| a ^ b)
    }

    #[inline(always)]
    fn shift_words_left(self, bits: i32) -> Self {
        self.map(|word| word << bits)
    }

    #[inline(always)]
    fn shift_words_right(self, bits: i32) -> Self {
        self.map(|word| word >> bits)
    }

    #[inline(always)]
    fn add_bytes(self, other: Self) -> Self {
        self.combine(other, u32::wrapping_add)
    }

    #[inline(always)]
    fn add_products(self, a: Self, b: Self) -> Self {
        let product =
            |a: u32, b: u32, byte: u32| (a >> (8 * byte) & 0xff) * (b >> (8 * byte) & 0xff);
        let products = a.combine(b, |a, b| (0..4).map(|byte| product(a, b, byte)).sum());
        self.combine(products, u32::wrapping_add)
    }

    #[inline(always)]
    fn add_wide_products(self, words: &[u32; 8], factor: u32) -> Self {
        // SAFETY: both are 64 bytes of plain numbers.
        let mut sums = unsafe { transmute::<[u32; WORDS], [u64; 8]>(self.0) };
        for (sum, &word) in sums.iter_mut().zip(words) {
            *sum += u64::from(word) * u64::from(factor);
        }
        Self(unsafe { transmute::<[u64; 8], [u32; WORDS]>(sums) })
    }

    /// Adds neighboring bits, then pairs, then fours.
    #[inline(always)]
    fn count_ones(self) -> Self {
        self.map(|bits| {
            let pairs = bits - (bits >> 1 & (0x55 * ONES));
            let fours = (pairs & (0x33 * ONES)) + (pairs >> 2 & (0x33 * ONES));
            (fours + (fours >> 4)) & (0x0f * ONES)
        })
    }

    /// A byte can only be kept, or else be cleared by the high bit of `NOWHERE`.
    #[inline(always)]
    fn pick(self, places: Self) -> Self {
        self.and_not(places.map(|word| (word >> 7 & ONES) * 0xff))
    }

    #[inline(always)]
    fn any_high_byte(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) & (0x80 * ONES) != 0
    }

    #[inline(always)]
    fn riffle(self, other: Self) -> [Self; 2] {
        let (ours, theirs) = (self.to_bytes(), other.to_bytes());
        let mut halves = [[0; LANES]; 2];
        for section in (0..LANES).step_by(16) {
            for place in 0..16 {
                halves[place / 8][section + place % 8 * 2] = ours[section + place];
                halves[place / 8][section + place % 8 * 2 + 1] = theirs[section + place];
            }
        }
        [Self::from_bytes(halves[0]), Self::from_bytes(halves[1])]
    }

    #[inline(always)]
    fn words_avoiding(self, mask: u32) -> u16 {
        (0..WORDS).fold(0, |bits, place| bits | u16::from(self.0[place] & mask == 0) << place)
    }

    #[inline(always)]
    fn write_chosen(self, chosen: u16, out: &mut [u32; WORDS]) {
        let mut written = 0;
        for place in 0..WORDS {
            out[written] = self.0[place];
            written += usize::from(chosen >> place & 1);
        }
    }
}
