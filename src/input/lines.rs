//! Cuts text into lines, whichever system saved it.

use crate::{Error, Result};
use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::ops::Range;

/// The most bytes in a line, so that an endless one cannot fill the memory.
pub const MAX_LINE: usize = 128 << 20;

/// The bytes that are asked for at a time: all that a pipe holds.
const BUFFER: usize = 1 << 16;

pub struct Lines<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    /// The text up to a line feed. Carriage returns may cut it into several lines.
    piece: String,
    line: Range<usize>,
    pub number: u64,
    pub is_ended: bool,
}

impl<'a> Lines<'a> {
    pub fn new(source: impl Read + 'a) -> Lines<'a> {
        let source = BufReader::with_capacity(BUFFER, Box::new(source) as Box<dyn Read>);
        Lines { source, piece: String::new(), line: 0..0, number: 0, is_ended: false }
    }

    #[inline]
    pub fn line(&self) -> &str {
        &self.piece[self.line.clone()]
    }

    /// Whether the next line has yet to arrive.
    #[inline]
    pub fn is_drained(&self) -> bool {
        self.line.end == self.piece.len() && self.source.buffer().is_empty()
    }

    /// Moves to the next line, if there is one.
    pub fn advance(&mut self) -> Result<bool> {
        self.number += 1;
        let start = if self.line.end < self.piece.len() { self.line.end + 1 } else { self.fill()? };
        let rest = &self.piece[start..];
        self.line = start..start + super::plain::find(rest, |byte| byte == b'\r');
        Ok(!self.is_ended)
    }

    /// Reads a piece, and returns where it begins after any byte-order mark.
    fn fill(&mut self) -> Result<usize> {
        self.piece.clear();
        if self.is_ended {
            return Ok(0);
        }
        match self.source.by_ref().take(MAX_LINE as u64).read_line(&mut self.piece) {
            Ok(MAX_LINE) => return Err(Error::refusal("longer than 128 MiB")),
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                return Err(Error::refusal("save the file as UTF-8 text"))
            }
            bytes => self.is_ended = bytes? == 0,
        }
        self.piece.truncate(self.piece.trim_end_matches(['\r', '\n', '\x1a', '\0']).len());
        Ok(self.piece.len() - self.piece.trim_start_matches('\u{feff}').len())
    }
}
