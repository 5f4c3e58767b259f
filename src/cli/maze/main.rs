//! The installed `maze`.

#[path = "../common/mod.rs"]
mod common;
mod print;

use classic_search::maze::{self, Cell, Reading};
use classic_search::{Arrival, Error, Result};
use common::{answers, arguments::Arguments};
use std::io::Write;

const HELP: &str = "\
maze: find a shortest path through a maze

Usage:   maze [options] < input
Input:   rows of 0 or . (open) and 1 or # (wall), with or without separators;
         a picture of # may have spaces for corridors. S marks the start and
         E, G or F the goal; otherwise they are the top left and bottom right.
         Either several mazes, each after a line `N M`, or one of at least
         2 x 2, which needs the end of the input: at a terminal, press Ctrl-D
         (on Windows, Ctrl-Z and Enter). At most 25 million cells in a maze
Output:  a cell per line, row first: `(0, 0)`, or `(0,0)` after `N M`;
         among equal paths, right comes first, then up, down and left
Options: --from R,C  start at this row and column, counted from 0
         --to R,C    end there
         --show      draw the maze and its path instead
         -h, --help, --version
";

fn main() {
    common::exit(run())
}

fn run() -> Result<()> {
    let (mut start, mut goal, mut show) = (None, None, false);
    let mut arguments = Arguments::new(HELP);
    while let Some(option) = arguments.next() {
        match option.as_str() {
            "--from" => start = Some(arguments.value("a row and a column, as in 0,3,", cell)?),
            "--to" => goal = Some(arguments.value("a row and a column, as in 0,3,", cell)?),
            "--show" => show = true,
            _ => return Err(arguments.unknown()),
        }
    }
    let mut number = 0;
    answers::held_back(|input, out| {
        maze::read(input, start, goal, |arrival| match arrival {
            Arrival::Case(reading) => {
                number += 1;
                answer(reading, number, show, out)
            }
            Arrival::Pause => Ok(out.flush()?),
        })
    })
}

fn cell(text: &str) -> Option<Cell> {
    let (row, column) = text.split_once(',')?;
    Some((row.trim().parse().ok()?, column.trim().parse().ok()?))
}

fn answer(reading: Reading, number: u64, show: bool, out: &mut impl Write) -> Result<()> {
    let no_path = || Error::refusal(format!("maze {number} has no path to its goal"));
    let search = |maze| maze::shortest_path(maze).ok_or_else(no_path);
    if !show {
        // The two judges differ in what they print between a row and a column.
        let comma = if reading.has_size { "," } else { ", " };
        return Ok(print::cells(&search(reading.maze)?, comma, out)?);
    }
    let picture = print::Picture::new(&reading.maze, reading.has_marks);
    let path = search(reading.maze)?;
    if number > 1 {
        writeln!(out)?;
    }
    Ok(picture.write(&path, out)?)
}
