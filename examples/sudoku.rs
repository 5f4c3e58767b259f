//! Weighted sudoku by depth-first search (Vijos, Tongji 2016 P4).
//!
//! Input: 9 x 9 digits, 0 for an empty cell. Output: the best sum of weight x digit, or -1.
//!
//! Suppose a digit in an empty cell, search on, and take it back. Always choose the cell with the
//! fewest digits left: a forced digit then costs no guess, and a dead end shows at once. This
//! visits every completion, so it needs a grid with about 24 clues or more.

use std::io::{self, Read};

#[rustfmt::skip]
pub const WEIGHTS: [usize; 81] = [
    1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 3, 3, 3, 1, 3, 3, 3, 1,
    1, 3, 6, 3, 6, 3, 6, 3, 1,
    1, 3, 3, 3, 1, 3, 3, 3, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 9, 1, 9, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1,
];

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).expect("text");
    let mut cells: Vec<usize> =
        input.split_whitespace().map(|v| v.parse().expect("a digit")).collect();
    for grid in cells.chunks_mut(81) {
        println!("{}", best_score(grid, &WEIGHTS));
    }
}

pub fn best_score(grid: &mut [usize], weights: &[usize]) -> i32 {
    if has_clash(grid) {
        return -1;
    }
    complete(grid, weights)
}

fn complete(grid: &mut [usize], weights: &[usize]) -> i32 {
    let empty_cells = (0..81).filter(|&cell| grid[cell] == 0);
    let cell = match empty_cells.min_by_key(|&cell| allowed(grid, cell).count_ones()) {
        Some(cell) => cell,
        None => return score(grid, weights),
    };
    let mut best = -1;
    let digits = allowed(grid, cell);
    for digit in (1..=9).filter(|digit| digits & 1 << digit != 0) {
        grid[cell] = digit;
        best = best.max(complete(grid, weights));
    }
    grid[cell] = 0;
    best
}

/// A bit for each digit that no other cell of the row, column or box has.
pub fn allowed(grid: &[usize], cell: usize) -> u32 {
    let (row, column) = (cell / 9, cell % 9);
    let mut digits = 0b11_1111_1110;
    for i in 0..9 {
        let in_box = (row / 3 * 3 + i / 3) * 9 + column / 3 * 3 + i % 3;
        for other in [9 * row + i, 9 * i + column, in_box].iter().filter(|&&other| other != cell) {
            digits &= !(1 << grid[*other]);
        }
    }
    digits
}

pub fn has_clash(grid: &[usize]) -> bool {
    (0..81).any(|cell| grid[cell] != 0 && allowed(grid, cell) & 1 << grid[cell] == 0)
}

pub fn score(grid: &[usize], weights: &[usize]) -> i32 {
    grid.iter().zip(weights).map(|(digit, weight)| digit * weight).sum::<usize>() as i32
}
