//! Counts the solutions up to symmetry.
//!
//! By Burnside's lemma, that is the mean over the eight symmetries of the solutions that each
//! leaves alone. No flip leaves one alone from n = 2, so with Q solutions in all, H that survive a
//! half turn and R a quarter turn either way, it is (Q + H + 2R) / 8. Backtracking finds H and R,
//! since each queen that it places brings her images with her.

use super::backtrack::{self, Order};
use super::{admit, tiling::lines, workers, Settings};
use crate::bits::GOLDEN;
use crate::progress::Meter;
use crate::search::{Flow, State};
use crate::{Error, Result};

/// Threads and progress want many small jobs: the boards after this many steps.
const STEPS_BEFORE_JOBS: u32 = 4;

/// The number of solutions up to turns and flips, given the number of all. A total that does not
/// fit the symmetric solutions is refused, which is also a check on it.
///
/// ```
/// use classic_search::n_queens::{up_to_symmetry, Settings};
/// assert_eq!(up_to_symmetry(8, 92, &Settings::default()).unwrap(), 12);
/// assert!(up_to_symmetry(8, 96, &Settings::default()).is_err());
/// ```
pub fn up_to_symmetry(n: u32, total: u128, settings: &Settings) -> Result<u128> {
    if admit(n)? == 1 {
        return Ok(total);
    }
    let others = survivors::<2>(n, settings) + 2 * survivors::<1>(n, settings);
    match total.checked_add(others) {
        Some(sum) if sum % 8 == 0 => Ok(sum / 8),
        _ => Err(Error::refusal(format!(
            "the total {total} is wrong: it does not fit the symmetries"
        ))),
    }
}

/// The solutions that this many quarter turns leave alone.
fn survivors<const TURNS: u32>(n: u32, settings: &Settings) -> u128 {
    let empty = Symmetric::<TURNS> { n, rows: 0, columns: 0, rising: 0, falling: 0 };
    // The mirror image of a survivor is another, so take the first queen from the left half only.
    let mut boards: Vec<_> =
        (0..n / 2).filter_map(|column| empty.with(n / 2 - 1, column)).collect();
    for _ in 1..STEPS_BEFORE_JOBS.min(n / 8) {
        boards = boards.iter().flat_map(backtrack::children).collect();
    }
    // Shuffled, the first few tell the cost of all.
    boards.sort_by_key(|board| (board.rising ^ board.falling << 1).wrapping_mul(GOLDEN));

    let threads = settings.threads_for(n);
    let meter = Meter::new(settings.report, threads, 0.0);
    let part = 1.0 / boards.len() as f64;
    let worker = |board| meter.track(part, || backtrack::targets(Order::DepthFirst, board));
    2 * workers::sum(boards.into_iter(), threads, || worker)
}

/// A board that `TURNS` quarter turns leave alone, as the lines that its queens take.
#[derive(Clone, Copy)]
struct Symmetric<const TURNS: u32> {
    n: u32,
    rows: u32,
    columns: u32,
    rising: u64,
    falling: u64,
}

impl<const TURNS: u32> Symmetric<TURNS> {
    /// The columns in which a queen on this row is not attacked.
    fn safe_columns(&self, row: u32) -> u32 {
        let attacked = self.rising >> row | self.falling >> (self.n - 1 - row);
        !(self.columns | attacked as u32) & lines::whole_board(self.n)
    }

    /// Adds a queen and her images, unless one of them is attacked.
    fn with(mut self, first_row: u32, first_column: u32) -> Option<Self> {
        let (mut row, mut column) = (first_row, first_column);
        loop {
            if self.rows >> row & 1 == 1 || self.safe_columns(row) >> column & 1 == 0 {
                return None;
            }
            self.rows |= 1 << row;
            self.columns |= 1 << column;
            self.rising |= 1 << (column + row);
            self.falling |= 1 << (column + self.n - 1 - row);
            for _ in 0..TURNS {
                (row, column) = (column, self.n - 1 - row);
            }
            if (row, column) == (first_row, first_column) {
                return Some(self);
            }
        }
    }
}

impl<const TURNS: u32> State for Symmetric<TURNS> {
    /// Fills the rows from the middle outward, where dead ends show soonest.
    fn for_each_child(&self, take: impl FnMut(Self) -> Flow) -> Flow {
        let row = self.n / 2 + (self.rows >> (self.n / 2)).trailing_ones();
        lines::each(self.safe_columns(row))
            .filter_map(|column| self.with(row, column))
            .try_for_each(take)
    }

    fn is_target(&self) -> bool {
        self.rows == lines::whole_board(self.n)
    }
}
