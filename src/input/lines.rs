//! Cuts text into lines, whichever system saved it.

use super::plain;
use crate::{Error, Result};
use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::{ops::Range, str};

/// The most bytes in a line, so that an endless one cannot fill the memory.
pub const MAX_LINE: usize = 128 << 20;

/// The bytes that are asked for at a time: all that a pipe holds.
const BUFFER: usize = 1 << 16;

/// What some editors put before a file's text, and after it. Joined files have them in the middle.
const BYTE_ORDER_MARK: char = '\u{feff}';
const FILE_ENDS: [char; 2] = ['\x1a', '\0'];

pub struct Lines<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    /// Whole lines: the current one, and from `next` any others that have arrived.
    piece: String,
    line: Range<usize>,
    next: usize,
    pub number: u64,
    pub is_ended: bool,
}

impl<'a> Lines<'a> {
    pub fn new(source: impl Read + 'a) -> Lines<'a> {
        let source = BufReader::with_capacity(BUFFER, Box::new(source) as Box<dyn Read>);
        Lines { source, piece: String::new(), line: 0..0, next: 0, number: 0, is_ended: false }
    }

    #[inline]
    pub fn line(&self) -> &str {
        &self.piece[self.line.clone()]
    }

    /// Whether the next line has yet to arrive.
    #[inline]
    pub fn is_drained(&self) -> bool {
        self.next == self.piece.len() && self.source.buffer().is_empty()
    }

    /// Moves to the next line, if there is one.
    pub fn advance(&mut self) -> Result<bool> {
        self.number += 1;
        if self.next == self.piece.len() {
            self.fill()?;
        }
        let rest = &self.piece[self.next..];
        let (line, after) = rest.split_at(plain::find(rest, |b| (b == b'\n') | (b == b'\r')));
        let text = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
        let start = self.next + line.len() - text.len();
        self.line = start..start + text.trim_end_matches(FILE_ENDS).len();
        self.next += line.len()
            + match after.as_bytes() {
                [b'\r', b'\r', b'\n', ..] => 3,
                [b'\r', b'\n', ..] => 2,
                after => after.len().min(1),
            };
        Ok(!self.is_ended)
    }

    /// Waits for one line, and takes any further ones that came with it.
    fn fill(&mut self) -> Result<()> {
        self.piece.clear();
        self.next = 0;
        if self.is_ended {
            return Ok(());
        }
        match self.source.by_ref().take(MAX_LINE as u64).read_line(&mut self.piece) {
            Ok(MAX_LINE) => return Err(Error::refusal("longer than 128 MiB")),
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                return Err(Error::refusal("save the file as UTF-8 text"))
            }
            bytes => self.is_ended = bytes? == 0,
        }
        let arrived = self.source.buffer();
        let whole = arrived.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        // A line that is no text is refused in its turn, above.
        let lines = str::from_utf8(&arrived[..whole]).unwrap_or("");
        self.piece.push_str(lines);
        self.source.consume(lines.len());
        Ok(())
    }
}

#[test]
fn lines_are_the_same_wherever_the_input_pauses() {
    let bytes = b"\xef\xbb\xbfa\r\nb\r\r\n\n\xc3\xa9\rc\x1a\nd\n\xff\n";
    for pause in 0..bytes.len() {
        let mut lines = Lines::new(bytes[..pause].chain(&bytes[pause..]));
        for expected in ["a", "b", "", "\u{e9}", "c", "d"] {
            assert!(lines.advance().unwrap());
            assert_eq!(lines.line(), expected, "{pause}");
        }
        assert!(lines.advance().is_err());
        assert_eq!(lines.number, 7);
    }
}
