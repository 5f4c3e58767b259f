//! Cuts lines into rows. A line is one row, unless it has brackets.
//!
//! ```text
//! [[0, 1], [1, 0]]      the rows `0, 1` and `1, 0`, and a blank one for the second `]`
//! [[0, 1,               one row: inside two brackets, only a bracket ends it
//!   1, 0]]
//! ```

use super::lines::{Lines, MAX_LINE};
use super::{fields, plain};
use crate::error::{require, Error, Result};
use std::io::Read;

/// A cursor over lines, and over the rows of each.
pub struct Text<'a> {
    lines: Lines<'a>,
    /// Cuts off the end of a line, where a format has notes there.
    pub without_notes: fn(&str) -> &str,
    /// Whether the current row is to be met again.
    is_put_back: bool,
    is_paused: bool,
    /// Where the rest of the line begins, until it is used up.
    rest: Option<usize>,
    /// The row, if it is not simply the line. It is `is_unfinished` while it spans lines.
    bracketed: Option<String>,
    is_unfinished: bool,
    /// The brackets that are still to come, and whether the latest was an opening one.
    closers: Vec<char>,
    is_just_opened: bool,
}

impl Text<'_> {
    /// Runs a reader, and adds to a refusal the line at which it came, unless that was a pause.
    pub fn read<T>(source: impl Read, reader: impl FnOnce(&mut Text) -> Result<T>) -> Result<T> {
        let mut text = Text {
            lines: Lines::new(source),
            without_notes: |line| line,
            is_put_back: false,
            is_paused: false,
            rest: None,
            bracketed: None,
            is_unfinished: false,
            closers: Vec::new(),
            is_just_opened: false,
        };
        let result = reader(&mut text);
        result.map_err(|error| {
            if text.lines.is_ended || text.is_paused {
                error
            } else {
                error.at(text.number())
            }
        })
    }

    pub fn number(&self) -> u64 {
        self.lines.number
    }

    #[inline]
    pub fn line(&self) -> &str {
        (self.without_notes)(self.lines.line())
    }

    #[inline]
    pub fn row(&self) -> &str {
        self.bracketed.as_deref().unwrap_or_else(|| self.line())
    }

    pub fn has_notes(&self) -> bool {
        self.line().len() < self.lines.line().len()
    }

    pub fn is_row_bracketed(&self) -> bool {
        self.bracketed.is_some()
    }

    pub fn put_back(&mut self) {
        self.is_put_back = true;
    }

    /// Whether all that has arrived is read, and nothing is known to be missing from it.
    #[inline]
    pub fn is_drained(&self) -> bool {
        self.lines.is_drained() && self.closers.is_empty()
    }

    /// Takes up some brackets that a reader has passed over, so that their closers match.
    pub fn open_brackets(&mut self, skipped: &str) -> Result<()> {
        skipped
            .chars()
            .filter(|symbol| !symbol.is_whitespace())
            .try_for_each(|bracket| self.pass(Some(bracket)).map(drop))
    }

    /// Moves to the start of the next line, if there is one.
    pub fn next_line(&mut self) -> Result<bool> {
        let has_line = self.lines.advance()?;
        self.rest = has_line.then_some(0);
        require(has_line || self.closers.is_empty(), "the input ends inside a bracket")?;
        Ok(has_line)
    }

    /// Moves to the next row, which may be blank.
    pub fn next_row(&mut self) -> Result<bool> {
        while !self.next_row_in_line()? {
            if !self.next_line()? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Moves to the next row that is not blank, nor in a line to be ignored. Before it waits for
    /// text, it calls `pause`.
    pub fn next_data_row(
        &mut self,
        is_ignored: impl Fn(&str) -> bool,
        mut pause: impl FnMut() -> Result<()>,
    ) -> Result<bool> {
        loop {
            if self.rest == Some(0) && is_ignored(self.line()) {
                self.rest = None;
            }
            while self.next_row_in_line()? {
                if !fields::is_blank(self.row()) {
                    return Ok(true);
                }
            }
            if self.is_drained() {
                self.is_paused = true;
                pause()?;
                self.is_paused = false;
            }
            if !self.next_line()? {
                return Ok(false);
            }
        }
    }

    /// The same in the midst of a case, where nobody waits for an answer.
    pub fn next_filled(&mut self) -> Result<bool> {
        self.next_data_row(|_| false, || Ok(()))
    }

    pub fn next_row_in_line(&mut self) -> Result<bool> {
        if std::mem::take(&mut self.is_put_back) {
            return Ok(true);
        }
        while let Some(start) = self.rest {
            let rest = &(self.without_notes)(self.lines.line())[start..];
            let length = before_bracket(rest);
            let bracket = rest[length..].chars().next();
            self.rest = bracket.map(|_| start + length + 1);
            let goes_on = bracket.is_none() && self.is_just_opened && self.closers.len() > 1;
            if start == 0 && bracket.is_none() && !goes_on && !self.is_unfinished {
                self.bracketed = None;
                return Ok(true);
            }
            let row = self.bracketed.get_or_insert_with(String::new);
            if !self.is_unfinished {
                row.clear();
            }
            // The comma after a closing bracket parts rows, not fields.
            let is_after_row = start > 0 && !self.is_just_opened;
            row.push_str(rest[..length].trim_start_matches(|c| is_after_row && fields::is_gap(c)));
            self.is_unfinished = goes_on;
            if goes_on {
                row.push(' ');
                require(row.len() < MAX_LINE, "a row is longer than 128 MiB")?;
            } else if !fields::is_blank(row) | self.pass(bracket)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Keeps the brackets balanced. Says whether this one ends a list of rows.
    fn pass(&mut self, bracket: Option<char>) -> Result<bool> {
        let closer = match bracket {
            None => return Ok(false),
            Some('(') => Some(')'),
            Some('[') => Some(']'),
            Some('{') => Some('}'),
            Some(closer) if self.closers.pop() == Some(closer) => None,
            Some(stray) => return Err(Error::refusal(format!("nothing is open for this {stray}"))),
        };
        let ends_list = closer.is_none() && !self.is_just_opened;
        self.is_just_opened = closer.is_some();
        self.closers.extend(closer);
        Ok(ends_list)
    }
}

/// The length of the text before its first bracket outside double quotes.
fn before_bracket(text: &str) -> usize {
    // Each pair of brackets differs in one bit, so three comparisons find all six.
    let is_mark = |b: u8| (b | 0x20 == b'{') | (b | 0x20 == b'}') | (b | 1 == b')') | (b == b'"');
    let mut length = plain::find(text, is_mark);
    while text[length..].starts_with('"') {
        length += text[length + 1..].find('"').map_or(1, |inside| inside + 2);
        length += plain::find(&text[length..], is_mark);
    }
    length
}
