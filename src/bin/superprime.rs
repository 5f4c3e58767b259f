//! Superprimes (Vijos P1359, Luogu P1218).
//!
//! A superprime is a prime whose every prefix is prime, like 2333: so are 233, 23 and 2.
//!
//! Input: a number of digits n, at least 1; several are answered in turn.
//! Output: every superprime of n digits, ascending, one per line.
//!
//! # The idea
//!
//! Dropping the last digit of a superprime leaves a superprime, so they form a tree:
//!
//! ```text
//! 2 -+- 23 -+- 233 -+- 2333 ...
//!    |      |       +- 2339 ...
//!    |      +- 239 --- ...
//!    +- 29 --- 293 --- ...
//! ```
//!
//! Grow it breadth first, a level at a time, by trying each digit after each prime of the
//! level before. Parents and digits are both taken in ascending order, so every level comes out
//! sorted. The tree is finite: once a level is empty, so are all later ones, however large n is.
//!
//! # The cost
//!
//! The whole tree takes a few hundred tests by trial division, and no sieve. It is grown only as
//! deep as the input asks, and only once.

use std::env;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::num::IntErrorKind;
use std::process::ExitCode;

const HELP: &str = "\
superprime: list the primes of n digits whose every prefix is prime

Usage:   superprime < input
Input:   n, at least 1 and of any size; several are answered in turn
Output:  the primes, ascending, one per line; nothing if there are none
Options: -h, --help  print this help
";

fn main() -> ExitCode {
    match run() {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "superprime: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run() -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut arguments = env::args_os().skip(1);
    match arguments.next().as_ref().map(|a| a.to_string_lossy()) {
        None => answer_each(&mut out)?,
        Some(option) if option == "-h" || option == "--help" => out.write_all(HELP.as_bytes())?,
        Some(other) => return Err(input::unexpected("--help or no argument", &other)),
    }
    out.flush()
}

fn answer_each(out: &mut impl Write) -> io::Result<()> {
    let mut tree = Tree::new();
    let mut asked = false;
    input::for_each_line(|line| {
        asked = true;
        for value in input::values(line) {
            for prime in tree.level(parse(value)?) {
                writeln!(out, "{prime}")?;
            }
        }
        out.flush()
    })?;
    if !asked {
        return Err(input::refusal("the input holds no number"));
    }
    Ok(())
}

fn parse(value: &str) -> io::Result<usize> {
    // Overflow is reported before the rest of the value is read, so look at the rest too.
    let all_digits = value.bytes().skip(1).all(|byte| byte.is_ascii_digit());
    match value.parse() {
        Ok(digits) if digits >= 1 => Ok(digits),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow && all_digits => Ok(usize::MAX),
        _ => Err(input::unexpected("a whole number from 1 up", value)),
    }
}

/// The levels grown so far: `levels[n]` holds the superprimes of n digits. The tree dies out
/// at nine digits, so every number that is tried fits 32 bits.
struct Tree {
    levels: Vec<Vec<u32>>,
}

impl Tree {
    fn new() -> Tree {
        let root = vec![0];
        Tree { levels: vec![root] }
    }

    fn level(&mut self, digits: usize) -> &[u32] {
        while self.levels.len() <= digits {
            let parents = &self.levels[self.levels.len() - 1];
            if parents.is_empty() {
                return &[];
            }
            let children = parents.iter().flat_map(|p| p * 10 + 1..=p * 10 + 9);
            let primes = children.filter(|&child| is_prime(child)).collect();
            self.levels.push(primes);
        }
        &self.levels[digits]
    }
}

/// Trial division. Past 2 and 3, every prime is next to a multiple of 6.
fn is_prime(number: u32) -> bool {
    if number % 2 == 0 || number % 3 == 0 {
        return number == 2 || number == 3;
    }
    let divisors = (5..).step_by(6);
    let mut divisors = divisors.take_while(|divisor| divisor * divisor <= number);
    number > 1 && divisors.all(|divisor| number % divisor != 0 && number % (divisor + 2) != 0)
}

/// Standard input as people type and save it. Each program has its own copy, to stand alone.
mod input {
    use std::io::{self, BufRead, BufReader, ErrorKind, Read};

    /// The most bytes in a line, so that an endless one cannot fill the memory.
    const MAX_LINE: usize = 128 << 20;

    /// Passes each line of data to `visit`, and adds the line's number to a refusal.
    pub fn for_each_line(mut visit: impl FnMut(&str) -> io::Result<()>) -> io::Result<()> {
        let mut stdin = BufReader::with_capacity(1 << 16, io::stdin());
        let (mut text, mut number, mut in_data) = (String::new(), 1_u64, false);
        let locate = |error: io::Error, number: u64| match error.kind() {
            ErrorKind::InvalidData => refusal(&format!("line {number}: {error}")),
            _ => error,
        };
        loop {
            text.clear();
            match stdin.by_ref().take(MAX_LINE as u64).read_line(&mut text) {
                Ok(0) => return Ok(()),
                Ok(MAX_LINE) => return Err(locate(refusal("longer than 128 MiB"), number)),
                result => result.map_err(|error| locate(error, number))?,
            };
            let bare = text.trim_start_matches('\u{feff}');
            let bare = bare.trim_end_matches(['\x1a', '\0']);
            for line in bare.trim_end_matches(['\r', '\n']).split('\r') {
                let blank = line.chars().all(is_separator);
                in_data = in_data || !(blank || is_heading(line));
                if in_data && !blank {
                    visit(line).map_err(|error| locate(error, number))?;
                }
                number += 1;
            }
        }
    }

    fn is_heading(line: &str) -> bool {
        !line.contains(char::is_numeric) && line.contains(char::is_alphabetic)
    }

    fn is_separator(symbol: char) -> bool {
        symbol.is_whitespace() || symbol == ',' || symbol == ';'
    }

    pub fn values(line: &str) -> impl Iterator<Item = &str> {
        line.split(is_separator).filter(|value| !value.is_empty())
    }

    pub fn refusal(cause: &str) -> io::Error {
        io::Error::new(ErrorKind::InvalidData, cause)
    }

    pub fn unexpected(wanted: &str, found: &str) -> io::Error {
        let found = format!("{found:.40}");
        refusal(&format!("expected {wanted}, found {found:?}"))
    }
}
