//! The shortest path through a maze (POJ 3984, Nowcoder HJ43).
//!
//! Input: rows of 0 (open) and 1 (wall). On Nowcoder a line `N M` comes before each maze.
//! Output: the cells of a shortest path from the top left to the bottom right, one per line.
//!
//! # The idea
//!
//! Search breadth first: reach every cell one step from the entry, then every cell two steps from
//! it, and so on, trying right, up, down and left in that order. The first way found to a cell is
//! a shortest one, so it is enough to write in each cell the step that entered it. From the exit,
//! those steps lead back to the entry:
//!
//! ```text
//! 0 0 0 1       . > > #       * * . #
//! 1 0 1 0       # v # .       # * # .
//! 0 0 0 0       < v > >       . * * *
//!  the maze     the steps     the path
//! ```
//!
//! The rows lie end to end in one vector, with a wall between them and a row of wall above and
//! below. A step is then one addition, and can never leave the grid.
//!
//! # The cost
//!
//! Time and memory are linear: a byte for each cell and for each step of the path, and no
//! recursion. On a large maze, reading and printing cost as much as the search, so each has its
//! own short cut.

use std::env;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

const MAX_CELLS: usize = 25_000_000;

const HELP: &str = "\
maze: find a shortest path from the top left to the bottom right

Usage:   maze [--show] < input
Input:   rows of 0 (open) and 1 (wall), with or without separators; either
         one maze of at least 2 x 2, or several, each after a line `N M`;
         at most 25 million cells in a maze
Output:  a cell per line, row first: `(0, 0)`, or `(0,0)` after `N M`;
         among equal paths, right comes first, then up, down and left
Options: --show      draw the maze and its path instead
         -h, --help  print this help
";

