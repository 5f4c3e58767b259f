//! The shortest path through a maze (Nowcoder HJ43, POJ 3984).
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
//! # The cost
//!
//! Time and memory are linear: a byte for each cell and for each step of the path, and no
//! recursion. On a large maze, reading and printing cost as much as the search, so each has its
//! own short cut. The tests compare it with a textbook search, ties included.
//!
//! Nowcoder's compiler is old, so this file keeps to what Rust 1.41 has.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::{env, mem, process};

use self::grid::Maze;

const MAX_CELLS: usize = 25_000_000;

/// A fault within this many bytes of input leaves nothing on stdout, unless the input was typed.
/// The output buffer has room for all the answers to so many.
const SHORT_INPUT: usize = 1 << 16;

const HELP: &str = "\
maze: find a shortest path from the top left to the bottom right

Usage:   maze [--show] < input
Input:   rows of 0 or . (open) and 1 or # (wall), with or without separators;
         at most 25 million cells in a maze. Either several mazes, each after a
         line `N M`, or one of at least 2 x 2, which needs the end of the input:
         at a terminal, press Ctrl-D (on Windows, Ctrl-Z and Enter)
Output:  a cell per line, row first: `(0, 0)`, or `(0,0)` after `N M`;
         among equal paths, right comes first, then up, down and left
Options: --show      draw the maze and its path instead
         -h, --help  print this help
";

fn main() {
    match run() {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "maze: {}", error);
            process::exit(1);
        }
        _ => {}
    }
}

fn run() -> io::Result<()> {
    let mut show = false;
    for argument in env::args_os().skip(1) {
        match &*argument.to_string_lossy() {
            "-h" | "--help" => return io::stdout().write_all(HELP.as_bytes()),
            "--show" => show = true,
            other => return Err(input::unexpected("an option that --help lists", other)),
        }
    }
    answer_each(show)
}

fn answer_each(show: bool) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(16 * SHORT_INPUT, io::stdout());
    let mut reader = parse::Reader::default();
    let mut bytes_read = 0;
    let result = input::for_each_line(io::stdin(), |line, caught_up| {
        bytes_read += line.len() + 1;
        if let Some(maze) = reader.read(line)? {
            answer(maze, reader.mazes, ",", show, &mut out)?;
        }
        if caught_up && reader.is_between_mazes() {
            out.flush()?;
        }
        Ok(())
    });
    match result.and_then(|()| reader.finish()) {
        Ok(Some(maze)) => answer(maze, 1, ", ", show, &mut out)?,
        Ok(None) => {}
        Err(fault) => {
            if bytes_read <= SHORT_INPUT {
                mem::forget(out); // To drop it would print the answers so far.
            }
            return Err(fault);
        }
    }
    out.flush()
}

/// The two judges differ in what they print between a row and a column.
fn answer(
    mut maze: Maze,
    number: u64,
    comma: &str,
    show: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let no_path = || input::refusal(&format!("maze {} has no path to its exit", number));
    let path = maze.shortest_path().ok_or_else(no_path)?;
    if !show {
        return print::cells(&path, comma, out);
    }
    if number > 1 {
        writeln!(out)?;
    }
    print::picture(maze, &path, out)
}

/// The walled grid, and the search on it.
mod grid {
    use std::mem;

    pub const OPEN: u8 = 0;
    pub const WALL: u8 = 1;

    /// The entry holds this, since no step enters it. Drawing gives it to the rest of the path.
    pub const ON_PATH: u8 = 2;

    /// A reached cell holds this plus the step that entered it.
    const REACHED: u8 = 3;

    #[derive(Clone, Copy)]
    pub enum Step {
        Right,
        Up,
        Down,
        Left,
    }

    /// The order that breaks ties.
    const STEPS: [Step; 4] = [Step::Right, Step::Up, Step::Down, Step::Left];

    /// The rows lie end to end, with a wall after each and a row of wall above and below. A step is
    /// then one addition, and can never leave the grid: `####` `..##` `#..#` `####`.
    pub struct Maze {
        pub cells: Vec<u8>,
        /// The length of a row with its wall.
        pub stride: usize,
    }

