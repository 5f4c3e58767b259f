//! Small pieces of arithmetic that several problems need.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::iter;

/// 2^64 over the golden ratio. Its multiples visit every part of a range about evenly.
pub const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// The places of a set's bits, lowest first.
#[inline(always)]
pub fn each(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut left: u64 = set.into();
    iter::from_fn(move || {
        let place = (left != 0).then_some(left.trailing_zeros() as usize)?;
        left &= left - 1;
        Some(place)
    })
}

/// The `div_ceil` that Rust 1.63 lacks.
#[inline(always)]
pub fn divide_up(dividend: usize, divisor: usize) -> usize {
    (dividend + divisor - 1) / divisor
}

/// Scrambles a word, by multiplying it and folding the product.
#[inline(always)]
pub fn scramble(word: u64) -> u64 {
    let product = u128::from(word ^ GOLDEN.rotate_left(31)) * u128::from(GOLDEN);
    product as u64 ^ (product >> 64) as u64
}

/// A hash table for the solvers' own keys. The standard hasher resists attacks, which takes time.
pub type QuickMap<K, V> = HashMap<K, V, BuildHasherDefault<QuickHasher>>;

#[derive(Default)]
pub struct QuickHasher(u64);

impl Hasher for QuickHasher {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        for piece in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..piece.len()].copy_from_slice(piece);
            self.0 = scramble(self.0 ^ u64::from_le_bytes(word));
        }
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }
}
