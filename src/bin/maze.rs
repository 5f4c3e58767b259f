//! The shortest path through a maze (POJ 3984, Nowcoder HJ43).
//!
//! Input on POJ: rows of 0 (open) and 1 (wall). On Nowcoder, `N M` comes before each maze.
//! Output: the cells of a shortest path from the top left to the bottom right, one to a line.
//!
//! # The idea
//!
//! Cells wait in a queue, so they are visited in order of their distance from the entry, and the
//! first way found to a cell is a shortest one. Each cell remembers the cell that it was reached
//! from. From the exit, those lead back to the entry:
//!
//! ```text
//! 0 0 0 1       . > > #       * * . #
//! 1 0 1 0       # v # ^       # * # .
//! 0 0 0 0       < v > >       . * * *
//! the maze      the steps     the path
//! ```
//!
//! Time and memory are linear. Nowcoder's compiler is old, so this file keeps to Rust 1.41.

use std::collections::VecDeque;
use std::error::Error;
use std::io::{self, Read, Write};
use std::{env, process};

/// A row and a column, from 0.
pub type Cell = (usize, usize);

/// Far past the judges' 10, and still small in memory.
const MAX_SIDE: usize = 2000;

fn main() {
    if let Err(error) = run() {
        eprintln!("maze: {}", error);
        process::exit(1);
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    if env::args().len() > 1 {
        return Err("this file takes no options; the installed program does".into());
    }
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    // A file from Windows may open with a byte-order mark, and close with a Ctrl-Z.
    let input = input.replace(&['\u{feff}', '\x1a'][..], " ");
    let mut words = input.split_whitespace().peekable();

    // A maze begins with its open entry, and a size never does.
    let has_sizes = number(words.peek().copied(), 0, MAX_SIDE)? > 1;
    let comma = if has_sizes { "," } else { ", " };
    let mut output = String::new();
    while words.peek().is_some() {
        let mut next = |least, most| number(words.next(), least, most);
        let (rows, columns) =
            if has_sizes { (next(2, MAX_SIDE)?, next(2, MAX_SIDE)?) } else { shape(&input)? };
        let mut walls = vec![vec![false; columns]; rows];
        for wall in walls.iter_mut().flatten() {
            *wall = next(0, 1)? == 1;
        }
        for (row, column) in shortest_path(&walls).ok_or("no path leads through the maze")? {
            output += &format!("({}{}{})\n", row, comma, column);
        }
    }
    Ok(io::stdout().write_all(output.as_bytes())?)
}

/// The rows and columns of a maze without a size. POJ's 25 cells may be laid out in any way.
fn shape(input: &str) -> Result<(usize, usize), String> {
    let widths = input.lines().map(|line| line.split_whitespace().count());
    let widths: Vec<usize> = widths.filter(|&width| width > 0).collect();
    if widths.iter().sum::<usize>() == 25 {
        Ok((5, 5))
    } else if widths.len() > 1 && widths.iter().all(|&width| width > 1 && width == widths[0]) {
        Ok((widths.len(), widths[0]))
    } else {
        Err("expected two rows or more, of two cells or more, and all of one length".into())
    }
}

/// A number as a judge writes it. So `001`, which may be three cells, is not one.
fn number(word: Option<&str>, least: usize, most: usize) -> Result<usize, String> {
    let word = word.ok_or("the input ends too soon")?;
    let value = word.parse().ok().filter(|n| (least..=most).contains(n) && n.to_string() == word);
    value.ok_or_else(|| format!("expected a number from {} to {}, found {:?}", least, most, word))
}

/// `None` if there is no way through.
pub fn shortest_path(walls: &[Vec<bool>]) -> Option<Vec<Cell>> {
    let (rows, columns) = (walls.len(), walls[0].len());
    let mut came_from = vec![vec![None; columns]; rows];
    let mut queue = VecDeque::new();
    if !walls[0][0] {
        came_from[0][0] = Some((0, 0));
        queue.push_back((0_usize, 0_usize));
    }
    while let Some((row, column)) = queue.pop_front() {
        // One less than 0 wraps round to a huge number, which is outside the maze too.
        let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        // Right, up, down and left: the order decides among equally short paths.
        for &(r, c) in &[(row, column + 1), (up, column), (row + 1, column), (row, left)] {
            if r < rows && c < columns && !walls[r][c] && came_from[r][c].is_none() {
                came_from[r][c] = Some((row, column));
                queue.push_back((r, c));
            }
        }
    }

    let mut cell = (rows - 1, columns - 1);
    let mut path = vec![cell];
    while cell != (0, 0) {
        cell = came_from[cell.0][cell.1]?;
        path.push(cell);
    }
    path.reverse();
    Some(path)
}
