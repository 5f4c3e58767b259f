//! N-Queens (Luogu P1219, codevs 1295, HDU 2553).
//!
//! Count the ways to stand n queens on an n x n board with no two on one row, column or diagonal.
//!
//! Input: board sizes, up to the end or a 0. Output: a count for each.
//!
//! # The idea
//!
//! Every row holds one queen, so fill the board a row at a time. The half-filled boards form a
//! tree, and the solutions are its deepest leaves. `mod search` walks any such tree, depth first
//! or breadth first, and knows nothing of queens. To solve another puzzle, keep it and replace
//! `mod board`.
//!
//! A board needs to remember only which squares of the next row are attacked. That is three sets
//! of columns, a bit for each. From one row to the next, the attacks along diagonals move one
//! place sideways:
//!
//! ```text
//! . . Q . . .     the next row is attacked
//! Q . . . . .
//!                 x . x . . .   from above
//!                 . x . . x .   from the upper left
//!                 x . . . . .   from the upper right
//! x x x . x .     in all, which leaves two squares to try
//! ```
//!
//! The mirror image of a solution is a solution too. So search only the boards whose first queen
//! is in the left half, and count each solution twice.
//!
//! # The cost
//!
//! Each step of n takes about six times as long: n = 13 is instant, and n = 18 takes minutes.
//! Depth first needs a board for each row; breadth first holds a whole level of the tree.
//! The tests compare both with a plain backtracker and with the published counts.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::{env, process};

use self::board::{Board, Record};
use self::search::{depth_first, Flow};

/// How many solutions are listed before each count of a size on stdin. Luogu P1219 wants 3.
const LISTED_BEFORE_COUNT: usize = 0;

/// A set of columns must fit 32 bits.
pub const MAX_SIZE: u32 = 32;

/// From this size, the search takes minutes.
const SLOW_SIZE: u32 = 18;

const FULL_PROGRAM: &str = "options, and speed on large boards, need the full program: \
                            run `cargo install --path .` in the project's folder";

const HELP: &str = "\
n_queens: count the ways to stand n queens on an n x n board, none attacking

Usage:   n_queens N        N from 4 to 32; prints N and the total
         n_queens < input  sizes from 1 to 32, up to the end or a 0;
                           prints a count for each
Options: -h, --help        print this help
";

fn main() {
    match run() {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => fail(&format!("n_queens: {error}")),
        _ => {}
    }
}

pub fn fail(message: &str) -> ! {
    let _ = writeln!(io::stderr(), "{message}");
    process::exit(1)
}

fn run() -> io::Result<()> {
    let mut size = None;
    for argument in env::args_os().skip(1) {
        match &*argument.to_string_lossy() {
            "-h" | "--help" => return io::stdout().write_all(HELP.as_bytes()),
            text if is_option(text) => return Err(input::refusal(FULL_PROGRAM)),
            _ if size.is_some() => return Err(input::refusal("n is given twice")),
            text => size = Some(parse_size(text)),
        }
    }
    print_counts(size, |n| {
        if n >= SLOW_SIZE {
            let _ = writeln!(io::stderr(), "n_queens: {FULL_PROGRAM}");
        }
        Ok(Board::openings(n).map(|(board, images)| images * count(board)).sum())
    })
}

pub fn is_option(argument: &str) -> bool {
    argument.starts_with('-') && argument.parse::<f64>().is_err()
}

pub fn parse_size(argument: &str) -> u32 {
    let size = argument.parse().ok().filter(|n| (4..=MAX_SIZE).contains(n));
    size.unwrap_or_else(|| fail("queen_number too large or too small"))
}

