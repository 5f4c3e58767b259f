//! Counting a map's colorings (codevs P1116, Luogu P2819).
//!
//! Input on codevs: n, then an n x n matrix with 1 for a shared border; there are four colors.
//! Input on Luogu: `n k m`, then k borders `u v`, numbered from 1; there are m colors.
//! Output: the number of ways to color the regions so that neighbors differ.
//!
//! # The idea
//!
//! Suppose a color for a region, ban it from the neighbors, and search on. Always choose the region
//! with the most bans, so that dead ends show early. And of colors that are alike, try only one:
//!
//! ```text
//! Only red is in use, so the other three are alike:
//!     ways = (ways with red here) + 3 x (ways with green here)
//! No neighbor is left to color, so all that are not banned are alike:
//!     ways = (colors - bans) x (ways to color the rest)
//! ```
//!
//! It still visits nearly every pattern of colors. That suits the judges' counts, but not the 25
//! trillion of the United States.

use std::error::Error;
use std::io::{self, Read, Write};
use std::{env, process};

/// Luogu's limit. A set of colors must fit 128 bits, and no more are ever used than regions.
const MAX_REGIONS: usize = 100;

/// The statement bounds neither the borders nor the colors.
const MAX_VALUE: usize = 1_000_000;

/// A second's work, or more.
const SLOW_STEPS: u64 = 20_000_000;

fn main() {
    if let Err(error) = run() {
        eprintln!("four_color: {error}");
        process::exit(1);
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    if env::args().len() > 1 {
        return Err("this file takes no options; the installed program does".into());
    }
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    // A file from Windows may open with a byte-order mark, and close with a Ctrl-Z.
    let map = parse(&input.replace(['\u{feff}', '\x1a'], " "))?;
    let count = colorings(&map).ok_or("the count is past 128 bits; use the installed program")?;
    Ok(writeln!(io::stdout(), "{count}")?)
}

pub struct Map {
    pub colors: usize,
    pub neighbors: Vec<Vec<usize>>,
}

fn parse(input: &str) -> Result<Map, String> {
    // After n, a matrix has only 0 and 1. A list soon has more, unless it is just `n 0 1`.
    let opening: Vec<&str> = input.split_whitespace().skip(1).take(4).collect();
    let is_matrix = opening.len() != 2 && opening.iter().all(|word| ["0", "1"].contains(word));
    let mut words = input.split_whitespace();
    let mut next = |least, most| number(words.next(), least, most);

    let n = next(1, MAX_REGIONS)?;
    let mut colors = 4;
    let mut touch = vec![vec![false; n]; n];
    if is_matrix {
        for cell in touch.iter_mut().flatten() {
            *cell = next(0, 1)? == 1;
        }
    } else {
        let borders = next(0, MAX_VALUE)?;
        colors = next(1, MAX_VALUE)?;
        for _ in 0..borders {
            let (a, b) = (next(1, n)? - 1, next(1, n)? - 1);
            (touch[a][b], touch[b][a]) = (true, true);
        }
    }
    if words.next().is_some() {
        return Err("the input goes on after the map".into());
    }
    if (0..n).any(|a| (0..a).any(|b| touch[a][b] != touch[b][a])) {
        return Err("the matrix is not symmetric".into());
    }
    let neighbors = (0..n).map(|a| (0..n).filter(|&b| a != b && touch[a][b]).collect()).collect();
    Ok(Map { colors, neighbors })
}

/// A number as a judge writes it. So `001`, which may be three cells, is not one.
fn number(word: Option<&str>, least: usize, most: usize) -> Result<usize, String> {
    let word = word.ok_or("the input ends too soon")?;
    let value = word.parse().ok().filter(|n| (least..=most).contains(n) && n.to_string() == word);
    value.ok_or_else(|| format!("expected a number from {least} to {most}, found {word:?}"))
}

/// `None` if the count does not fit.
pub fn colorings(map: &Map) -> Option<u128> {
    let regions: Vec<usize> = (0..map.neighbors.len()).collect();
    Search { map, steps: 0 }.count(&regions, &vec![0; regions.len()], 0)
}

struct Search<'a> {
    map: &'a Map,
    steps: u64,
}

impl Search<'_> {
    /// The ways to finish, when the first `used` colors are on the map. Each region's `bans` has a
    /// bit for each color that one of its neighbors has taken.
    fn count(&mut self, uncolored: &[usize], bans: &[u128], used: usize) -> Option<u128> {
        self.steps += 1;
        if self.steps == SLOW_STEPS {
            eprintln!("four_color: this map is slow here; the installed four_color is far faster");
        }
        let (colors, neighbors) = (self.map.colors, &self.map.neighbors);
        let tightness = |&region: &usize| (bans[region].count_ones(), neighbors[region].len());
        let region = match uncolored.iter().copied().max_by_key(tightness) {
            Some(region) => region,
            None => return Some(1),
        };
        let rest: Vec<usize> = uncolored.iter().copied().filter(|&other| other != region).collect();
        let choices = (colors - bans[region].count_ones() as usize) as u128;
        if choices > 0 && !neighbors[region].iter().any(|neighbor| rest.contains(neighbor)) {
            return self.count(&rest, bans, used)?.checked_mul(choices);
        }

        let mut total = 0_u128;
        for color in (0..colors.min(used + 1)).filter(|color| bans[region] >> color & 1 == 0) {
            let mut bans = bans.to_vec();
            for &neighbor in &neighbors[region] {
                bans[neighbor] |= 1 << color;
            }
            let ways = self.count(&rest, &bans, used.max(color + 1))?;
            let alike = if color == used { colors - used } else { 1 };
            total = total.checked_add(ways.checked_mul(alike as u128)?)?;
        }
        Some(total)
    }
}
