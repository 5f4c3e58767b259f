//! Adds up share lines, and refuses any set of them that is not one whole run.

use crate::pasted::input::{self, refusal};
use crate::share_line::{Run, ShareLine};
use std::collections::BTreeSet;
use std::io;

/// Reads the share lines on stdin, and returns their n and the total.
pub fn total() -> io::Result<(u32, u128)> {
    let mut first: Option<(Run, u64)> = None;
    let mut seen = BTreeSet::new();
    let mut total = 0_u128;
    input::for_each_line(io::stdin(), |text, _| {
        if input::values(text).next().is_none() {
            return Ok(());
        }
        let line = ShareLine::parse(text)?;
        let (run, first_index) = first.get_or_insert_with(|| (line.run.clone(), line.index));
        if line.run != *run {
            let (name, first) = (line.name(), run.name_of(first_index));
            return Err(refusal(&format!("{name} is foreign to the run of {first}")));
        }
        if !seen.insert(line.index) {
            return Err(refusal(&format!("{} is repeated", line.name())));
        }
        let too_many = || refusal("the counts add up to more than any board has");
        total = total.checked_add(line.count).ok_or_else(too_many)?;
        Ok(())
    })?;

    let (run, _) = first.ok_or_else(|| refusal("the input holds no share line"))?;
    if seen.len() as u64 != run.shares {
        let (name, missing) = (run.name_of("I"), missing_ranges(&seen, run.shares));
        return Err(refusal(&format!("{name} is missing for I = {missing}")));
    }
    // From n = 6, solutions come in families of 8, of 4, and of 2 that pair up.
    if run.n >= 6 && total % 4 != 0 {
        return Err(refusal(&format!("a line is damaged: the total {total} is no multiple of 4")));
    }
    Ok((run.n, total))
}

/// The form that `sbatch --array=` takes, such as `3,7,20-24`.
fn missing_ranges(seen: &BTreeSet<u64>, shares: u64) -> String {
    let before_gaps = [0].into_iter().chain(seen.iter().copied());
    let ends_of_gaps = seen.iter().map(|index| index - 1).chain([shares]);
    let gaps = before_gaps.zip(ends_of_gaps).filter(|(before, last)| before < last);
    let ranges = gaps.map(|(before, last)| match last - before {
        1 => last.to_string(),
        _ => format!("{}-{last}", before + 1),
    });
    ranges.collect::<Vec<_>>().join(",")
}
