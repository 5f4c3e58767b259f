//! The installed `superprime`.

mod common;

use classic_search::{superprime, Arrival, Result};
use common::arguments::Arguments;
use std::io::{self, BufWriter, Write};

const HELP: &str = "\
superprime: list the primes of n digits whose every prefix is prime

Usage:   superprime < input
Input:   n, at least 1 and of any size; several are answered in turn
Output:  the primes, ascending, one per line; nothing if there are none
Options: -h, --help, --version
";

fn main() {
    common::exit(run())
}

fn run() -> Result<()> {
    let mut arguments = Arguments::new(HELP);
    if arguments.next().is_some() {
        return Err(arguments.unknown());
    }
    let lines = |level: Vec<u32>| level.iter().map(|prime| prime.to_string() + "\n").collect();
    // Each level is computed when it is first asked for, and kept as text.
    let (mut levels, mut known) = (superprime::levels().map(lines), Vec::<String>::new());
    let mut out = BufWriter::new(io::stdout().lock());
    superprime::read(io::stdin(), |arrival| match arrival {
        Arrival::Case(digits) => {
            known.extend(levels.by_ref().take(digits.saturating_sub(known.len())));
            Ok(out.write_all(known.get(digits - 1).map_or(&[], String::as_bytes))?)
        }
        Arrival::Pause => Ok(out.flush()?),
    })?;
    Ok(out.flush()?)
}
