//! A vector as four NEON registers, which every 64-bit ARM processor has.
//!
//! SAFETY, for every `unsafe` block here: each pointer comes from an array of the size accessed,
//! and any 16 bytes are a valid register.

use super::{Vector, LANES, WORDS};
use std::arch::aarch64::*;
use std::mem::transmute;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Neon([uint8x16_t; 4]);

/// For each choice among four words, the places of the bytes of the chosen ones.
static PLACES: [[u8; 16]; 16] = {
    let mut places = [[0; 16]; 16];
    let mut entry = 0;
    while entry < 16 * 16 {
        let (chosen, byte) = (entry / 16, entry % 16);
        let chosen_before = (chosen % (1_usize << (byte / 4))).count_ones() as usize;
        places[chosen][4 * chosen_before + byte % 4] = byte as u8;
        entry += 1;
    }
    places
};

/// Evaluates an expression for each register, with `$i` as its index.
macro_rules! each {
    ($i:ident => $value:expr) => {
        [
            each!(0, $i => $value),
            each!(1, $i => $value),
            each!(2, $i => $value),
            each!(3, $i => $value),
        ]
    };
    ($index:literal, $i:ident => $value:expr) => {{
        let $i: usize = $index;
        unsafe { $value }
    }};
}

/// Methods that are one instruction on two registers.
macro_rules! plain {
    ($($name:ident => $instruction:ident),*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(each!(i => $instruction(self.0[i], other.0[i])))
        }
    )*};
}

impl Vector for Neon {
    const REACH: usize = 16;

    plain!(and => vandq_u8, and_not => vbicq_u8, or => vorrq_u8, xor => veorq_u8);
    plain!(add_bytes => vaddq_u8, pick => vqtbl1q_u8);

    fn enable<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn from_bytes(bytes: [u8; LANES]) -> Self {
        Self(unsafe { transmute::<[u8; LANES], [uint8x16_t; 4]>(bytes) })
    }

    #[inline(always)]
    fn to_bytes(self) -> [u8; LANES] {
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn from_words(words: &[u32; WORDS]) -> Self {
        Self(each!(i => vld1q_u8(words[4 * i..].as_ptr().cast())))
    }

    #[inline(always)]
    fn from_fours(fours: [&[u32; 4]; 4]) -> Self {
        Self(each!(i => vld1q_u8(fours[i].as_ptr().cast())))
    }

    #[inline(always)]
    fn shift_words_left(self, bits: i32) -> Self {
        Self(each!(i => {
            vreinterpretq_u8_u32(vshlq_u32(vreinterpretq_u32_u8(self.0[i]), vdupq_n_s32(bits)))
        }))
    }

    #[inline(always)]
    fn shift_words_right(self, bits: i32) -> Self {
        self.shift_words_left(-bits)
    }

    #[inline(always)]
    fn add_products(self, a: Self, b: Self) -> Self {
        Self(each!(i => {
            let low = vpaddlq_u16(vmull_u8(vget_low_u8(a.0[i]), vget_low_u8(b.0[i])));
            let high = vpaddlq_u16(vmull_high_u8(a.0[i], b.0[i]));
            vreinterpretq_u8_u32(vaddq_u32(vreinterpretq_u32_u8(self.0[i]), vpaddq_u32(low, high)))
        }))
    }

    #[inline(always)]
    fn add_wide_products(self, words: &[u32; 8], factor: u32) -> Self {
        Self(each!(i => {
            let (sums, two) = (vreinterpretq_u64_u8(self.0[i]), vld1_u32(words[2 * i..].as_ptr()));
            vreinterpretq_u8_u64(vmlal_u32(sums, two, vdup_n_u32(factor)))
        }))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(each!(i => vcntq_u8(self.0[i])))
    }

    #[inline(always)]
    fn any_high_byte(self) -> bool {
        let [a, b, c, d] = self.0;
        unsafe { vmaxvq_u8(vorrq_u8(vorrq_u8(a, b), vorrq_u8(c, d))) >= 128 }
    }

    #[inline(always)]
    fn riffle(self, other: Self) -> [Self; 2] {
        [
            Self(each!(i => vzip1q_u8(self.0[i], other.0[i]))),
            Self(each!(i => vzip2q_u8(self.0[i], other.0[i]))),
        ]
    }

    #[inline(always)]
    fn words_avoiding(self, mask: u32) -> u16 {
        let [a, b, c, d] = each!(i => {
            let shared = vtstq_u32(vreinterpretq_u32_u8(self.0[i]), vdupq_n_u32(mask));
            vbicq_u32(vld1q_u32([1, 2, 4, 8].map(|bit| bit << (4 * i)).as_ptr()), shared)
        });
        unsafe { vaddvq_u32(vorrq_u32(vorrq_u32(a, b), vorrq_u32(c, d))) as u16 }
    }

    #[inline(always)]
    fn write_chosen(self, chosen: u16, out: &mut [u32; WORDS]) {
        each!(i => {
            let four = usize::from(chosen >> (4 * i) & 15);
            let start = (chosen & !(u16::MAX << (4 * i))).count_ones() as usize;
            let packed = vqtbl1q_u8(self.0[i], vld1q_u8(PLACES[four].as_ptr()));
            vst1q_u8(out[start..][..4].as_mut_ptr().cast(), packed)
        });
    }
}
