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
use market::{Market, Prices, POINT};
use split::Splitter;
use std::iter;

/// At this sharpness, the bound is within a small part of a point of the best that it can be.
const SHARPEST: i32 = 7;

/// The bluntest votes halve with a slack of the heaviest weight over 2 to this power. All of that
/// cell's digits then get some vote.
const BLUNTNESS: i32 = 3;

/// A dive this long settles nearly every grid. Once one has not, branching does better, so each
/// later case gets only a part of it.
const GUESSES: u32 = 100;
const LATER_DIVISOR: u32 = 3;

/// Light weights seldom need a second adjustment at each sharpness. Those from here up get one.
const HEAVY: u8 = 16;

/// A later case is close to being ruled out, which is worth this many adjustments at each.
const LATER_REPEATS: usize = 3;

/// A table's weights, made light, and how to work on it.
#[derive(Clone, Copy)]
pub struct Search {
    weights: Weights,
    heaviest: u8,
    pub guesses: u32,
    instructions: Instructions,
}

/// A part of the search, in which no completion scores more than `ceiling`.
#[derive(Clone)]
struct Case {
    candidates: Candidates,
    prices: Prices,
    ceiling: i32,
}

/// How hard to work on a case: the sharpness of each adjustment, and the guesses of the dive.
struct Effort {
    schedule: Vec<i32>,
    guesses: u32,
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
        // For AVX-512 the compiler would gather across cells, which is far slower.
        let instructions = instructions.min(Instructions::Avx2);
        Search { weights, heaviest, guesses: GUESSES, instructions }
    }

    /// Some completion. Where all score the same, the search ends at the first.
    pub fn any(&self, candidates: Candidates) -> Option<Grid> {
        Search { weights: [[0; 9]; 9], heaviest: 0, ..*self }.best(candidates)
    }

    pub fn best(&self, candidates: Candidates) -> Option<Grid> {
        let doublings = u32::from(self.heaviest.max(2)).next_power_of_two().trailing_zeros();
        let bluntest = BLUNTNESS - doublings as i32;
        let effort = |repeats: usize, guesses: u32| {
            let schedule =
                (bluntest..=SHARPEST).flat_map(|sharpness| iter::repeat(sharpness).take(repeats));
            Effort { schedule: schedule.collect(), guesses }
        };
        let mut current = effort(if self.heaviest < HEAVY { 1 } else { 2 }, self.guesses);

        let mut market = Market::new(self.weights, self.instructions);
        let mut findings = Findings { weights: self.weights, best: None, goal: 0 };
        let mut splitter = Splitter::new(self.heaviest, bluntest);
        let ceiling = DIGIT_SUM * i32::from(self.heaviest);
        let mut cases = vec![Case { candidates, prices: Prices::FREE, ceiling }];
        while let Some(mut case) = cases.pop() {
            if self.settles(&mut case, &mut market, &mut findings, &current) {
                continue;
            }
            if findings.best.is_none() && self.heaviest > 0 {
                // Is there any completion? Without weights, the search goes straight at that.
                findings.offer(self.any(candidates)?);
            }
            let halves = splitter.halves(case.candidates, &case.prices, &mut market);
            cases.extend(halves.map(|candidates| Case { candidates, ..case.clone() }));
            current = effort(LATER_REPEATS, self.guesses / LATER_DIVISOR);
        }
        findings.best
    }

    /// Adjusts the prices, and dives. Says whether that is the end of the case.
    fn settles(
        &self,
        case: &mut Case,
        market: &mut Market,
        findings: &mut Findings,
        effort: &Effort,
    ) -> bool {
        if case.ceiling < findings.goal || !case.candidates.settle() {
            return true;
        }
        let floor = findings.goal * POINT;
        let bound = market.trade(&mut case.prices, &case.candidates, &effort.schedule, floor);
        let mut dive = Dive {
            findings,
            quote: &market.quote,
            ceiling: case.ceiling.min(bound.div_euclid(POINT)),
            guesses_left: effort.guesses,
            instructions: self.instructions,
        };
        let is_settled =
            !dive.prune(&mut case.candidates, 0) || dive.descend(case.candidates).is_ok();
        case.ceiling = dive.ceiling;
        is_settled
    }
}
