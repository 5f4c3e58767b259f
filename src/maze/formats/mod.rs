//! Reads mazes: one of rows alone, or several, each under its size.
//!
//! ```text
//! 0 1 0       2 3        #######
//! 0 0 0       .#.        #S  #E#
//!             ...        ###   #
//! ```

mod cells;
mod corridors;
mod ends;

use super::{Cell, Maze};
use crate::error::{require, Error, Result};
use crate::input::{fields, titles, Arrival, Text};
use cells::Sheet;
use std::io::Read;

const MAX_CELLS: usize = 25_000_000;

/// A maze's rows and columns.
type Size = (usize, usize);

/// A maze, and how it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// Its start and goal are open cells.
    pub maze: Maze,
    /// Whether a line gave its size.
    pub has_size: bool,
    /// Whether letters marked its start or goal.
    pub has_marks: bool,
}

/// Reads mazes in any of the manual's formats, and hands each to `take` as it arrives. A `start`
/// or a `goal` overrides the maze's own, which is its mark or else its corner.
///
/// ```
/// use classic_search::{maze, Arrival};
/// maze::read("#S.\n#.E\n".as_bytes(), None, None, |arrival| {
///     if let Arrival::Case(reading) = arrival {
///         assert_eq!((reading.maze.start, reading.maze.goal), ((0, 1), (1, 2)));
///     }
///     Ok(())
/// })?;
/// # Ok::<(), classic_search::Error>(())
/// ```
pub fn read(
    source: impl Read,
    start: Option<Cell>,
    goal: Option<Cell>,
    mut take: impl FnMut(Arrival<Reading>) -> Result<()>,
) -> Result<()> {
    Text::read(source, |text| {
        let titles = titles::skip(text, cells::is_row)?;
        require(text.next_filled()?, "the input holds no maze")?;
        let mut sheet = opening(text)?;
        let has_sizes = sheet.size.is_some();
        loop {
            corridors::read_rows(text, &mut sheet)?;
            if !has_sizes {
                let check = |title| titles::refuse_if_row(title, sheet.width, cells::is_cell);
                titles.iter().try_for_each(check)?;
            }
            let is_column = sheet.width == 1 && sheet.walls.len() > 1;
            take(Arrival::Case(ends::reading(sheet, start, goal)?))?;
            if !has_sizes || !text.next_data_row(|_| false, || take(Arrival::Pause))? {
                return Ok(());
            }
            let is_surplus = is_column && cells::is_cell(fields::trim(text.row()));
            require(!is_surplus, "the maze has more cells than its size allows")?;
            let size = size_in(text.row()).ok_or_else(|| not_a_size(text.row()))?;
            sheet = first_row(text, size)?;
        }
    })
}

/// Reads any size above the first maze, and stops at a row that the sheet has yet to take.
fn opening(text: &mut Text) -> Result<Sheet> {
    let (row, mut sheet) = (text.row(), Sheet::new(None));
    let size = size_in(row);
    let has_two_values = fields::exactly::<2>(row).is_some();
    let begins_past_1 = fields::values(row).next().and_then(fields::number) > Some(1);
    match (size, cells::is_row(row)) {
        (None, false) if begins_past_1 => Err(not_a_size(row)),
        (None, _) => Ok(sheet),
        // `1 1` and `101` are both sizes and rows. They are rows if the next is as wide.
        (Some(size), true) if size == (1, 1) || !has_two_values => {
            sheet.push_row(row)?;
            let (sized, mut next) = (first_row(text, size)?, Sheet::new(None));
            let is_as_wide = next.push_row(text.row()).is_ok() && next.width == sheet.width;
            Ok(if is_as_wide && sheet.width > 1 { sheet } else { sized })
        }
        (Some(size), _) => first_row(text, size),
    }
}

/// Moves from a size to the row below it.
fn first_row(text: &mut Text, size: Size) -> Result<Sheet> {
    let sheet = Sheet::new(Some(size));
    if !text.next_filled()? {
        sheet.shape()?;
    }
    Ok(sheet)
}

/// `N M`, or `N` for a square. A size never begins with 0, as most rows do.
fn size_in(row: &str) -> Option<Size> {
    let side = |value: &str| fields::number(value).filter(|_| !value.starts_with('0'));
    let [rows, columns] =
        fields::exactly(row).or_else(|| fields::exactly(row).map(|[n]| [n, n]))?;
    let (rows, columns) = (side(rows)?, side(columns)?);
    (1..=MAX_CELLS).contains(&rows.saturating_mul(columns)).then_some((rows, columns))
}

fn not_a_size(row: &str) -> Error {
    Error::unexpected("a size `N M` of 1 to 25 million cells", row)
}
