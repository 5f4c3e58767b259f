//! Sudoku: a grid's one completion, or the one with the greatest sum of weight x digit.
//!
//! A *candidate* is a digit that a cell may still take, and `candidates` has the rules that strike
//! them out. Where the rules stall, one of two searches goes on:
//!
//! ```text
//! a puzzle, or a few completions     `lanes` visits them all, 32 branches side by side
//! the empty grid has 10^21           `priced` bounds their scores, and visits a handful
//! ```
//!
//! Every grid that might have few completions goes to `lanes` first, which gives up on it after a
//! fixed amount of work. Both searches are exponential at worst, but a puzzle takes about a
//! microsecond and a sparse grid under a tenth of a millisecond.
//!
//! The rules on triads and the choice of a guess follow Tom Dillon's tdoku.

mod candidates;
#[cfg(test)]
mod checks;
mod formats;
mod grid;
mod guess;
mod lanes;
mod priced;

pub use formats::{read, read_weights};
pub use grid::{score, Grid, Weights, TARGET, TONGJI};

use crate::Instructions;
use candidates::Candidates;
use lanes::Limits;

/// No grid with fewer clues has just one completion (McGuire, Tugemann and Civario, 2012), and
/// nearly all have thousands.
const FEWEST_CLUES: u8 = 17;

/// The hardest puzzles that we know take under 1,000 guesses.
const MOST_GUESSES: u32 = 5000;

/// To visit more completions than this takes longer than to bound their scores.
const MOST_COMPLETIONS: u32 = 100;

/// How many completions a grid has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solution {
    /// None, as when its clues clash.
    None,
    /// Just this one.
    One(Grid),
    /// Two or more.
    Several,
}

/// Solves each grid. Many at once go faster than one at a time, and get the same answers. A cell
/// above 9 leaves a grid no completion.
///
/// ```
/// use classic_search::sudoku::{solve, Solution};
/// let answers = solve(&[[0; 81], [1; 81]], Default::default());
/// assert_eq!(answers, [Solution::Several, Solution::None]);
/// ```
pub fn solve(grids: &[Grid], instructions: Instructions) -> Vec<Solution> {
    solve_within(MOST_GUESSES, grids, instructions)
}

fn solve_within(guesses: u32, grids: &[Grid], instructions: Instructions) -> Vec<Solution> {
    let limits = Limits { fewest_clues: 0, guesses, completions: 1 };
    let outcomes = lanes::search(grids, &[[0; 9]; 9], limits, instructions);
    let solutions = grids.iter().zip(outcomes).map(|(grid, outcome)| match outcome.completions {
        2.. => Solution::Several,
        _ if outcome.is_within(limits) => outcome.best.map_or(Solution::None, Solution::One),
        _ => solve_by_prices(grid, instructions),
    });
    solutions.collect()
}

/// Prices refute at once some grids on which guessing would take hours.
fn solve_by_prices(grid: &Grid, instructions: Instructions) -> Solution {
    let search = priced::Search::new(&[[0; 9]; 9], instructions);
    let mut candidates = Candidates::new(grid);
    let first = match search.any(candidates) {
        Some(first) => first,
        None => return Solution::None,
    };
    // A second completion would have a first cell in which it differs.
    for cell in (0..81).filter(|&cell| grid[cell] == 0) {
        let digit = usize::from(first[cell] - 1);
        if search.any(candidates.without(cell, digit)).is_some() {
            return Solution::Several;
        }
        candidates = candidates.with(cell, digit);
    }
    Solution::One(first)
}

/// For each grid, a completion with the greatest [`score`], if it has any. Which of several equal
/// ones comes back depends only on the grid and the weights.
///
/// ```
/// use classic_search::sudoku::{best, score, TARGET};
/// let completion = best(&[[0; 81]], &TARGET, Default::default())[0].unwrap();
/// assert_eq!(score(&completion, &TARGET), 2906);
/// ```
pub fn best(grids: &[Grid], weights: &Weights, instructions: Instructions) -> Vec<Option<Grid>> {
    let limits =
        Limits { fewest_clues: FEWEST_CLUES, guesses: MOST_GUESSES, completions: MOST_COMPLETIONS };
    let search = priced::Search::new(weights, instructions);
    let outcomes = lanes::search(grids, weights, limits, instructions);
    let completions =
        grids.iter().zip(outcomes).map(|(grid, outcome)| match outcome.is_within(limits) {
            true => outcome.best,
            false => search.best(Candidates::new(grid)),
        });
    completions.collect()
}
