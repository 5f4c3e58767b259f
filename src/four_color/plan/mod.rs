//! Chooses the order in which the pieces of an island are joined, and tells what that will cost.
//!
//! `orders` gives greedy trees, `tournament` improves them by rotations (`tree`) under the costs
//! that `estimate` guesses, and `steps` turns the best into a list of joins. For a square:
//!
//! ```text
//!        rim {}             step   regions   kept    inputs
//!       /      \            0      a c b     a c
//!    {a, c}    {a, c}       1      a c d     a c
//!    /   \      /   \       2      a c               0 and 1
//!  a-b   b-c  a-d   d-c
//! ```

mod estimate;
mod orders;
mod steps;
mod tournament;
mod tree;

pub use estimate::Estimator;
pub use steps::{Schedule, Step};
pub use tournament::Tournament;

use super::big::DIGIT_BITS;
use super::tables::{Ranker, Shape, TILE_BYTES};
use super::{graph::Graph, Effort, Settings, GIB};
use std::mem::size_of;
use tree::Tree;

/// What the process takes beside its tables.
const BASE_BYTES: f64 = 4e6;

/// A tile lists colorings where a table lists patterns, so it can be this many times the size.
const TILE_FACTOR: f64 = 8.0;

/// A guess of more than this many times the limit is not worth making exact.
const GUESS_ERROR: f64 = 100.0;

/// The most arcs in all the rankers of a plan. They take about a second to make.
const MOST_ARCS: usize = 30_000_000;

pub struct Plan {
    pub schedule: Schedule,
    /// One for each step.
    pub details: Vec<Details>,
    /// The order of the steps that keeps the fewest bytes at once.
    pub order: Vec<usize>,
    pub effort: Effort,
    /// In all the tables that exist at once.
    pub most_digits: usize,
}

pub struct Details {
    pub shape: Shape,
    pub ranker: Ranker,
    pub terms: f64,
    pub effort: Effort,
    pub is_tiled: bool,
}

impl Plan {
    /// The plan, or else about how many bytes it would need.
    pub fn new<const W: usize>(
        graph: &Graph<W>,
        tree: &Tree<W>,
        estimator: &Estimator,
        settings: &Settings,
    ) -> Result<Plan, f64> {
        let schedule = Schedule::new(&graph.neighbors, tree, estimator);
        let (steps, limit) = (&schedule.steps, settings.memory * GIB);
        let guesses: Vec<f64> =
            steps.iter().map(|step| schedule.patterns(step.rim(), estimator)).collect();
        let guess = bytes(arrange(steps, &guesses).1, &guesses, settings);
        if guess > GUESS_ERROR * limit {
            return Err(guess);
        }

        let (mut details, mut arcs_left) =
            (Vec::<Details>::new(), MOST_ARCS.min((limit / 2.0 / Ranker::BYTES_PER_ARC) as usize));
        let too_wide = if guess > limit { guess } else { f64::INFINITY };
        for (place, step) in steps.iter().enumerate() {
            let shape =
                Shape::new(&schedule.neighbors, &step.regions, settings.colors).ok_or(too_wide)?;
            let ranker = Ranker::new(&shape, step.kept, &mut arcs_left).ok_or(too_wide)?;
            // The guess of the entries is now known to be off by this factor.
            let factor = ranker.len as f64 / guesses[place];
            let terms = factor * schedule.patterns(&step.regions, estimator);
            let (effort, is_tiled) = schedule.effort(step, estimator);
            details.push(Details { shape, ranker, terms, effort: 1.0 + factor * effort, is_tiled });
        }
        let entries: Vec<f64> = details.iter().map(|details| details.ranker.len as f64).collect();
        let (order, most_digits) = arrange(steps, &entries);
        let need = bytes(most_digits, &entries, settings)
            + details.iter().map(|details| details.ranker.bytes()).sum::<f64>();
        let effort = details.iter().map(|details| details.effort).sum();
        if need > limit {
            return Err(need);
        }
        Ok(Plan { schedule, details, order, effort, most_digits: most_digits as usize })
    }
}

/// What a count takes with tables of these entries, of which so many digits exist at once.
fn bytes(digits: f64, entries: &[f64], settings: &Settings) -> f64 {
    let tables = digits * size_of::<u32>() as f64;
    // A coloring needs a bit for each entry of every table.
    let flags = if settings.wants_coloring { entries.iter().sum::<f64>() / 8.0 } else { 0.0 };
    BASE_BYTES + tables + TILE_BYTES.min(TILE_FACTOR * tables) + flags
}

/// Orders the steps so that the hungrier of two inputs is made first. Returns that order, and the
/// most digits that tables with these entries take at once.
fn arrange(steps: &[Step], entries: &[f64]) -> (Vec<usize>, f64) {
    let digits = |step: usize| entries[step] * (steps[step].bits as usize / DIGIT_BITS + 1) as f64;
    let (mut peaks, mut inputs) = (Vec::<f64>::new(), Vec::new());
    for (place, step) in steps.iter().enumerate() {
        let mut sorted = step.inputs.clone();
        sorted.sort_by(|&a, &b| (peaks[b] - digits(b)).total_cmp(&(peaks[a] - digits(a))));
        let (mut held, mut peak) = (0.0, 0.0_f64);
        for &input in &sorted {
            peak = peak.max(held + peaks[input]);
            held += digits(input);
        }
        peaks.push(peak.max(held + digits(place)));
        inputs.push(sorted);
    }
    let (mut order, mut stack) = (Vec::new(), vec![steps.len() - 1]);
    while let Some(step) = stack.pop() {
        order.push(step);
        stack.extend(&inputs[step]);
    }
    order.reverse();
    (order, peaks[steps.len() - 1])
}