/// Answers the size in the argument, if there is one, or else those on stdin.
pub fn print_counts(size: Option<u32>, count: impl Fn(u32) -> io::Result<u128>) -> io::Result<()> {
    if let Some(n) = size {
        writeln!(io::stdout(), "queen_number = {n}")?;
        return writeln!(io::stdout(), "Total = {}", count(n)?);
    }
    // HDU asks for the same sizes again and again.
    let mut known = [None; MAX_SIZE as usize + 1];
    for_each_size(|n, out| {
        for solution in first_solutions(n, LISTED_BEFORE_COUNT) {
            solution.print(out)?;
        }
        let total = known[n as usize].map_or_else(|| out.flush().and_then(|()| count(n)), Ok)?;
        known[n as usize] = Some(total);
        writeln!(out, "{total}")
    })
}

/// Answers each size on stdin, up to the end or a 0.
pub fn for_each_size(
    mut answer: impl FnMut(u32, &mut BufWriter<io::Stdout>) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout());
    let mut asked = false;
    input::for_each_line(io::stdin(), |line, caught_up| {
        for value in input::values(line) {
            asked = true;
            match input::number(value).map(|n| n as u32) {
                Some(0) => out.flush().map(|()| process::exit(0))?,
                Some(n @ 1..=MAX_SIZE) => answer(n, &mut out)?,
                _ => return Err(input::unexpected("a size from 1 to 32", value)),
            }
        }
        if caught_up {
            out.flush()?;
        }
        Ok(())
    })?;
    if !asked {
        fail("Usage: Queen <queen_number>");
    }
    out.flush()
}

/// The solutions that extend a board. `search::breadth_first` would do as well here.
fn count(board: Board) -> u128 {
    let mut found = 0;
    let _ = depth_first(board, &mut |_| {
        found += 1;
        Flow::Continue(())
    });
    found
}

/// Columns are tried from the left, so solutions are met in dictionary order.
fn first_solutions(n: u32, wanted: usize) -> Vec<Record> {
    let mut found = Vec::new();
    if wanted > 0 {
        let _ = depth_first(Record::new(n), &mut |solution| {
            found.push(solution.clone());
            if found.len() == wanted {
                Flow::Break(())
            } else {
                Flow::Continue(())
            }
        });
    }
    found
}

/// Depth-first and breadth-first search over any tree of states.
pub mod search {
    use std::collections::VecDeque;

    /// What a callback answers: go on, or stop. A `?` passes a stop up to the caller.
    pub type Flow = std::ops::ControlFlow<()>;

    /// A node of the tree. No state may be reached twice, and a target has no children.
    pub trait State: Sized {
        /// Hands each child to `take`, until that answers stop.
        fn for_each_child(&self, take: impl FnMut(Self) -> Flow) -> Flow;
        fn is_target(&self) -> bool;
    }

    /// Shows each target to `visit`, finishing one child's subtree before it looks at the next.
    pub fn depth_first<S: State>(state: S, visit: &mut impl FnMut(&S) -> Flow) -> Flow {
        if state.is_target() {
            return visit(&state);
        }
        state.for_each_child(|child| depth_first(child, visit))
    }

    /// The same, but children wait in a queue, so each level is finished before the next begins.
    pub fn breadth_first<S: State>(start: S, visit: &mut impl FnMut(&S) -> Flow) -> Flow {
        let mut queue = VecDeque::from([start]);
        while let Some(state) = queue.pop_front() {
            if state.is_target() {
                visit(&state)?;
            }
            state.for_each_child(|child| {
                queue.push_back(child);
                Flow::Continue(())
            })?;
        }
        Flow::Continue(())
    }
}

/// The board as a state of that search.
pub mod board {
    use super::search::{Flow, State};
    use super::MAX_SIZE;
    use std::io::{self, Write};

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

        pub fn print(&self, out: &mut impl Write) -> io::Result<()> {
            for (row, &column) in (1..).zip(self.columns()) {
                let gap = if row == self.rows { b'\n' } else { b' ' };
                let text = [b'0' + column / 10, b'0' + column % 10, gap];
                out.write_all(if column < 10 { &text[1..] } else { &text })?;
            }
            Ok(())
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
}

/// Text as people type and save it. Each program has the same copy, so as to stand alone.
pub mod input {
    use std::io::{self, BufRead, BufReader, ErrorKind, Read};

