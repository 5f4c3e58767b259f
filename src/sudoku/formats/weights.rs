//! Reads a table of weights.

use crate::error::{Error, Result};
use crate::input::{fields, titles, Text};
use crate::sudoku::Weights;
use std::{array::from_fn, io::Read};

/// Reads 9 x 9 whole numbers from 0 to 255. A line holds one, a row, or all.
///
/// ```
/// let weights = classic_search::sudoku::read_weights("1 2 3 4 5 6 7 8 9\n".repeat(9).as_bytes());
/// assert_eq!(weights.unwrap()[4], [1, 2, 3, 4, 5, 6, 7, 8, 9]);
/// ```
pub fn read_weights(source: impl Read) -> Result<Weights> {
    Text::read(source, |text| {
        titles::skip(text, |_| false)?;
        let mut weights = Vec::new();
        while text.next_filled()? {
            let before = weights.len();
            for value in fields::values(text.row()).take(82) {
                let weight = fields::number(value).and_then(|number| u8::try_from(number).ok());
                weights.push(
                    weight.ok_or_else(|| Error::unexpected("a weight from 0 to 255", value))?,
                );
            }
            if weights.len() > 81 || !matches!(weights.len() - before, 1 | 9 | 81) {
                return Err(Error::unexpected("9 rows of 9 weights", text.row()));
            }
        }
        if weights.len() < 81 {
            return Err(Error::refusal(format!(
                "it ends after {} of the 81 weights",
                weights.len()
            )));
        }
        Ok(from_fn(|row| from_fn(|column| weights[9 * row + column])))
    })
}
