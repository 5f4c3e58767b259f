//! Prices, and the bound that they give.

use crate::sudoku::candidates::Candidates;
use crate::sudoku::grid::{units_of, Weights, UNITS};

/// Prices, values and slacks are counted in 1024ths of a point.
const POINT_BITS: i32 = 10;
pub const POINT: i32 = 1 << POINT_BITS;

/// With prices held within this, no sum passes 2^31, and no real slack reaches `ABSENT`.
const MAX_PRICE: i32 = 3 << 20;
const ABSENT: i32 = 1 << 25;

/// A float's bits are nearly its logarithm: they grow by 2^23 each time that it doubles. That
/// is all the exponential and logarithm that steering needs, and quicker than the true ones.
const DOUBLING_BITS: i32 = 23;
const BITS_OF_ONE: i32 = 127 << DOUBLING_BITS;

/// No vote starts below 2^-24, so that scaling can still revive it.
const MOST_HALVINGS: i32 = 24;

/// Passes of scaling for each adjustment of the prices.
const PASSES: usize = 8;

/// For each cell and digit.
pub type Votes = [[f32; 9]; 81];

/// For each unit and digit.
#[derive(Clone)]
pub struct Prices([[i32; 9]; 27]);

/// What prices make of some candidates.
pub struct Quote {
    pub bound: i32,
    pub slacks: [[i32; 9]; 81],
}

impl Prices {
    pub const FREE: Prices = Prices([[0; 9]; 27]);

    pub fn quote(&self, candidates: &Candidates, weights: &Weights) -> Quote {
        let mut values = [[0; 9]; 81];
        for (cell, values) in values.iter_mut().enumerate() {
            let weight = i32::from(weights[cell / 9][cell % 9]) * POINT;
            let [row, column, square] = units_of(cell).map(|unit| &self.0[unit]);
            for digit in 0..9 {
                let value =
                    weight * (digit as i32 + 1) - row[digit] - column[digit] - square[digit];
                values[digit] = if candidates.has(cell, digit) { value } else { -2 * ABSENT };
            }
        }
        let mut quote = Quote { bound: self.0.iter().flatten().sum(), slacks: values };
        for values in &mut quote.slacks {
            let best = values.iter().copied().fold(i32::MIN, i32::max);
            quote.bound += best;
            values.iter_mut().for_each(|value| *value = best - *value);
        }
        quote
    }

    /// Moves the prices toward those at which every digit gets one vote in every unit.
    ///
    /// At *sharpness* s, a vote halves with each 2^-s points of slack. Blunt votes move prices
    /// far, and sharp ones bring the bound close.
    pub fn adjust(&mut self, quote: &Quote, sharpness: i32) -> Votes {
        let shift = DOUBLING_BITS - POINT_BITS + sharpness;
        let most_slack = (MOST_HALVINGS << DOUBLING_BITS) >> shift;
        let mut votes = [[0.0; 9]; 81];
        for (votes, slacks) in votes.iter_mut().zip(&quote.slacks) {
            for (vote, &slack) in votes.iter_mut().zip(slacks) {
                let bits = BITS_OF_ONE - (slack.min(most_slack) << shift);
                *vote = if slack < ABSENT { f32::from_bits(bits as u32) } else { 0.0 };
            }
        }
        let scales = balance(&mut votes);
        for (price, scale) in self.0.iter_mut().flatten().zip(scales.iter().flatten()) {
            let logarithm = (scale.to_bits() as i32).wrapping_sub(BITS_OF_ONE);
            let cut = ((logarithm >> (shift - 1)) + 1) >> 1;
            // That is rounded to the nearest. Going a quarter too far gets there sooner.
            *price = (*price - cut - cut / 4).clamp(-MAX_PRICE, MAX_PRICE);
        }
        votes
    }
}

/// Scales the votes so that they add up to one in each cell, then for each digit of each row,
/// column and box, over and over. Returns what each unit's digit was scaled by in all.
fn balance(votes: &mut Votes) -> [[f32; 9]; 27] {
    const NEVER_ZERO: f32 = 1e-20;
    let mut totals = [[1.0; 9]; 27];
    for _ in 0..PASSES {
        for votes in votes.iter_mut() {
            let scale = 1.0 / votes.iter().sum::<f32>();
            votes.iter_mut().for_each(|vote| *vote *= scale);
        }
        for (cells, total) in UNITS.iter().zip(&mut totals) {
            let mut sums = [NEVER_ZERO; 9];
            for &cell in cells {
                (0..9).for_each(|digit| sums[digit] += votes[cell][digit]);
            }
            let scales = sums.map(f32::recip);
            (0..9).for_each(|digit| total[digit] *= scales[digit]);
            for &cell in cells {
                (0..9).for_each(|digit| votes[cell][digit] *= scales[digit]);
            }
        }
    }
    totals
}
