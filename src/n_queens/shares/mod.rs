//! Counts a board in *shares*, whose counts are kept as lines of text and added up later.
//!
//! ```text
//! n_queens n=14 share=1/3 split=2-397f4ac3 count=51104 check=9351a976 end
//! n_queens n=14 share=2/3 split=2-397f4ac3 count=182452 check=62119cac end     365596 in all
//! n_queens n=14 share=3/3 split=2-397f4ac3 count=132040 check=d32fc5ff end
//! ```
//!
//! `line` reads and writes one, `ledger` checks that many make one *run*, and `resume` keeps
//! them in a file as it counts.

mod ledger;
mod line;
mod resume;

pub use resume::resume;

use super::{tiles::Split, Settings, Share, MAX_SIZE};
use crate::error::{require, Result};
use crate::input::{titles, Text};
use ledger::Ledger;
use line::{Run, ShareLine};
use std::io::Read;

/// As for n on the command line.
const SMALLEST_SIZE: u32 = 4;

/// Counts one share, for n from 4, and returns its line. It is the same on any machine.
///
/// ```
/// use classic_search::n_queens::{count_share, Settings, Share};
/// let line = count_share(14, Share { index: 2, of: 3 }, &Settings::default()).unwrap();
/// assert!(line.contains(" count=182452 "));
/// ```
pub fn count_share(n: u32, share: Share, settings: &Settings) -> Result<String> {
    require((1..=share.of).contains(&share.index), "a share I/K needs I from 1 to K")?;
    let split = split(n)?;
    let run = Run { n, shares: share.of, split: split.name() };
    Ok(ShareLine { run, index: share.index, count: split.count(share, settings) }.to_string())
}

/// Reads the lines of one whole run, in any order, and returns its n and its total.
///
/// ```
/// use classic_search::n_queens::{count_share, merge, Settings, Share};
/// let line = |index| count_share(8, Share { index, of: 2 }, &Settings::default()).unwrap() + "\n";
/// assert_eq!(merge((line(2) + &line(1)).as_bytes()).unwrap(), (8, 92));
/// assert!(merge(line(2).as_bytes()).is_err());
/// ```
pub fn merge(source: impl Read) -> Result<(u32, u128)> {
    let ledger = Text::read(source, |text| {
        titles::skip(text, |_| false)?;
        Ledger::read(text, line::OPENING)
    })?;
    ledger.total()
}

fn split(n: u32) -> Result<Split> {
    require((SMALLEST_SIZE..=MAX_SIZE).contains(&n), "shares need n from 4 to 32")?;
    Ok(Split::new(n))
}
