//! Counts and lists with the generic search of the pasted program, in either order.

use crate::pasted::board::{Board, Record};
use crate::pasted::search::{breadth_first, depth_first, Flow, State};
use crate::progress::Progress;
use std::io::{self, Write};

/// A search of this many rows takes a tenth of a second: a fine enough step for progress.
const ROWS_PER_STEP: u32 = 14;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    DepthFirst,
    BreadthFirst,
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

pub fn count(n: u32, order: Order, progress: &Progress) -> u128 {
    let part = 1.0 / Board::openings(n).count() as f64;
    let solutions = |board| count_in_steps(board, n - 1, order, part, progress);
    Board::openings(n).map(|(board, images)| images * solutions(board)).sum()
}

/// The board's subtree is taken to be this part of the work, and its children to share it evenly.
fn count_in_steps(
    board: Board,
    rows_left: u32,
    order: Order,
    part: f64,
    progress: &Progress,
) -> u128 {
    let children = children(&board);
    if rows_left <= ROWS_PER_STEP || children.is_empty() {
        return progress.track(part, || targets(order, board));
    }
    let part = part / children.len() as f64;
    children.iter().map(|&child| count_in_steps(child, rows_left - 1, order, part, progress)).sum()
}

/// Prints the first solutions, at least one. Either order of search meets them in dictionary order.
pub fn list(
    n: u32,
    mut wanted: u128,
    order: Order,
    show: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut result = Ok(());
    search(order, Record::new(n), |solution| {
        result = solution.print(out).and_then(|()| if show { draw(solution, out) } else { Ok(()) });
        wanted -= 1;
        match result {
            Ok(()) if wanted > 0 => Flow::Continue(()),
            _ => Flow::Break(()),
        }
    });
    result
}

fn draw(solution: &Record, out: &mut impl Write) -> io::Result<()> {
    let n = solution.columns().len() as u8;
    for &queen in solution.columns() {
        for column in 1..=n {
            let square = if column == queen { b'Q' } else { b'.' };
            out.write_all(&[square, if column == n { b'\n' } else { b' ' }])?;
        }
    }
    writeln!(out)
}
