//! Carries out a plan: makes each step's table from those before it.
//!
//! A table has a count for each pattern of its rim, in the order of `ranker`. A step has a *term*
//! for each pattern of all its regions, the product of an entry of each input:
//!
//! ```text
//! new[a c] = the sum, over the colors of b, of  left[a b] x right[b c]
//! ```
//!
//! `walk` visits the terms one by one. That is a matrix product, though, and `tiles` does a large
//! step as such, a hundred times as fast for each term.

mod axes;
mod matrix;
mod odometer;
mod painter;
mod ranker;
mod scan;
mod shape;
mod tiles;
mod walk;

pub use ranker::Ranker;
pub use shape::Shape;
pub use tiles::TILE_BYTES;

use super::big::{Big, DIGIT_BITS};
use super::plan::Plan;
use super::{Found, Settings};
use crate::bits::divide_up;
use crate::progress::Meter;
use odometer::Odometer;
use shape::Places;
use std::mem;

#[derive(Default)]
struct Table {
    /// The counts one after another, each of `length` digits.
    digits: Vec<u32>,
    length: usize,
    /// Those of the greatest count.
    bits: usize,
}

/// A table as a step sees it.
#[derive(Clone, Copy)]
struct Input<'a> {
    digits: &'a [u32],
    length: usize,
    ranker: &'a Ranker,
    places: Places,
}

/// Stands in for a missing input.
static ONE: Input = Input { digits: &[1], length: 1, ranker: &Ranker::TRIVIAL, places: 0 };

/// All that one step works with.
struct Join<'a> {
    shape: &'a Shape,
    kept: usize,
    inputs: [Input<'a>; 2],
    ranker: &'a Ranker,
    output: &'a mut Table,
    odometer: Odometer<'a>,
}

/// Counts an island, which is this part of all that the meter measures.
pub fn count(plan: &Plan, settings: &Settings, meter: &Meter, part: f64) -> Found {
    let steps = &plan.schedule.steps;
    let mut tables: Vec<Table> = steps.iter().map(|_| Table::default()).collect();
    let mut flags = vec![Vec::new(); steps.len()];
    // Fresh memory costs as much as a step, so the largest input's is used again.
    let mut spare = Vec::new();
    let mut workshop = tiles::Workshop::default();
    workshop.instructions = settings.instructions;
    for &place in &plan.order {
        let (step, details) = (&steps[place], &plan.details[place]);
        let input = |slot: usize| match step.inputs.get(slot) {
            Some(&input) => Input {
                digits: &tables[input].digits,
                length: tables[input].length,
                ranker: &plan.details[input].ranker,
                places: shape::places(steps[input].rim(), &step.regions),
            },
            None => ONE,
        };
        let bits = step.growth as usize
            + 1
            + step.inputs.iter().map(|&input| tables[input].bits).sum::<usize>();
        let mut table = Table::zeroed(
            details.ranker.len,
            bits.min(step.bits as usize + 1),
            mem::take(&mut spare),
        );
        let odometer = Odometer::new(meter, part * details.effort / plan.effort, details.terms);
        let (shape, ranker, inputs) = (&details.shape, &details.ranker, [input(0), input(1)]);
        let join = Join { shape, kept: step.kept, inputs, ranker, output: &mut table, odometer };
        match details.is_tiled {
            true => workshop.join(join),
            false => walk::join(join),
        }
        table.shorten();
        if table.bits == 0 {
            return Found::default();
        }
        if settings.wants_coloring {
            flags[place] = table.flags();
        }
        let inputs = step.inputs.iter().map(|&input| mem::take(&mut tables[input].digits));
        spare = inputs.max_by_key(Vec::len).unwrap_or_default();
        tables[place] = table;
    }
    let count = Big::of_digits(tables.pop().unwrap_or_default().digits);
    (
        count,
        if settings.wants_coloring {
            painter::coloring(plan, &flags, settings.colors)
        } else {
            Vec::new()
        },
    )
}

impl Table {
    fn zeroed(entries: usize, bits: usize, mut digits: Vec<u32>) -> Table {
        let length = divide_up(bits, DIGIT_BITS);
        digits.clear();
        digits.shrink_to(entries * length);
        digits.reserve_exact(entries * length);
        digits.resize(entries * length, 0);
        Table { digits, length, bits }
    }

    /// Finds the true number of bits, and drops the digits that no count uses.
    fn shorten(&mut self) {
        let (old, entries) = (self.length, self.digits.len() / self.length);
        let any_at =
            |place: usize| self.digits.chunks_exact(old).fold(0, |any, count| any | count[place]);
        let top = (0..old).rev().map(|place| (place, any_at(place))).find(|&(_, any)| any != 0);
        self.bits =
            top.map_or(0, |(place, any)| place * DIGIT_BITS + 32 - any.leading_zeros() as usize);
        self.length = divide_up(self.bits, DIGIT_BITS);
        if self.length < old {
            for entry in 0..entries {
                for place in 0..self.length {
                    self.digits[entry * self.length + place] = self.digits[entry * old + place];
                }
            }
            self.digits.truncate(entries * self.length);
        }
    }

    /// A bit for each entry that is not 0.
    fn flags(&self) -> Vec<u8> {
        let flag =
            |flags: u8, count: &[u32]| flags << 1 | u8::from(count.iter().any(|&digit| digit != 0));
        self.digits
            .chunks(8 * self.length)
            .map(|eight| eight.rchunks(self.length).fold(0, flag))
            .collect()
    }
}
