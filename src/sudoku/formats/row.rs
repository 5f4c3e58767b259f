//! The ways in which people write a row of cells.

use crate::error::{require, Error, Result};
use crate::input::fields::{self, Separator};

/// What people draw between the boxes, in ASCII or in box-drawing characters.
const BARS: [char; 4] = ['|', '\u{2502}', '\u{2503}', '\u{2551}'];
pub const RULES: [char; 7] = ['-', '=', '_', '*', '\u{2500}', '\u{2501}', '\u{2550}'];

/// A set of ways to write a blank. The plain ones, `0`, `.` and `X`, mix with `_` only.
pub type Blanks = u8;
const PLAIN: Blanks = 1;
const UNDERSCORE: Blanks = 2;
const DASH: Blanks = 4;
const STAR: Blanks = 8;
pub const EMPTY_FIELD: Blanks = 16;

/// How this symbol writes a blank, if it does. It has no branch, so a loop can take many at once.
#[inline(always)]
pub fn blank(byte: u8) -> Blanks {
    let when = |condition: bool, blanks: Blanks| blanks * Blanks::from(condition);
    when((byte == b'0') | (byte == b'.') | (byte | 0x20 == b'x'), PLAIN)
        | when(byte == b'_', UNDERSCORE)
        | when(byte == b'-', DASH)
        | when(byte == b'*', STAR)
}

#[inline(always)]
pub fn is_cell(byte: u8) -> bool {
    byte.is_ascii_digit() | (blank(byte) != 0)
}

#[inline(always)]
pub fn digit(byte: u8) -> u8 {
    if byte.is_ascii_digit() {
        byte - b'0'
    } else {
        0
    }
}

/// Whether a run of cells with these blanks and no clue could be a ruled line or a gap instead.
pub fn could_be_rule(blanks: Blanks) -> bool {
    blanks & PLAIN == 0
}

pub fn refuse_mixed(blanks: Blanks) -> Result<()> {
    let cause = "-, * and empty fields do not mix with other blanks: write 0 for each";
    require(blanks <= PLAIN | UNDERSCORE || blanks.is_power_of_two(), cause)
}

/// One cell, nine, or a whole grid.
pub struct Row {
    cells: [u8; 81],
    length: usize,
    pub blanks: Blanks,
    /// As a spreadsheet would count them.
    pub fields: usize,
}

impl Row {
    const NEW: Row = Row { cells: [0; 81], length: 0, blanks: 0, fields: 1 };

    pub fn of_digit(digit: u8) -> Row {
        Row { cells: [digit; 81], length: 1, ..Row::NEW }
    }

    pub fn cells(&self) -> &[u8] {
        &self.cells[..self.length]
    }

    /// Such as `___|___|___` or `,,,,,,,,`. It is a row only where the grid writes its blanks so.
    pub fn is_bare(&self) -> bool {
        self.cells() == [0; 9] && could_be_rule(self.blanks)
    }

    /// `None` if the text is blank, or a ruled line.
    pub fn read(text: &str) -> Result<Option<Row>> {
        let mut row = Row::NEW;
        let separator = Separator::of(text);
        let is_spaced = separator == Separator::Spaces;
        let fields: Vec<&str> =
            if is_spaced { Vec::new() } else { separator.split(text).collect() };
        row.fields = fields.len();
        let (nine, surplus) = fields.split_at(fields.len().min(9));
        if nine.len() == 9 && nine.contains(&"") && surplus.iter().all(|field| field.is_empty()) {
            return row.with_sheet_fields(nine).map(Some);
        }
        // With one clue or none, a short row would pass for a lone cell or a blank line.
        let is_short = row.fields == 8 && fields::values(text).map(str::len).sum::<usize>() < 2;
        require(!is_short, "expected 9 fields, found 8")?;
        let is_ruled = text.contains(RULES) && !text.contains(char::is_alphanumeric);
        match row.with_runs(text) {
            Ok(row) if row.length == 0 => Ok(None),
            Ok(row) if is_ruled && row.length == 81 && could_be_rule(row.blanks) => Ok(None),
            Ok(row) if matches!(row.length, 1 | 9 | 81) => Ok(Some(row)),
            _ if is_ruled => Ok(None),
            row => Err(Error::refusal(format!("expected 1, 9 or 81 cells, found {}", row?.length))),
        }
    }

    fn with_sheet_fields(mut self, fields: &[&str]) -> Result<Row> {
        for field in fields {
            match fields::number(field) {
                Some(digit @ 1..=9) => self.push(b'0' + digit as u8),
                _ if field.is_empty() => self.length += 1,
                _ => {
                    return Err(Error::unexpected(
                        "a digit from 1 to 9, beside empty fields",
                        field,
                    ))
                }
            }
        }
        self.blanks = EMPTY_FIELD;
        Ok(self)
    }

    /// The runs of cells in a row must be of one length, or `10` would pass as two cells.
    fn with_runs(mut self, text: &str) -> Result<Row> {
        let mut length = None;
        for value in text.split(BARS).flat_map(fields::values) {
            let decimal = fields::decimal_digit(value).map(|digit| [b'0' + digit]);
            let run = decimal.as_ref().map_or(value.as_bytes(), |digit| digit);
            if !run.iter().all(|&byte| is_cell(byte))
                || *length.get_or_insert(run.len()) != run.len()
            {
                return Err(Error::unexpected("a cell from 0 to 9 or .", value));
            }
            run.iter().for_each(|&byte| self.push(byte));
        }
        refuse_mixed(self.blanks).map(|()| self)
    }

    /// Cells past a whole grid's are only counted, for the refusal.
    fn push(&mut self, symbol: u8) {
        self.cells[self.length % 81] = digit(symbol);
        self.length += 1;
        self.blanks |= blank(symbol);
    }
}
