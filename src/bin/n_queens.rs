//! N-Queens (Luogu P1219, codevs 1295, HDU 2553).
//!
//! Count the ways to stand n queens on an n x n board with no two on one row, column or diagonal.
//!
//! Input: board sizes, up to the end or a 0. Output: a count for each.
//! `n_queens 8` counts one board instead, and prints `queen_number = 8` and `Total = 92`.
//!
//! # The idea
//!
//! Every row holds one queen, so fill the board a row at a time. The half-filled boards form a
//! tree, and the solutions are its deepest leaves. `depth_first` walks any such tree, and knows
//! nothing of queens: to solve another puzzle, keep it and replace `Board`.
//!
//! The attacks on the next row are three sets of columns, with a bit for each column. From one
//! row to the next, the attacks along diagonals move one place sideways:
//!
//! ```text
//! . . Q . . .
//! Q . . . . .     attack the next row
//!
//! x . x . . .     from above
//! . x . . x .     from the upper left
//! x . . . . .     from the upper right
//! x x x . x .     in all, which leaves two squares to try
//! ```
//!
//! Each step of n takes about six times as long: n = 13 is instant, and n = 17 takes a minute.

use std::error::Error;
use std::io::{self, Read, Write};
use std::{env, process};

/// How many solutions are listed before each count of a size on stdin. Luogu P1219 wants 3.
const LISTED_BEFORE_COUNT: usize = 0;

/// A set of columns must fit 32 bits.
const MAX_SIZE: usize = 32;

/// From this size, a count takes many seconds.
const SLOW_SIZE: usize = 16;

fn main() {
    if let Err(error) = run() {
        eprintln!("{error}");
        process::exit(1);
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let argument = match env::args_os().nth(1) {
        Some(argument) => argument.to_string_lossy().into_owned(),
        None => return answer_input(),
    };
    let is_option = argument.starts_with('-') && argument.parse::<f64>().is_err();
    if is_option || env::args().len() > 2 {
        return Err("this file takes no options; the installed program does".into());
    }
    let n = parse_size(&argument, 4)?;
    writeln!(io::stdout(), "queen_number = {n}")?;
    Ok(writeln!(io::stdout(), "Total = {}", count(n))?)
}

fn answer_input() -> Result<(), Box<dyn Error>> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    // A file from Windows may open with a byte-order mark, and close with a Ctrl-Z.
    let input = input.replace(['\u{feff}', '\x1a'], " ");
    if input.trim().is_empty() {
        return Err("Usage: Queen <queen_number>".into());
    }
    let mut known = [None; MAX_SIZE + 1]; // HDU asks for the same sizes again and again.
    for word in input.split_whitespace().take_while(|&word| word != "0") {
        let n = parse_size(word, 1)?;
        let total = known[n].get_or_insert_with(|| count(n));
        writeln!(io::stdout(), "{}{total}", list(n, LISTED_BEFORE_COUNT))?;
    }
    Ok(())
}

fn parse_size(word: &str, least: usize) -> Result<usize, &'static str> {
    let size = word.parse().ok().filter(|n| (least..=MAX_SIZE).contains(n));
    size.ok_or("queen_number too large or too small")
}

/// A solution's mirror image is a solution too, so the first queen need not pass the middle.
pub fn count(n: usize) -> u64 {
    if n >= SLOW_SIZE {
        eprintln!("this will be slow; the installed n_queens is far faster");
    }
    let from = |column| depth_first(Board::new(n).with_queen(column), |_| false);
    let middle = if n % 2 == 1 { from(n / 2) } else { 0 };
    2 * (0..n / 2).map(from).sum::<u64>() + middle
}

/// The first solutions in dictionary order, one to a line, as columns from 1.
pub fn list(n: usize, mut wanted: usize) -> String {
    let mut lines = String::new();
    if wanted > 0 {
        depth_first(Board::new(n), |board| {
            let columns: Vec<_> = board.queens[..n].iter().map(|c| (c + 1).to_string()).collect();
            lines += &(columns.join(" ") + "\n");
            wanted -= 1;
            wanted == 0
        });
    }
    lines
}

/// A node of a tree. No state may be reached twice.
trait State: Sized {
    fn is_target(&self) -> bool;
    /// The child that is pushed last is searched first.
    fn push_children(&self, stack: &mut Vec<Self>);
}

/// Shows each target to `stop`, until that answers true. Returns how many it showed.
fn depth_first<S: State>(start: S, mut stop: impl FnMut(&S) -> bool) -> u64 {
    let mut stack = vec![start];
    let mut total = 0;
    while let Some(state) = stack.pop() {
        if state.is_target() {
            total += 1;
            if stop(&state) {
                break;
            }
        }
        state.push_children(&mut stack);
    }
    total
}

#[derive(Clone, Copy, Default)]
struct Board {
    /// The column of the queen in each of the first `rows` rows.
    queens: [u8; MAX_SIZE],
    rows: usize,
    /// The columns without a queen. The leftmost is the lowest bit.
    free: u32,
    /// The squares of the next row that are attacked along a diagonal.
    from_left: u32,
    from_right: u32,
}

impl Board {
    fn new(n: usize) -> Board {
        Board { free: u32::MAX >> (MAX_SIZE - n), ..Board::default() }
    }

    fn with_queen(mut self, column: usize) -> Board {
        let queen = 1 << column;
        self.queens[self.rows] = column as u8;
        self.rows += 1;
        self.free ^= queen;
        self.from_left = (self.from_left | queen) << 1;
        self.from_right = (self.from_right | queen) >> 1;
        self
    }
}

impl State for Board {
    fn is_target(&self) -> bool {
        self.free == 0
    }

    fn push_children(&self, stack: &mut Vec<Board>) {
        let mut safe = self.free & !(self.from_left | self.from_right);
        while safe != 0 {
            let rightmost = 31 - safe.leading_zeros() as usize;
            stack.push(self.with_queen(rightmost));
            safe ^= 1 << rightmost;
        }
    }
}
