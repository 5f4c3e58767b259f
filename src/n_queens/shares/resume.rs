//! A count that keeps its shares in a file, so that it can be stopped at any moment and go on.
//!
//! The file only ever gains whole lines, each in one write, and what it holds is checked like any
//! other share lines. So two runs on one file may count a share twice, but never give a wrong
//! total.

use super::ledger::Ledger;
use super::line::{Run, ShareLine, OPENING};
use super::Share;
use crate::error::{require, Error, Result};
use crate::input::Text;
use crate::n_queens::tiles::Split;
use crate::n_queens::Settings;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::sync::Mutex;

/// A share takes a thread about four minutes. A board of this size is so many of them, and each
/// step of n multiplies the work by so much.
const MEASURED_SIZE: u32 = 23;
const SHARES_THERE: u64 = 3;
const GROWTH: u64 = 6;

/// From this size a count takes a second, and has this many shares at least. Below, it has one.
const SHARED_SIZE: u32 = 19;
const FEWEST_SHARES: u64 = 16;

/// Counts a board of n from 4, adding each share's line to the file as it ends, and skipping those
/// that are there. A file of another run, or of anything else, is refused and left as it is.
///
/// ```
/// use classic_search::n_queens::{merge, resume, Settings};
/// let path = std::env::temp_dir().join(format!("queens-{}", std::process::id()));
/// assert_eq!(resume(12, &path, &Settings::default())?, 14_200);
/// assert_eq!(merge(std::fs::File::open(&path)?)?, (12, 14_200));
/// # std::fs::remove_file(path)?;
/// # Ok::<(), classic_search::Error>(())
/// ```
pub fn resume(n: u32, path: &Path, settings: &Settings) -> Result<u128> {
    let split = super::split(n)?;
    let run = || {
        let mut file = File::options().read(true).append(true).create(true).open(path)?;
        require(file.metadata()?.is_file(), "it is no ordinary file")?;
        let ledger = read(&mut file, n)?;
        let own = Run { n, shares: shares_of(n), split: split.name() };
        let run = ledger.run.clone().unwrap_or_else(|| own.clone());
        if (run.n, &run.split) != (own.n, &own.split) {
            let cause = format!(
                "it holds n={} split={}, and this count is n={n} split={}",
                run.n, run.split, own.split
            );
            return Err(Error::refusal(cause));
        }
        end_last_line(&mut file)?;
        if (ledger.counts.len() as u64) < run.shares {
            count_missing(&split, &run, &ledger, &file, settings)?;
        }
        Ok(read(&mut file, n)?.total()?.1)
    };
    run().map_err(|error: Error| Error::refusal(format!("{}: {error}", path.display())))
}

fn shares_of(n: u32) -> u64 {
    match n {
        SHARED_SIZE.. => {
            FEWEST_SHARES.max(SHARES_THERE * GROWTH.pow(n.saturating_sub(MEASURED_SIZE)))
        }
        _ => 1,
    }
}

fn read(file: &mut File, n: u32) -> Result<Ledger> {
    file.rewind()?;
    Text::read(file, |text| Ledger::read(text, &format!("{OPENING}{n} ")))
}

/// Gives a whole last line its line end, and drops one that was cut off.
fn end_last_line(file: &mut File) -> Result<()> {
    let mut text = String::new();
    file.rewind()?;
    file.read_to_string(&mut text)?;
    let start = text.rfind(['\n', '\r']).map_or(0, |end| end + 1);
    match &text[start..] {
        "" => Ok(()),
        last if last.contains(" end") => {
            file.set_len(text.trim_end_matches(['\0', '\x1a']).len() as u64)?;
            Ok(file.write_all(b"\n")?)
        }
        _ => Ok(file.set_len(start as u64)?),
    }
}

/// A share whose tiles are being counted.
#[derive(Default)]
struct Open {
    count: u128,
    finished_jobs: usize,
    /// Known once the last has been drawn.
    jobs: Option<usize>,
}

/// All threads draw from one queue, which has a job for each tile and one more at each share's end.
/// Whoever finishes a share's last job writes its line. The first failure to do so ends the queue.
fn count_missing(
    split: &Split,
    run: &Run,
    ledger: &Ledger,
    file: &File,
    settings: &Settings,
) -> io::Result<()> {
    let (open, failure) = (Mutex::new(HashMap::<u64, Open>::new()), Mutex::new(None));
    let jobs_of = |index| {
        let tiles = split.tiles(Share { index, of: run.shares });
        tiles.map(Some).chain([None]).enumerate().map(move |(place, tile)| (index, place, tile))
    };
    let missing = (1..=run.shares).filter(|index| !ledger.counts.contains_key(index));
    let jobs =
        missing.flat_map(jobs_of).take_while(|_| matches!(failure.lock().as_deref(), Ok(None)));
    let done = ledger.counts.len() as f64 / run.shares as f64;
    split.run(Share::WHOLE, done, jobs, settings, |(index, place, tile), count_tile| {
        let count = tile.as_ref().map_or(0, count_tile);
        let mut open = open.lock().expect("no thread panics");
        let share = open.entry(index).or_default();
        share.count += count;
        share.finished_jobs += 1;
        share.jobs = share.jobs.or(tile.is_none().then_some(place + 1));
        if share.jobs == Some(share.finished_jobs) {
            let line = ShareLine { run: run.clone(), index, count: share.count };
            open.remove(&index);
            drop(open);
            let mut file = file;
            if let Err(error) =
                file.write_all(format!("{line}\n").as_bytes()).and_then(|()| file.sync_data())
            {
                *failure.lock().expect("no thread panics") = Some(error);
            }
        }
        count
    });
    failure.into_inner().expect("no thread panics").map_or(Ok(()), Err)
}
