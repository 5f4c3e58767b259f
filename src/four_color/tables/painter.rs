//! Finds one coloring, from a bit for each entry that says whether it is above 0.

use super::ranker::Cursor;
use crate::four_color::plan::{Plan, Step};

/// A bit for each count of a table that is not 0.
pub fn flags(digits: &[u32], length: usize) -> Vec<u8> {
    let flag =
        |flags: u8, count: &[u32]| flags << 1 | u8::from(count.iter().any(|&digit| digit != 0));
    digits.chunks(8 * length).map(|eight| eight.rchunks(length).fold(0, flag)).collect()
}

/// From the last step back, gives each one's summed regions colors that leave its inputs above 0.
pub fn coloring(plan: &Plan, flags: &[Vec<u8>], colors: usize) -> Vec<usize> {
    let mut painter =
        Painter { plan, flags, colors, painted: vec![0; plan.schedule.numbers.len()] };
    for step in plan.order.iter().rev().map(|&place| &plan.schedule.steps[place]) {
        let mut palette: Vec<usize> =
            step.rim().iter().map(|&region| painter.painted[region]).collect();
        palette.sort_unstable();
        palette.dedup();
        assert!(painter.paint(step, step.summed(), &palette), "the step's own entry is above 0");
    }
    plan.schedule.numbers.iter().map(|&number| painter.painted[number]).collect()
}

struct Painter<'a> {
    plan: &'a Plan,
    flags: &'a [Vec<u8>],
    colors: usize,
    painted: Vec<usize>,
}

impl Painter<'_> {
    /// Tries for each region the colors that the step has used so far, and one more.
    fn paint(&mut self, step: &Step, regions: &[usize], used: &[usize]) -> bool {
        let (&region, rest) = match regions.split_first() {
            Some(first_and_rest) => first_and_rest,
            None => return step.inputs.iter().all(|&input| self.is_flagged(input)),
        };
        let fresh = (0..self.colors).find(|color| !used.contains(color));
        used.iter().copied().chain(fresh).any(|color| {
            let neighbors = self.plan.schedule.lower_neighbors(region);
            self.painted[region] = color;
            neighbors.iter().all(|&neighbor| self.painted[neighbor] != color)
                && self.paint(
                    step,
                    rest,
                    &[used, &[color][..usize::from(Some(color) == fresh)]].concat(),
                )
        })
    }

    /// A rim has at most 25 colors, so the lowest fresh one is never past those that a cursor
    /// takes.
    fn is_flagged(&self, table: usize) -> bool {
        let step = |cursor, &region: &usize| {
            self.plan.details[table].ranker.step(cursor, self.painted[region])
        };
        let rank = self.plan.schedule.steps[table].rim().iter().fold(Cursor::default(), step).rank;
        self.flags[table][rank / 8] >> (rank % 8) & 1 != 0
    }
}
