//! Judges one case.

use crate::cases::Case;
use crate::common::run::{self, milliseconds, Ending};
use std::process::Command;
use std::time::Duration;
use std::{fmt, fs};

/// Output this far past the answer's length is taken to be endless.
const SPARE_BYTES: u64 = 1 << 20;

pub struct Verdict {
    pub name: String,
    code: &'static str,
    pub time: Duration,
    detail: String,
}

impl Verdict {
    pub fn of(case: &Case, command: Result<Command, String>, limit: Duration) -> Verdict {
        let (code, time, detail) = match command {
            Ok(command) => {
                judge(case, command, limit).unwrap_or_else(|cause| ("--", Duration::ZERO, cause))
            }
            Err(message) => ("CE", Duration::ZERO, message),
        };
        Verdict { name: case.name.clone(), code, time, detail }
    }

    pub fn is_accepted(&self) -> bool {
        self.code == "AC"
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:<3} {:>11}  {}", self.code, milliseconds(self.time), self.name)?;
        self.detail.lines().take(6).try_for_each(|line| write!(out, "\n      {line}"))
    }
}

fn judge(
    case: &Case,
    mut command: Command,
    limit: Duration,
) -> Result<(&'static str, Duration, String), String> {
    let input = case.input.as_ref().ok_or(format!("{}.in is missing", case.name))?;
    let answer = case.answer.as_ref().ok_or(format!("{}.out is missing", case.name))?;
    let expected = fs::read(answer).map_err(|error| format!("{}: {error}", answer.display()))?;
    let expected = String::from_utf8_lossy(&expected);

    let run = run::run(&mut command, input, limit, expected.len() as u64 + SPARE_BYTES);
    let run = run.map_err(|error| format!("{}: {error}", input.display()))?;
    let (code, detail) = match run.ending {
        Ending::Output(output) => match first_difference(&lines(&expected), &lines(&output)) {
            None => ("AC", String::new()),
            Some(difference) => ("WA", difference),
        },
        Ending::Failure(message) => ("RE", message),
        Ending::OutOfTime => ("TLE", String::new()),
        Ending::TooMuchOutput => ("OLE", "endless output: 1 MiB more than the answer".into()),
    };
    Ok((code, run.time, detail))
}

/// As judges do, this forgives how lines end, spaces at their ends, and blank lines at the very
/// end.
fn lines(text: &str) -> Vec<String> {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a').trim_end();
    text.replace("\r\n", "\n")
        .split_terminator(['\n', '\r'])
        .map(|line| line.trim_end().into())
        .collect()
}

fn first_difference(expected: &[String], output: &[String]) -> Option<String> {
    let line = (0..expected.len().max(output.len()))
        .find(|&line| expected.get(line) != output.get(line))?;
    let [expected, output] = [expected, output].map(|lines| match lines.get(line) {
        Some(text) => format!("{:?}", format!("{text:.200}")).replace(' ', "\u{b7}"),
        None => "the end of the output".into(),
    });
    Some(format!("line {}: expected {expected}\nline {0}: found    {output}", line + 1))
}
