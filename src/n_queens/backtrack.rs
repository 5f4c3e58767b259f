//! Counts and lists with the generic search, in either order.

use super::board::{Board, Record};
use super::{admit, Settings};
use crate::error::{require, Result};
use crate::progress::Meter;
use crate::search::{breadth_first, depth_first, Flow, State};

/// A search of this many rows takes a tenth of a second: a fine enough step for progress.
const ROWS_PER_STEP: u32 = 14;

/// The queue holds a whole level of the tree: ten million boards at n = 14.
const MAX_BREADTH_FIRST_SIZE: u32 = 14;

/// Which of the generic searches to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// For n up to 32.
    DepthFirst,
    /// For n up to 14.
    BreadthFirst,
}

impl Order {
    /// Refuses a size that this search cannot handle.
    ///
    /// ```
    /// assert!(classic_search::n_queens::Order::BreadthFirst.admit(15).is_err());
    /// ```
    pub fn admit(self, n: u32) -> Result<()> {
        let fits = admit(n)? <= MAX_BREADTH_FIRST_SIZE || self == Order::DepthFirst;
        require(fits, "breadth-first search takes n up to 14, for its queue's sake")
    }
}

/// The number of solutions, found by visiting them, on one thread. It is far slower than
/// [`count`](super::count).
///
/// ```
/// use classic_search::n_queens::{count_by_search, Order, Settings};
/// assert_eq!(count_by_search(8, Order::BreadthFirst, &Settings::default()).unwrap(), 92);
/// ```
pub fn count_by_search(n: u32, order: Order, settings: &Settings) -> Result<u128> {
    order.admit(n)?;
    let meter = Meter::new(settings.report, 1, 0.0);
    let part = 1.0 / Board::openings(n).count() as f64;
    let solutions = |board| count_in_steps(board, n - 1, order, part, &meter);
    Ok(Board::openings(n).map(|(board, images)| images * solutions(board)).sum())
}

/// The board's subtree is taken to be this part of the work, and its children to share it evenly.
fn count_in_steps(board: Board, rows_left: u32, order: Order, part: f64, meter: &Meter) -> u128 {
    let children = children(&board);
    if rows_left <= ROWS_PER_STEP || children.is_empty() {
        return meter.track(part, || targets(order, board));
    }
    let part = part / children.len() as f64;
    children.iter().map(|&child| count_in_steps(child, rows_left - 1, order, part, meter)).sum()
}

/// Shows `visit` the solutions in dictionary order, until it answers stop. Each is the column of
/// every row's queen, from 1.
///
/// ```
/// use classic_search::n_queens::{for_each_solution, Order};
/// use classic_search::search::Flow;
/// let mut found = Vec::new();
/// let keep = |columns: &[u8]| Flow::Continue(found.push(columns.to_vec()));
/// for_each_solution(4, Order::DepthFirst, keep).unwrap();
/// assert_eq!(found, [[2, 4, 1, 3], [3, 1, 4, 2]]);
/// ```
pub fn for_each_solution(n: u32, order: Order, mut visit: impl FnMut(&[u8]) -> Flow) -> Result<()> {
    order.admit(n)?;
    search(order, Record::new(n), |solution| visit(solution.columns()));
    Ok(())
}

fn search<S: State>(order: Order, start: S, mut visit: impl FnMut(&S) -> Flow) {
    let _ = match order {
        Order::DepthFirst => depth_first(start, &mut visit),
        Order::BreadthFirst => breadth_first(start, &mut visit),
    };
}

/// The number of targets below a state.
pub fn targets<S: State>(order: Order, start: S) -> u128 {
    let mut found = 0;
    search(order, start, |_| {
        found += 1;
        Flow::Continue(())
    });
    found
}

pub fn children<S: State>(state: &S) -> Vec<S> {
    let mut children = Vec::new();
    let _ = state.for_each_child(|child| {
        children.push(child);
        Flow::Continue(())
    });
    children
}
