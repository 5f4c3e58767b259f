//! The settings on make's command line, which the Makefile passes on in the environment.

use std::path::Path;
use std::time::Duration;
use std::{env, fs};

pub const NAMES: [&str; 7] = ["PROBLEM", "JUDGE", "RUN", "SAMPLES", "TIMEOUT", "PEER", "PEER2"];

/// A setting, unless it is empty.
pub fn get(name: &str) -> Option<String> {
    env::var(format!("SETTING_{name}")).ok().filter(|value| !value.is_empty())
}

pub fn compiler() -> String {
    env::var("RUSTC").ok().filter(|value| !value.is_empty()).unwrap_or_else(|| "rustc".into())
}

pub fn time_limit() -> Result<Duration, String> {
    let text = get("TIMEOUT").unwrap_or_else(|| "10".into());
    let seconds = text.parse().ok().filter(|seconds| (1e-9..1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or(format!("TIMEOUT={text} is not a time in seconds"))
}

/// The program that `PROBLEM` names, if any.
pub fn problem() -> Result<Option<String>, String> {
    match get("PROBLEM") {
        Some(name) if !programs().contains(&name) => {
            Err(format!("PROBLEM={name} is not one of {}", programs().join(", ")))
        }
        name => Ok(name),
    }
}

/// The programs in `src/bin`, sorted.
pub fn programs() -> Vec<String> {
    let paths = fs::read_dir(Path::new("src/bin"))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let sources = paths.filter(|path| path.extension() == Some("rs".as_ref()));
    let mut names: Vec<String> =
        sources.filter_map(|path| Some(path.file_stem()?.to_string_lossy().into())).collect();
    names.sort();
    names
}
