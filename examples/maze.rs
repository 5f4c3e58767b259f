//! The shortest path through a maze by breadth-first search (POJ 3984).
//!
//! Input: rows of 0 (open) and 1 (wall). Output: the path from the top left to the bottom right.
//!
//! Cells wait in a queue, so they are visited in order of their distance from the entry, and the
//! first way found to a cell is a shortest one. Each cell remembers the cell that it was reached
//! from. From the exit, those lead back to the entry.

use std::collections::VecDeque;
use std::io::{self, BufWriter, Read, Write};

type Cell = (usize, usize);

fn main() -> io::Result<()> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let mut out = BufWriter::new(io::stdout());
    for (row, column) in shortest_path(&read_walls(&input)) {
        writeln!(out, "({row}, {column})")?;
    }
    out.flush()
}

pub fn read_walls(input: &str) -> Vec<Vec<bool>> {
    let row = |line: &str| line.split_whitespace().map(|value| value == "1").collect();
    input.trim().lines().map(row).collect()
}

/// Empty if there is no path.
pub fn shortest_path(walls: &[Vec<bool>]) -> Vec<Cell> {
    let (rows, columns) = (walls.len(), walls[0].len());
    let mut came_from: Vec<Vec<Option<Cell>>> = vec![vec![None; columns]; rows];
    came_from[0][0] = Some((0, 0));
    let mut queue: VecDeque<Cell> = VecDeque::from([(0, 0)]);
    while let Some((row, column)) = queue.pop_front() {
        // One less than 0 wraps round to a huge number, which is outside the maze too.
        let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        for (r, c) in [(row, column + 1), (up, column), (row + 1, column), (row, left)] {
            if r < rows && c < columns && !walls[r][c] && came_from[r][c].is_none() {
                came_from[r][c] = Some((row, column));
                queue.push_back((r, c));
            }
        }
    }

    let mut path = vec![(rows - 1, columns - 1)];
    while let Some(&(row, column)) = path.last().filter(|&&cell| cell != (0, 0)) {
        match came_from[row][column] {
            Some(previous) => path.push(previous),
            None => return Vec::new(),
        }
    }
    path.reverse();
    path
}
