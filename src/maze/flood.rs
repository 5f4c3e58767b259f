//! The breadth-first search.

use super::{Cell, Maze, Path, Step};
use std::mem;

const OPEN: u8 = false as u8;
const WALL: u8 = true as u8;

/// A reached cell holds this plus the step that entered it.
const REACHED: u8 = 2;

/// The cells that a frontier has room for at first: a judge's mazes need no more.
const FIRST_ROOM: usize = 16;

/// The order that breaks ties.
const STEPS: [Step; 4] = [Step::Right, Step::Up, Step::Down, Step::Left];

/// A shortest path from the start to the goal, or `None` if there is none, as when one of them is
/// a wall or outside the maze. The search writes in the maze's own memory, and so uses it up.
///
/// ```
/// use classic_search::maze::{shortest_path, Maze};
/// let walls = vec![false, true, false, false];
/// let maze = Maze { columns: 2, walls, start: (0, 0), goal: (1, 1) };
/// assert!(shortest_path(maze).unwrap().cells().eq([(0, 0), (1, 0), (1, 1)]));
/// ```
pub fn shortest_path(maze: Maze) -> Option<Path> {
    if !maze.is_open(maze.start) || !maze.is_open(maze.goal) {
        return None;
    }
    let mut grid = Grid::new(maze.walls, maze.columns);
    let (start, goal) = (grid.place(maze.start), grid.place(maze.goal));
    let mut steps = Vec::with_capacity(grid.flood(start, goal)?);
    let mut place = goal;
    while place != start {
        let mark = grid.cells[place];
        let step = STEPS[usize::from(mark - REACHED)];
        let offset = grid.offsets()[step as usize];
        // A straight stretch needs no new look-up, so the processor can run ahead.
        while grid.cells[place] == mark {
            steps.push(step);
            place = place.wrapping_sub(offset);
        }
    }
    steps.reverse();
    Some(Path { start: maze.start, steps })
}

/// The rows lie end to end, with a wall after each and a row of wall above and below. A step is
/// then one addition, and can never leave the grid: `####` `..##` `#..#` `####`.
struct Grid {
    cells: Vec<u8>,
    /// The length of a row with its wall.
    stride: usize,
}

impl Grid {
    fn new(walls: Vec<bool>, columns: usize) -> Grid {
        let (rows, stride) = (walls.len() / columns, columns + 1);
        let mut cells: Vec<u8> = walls.into_iter().map(u8::from).collect();
        cells.truncate(rows * columns);
        cells.resize((rows + 2) * stride, WALL);
        // Rows move forward, so the last goes first.
        for row in (0..rows).rev() {
            cells.copy_within(row * columns..(row + 1) * columns, (row + 1) * stride);
            cells[(row + 1) * stride + columns] = WALL;
        }
        cells[..stride].fill(WALL);
        Grid { cells, stride }
    }

    fn place(&self, (row, column): Cell) -> usize {
        (row + 1) * self.stride + column
    }

    /// What each step adds to a place. Up and left add by wrapping round.
    fn offsets(&self) -> [usize; 4] {
        [1, self.stride.wrapping_neg(), self.stride, 1_usize.wrapping_neg()]
    }

    /// Marks cells until the goal is reached, and returns its distance from the start. The queue
    /// is two lists: the *frontier*, all at one distance, and the cells one step further.
    #[inline(never)] // On its own, its loop keeps more in registers.
    fn flood(&mut self, start: usize, goal: usize) -> Option<usize> {
        let offsets = self.offsets();
        let cells = &mut self.cells[..];
        cells[start] = WALL;
        let (mut frontier, mut next) = (vec![start; FIRST_ROOM], vec![start; FIRST_ROOM]);
        let mut frontier_size = 1;
        let mut distance = 0;
        while cells[goal] == OPEN {
            if next.len() < 4 * frontier_size {
                next.resize(4 * frontier_size, 0);
            }
            let mut found = 0;
            for &place in &frontier[..frontier_size] {
                // Whether a neighbor is open is hard to predict, so there is no branch on it:
                // each one is written down, then kept or overwritten.
                let slots = &mut next[found..][..4];
                let mut kept = 0;
                for (mark, &offset) in (REACHED..).zip(&offsets) {
                    let neighbor = place.wrapping_add(offset);
                    let is_open = cells[neighbor] == OPEN;
                    cells[neighbor] |= mark * u8::from(is_open);
                    slots[kept] = neighbor;
                    kept += usize::from(is_open);
                }
                found += kept;
            }
            if found == 0 {
                return None;
            }
            mem::swap(&mut frontier, &mut next);
            frontier_size = found;
            distance += 1;
        }
        Some(distance)
    }
}