fn main() -> ExitCode {
    match run() {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "maze: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run() -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut show = false;
    for argument in env::args_os().skip(1) {
        match &*argument.to_string_lossy() {
            "-h" | "--help" => return out.write_all(HELP.as_bytes()).and_then(|()| out.flush()),
            "--show" => show = true,
            other => return Err(input::unexpected("--show or --help", other)),
        }
    }
    let (mut mazes, separator) = parse::mazes()?;
    let mut paths = Vec::new();
    for (number, maze) in (1..).zip(&mut mazes) {
        let no_path = || input::refusal(&format!("maze {number} has no path to its exit"));
        paths.push(maze.shortest_path().ok_or_else(no_path)?);
    }
    for (index, (maze, path)) in mazes.iter_mut().zip(&paths).enumerate() {
        if show {
            out.write_all(if index > 0 { b"\n" } else { b"" })?;
            print::picture(maze, path, &mut out)?;
        } else {
            print::cells(path, separator, &mut out)?;
        }
    }
    out.flush()
}

/// The walled grid, and the search on it.
mod grid {
    use std::mem;

    pub const OPEN: u8 = 0;
    pub const WALL: u8 = 1;

    /// The entry holds this, since no step enters it. Drawing gives it to the rest of the path.
    pub const ON_PATH: u8 = u8::MAX;

    /// A reached cell holds this plus the step that entered it.
    const REACHED: u8 = 2;

    #[derive(Clone, Copy)]
    pub enum Step {
        Right,
        Up,
        Down,
        Left,
    }

    /// The order that breaks ties.
    const STEPS: [Step; 4] = [Step::Right, Step::Up, Step::Down, Step::Left];

    /// A row of wall, then each row and a wall, then a row of wall.
    pub struct Maze {
        pub cells: Vec<u8>,
        /// The length of a row with its wall.
        pub stride: usize,
    }

    impl Maze {
        pub fn entry(&self) -> usize {
            self.stride
        }

        pub fn exit(&self) -> usize {
            self.cells.len() - self.stride - 2
        }

        /// What a step adds to a cell's index, with wrapping.
        pub fn offset(&self, step: Step) -> usize {
            [1, self.stride.wrapping_neg(), self.stride, usize::MAX][step as usize]
        }

        pub fn shortest_path(&mut self) -> Option<Vec<Step>> {
            let mut path = Vec::with_capacity(self.search()?);
            let mut cell = self.exit();
            while cell != self.entry() {
                let mark = self.cells[cell];
                let step = STEPS[usize::from(mark - REACHED)];
                let offset = self.offset(step);
                // A straight stretch needs no new look-up, so the processor can run ahead.
                while self.cells[cell] == mark {
                    path.push(step);
                    cell = cell.wrapping_sub(offset);
                }
            }
            path.reverse();
            Some(path)
        }

        /// Marks cells until the exit is reached, and returns its distance from the entry.
        fn search(&mut self) -> Option<usize> {
            let (entry, exit, offsets) = (self.entry(), self.exit(), STEPS.map(|s| self.offset(s)));
            let cells = &mut self.cells[..];
            cells[entry] = ON_PATH;
            let (mut frontier, mut next) = (vec![entry], Vec::new());
            let (mut width, mut distance) = (1, 0);
            while cells[exit] == OPEN {
                if next.len() < 4 * width {
                    next.resize(4 * width, 0);
                }
                let mut found = 0;
                for &cell in &frontier[..width] {
                    // Whether a neighbor is open is hard to predict, so there is no branch on
                    // it: each one is written down, then kept or overwritten.
                    let (slots, mut kept) = (&mut next[found..][..4], 0);
                    for (mark, &offset) in (REACHED..).zip(&offsets) {
                        let neighbor = cell.wrapping_add(offset);
                        let open = cells[neighbor] == OPEN;
                        cells[neighbor] |= mark * u8::from(open);
                        slots[kept] = neighbor;
                        kept += usize::from(open);
                    }
                    found += kept;
                }
                if found == 0 {
                    return None;
                }
                mem::swap(&mut frontier, &mut next);
                (width, distance) = (found, distance + 1);
            }
            Some(distance)
        }
    }
}

/// Reads the mazes in either judge's format.
mod parse {
    use crate::grid::{Maze, WALL};
    use crate::input::{self, refusal, unexpected};
    use crate::MAX_CELLS;
    use std::{io, mem};

    /// Returns the mazes, and what their judge prints between a row and a column.
    pub fn mazes() -> io::Result<(Vec<Maze>, &'static str)> {
        let (mut mazes, mut draft) = (Vec::new(), Draft::default());
        input::for_each_line(|line| {
            if draft.rows == 0 && draft.size.is_none() && (!mazes.is_empty() || is_size(line)) {
                draft.size = Some(size(line)?);
                return Ok(());
            }
            draft.add_row(line)?;
            if let Some((_, columns)) = draft.size.filter(|(n, m)| n * m <= draft.count()) {
                mazes.push(mem::take(&mut draft).finish(columns)?);
            }
            Ok(())
        })?;
        let columns = match (draft.size, draft.rows, draft.columns) {
            (Some((n, m)), ..) => {
                return Err(refusal(&format!("the input ends inside a {n} x {m} maze")))
            }
            _ if !mazes.is_empty() => return Ok((mazes, ",")),
            (_, 0, _) => return Err(refusal("the input holds no maze")),
            (_, 1, 25) | (_, 25, 1) => 5,
            (_, 1, _) | (_, _, 1) => {
                return Err(refusal("a maze needs 2 rows and 2 columns, or a first line `N M`"))
            }
            (_, _, columns) => columns,
        };
        Ok((vec![draft.finish(columns)?], ", "))
    }

    /// A first row begins with the open entry, and a size never with 0. `1 0` can be neither.
    fn is_size(line: &str) -> bool {
        match input::values(line).take(3).collect::<Vec<_>>()[..] {
            [rows, columns] => !rows.starts_with('0') && (rows, columns) != ("1", "0"),
            _ => false,
        }
    }

    fn size(line: &str) -> io::Result<(usize, usize)> {
        let numbers: Vec<Result<usize, _>> = input::values(line).take(3).map(str::parse).collect();
        match numbers[..] {
            [Ok(n @ 1..), Ok(m @ 1..)] if n.saturating_mul(m) <= MAX_CELLS => Ok((n, m)),
            _ => Err(unexpected("a size `N M` of 1 to 25 million cells", line)),
        }
    }

    /// The lines of one maze so far, laid out as a `Maze` without its last row of wall.
    #[derive(Default)]
    struct Draft {
        size: Option<(usize, usize)>,
        cells: Vec<u8>,
        rows: usize,
        columns: usize,
    }

    impl Draft {
        fn count(&self) -> usize {
            self.rows * self.columns
        }

        fn add_row(&mut self, line: &str) -> io::Result<()> {
            let start = self.cells.len();
            push_bits(line, &mut self.cells)?;
            let found = self.cells.len() - start;
            if self.count() + found > MAX_CELLS {
                return Err(refusal("the maze has more than 25 million cells"));
            }
            if self.rows == 0 {
                // Like a judge's own program, also take all cells on one line, or one to a line.
                self.columns = match self.size {
                    Some((n, m)) if found != n * m && found != 1 => m,
                    _ => found,
                };
                if self.cells[0] == WALL {
                    return Err(refusal("the entry is a wall"));
                }
                self.cells.splice(..0, vec![WALL; found + 1]);
            }
            if found != self.columns {
                return Err(refusal(&format!(
                    "expected a row of {} cells, found {found}",
                    self.columns
                )));
            }
            self.cells.push(WALL);
            self.rows += 1;
            Ok(())
        }

        /// Closes the maze, first cutting its cells into rows anew if its lines were not rows.
        fn finish(self, columns: usize) -> io::Result<Maze> {
            let (mut cells, stride) = (self.cells, columns + 1);
            if columns != self.columns {
                let lines = cells.chunks(self.columns + 1).skip(1);
                let flat: Vec<u8> =
                    lines.flat_map(|line| &line[..line.len() - 1]).copied().collect();
                cells = vec![WALL; stride];
                cells.extend(flat.chunks(columns).flat_map(|row| row.iter().chain(&[WALL])));
            }
            cells.resize(cells.len() + stride, WALL);
            let maze = Maze { cells, stride };
            if maze.cells[maze.exit()] == WALL {
                return Err(refusal("the exit is a wall"));
            }
            Ok(maze)
        }
    }

    /// Appends the line's digits, each 0 or 1.
    fn push_bits(line: &str, bits: &mut Vec<u8>) -> io::Result<()> {
        // Most lines are pairs of a digit and one separator. Checking those vectorizes.
        let line = line.trim_start();
        let gap = match line.as_bytes() {
            [_, gap @ (b',' | b';' | b'\t'), ..] => *gap,
            _ => b' ',
        };
        let (head, tail) = line.as_bytes().split_at(line.len() / 2 * 2);
        let pairs = head.chunks_exact(2).map(|pair| u16::from_le_bytes([pair[0], pair[1]]));
        let mut rest = line;
        if pairs.clone().fold(0, |odd, pair| odd | pair ^ u16::from_le_bytes([b'0', gap])) <= 1 {
            bits.extend(pairs.map(|pair| pair as u8 & 1));
            rest = &line[line.len() - tail.len()..];
        }
        for value in input::values(rest) {
            if value.bytes().fold(0, |odd, digit| odd | digit ^ b'0') > 1 {
                return Err(unexpected("0 or 1", value));
            }
            bits.extend(value.bytes().map(|digit| digit & 1));
        }
        Ok(())
    }
}

/// Writes a path out.
mod print {
    use crate::grid::{Maze, Step, ON_PATH, WALL};
    use std::io::{self, Write};

    /// A coordinate with its decimal digits, which a step seldom changes beyond the last.
    struct Numeral {
        value: u32,
        /// Up to eight digits, the first in the lowest byte.
        digits: u64,
        length: usize,
    }

    impl Numeral {
        fn new(value: u32) -> Numeral {
            let (mut digits, mut length, mut rest) = (0, 0, value);
            while length == 0 || rest > 0 {
                digits = digits << 8 | u64::from(b'0' + (rest % 10) as u8);
                (length, rest) = (length + 1, rest / 10);
            }
            Numeral { value, digits, length }
        }

        fn increment(&mut self) {
            self.value += 1;
            self.digits += 1 << (8 * (self.length - 1));
            if self.value % 10 == 0 {
                *self = Numeral::new(self.value);
            }
        }

        fn decrement(&mut self) {
            self.value -= 1;
            self.digits -= 1 << (8 * (self.length - 1));
            if self.value % 10 == 9 {
                *self = Numeral::new(self.value);
            }
        }
    }

    /// The lines that are formatted before each write, and the most room that one can need.
    const LINES: usize = 8192;
    const LINE_ROOM: usize = 24;

    pub fn cells(path: &[Step], separator: &str, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "(0{separator}0)")?;
        let (mut row, mut column) = (Numeral::new(0), Numeral::new(0));
        let mut text = vec![0; LINE_ROOM * path.len().min(LINES)];
        for steps in path.chunks(LINES) {
            let mut end = 0;
            for &step in steps {
                match step {
                    Step::Right => column.increment(),
                    Step::Up => row.decrement(),
                    Step::Down => row.increment(),
                    Step::Left => column.decrement(),
                }
                // A copy of fixed size is one instruction; the next piece covers any excess.
                let line = &mut text[end..][..LINE_ROOM];
                let mut at = 0;
                let mut put = |piece: &[u8], length: usize| {
                    line[at..][..piece.len()].copy_from_slice(piece);
                    at += length;
                };
                put(b"(", 1);
                put(&row.digits.to_le_bytes(), row.length);
                put(b", ", separator.len());
                put(&column.digits.to_le_bytes(), column.length);
                put(b")\n", 2);
                end += at;
            }
            out.write_all(&text[..end])?;
        }
        Ok(())
    }

    /// Draws walls as `#`, the path as `*` and other cells as `.`, spaced so as to look square.
    pub fn picture(maze: &mut Maze, path: &[Step], out: &mut impl Write) -> io::Result<()> {
        let mut cell = maze.entry();
        for &step in path {
            cell = cell.wrapping_add(maze.offset(step));
            maze.cells[cell] = ON_PATH;
        }
        let mut line = vec![b' '; 2 * (maze.stride - 1)];
        for row in maze.cells[maze.entry()..=maze.exit()].chunks(maze.stride) {
            for (pair, &cell) in line.chunks_exact_mut(2).zip(row) {
                let symbol = if cell == WALL {
                    b'#'
                } else if cell == ON_PATH {
                    b'*'
                } else {
                    b'.'
                };
                pair.copy_from_slice(&[symbol, b' ']);
            }
            out.write_all(&line[..line.len() - 1])?;
            writeln!(out)?;
        }
        Ok(())
    }
}

