//! Sets of rows or of columns.

use crate::bits;
use std::iter;

/// A bit for each line.
pub type Lines = u32;

/// The two parities of a line, as indices.
pub const EVEN: usize = 0;
pub const ODD: usize = 1;

pub fn whole_board(n: u32) -> Lines {
    Lines::MAX >> (32 - n)
}

/// All the lines of one parity.
pub fn all(n: u32, parity: usize) -> Lines {
    (0x5555_5555 << parity) & whole_board(n)
}

pub fn subsets(of: Lines, size: u32) -> impl Iterator<Item = Lines> {
    let subsets = iter::successors(Some(of), move |set| Some(set.checked_sub(1)? & of));
    subsets.filter(move |set| set.count_ones() == size)
}

/// The lines of a set, lowest first.
pub fn each(set: u32) -> impl Iterator<Item = u32> {
    bits::each(set).map(|line| line as u32)
}

/// The same lines, counted from the opposite edge.
pub fn flip(n: u32, set: Lines) -> Lines {
    set.reverse_bits() >> (32 - n)
}

/// The sum of the lines' squared distances from the center, in half squares so as to be whole.
pub fn spread(n: u32, set: Lines) -> u32 {
    each(set).map(|line| (2 * line).abs_diff(n - 1).pow(2)).sum()
}

pub fn widest_spread(n: u32, sets: &[Lines]) -> u32 {
    sets.iter().map(|&set| spread(n, set)).max().unwrap_or(0)
}
