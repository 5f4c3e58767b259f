//! Writes a path out.

use classic_search::maze::{Cell, Maze, Path, Step};
use std::io::{self, Write};
use std::mem;

/// The lines that are put together before each write, and the most room that one can need.
const LINES: usize = 4096;
const LINE_ROOM: usize = 24;

/// A coordinate with its decimal digits, the first in the lowest byte.
#[derive(Clone, Copy)]
struct Numeral {
    value: i32,
    digits: i64,
    length: usize,
}

impl Numeral {
    fn new(value: i32) -> Numeral {
        let (mut digits, mut length, mut rest) = (0, 0, value);
        while length == 0 || rest > 0 {
            digits = digits << 8 | i64::from(b'0' + (rest % 10) as u8);
            length += 1;
            rest /= 10;
        }
        Numeral { value, digits, length }
    }

    /// Nine steps in ten change only the last digit.
    fn plus(self, change: i32) -> Numeral {
        let value = self.value + change;
        if value.max(self.value) % 10 == 0 {
            return Numeral::new(value);
        }
        let digits = self.digits + (i64::from(change) << (8 * (self.length - 1)));
        Numeral { value, digits, length: self.length }
    }
}

/// `writeln!` would do, but takes most of the time when a path winds through a large maze.
pub fn cells(path: &Path, comma: &str, out: &mut impl Write) -> io::Result<()> {
    let [mut row, mut column] = [path.start.0, path.start.1].map(|at| Numeral::new(at as i32));
    let mut text = vec![0; LINE_ROOM * (1 + path.steps.len().min(LINES))];
    let mut end = put_line(&mut text, row, comma, column);
    for steps in path.steps.chunks(LINES) {
        for &step in steps {
            match step {
                Step::Right => column = column.plus(1),
                Step::Up => row = row.plus(-1),
                Step::Down => row = row.plus(1),
                Step::Left => column = column.plus(-1),
            }
            end += put_line(&mut text[end..], row, comma, column);
        }
        out.write_all(&text[..mem::take(&mut end)])?;
    }
    out.write_all(&text[..end])
}

/// Returns the line's length. A copy of fixed size is one instruction, and the next piece covers
/// any excess.
#[inline(always)]
fn put_line(text: &mut [u8], row: Numeral, comma: &str, column: Numeral) -> usize {
    let mut end = 0;
    let mut put = |piece: &[u8], length: usize| {
        text[end..][..piece.len()].copy_from_slice(piece);
        end += length;
    };
    put(b"(", 1);
    put(&row.digits.to_le_bytes(), row.length);
    put(b", ", comma.len());
    put(&column.digits.to_le_bytes(), column.length);
    put(b")\n", 2);
    end
}

/// A maze with its walls as `#`, its path as `*` and other cells as `.`.
pub struct Picture {
    symbols: Vec<u8>,
    columns: usize,
}

impl Picture {
    /// The ends are `S` and `E` if they were marked, or are not the corners.
    pub fn new(maze: &Maze, has_marks: bool) -> Picture {
        let symbols = maze.walls.iter().map(|&wall| if wall { b'#' } else { b'.' }).collect();
        let mut picture = Picture { symbols, columns: maze.columns };
        if has_marks || (maze.start, maze.goal) != ((0, 0), (maze.rows() - 1, maze.columns - 1)) {
            picture.draw(maze.start, b'S');
            picture.draw(maze.goal, b'E');
        }
        picture
    }

    /// What was drawn first stays.
    fn draw(&mut self, (row, column): Cell, symbol: u8) {
        let cell = &mut self.symbols[row * self.columns + column];
        if *cell == b'.' {
            *cell = symbol;
        }
    }

    /// The cells are spaced, so as to look square.
    pub fn write(mut self, path: &Path, out: &mut impl Write) -> io::Result<()> {
        path.cells().for_each(|cell| self.draw(cell, b'*'));
        let mut line = vec![b' '; 2 * self.columns];
        for row in self.symbols.chunks(self.columns) {
            for (pair, &symbol) in line.chunks_exact_mut(2).zip(row) {
                pair.copy_from_slice(&[symbol, b' ']);
            }
            line[2 * self.columns - 1] = b'\n';
            out.write_all(&line)?;
        }
        Ok(())
    }
}
