//! Superprimes: the primes whose every prefix is prime, like 2333, 233, 23 and 2.
//!
//! Dropping the last digit of a superprime leaves a superprime, so they form a tree:
//!
//! ```text
//! 2 -+- 23 -+- 233 -+- 2333 ...
//!    |      |       +- 2339 ...
//!    |      +- 239 --- ...
//!    +- 29 --- 293 --- ...
//! ```
//!
//! Grow it a level at a time, by trying each digit after each prime of the level before. Parents
//! and digits are both taken in ascending order, so every level comes out sorted. The tree dies
//! out at nine digits, after a few hundred tests by trial division.

use crate::error::{require, Result};
use crate::input::{self, Arrival};
use std::io::Read;
use std::iter;

/// The superprimes of one digit, then those of two, and so on while there are any.
///
/// ```
/// let mut levels = classic_search::superprime::levels();
/// assert_eq!(levels.next().unwrap(), [2, 3, 5, 7]);
/// assert_eq!(levels.count(), 7);
/// ```
pub fn levels() -> impl Iterator<Item = Vec<u32>> {
    let mut level = vec![0];
    iter::from_fn(move || {
        let children = level.iter().flat_map(|parent| parent * 10 + 1..=parent * 10 + 9);
        level = children.filter(|&child| is_prime(child)).collect();
        (!level.is_empty()).then(|| level.clone())
    })
}

/// The superprimes of this many digits, ascending.
///
/// ```
/// use classic_search::superprime::with_digits;
/// assert_eq!(with_digits(2), [23, 29, 31, 37, 53, 59, 71, 73, 79]);
/// assert!(with_digits(9).is_empty());
/// ```
pub fn with_digits(digits: usize) -> Vec<u32> {
    digits.checked_sub(1).and_then(|level| levels().nth(level)).unwrap_or_default()
}

/// Reads numbers of digits, and hands each to `take` as it arrives.
///
/// ```
/// use classic_search::{superprime, Arrival};
/// let mut arrivals = Vec::new();
/// superprime::read("Input\n2, 3\n".as_bytes(), |arrival| Ok(arrivals.push(arrival))).unwrap();
/// assert_eq!(arrivals, [Arrival::Case(2), Arrival::Case(3), Arrival::Pause]);
/// ```
pub fn read(source: impl Read, take: impl FnMut(Arrival<usize>) -> Result<()>) -> Result<()> {
    let has_any = input::numbers(source, ("a whole number from 1 up", |n| n > 0), None, take)?;
    require(has_any, "the input holds no number")
}

/// Trial division. Past 2 and 3, every prime is next to a multiple of 6.
fn is_prime(number: u32) -> bool {
    if number % 2 == 0 || number % 3 == 0 {
        return number == 2 || number == 3;
    }
    let divisors = (5..).step_by(6);
    let mut divisors = divisors.take_while(|divisor| divisor * divisor <= number);
    number > 1 && divisors.all(|divisor| number % divisor != 0 && number % (divisor + 2) != 0)
}