/// Standard input as people type and save it. Each program has its own copy, to stand alone.
mod input {
    use std::io::{self, BufRead, BufReader, ErrorKind, Read};

    /// The most bytes in a line, so that an endless one cannot fill the memory.
    const MAX_LINE: usize = 128 << 20;

    /// Passes each line of data to `visit`, and adds the line's number to a refusal.
    pub fn for_each_line(mut visit: impl FnMut(&str) -> io::Result<()>) -> io::Result<()> {
        let mut stdin = BufReader::with_capacity(1 << 16, io::stdin());
        let (mut text, mut number, mut in_data) = (String::new(), 1_u64, false);
        let locate = |error: io::Error, number: u64| match error.kind() {
            ErrorKind::InvalidData => refusal(&format!("line {number}: {error}")),
            _ => error,
        };
        loop {
            text.clear();
            match stdin.by_ref().take(MAX_LINE as u64).read_line(&mut text) {
                Ok(0) => return Ok(()),
                Ok(MAX_LINE) => return Err(locate(refusal("longer than 128 MiB"), number)),
                result => result.map_err(|error| locate(error, number))?,
            };
            let bare = text.trim_start_matches('\u{feff}');
            let bare = bare.trim_end_matches(['\x1a', '\0']);
            for line in bare.trim_end_matches(['\r', '\n']).split('\r') {
                let blank = line.chars().all(is_separator);
                in_data = in_data || !(blank || is_heading(line));
                if in_data && !blank {
                    visit(line).map_err(|error| locate(error, number))?;
                }
                number += 1;
            }
        }
    }

    fn is_heading(line: &str) -> bool {
        !line.contains(char::is_numeric) && line.contains(char::is_alphabetic)
    }

    fn is_separator(symbol: char) -> bool {
        symbol.is_whitespace() || symbol == ',' || symbol == ';'
    }

    pub fn values(line: &str) -> impl Iterator<Item = &str> {
        line.split(is_separator).filter(|value| !value.is_empty())
    }

    pub fn refusal(cause: &str) -> io::Error {
        io::Error::new(ErrorKind::InvalidData, cause)
    }

    pub fn unexpected(wanted: &str, found: &str) -> io::Error {
        let found = format!("{found:.40}");
        refusal(&format!("expected {wanted}, found {found:?}"))
    }
}
