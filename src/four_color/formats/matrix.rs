//! A matrix of 0 and 1, with a 1 for each border. Its size guards it, so any layout will do.

use super::{numbers, Map};
use crate::bits;
use crate::error::{require, Error, Result};
use crate::four_color::MAX_REGIONS;
use crate::input::fields::{self, Separator};
use crate::input::{plain, titles::Title, Text};
use std::collections::HashSet;

/// The cells in a word. Rows are packed as they come, since fresh memory costs more than that.
const WORD: usize = 64;

/// A run of 0 and 1, or one of them as a decimal.
pub fn bits(value: &str) -> Option<Vec<bool>> {
    let mut cells = Vec::new();
    push_values([value].into_iter(), &mut cells).ok().map(|()| cells)
}

pub fn push_values<'a>(values: impl Iterator<Item = &'a str>, cells: &mut Vec<bool>) -> Result<()> {
    for value in values {
        if value.bytes().all(|digit| digit == b'0' || digit == b'1') {
            cells.extend(value.bytes().map(|digit| digit == b'1'));
        } else {
            let bit = fields::decimal_digit(value).filter(|&bit| bit <= 1);
            cells.push(bit.ok_or_else(|| Error::unexpected("0 or 1 in the matrix", value))? == 1);
        }
    }
    Ok(())
}

pub fn push_row(row: &str, cells: &mut Vec<bool>) -> Result<()> {
    match plain::push_bits(row, *b"01", cells) {
        true => Ok(()),
        false => push_values(fields::values(row), cells),
    }
}

/// The current row gives the size. A spreadsheet's heading of as many fields names the regions.
pub fn without_size(text: &mut Text, heading: Option<&Title>) -> Result<Map> {
    let mut cells = Vec::new();
    push_row(text.row(), &mut cells)?;
    require(
        (2..=MAX_REGIONS).contains(&cells.len()),
        "a matrix without a size has 2 to 2000 regions",
    )?;
    let mut map = read(text, cells.len(), cells)?;
    if let Some((_, heading)) = heading.filter(|(_, line)| Separator::of(line) != Separator::Spaces)
    {
        let names: Vec<String> = fields::fields(heading).map(String::from).collect();
        if names.len() == map.names.len()
            && names.iter().collect::<HashSet<_>>().len() == names.len()
        {
            map.names = names;
        }
    }
    Ok(map)
}

/// Reads the rest, after these cells.
pub fn read(text: &mut Text, size: usize, mut cells: Vec<bool>) -> Result<Map> {
    let mut words = Vec::new();
    loop {
        let found = WORD * words.len() + cells.len();
        if found >= size * size {
            return packed_map(numbers(1, size), words, &cells);
        }
        if !text.next_filled()? {
            let cause = format!("the input ends after {found} of {size} x {size} values");
            return Err(Error::refusal(cause));
        }
        if cells.len() >= WORD {
            words.extend(cells.chunks_exact(WORD).map(pack));
            cells.drain(..cells.len() / WORD * WORD);
        }
        push_row(text.row(), &mut cells)?;
    }
}

/// Rows are mostly zeros, which are quick to see.
fn pack(cells: &[bool]) -> u64 {
    match cells.iter().fold(false, |any, cell| any | cell) {
        true => cells.iter().enumerate().map(|(bit, &cell)| u64::from(cell) << bit).sum(),
        false => 0,
    }
}

pub fn map(names: Vec<String>, cells: &[bool]) -> Result<Map> {
    packed_map(names, Vec::new(), cells)
}

/// The matrix is the packed cells, and then the others.
fn packed_map(names: Vec<String>, mut words: Vec<u64>, cells: &[bool]) -> Result<Map> {
    let (size, mut borders) = (names.len(), Vec::new());
    if WORD * words.len() + cells.len() != size * size {
        return Err(Error::refusal(format!("more values than a {size} x {size} matrix holds")));
    }
    words.extend(cells.chunks(WORD).map(pack));
    for (start, &word) in (0..).step_by(WORD).zip(&words) {
        for place in bits::each(word).map(|bit| start + bit) {
            let (a, b) = (place / size, place % size);
            let mirror = b * size + a;
            if words[mirror / WORD] >> (mirror % WORD) & 1 == 0 {
                let (row, column) = (&names[a], &names[b]);
                let cause = format!("the matrix is not symmetric at row {row}, column {column}");
                return Err(Error::refusal(cause));
            }
            borders.extend((a < b).then_some((a, b)));
        }
    }
    Ok(Map { names, borders, colors: None })
}
