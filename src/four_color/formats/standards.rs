//! The formats of the graph collections. Both number their regions from 1.
//!
//! ```text
//! c DIMACS         %%MatrixMarket matrix coordinate pattern symmetric
//! p edge 3 2       3 3 2
//! e 1 2            2 1
//! e 2 3            3 2
//! ```

use super::{named, numbered, regions, Map};
use crate::error::{require, Error, Result};
use crate::input::{fields, Text};

pub fn is_dimacs_size(line: &str) -> bool {
    line.starts_with('p')
        && !line.contains(',')
        && matches!(fields::exactly(line), Some(["p", _, n, _]) if fields::number(n) > Some(0))
}

/// A comment, or a line about weights or geometry.
pub fn is_dimacs_note(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with('c') || ["n ", "d ", "v ", "x "].iter().any(|kind| line.starts_with(kind))
}

/// Reads from the `p` line. `above` is the text before it.
pub fn dimacs(text: &mut Text, above: &str) -> Result<Map> {
    let others = above.lines().map(|line| if is_dimacs_note(line) { "" } else { line });
    named::titles(&others.collect::<Vec<_>>().join("\n"))?;
    text.next_filled()?;
    let line = text.row().to_string();
    let [_, _, size, count] = fields::exactly(&line).unwrap_or([""; 4]);
    let size = regions(size)?;
    let border =
        |row: &str| numbered::border(row.trim_start().strip_prefix('e').unwrap_or(row), 1..=size);
    Ok(numbered::map(size, 1, numbered::counted(text, count, is_dimacs_note, border)?))
}

pub fn is_market_comment(line: &str) -> bool {
    line.trim_start().starts_with('%')
}

/// Reads from the banner.
pub fn matrix_market(text: &mut Text) -> Result<Map> {
    let banner = text.line().to_lowercase();
    if !matches!(
        fields::exactly(&banner),
        Some([_, "matrix", "coordinate", "pattern", "symmetric" | "general"])
    ) {
        return Err(Error::unexpected(
            "a Matrix Market file of the kind `coordinate pattern`",
            text.line(),
        ));
    }
    require(text.next_data_row(is_market_comment, || Ok(()))?, "the input holds no map")?;
    let line = text.row().to_string();
    let (size, count) = match fields::exactly(&line) {
        Some([rows, columns, count]) if rows == columns => (regions(rows)?, count),
        _ => return Err(Error::unexpected("the size of a square matrix, and its entries", &line)),
    };
    let borders =
        numbered::counted(text, count, is_market_comment, |row| numbered::border(row, 1..=size))?;
    Ok(numbered::map(size, 1, borders))
}
