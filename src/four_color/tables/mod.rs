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

/// Calls a function with a constant for the commonest lengths, so that its loops are unrolled.
macro_rules! unrolled {
    ($length:expr, $function:expr) => {
        match $length {
            1 => $function(1),
            2 => $function(2),
            3 => $function(3),
            4 => $function(4),
            5 => $function(5),
            6 => $function(6),
            7 => $function(7),
            8 => $function(8),
            length => $function(length),
        }
    };
}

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
pub use tiles::{MOST_TILED_COLORS, TILE_BYTES};

use super::big::{Big, DIGIT_BITS};
use super::plan::{Details, Plan};
use super::{Found, Settings};
use crate::bits::divide_up;
use crate::progress::Meter;
use crate::{Error, Result};
use odometer::Odometer;
use shape::Places;

/// Where a table lies on the stack of digits.
#[derive(Clone, Copy, Default)]
struct Table {
    start: usize,
    /// The digits of each count, and the bits of the greatest.
    length: usize,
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
    /// The new table's digits, all 0 at first, and how many each count has.
    output: &'a mut [u32],
    length: usize,
    odometer: Odometer<'a>,
}

/// Counts an island, which is this part of all that the meter measures.
pub fn count(plan: &Plan, settings: &Settings, meter: &Meter, part: f64) -> Result<Found> {
    let steps = &plan.schedule.steps;
    let (mut tables, mut flags) =
        (vec![Table::default(); steps.len()], vec![Vec::new(); steps.len()]);
    // A step's inputs are always the latest tables, and its own takes their place. So all lie on
    // one stack, and no step waits for fresh memory, which costs as much as the step itself.
    let mut stack = Vec::new();
    stack
        .try_reserve_exact(plan.most_digits)
        .map_err(|_| Error::refusal("this machine has too little memory"))?;
    let mut workshop = tiles::Workshop::default();
    workshop.instructions = settings.instructions;
    for &place in &plan.order {
        let (step, Details { shape, ranker, terms, effort, is_tiled }) =
            (&steps[place], &plan.details[place]);
        let inputs = || step.inputs.iter().map(|&input| tables[input]);
        let bits = step.growth as usize + inputs().map(|input| input.bits).sum::<usize>();
        let (top, length) = (stack.len(), bits.min(step.bits as usize) / DIGIT_BITS + 1);
        stack.resize(top + ranker.len * length, 0);
        let (below, output) = stack.split_at_mut(top);
        let input = |slot: usize| {
            step.inputs.get(slot).map_or(ONE, |&input| {
                let (Table { start, length, .. }, ranker) =
                    (tables[input], &plan.details[input].ranker);
                let places = shape::places(steps[input].rim(), &step.regions);
                Input { digits: &below[start..][..ranker.len * length], length, ranker, places }
            })
        };
        let odometer = Odometer::new(meter, part * effort / plan.effort, *terms);
        let join = Join {
            shape,
            kept: step.kept,
            inputs: [input(0), input(1)],
            ranker,
            output,
            length,
            odometer,
        };
        match is_tiled {
            true => workshop.join(join),
            false => walk::join(join),
        }
        let bits = greatest_bits(output, length);
        if bits == 0 {
            return Ok(Found::default());
        }
        if settings.wants_coloring {
            flags[place] = painter::flags(output, length);
        }
        let start = inputs().map(|input| input.start).min().unwrap_or(top);
        tables[place] = Table { start, length: divide_up(bits, DIGIT_BITS), bits };
        move_down(&mut stack, top, length, tables[place]);
    }
    let colors = settings.wants_coloring.then(|| painter::coloring(plan, &flags, settings.colors));
    Ok((Big::of_digits(stack.clone()), colors.unwrap_or_default()))
}

fn greatest_bits(digits: &[u32], length: usize) -> usize {
    let any_at =
        |place: usize| digits.chunks_exact(length).fold(0, |any, count| any | count[place]);
    let top = (0..length).rev().map(|place| (place, any_at(place))).find(|&(_, any)| any != 0);
    top.map_or(0, |(place, any)| place * DIGIT_BITS + (u32::BITS - any.leading_zeros()) as usize)
}

/// Moves the counts from `top` on to their table's place, without the digits that none uses.
fn move_down(stack: &mut Vec<u32>, top: usize, length: usize, table: Table) {
    let entries = (stack.len() - top) / length;
    if table.length == length {
        stack.copy_within(top.., table.start);
    } else {
        unrolled!(table.length, |kept| {
            for entry in 0..entries {
                let from = top + entry * length;
                stack.copy_within(from..from + kept, table.start + entry * kept);
            }
        });
    }
    stack.truncate(table.start + entries * table.length);
}
