//! The one reader: text as people type and save it.
//!
//! Text is cut into *lines* (`lines`), lines into *rows* (`rows`), and rows into *fields*
//! (`fields`). Each problem's `formats` says what the rows mean.
//!
//! ```text
//! Maze of the week                  a title
//! [[0, 1, 0], [0, "0", 0.0]]        a line of two rows, each of three fields
//! ```
//!
//! A wrong answer is worse than none, so the readers keep three rules.
//!
//! 1. **Split, never strip.** Brackets end rows, and must balance. An empty field is a field.
//! 2. **Never skip what could be data** (`titles`).
//! 3. **The opening lines choose the format**, and a later fault never chooses another. Where two
//!    readings remain, refuse, and name the edit that settles it.
//!
//! `tests/damage` writes problems in every format, damages them, and checks what comes of it.

pub mod fields;
mod lines;
pub mod plain;
mod rows;
pub mod titles;

pub use lines::MAX_LINE;
pub use rows::Text;

use crate::{Error, Result};
use std::io::Read;

/// What a reader hands over as it goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Arrival<T> {
    /// A whole case.
    Case(T),
    /// No more text is at hand, so a person may be waiting for the answers so far.
    Pause,
}

/// Reads whole numbers, however they are laid out, until the end or the number `last`. Each must
/// be `wanted`, which `is_wanted` tells. Returns whether there was any.
pub fn numbers(
    source: impl Read,
    (wanted, is_wanted): (&str, fn(usize) -> bool),
    last: Option<usize>,
    mut take: impl FnMut(Arrival<usize>) -> Result<()>,
) -> Result<bool> {
    Text::read(source, |text| {
        titles::skip(text, |_| false)?;
        let mut has_any = false;
        while text.next_data_row(|_| false, || take(Arrival::Pause))? {
            has_any = true;
            for value in fields::values(text.row()) {
                match fields::number(value) {
                    Some(number) if Some(number) == last => return Ok(true),
                    Some(number) if is_wanted(number) => take(Arrival::Case(number))?,
                    _ => return Err(Error::unexpected(wanted, value)),
                }
            }
        }
        Ok(has_any)
    })
}
