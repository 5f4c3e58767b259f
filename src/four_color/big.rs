//! Natural numbers of any size.
//!
//! A number is a row of *digits* of 27 bits, lowest first. The product of two digits then leaves
//! ten bits of a word spare, so a thousand products can be summed before anything is carried, and
//! vectors can do the summing.

use std::fmt;

pub const DIGIT_BITS: usize = 27;
pub const DIGIT_MASK: u64 = (1 << DIGIT_BITS) - 1;

/// The products of digits that a word can take, on top of a digit and a carry. No count has so
/// many digits: 1,000 colors on 2,000 regions give 740.
pub const MOST_PRODUCTS: usize = (1 << (64 - 2 * DIGIT_BITS)) - 2;

/// Adds `long` times `short` to the sums, without carrying.
#[inline(always)]
pub fn add_product(sums: &mut [u64], long: &[u32], short: &[u32]) {
    for (place, &factor) in short.iter().enumerate() {
        for (sum, &digit) in sums[place..].iter_mut().zip(long) {
            *sum += u64::from(digit) * u64::from(factor);
        }
    }
}

/// Turns sums into digits. There must be enough of them.
#[inline(always)]
pub fn carry(sums: &mut [u64]) {
    let mut carried = 0;
    for sum in sums {
        carried += *sum;
        *sum = carried & DIGIT_MASK;
        carried >>= DIGIT_BITS;
    }
}

/// It has no leading zeros, so 0 has no digits.
#[derive(Clone, Default)]
pub struct Big(Vec<u32>);

impl Big {
    /// A number of one digit.
    pub fn small(number: usize) -> Big {
        Big::of_digits(vec![number as u32])
    }

    pub fn of_digits(mut digits: Vec<u32>) -> Big {
        while digits.last() == Some(&0) {
            digits.pop();
        }
        Big(digits)
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn times(&self, other: &Big) -> Big {
        let mut product = Big::default();
        product.add_product(self, other);
        product
    }

    pub fn add_product(&mut self, a: &Big, b: &Big) {
        if !a.is_zero() && !b.is_zero() {
            let mut sums = vec![0; 1 + self.0.len().max(a.0.len() + b.0.len())];
            sums.iter_mut().zip(&self.0).for_each(|(sum, &digit)| *sum = digit.into());
            add_product(&mut sums, &a.0, &b.0);
            carry(&mut sums);
            *self = Big::of_digits(sums.into_iter().map(|digit| digit as u32).collect());
        }
    }

    pub fn digits(&self) -> &[u32] {
        &self.0
    }
}

impl fmt::Display for Big {
    /// Each division by 10^11 leaves the next eleven decimal places, from the right.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const GROUP: u64 = 10_u64.pow(11);
        let (mut rest, mut groups) = (self.clone(), Vec::new());
        while !rest.is_zero() {
            let mut remainder = 0;
            for digit in rest.0.iter_mut().rev() {
                let part = remainder << DIGIT_BITS | u64::from(*digit);
                (*digit, remainder) = ((part / GROUP) as u32, part % GROUP);
            }
            groups.push(remainder);
            rest = Big::of_digits(rest.0);
        }
        write!(out, "{}", groups.pop().unwrap_or(0))?;
        groups.iter().rev().try_for_each(|group| write!(out, "{group:011}"))
    }
}
