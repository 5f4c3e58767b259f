//! The few primitives that differ by instruction set. Every loop that needs them is written once,
//! over the trait `Vector`, and compiled for each set.
//!
//! ```text
//! a.count_ones()     AVX-512: one instruction     AVX2: look-ups in two registers
//! ```

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(has_avx512)]
#[clippy::msrv = "1.89"]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod portable;
mod transpose;

use crate::Instructions;

/// The bytes of a vector, which are one cache line.
pub const LANES: usize = 64;

/// The 32-bit words of a vector.
pub const WORDS: usize = 16;

/// The place from which `pick` takes a zero.
pub const NOWHERE: u8 = 255;

/// 512 bits, seen as bits, bytes or words.
pub trait Vector: Copy + 'static {
    /// The bytes lie in sections of this many, and `pick` moves them only within a section.
    const REACH: usize;

    /// How many of a section's bytes may be used. If not all, `NOWHERE` is the last, which must be
    /// 0.
    const SEATS: usize = Self::REACH;

    /// Runs `work` with this instruction set turned on. That reaches only the code that is
    /// inlined into `work`, hence the `inline(always)` on whatever handles a vector.
    fn enable<R>(work: impl FnOnce() -> R) -> R;

    fn from_bytes(bytes: [u8; LANES]) -> Self;
    fn to_bytes(self) -> [u8; LANES];
    fn from_words(words: &[u32; WORDS]) -> Self;
    fn from_fours(fours: [&[u32; 4]; 4]) -> Self;

    fn and(self, other: Self) -> Self;
    fn and_not(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn shift_words_left(self, bits: i32) -> Self;
    fn shift_words_right(self, bits: i32) -> Self;

    /// Adds byte to byte. No sum may pass 255.
    fn add_bytes(self, other: Self) -> Self;

    /// Adds to each word the four products of the bytes that `a` and `b` have in that word.
    fn add_products(self, a: Self, b: Self) -> Self;

    /// Adds to each 64 bits one of eight words times the factor.
    fn add_wide_products(self, words: &[u32; 8], factor: u32) -> Self;

    /// The number of ones in each byte.
    fn count_ones(self) -> Self;

    /// Each byte of `places` names the byte to take: one of its own section, from 0, or `NOWHERE`.
    fn pick(self, places: Self) -> Self;

    /// Whether any byte is 128 or more.
    fn any_high_byte(self) -> bool;

    /// Riffles each 16 bytes with those of `other`: a0 b0 .. a7 b7, and a8 b8 .. a15 b15.
    fn riffle(self, other: Self) -> [Self; 2];

    /// A bit for each word that shares no bit with `mask`.
    fn words_avoiding(self, mask: u32) -> u16;

    /// Writes the chosen words, in order, at the start of `out`, and may spoil the rest of it.
    fn write_chosen(self, chosen: u16, out: &mut [u32; WORDS]);

    /// The sums that `add_wide_products` has made.
    #[inline(always)]
    fn to_wide(self) -> [u64; 8] {
        // SAFETY: both are 64 bytes of plain numbers.
        unsafe { std::mem::transmute(self.to_bytes()) }
    }

    /// Bit `b` of byte `i` of `bits[d]` comes to be bit `d` of `words[starts[i] + b]`. There are
    /// 16, 24 or 32 of them.
    #[inline(always)]
    fn transpose(words: &[u32], starts: &[u32; LANES], bits: &mut [Self]) {
        transpose::transpose(words, starts, bits)
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self::from_bytes([byte; LANES])
    }
}

/// Work that can be done with any kind of vector.
pub trait Work {
    type Output;
    fn run<V: Vector>(self) -> Self::Output;
}

/// Runs `work` with these instructions or, if the processor lacks them, the best that it has.
/// Nothing else can name the vector types, so none is ever made where it would not run.
pub fn run<W: Work>(instructions: Instructions, work: W) -> W::Output {
    match instructions.or_lesser() {
        #[cfg(has_avx512)]
        Instructions::Avx512 => work.run::<avx512::Avx512>(),
        #[cfg(target_arch = "x86_64")]
        Instructions::Avx2 => work.run::<avx2::Avx2>(),
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        Instructions::Neon => work.run::<neon::Neon>(),
        _ => work.run::<portable::Portable>(),
    }
}
