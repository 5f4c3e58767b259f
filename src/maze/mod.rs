//! The shortest path through a maze.
//!
//! Search breadth first: reach every cell one step from the start, then every cell two steps from
//! it, and so on, trying right, up, down and left in that order. The first way found to a cell is
//! a shortest one, so it is enough to write in each cell the step that entered it. From the goal,
//! those steps lead back to the start:
//!
//! ```text
//! 0 0 0 1       . > > #       * * . #
//! 1 0 1 0       # v # .       # * # .
//! 0 0 0 0       < v > >       . * * *
//!  the maze     the steps     the path
//! ```
//!
//! Time and memory are linear: a byte for each cell and each step, and no recursion.

mod flood;
mod formats;

pub use flood::shortest_path;
pub use formats::{read, Reading};

/// A row and a column, from 0.
pub type Cell = (usize, usize);

/// A rectangle of cells, and two of them to be joined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    /// The cells in each row.
    pub columns: usize,
    /// Whether each cell is a wall, row after row.
    pub walls: Vec<bool>,
    /// Where the path begins.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
}

impl Maze {
    /// The number of whole rows.
    pub fn rows(&self) -> usize {
        self.walls.len().checked_div(self.columns).unwrap_or(0)
    }

    /// Whether the cell is inside the maze, and no wall.
    pub fn is_open(&self, (row, column): Cell) -> bool {
        row < self.rows() && column < self.columns && !self.walls[row * self.columns + column]
    }
}

/// A move to a neighboring cell. Among equal paths, the earlier of these is tried first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Step {
    Right,
    Up,
    Down,
    Left,
}

/// A way through a maze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    /// Its first cell.
    pub start: Cell,
    /// The moves from there.
    pub steps: Vec<Step>,
}

impl Path {
    /// Every cell, from the start to the goal.
    ///
    /// ```
    /// use classic_search::maze::{Path, Step};
    /// let path = Path { start: (1, 0), steps: vec![Step::Up, Step::Right] };
    /// assert!(path.cells().eq([(1, 0), (0, 0), (0, 1)]));
    /// ```
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let mut steps = self.steps.iter();
        std::iter::successors(Some(self.start), move |&(row, column)| match steps.next()? {
            Step::Right => Some((row, column + 1)),
            Step::Up => Some((row - 1, column)),
            Step::Down => Some((row + 1, column)),
            Step::Left => Some((row, column - 1)),
        })
    }
}
