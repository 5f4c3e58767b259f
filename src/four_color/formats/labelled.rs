//! A matrix with the same labels across and down, as pandas and R write it.
//!
//! ```text
//! ,Ash,Elm
//! Ash,0,1
//! Elm,1,0
//! ```

use super::{matrix, Map};
use crate::error::{require, Error, Result};
use crate::four_color::MAX_REGIONS;
use crate::input::fields::{self, Separator};
use crate::input::Text;
use std::collections::HashSet;

/// A row's label, and the rest of it.
pub fn split(row: &str) -> (&str, &str) {
    let (label, rest) = Separator::of(fields::trim(row)).split_first(row);
    (label, rest.unwrap_or(""))
}

/// Reads the rows below the heading. The heading's corner may hold anything, or be left out.
pub fn read(text: &mut Text, heading: &str) -> Result<Map> {
    let across: Vec<&str> = fields::fields(heading).take(MAX_REGIONS + 2).collect();
    let (mut names, mut cells, mut size) = (Vec::new(), Vec::new(), 1);
    while names.len() < size {
        require(text.next_filled()?, "the input ends before each label has its row")?;
        let ((label, rest), before) = (split(text.row()), cells.len());
        matrix::push_row(rest, &mut cells)?;
        let found = cells.len() - before;
        size = if names.is_empty() { found } else { size };
        require(size <= MAX_REGIONS, "expected 1 to 2000 regions")?;
        if found != size || size == 0 || !matches!(across.len().checked_sub(size), Some(0 | 1)) {
            return Err(Error::unexpected("a label, and 0 or 1 for each label above", text.row()));
        }
        let expected = across[across.len() - size + names.len()];
        if label != expected {
            return Err(Error::unexpected(&format!("the label {expected:?}, as above"), label));
        }
        names.push(label.to_string());
    }
    require(names.iter().collect::<HashSet<_>>().len() == size, "two regions have one label")?;
    matrix::map(names, &cells)
}
