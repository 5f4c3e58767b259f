//! What the tests share. Each test file uses only a part of it.
#![allow(dead_code)]

pub mod generate;
pub mod judges;
pub mod known;
pub mod oracle;
pub mod run;
pub mod scratch;
pub mod settings;

use assert_cmd::Command;
use predicates::prelude::*;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::time::Duration;

pub fn sample(file: &str) -> String {
    std::fs::read_to_string(Path::new("samples").join(file)).expect("the samples are in place")
}

/// Cargo's build of a program, which is optimized but checks for overflow.
pub fn built(program: &str) -> PathBuf {
    let any = Path::new(env!("CARGO_BIN_EXE_maze"));
    any.with_file_name(program).with_extension(std::env::consts::EXE_EXTENSION)
}

/// The values of `--vectors` that make a difference on this processor.
pub fn vectors() -> impl Iterator<Item = classic_search::Instructions> {
    classic_search::Instructions::ALL.into_iter().filter(|&set| set.or_lesser() == set)
}

/// Runs an executable, with arguments split at spaces. The time limit only ends a hang.
pub fn command(executable: &Path, arguments: &str, input: impl Into<Vec<u8>>) -> Command {
    let mut command = Command::new(executable);
    command.args(arguments.split_whitespace()).write_stdin(input).timeout(Duration::from_secs(300));
    command
}

/// The output of a run that must succeed in silence.
pub fn output(executable: &Path, arguments: &str, input: impl Into<Vec<u8>>) -> String {
    let run = command(executable, arguments, input).assert().success().stderr("");
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

pub fn answer(program: &str, arguments: &str, input: impl Into<Vec<u8>>) -> String {
    output(&built(program), arguments, input)
}

/// Starts a program for a test to talk to.
pub fn start(program: &str, arguments: &str, stdout: impl Into<Stdio>) -> Child {
    let mut command = std::process::Command::new(built(program));
    command.args(arguments.split_whitespace()).stdin(Stdio::piped()).stderr(Stdio::piped());
    command.stdout(stdout).spawn().unwrap()
}

/// Asserts exit 1, no answer, and one line on stderr that names the program and the cause.
pub fn assert_refuses(program: &str, arguments: &str, input: impl Into<Vec<u8>>, cause: &str) {
    let message = predicate::str::starts_with(format!("{program}: "))
        .and(predicate::str::contains(cause))
        .and(predicate::function(|text: &str| text.lines().count() == 1));
    command(&built(program), arguments, input).assert().code(1).stdout("").stderr(message);
}
