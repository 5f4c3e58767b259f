//! Reads a maze's rows, in which a space may be an open cell.
//!
//! Spaces are cells only if the first row has two symbols side by side, and no row has a `.`:
//!
//! ```text
//! #####      #####      # # #
//! #S E#      #S.E#      # S E
//! cells      none       separators
//! ```

use super::cells::{is_mark, Sheet};
use super::MAX_CELLS;
use crate::error::{require, Result};
use crate::input::{fields, Text};

/// Reads from the current row until the sheet is full, or the input ends.
pub fn read_rows(text: &mut Text, sheet: &mut Sheet) -> Result<()> {
    let mut has_row = true;
    if has_symbols_together(drawn(text.row())) {
        has_row = read_drawn_rows(text, sheet)?;
    }
    while has_row {
        sheet.push_row(text.row())?;
        has_row = !sheet.is_full() && text.next_row()?;
    }
    Ok(())
}

/// A row without the quotes that a program's source would have round it.
fn drawn(row: &str) -> &str {
    let trimmed = fields::trim(row);
    Some(fields::unquote(trimmed)).filter(|inside| inside.len() < trimmed.len()).unwrap_or(row)
}

fn is_drawn(row: &str) -> bool {
    row.bytes().all(|byte| byte == b' ' || byte == b'#' || is_mark(byte))
}

fn has_symbols_together(row: &str) -> bool {
    is_drawn(row) && row.split(' ').any(|symbols| symbols.len() > 1)
}

/// Holds rows back until they prove to have no other open cells. Says whether a row is left.
fn read_drawn_rows(text: &mut Text, sheet: &mut Sheet) -> Result<bool> {
    let (mut rows, mut bytes) = (Vec::new(), 0);
    let mut rows_left = sheet.size.map_or(usize::MAX, |(rows, _)| rows);
    let has_other_row = loop {
        let row = drawn(text.row());
        if !is_drawn(row) && !fields::is_blank(row) {
            break true;
        }
        bytes += row.trim().len().max(1);
        require(bytes <= 2 * MAX_CELLS, "the maze has more than 25 million cells")?;
        rows_left -= usize::from(!fields::is_blank(row));
        rows.push((text.number(), row.to_string()));
        if rows_left == 0 || !text.next_row()? {
            break false;
        }
    };
    // Spaces that every row has on its left or on its right are margins.
    let filled = || rows.iter().map(|(_, row)| row).filter(|row| !fields::is_blank(row));
    let left = filled().map(|row| row.len() - row.trim_start().len()).min().unwrap_or(0);
    let right = filled().map(|row| row.trim_end().len()).max().unwrap_or(0);
    // A row may end in open cells, unless the rows' lengths differ anyway.
    let has_open_ends = filled().zip(filled().skip(1)).all(|(a, b)| a.len() == b.len());
    for (number, row) in &rows {
        let pushed = if has_other_row {
            sheet.push_row(row)
        } else if fields::is_blank(row) {
            require(row.len() < right, "write . for the cells of a row without walls")
                .and_then(|()| sheet.push_row(row))
        } else {
            let end = if has_open_ends { right } else { row.trim_end().len() };
            sheet.push_row(&row[left..end].replace(' ', "."))
        };
        pushed.map_err(|error| error.at(*number))?;
    }
    Ok(has_other_row)
}
