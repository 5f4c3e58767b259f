//! What the five fronts share: options, exit status, and printing. Each uses only a part of it.
#![allow(dead_code)]

pub mod answers;
pub mod arguments;
pub mod reporter;

use classic_search::{Error, Result};
use std::io::{self, ErrorKind, Write};
use std::process;

/// The name of the front that this is compiled into.
pub const PROGRAM: &str = env!("CARGO_BIN_NAME");

/// Ends the program. A reader that has closed its pipe wants no more, which is no failure.
pub fn exit(result: Result<()>) -> ! {
    match result {
        Ok(()) => process::exit(0),
        Err(Error::Io(error)) if error.kind() == ErrorKind::BrokenPipe => process::exit(0),
        Err(error) => fail(&format!("{PROGRAM}: {error}")),
    }
}

pub fn fail(message: &str) -> ! {
    let _ = writeln!(io::stderr(), "{message}");
    process::exit(1)
}
