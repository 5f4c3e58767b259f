//! Reads a map. Its opening lines choose the format.
//!
//! | The first line that is no title | Format |
//! |---|---|
//! | `%%MatrixMarket ...`, or `p edge 4 5` | `standards` |
//! | Begins with a number | `numeric`, which leads to `matrix`, `numbered` or `labelled` |
//! | There is none: all are words | `named`, which leads to `labelled`, `neighbors` or `pairs` |

mod labelled;
mod matrix;
mod named;
mod neighbors;
mod numbered;
mod numeric;
mod pairs;
mod standards;

use super::{Map, MAX_REGIONS};
use crate::error::{require, Error, Result};
use crate::input::{fields, Arrival, Text, MAX_LINE};
use std::io::Read;

const CHINESE_COLON: char = '\u{ff1a}';

/// Reads one map in any of the manual's formats. It goes to `take` as soon as it is whole, and
/// anything after it is still refused.
///
/// ```
/// use classic_search::{four_color, Arrival};
/// four_color::read("Utah: Nevada\nNevada: Utah\n".as_bytes(), |arrival| {
///     if let Arrival::Case(map) = arrival {
///         assert_eq!(map.names, ["Utah", "Nevada"]);
///     }
///     Ok(())
/// })?;
/// # Ok::<(), classic_search::Error>(())
/// ```
pub fn read(source: impl Read, mut take: impl FnMut(Arrival<Map>) -> Result<()>) -> Result<()> {
    Text::read(source, |text| {
        text.without_notes = without_attributes;
        // Words above a number are titles, but otherwise they are the map.
        let (mut words, mut has_lists) = (String::new(), false);
        let (map, is_ignored): (Map, fn(&str) -> bool) = loop {
            if !text.next_line()? {
                break (named::read(&words)?, |_| false);
            }
            let line = text.line().trim_start();
            if line.starts_with("%%") {
                break (standards::matrix_market(text)?, standards::is_market_comment);
            } else if standards::is_dimacs_size(line) {
                break (standards::dimacs(text, &words)?, standards::is_dimacs_note);
            } else if numeric::begins(line) && !has_lists {
                break (numeric::read(text, &words)?, |_| false);
            }
            let line = text.line().replace(CHINESE_COLON, ":");
            has_lists |= neighbors::opens_list(&line);
            words.extend([&line, "\n"]);
            require(words.len() < MAX_LINE, "a map of names has at most 128 MiB")?;
        };
        take(Arrival::Case(map))?;
        if text.next_data_row(is_ignored, || take(Arrival::Pause))? {
            return Err(Error::unexpected("no more than the map's size allows", text.row()));
        }
        Ok(())
    })
}

/// networkx writes a border's attributes after it, as in `0 1 {}` or `0 2 {'weight': 4}`.
fn without_attributes(line: &str) -> &str {
    let ends = line.trim_end().strip_suffix('}').and_then(|line| line.split_once('{'));
    match ends {
        Some((border, inside)) if inside.is_empty() || inside.contains(':') => Some(border)
            .filter(|border| fields::fields(border).count() == 2 && !border.contains(':'))
            .unwrap_or(line),
        _ => line,
    }
}

/// A stated number of regions.
fn regions(value: &str) -> Result<usize> {
    let regions = fields::number(value).filter(|n| (1..=MAX_REGIONS).contains(n));
    regions.ok_or_else(|| Error::unexpected("1 to 2000 regions", value))
}

/// The names of regions that are numbered from `first`.
fn numbers(first: usize, regions: usize) -> Vec<String> {
    (first..first + regions).map(|number| number.to_string()).collect()
}