    impl Maze {
        /// Moves the rows apart, the last one first, to make room for the walls.
        pub fn new(mut cells: Vec<u8>, columns: usize) -> Maze {
            let (rows, stride) = (cells.len() / columns, columns + 1);
            cells.resize((rows + 2) * stride, WALL);
            for row in (0..rows).rev() {
                cells.copy_within(row * columns..(row + 1) * columns, (row + 1) * stride);
                cells[(row + 1) * stride + columns] = WALL;
            }
            cells[..stride].iter_mut().for_each(|cell| *cell = WALL);
            Maze { cells, stride }
        }

        pub fn entry(&self) -> usize {
            self.stride
        }

        pub fn exit(&self) -> usize {
            self.cells.len() - self.stride - 2
        }

        /// What each step adds to a cell's index. Up and left add by wrapping round.
        pub fn offsets(&self) -> [usize; 4] {
            [1, self.stride.wrapping_neg(), self.stride, 1_usize.wrapping_neg()]
        }

        pub fn shortest_path(&mut self) -> Option<Vec<Step>> {
            let mut path = Vec::with_capacity(self.search()?);
            let mut cell = self.exit();
            while cell != self.entry() {
                let mark = self.cells[cell];
                let step = STEPS[usize::from(mark - REACHED)];
                let offset = self.offsets()[step as usize];
                // A straight stretch needs no new look-up, so the processor can run ahead.
                while self.cells[cell] == mark {
                    path.push(step);
                    cell = cell.wrapping_sub(offset);
                }
            }
            path.reverse();
            Some(path)
        }

