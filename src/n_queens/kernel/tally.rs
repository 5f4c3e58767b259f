//! Counts the partners between one *panel* of members and every query of a color.
//!
//! A panel is the lists of one column set with up to 64 row sets, one list to a *lane*.

use super::batch::Batch;
use super::counts::Counts;
use super::placements::Placements;
use super::quarter::Quarter;
use super::queries::{Queries, Query};
use super::seating::{self, Seating};
use super::stems::Node;
use crate::vector::{Vector, LANES};
use std::mem;

/// The batches that a query meets in one go. Their tables fill the processor's first cache, and
/// together they add at most 72 to a byte that was under 128.
const TOGETHER: usize = 3;

/// The root's members, and those of a node for each diagonal of the longest key.
const MOST_LEVELS: usize = 17;

/// One thread's working memory.
pub struct Tally<V, const FIELDS: usize> {
    /// The members of each node on the way from the root to the current one.
    levels: Vec<Placements>,
    seatings: Vec<Seating>,
    batches: Vec<Batch<V, FIELDS>>,
}

impl<V: Vector, const FIELDS: usize> Tally<V, FIELDS> {
    pub fn new() -> Self {
        Tally {
            levels: (0..MOST_LEVELS).map(|_| Placements::default()).collect(),
            seatings: Vec::new(),
            batches: (0..TOGETHER).map(|_| Batch::new()).collect(),
        }
    }

    /// Lists the members of a panel.
    pub fn fill(&mut self, quarter: &Quarter, panel: usize) {
        let members = &mut self.levels[0];
        members.len = 0;
        for lane in 0..LANES {
            let row_set = row_set_in(lane);
            if row_set < quarter.row_sets() {
                quarter.list::<V>(row_set, panel, members);
            }
            members.push([0; 2]); // Marks the end of the lane.
        }
    }

    /// Adds each query's partners in each lane to the count of its list.
    pub fn count(&mut self, queries: &[Queries; 2], counts: &mut Counts<V>) {
        for (direction, Queries { tree, queries }) in queries.iter().enumerate() {
            let (seatings, batches) = (&mut self.seatings, &mut self.batches);
            walk::<V>(tree, direction, &mut self.levels, &mut |node, members| {
                V::enable(
                    #[inline(always)]
                    || seating::seat::<V>(members, Batch::<V, FIELDS>::PICKS, seatings),
                );
                for seatings in seatings.chunks(TOGETHER) {
                    for (batch, seating) in batches.iter_mut().zip(seatings) {
                        batch.load(members, direction, seating);
                    }
                    // With their number a constant, the loop over the batches is unrolled.
                    match &batches[..seatings.len()] {
                        [a] => serve([a], node, queries, counts),
                        [a, b] => serve([a, b], node, queries, counts),
                        all => serve([&all[0], &all[1], &all[2]], node, queries, counts),
                    }
                }
            });
        }
    }
}

/// Neighboring row sets are alike, so they are dealt out: each section gets some long lists.
pub fn row_set_in(lane: usize) -> usize {
    lane % 16 * 4 + lane / 16
}

/// Shows `visit` each node that has bunches, with the members that avoid its stem.
fn walk<V: Vector>(
    node: &Node,
    direction: usize,
    levels: &mut [Placements],
    visit: &mut impl FnMut(&Node, &Placements),
) {
    let (members, deeper) = levels.split_first_mut().expect("a level for each diagonal of a key");
    if !node.bunches.is_empty() {
        visit(node, members);
    }
    for child in &node.children {
        V::enable(
            #[inline(always)]
            || deeper[0].narrow::<V>(members, direction, child.stem),
        );
        walk::<V>(child, direction, deeper, visit);
    }
}

/// The innermost loop of the count.
fn serve<V: Vector, const FIELDS: usize, const BATCHES: usize>(
    batches: [&Batch<V, FIELDS>; BATCHES],
    node: &Node,
    queries: &[Query],
    counts: &mut Counts<V>,
) {
    V::enable(
        #[inline(always)]
        move || {
            let (rows, mut spill) = counts.lend();
            for bunch in &node.bunches {
                let mut candidates = [V::splat(0); BATCHES];
                for i in 0..BATCHES {
                    candidates[i] = batches[i].avoiding(bunch.key & !node.stem);
                }
                // A query is read a turn early, so that the processor knows its row sooner.
                let queries = &queries[bunch.start as usize..][..=bunch.size as usize];
                let mut upcoming = queries[0];
                for &next in &queries[1..] {
                    let Query { rest, list } = mem::replace(&mut upcoming, next);
                    let row = &mut rows[usize::from(list)];
                    let mut sums = *row;
                    for i in 0..BATCHES {
                        sums = batches[i].add_partners(sums, candidates[i], rest);
                    }
                    *row = sums;
                    if sums.any_high_byte() {
                        spill(usize::from(list), row);
                    }
                }
            }
        },
    )
}
