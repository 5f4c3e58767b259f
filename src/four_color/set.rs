//! Sets of regions, a bit for each, in `W` words.

use crate::bits;
use std::iter;
use std::ops::{BitAnd, BitOr, Sub};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Set<const W: usize>([u64; W]);

impl<const W: usize> Set<W> {
    pub const EMPTY: Self = Set([0; W]);

    pub fn of(regions: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::EMPTY;
        regions.into_iter().for_each(|region| set.insert(region));
        set
    }

    #[inline(always)]
    pub fn has(&self, region: usize) -> bool {
        self.0[region / 64 % W] >> (region % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn insert(&mut self, region: usize) {
        self.0[region / 64 % W] |= 1 << (region % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, region: usize) {
        self.0[region / 64 % W] &= !(1 << (region % 64));
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        let mut ones = 0;
        for word in self.0 {
            ones += word.count_ones() as usize;
        }
        ones
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        let mut any = 0;
        for word in self.0 {
            any |= word;
        }
        any == 0
    }

    /// Mixes the set into a digest.
    pub fn digest(&self, digest: u64) -> u64 {
        self.0.iter().fold(digest, |digest, word| bits::scramble(digest ^ word))
    }

    /// The regions, ascending. Most words of a long set are empty, and are passed over at once.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let mut filled = 0_u32;
        for place in 0..W {
            filled |= u32::from(self.0[place] != 0) << place;
        }
        let (mut places, mut place, mut word) = (bits::each(filled), 0, 0);
        iter::from_fn(
            #[inline(always)]
            move || {
                if word == 0 {
                    place = places.next()?;
                    word = self.0[place % W];
                }
                let bit = word.trailing_zeros() as usize;
                word &= word - 1;
                Some(64 * place + bit)
            },
        )
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const W: usize> $name for Set<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for place in 0..W {
                    let ($a, $b) = (self.0[place], other.0[place]);
                    self.0[place] = $word;
                }
                self
            }
        }
    };
}

operator!(BitAnd, bitand, |a, b| a & b);
operator!(BitOr, bitor, |a, b| a | b);
operator!(Sub, sub, |a, b| a & !b);
