//! The installed `sudoku`.

mod common;

use classic_search::sudoku::{self, Grid, Solution, Weights, TARGET, TONGJI};
use classic_search::{Arrival, Error, Instructions, Result};
use common::{answers, arguments::Arguments};
use std::io::{self, Write};
use std::{ffi::OsStr, fs::File};

const HELP: &str = "\
sudoku: find the greatest sum of weight x digit over a grid's completions

Usage:   sudoku [options] < input
Input:   any number of 9 x 9 grids, with 0 . _ X - or * for an empty cell; a
         line holds one cell, one row or one grid, with or without separators
Output:  the best score of each grid, or -1 if it has no completion
Options: --solve                  print instead each grid's one completion as
                                  81 digits, or `none`, or `several`
         --weights tongji|target  the Tongji table, or that of NOIP 2009
         --weights FILE           a 9 x 9 table of weights from 0 to 255
         --show                   also print a best completion
         --vectors avx512|avx2|neon|portable
                                  use no better instructions than these
         -h, --help, --version
";

/// The grids that are solved together, if so many have arrived: enough to keep the lanes full.
const BATCH: usize = 1024;

#[derive(Default)]
struct Options {
    weights: Option<Weights>,
    solve: bool,
    show: bool,
    instructions: Instructions,
}

fn main() {
    common::exit(run())
}

fn run() -> Result<()> {
    let options = parse_options()?;
    answers::held_back(|input, out| {
        let mut waiting = Vec::new();
        let read = sudoku::read(input, |arrival| match arrival {
            Arrival::Case(grid) => {
                waiting.push(grid);
                if waiting.len() == BATCH {
                    answer(&mut waiting, &options, out)?;
                }
                Ok(())
            }
            Arrival::Pause => Ok(answer(&mut waiting, &options, out).and_then(|()| out.flush())?),
        });
        read.and(Ok(answer(&mut waiting, &options, out)?))
    })
}

fn parse_options() -> Result<Options> {
    let (mut options, mut arguments) = (Options::default(), Arguments::new(HELP));
    while let Some(option) = arguments.next() {
        match option.as_str() {
            "--solve" => options.solve = true,
            "--show" => options.show = true,
            "--weights" => options.weights = Some(weights_named(&arguments.raw_value()?)?),
            "--vectors" => options.instructions = arguments.instructions()?,
            _ => return Err(arguments.unknown()),
        }
    }
    let others = [("--show", options.show), ("--weights", options.weights.is_some())];
    Arguments::refuse_together(("--solve", options.solve), &others).map(|()| options)
}

fn weights_named(name: &OsStr) -> Result<Weights> {
    match name.to_str() {
        Some("tongji") => Ok(TONGJI),
        Some("target") => Ok(TARGET),
        _ => File::open(name).map_err(Error::Io).and_then(sudoku::read_weights).map_err(|error| {
            Error::refusal(format!("--weights takes tongji, target or a file; {name:?}: {error}"))
        }),
    }
}

/// Answers the waiting grids, which leaves none.
fn answer(waiting: &mut Vec<Grid>, options: &Options, out: &mut impl Write) -> io::Result<()> {
    let weights = options.weights.as_ref().unwrap_or(&TONGJI);
    let written = if options.solve {
        let solutions = sudoku::solve(waiting, options.instructions);
        solutions.iter().try_for_each(|solution| print_solution(solution, out))
    } else {
        sudoku::best(waiting, weights, options.instructions).iter().try_for_each(
            |best| match best {
                Some(best) => print_best(best, weights, options.show, out),
                None => out.write_all(b"-1\n"),
            },
        )
    };
    waiting.clear();
    written
}

fn print_solution(solution: &Solution, out: &mut impl Write) -> io::Result<()> {
    match solution {
        Solution::None => out.write_all(b"none\n"),
        Solution::Several => out.write_all(b"several\n"),
        Solution::One(grid) => {
            let mut line = [b'\n'; 82];
            line.iter_mut().zip(grid).for_each(|(symbol, digit)| *symbol = b'0' + digit);
            out.write_all(&line)
        }
    }
}

fn print_best(best: &Grid, weights: &Weights, show: bool, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", sudoku::score(best, weights))?;
    for (cell, digit) in best.iter().enumerate().filter(|_| show) {
        out.write_all(&[b'0' + digit, if cell % 9 == 8 { b'\n' } else { b' ' }])?;
    }
    Ok(())
}
