//! The line that a share prints. People store these, so every later version must read them.
//!
//! ```text
//! n_queens n=20 share=3/64 split=2-0123abcd count=12345 check=89abcdef end
//! ```
//!
//! The check is the CRC-32 of what stands before it, which any one changed character upsets.
//! Lines of split 1 have none.

use super::SMALLEST_SIZE;
use crate::input::fields;
use crate::n_queens::tiling::deal::Share;
use crate::n_queens::MAX_SIZE;
use crate::{Error, Result};
use std::fmt;

/// How every line begins.
pub const OPENING: &str = "n_queens n=";

pub struct ShareLine {
    pub run: Run,
    pub index: u64,
    pub count: u128,
}

/// What the shares of one count have in common.
#[derive(Clone, PartialEq, Eq)]
pub struct Run {
    pub n: u32,
    pub shares: u64,
    pub split: String,
}

impl Run {
    pub fn name_of(&self, index: impl fmt::Display) -> String {
        format!("n={} share={index}/{} split={}", self.n, self.shares, self.split)
    }
}

impl ShareLine {
    pub fn parse(text: &str) -> Result<ShareLine> {
        let values: Vec<&str> = fields::values(text).collect();
        let (line, check) = match values[..] {
            ["n_queens", n, share, split, count, "end"] => {
                (from_fields(n, share, split, count), None)
            }
            ["n_queens", n, share, split, count, check, "end"] => {
                (from_fields(n, share, split, count), Some(check))
            }
            _ => (None, None),
        };
        let line =
            line.ok_or_else(|| Error::unexpected("a whole share line, not cut off", text))?;
        match check {
            None if line.run.split.starts_with("1-") => Ok(line),
            Some(check) if check == line.check() => Ok(line),
            _ => Err(Error::refusal(format!("{} is damaged: count it again", line.name()))),
        }
    }

    pub fn name(&self) -> String {
        self.run.name_of(self.index)
    }

    fn checked_text(&self) -> String {
        format!("n_queens {} count={}", self.name(), self.count)
    }

    fn check(&self) -> String {
        format!("check={:08x}", crc32(self.checked_text().as_bytes()))
    }
}

impl fmt::Display for ShareLine {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {} end", self.checked_text(), self.check())
    }
}

fn from_fields(n: &str, share: &str, split: &str, count: &str) -> Option<ShareLine> {
    let n =
        n.strip_prefix("n=")?.parse().ok().filter(|n| (SMALLEST_SIZE..=MAX_SIZE).contains(n))?;
    let share = Share::parse(share.strip_prefix("share=")?)?;
    let run = Run { n, shares: share.of, split: split.strip_prefix("split=")?.to_string() };
    Some(ShareLine { run, index: share.index, count: count.strip_prefix("count=")?.parse().ok()? })
}

/// The checksum of zip and PNG, a bit at a time.
fn crc32(bytes: &[u8]) -> u32 {
    const POLYNOMIAL: u32 = 0xedb8_8320;
    let mut remainder = u32::MAX;
    for &byte in bytes {
        remainder ^= u32::from(byte);
        for _ in 0..8 {
            remainder = (remainder >> 1) ^ (POLYNOMIAL * (remainder & 1));
        }
    }
    !remainder
}
