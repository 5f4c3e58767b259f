//! Times a command.

use crate::common::run::{self, Ending};
use crate::common::scratch::Scratch;
use std::process::Command;
use std::time::Duration;

/// A command is run again until it has had this long, and its best time is kept.
const TIME_PER_COMMAND: Duration = Duration::from_millis(400);

/// The output and the best time.
pub fn best(command: &mut Command, input: &str) -> Result<(String, Duration), String> {
    best_within(Duration::from_secs(3600), command, input)?.ok_or(format!("{command:?} hangs"))
}

/// The same, unless the time runs out.
pub fn best_within(
    limit: Duration,
    command: &mut Command,
    input: &str,
) -> Result<Option<(String, Duration)>, String> {
    let scratch = Scratch::new();
    let input = scratch.write("input", input);
    let (mut best, mut spent) = (limit, Duration::ZERO);
    loop {
        let run = run::run(command, &input, limit, u64::MAX)
            .map_err(|error| format!("{command:?}: {error}"))?;
        best = best.min(run.time);
        spent += run.time;
        match run.ending {
            Ending::Failure(message) => return Err(format!("{command:?}: {message}")),
            Ending::OutOfTime | Ending::TooMuchOutput => return Ok(None),
            Ending::Output(output) if spent >= TIME_PER_COMMAND => return Ok(Some((output, best))),
            Ending::Output(_) => {}
        }
    }
}
