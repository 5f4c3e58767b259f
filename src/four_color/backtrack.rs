//! Backtracking, for dense maps, which have few colorings.
//!
//! All that the future needs of the past is where each color is *banned*. The search colors forced
//! regions at once, counts apart the *parts* into which the uncolored regions fall, and remembers
//! each part's count. Colors with the same bans are alike, so only one of them is tried.

use super::big::Big;
use super::graph::{self, Graph};
use super::memo::Memo;
use super::set::Set;
use super::{Effort, Found, Settings};
use crate::Instructions;
use std::{io, mem, thread};

/// A call's effort: a fixed part, and a part for each region, color and word of a set.
const CALL_EFFORT: Effort = 100.0;
const REGION_EFFORT: Effort = 5.0;
const WORD_EFFORT: Effort = 0.3;

/// The search goes a call deeper for each region, so a large map gets a stack of its own.
const SHALLOW_REGIONS: usize = 256;
const DEEP_STACK_BYTES: usize = 64 << 20;

/// Some uncolored regions, and for each color in use, those of them where it is banned.
#[derive(Clone)]
struct Part<const W: usize> {
    regions: Set<W>,
    bans: Vec<Set<W>>,
}

pub struct Backtracker<'a, const W: usize> {
    graph: &'a Graph<W>,
    colors: usize,
    wants_coloring: bool,
    instructions: Instructions,
    memo: Memo<W>,
    effort_left: Effort,
}

impl<'a, const W: usize> Backtracker<'a, W> {
    pub fn new(graph: &'a Graph<W>, settings: &Settings, bytes: usize) -> Self {
        let Settings { colors, wants_coloring, instructions, .. } = *settings;
        Backtracker {
            graph,
            colors,
            wants_coloring,
            instructions,
            memo: Memo::new(bytes),
            effort_left: 0.0,
        }
    }

    /// Searches from the top, with what it remembers of earlier tries, until the effort is spent.
    pub fn attempt(&mut self, effort: Effort) -> io::Result<Option<Found>> {
        if effort == 0.0 {
            return Ok(None);
        }
        let whole = Part { regions: Set::of(0..self.graph.len()), bans: Vec::new() };
        let is_shallow = self.graph.len() <= SHALLOW_REGIONS;
        let search = || {
            self.effort_left = effort;
            let count = self.count(whole.clone())?;
            self.effort_left = Effort::INFINITY;
            let colors = (self.wants_coloring && !count.is_zero()).then(|| self.coloring(whole));
            Some((count, colors.unwrap_or_default()))
        };
        if is_shallow {
            return Ok(search());
        }
        thread::scope(|scope| {
            let deep = thread::Builder::new().stack_size(DEEP_STACK_BYTES);
            Ok(deep.spawn_scoped(scope, search)?.join().expect("the search does not panic"))
        })
    }

    /// `None` if the effort runs out.
    fn count(&mut self, mut part: Part<W>) -> Option<Big> {
        self.spend(&part)?;
        loop {
            let (with_a_choice, with_two) = self.choices(&part);
            if with_a_choice != part.regions {
                return Some(Big::default());
            }
            match (with_a_choice - with_two).iter().next() {
                Some(forced) => self.paint(forced, part.first_free(forced), &mut part),
                None => break,
            }
        }
        let connected = match part.regions.iter().next() {
            Some(start) => graph::reach(&self.graph.around, start, part.regions),
            None => return Some(Big::small(1)),
        };
        if connected == part.regions {
            return self.count_connected(part);
        }
        let ways = self.count_connected(part.split_off(connected))?;
        Some(if ways.is_zero() { ways } else { ways.times(&self.count(part)?) })
    }

