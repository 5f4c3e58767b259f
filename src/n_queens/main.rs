//! The installed `n_queens`: the pasted program, and a counter for large boards.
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
//! **3. Take many cells at once** (`plan`, `tile`). A list serves a great many cells, so cells are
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
//! (`groups`). Tiles are also what threads and machines divide among themselves (`count`, `deal`).
//!
//! **4. Rule out one direction for many queries at once** (`queries`, `stems`). Hundreds of
//! queries have the same diagonals in one direction, their *key*. Only a few members in a hundred
//! avoid that key, and they are picked out once for all those queries.
//!
//! **5. Test the other direction on 512 members at once** (`seating`, `batch`, `tally`). Each
//! member gets a bit of a vector, and each byte holds members of one lane. A few look-ups leave the
//! bits of a query's partners, and counting them by the byte serves 64 cells.
//!
//! Step 1 is the identity behind ColorSplit (SergeyChere/colorsplit-nqueens) and Peter Webb's
//! pnqueens. Step 5 builds on the bit-sliced matching of Evgeny Kluev's N-Queens-Count-Sol.
//!
//! # The cost
//!
//! Time is still exponential, about 6.5-fold for each step of n. Each thread holds one tile.
//! `checks` compares every path with the published totals, and with plain testing of pairs.

#[allow(dead_code)] // It has a `main` of its own.
mod pasted;

mod backtrack;
#[path = "kernel/batch.rs"]
mod batch;
#[cfg(test)]
#[path = "kernel/checks.rs"]
mod checks;
mod count;
#[path = "kernel/counts.rs"]
mod counts;
#[path = "tiling/deal.rs"]
mod deal;
#[path = "tiling/groups.rs"]
mod groups;
#[path = "tiling/lines.rs"]
mod lines;
#[path = "shares/merge.rs"]
mod merge;
mod numbers;
mod options;
#[path = "kernel/placements.rs"]
mod placements;
#[path = "tiling/plan.rs"]
mod plan;
mod progress;
#[path = "kernel/quarter.rs"]
mod quarter;
#[path = "kernel/queries.rs"]
mod queries;
#[path = "kernel/seating.rs"]
mod seating;
#[path = "shares/line.rs"]
mod share_line;
#[path = "kernel/stems.rs"]
mod stems;
#[path = "kernel/tally.rs"]
mod tally;
#[path = "kernel/tile.rs"]
mod tile;
#[path = "kernel/transpose.rs"]
mod transpose;
mod unique;
mod vector;
mod workers;

use backtrack::Order;
use deal::Share;
use options::Options;
use progress::Progress;
use share_line::{Run, ShareLine};
use std::io::{self, BufWriter, ErrorKind, Write};

/// On a smaller board, backtracking ends before the tiles are set up.
const SMALLEST_TILED_SIZE: u32 = 11;

fn main() {
    match run() {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            pasted::fail(&format!("n_queens: {error}"))
        }
        _ => {}
    }
}

fn run() -> io::Result<()> {
    let options = match Options::parse()? {
        Some(options) => options,
        None => return io::stdout().write_all(options::HELP.as_bytes()),
    };
    if options.merge {
        let (n, total) = merge::total()?;
        let answer = as_asked(n, total, &options)?;
        pasted::print_counts(Some(n), |_| Ok(answer))
    } else if let Some(share) = options.share {
        print_share(share, &options)
    } else if options.list.is_some() || options.show {
        print_lists(&options)
    } else {
        pasted::print_counts(options.size, |n| as_asked(n, total(n, &options)?, &options))
    }
}

fn total(n: u32, options: &Options) -> io::Result<u128> {
    options.admit(n)?;
    let machine = options.machine();
    if options.order.is_none() && n >= SMALLEST_TILED_SIZE {
        return Ok(count::share(n, Share::WHOLE, machine));
    }
    let order = options.order.unwrap_or(Order::DepthFirst);
    Ok(backtrack::count(n, order, &Progress::new(machine.shows_progress, 1)))
}

/// The total itself, or the count up to symmetry that follows from it.
fn as_asked(n: u32, total: u128, options: &Options) -> io::Result<u128> {
    if options.unique {
        return unique::count(n, total, options.machine());
    }
    Ok(total)
}

fn print_share(share: Share, options: &Options) -> io::Result<()> {
    let n = options.size.ok_or_else(|| pasted::input::refusal("--shard needs n as an argument"))?;
    let run = Run { n, shares: share.count, split: count::split_name(n) };
    let count = count::share(n, share, options.machine());
    writeln!(io::stdout(), "{}", ShareLine { run, index: share.index, count })
}

fn print_lists(options: &Options) -> io::Result<()> {
    let print_list = |n, out: &mut BufWriter<io::Stdout>| {
        options.admit(n)?;
        let order = options.order.unwrap_or(Order::DepthFirst);
        backtrack::list(n, options.list.unwrap_or(1), order, options.show, out)?;
        out.flush()
    };
    match options.size {
        Some(n) => print_list(n, &mut BufWriter::new(io::stdout())),
        None => pasted::for_each_size(print_list),
    }
}