        /// Marks cells until the exit is reached, and returns its distance from the entry. The
        /// queue is two lists: the *frontier*, all at one distance, and the cells one step further.
        fn search(&mut self) -> Option<usize> {
            let (entry, exit, offsets) = (self.entry(), self.exit(), self.offsets());
            let cells = &mut self.cells[..];
            cells[entry] = ON_PATH;
            let (mut frontier, mut next) = (vec![entry], Vec::new());
            let mut frontier_size = 1;
            let mut distance = 0;
            while cells[exit] == OPEN {
                if next.len() < 4 * frontier_size {
                    next.resize(4 * frontier_size, 0);
                }
                let mut found = 0;
                for &cell in &frontier[..frontier_size] {
                    // Whether a neighbor is open is hard to predict, so there is no branch on
                    // it: each one is written down, then kept or overwritten.
                    let slots = &mut next[found..][..4];
                    let mut kept = 0;
                    for (mark, &offset) in (REACHED..).zip(&offsets) {
                        let neighbor = cell.wrapping_add(offset);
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
}

/// Gathers lines into mazes, in either judge's format.
mod parse {
    use crate::grid::{Maze, OPEN, WALL};
    use crate::input::{self, refusal, unexpected};
    use crate::MAX_CELLS;
    use std::{io, mem};

    #[derive(Default)]
    pub struct Reader {
        /// The mazes finished so far.
        pub mazes: u64,
        size: Option<(usize, usize)>,
        cells: Vec<u8>,
        /// The cells in each row. Like a judge's own program, we also take 1, or all of them.
        width: usize,
        /// Blank lines part the rows into blocks. Two blocks of two rows or more may be two mazes.
        rows_in_block: usize,
        tall_blocks: usize,
        /// Our own drawings start with `*`. In other people's it is often a wall.
        has_drawn_path: bool,
    }

    impl Reader {
        /// Returns the maze with a size that this line completes.
        pub fn read(&mut self, line: &str) -> io::Result<Option<Maze>> {
            if self.is_between_mazes() && input::values(line).next().is_some() {
                self.size = size(line, self.mazes > 0)?;
                if self.size.is_some() {
                    return Ok(None);
                }
            }
            let before = self.cells.len();
            if push_plain(line, &mut self.cells) {
                self.end_row(before)?;
            } else {
                // A closing bracket ends a row, so a second one makes a gap.
                let rows = line.trim_end().trim_end_matches(',');
                let rows = if rows.is_empty() { " " } else { rows };
                for row in rows.split_terminator(&[']', '}', ')'][..]) {
                    let before = self.cells.len();
                    self.push_cells(row)?;
                    self.end_row(before)?;
                }
            }
            match self.size {
                Some((n, m)) if self.cells.len() >= n * m => self.take_maze(n, m).map(Some),
                _ => Ok(None),
            }
        }

        pub fn is_between_mazes(&self) -> bool {
            self.size.is_none() && self.cells.is_empty()
        }

        /// Returns the maze without a size, which the end of the input completes.
        pub fn finish(mut self) -> io::Result<Option<Maze>> {
            let rows = self.cells.len() / self.width.max(1);
            let cause = match (self.size, rows, self.width) {
                (Some((n, m)), ..) => format!("the input ends inside a {} x {} maze", n, m),
                _ if self.mazes > 0 => return Ok(None),
                (_, 0, _) => "the input holds no maze".into(),
                (_, 5, 5) | (_, 1, 25) | (_, 25, 1) => return self.take_maze(5, 5).map(Some),
                (_, 1, _) | (_, _, 1) => "a maze needs 2 rows and 2 columns, or `N M`".into(),
                _ if self.tall_blocks > 1 => "this is two mazes: give each its size".into(),
                (_, rows, columns) => return self.take_maze(rows, columns).map(Some),
            };
            Err(refusal(&cause))
        }

        fn push_cells(&mut self, row: &str) -> io::Result<()> {
            refuse_spreadsheet_traps(row)?;
            for value in input::values(row) {
                self.has_drawn_path |= self.cells.is_empty() && value.starts_with('*');
                let has_drawn_path = self.has_drawn_path;
                let is_drawn =
                    |byte| byte == b'.' || byte == b'#' || byte == b'*' && has_drawn_path;
                if value.bytes().all(|byte| byte & !1 == b'0') || value.bytes().all(is_drawn) {
                    let cell = |symbol| if symbol == b'1' || symbol == b'#' { WALL } else { OPEN };
                    self.cells.extend(value.bytes().map(cell));
                } else {
                    let is_decimal = value.get(1..2) == Some(".");
                    let bit = input::number(value).filter(|&bit| bit <= 1 && is_decimal);
                    self.cells.push(bit.ok_or_else(|| unexpected("0 or 1", value))? as u8);
                }
            }
            Ok(())
        }

        /// Checks the row that began after this many cells.
        fn end_row(&mut self, before: usize) -> io::Result<()> {
            let found = self.cells.len() - before;
            self.rows_in_block = if found == 0 { 0 } else { self.rows_in_block + 1 };
            self.tall_blocks += usize::from(self.rows_in_block == 2);
            if before == 0 {
                self.width = match self.size {
                    Some((n, m)) if found != n * m && found != 1 => m,
                    _ => found,
                };
            }
            if self.cells.len() > MAX_CELLS {
                Err(refusal("the maze has more than 25 million cells"))
            } else if self.cells.first() == Some(&WALL) {
                Err(refusal("the entry is a wall"))
            } else if found != 0 && found != self.width {
                Err(refusal(&format!("expected a row of {} cells, found {}", self.width, found)))
            } else {
                Ok(())
            }
        }

        fn take_maze(&mut self, rows: usize, columns: usize) -> io::Result<Maze> {
            if self.cells.len() > rows * columns {
                return Err(refusal("more cells than the size line gives"));
            }
            if self.cells.last() == Some(&WALL) {
                return Err(refusal("the exit is a wall"));
            }
            let cells = mem::take(&mut self.cells);
            *self = Reader { mazes: self.mazes + 1, ..Reader::default() };
            Ok(Maze::new(cells, columns))
        }
    }

    /// A first row begins with the open entry, and a size never does. `1 0` can be neither.
    fn size(line: &str, is_needed: bool) -> io::Result<Option<(usize, usize)>> {
        let number =
            |value: &str| input::number(value).filter(|&n| n > 0 && !value.starts_with('0'));
        let numbers: Vec<Option<usize>> = input::values(line).take(3).map(number).collect();
        let is_row = numbers[0].is_none() || numbers[0] == Some(1) && numbers.len() > 1;
        match numbers[..] {
            [Some(n), Some(m)] if n.saturating_mul(m) <= MAX_CELLS => Ok(Some((n, m))),
            _ if is_row && !is_needed => Ok(None),
            _ => Err(unexpected("a size `N M` of 1 to 25 million cells, or an open entry", line)),
        }
    }

    /// An empty field and a decimal comma would each change the width of every row alike.
    fn refuse_spreadsheet_traps(row: &str) -> io::Result<()> {
        let row = row.rsplit(&['[', '{', '('][..]).next().unwrap_or("");
        let row = row.trim().trim_end_matches(&[',', ';', ' '][..]);
        let delimiter =
            [';', ',', '\u{ff0c}', '\t'].iter().copied().find(|&symbol| row.contains(symbol));
        let fields = || row.split(delimiter.unwrap_or('\n'));
        if !row.is_empty() && fields().any(|field| input::values(field).next().is_none()) {
            return Err(refusal("a field is empty: write 0 or 1 in every cell"));
        }
        let mut cells = row.split(&[';', '\t'][..]);
        if row.contains(&[';', '\t'][..]) && cells.all(|cell| cell.trim().get(1..) == Some(",0")) {
            return Err(refusal("the cells seem to have decimal commas: write 0 or 1"));
        }
        Ok(())
    }

    /// Appends a line of single digits with one same gap between them, and says whether it was such
    /// a line. Large inputs nearly always are, and these loops take many bytes at a time.
    fn push_plain(line: &str, bits: &mut Vec<u8>) -> bool {
        let line = line.trim().trim_end_matches(',').as_bytes();
        let is_digit = |byte: &u8| byte & !1 == b'0';
        let gaps: [&[u8]; 7] = [b"", b" ", b"  ", b",", b", ", b";", b"\t"];
        let period = match line.iter().skip(1).position(is_digit) {
            Some(gap) if is_digit(&line[0]) && gaps.contains(&&line[1..=gap]) => gap + 1,
            _ => return false,
        };
        let alike = |(a, b): (&u8, &u8)| (a == b) | is_digit(a) & is_digit(b);
        if !line.iter().zip(&line[period..]).fold(true, |all, pair| all & alike(pair)) {
            return false;
        }
        // Only the commonest period gets a loop of its own; the other loop takes what it leaves.
        let (pairs, rest) = line.split_at(if period == 2 { line.len() / 2 * 2 } else { 0 });
        let digit = |pair: &[u8]| u16::from_le_bytes([pair[0], pair[1]]) as u8 & 1;
        bits.extend(pairs.chunks_exact(2).map(digit));
        bits.extend(rest.iter().step_by(period).map(|digit| digit & 1));
        true
    }
}

/// Writes a path out.
mod print {
    use crate::grid::{Maze, Step, ON_PATH};
    use std::io::{self, Write};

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
    pub fn cells(path: &[Step], comma: &str, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "(0{}0)", comma)?;
        let (mut row, mut column) = (Numeral::new(0), Numeral::new(0));
        let mut text = vec![0; LINE_ROOM * path.len().min(LINES)];
        for steps in path.chunks(LINES) {
            let mut end = 0;
            for &step in steps {
                match step {
                    Step::Right => column = column.plus(1),
                    Step::Up => row = row.plus(-1),
                    Step::Down => row = row.plus(1),
                    Step::Left => column = column.plus(-1),
                }
                // A copy of fixed size is one instruction; the next piece covers any excess.
                let mut put = |piece: &[u8], length: usize| {
                    text[end..][..piece.len()].copy_from_slice(piece);
                    end += length;
                };
                put(b"(", 1);
                put(&row.digits.to_le_bytes(), row.length);
                put(b", ", comma.len());
                put(&column.digits.to_le_bytes(), column.length);
                put(b")\n", 2);
            }
            out.write_all(&text[..end])?;
        }
        Ok(())
    }

    /// Draws walls as `#`, the path as `*` and other cells as `.`, spaced so as to look square.
    pub fn picture(mut maze: Maze, path: &[Step], out: &mut impl Write) -> io::Result<()> {
        let mut cell = maze.entry();
        for &step in path {
            cell = cell.wrapping_add(maze.offsets()[step as usize]);
            maze.cells[cell] = ON_PATH;
        }
        let mut line = vec![b' '; 2 * (maze.stride - 1) - 1];
        for row in maze.cells[maze.entry()..=maze.exit()].chunks(maze.stride) {
            for (symbol, &cell) in line.iter_mut().step_by(2).zip(row) {
                *symbol = b".#*."[usize::from(cell.min(ON_PATH + 1))];
            }
            out.write_all(&line)?;
            writeln!(out)?;
        }
        Ok(())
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