    fn count_connected(&mut self, mut part: Part<W>) -> Option<Big> {
        part.bans.iter_mut().for_each(|bans| *bans = *bans & part.regions);
        part.bans.retain(|bans| !bans.is_empty());
        let unused = self.colors - part.bans.len();
        if part.regions.len() == 1 {
            return Some(Big::small(unused));
        }
        part.bans.sort_unstable();
        if let Some(count) = self.memo.get(part.regions, &part.bans) {
            return Some(count);
        }
        let (region, mut total, mut color) = (self.tightest(&part), Big::default(), 0);
        while color < self.colors {
            let bans = part.bans.get(color);
            let alike =
                bans.map_or(unused, |bans| part.bans.iter().filter(|&other| other == bans).count());
            if part.is_free(region, color) {
                let ways = self.count(self.painted(region, color, &part))?;
                if !ways.is_zero() {
                    total.add_product(&ways, &Big::small(alike));
                }
            }
            color += alike;
        }
        self.memo.insert(part.regions, &part.bans, &total);
        Some(total)
    }

    /// Retraces the search, and always takes a color that leaves some way to go on.
    fn coloring(&mut self, whole: Part<W>) -> Vec<usize> {
        let (mut colors, mut parts) = (vec![0; self.graph.len()], vec![whole]);
        while let Some(mut part) = parts.pop() {
            let forced = (part.regions - self.choices(&part).1).iter().next();
            let (region, color) = match (forced, part.regions.iter().next()) {
                (Some(region), _) => (region, part.first_free(region)),
                (None, Some(start)) => {
                    let connected =
                        part.split_off(graph::reach(&self.graph.around, start, part.regions));
                    parts.push(mem::replace(&mut part, connected));
                    let region = self.tightest(&part);
                    let mut free = (0..self.colors).filter(|&color| part.is_free(region, color));
                    let goes_on = |&color: &usize| {
                        let ways = self.count(self.painted(region, color, &part));
                        ways.map_or(false, |ways| !ways.is_zero())
                    };
                    (region, free.find(goes_on).expect("the count is not 0"))
                }
                (None, None) => continue,
            };
            colors[region] = color;
            self.paint(region, color, &mut part);
            parts.push(part);
        }
        colors
    }

    fn spend(&mut self, part: &Part<W>) -> Option<()> {
        let each = REGION_EFFORT + WORD_EFFORT * (W + 2 * part.bans.len()) as Effort;
        self.effort_left -= CALL_EFFORT + each * part.regions.len() as Effort;
        (self.effort_left > 0.0).then_some(())
    }

    /// The regions with at least one color left, and those with at least two.
    fn choices(&self, part: &Part<W>) -> (Set<W>, Set<W>) {
        let (mut one, mut two) = match self.colors - part.bans.len() {
            0 => (Set::EMPTY, Set::EMPTY),
            1 => (part.regions, Set::EMPTY),
            _ => return (part.regions, part.regions),
        };
        for &bans in &part.bans {
            (one, two) = (one | (part.regions - bans), two | (one - bans));
        }
        (one, two)
    }

    /// The region with the most uncolored neighbors, where bans count for much too.
    fn tightest(&self, part: &Part<W>) -> usize {
        self.instructions.run(
            #[inline(always)]
            || {
                let mut best = 0;
                for region in part.regions.iter() {
                    let bans: usize =
                        part.bans.iter().map(|bans| usize::from(bans.has(region))).sum();
                    let merit = self.graph.neighbors_in(region, &part.regions) * (1 + bans * bans);
                    best = best.max((merit as u64) << 32 | region as u64);
                }
                best as u32 as usize
            },
        )
    }

    /// The color is one in use, or the first that is not.
    fn paint(&self, region: usize, color: usize, part: &mut Part<W>) {
        part.regions.remove(region);
        match part.bans.get_mut(color) {
            Some(bans) => *bans = *bans | self.graph.around[region],
            None => part.bans.push(self.graph.around[region]),
        }
    }

    fn painted(&self, region: usize, color: usize, part: &Part<W>) -> Part<W> {
        let mut part = part.clone();
        self.paint(region, color, &mut part);
        part
    }
}

impl<const W: usize> Part<W> {
    fn is_free(&self, region: usize, color: usize) -> bool {
        self.bans.get(color).map_or(true, |bans| !bans.has(region))
    }

    fn first_free(&self, region: usize) -> usize {
        self.bans.iter().take_while(|bans| bans.has(region)).count()
    }

    fn split_off(&mut self, regions: Set<W>) -> Part<W> {
        self.regions = self.regions - regions;
        Part { regions, bans: self.bans.clone() }
    }
}
