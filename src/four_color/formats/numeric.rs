//! Tells apart the formats that begin with a number.
//!
//! | First row | It is |
//! |---|---|
//! | Any, under `from,to`; `0 5`, `1 5` | A border, in a list without a size |
//! | `0 1`, `1 1` | The same if some later number is above 1, and else a tiny matrix |
//! | `0 1 2`, `1 2 3 4` | The labels of a matrix |
//! | `0 1 1`, `011` | A row of a matrix without a size |
//! | `4 5`, `4 5 3` | The regions and borders of a list, and its colors |
//! | `4`, `4 0 1 1 ...` | The size of a matrix |

use super::{labelled, matrix, named, numbered, regions, Map};
use crate::error::{Error, Result};
use crate::four_color::{MAX_COLORS, MAX_REGIONS};
use crate::input::{fields, titles, Text};
use std::collections::HashSet;

const OPENERS: &str = "[({";

pub fn begins(line: &str) -> bool {
    let first =
        fields::values(line.trim_start_matches(|c: char| c.is_whitespace() || OPENERS.contains(c)))
            .next();
    !line.contains(':')
        && first
            .and_then(|value| value.split([']', ')', '}']).next())
            .and_then(fields::number)
            .is_some()
}

/// Reads from the current line. `above` is the text before it, which has to be titles.
pub fn read(text: &mut Text, above: &str) -> Result<Map> {
    let words =
        above.trim_end_matches(|symbol: char| symbol.is_whitespace() || OPENERS.contains(symbol));
    let titles = named::titles(words)?;
    text.open_brackets(&above[words.len()..])?;
    let has_attributes = text.has_notes();
    text.next_filled()?;
    let row = text.row().to_string();
    let values: Vec<&str> = fields::values(&row).take(MAX_REGIONS).collect();
    let number = |place: usize| values.get(place).and_then(|value| fields::number(value));
    let begins_with_0 =
        |place: usize| matches!(matrix::bits(values[place]).as_deref(), Some([false, ..]));
    let is_run =
        |place: usize| matches!(matrix::bits(values[place]).as_deref(), Some([false, _, ..]));
    let has_column_names = titles.last().map_or(false, |(_, line)| named::is_border_heading(line));
    match values[..] {
        _ if has_column_names || has_attributes => numbered::without_size(text),
        [_, _] if number(0) < Some(2) && !is_run(0) => numbered::or_tiny_matrix(text, &titles),
        [_, _, _, ..] if are_labels(&values) => labelled::read(text, &row),
        [first, ..] if begins_with_0(0) && (values.len() > 1 || first.len() > 1) => {
            matrix::without_size(text, titles.last().filter(|(_, line)| !titles::is_comment(line)))
        }
        [n, k] if !is_run(1) => numbered::with_size(text, regions(n)?, k, None),
        [n, k, m] if !is_run(1) && !is_run(2) && number(1).max(number(2)) > Some(1) => {
            let colors = number(2).filter(|m| (1..=MAX_COLORS).contains(m));
            let colors = colors.ok_or_else(|| Error::unexpected("1 to 1000 colors", m))?;
            numbered::with_size(text, regions(n)?, k, Some(colors))
        }
        [n, k, _] if number(2) == Some(1) && !is_run(1) && !is_run(2) => {
            one_color_or_matrix(text, regions(n)?, k)
        }
        _ => {
            let size = regions(values.first().unwrap_or(&""))?;
            let mut cells = Vec::new();
            matrix::push_values(fields::values(&row).skip(1), &mut cells)?;
            matrix::read(text, size, cells)
        }
    }
}

/// No other first row has four different values, or counts up by one.
fn are_labels(values: &[&str]) -> bool {
    let is_distinct = values.iter().collect::<HashSet<_>>().len() == values.len();
    let has_runs = values[1..].iter().all(|value| matrix::bits(value).is_some());
    values.len() > 3 && is_distinct && !has_runs
        || values == ["0", "1", "2"]
        || values == ["1", "2", "3"]
}

/// `3 0 1` and `3 1 1` begin a list in one color, unless only 0 and 1 follow.
fn one_color_or_matrix(text: &mut Text, size: usize, borders: &str) -> Result<Map> {
    let has_border = fields::number(borders) == Some(1);
    let has_row = text.next_filled()?;
    if has_row {
        text.put_back();
    }
    if has_row && fields::values(text.row()).all(|value| matrix::bits(value).is_some()) {
        return matrix::read(text, size, vec![has_border, true]);
    }
    numbered::with_size(text, size, borders, Some(1))
}
