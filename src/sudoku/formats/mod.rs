//! Reads grids: each a run of 81 cells in a line (`runs`), or rows (`row`) one under another
//! (`stack`). Titles may stand between them, and their number above them.
//!
//! ```text
//! 2
//! easy,..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..
//! Grid 02
//! 2 0 0 | 0 8 0 | 3 0 0
//! ...
//! ```

mod row;
mod runs;
mod stack;
mod weights;

pub use weights::read_weights;

use super::Grid;
use crate::error::{require, Error, Result};
use crate::input::fields::{self, Separator};
use crate::input::{titles, Arrival, Text};
use row::Row;
use stack::Stack;
use std::io::Read;

/// The empty fields that may follow a count, above a table with a few notes beside each grid.
const MOST_PADDING: usize = 4;

/// Reads grids in any of the manual's formats, and hands each to `take` as it arrives.
///
/// ```
/// use classic_search::{sudoku, Arrival};
/// let text = format!("A sparse one\n7{}\n", ".".repeat(80));
/// let mut arrivals = Vec::new();
/// sudoku::read(text.as_bytes(), |arrival| Ok(arrivals.push(arrival))).unwrap();
/// assert!(matches!(arrivals[..], [Arrival::Case([7, 0, ..]), Arrival::Pause]));
/// ```
pub fn read(source: impl Read, mut take: impl FnMut(Arrival<Grid>) -> Result<()>) -> Result<()> {
    Text::read(source, |text| {
        let (mut reader, mut grids, mut found) = (Reader::default(), Vec::new(), 0);
        while text.next_line()? {
            reader.read_line(text, &mut grids)?;
            found += grids.len();
            require(found <= reader.count.unwrap_or(found), "more grids than their count says")?;
            grids.drain(..).try_for_each(|grid| take(Arrival::Case(grid)))?;
            let is_whole = reader.stack.is_at_rest() && reader.count.unwrap_or(found) == found;
            if text.is_drained() && is_whole {
                take(Arrival::Pause)?;
            }
        }
        let last = reader.stack.finish(found)?;
        found += usize::from(last.is_some());
        require(found > 0, "the input holds no grid")?;
        match reader.count {
            Some(count) if count != found => {
                Err(Error::refusal(format!("the input ends after {found} of its {count} grids")))
            }
            _ => last.map_or(Ok(()), |grid| take(Arrival::Case(grid))),
        }
    })
}

#[derive(Default)]
struct Reader {
    stack: Stack,
    /// A lone first number. It proves to be a cell if the next row is a lone cell too.
    count: Option<usize>,
    /// The rows and runs so far, that number included.
    pieces: usize,
}

impl Reader {
    /// Appends the grids that the line completes.
    fn read_line(&mut self, text: &mut Text, grids: &mut Vec<Grid>) -> Result<()> {
        let line = text.line();
        if self.stack.is_between_grids() {
            if titles::is_comment(line) {
                let is_cell = |piece: &str| piece.len() == 1 && piece.bytes().all(row::is_cell);
                titles::refuse_if_row(&(text.number(), line.into()), 81, is_cell)?;
                return self.stack.part();
            }
            runs::read(line, grids)?;
            self.pieces += grids.len();
            if !grids.is_empty() || is_title(line) {
                return self.stack.part();
            }
        }
        while text.next_row_in_line()? {
            grids.extend(self.read_row(text.row())?);
        }
        Ok(())
    }

    fn read_row(&mut self, text: &str) -> Result<Option<Grid>> {
        if self.pieces == 0 && count_in(text).is_some() {
            (self.count, self.pieces) = (count_in(text), 1);
            return Ok(None);
        }
        let row = match Row::read(text)? {
            Some(row) => row,
            None => {
                self.stack.loosen();
                return Ok(None);
            }
        };
        self.pieces += 1;
        if let (2, 1, Some(first @ 1..=9)) = (self.pieces, row.cells().len(), self.count) {
            self.count = None;
            self.stack.push(Row::of_digit(first as u8))?;
        }
        self.stack.push(row)
    }
}

fn count_in(row: &str) -> Option<usize> {
    // A spreadsheet's row may have just one clue. A count is in the first of a few fields.
    let [value] = fields::exactly(row)?;
    let mut fields = Separator::of(row).split(row);
    let is_count = fields.next() == Some(value) && fields.count() <= MOST_PADDING;
    fields::number(value).filter(|_| is_count && value.len() < 9 && !value.starts_with('0'))
}

/// A title has words and, dates and a rule on both sides apart, fewer cells than a row.
fn is_title(line: &str) -> bool {
    if !line.contains(char::is_alphabetic) || !titles::has_word(line) && !titles::is_title(line) {
        return false;
    }
    let line = fields::trim(line);
    let rule = row::RULES.into_iter().find(|&rule| line.starts_with(rule) && line.ends_with(rule));
    let words = fields::values(line.trim_matches(|symbol| Some(symbol) == rule));
    let cells_in = |word: &str| {
        let runs = word.as_bytes().split(|&byte| !row::is_cell(byte)).map(<[u8]>::len);
        let is_text = word.contains(|c: char| c.is_alphabetic() && !"Xx".contains(c));
        runs.filter(|&length| !is_text || length >= 9).sum::<usize>()
    };
    words.filter(|word| !titles::is_date(word)).map(cells_in).sum::<usize>() < 9
}
