//! Tells titles and comments from data, so that no damaged row is skipped as one.

use super::fields::{self, fields, values};
use super::Text;
use crate::{Error, Result};
use std::collections::HashSet;

/// Letters that people type for a cell, or that a scanner reads for one.
const LOOKALIKES: &str = "OoIlXx";

/// A longer number in a title may be a row.
const LONGEST_NUMBER: usize = 4;

/// A line that was skipped, with its number.
pub type Title = (u64, String);

pub fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

/// Two letters together, or one ideograph, unless they only look like cells.
pub fn has_word(line: &str) -> bool {
    let is_word = |letters: &str| letters.len() > 1 && !letters.chars().all(is_lookalike);
    line.split(|symbol: char| !symbol.is_alphabetic()).any(is_word)
}

fn is_lookalike(symbol: char) -> bool {
    LOOKALIKES.contains(symbol)
}

/// `2027-01-02`, `2.1.2027`, `2027`, `9:30`, or `2027-01-02T09:30:00Z`.
pub fn is_date(word: &str) -> bool {
    let word = word.trim_matches(|symbol: char| !symbol.is_alphanumeric());
    let day = word.split('T').next().unwrap_or("");
    if day.len() < "9:30".len() {
        return false;
    }
    let lengths = |marks: &[char]| -> Option<Vec<usize>> {
        day.split(marks).take(4).map(|part| part.parse::<u16>().ok().map(|_| part.len())).collect()
    };
    let is_day = |mark| {
        matches!(lengths(&[mark]).as_deref(), Some([4, 1 | 2, 1 | 2] | [1 | 2, 1 | 2, 2 | 4]))
    };
    ['-', '/', '.'].into_iter().any(is_day)
        || matches!(lengths(&[':']).as_deref(), Some([1 | 2, 2] | [1 | 2, 2, 2]))
        || matches!(day.parse(), Ok(1900..=2099))
}

/// A comment; names of columns; or words with, dates aside, at most one short number. A number
/// after `=`, `:` or a bracket is data.
pub fn is_title(line: &str) -> bool {
    let is_mark = |symbol: char| "=:([{".contains(symbol);
    let (mut numbers, mut is_assigned) = (0, false);
    for word in values(line).filter(|word| !is_date(word)) {
        for (place, piece) in word.split(is_mark).enumerate() {
            is_assigned |= place > 0;
            let piece = piece.trim_matches(|symbol: char| !symbol.is_alphanumeric());
            if piece.starts_with(char::is_numeric) {
                let is_short = piece.chars().filter(|c| c.is_numeric()).count() <= LONGEST_NUMBER;
                numbers += if is_short && !is_assigned { 1 } else { 2 };
            }
        }
        if numbers > 1 {
            break;
        }
    }
    let is_name = |name: &str| name.starts_with(char::is_alphabetic);
    let is_names = values(line).nth(1).is_some() && values(line).all(is_name);
    is_comment(line) || numbers <= 1 && (has_word(line) || is_names)
}

/// Moves to the first line that is data, or at least no title. Returns the titles above it that
/// are not merely rules.
pub fn skip(text: &mut Text, is_data: impl Fn(&str) -> bool) -> Result<Vec<Title>> {
    /// The titles that are kept for a second look. A row's place is just above the data.
    const NEAREST: usize = 8;
    let mut titles = Vec::new();
    while text.next_line()? {
        if !fields::is_blank(text.line()) {
            if is_data(text.line()) || !is_title(text.line()) {
                break;
            }
            titles.push((text.number(), text.line().to_string()));
            titles.drain(..titles.len().saturating_sub(NEAREST));
        }
    }
    Ok(titles)
}

/// Refuses a title that could be a damaged row of this width: one that has that width and is at
/// least half cells or repeats a field, or whose last word is a whole row.
pub fn refuse_if_row(title: &Title, width: usize, is_cell: impl Fn(&str) -> bool) -> Result<()> {
    let is_like_cell = |piece: &&str| is_cell(piece) || piece.chars().all(is_lookalike);
    let is_like_row = |pieces: &[&str]| {
        pieces.len() == width && 2 * pieces.iter().copied().filter(is_like_cell).count() >= width
    };
    let fields: Vec<&str> = fields(&title.1).collect();
    let last = symbols(fields.last().unwrap_or(&""));
    if is_like_row(&fields)
        || is_like_row(&symbols(fields::trim(&title.1)))
        || fields.len() == width && fields.iter().collect::<HashSet<_>>().len() < width
        || last.len() == width && last.iter().all(is_like_cell)
    {
        let wanted = "a row, or a title that looks less like one";
        return Err(Error::unexpected(wanted, &title.1).at(title.0));
    }
    Ok(())
}

fn symbols(text: &str) -> Vec<&str> {
    text.split_inclusive(|_| true).collect()
}
