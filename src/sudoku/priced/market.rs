//! Prices, and the bound that they give.

use crate::sudoku::candidates::Candidates;
use crate::sudoku::grid::{units_of, Weights, UNITS};
use crate::Instructions;
use std::ops::{Add, Div, Mul};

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

/// Something for each digit, and room after them to fill a vector. No cell has those candidates.
pub type ByDigit<T> = [T; WIDTH];
pub const WIDTH: usize = 16;

/// For each cell.
pub type Votes = [ByDigit<f32>; 81];

/// For each unit.
#[derive(Clone)]
pub struct Prices([ByDigit<i32>; 27]);

/// What prices make of some candidates.
#[repr(C)]
pub struct Quote {
    pub slacks: [ByDigit<i32>; 81],
    pub bound: i32,
}

/// Adjusts prices under one table of weights, and keeps the latest quote and votes.
#[repr(C, align(64))]
pub struct Market {
    pub votes: Votes,
    pub quote: Quote,
    pub weights: Weights,
    instructions: Instructions,
}

impl Market {
    pub fn new(weights: Weights, instructions: Instructions) -> Market {
        let quote = Quote { bound: 0, slacks: [[0; WIDTH]; 81] };
        Market { votes: [[0.0; WIDTH]; 81], quote, weights, instructions }
    }

    /// Adjusts the prices once at each sharpness, or until the bound is below `floor`. Returns the
    /// least bound that it met.
    pub fn trade(
        &mut self,
        prices: &mut Prices,
        candidates: &Candidates,
        schedule: &[i32],
        floor: i32,
    ) -> i32 {
        self.instructions.run(
            #[inline(always)]
            || {
                let (mut schedule, mut least) = (schedule.iter(), i32::MAX);
                loop {
                    prices.quote(candidates, &self.weights, &mut self.quote);
                    least = least.min(self.quote.bound);
                    match schedule.next().filter(|_| least >= floor) {
                        Some(&sharpness) => prices.adjust(&self.quote, sharpness, &mut self.votes),
                        None => return least,
                    }
                }
            },
        )
    }
}

impl Prices {
    pub const FREE: Prices = Prices([[0; WIDTH]; 27]);

    #[inline(always)]
    fn quote(&self, candidates: &Candidates, weights: &Weights, quote: &mut Quote) {
        quote.bound = self.0.iter().flat_map(|prices| &prices[..9]).sum();
        for (cell, slacks) in quote.slacks.iter_mut().enumerate() {
            let weight = i32::from(weights[cell / 9][cell % 9]) * POINT;
            let [row, column, square] = units_of(cell);
            let (row, column, square) = (&self.0[row], &self.0[column], &self.0[square]);
            let mut values = [0; WIDTH];
            for digit in 0..WIDTH {
                let value =
                    weight * (digit as i32 + 1) - row[digit] - column[digit] - square[digit];
                values[digit] = if candidates.has(cell, digit) { value } else { -2 * ABSENT };
            }
            let best = values.iter().copied().fold(i32::MIN, i32::max);
            quote.bound += best;
            *slacks = zip([best; WIDTH], values, |best, value| best - value);
        }
    }

    /// Moves the prices toward those at which every digit gets one vote in every unit.
    ///
    /// At *sharpness* s, a vote halves with each 2^-s points of slack. Blunt votes move prices
    /// far, and sharp ones bring the bound close.
    #[inline(always)]
    fn adjust(&mut self, quote: &Quote, sharpness: i32, votes: &mut Votes) {
        let shift = DOUBLING_BITS - POINT_BITS + sharpness;
        let most_slack = (MOST_HALVINGS << DOUBLING_BITS) >> shift;
        for (votes, slacks) in votes.iter_mut().zip(&quote.slacks) {
            for (vote, &slack) in votes.iter_mut().zip(slacks) {
                let bits = BITS_OF_ONE - (slack.min(most_slack) << shift);
                *vote = if slack < ABSENT { f32::from_bits(bits as u32) } else { 0.0 };
            }
        }
        for (prices, scales) in self.0.iter_mut().zip(&balance(votes)) {
            for (price, scale) in prices.iter_mut().zip(scales) {
                let logarithm = (scale.to_bits() as i32).wrapping_sub(BITS_OF_ONE);
                let cut = ((logarithm >> (shift - 1)) + 1) >> 1;
                // That is rounded to the nearest. Going a quarter too far gets there sooner.
                *price = (*price - cut - cut / 4).clamp(-MAX_PRICE, MAX_PRICE);
            }
        }
    }
}

/// Scales the votes so that they add up to one in each cell, then for each digit of each row,
/// column and box, over and over. Returns what each unit's digit was scaled by in all.
#[inline(always)]
fn balance(votes: &mut Votes) -> [ByDigit<f32>; 27] {
    const NEVER_ZERO: f32 = 1e-20;
    let mut totals = [[1.0; WIDTH]; 27];
    for _ in 0..PASSES {
        for votes in votes.iter_mut() {
            let scale = 1.0 / votes[..9].iter().sum::<f32>();
            *votes = zip(*votes, [scale; WIDTH], f32::mul);
        }
        for (cells, total) in UNITS.iter().zip(&mut totals) {
            let mut sums = [NEVER_ZERO; WIDTH];
            for &cell in cells {
                sums = zip(sums, votes[cell], f32::add);
            }
            let scales = zip([1.0; WIDTH], sums, f32::div);
            *total = zip(*total, scales, f32::mul);
            for &cell in cells {
                votes[cell] = zip(votes[cell], scales, f32::mul);
            }
        }
    }
    totals
}

/// One operation on every digit, which the compiler makes one on vectors.
#[inline(always)]
pub fn zip<T: Copy>(mut a: ByDigit<T>, b: ByDigit<T>, operation: impl Fn(T, T) -> T) -> ByDigit<T> {
    for digit in 0..WIDTH {
        a[digit] = operation(a[digit], b[digit]);
    }
    a
}
