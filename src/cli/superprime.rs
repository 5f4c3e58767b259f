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
//! deep as the input asks, and only once. The tests compare it with a textbook search.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::{env, process};

const HELP: &str = "\
superprime: list the primes of n digits whose every prefix is prime

Usage:   superprime < input
Input:   n, at least 1 and of any size; several are answered in turn
Output:  the primes, ascending, one per line; nothing if there are none
Options: -h, --help  print this help
";

fn main() {
    match run() {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "superprime: {error}");
            process::exit(1);
        }
        _ => {}
    }
}

fn run() -> io::Result<()> {
    if let Some(argument) = env::args_os().nth(1) {
        return match &*argument.to_string_lossy() {
            "-h" | "--help" => io::stdout().write_all(HELP.as_bytes()),
            other => Err(input::unexpected("an option that --help lists", other)),
        };
    }
    answer_each()
}

fn answer_each() -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout());
    let mut tree = Tree::new();
    let mut asked = false;
    input::for_each_line(io::stdin(), |line, caught_up| {
        for value in input::values(line) {
            asked = true;
            let digits = input::number(value).filter(|&digits| digits >= 1);
            let digits =
                digits.ok_or_else(|| input::unexpected("a whole number from 1 up", value))?;
            for prime in tree.level(digits) {
                writeln!(out, "{prime}")?;
            }
        }
        if caught_up {
            out.flush()?;
        }
        Ok(())
    })?;
    if !asked {
        return Err(input::refusal("the input holds no number"));
    }
    out.flush()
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

    /// The superprimes of this many digits, ascending.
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

/// Text as people type and save it. Each program has the same copy, so as to stand alone.
pub mod input {
    use std::io::{self, BufRead, BufReader, ErrorKind, Read};

    /// The most bytes in a line, so that an endless one cannot fill the memory.
    const MAX_LINE: usize = 128 << 20;

    /// Passes each line below the headings to `visit`, and adds the line's number to a refusal.
    /// The flag says that no more text has arrived, so a person may be waiting for an answer.
    pub fn for_each_line(
        source: impl Read,
        mut visit: impl FnMut(&str, bool) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut source = BufReader::with_capacity(1 << 16, source);
        let (mut text, mut number, mut in_data) = (String::new(), 1_u64, false);
        let at = |number: u64, cause: &str| refusal(&format!("line {}: {}", number, cause));
        let is_refusal = |error: &io::Error| error.kind() == ErrorKind::InvalidData;
        loop {
            text.clear();
            match source.by_ref().take(MAX_LINE as u64).read_line(&mut text) {
                Ok(0) => return Ok(()),
                Ok(MAX_LINE) => return Err(at(number, "longer than 128 MiB")),
                Err(e) if is_refusal(&e) => return Err(at(number, "save the file as UTF-8 text")),
                result => result?,
            };
            let bare = text.trim_start_matches('\u{feff}');
            let bare = bare.trim_end_matches(&['\r', '\n', '\x1a', '\0'][..]);
            let mut lines = bare.split('\r').peekable();
            while let Some(line) = lines.next() {
                in_data = in_data || !(line.trim().is_empty() || is_heading(line));
                if in_data {
                    visit(line, lines.peek().is_none() && source.buffer().is_empty())
                        .map_err(|e| if is_refusal(&e) { at(number, &e.to_string()) } else { e })?;
                }
                number += 1;
            }
        }
    }

    /// A comment, or words with at most one short number, such as `Sample Input 1`. Data must not
    /// pass for one: not `maze = [010,`, and not letters among or for cells, as `A.#` or `O O l`.
    pub fn is_heading(line: &str) -> bool {
        let (words, rest) = line.split_at(line.find(char::is_numeric).unwrap_or(line.len()));
        let number = rest.trim_end_matches(|symbol: char| !symbol.is_numeric());
        let has_letter = words.contains(|c: char| c.is_alphabetic() && !"OoIlSEXx".contains(c));
        let has_word = words.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 1);
        if line.trim_start().starts_with('#') {
            return line.trim() == "#" || has_word || !number.is_empty();
        }
        let is_label = number.len() <= 4 && number.chars().all(char::is_numeric);
        let is_assigned = !number.is_empty() && words.contains(&['=', ':', '[', '{', '('][..]);
        let is_bare = number.is_empty() && !line.contains(&['.', '#'][..]);
        has_letter && (has_word || is_bare) && is_label && !is_assigned
    }

    /// What stands between spaces, commas, semicolons, brackets and quotes.
    pub fn values(line: &str) -> impl Iterator<Item = &str> {
        const MARKS: [char; 10] = [',', ';', '"', '\'', '[', ']', '{', '}', '(', ')'];
        const CHINESE: [char; 3] = ['\u{ff0c}', '\u{ff1b}', '\u{3001}'];
        let is_gap = |c: char| c.is_whitespace() || MARKS.contains(&c) || CHINESE.contains(&c);
        line.split(is_gap).filter(|value| !value.is_empty())
    }

    /// A whole number, however it is written: `8`, `8.0` or `8.00e+00`. It stops at a billion.
    pub fn number(value: &str) -> Option<usize> {
        let is_numeral = value.trim_start_matches('+').starts_with(|c: char| c.is_ascii_digit());
        let number = value.parse::<f64>().ok().filter(|_| is_numeral)?.min(1e9);
        Some(number as usize).filter(|&whole| whole as f64 == number)
    }

    pub fn refusal(cause: &str) -> io::Error {
        io::Error::new(ErrorKind::InvalidData, cause)
    }

    pub fn unexpected(wanted: &str, found: &str) -> io::Error {
        refusal(&format!("expected {}, found {:?}", wanted, format!("{:.40}", found)))
    }
}
