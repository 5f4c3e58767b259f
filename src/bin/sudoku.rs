//! Weighted sudoku (Vijos, Tongji 2016 P4; NOIP 2009, Luogu P1074).
//!
//! Input: 9 x 9 digits, with 0 for an empty cell.
//! Output: the greatest sum of weight x digit over the grid's completions, or -1 if it has none.
//!
//! # The idea
//!
//! Suppose a digit in an empty cell, search on, and take it back. Always choose the cell with the
//! fewest digits left: a forced digit then costs no guess, and a dead end shows at once.
//!
//! Each *unit* (row, column or box) keeps the digits that it holds as a set of bits, so a cell's
//! choices take three look-ups:
//!
//! ```text
//! digit      9 8 7 6 5 4 3 2 1
//! row        . x . . x . . x .
//! column     x . . . x . x . .
//! box        . . x . . . . x x
//! choices    . . . x . x . . .
//! ```
//!
//! It visits every completion. The judges' grids have few, but a sparse grid has billions.

use std::error::Error;
use std::io::{self, Read, Write};
use std::{env, process};

/// For NOIP 2009 and Luogu P1074, make this `TARGET`.
const DEFAULT_WEIGHTS: Weights = TONGJI;

pub type Weights = [[u32; 9]; 9];

pub const TONGJI: Weights = [
    [1, 1, 1, 1, 1, 1, 1, 1, 1],
    [1, 3, 3, 3, 1, 3, 3, 3, 1],
    [1, 3, 6, 3, 6, 3, 6, 3, 1],
    [1, 3, 3, 3, 1, 3, 3, 3, 1],
    [1, 1, 1, 1, 1, 1, 1, 1, 1],
    [1, 1, 1, 1, 1, 1, 1, 1, 1],
    [1, 1, 1, 9, 1, 9, 1, 1, 1],
    [1, 1, 1, 1, 1, 1, 1, 1, 1],
    [1, 1, 1, 1, 1, 1, 1, 1, 1],
];

pub const TARGET: Weights = [
    [6, 6, 6, 6, 6, 6, 6, 6, 6],
    [6, 7, 7, 7, 7, 7, 7, 7, 6],
    [6, 7, 8, 8, 8, 8, 8, 7, 6],
    [6, 7, 8, 9, 9, 9, 8, 7, 6],
    [6, 7, 8, 9, 10, 9, 8, 7, 6],
    [6, 7, 8, 9, 9, 9, 8, 7, 6],
    [6, 7, 8, 8, 8, 8, 8, 7, 6],
    [6, 7, 7, 7, 7, 7, 7, 7, 6],
    [6, 6, 6, 6, 6, 6, 6, 6, 6],
];

/// Bits 1 to 9.
const ALL_DIGITS: u32 = 0b11_1111_1110;

/// A second's work, or more.
const SLOW_STEPS: u64 = 50_000_000;

fn main() {
    if let Err(error) = run() {
        eprintln!("sudoku: {error}");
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
    let grid = parse(&input.replace(['\u{feff}', '\x1a'], " "))?;
    let score = best_score(&grid, &DEFAULT_WEIGHTS).map_or(-1, i64::from);
    Ok(writeln!(io::stdout(), "{score}")?)
}

fn parse(input: &str) -> Result<Vec<u32>, String> {
    let digit = |word: &str| match word.parse() {
        Ok(digit) if word.len() == 1 => Ok(digit),
        _ => Err(format!("expected one digit, found {word:?}")),
    };
    let grid: Vec<u32> = input.split_whitespace().map(digit).collect::<Result<_, _>>()?;
    match grid.len() {
        81 => Ok(grid),
        found => Err(format!("expected 81 digits, found {found}")),
    }
}

/// The grid is 81 digits, row by row. `None` if it has no completion.
pub fn best_score(grid: &[u32], weights: &Weights) -> Option<u32> {
    let mut search = Search { units: [0; 27], steps: 0 };
    let mut empty = Vec::new();
    let mut score = 0;
    for (place, &digit) in grid.iter().enumerate() {
        let (row, column) = (place / 9, place % 9);
        let square = row / 3 * 3 + column / 3;
        let cell = Cell { units: [row, 9 + column, 18 + square], weight: weights[row][column] };
        if digit == 0 {
            empty.push(cell);
        } else if search.choices(&cell) & (1 << digit) != 0 {
            search.toggle(&cell, digit);
            score += cell.weight * digit;
        } else {
            return None; // Two clues clash.
        }
    }
    Some(score + search.complete(&mut empty)?)
}

struct Cell {
    /// Its row, column and box, as places in `Search::units`.
    units: [usize; 3],
    weight: u32,
}

struct Search {
    /// The digits in each row, then in each column, then in each box.
    units: [u32; 27],
    steps: u64,
}

impl Search {
    /// The most that the empty cells can add to the score, if they can be filled.
    fn complete(&mut self, empty: &mut [Cell]) -> Option<u32> {
        self.steps += 1;
        if self.steps == SLOW_STEPS {
            eprintln!("sudoku: this grid is slow here; the installed sudoku is far faster");
        }
        if empty.is_empty() {
            return Some(0);
        }
        empty.swap(0, self.narrowest(empty));
        let (cell, others) = empty.split_first_mut()?;
        let mut choices = self.choices(cell);
        let mut best = None;
        while choices != 0 {
            let digit = choices.trailing_zeros();
            choices ^= 1 << digit;
            self.toggle(cell, digit);
            best = best.max(self.complete(others).map(|rest| cell.weight * digit + rest));
            self.toggle(cell, digit);
        }
        best
    }

    /// The place of a cell with the fewest choices. One with a single choice will do.
    fn narrowest(&self, empty: &[Cell]) -> usize {
        let (mut best, mut fewest) = (0, u32::MAX);
        for (place, cell) in empty.iter().enumerate() {
            let choices = self.choices(cell).count_ones();
            if choices <= 1 {
                return place;
            }
            if choices < fewest {
                (best, fewest) = (place, choices);
            }
        }
        best
    }

    fn choices(&self, cell: &Cell) -> u32 {
        let [row, column, square] = cell.units;
        ALL_DIGITS & !(self.units[row] | self.units[column] | self.units[square])
    }

    /// Puts the digit in the cell, or takes it back.
    fn toggle(&mut self, cell: &Cell, digit: u32) {
        for &unit in &cell.units {
            self.units[unit] ^= 1 << digit;
        }
    }
}
