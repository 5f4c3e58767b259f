//! The command line, read from left to right.

use super::PROGRAM;
use classic_search::{Error, Instructions, Result};
use std::env::{self, ArgsOs};
use std::ffi::OsString;
use std::io::{self, Write};
use std::iter::Skip;

pub struct Arguments {
    rest: Skip<ArgsOs>,
    help: &'static str,
    /// The options that have had a value, the current one last.
    valued: Vec<String>,
    latest: String,
}

impl Arguments {
    pub fn new(help: &'static str) -> Arguments {
        Arguments { rest: env::args_os().skip(1), help, valued: Vec::new(), latest: String::new() }
    }

    /// The next argument. If it asks for help or the version, that ends the program.
    pub fn next(&mut self) -> Option<String> {
        self.latest = self.rest.next()?.to_string_lossy().into_owned();
        let text = match self.latest.as_str() {
            "-h" | "--help" => self.help.to_string(),
            "-V" | "--version" => self.version(),
            _ => return Some(self.latest.clone()),
        };
        super::exit(io::stdout().write_all(text.as_bytes()).map_err(Error::Io))
    }

    /// A program that can choose its vectors names those that it would use.
    fn version(&self) -> String {
        let version = format!("{PROGRAM} {}", env!("CARGO_PKG_VERSION"));
        match self.help.contains("--vectors") {
            true => format!("{version} ({})\n", Instructions::default()),
            false => version + "\n",
        }
    }

    /// The latest option's value as it was given, which a file's name needs.
    pub fn raw_value(&mut self) -> Result<OsString> {
        if self.valued.contains(&self.latest) {
            return Err(Error::refusal(format!("{} is given twice", self.latest)));
        }
        self.valued.push(self.latest.clone());
        Ok(self.rest.next().unwrap_or_default())
    }

    /// The latest option's value. `wanted` describes what `parse` takes.
    pub fn value<T>(&mut self, wanted: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T> {
        let text = self.raw_value()?.to_string_lossy().into_owned();
        parse(&text)
            .ok_or_else(|| Error::unexpected(&format!("{wanted} after {}", self.latest), &text))
    }

    /// The value of `--vectors`.
    pub fn instructions(&mut self) -> Result<Instructions> {
        let named = |name: &str| Instructions::ALL.into_iter().find(|set| set.to_string() == name);
        self.value("avx512, avx2, neon or portable", named)
    }

    pub fn unknown(&self) -> Error {
        Error::unexpected("an option that --help lists", &self.latest)
    }

    /// Refuses an option that was given together with any of some others. Each is a name, and
    /// whether it was given.
    pub fn refuse_together(option: (&str, bool), others: &[(&str, bool)]) -> Result<()> {
        match others.iter().find(|(_, is_given)| option.1 && *is_given) {
            Some((other, _)) => Err(Error::refusal(format!("{} cannot go with {other}", option.0))),
            None => Ok(()),
        }
    }
}