    /// The most bytes in a line, so that an endless one cannot fill the memory.
    const MAX_LINE: usize = 128 << 20;

    /// Passes each line below the headings to `visit`, and adds the line's number to a refusal.
    /// The flag says that no more text has arrived, so a person may be waiting for an answer.
    pub fn for_each_line(
        source: impl Read,
        mut visit: impl FnMut(&str, bool) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut source = BufReader::with_capacity(1 << 16, source);
        let (mut text, mut number, mut in_data) = (String::new(), 1_u64, false);
        let at = |number: u64, cause: &str| refusal(&format!("line {}: {}", number, cause));
        let is_refusal = |error: &io::Error| error.kind() == ErrorKind::InvalidData;
        loop {
            text.clear();
            match source.by_ref().take(MAX_LINE as u64).read_line(&mut text) {
                Ok(0) => return Ok(()),
                Ok(MAX_LINE) => return Err(at(number, "longer than 128 MiB")),
                Err(e) if is_refusal(&e) => return Err(at(number, "save the file as UTF-8 text")),
                result => result?,
            };
            let bare = text.trim_start_matches('\u{feff}');
            let bare = bare.trim_end_matches(&['\r', '\n', '\x1a', '\0'][..]);
            let mut lines = bare.split('\r').peekable();
            while let Some(line) = lines.next() {
                in_data = in_data || !(line.trim().is_empty() || is_heading(line));
                if in_data {
                    visit(line, lines.peek().is_none() && source.buffer().is_empty())
                        .map_err(|e| if is_refusal(&e) { at(number, &e.to_string()) } else { e })?;
                }
                number += 1;
            }
        }
    }

    /// A comment, or words with at most one short number, such as `Sample Input 1`. Data must not
    /// pass for one: not `maze = [010,`, and not letters among or for cells, as `A.#` or `O O l`.
    pub fn is_heading(line: &str) -> bool {
        let (words, rest) = line.split_at(line.find(char::is_numeric).unwrap_or(line.len()));
        let number = rest.trim_end_matches(|symbol: char| !symbol.is_numeric());
        let has_letter = words.contains(|c: char| c.is_alphabetic() && !"OoIlSEXx".contains(c));
        let has_word = words.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 1);
        if line.trim_start().starts_with('#') {
            return line.trim() == "#" || has_word || !number.is_empty();
        }
        let is_label = number.len() <= 4 && number.chars().all(char::is_numeric);
        let is_assigned = !number.is_empty() && words.contains(&['=', ':', '[', '{', '('][..]);
        let is_bare = number.is_empty() && !line.contains(&['.', '#'][..]);
        has_letter && (has_word || is_bare) && is_label && !is_assigned
    }

    /// What stands between spaces, commas, semicolons, brackets and quotes.
    pub fn values(line: &str) -> impl Iterator<Item = &str> {
        const MARKS: [char; 10] = [',', ';', '"', '\'', '[', ']', '{', '}', '(', ')'];
        const CHINESE: [char; 3] = ['\u{ff0c}', '\u{ff1b}', '\u{3001}'];
        let is_gap = |c: char| c.is_whitespace() || MARKS.contains(&c) || CHINESE.contains(&c);
        line.split(is_gap).filter(|value| !value.is_empty())
    }

    /// A whole number, however it is written: `8`, `8.0` or `8.00e+00`. It stops at a billion.
    pub fn number(value: &str) -> Option<usize> {
        let is_numeral = value.trim_start_matches('+').starts_with(|c: char| c.is_ascii_digit());
        let number = value.parse::<f64>().ok().filter(|_| is_numeral)?.min(1e9);
        Some(number as usize).filter(|&whole| whole as f64 == number)
    }

    pub fn refusal(cause: &str) -> io::Error {
        io::Error::new(ErrorKind::InvalidData, cause)
    }

    pub fn unexpected(wanted: &str, found: &str) -> io::Error {
        refusal(&format!("expected {}, found {:?}", wanted, format!("{:.40}", found)))
    }
}
