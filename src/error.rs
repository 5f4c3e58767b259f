//! The one error of the library.

use std::{fmt, io};

/// A result whose error is an [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why there is no answer. It prints as one line.
#[derive(Debug)]
pub enum Error {
    /// Reading or writing failed.
    Io(io::Error),
    /// The input is faulty, ambiguous, or past a limit.
    Refused {
        /// The line at fault, from 1, if there is one.
        line: Option<u64>,
        /// What is wrong.
        cause: String,
    },
}

impl Error {
    /// A refusal with this cause.
    pub fn refusal(cause: impl Into<String>) -> Error {
        Error::Refused { line: None, cause: cause.into() }
    }

    /// A refusal that quotes the beginning of what was found.
    pub fn unexpected(wanted: &str, found: &str) -> Error {
        Error::refusal(format!("expected {wanted}, found {:?}", format!("{found:.40}")))
    }

    /// Blames a line, unless one is blamed already.
    pub(crate) fn at(self, number: u64) -> Error {
        match self {
            Error::Refused { line: None, cause } => Error::Refused { line: Some(number), cause },
            other => other,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::Io(error) => error.fmt(out),
            Error::Refused { line: Some(line), cause } => write!(out, "line {line}: {cause}"),
            Error::Refused { line: None, cause } => out.write_str(cause),
        }
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        Error::Io(error)
    }
}

/// Refuses with this cause unless the condition holds.
#[inline]
pub(crate) fn require(condition: bool, cause: &str) -> Result<()> {
    condition.then_some(()).ok_or_else(|| Error::refusal(cause))
}
