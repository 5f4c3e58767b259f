//! N-Queens: the ways to stand n queens on an n x n board, none attacking.
//!
//! # The idea
//!
//! Backtracking visits every solution, and there are 39 billion at n = 20. The counter multiplies
//! instead, in five steps.
//!
//! **1. Colors never meet.** A diagonal keeps to one color of the chessboard. So once we say which
//! rows and columns hold the dark queens, the light queens take the rest, and each color can be
//! placed without a look at the other. Call such a choice of lines a *cell*:
//!
//! ```text
//! Q(n) = the sum, over all cells, of (ways to place dark) x (ways to place light)
//! ```
//!
//! **2. A color is two quarters** (`quarter`). Sort the squares by the parity of row and column:
//!
//! ```text
//! A b A b A b     dark:  A (even row, even column) and D (odd row, odd column)
//! c D c D c D     light: b (even row, odd column)  and c (odd row, even column)
//! A b A b A b
//! c D c D c D
//! ```
//!
//! A and D share no row and no column, only diagonals. A cell gives each quarter about n/4 rows
//! and as many columns, so the *list* of its *placements* is short: two dozen at n = 20. Call
//! those on even rows *members*, and those on odd rows *queries*. A member and a query are
//! *partners* if they share no diagonal, and the ways to place a color are its pairs of partners.
//!
//! **3. Take many cells at once** (`tiling`). A list serves a great many cells, so cells are
//! counted in boxes called *tiles*. In a tile, every list of members meets every list of queries:
//!
//! ```text
//!                       a panel: one column set, with 64 row sets in its lanes
//!                       lane 0   lane 1   lane 2   ...
//! query list 0             3        0       12           partners, in one cell each
//! query list 1             7        5        9
//! ...
//! ```
//!
//! The board's turns and flips map tiles onto one another, so about one in eight is counted
//! (`groups`). Tiles are also what threads and machines divide among themselves (`tiles`,
//! `shares`).
//!
//! **4. Rule out one direction for many queries at once** (`queries`, `stems`). Hundreds of
//! queries have the same diagonals in one direction, their *key*. Only a few members in a hundred
//! avoid that key, and they are picked out once for all those queries.
//!
//! **5. Test the other direction on 512 members at once** (`seating`, `batch`, `panel`). Each
//! member gets a bit of a vector, and each byte holds members of one lane. A few look-ups leave the
//! bits of a query's partners, and counting them by the byte serves 64 cells.
//!
//! Step 1 is the identity behind ColorSplit (SergeyChere/colorsplit-nqueens) and Peter Webb's
//! pnqueens. Step 5 builds on the bit-sliced matching of Evgeny Kluev's N-Queens-Count-Sol.
//!
//! # The cost
//!
//! Time is still exponential, about sixfold for each step of n. Each thread holds one tile.
//! `kernel::checks` compares every path with the published totals, and with plain testing of pairs.

mod backtrack;
mod board;
mod kernel;
mod shares;
mod tiles;
mod tiling;
mod unique;
mod workers;

pub use backtrack::{count_by_search, for_each_solution, Order};
pub use shares::{count_share, merge, resume};
pub use tiling::deal::Share;
pub use unique::up_to_symmetry;

use crate::error::{require, Result};
use crate::input::{self, Arrival};
use crate::{Instructions, Report};
use std::{io::Read, thread};

/// The largest n. A set of columns must fit 32 bits.
pub const MAX_SIZE: u32 = 32;

/// On a smaller board, backtracking ends before the tiles are set up.
const SMALLEST_TILED_SIZE: u32 = 11;

/// Below this size a count takes a few milliseconds, and threads would only slow it.
const THREADED_SIZE: u32 = 16;

/// How a count may use the computer. None of it changes a result.
#[derive(Clone, Copy, Default)]
pub struct Settings<'a> {
    /// By default, one for each core from n = 16. Each takes up to 512 MB from n = 25.
    pub threads: Option<usize>,
    /// The best that may be used.
    pub instructions: Instructions,
    /// Hears of the progress. From n = 25, that costs 16 seconds of samples first.
    pub report: Option<Report<'a>>,
}

impl Settings<'_> {
    fn threads_for(&self, n: u32) -> usize {
        let by_default = || match n {
            THREADED_SIZE.. => thread::available_parallelism().map_or(1, |cores| cores.get()),
            _ => 1,
        };
        self.threads.unwrap_or_else(by_default).max(1)
    }
}

/// The number of solutions, for n from 1 to 32. It is at most 32!, which is under 2^118.
///
/// ```
/// use classic_search::n_queens::{count, Settings};
/// assert_eq!(count(12, &Settings::default()).unwrap(), 14_200);
/// assert!(count(33, &Settings::default()).is_err());
/// ```
pub fn count(n: u32, settings: &Settings) -> Result<u128> {
    match admit(n)? {
        SMALLEST_TILED_SIZE.. => Ok(tiles::Split::new(n).count(Share::WHOLE, settings)),
        _ => count_by_search(n, Order::DepthFirst, settings),
    }
}

/// Reads sizes up to the end or a 0, and hands each to `take` as it arrives. Returns whether the
/// input held any number.
///
/// ```
/// use classic_search::{n_queens, Arrival};
/// let mut arrivals = Vec::new();
/// n_queens::read("8 0 5".as_bytes(), |arrival| Ok(arrivals.push(arrival))).unwrap();
/// assert_eq!(arrivals, [Arrival::Case(8)]);
/// ```
pub fn read(source: impl Read, mut take: impl FnMut(Arrival<u32>) -> Result<()>) -> Result<bool> {
    let is_size = |n| n <= MAX_SIZE as usize;
    input::numbers(source, ("a size from 1 to 32", is_size), Some(0), |arrival| match arrival {
        Arrival::Case(n) => take(Arrival::Case(n as u32)),
        Arrival::Pause => take(Arrival::Pause),
    })
}

fn admit(n: u32) -> Result<u32> {
    require((1..=MAX_SIZE).contains(&n), "n must be from 1 to 32").map(|()| n)
}
