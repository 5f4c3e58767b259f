//! Finds the best of very many completions, by bounding their scores instead of visiting them.
//!
//! **The bound.** Forget the rules, and each cell would take its best digit: a bound, but a poor
//! one. Now put a *price* on each digit in each *unit* (row, column or box), and let a *candidate*,
//! a digit in a cell, be worth
//!
//! ```text
//! value = weight x digit - its prices in the cell's row, column and box
//! ```
//!
//! A completion has each digit once in each unit, so it pays every price exactly once:
//!
//! ```text
//! score = all prices + the values that it chooses
//!      <= all prices + each cell's best value       = the bound
//! ```
//!
//! That holds for any prices at all (it is a Lagrangian relaxation). Take one row of two cells, of
//! weights 3 and 1, to fill with a 1 and a 2. Without prices both want the 2, and the bound is 8.
//! Price the 2 at 2 points: the values become (3, 4) and (1, 0), and the bound is 2 + 4 + 1 = 7,
//! which is the best score. A candidate's *slack* is how far its value falls short of its cell's
//! best, so a completion scores the bound less its slacks.
//!
//! **The prices** (`market`). Let each cell spread one *vote* over its candidates, mostly on those
//! with little slack. A digit that gets more than one vote in a unit is too cheap there, and one
//! that gets less is too dear. Scaling the votes until all sums are one (Sinkhorn's method) says
//! by how much. Only the votes are floats. Prices are integers, so the bound is always exact.
//!
//! **The search** (`dive`, `split`). Backtrack for a completion that reaches the bound,
//! rounded down. Nearly every candidate has too much slack for that, so this *dive* is short, and
//! what it finds is proved best. If there is none, aim lower. If the dive drags on, pick a
//! candidate on which the votes are split, and solve the *cases* with it and without it, at new
//! prices. That is branch and bound.

mod dive;
mod market;
mod split;

use super::candidates::Candidates;
use super::grid::{Grid, Weights, DIGIT_SUM};
use crate::Instructions;
use dive::{Dive, Findings};
use market::{Prices, Votes, POINT};
use split::Splitter;

/// At this sharpness, the bound is within a small part of a point of the best that it can be.
const SHARPEST: i32 = 7;

/// A dive this long settles nearly every grid. Past it, branching does better.
const GUESSES: u32 = 100;

/// Tables with a weight of this much need two adjustments at each sharpness from the start.
const HEAVY: u8 = 16;

/// A table's weights, made light, and how hard to work on it.
#[derive(Clone, Copy)]
pub struct Search {
    weights: Weights,
    heaviest: u8,
    guesses: u32,
    instructions: Instructions,
}

/// A part of the search, in which no completion scores more than `ceiling`.
#[derive(Clone)]
struct Case {
    candidates: Candidates,
    prices: Prices,
    ceiling: i32,
}

/// The prices are adjusted from this sharpness up, so many times at each.
#[derive(Clone, Copy)]
struct Schedule {
    bluntest: i32,
    repeats: usize,
}

impl Search {
    /// To lower all weights alike, or to divide them all, changes no ranking of completions. And
    /// with lighter weights, rounding the bound down gains more.
    pub fn new(weights: &Weights, instructions: Instructions) -> Search {
        let all = || weights.iter().flatten().copied();
        let lightest = all().fold(u8::MAX, u8::min);
        let divides = |divisor: &u8| all().all(|weight| (weight - lightest) % divisor == 0);
        let divisor = (1..=u8::MAX).rev().find(divides).unwrap_or(1);
        let weights = weights.map(|row| row.map(|weight| (weight - lightest) / divisor));
        let heaviest = weights.iter().flatten().copied().fold(0, u8::max);
        Search { weights, heaviest, guesses: GUESSES, instructions }
    }

    /// Some completion. Where all score the same, the search ends at the first.
    pub fn any(&self, candidates: Candidates) -> Option<Grid> {
        Search { weights: [[0; 9]; 9], heaviest: 0, ..*self }.best(candidates)
    }

    pub fn best(&self, candidates: Candidates) -> Option<Grid> {
        // Begin so blunt that all the heaviest cell's digits get a vote: -1 for weights of 9 to 16.
        let doublings = u32::from(self.heaviest.max(2)).next_power_of_two().trailing_zeros();
        let bluntest = 3 - doublings as i32;
        let mut schedule =
            Schedule { bluntest, repeats: if self.heaviest < HEAVY { 1 } else { 2 } };
        let mut findings = Findings { weights: self.weights, best: None, goal: 0 };
        let mut splitter = Splitter::new(self.weights, self.heaviest, SHARPEST + bluntest.min(0));
        let ceiling = DIGIT_SUM * i32::from(self.heaviest);
        let mut cases = vec![Case { candidates, prices: Prices::FREE, ceiling }];
        while let Some(mut case) = cases.pop() {
            if let Some(votes) = self.attempt(&mut case, &mut findings, schedule) {
                if findings.best.is_none() && self.heaviest > 0 {
                    findings.offer(self.any(candidates)?);
                }
                let halves = splitter.halves(case.candidates, &case.prices, &votes);
                cases.extend(halves.map(|candidates| Case { candidates, ..case.clone() }));
            }
            // A case inherits its parent's prices, so it can begin sharper.
            schedule = Schedule { bluntest: bluntest + 2, repeats: 2 };
        }
        findings.best
    }

    /// Adjusts the prices, and dives. Unless that settles the case, returns the last votes.
    fn attempt(
        &self,
        case: &mut Case,
        findings: &mut Findings,
        schedule: Schedule,
    ) -> Option<Votes> {
        if !case.candidates.settle() {
            return None;
        }
        let mut quote = case.prices.quote(&case.candidates, &findings.weights);
        let mut votes = [[0.0; 9]; 81];
        for sharpness in
            (schedule.bluntest..=SHARPEST).flat_map(|sharpness| vec![sharpness; schedule.repeats])
        {
            votes = case.prices.adjust(&quote, sharpness);
            quote = case.prices.quote(&case.candidates, &findings.weights);
            case.ceiling = case.ceiling.min(quote.bound.div_euclid(POINT));
            if case.ceiling < findings.goal {
                return None;
            }
        }
        let mut dive =
            Dive { findings, quote: &quote, ceiling: case.ceiling, guesses_left: self.guesses };
        let is_settled =
            !dive.prune(&mut case.candidates, 0) || dive.descend(case.candidates).is_ok();
        case.ceiling = dive.ceiling;
        (!is_settled).then_some(votes)
    }
}
