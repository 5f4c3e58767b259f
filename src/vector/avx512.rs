//! A vector as one AVX-512 register.
//!
//! SAFETY, for every `unsafe` block here: this type is used only where it is available, each
//! pointer comes from an array of the size accessed, and any 64 bytes are a valid register.

use super::{transpose::flip_bytes, Vector, LANES, WORDS};
use crate::bits::divide_up;
use std::arch::x86_64::*;
use std::mem::transmute;

#[derive(Clone, Copy)]
pub struct Avx512(__m512i);

impl Vector for Avx512 {
    const REACH: usize = 64;
    const SEATS: usize = 63;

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
        Self(unsafe { _mm512_permutexvar_epi8(places.0, self.0) })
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

    /// GFNI flips a square of 8 by 8 bits in one step, so only whole bytes are left to move.
    #[inline(always)]
    fn transpose(words: &[u32], starts: &[u32; LANES], bits: &mut [Self]) {
        // For each section, byte 0 of its eight words and then byte 1, the last word first.
        const PLACES: [u8; LANES] = {
            let (mut places, mut i) = ([0; LANES], 0);
            while i < LANES {
                places[i] = (32 * (i / 16) + 4 * (7 - i % 8) + i / 8 % 2) as u8;
                i += 1;
            }
            places
        };
        let places = [Self::from_bytes(PLACES), Self::from_bytes(PLACES).add_bytes(Self::splat(2))];

        let mut halves = [[Self::splat(0); 16]; 2];
        for byte in 0..16 {
            let mut eights = [words.as_ptr(); 4];
            for (section, eight) in eights.iter_mut().enumerate() {
                *eight = words[starts[16 * section + byte] as usize..][..8].as_ptr();
            }
            unsafe {
                let load = |section: usize| eights[section].cast::<__m256i>().read_unaligned();
                let low = _mm512_inserti64x4::<1>(_mm512_castsi256_si512(load(0)), load(1));
                let high = _mm512_inserti64x4::<1>(_mm512_castsi256_si512(load(2)), load(3));
                let unit = _mm512_set1_epi64(0x8040_2010_0804_0201_u64 as i64);
                for half in 0..divide_up(bits.len(), 16) {
                    let squares = _mm512_permutex2var_epi8(low, places[half].0, high);
                    halves[half][byte] = Self(_mm512_gf2p8affine_epi64_epi8::<0>(unit, squares));
                }
            }
        }
        for (bits, half) in bits.chunks_mut(16).zip(&halves) {
            flip_bytes(
                half,
                #[inline(always)]
                |place, row| bits.get_mut(place).map_or((), |bits| *bits = row),
            );
        }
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
