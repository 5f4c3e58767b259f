//! The command line.

use crate::common::{self, arguments::Arguments};
use classic_search::n_queens::{Order, Share, MAX_SIZE};
use classic_search::{Error, Instructions, Result};
use std::{ffi::OsString, path::PathBuf};

const HELP: &str = "\
n_queens: count the ways to stand n queens on an n x n board, none attacking

Usage:   n_queens N [options]        N from 4 to 32; prints N and the total
         n_queens [options] < input  sizes from 1 to 32, up to the end or a 0;
                                     prints a count for each
Options: --unique          count solutions up to turns and flips
         --list K|all      print the first K solutions instead, as columns
         --show            draw the listed boards; alone, the first one
         --search dfs|bfs  use the generic search; bfs goes up to n = 14
         --threads T       1 to 1024; by default every core, from n = 16;
                           each takes up to 512 MB from n = 25
         --vectors avx512|avx2|neon|portable
                           use no better instructions than these
         --quiet           no progress on stderr
         --resume FILE     keep finished shares in FILE, and skip those there
         --shard I/K       count share I of K of size N, and print its line
         --merge           add up the share lines on stdin
         -h, --help, --version
";

const MAX_THREADS: usize = 1024;

#[derive(Default)]
pub struct Options {
    pub size: Option<u32>,
    pub list: Option<u128>,
    pub order: Option<Order>,
    pub share: Option<Share>,
    pub resume: Option<PathBuf>,
    pub threads: Option<usize>,
    pub instructions: Instructions,
    pub unique: bool,
    pub show: bool,
    pub merge: bool,
    pub quiet: bool,
}

impl Options {
    pub fn parse() -> Result<Options> {
        let (mut options, mut arguments) = (Options::default(), Arguments::new(HELP));
        while let Some(argument) = arguments.next() {
            match argument.as_str() {
                "--unique" => options.unique = true,
                "--show" => options.show = true,
                "--merge" => options.merge = true,
                "--quiet" => options.quiet = true,
                "--list" => {
                    options.list = Some(arguments.value("a count from 1 up, or all", list)?)
                }
                "--search" => options.order = Some(arguments.value("dfs or bfs", order)?),
                "--shard" => {
                    options.share = Some(arguments.value("I/K with I from 1 to K", Share::parse)?)
                }
                "--resume" => options.resume = Some(file(arguments.raw_value()?)?),
                "--threads" => options.threads = Some(arguments.value("1 to 1024", threads)?),
                "--vectors" => options.instructions = arguments.instructions()?,
                text if text.starts_with('-') && text.parse::<f64>().is_err() => {
                    return Err(arguments.unknown())
                }
                _ if options.size.is_some() => return Err(Error::refusal("n is given twice")),
                text => options.size = Some(size(text)),
            }
        }
        options.refuse_contradictions()?;
        options.order.zip(options.size).map_or(Ok(()), |(order, n)| order.admit(n))?;
        Ok(options)
    }

    fn refuse_contradictions(&self) -> Result<()> {
        let size = ("n", self.size.is_some());
        let list = ("--list", self.list.is_some());
        let show = ("--show", self.show);
        let search = ("--search", self.order.is_some());
        let shard = ("--shard", self.share.is_some());
        let merge = ("--merge", self.merge);
        let unique = ("--unique", self.unique);
        Arguments::refuse_together(merge, &[size, shard, list, show, search])?;
        Arguments::refuse_together(
            ("--resume", self.resume.is_some()),
            &[merge, shard, list, show, search],
        )?;
        Arguments::refuse_together(shard, &[list, show, search, unique])?;
        // Every task can keep to one thread.
        Arguments::refuse_together(("--threads", self.threads > Some(1)), &[list, show, search])?;
        Arguments::refuse_together(unique, &[list, show])
    }
}

/// The range and the message are those of the classic program.
fn size(text: &str) -> u32 {
    let size = text.parse().ok().filter(|n| (4..=MAX_SIZE).contains(n));
    size.unwrap_or_else(|| common::fail("queen_number too large or too small"))
}

/// An option here means that the name was left out.
fn file(name: OsString) -> Result<PathBuf> {
    match name.to_string_lossy() {
        text if text.is_empty() || text.starts_with('-') => {
            Err(Error::unexpected("a file after --resume", &text))
        }
        _ => Ok(name.into()),
    }
}

fn list(text: &str) -> Option<u128> {
    let count = if text == "all" { u128::MAX } else { text.parse().ok()? };
    (count > 0).then_some(count)
}

fn order(text: &str) -> Option<Order> {
    match text {
        "dfs" => Some(Order::DepthFirst),
        "bfs" => Some(Order::BreadthFirst),
        _ => None,
    }
}

fn threads(text: &str) -> Option<usize> {
    text.parse().ok().filter(|threads| (1..=MAX_THREADS).contains(threads))
}
