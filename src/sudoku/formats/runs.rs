//! Finds the grids in a line that are runs of 81 cells, whatever notes stand beside them.

use super::row::{self, is_cell};
use crate::error::{require, Result};
use crate::sudoku::Grid;
use std::array::from_fn;

/// An id has at most so many digits together, and a note so many bytes: those of a SHA-256.
const LONGEST_ID: usize = 19;
const LONGEST_NOTE: usize = 64;

/// Appends the line's grids to an empty list. A puzzle's solution is left out.
#[inline]
pub fn read(line: &str, grids: &mut Vec<Grid>) -> Result<()> {
    if line.len() < 81 {
        return Ok(());
    }
    let (mut rest, mut notes) = (line.as_bytes(), Notes::default());
    while !rest.is_empty() {
        let mut run = 81;
        match leading_grid(rest)? {
            Some(grid) => grids.push(grid),
            None => {
                run = rest.iter().take_while(|&&byte| is_cell(byte)).count();
                notes.add(run, rest.get(run));
            }
        }
        rest = rest.get(run + 1..).unwrap_or(&[]);
    }
    match &grids[..] {
        [puzzle, full] if completes(full, puzzle) => grids.truncate(1),
        [full, puzzle] if completes(full, puzzle) => *grids = vec![*puzzle],
        // Beside a solution, any long text may be its puzzle, with blanks of some unknown kind.
        [full] if notes.bytes > LONGEST_NOTE && !full.contains(&0) => notes.could_be_grid = true,
        _ => {}
    }
    let cause = "beside the grid is a long field that is not a run of 81 cells";
    require(grids.is_empty() || !notes.could_be_grid, cause)
}

/// What stands beside the grids.
#[derive(Default)]
struct Notes {
    bytes: usize,
    cells: usize,
    /// The bytes since the last separator.
    field: usize,
    could_be_grid: bool,
}

impl Notes {
    /// Adds a run of cells, and the byte that ends it.
    fn add(&mut self, run: usize, end: Option<&u8>) {
        self.bytes += run + 1;
        self.cells += run;
        self.field += run;
        self.could_be_grid |= run > LONGEST_ID || self.field.max(self.cells) > LONGEST_NOTE;
        self.field =
            if matches!(end, Some(b' ' | b'\t' | b',' | b';')) { 0 } else { self.field + 1 };
    }
}

/// The grid, if the text begins with a run of just 81 cells that is no ruled line.
#[inline]
fn leading_grid(text: &[u8]) -> Result<Option<Grid>> {
    let run = match text.get(..81) {
        Some(run) if is_cell(run[0]) && !text.get(81).map_or(false, |&byte| is_cell(byte)) => run,
        _ => return Ok(None),
    };
    let grid = from_fn(|cell| row::digit(run[cell]));
    let is_plain = |byte: u8| byte.is_ascii_digit() | (byte == b'.');
    if run.iter().fold(true, |all, &byte| all & is_plain(byte)) {
        return Ok(Some(grid));
    }
    let blanks = run.iter().fold(0, |blanks, &byte| blanks | row::blank(byte));
    let is_whole = run.iter().fold(true, |all, &byte| all & is_cell(byte));
    if !is_whole || grid == [0; 81] && row::could_be_rule(blanks) {
        return Ok(None);
    }
    row::refuse_mixed(blanks).map(|()| Some(grid))
}

#[inline]
fn completes(full: &Grid, clues: &Grid) -> bool {
    let fits = |(&full, &clue): (&u8, &u8)| (full != 0) & ((clue == 0) | (clue == full));
    full.iter().zip(clues).fold(true, |all, pair| all & fits(pair))
}
