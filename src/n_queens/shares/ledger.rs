//! Gathers share lines, and refuses any set of them that is not one run.

use super::line::{Run, ShareLine, OPENING};
use crate::input::{fields, Text};
use crate::{Error, Result};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Ledger {
    pub run: Option<Run>,
    /// Each share's count.
    pub counts: BTreeMap<u64, u128>,
    /// The first line that was cut off. It does no harm if its share was counted again.
    cut: Option<Error>,
}

impl Ledger {
    /// Reads from the current line on. One that is cut off must agree with `opening`.
    pub fn read(text: &mut Text, opening: &str) -> Result<Ledger> {
        let mut ledger = Ledger::default();
        loop {
            // A write that was cut short leaves no line end, so another line may follow at once.
            let mut rest = text.line().trim_start_matches('\0');
            while !fields::is_blank(rest) {
                let start = rest.rfind(OPENING).filter(|&at| !fields::is_blank(&rest[..at]));
                let (before, piece) = rest.split_at(start.unwrap_or(0));
                let is_begun = piece.starts_with(opening) || opening.starts_with(piece);
                match ShareLine::parse(piece) {
                    Ok(line) => ledger.enter(line)?,
                    Err(fault) if is_begun && !piece.contains(" end") => {
                        ledger.cut.get_or_insert(fault.at(text.number()));
                    }
                    Err(fault) => return Err(fault),
                }
                rest = before;
            }
            if !text.next_line()? {
                return Ok(ledger);
            }
        }
    }

    fn enter(&mut self, line: ShareLine) -> Result<()> {
        let run = self.run.get_or_insert_with(|| line.run.clone());
        if line.run != *run {
            let other = run.name_of(self.counts.keys().next().unwrap_or(&1));
            return Err(Error::refusal(format!(
                "{} is foreign to the run of {other}",
                line.name()
            )));
        }
        match *self.counts.entry(line.index).or_insert(line.count) {
            count if count == line.count => Ok(()),
            count => Err(Error::refusal(format!(
                "{} has two counts, {count} and {}: delete both, and count it again",
                line.name(),
                line.count
            ))),
        }
    }

    /// The run's n and its total.
    pub fn total(self) -> Result<(u32, u128)> {
        let run = match (self.run, self.cut) {
            (Some(run), _) if self.counts.len() as u64 == run.shares => run,
            (None, cut) => {
                return Err(cut.unwrap_or_else(|| Error::refusal("the input holds no share line")))
            }
            (Some(run), cut) => {
                let cut = cut.map_or(String::new(), |fault| format!("{fault}; "));
                let (name, missing) = (run.name_of("I"), missing_ranges(&self.counts, run.shares));
                return Err(Error::refusal(format!("{cut}{name} is missing for I = {missing}")));
            }
        };
        let total = self.counts.values().try_fold(0_u128, |sum, &count| sum.checked_add(count));
        match total.ok_or_else(|| Error::refusal("the counts add up to more than any board has"))? {
            // From n = 6, solutions come in families of 8, of 4, and of 2 that pair up.
            total if run.n < 6 || total % 4 == 0 => Ok((run.n, total)),
            total => Err(Error::refusal(format!(
                "a line is damaged: the total {total} is no multiple of 4"
            ))),
        }
    }
}

/// The form that `sbatch --array=` takes, such as `3,7,20-24`.
fn missing_ranges(seen: &BTreeMap<u64, u128>, shares: u64) -> String {
    let before_gaps = [0].into_iter().chain(seen.keys().copied());
    let ends_of_gaps = seen.keys().map(|index| index - 1).chain([shares]);
    let gaps = before_gaps.zip(ends_of_gaps).filter(|(before, last)| before < last);
    let ranges = gaps.map(|(before, last)| match last - before {
        1 => last.to_string(),
        _ => format!("{}-{last}", before + 1),
    });
    ranges.collect::<Vec<_>>().join(",")
}
