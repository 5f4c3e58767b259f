//! A vector as one AVX-512 register.
//!
//! SAFETY, for every `unsafe` block here: this type is used only where it is available, each
//! pointer comes from an array of the size accessed, and any 64 bytes are a valid register.

use super::{Vector, LANES, WORDS};
use std::arch::x86_64::*;
use std::mem::transmute;

#[derive(Clone, Copy)]
pub struct Avx512(__m512i);

impl Vector for Avx512 {
    const REACH: usize = 16;

    #[inline(always)]
    fn enable<R>(work: impl FnOnce() -> R) -> R {
        unsafe { crate::instructions::with_avx512(work) }
    }

    #[inline(always)]
    fn from_bytes(bytes: [u8; LANES]) -> Self {
        Self(unsafe { transmute::<[u8; LANES], __m512i>(bytes) })
    }

    #[inline(always)]
    fn to_bytes(self) -> [u8; LANES] {
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn from_words(words: &[u32; WORDS]) -> Self {
        Self(unsafe { _mm512_loadu_si512(words.as_ptr().cast()) })
    }

    #[inline(always)]
    fn from_fours([a, b, c, d]: [&[u32; 4]; 4]) -> Self {
        unsafe {
            let low = _mm256_loadu2_m128i(b.as_ptr().cast(), a.as_ptr().cast());
            let high = _mm256_loadu2_m128i(d.as_ptr().cast(), c.as_ptr().cast());
            Self(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high))
        }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(unsafe { _mm512_and_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(unsafe { _mm512_andnot_si512(other.0, self.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(unsafe { _mm512_or_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(unsafe { _mm512_xor_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn shift_words_left(self, bits: i32) -> Self {
        Self(unsafe { _mm512_sll_epi32(self.0, _mm_cvtsi32_si128(bits)) })
    }

    #[inline(always)]
    fn shift_words_right(self, bits: i32) -> Self {
        Self(unsafe { _mm512_srl_epi32(self.0, _mm_cvtsi32_si128(bits)) })
    }

    #[inline(always)]
    fn add_products(self, a: Self, b: Self) -> Self {
        unsafe {
            let low = _mm512_set1_epi16(0xff);
            let even = _mm512_madd_epi16(_mm512_and_si512(a.0, low), _mm512_and_si512(b.0, low));
            let odd = _mm512_madd_epi16(_mm512_srli_epi16::<8>(a.0), _mm512_srli_epi16::<8>(b.0));
            Self(_mm512_add_epi32(self.0, _mm512_add_epi32(even, odd)))
        }
    }

    #[inline(always)]
    fn add_wide_products(self, words: &[u32; 8], factor: u32) -> Self {
        unsafe {
            let wide = _mm512_cvtepu32_epi64(_mm256_loadu_si256(words.as_ptr().cast()));
            Self(_mm512_add_epi64(self.0, _mm512_mul_epu32(wide, _mm512_set1_epi32(factor as i32))))
        }
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(unsafe { _mm512_popcnt_epi8(self.0) })
    }

    #[inline(always)]
    fn add_bytes(self, other: Self) -> Self {
        Self(unsafe { _mm512_add_epi8(self.0, other.0) })
    }

    #[inline(always)]
    fn pick(self, places: Self) -> Self {
        Self(unsafe { _mm512_shuffle_epi8(self.0, places.0) })
    }

    #[inline(always)]
    fn any_high_byte(self) -> bool {
        unsafe { _mm512_movepi8_mask(self.0) != 0 }
    }

    #[inline(always)]
    fn riffle(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        unsafe { [Self(_mm512_unpacklo_epi8(a, b)), Self(_mm512_unpackhi_epi8(a, b))] }
    }

    #[inline(always)]
    fn words_avoiding(self, mask: u32) -> u16 {
        unsafe { _mm512_testn_epi32_mask(self.0, _mm512_set1_epi32(mask as i32)) }
    }

    #[inline(always)]
    fn write_chosen(self, chosen: u16, out: &mut [u32; WORDS]) {
        unsafe {
            let packed = _mm512_mask_compress_epi32(self.0, chosen, self.0);
            _mm512_storeu_si512(out.as_mut_ptr().cast(), packed);
        }
    }
}
