//! Two bits of arithmetic that several modules need.

/// 2^64 over the golden ratio. Its multiples visit every part of a range about evenly.
pub const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// The `div_ceil` that Rust 1.63 lacks.
pub fn divide_up(dividend: usize, divisor: usize) -> usize {
    (dividend + divisor - 1) / divisor
}
