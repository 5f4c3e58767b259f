//! Gathers rows of cells into a rectangle.

use super::{Size, MAX_CELLS};
use crate::error::{require, Error, Result};
use crate::input::fields::{self, Separator};
use crate::input::plain;

/// The symbols for an open cell and for a wall.
const DIGITS: [u8; 2] = *b"01";
const PICTURE: [u8; 2] = *b".#";

pub const STARTS: &[u8] = b"Ss";
pub const GOALS: &[u8] = b"EGFegf";
pub const ON_PATH: u8 = b'*';

/// POJ's maze has this many rows and columns, and they may be laid out as one line.
const POJ_SIDE: usize = 5;

/// The spellings that a row keeps: enough for an open cell, a wall and a star.
const SPELLINGS: usize = 4;

/// The cells read so far.
#[derive(Default)]
pub struct Sheet {
    pub size: Option<Size>,
    pub walls: Vec<bool>,
    /// The cells in each row. Like a judge's own program, we also take 1, or all of them.
    pub width: usize,
    /// The places of the start's and the goal's marks, and of the stars of a drawn path.
    pub starts: Vec<usize>,
    pub goals: Vec<usize>,
    pub stars: Vec<usize>,
    /// Blank rows part the others into blocks. Two blocks of two rows or more may be two mazes.
    rows_in_block: usize,
    tall_blocks: usize,
}

pub fn is_mark(byte: u8) -> bool {
    byte == ON_PATH || STARTS.contains(&byte) || GOALS.contains(&byte)
}

/// Cells without separators. Digits and a picture's symbols do not mix, or `0.5` would pass.
fn is_run(field: &str) -> bool {
    let is_all = |symbols: [u8; 2]| field.bytes().all(|b| symbols.contains(&b) || is_mark(b));
    !field.is_empty() && (is_all(DIGITS) || is_all(PICTURE))
}

pub fn is_cell(field: &str) -> bool {
    field.len() == 1 && is_run(field) || matches!(fields::decimal_digit(field), Some(0 | 1))
}

/// Whether this is a row, and so no title. A `#` alone or before digits begins a comment.
pub fn is_row(row: &str) -> bool {
    let is_comment = row.trim() == "#" || row.trim().starts_with('#') && row.contains(['0', '1']);
    !is_comment && fields::values(row).all(|value| is_run(value) || is_cell(value))
}

impl Sheet {
    pub fn new(size: Option<Size>) -> Sheet {
        // With room for the wall that the search builds round them.
        let walls =
            Vec::with_capacity(size.map_or(0, |(rows, columns)| (rows + 2) * (columns + 1)));
        Sheet { size, walls, ..Sheet::default() }
    }

    pub fn is_full(&self) -> bool {
        matches!(self.size, Some((rows, columns)) if self.walls.len() >= rows * columns)
    }

    pub fn push_row(&mut self, row: &str) -> Result<()> {
        if fields::is_blank(row) {
            self.rows_in_block = 0;
            return Ok(());
        }
        let before = self.walls.len();
        let mut push_plain = |symbols| plain::push_bits(row, symbols, &mut self.walls);
        if !push_plain(DIGITS) && !push_plain(PICTURE) {
            self.push_fields(row)?;
        }
        self.rows_in_block += 1;
        self.tall_blocks += usize::from(self.rows_in_block == 2);
        let found = self.walls.len() - before;
        if before == 0 {
            self.width = match self.size {
                Some((rows, columns)) if found != rows * columns && found != 1 => columns,
                _ => found,
            };
        }
        require(self.walls.len() <= MAX_CELLS, "the maze has more than 25 million cells")?;
        if found != self.width {
            let cause = format!("expected a row of {} cells, found {found}", self.width);
            return Err(Error::refusal(cause));
        }
        Ok(())
    }

    /// A long row spells its cells in few ways, so each spelling is examined once.
    fn push_fields(&mut self, row: &str) -> Result<()> {
        let (mut rest, mut length) = (Some(fields::trim(row)), None);
        let separator = Separator::of(fields::trim(row));
        let mut spellings: Vec<(&str, u8)> = Vec::new();
        while let Some(text) = rest {
            if let Some(&(spelling, symbol)) = spellings.iter().find(|s| text.starts_with(s.0)) {
                self.push(symbol);
                rest = Some(&text[spelling.len()..]);
                continue;
            }
            let field;
            (field, rest) = separator.split_first(text);
            let symbol = self.push_field(field, separator, &mut length)?;
            if let (Some(symbol), Some(rest), true) = (symbol, rest, spellings.len() < SPELLINGS) {
                spellings.push((&text[..text.len() - rest.len()], symbol));
            }
        }
        Ok(())
    }

    /// A field is one cell, whose symbol is returned, or the whole row. Digits may also come in
    /// groups of one `length`.
    fn push_field(
        &mut self,
        field: &str,
        separator: Separator,
        length: &mut Option<usize>,
    ) -> Result<Option<u8>> {
        require(!field.is_empty(), "a field is empty: write 0 or 1 in every cell")?;
        let mut only = None;
        for piece in field.split(' ').filter(|piece| !piece.is_empty()) {
            let decimal = fields::decimal_digit(piece).filter(|&bit| bit <= 1);
            let run = decimal.map_or(piece, |bit| ["0", "1"][usize::from(bit)]);
            let is_whole = piece.len() == field.len();
            let fits = match length.replace(run.len()) {
                Some(before) => before == run.len() && (before == 1 || !run.contains('#')),
                None => true,
            };
            require(!piece.contains(",0"), "these seem to be decimal commas: write 0 or 1")?;
            if !(is_whole || separator == Separator::Tab) || !fits || !is_run(run) {
                return Err(Error::unexpected("0 or 1", field));
            }
            run.bytes().for_each(|symbol| self.push(symbol));
            only = run.bytes().next().filter(|_| is_whole && run.len() == 1);
        }
        Ok(only)
    }

    fn push(&mut self, symbol: u8) {
        match symbol {
            ON_PATH => self.stars.push(self.walls.len()),
            _ if STARTS.contains(&symbol) => self.starts.push(self.walls.len()),
            _ if GOALS.contains(&symbol) => self.goals.push(self.walls.len()),
            _ => {}
        }
        self.walls.push(symbol == DIGITS[1] || symbol == PICTURE[1]);
    }

    /// The rows and columns, once there are no more cells to come.
    pub fn shape(&self) -> Result<Size> {
        let (cells, width) = (self.walls.len(), self.width);
        let cause = match self.size {
            Some((n, m)) if cells == n * m => return Ok((n, m)),
            Some((n, m)) => format!("the input ends inside a {n} x {m} maze"),
            None if cells == POJ_SIDE * POJ_SIDE => return Ok((POJ_SIDE, POJ_SIDE)),
            None if width < 2 || width == cells => {
                "a maze needs 2 rows and 2 columns, or a size `N M`".into()
            }
            None if self.tall_blocks > 1 => "this is two mazes: give each its size".into(),
            None => return Ok((cells / width, width)),
        };
        Err(Error::refusal(cause))
    }
}
