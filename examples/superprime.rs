//! Superprimes by depth-first search (Vijos P1359).
//!
//! Input: n. Output: the primes of n digits whose every prefix is prime, ascending.
//!
//! Build the number from the left. Try each digit after the prefix so far, and go deeper only if
//! the longer prefix is prime. To give up early like this is called pruning: of 90 million numbers
//! with eight digits, the search looks at a few hundred prefixes.

use std::io::{self, Read};

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).expect("text");
    let n = input.trim().parse().expect("a number of digits");
    for prime in superprimes(n) {
        println!("{prime}");
    }
}

pub fn superprimes(digits: usize) -> Vec<u64> {
    let mut found = Vec::new();
    extend(0, digits, &mut found);
    found
}

fn extend(prefix: u64, digits_left: usize, found: &mut Vec<u64>) {
    if digits_left == 0 {
        found.push(prefix);
        return;
    }
    for digit in 1..=9 {
        let longer = 10 * prefix + digit;
        if is_prime(longer) {
            extend(longer, digits_left - 1, found);
        }
    }
}

fn is_prime(number: u64) -> bool {
    number > 1 && (2..).take_while(|d| d * d <= number).all(|d| number % d != 0)
}
