//! The board as a state of the generic search, filled a row at a time.

use super::MAX_SIZE;
use crate::search::{Flow, State};

/// Three sets of columns, with the leftmost column in the lowest bit.
#[derive(Clone, Copy)]
pub struct Board {
    /// The columns without a queen.
    free: u32,
    /// The squares of the next row that are attacked along a diagonal.
    from_left: u32,
    from_right: u32,
}

impl Board {
    pub fn new(n: u32) -> Board {
        Board { free: u32::MAX >> (32 - n), from_left: 0, from_right: 0 }
    }

    /// The boards with a first queen up to the middle, and how many boards each stands for.
    pub fn openings(n: u32) -> impl Iterator<Item = (Board, u128)> {
        let images = move |column| if 2 * column + 1 == n { 1 } else { 2 };
        (0..=(n - 1) / 2).map(move |column| (Board::new(n).with(1 << column), images(column)))
    }

    fn with(&self, queen: u32) -> Board {
        Board {
            free: self.free ^ queen,
            from_left: (self.from_left | queen) << 1,
            from_right: (self.from_right | queen) >> 1,
        }
    }
}

impl State for Board {
    fn for_each_child(&self, mut take: impl FnMut(Board) -> Flow) -> Flow {
        let mut safe = self.free & !(self.from_left | self.from_right);
        while safe != 0 {
            let queen = safe & safe.wrapping_neg(); // The lowest bit.
            take(self.with(queen))?;
            safe ^= queen;
        }
        Flow::Continue(())
    }

    fn is_target(&self) -> bool {
        self.free == 0
    }
}

/// A board that also remembers where its queens stand, which a count has no need to.
#[derive(Clone)]
pub struct Record {
    board: Board,
    columns: [u8; MAX_SIZE as usize],
    rows: u8,
}

impl Record {
    pub fn new(n: u32) -> Record {
        Record { board: Board::new(n), columns: Default::default(), rows: 0 }
    }

    /// The column of each row's queen, counted from 1.
    pub fn columns(&self) -> &[u8] {
        &self.columns[..usize::from(self.rows)]
    }
}

impl State for Record {
    fn for_each_child(&self, mut take: impl FnMut(Record) -> Flow) -> Flow {
        self.board.for_each_child(|board| {
            let queen = self.board.free ^ board.free;
            let mut columns = self.columns;
            columns[usize::from(self.rows)] = queen.trailing_zeros() as u8 + 1;
            take(Record { board, columns, rows: self.rows + 1 })
        })
    }

    fn is_target(&self) -> bool {
        self.board.is_target()
    }
}
