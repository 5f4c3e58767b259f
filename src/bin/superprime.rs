//! Superprimes (Vijos P1359, Luogu P1218).
//!
//! Input: n. Output: the primes of n digits whose every prefix is prime, ascending.
//!
//! # The idea
//!
//! Build the number from the left, depth first. Try each digit after the prefix so far, and go
//! deeper only if the longer prefix is prime. To give up early like this is called pruning:
//!
//! ```text
//! 5 -+- 53             no digit after it makes a prime
//!    +- 59 -+- 593 --- 5939 ...
//!           +- 599
//! ```
//!
//! The whole tree has 83 primes, and none of nine digits, so any n is answered at once.

use std::error::Error;
use std::io::{self, Read, Write};
use std::{env, process};

fn main() {
    if let Err(error) = run() {
        eprintln!("superprime: {error}");
        process::exit(1);
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    if env::args().len() > 1 {
        return Err("this file takes no options; the installed program does".into());
    }
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    // A file from Windows may open with a byte-order mark, and close with a Ctrl-Z.
    let n = input.replace(['\u{feff}', '\x1a'], " ").trim().parse().ok();
    let n = n.filter(|&n| n > 0).ok_or("expected one number of digits, from 1 up")?;

    let lines: String = superprimes(0, n).iter().map(|prime| prime.to_string() + "\n").collect();
    Ok(io::stdout().write_all(lines.as_bytes())?)
}

/// Those that begin with `prefix`, and have so many digits more.
pub fn superprimes(prefix: u64, digits_left: u64) -> Vec<u64> {
    if digits_left == 0 {
        return vec![prefix];
    }
    (1..=9)
        .map(|digit| 10 * prefix + digit)
        .filter(|&longer| is_prime(longer))
        .flat_map(|longer| superprimes(longer, digits_left - 1))
        .collect()
}

fn is_prime(number: u64) -> bool {
    let mut divisors = (2..).take_while(|divisor| divisor * divisor <= number);
    number > 1 && divisors.all(|divisor| number % divisor > 0)
}
