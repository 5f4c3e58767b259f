//! Counts a map's colorings: the ways to give each region a color so that neighbors differ.
//!
//! Backtracking visits every coloring, and the United States has 25 trillion. But cut a piece out
//! of the map, and all that the rest needs to know of it is a *table*: for each way to color the
//! piece's *rim*, the ways to color its inside. Renaming the colors changes no count, so a table
//! has one entry for each *pattern* of equal and unequal colors. With four colors:
//!
//! ```text
//!     b            the piece a-b-c     the piece a-d-c     joined
//!    / \           a = c   3 ways      a = c   3 ways      3 x 3, for each of  4 colorings of a, c
//!   a   c          a ≠ c   2 ways      a ≠ c   2 ways      2 x 2, for each of 12
//!    \ /
//!     d                                                    36 + 48 = 84 in all
//! ```
//!
//! 1. `peel` cuts off the regions that are only a factor, and parts the rest into *islands*.
//! 2. `plan` looks for a tree of pieces with short rims, since a table grows about threefold with
//!    each region of its rim. The plan tells the time and the memory beforehand.
//! 3. `tables` joins the pieces, from single borders up to the whole island.
//! 4. A dense map has long rims but few colorings, so there `backtrack` races the planner (`race`).
//!
//! The tree is Robertson and Seymour's branch decomposition. To anneal it by rotations, and to join
//! by matrix products, is how tensor networks are contracted (Kalachev, Panteleev and Yung, 2021).

mod backtrack;
mod big;
#[cfg(test)]
mod checks;
mod formats;
mod graph;
mod memo;
mod peel;
mod plan;
mod race;
mod set;
mod tables;

pub use formats::read;

use crate::error::{require, Error, Result};
use crate::progress::Meter;
use crate::{Instructions, Report};
use big::Big;
use peel::Peeled;
use race::Verdict;
use std::mem;

/// The most regions in a map.
pub const MAX_REGIONS: usize = 2000;

/// The most colors.
pub const MAX_COLORS: usize = 1000;

const GIB: f64 = (1 << 30) as f64;

/// Effort is counted in steps of about a nanosecond, and never by the clock, so that the same
/// input always takes the same course.
type Effort = f64;

/// The most that one try at an island may take, be it planning, backtracking or a count without
/// progress: at a first and a second look, and before a refusal.
const BLINK: Effort = 5e5;
const GLANCE: Effort = 2e7;
const PATIENCE: Effort = 3e9;

/// A map as a file gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    /// Each region's name or number.
    pub names: Vec<String>,
    /// Pairs of places in `names`.
    pub borders: Vec<(usize, usize)>,
    /// The number of colors, if the file sets it.
    pub colors: Option<usize>,
}

/// What to count, and how that may use the computer.
#[derive(Clone, Copy)]
pub struct Settings<'a> {
    /// From 1 to 1,000; by default 4.
    pub colors: usize,
    /// Whether to find a coloring too.
    pub wants_coloring: bool,
    /// In GiB; by default 4.
    pub memory: f64,
    /// The best that may be used.
    pub instructions: Instructions,
    /// Hears of the progress.
    pub report: Option<Report<'a>>,
}

impl Default for Settings<'_> {
    fn default() -> Self {
        let instructions = Instructions::default();
        Settings { colors: 4, wants_coloring: false, memory: 4.0, instructions, report: None }
    }
}

/// A map's colorings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Colorings {
    /// How many there are, in decimal.
    pub count: String,
    /// One of them, if it is wanted and there is any: each region's color, from 0.
    pub example: Option<Vec<usize>>,
}

/// An island's count, and each of its regions' colors if they are wanted and the count is not 0.
type Found = (Big, Vec<usize>);

/// Counts the colorings of up to 2,000 regions, numbered from 0. A region's border with itself is
/// ignored. A map that would need more memory than is allowed is refused, within seconds.
///
/// ```
/// use classic_search::four_color::{count, Settings};
/// let square = [(0, 1), (1, 2), (2, 3), (3, 0)];
/// assert_eq!(count(4, &square, &Settings::default()).unwrap().count, "84");
///
/// let two = Settings { colors: 2, wants_coloring: true, ..Settings::default() };
/// let colors = count(4, &square, &two).unwrap().example.unwrap();
/// assert!(square.iter().all(|&(a, b)| colors[a] != colors[b]));
/// ```
pub fn count(regions: usize, borders: &[(usize, usize)], settings: &Settings) -> Result<Colorings> {
    require(regions <= MAX_REGIONS, "a map has at most 2000 regions")?;
    require((1..=MAX_COLORS).contains(&settings.colors), "there must be 1 to 1000 colors")?;
    require(borders.iter().all(|&(a, b)| a.max(b) < regions), "a border names no region")?;

    let peeled = Peeled::new(regions, borders, settings.colors);
    let mut answer = Answer { count: peeled.ways.clone(), colors: vec![0; regions] };
    let mut islands = peeled.islands();
    // Any island may give 0, so each gets short tries before any gets a long one.
    for patience in [BLINK, GLANCE] {
        let mut waiting = mem::take(&mut islands).into_iter();
        while let Some(island) = waiting.next().filter(|_| !answer.is_zero()) {
            let has_rivals = waiting.len() + islands.len() > 0;
            match has_rivals.then(|| race::run(&island.neighbors, settings, patience)) {
                Some(Ok(Verdict::Counted(found))) => answer.include(&island.regions, found),
                Some(Err(error)) => return Err(error),
                _ => islands.push(island),
            }
        }
    }
    let mut plans = Vec::new();
    for island in islands {
        if answer.is_zero() {
            break;
        }
        match race::run(&island.neighbors, settings, PATIENCE)? {
            Verdict::Counted(found) => answer.include(&island.regions, found),
            Verdict::Planned(plan) => plans.push((island.regions, plan)),
            Verdict::TooWide(bytes) => return Err(too_wide(bytes / GIB, settings.memory)),
        }
    }
    let meter = Meter::new(settings.report, 1, 0.0);
    let effort: Effort = plans.iter().map(|(_, plan)| plan.effort).sum();
    for (regions, plan) in &plans {
        if !answer.is_zero() {
            answer.include(regions, tables::count(plan, settings, &meter, plan.effort / effort)?);
        }
    }
    let has_example = settings.wants_coloring && !answer.is_zero();
    let example = has_example.then(|| peeled.complete(answer.colors));
    Ok(Colorings { count: answer.count.to_string(), example })
}

/// The islands so far, taken together.
struct Answer {
    count: Big,
    colors: Vec<usize>,
}

impl Answer {
    fn is_zero(&self) -> bool {
        self.count.is_zero()
    }

    fn include(&mut self, regions: &[usize], (count, colors): Found) {
        self.count = self.count.times(&count);
        regions.iter().zip(colors).for_each(|(&region, color)| self.colors[region] = color);
    }
}

fn too_wide(need: f64, limit: f64) -> Error {
    let need = match need {
        _ if need > 1e9 => "over a billion".into(),
        _ if need >= 10.0 => format!("about {need:.0}"),
        _ if need >= 0.1 => format!("about {need:.2}"),
        _ => format!("about {need:.4}"),
    };
    Error::refusal(format!(
        "the map is too wide: it would need {need} GiB of memory, and {limit} is allowed"
    ))
}
