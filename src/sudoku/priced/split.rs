//! Chooses the candidate to branch on: one that lowers the bound both when taken and when dropped.

use super::market::{Prices, Votes, POINT};
use crate::sudoku::candidates::Candidates;
use crate::sudoku::grid::Weights;

/// The candidates that are tried out. With half as many, some grids take ten times as long.
const PROBES: usize = 20;

/// Some doubt remains of any open cell, so that its record still counts.
const LEAST_DOUBT: f32 = 0.001;

/// Falls of the bound are in units of the heaviest weight. They count for at least this and
/// for about one at most, so that neither half alone decides.
const LEAST_FALL: f32 = 0.01;

/// The first record is better than most, so that each candidate gets its turn.
const UNTRIED_FALL: f32 = 0.1;

pub struct Splitter {
    weights: Weights,
    unit: f32,
    sharpness: i32,
    /// For each candidate, the mean fall when it was last tried out.
    records: [[f32; 9]; 81],
}

impl Splitter {
    pub fn new(weights: Weights, heaviest: u8, sharpness: i32) -> Splitter {
        let unit = f32::from(heaviest.max(1)) * POINT as f32;
        Splitter { weights, unit, sharpness, records: [[UNTRIED_FALL; 9]; 81] }
    }

    /// The candidates without and with the chosen one, which needs an open cell. Only the
    /// promising are tried out: those with a vote near a half, and a good record.
    pub fn halves(
        &mut self,
        candidates: Candidates,
        prices: &Prices,
        votes: &Votes,
    ) -> [Candidates; 2] {
        let mut shortlist = Vec::new();
        for cell in candidates.open() {
            let favorite = candidates.at(cell).max_by_key(|&digit| votes[cell][digit].to_bits());
            let digit = favorite.unwrap_or(0);
            let doubt = votes[cell][digit] * (1.0 - votes[cell][digit]) + LEAST_DOUBT;
            shortlist.push((doubt * self.records[cell][digit], cell, digit));
        }
        shortlist.sort_by(|a, b| b.0.total_cmp(&a.0));
        let before = self.bound(candidates, prices);
        let tried = shortlist.into_iter().take(PROBES).map(|(_, cell, digit)| {
            let halves = [candidates.without(cell, digit), candidates.with(cell, digit)];
            let falls =
                halves.map(|half| (before - self.bound(half, prices)).clamp(0.0, 1.0) + LEAST_FALL);
            self.records[cell][digit] = (falls[0] * falls[1]).sqrt();
            (self.records[cell][digit], halves)
        });
        tried.max_by(|a, b| a.0.total_cmp(&b.0)).expect("a dive had to guess").1
    }

    /// The bound after one adjustment of the prices.
    fn bound(&self, mut candidates: Candidates, prices: &Prices) -> f32 {
        if !candidates.settle() {
            return f32::MIN;
        }
        let mut prices = prices.clone();
        prices.adjust(&prices.quote(&candidates, &self.weights), self.sharpness);
        prices.quote(&candidates, &self.weights).bound as f32 / self.unit
    }
}
