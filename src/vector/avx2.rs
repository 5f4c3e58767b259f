//! A vector as two AVX2 registers.
//!
//! SAFETY, for every `unsafe` block here: this type is used only where it is available, each
//! pointer comes from an array of the size accessed, and any 32 bytes are a valid register.

use super::{Vector, LANES, WORDS};
use std::arch::x86_64::*;
use std::mem::transmute;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Avx2([__m256i; 2]);

/// For each choice among eight words, the places of the chosen ones.
static PLACES: [[u32; 8]; 256] = {
    let mut places = [[0; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (chosen, place) = (entry / 8, entry % 8);
        let chosen_before = (chosen % (1_usize << place)).count_ones() as usize;
        places[chosen][chosen_before] = place as u32;
        entry += 1;
    }
    places
};

/// Evaluates an expression for both registers, with `$half` as their index.
macro_rules! both {
    ($half:ident => $value:expr) => {
        [both!(0, $half => $value), both!(1, $half => $value)]
    };
    ($index:literal, $half:ident => $value:expr) => {{
        let $half: usize = $index;
        unsafe { $value }
    }};
}

impl Vector for Avx2 {
    const REACH: usize = 16;

    #[inline(always)]
    fn enable<R>(work: impl FnOnce() -> R) -> R {
        unsafe { crate::instructions::with_avx2(work) }
    }

    #[inline(always)]
    fn from_bytes(bytes: [u8; LANES]) -> Self {
        Self(unsafe { transmute::<[u8; LANES], [__m256i; 2]>(bytes) })
    }

    #[inline(always)]
    fn to_bytes(self) -> [u8; LANES] {
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn from_words(words: &[u32; WORDS]) -> Self {
        Self(both!(i => _mm256_loadu_si256(words[8 * i..].as_ptr().cast())))
    }

    #[inline(always)]
    fn from_fours(fours: [&[u32; 4]; 4]) -> Self {
        Self(both!(i => {
            _mm256_loadu2_m128i(fours[2 * i + 1].as_ptr().cast(), fours[2 * i].as_ptr().cast())
        }))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(both!(i => _mm256_and_si256(self.0[i], other.0[i])))
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(both!(i => _mm256_andnot_si256(other.0[i], self.0[i])))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(both!(i => _mm256_or_si256(self.0[i], other.0[i])))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(both!(i => _mm256_xor_si256(self.0[i], other.0[i])))
    }

    #[inline(always)]
    fn shift_words_left(self, bits: i32) -> Self {
        Self(both!(i => _mm256_sll_epi32(self.0[i], _mm_cvtsi32_si128(bits))))
    }

    #[inline(always)]
    fn shift_words_right(self, bits: i32) -> Self {
        Self(both!(i => _mm256_srl_epi32(self.0[i], _mm_cvtsi32_si128(bits))))
    }

    #[inline(always)]
    fn add_products(self, a: Self, b: Self) -> Self {
        Self(both!(i => {
            let (a, b, low) = (a.0[i], b.0[i], _mm256_set1_epi16(0xff));
            let even = _mm256_madd_epi16(_mm256_and_si256(a, low), _mm256_and_si256(b, low));
            let odd = _mm256_madd_epi16(_mm256_srli_epi16::<8>(a), _mm256_srli_epi16::<8>(b));
            _mm256_add_epi32(self.0[i], _mm256_add_epi32(even, odd))
        }))
    }

    #[inline(always)]
    fn add_wide_products(self, words: &[u32; 8], factor: u32) -> Self {
        Self(both!(i => {
            let wide = _mm256_cvtepu32_epi64(_mm_loadu_si128(words[4 * i..].as_ptr().cast()));
            _mm256_add_epi64(self.0[i], _mm256_mul_epu32(wide, _mm256_set1_epi32(factor as i32)))
        }))
    }

    /// AVX2 cannot count ones, but it can look up each half of a byte in a table of 16.
    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(both!(i => {
            let ones = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            let ones = _mm256_broadcastsi128_si256(ones);
            let low = _mm256_and_si256(self.0[i], _mm256_set1_epi8(15));
            let high = _mm256_and_si256(_mm256_srli_epi16::<4>(self.0[i]), _mm256_set1_epi8(15));
            _mm256_add_epi8(_mm256_shuffle_epi8(ones, low), _mm256_shuffle_epi8(ones, high))
        }))
    }

    #[inline(always)]
    fn add_bytes(self, other: Self) -> Self {
        Self(both!(i => _mm256_add_epi8(self.0[i], other.0[i])))
    }

    #[inline(always)]
    fn pick(self, places: Self) -> Self {
        Self(both!(i => _mm256_shuffle_epi8(self.0[i], places.0[i])))
    }

    #[inline(always)]
    fn any_high_byte(self) -> bool {
        unsafe { _mm256_movemask_epi8(_mm256_or_si256(self.0[0], self.0[1])) != 0 }
    }

    #[inline(always)]
    fn riffle(self, other: Self) -> [Self; 2] {
        [
            Self(both!(i => _mm256_unpacklo_epi8(self.0[i], other.0[i]))),
            Self(both!(i => _mm256_unpackhi_epi8(self.0[i], other.0[i]))),
        ]
    }

    #[inline(always)]
    fn words_avoiding(self, mask: u32) -> u16 {
        let [low, high] = both!(i => {
            let shared = _mm256_and_si256(self.0[i], _mm256_set1_epi32(mask as i32));
            let avoiding = _mm256_cmpeq_epi32(shared, _mm256_setzero_si256());
            _mm256_movemask_ps(_mm256_castsi256_ps(avoiding)) as u8
        });
        u16::from_le_bytes([low, high])
    }

    #[inline(always)]
    fn write_chosen(self, chosen: u16, out: &mut [u32; WORDS]) {
        let chosen = chosen.to_le_bytes();
        let starts = [0, chosen[0].count_ones() as usize];
        both!(i => {
            let places = _mm256_loadu_si256(PLACES[usize::from(chosen[i])].as_ptr().cast());
            let packed = _mm256_permutevar8x32_epi32(self.0[i], places);
            _mm256_storeu_si256(out[starts[i]..][..8].as_mut_ptr().cast(), packed)
        });
    }
}
