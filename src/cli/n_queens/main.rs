//! The installed `n_queens`.

#[path = "../common/mod.rs"]
mod common;
mod options;

use classic_search::n_queens::{self, Order, Settings, MAX_SIZE};
use classic_search::{search::Flow, Arrival, Error, Result};
use options::Options;
use std::io::{self, BufWriter, Write};

fn main() {
    common::exit(run())
}

fn run() -> Result<()> {
    let options = &Options::parse()?;
    let out = &mut BufWriter::new(io::stdout().lock());
    let size_for = |option| {
        options.size.ok_or_else(|| Error::refusal(format!("{option} needs n as an argument")))
    };
    if options.merge {
        let (n, total) = n_queens::merge(io::stdin())?;
        print_total(n, total, options, out)?;
    } else if let Some(path) = &options.resume {
        let n = size_for("--resume")?;
        print_total(
            n,
            reported(options, |settings| n_queens::resume(n, path, settings))?,
            options,
            out,
        )?;
    } else if let Some(share) = options.share {
        let n = size_for("--shard")?;
        writeln!(
            out,
            "{}",
            reported(options, |settings| n_queens::count_share(n, share, settings))?
        )?;
    } else if let Some(n) = options.size {
        answer_argument(n, options, out)?;
    } else {
        answer_input(options, out)?;
    }
    Ok(out.flush()?)
}

fn print_total(n: u32, total: u128, options: &Options, out: &mut impl Write) -> Result<()> {
    Ok(writeln!(out, "queen_number = {n}\nTotal = {}", as_asked(n, total, options)?)?)
}

fn answer_argument(n: u32, options: &Options, out: &mut impl Write) -> Result<()> {
    if options.list.is_some() || options.show {
        return list(n, options, out);
    }
    writeln!(out, "queen_number = {n}")?;
    out.flush()?;
    Ok(writeln!(out, "Total = {}", count(n, options)?)?)
}

fn answer_input(options: &Options, out: &mut impl Write) -> Result<()> {
    let mut known = [None; MAX_SIZE as usize + 1]; // HDU asks for the same sizes again and again.
    let has_sizes = n_queens::read(io::stdin(), |arrival| match arrival {
        Arrival::Case(n) if options.list.is_some() || options.show => list(n, options, out),
        Arrival::Case(n) => {
            let counted = || out.flush().map_err(Error::Io).and_then(|()| count(n, options));
            let total = known[n as usize].map_or_else(counted, Ok)?;
            known[n as usize] = Some(total);
            Ok(writeln!(out, "{total}")?)
        }
        Arrival::Pause => Ok(out.flush()?),
    })?;
    if !has_sizes {
        common::fail("Usage: Queen <queen_number>");
    }
    Ok(())
}

/// Runs one count, with a clock of its own for progress. A judge's input gets no reports.
fn reported<T>(options: &Options, count: impl FnOnce(&Settings) -> T) -> T {
    let reporter = common::reporter::start();
    let is_reported = !options.quiet && (options.size.is_some() || options.unique);
    count(&Settings {
        threads: options.threads,
        instructions: options.instructions,
        report: if is_reported { Some(&reporter) } else { None },
    })
}

fn count(n: u32, options: &Options) -> Result<u128> {
    let total = reported(options, |settings| match options.order {
        Some(order) => n_queens::count_by_search(n, order, settings),
        None => n_queens::count(n, settings),
    });
    as_asked(n, total?, options)
}

/// The total itself, or the count up to symmetry that follows from it.
fn as_asked(n: u32, total: u128, options: &Options) -> Result<u128> {
    match options.unique {
        true => reported(options, |settings| n_queens::up_to_symmetry(n, total, settings)),
        false => Ok(total),
    }
}

fn list(n: u32, options: &Options, out: &mut impl Write) -> Result<()> {
    let (mut wanted, mut written) = (options.list.unwrap_or(1), Ok(()));
    n_queens::for_each_solution(n, options.order.unwrap_or(Order::DepthFirst), |columns| {
        written = print_solution(columns, options.show, out);
        wanted -= 1;
        match written {
            Ok(()) if wanted > 0 => Flow::Continue(()),
            _ => Flow::Break(()),
        }
    })?;
    Ok(written.and_then(|()| out.flush())?)
}

fn print_solution(queens: &[u8], show: bool, out: &mut impl Write) -> io::Result<()> {
    let n = queens.len() as u8;
    let gap_after = |place: u8| if place == n { b'\n' } else { b' ' };
    for (row, &queen) in (1..).zip(queens) {
        let text = [b'0' + queen / 10, b'0' + queen % 10, gap_after(row)];
        out.write_all(if queen < 10 { &text[1..] } else { &text })?;
    }
    if show {
        for &queen in queens {
            for column in 1..=n {
                out.write_all(&[if column == queen { b'Q' } else { b'.' }, gap_after(column)])?;
            }
        }
        writeln!(out)?;
    }
    Ok(())
}
