//! N-Queens by depth-first search (codevs 1295).
//!
//! Input: n. Output: the ways to stand n queens on an n x n board, none attacking.
//!
//! Every row holds one queen. Try each safe square of the next row, and count the ways to finish
//! from there. Three sets of columns, a bit for each, say which squares of that row are attacked:
//! from above, and along the two diagonals. A row further down, the diagonals have moved one place.

use std::io::{self, Read};

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).expect("text");
    let n = input.trim().parse().expect("a size");
    println!("{}", solutions(n));
}

pub fn solutions(n: u32) -> u64 {
    finish((1 << n) - 1, 0, 0, 0)
}

fn finish(all: u64, columns: u64, from_left: u64, from_right: u64) -> u64 {
    if columns == all {
        return 1;
    }
    let mut count = 0;
    let mut safe = all & !(columns | from_left | from_right);
    while safe != 0 {
        let queen = safe & safe.wrapping_neg(); // The lowest bit.
        count += finish(all, columns | queen, (from_left | queen) << 1, (from_right | queen) >> 1);
        safe ^= queen;
    }
    count
}
