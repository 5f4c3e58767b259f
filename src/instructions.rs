//! Chooses the processor's vector instructions. Each loop is written once, and compiled for each.

#![allow(unsafe_code)]

use std::fmt;

/// A set of vector instructions. No answer depends on it. The default is the best one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Instructions {
    /// Whatever the compiler makes of plain code.
    Portable,
    /// Those of every 64-bit ARM processor.
    Neon,
    /// AVX2, with BMI2.
    Avx2,
    /// AVX-512 as in Ice Lake, Zen 4 and later. It needs a build by Rust 1.89 or later.
    Avx512,
}

impl Instructions {
    /// Every set, from the worst to the best.
    pub const ALL: [Self; 4] = [Self::Portable, Self::Neon, Self::Avx2, Self::Avx512];

    /// These instructions or, if the processor lacks them, the best lesser ones that it has.
    ///
    /// ```
    /// use classic_search::Instructions;
    /// assert_eq!(Instructions::Portable.or_lesser(), Instructions::Portable);
    /// assert_eq!(Instructions::Avx512.or_lesser(), Instructions::default());
    /// ```
    pub fn or_lesser(self) -> Instructions {
        let is_usable = |&set: &Instructions| set <= self && set.is_available();
        Self::ALL.into_iter().rev().find(is_usable).unwrap_or(Self::Portable)
    }

    fn is_available(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        macro_rules! has {
            ($($feature:tt)*) => { $(is_x86_feature_detected!($feature))&&* };
        }
        match self {
            Self::Portable => true,
            Self::Neon => cfg!(all(target_arch = "aarch64", target_endian = "little")),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => has!("avx2" "bmi1" "bmi2" "popcnt"),
            #[cfg(has_avx512)]
            Self::Avx512 => {
                Self::Avx2.is_available()
                    && has!("avx512bw" "avx512vl" "avx512dq" "avx512bitalg" "avx512vbmi" "gfni")
            }
            #[cfg(not(has_avx512))]
            _ => false,
        }
    }

    /// Runs `work` with these instructions, or lesser ones, turned on. That reaches only the code
    /// that is inlined into `work`, hence the `inline(always)` on the innermost loops.
    #[inline(always)]
    pub(crate) fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `or_lesser` gives only a set that the processor has.
        match self.or_lesser() {
            #[cfg(has_avx512)]
            Self::Avx512 => unsafe { with_avx512(work) },
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => unsafe { with_avx2(work) },
            _ => work(),
        }
    }
}

/// # Safety
/// `Instructions::Avx2` must be available.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
#[inline(never)]
pub(crate) unsafe fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// # Safety
/// `Instructions::Avx512` must be available.
#[cfg(has_avx512)]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
#[target_feature(enable = "avx512bw,avx512vl,avx512dq,avx512bitalg,avx512vbmi,gfni")]
#[inline(never)]
pub(crate) unsafe fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Hints that this memory will soon be read.
#[inline(always)]
pub(crate) fn prefetch<T>(_address: *const T) {
    // SAFETY: every x86-64 processor has this instruction, and it may name any address.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_mm_prefetch, _MM_HINT_T0};
        _mm_prefetch::<_MM_HINT_T0>(_address.cast());
    }
}

impl Default for Instructions {
    fn default() -> Instructions {
        Instructions::Avx512.or_lesser()
    }
}

impl fmt::Display for Instructions {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// Every set that this processor has. The tests' output names those that go untested.
#[cfg(test)]
pub(crate) fn available() -> Vec<Instructions> {
    use std::io::Write;
    let (present, absent): (Vec<_>, Vec<_>) =
        Instructions::ALL.into_iter().partition(|set| set.is_available());
    // `eprintln!` would be captured, and shown only after a failure.
    static NOTICE: std::sync::Once = std::sync::Once::new();
    NOTICE.call_once(|| writeln!(std::io::stderr(), "NOT TESTED here: {absent:?}").unwrap());
    present
}
