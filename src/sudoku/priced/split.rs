//! Chooses the candidate to branch on: one that lowers the bound both when taken and when dropped.

use super::market::{Market, Prices, POINT};
use crate::sudoku::candidates::Candidates;

/// The candidates that are tried out. With half as many, some grids take ten times as long.
const PROBES: usize = 20;

/// A probe adjusts the prices at these sharpnesses above the bluntest. They must be blunt: sharp
/// votes move a price by a few points at most, so under heavy weights every half would look alike.
const PROBE_SHARPNESSES: [i32; 2] = [3, 5];

/// Some doubt remains of any open cell, so that its record still counts.
const LEAST_DOUBT: f32 = 0.001;

/// Falls of the bound are in units of the heaviest weight. They count for at least this and for
/// about one at most, so that neither half alone decides.
const LEAST_FALL: f32 = 0.01;

/// The first record is better than most, so that each candidate gets its turn.
const UNTRIED_FALL: f32 = 0.3;

pub struct Splitter {
    unit: f32,
    schedule: [i32; 2],
    /// For each candidate, the mean fall when it was last tried out.
    records: [[f32; 9]; 81],
}

impl Splitter {
    pub fn new(heaviest: u8, bluntest: i32) -> Splitter {
        let unit = f32::from(heaviest.max(1)) * POINT as f32;
        let schedule = PROBE_SHARPNESSES.map(|above| bluntest + above);
        Splitter { unit, schedule, records: [[UNTRIED_FALL; 9]; 81] }
    }

    /// The candidates with and without the chosen one, the more promising last. Some cell must be
    /// open. Only a few are tried out: those with a vote near a half, and a good record.
    pub fn halves(
        &mut self,
        candidates: Candidates,
        prices: &Prices,
        market: &mut Market,
    ) -> [Candidates; 2] {
        let mut shortlist = Vec::new();
        for cell in candidates.open() {
            let votes = &market.votes[cell];
            let digit =
                candidates.at(cell).max_by_key(|&digit| votes[digit].to_bits()).unwrap_or(0);
            let doubt = votes[digit] * (1.0 - votes[digit]) + LEAST_DOUBT;
            shortlist.push((doubt * self.records[cell][digit], cell, digit));
        }
        shortlist.sort_by(|a, b| b.0.total_cmp(&a.0));

        let mut bound = |mut half: Candidates| {
            if !half.settle() {
                return f32::MIN;
            }
            market.trade(&mut prices.clone(), &half, &self.schedule, i32::MIN);
            market.quote.bound as f32 / self.unit
        };
        let before = bound(candidates);
        let tried = shortlist.into_iter().take(PROBES).map(|(_, cell, digit)| {
            let mut halves = [candidates.without(cell, digit), candidates.with(cell, digit)];
            let [without, with] =
                halves.map(|half| (before - bound(half)).clamp(0.0, 1.0) + LEAST_FALL);
            halves.rotate_left(usize::from(without < with));
            self.records[cell][digit] = (without * with).sqrt();
            (self.records[cell][digit], halves)
        });
        tried.max_by(|a, b| a.0.total_cmp(&b.0)).expect("a dive had to guess").1
    }
}
