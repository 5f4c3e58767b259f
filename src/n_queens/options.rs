//! The command line.

use crate::backtrack::Order;
use crate::deal::Share;
use crate::pasted::input::{refusal, unexpected};
use crate::pasted::{is_option, parse_size};
use crate::vector::Instructions;
use std::{env, io, thread};

pub const HELP: &str = "\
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
         --vectors avx512|avx2|portable
                           use no better instructions than these
         --quiet           no progress on stderr
         --shard I/K       count share I of K of size N, and print its line
         --merge           add up the share lines on stdin
         -h, --help        print this help
";

/// Below this size a count takes a few milliseconds, and threads would only slow it.
const THREADED_SIZE: u32 = 16;

/// The queue holds a whole level of the tree: ten million boards at n = 14.
const MAX_BREADTH_FIRST_SIZE: u32 = 14;

#[derive(Default)]
pub struct Options {
    pub size: Option<u32>,
    pub list: Option<u128>,
    pub order: Option<Order>,
    pub share: Option<Share>,
    threads: Option<usize>,
    instructions: Option<Instructions>,
    pub unique: bool,
    pub show: bool,
    pub merge: bool,
    quiet: bool,
}

/// How a count may use the computer. None of it changes a result.
#[derive(Clone, Copy)]
pub struct Machine {
    threads: Option<usize>,
    pub instructions: Instructions,
    pub shows_progress: bool,
}

impl Machine {
    pub fn threads_for(self, n: u32) -> usize {
        self.threads.unwrap_or_else(|| match n {
            THREADED_SIZE.. => thread::available_parallelism().map_or(1, |cores| cores.get()),
            _ => 1,
        })
    }
}

impl Options {
    /// The options, or `None` if they ask for help.
    pub fn parse() -> io::Result<Option<Options>> {
        let mut options = Options::default();
        let mut arguments = env::args_os().skip(1).map(|a| a.to_string_lossy().into_owned());
        while let Some(argument) = arguments.next() {
            let name = argument.as_str();
            let mut value = || arguments.next().unwrap_or_default();
            match name {
                "-h" | "--help" => return Ok(None),
                "--unique" => options.unique = true,
                "--show" => options.show = true,
                "--merge" => options.merge = true,
                "--quiet" => options.quiet = true,
                "--list" => set(&mut options.list, name, parse_list(&value())?)?,
                "--search" => set(&mut options.order, name, parse_order(&value())?)?,
                "--shard" => set(&mut options.share, name, parse_share(&value())?)?,
                "--threads" => set(&mut options.threads, name, parse_threads(&value())?)?,
                "--vectors" => set(&mut options.instructions, name, parse_vectors(&value())?)?,
                _ if is_option(name) => {
                    return Err(unexpected("an option that --help lists", name))
                }
                _ => set(&mut options.size, "n", parse_size(name))?,
            }
        }
        options.refuse_contradictions()?;
        options.size.map_or(Ok(()), |n| options.admit(n))?;
        Ok(Some(options))
    }

    fn refuse_contradictions(&self) -> io::Result<()> {
        let size = ("n", self.size.is_some());
        let list = ("--list", self.list.is_some());
        let show = ("--show", self.show);
        let search = ("--search", self.order.is_some());
        let shard = ("--shard", self.share.is_some());
        let unique = ("--unique", self.unique);
        // Every task can keep to one thread.
        let threads = ("--threads", self.threads > Some(1));
        let contradictions = [
            (("--merge", self.merge), vec![size, shard, list, show, search]),
            (shard, vec![list, show, search, unique]),
            (threads, vec![list, show, search]),
            (unique, vec![list, show]),
        ];
        for ((name, given), others) in contradictions {
            if let Some((other, _)) = others.iter().find(|(_, also_given)| given && *also_given) {
                return Err(refusal(&format!("{name} cannot go with {other}")));
            }
        }
        Ok(())
    }

    /// Refuses a size that these options cannot handle.
    pub fn admit(&self, n: u32) -> io::Result<()> {
        if self.order == Some(Order::BreadthFirst) && n > MAX_BREADTH_FIRST_SIZE {
            return Err(refusal("--search bfs takes n up to 14, for its queue's sake"));
        }
        Ok(())
    }

    pub fn machine(&self) -> Machine {
        Machine {
            threads: self.threads,
            instructions: self.instructions.unwrap_or(Instructions::Avx512),
            shows_progress: !self.quiet && (self.size.is_some() || self.unique),
        }
    }
}

fn set<T>(option: &mut Option<T>, name: &str, value: T) -> io::Result<()> {
    match option.replace(value) {
        Some(_) => Err(refusal(&format!("{name} is given twice"))),
        None => Ok(()),
    }
}

fn parse_list(text: &str) -> io::Result<u128> {
    let count = if text == "all" { Some(u128::MAX) } else { text.parse().ok() };
    count
        .filter(|&count| count > 0)
        .ok_or_else(|| unexpected("a count from 1 up, or all after --list", text))
}

fn parse_order(text: &str) -> io::Result<Order> {
    match text {
        "dfs" => Ok(Order::DepthFirst),
        "bfs" => Ok(Order::BreadthFirst),
        _ => Err(unexpected("dfs or bfs after --search", text)),
    }
}

fn parse_share(text: &str) -> io::Result<Share> {
    Share::parse(text).ok_or_else(|| unexpected("I/K with I from 1 to K after --shard", text))
}

fn parse_threads(text: &str) -> io::Result<usize> {
    let threads = text.parse().ok().filter(|threads| (1..=1024).contains(threads));
    threads.ok_or_else(|| unexpected("1 to 1024 after --threads", text))
}

fn parse_vectors(text: &str) -> io::Result<Instructions> {
    match text {
        "avx512" => Ok(Instructions::Avx512),
        "avx2" => Ok(Instructions::Avx2),
        "portable" => Ok(Instructions::Portable),
        _ => Err(unexpected("avx512, avx2 or portable after --vectors", text)),
    }
}
