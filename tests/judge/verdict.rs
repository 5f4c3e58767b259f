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
    // How an editor marks the file and ends its lines is not part of the answer.
    let saved =
        fs::read_to_string(answer).map_err(|error| format!("{}: {error}", answer.display()))?;
    let saved = saved.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let lines = saved.trim_end_matches(['\n', '\x1a']).lines();
    let expected: String = lines.flat_map(|line| [line, "\n"]).collect();

    let run = run::run(&mut command, input, limit, expected.len() as u64 + SPARE_BYTES);
    let run = run.map_err(|error| format!("{}: {error}", input.display()))?;
    let (code, detail) = match run.ending {
        Ending::Output(output) if output == expected => ("AC", String::new()),
        Ending::Output(output) => ("WA", first_difference(&expected, &output)),
        Ending::Failure(message) => ("RE", message),
        Ending::OutOfTime => ("TLE", String::new()),
        Ending::TooMuchOutput => ("OLE", "endless output: 1 MiB more than the answer".into()),
    };
    Ok((code, run.time, detail))
}

fn first_difference(expected: &str, output: &str) -> String {
    let [expected, output] =
        [expected, output].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let line = expected.iter().zip(&output).take_while(|(a, b)| a == b).count();
    let [expected, output] = [expected, output].map(|lines| match lines.get(line) {
        Some(text) => format!("{:?}", format!("{text:.200}")).replace(' ', "\u{b7}"),
        None => "the end of the output".into(),
    });
    format!("line {}: expected {expected}\nline {0}: found    {output}", line + 1)
}
