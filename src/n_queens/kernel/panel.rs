//! Counts the partners between one *panel* of members and every query of a color.
//!
//! A panel is the lists of one column set with up to 64 row sets, one list to a *lane*.

use super::batch::{Batch, Needs};
use super::counts::Counts;
use super::placements::{Diagonals, Placements};
use super::quarter::Quarter;
use super::queries::{Queries, Query};
use super::seating::{Seating, MOST_PICKS};
use super::stems::{Bunch, Node};
use crate::bits::{self, divide_up};
use crate::vector::{Vector, LANES};
use std::ops::Range;

/// The most batches that a query meets in one go. They add at most 96 to a byte that was under 128.
const TOGETHER: usize = 4;

/// So few members fit one batch, and narrowing them further would save nothing.
const FEW_MEMBERS: usize = 200;

/// The root's members, and those of a node for each diagonal of the longest key.
const MOST_LEVELS: usize = 17;

/// One thread's working memory.
pub struct Panel<V, const FIELDS: usize> {
    /// The members of each node on the way from the root to the current one.
    levels: Vec<Placements>,
    seating: Seating,
    batches: Vec<Batch<V, FIELDS>>,
}

impl<V: Vector, const FIELDS: usize> Panel<V, FIELDS> {
    pub fn new() -> Self {
        Panel {
            levels: (0..MOST_LEVELS).map(|_| Placements::default()).collect(),
            seating: Seating::new(),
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
        members.seal();
    }

    /// Gives back the memory of the members, which one heavy tile would otherwise keep.
    pub fn shrink(&mut self) {
        self.levels.iter_mut().for_each(Placements::shrink);
    }

    /// Adds each query's partners in each lane to the count of its list.
    pub fn meet(&mut self, queries: &[Queries; 2], counts: &mut Counts<V>) {
        // Their tables must fit the processor's first cache.
        let most_together = if FIELDS <= 5 && V::REACH > 16 { TOGETHER } else { TOGETHER - 1 };
        for (direction, Queries { tree, bunches, queries, first_diagonal }) in
            queries.iter().enumerate()
        {
            let (seating, batches) = (&mut self.seating, &mut self.batches);
            walk::<V>(tree, direction, &mut self.levels, &mut |span, stem, members| {
                V::enable(
                    #[inline(always)]
                    || seating.seat::<V>(members),
                );
                let bunches = &bunches[span.start as usize..span.end as usize];
                let has_longer_keys = bunches.iter().any(|bunch| bunch.key != stem);
                let needs = Needs { direction, has_longer_keys, first_diagonal: *first_diagonal };
                let mut first = 0;
                while first < seating.batches {
                    let left = seating.batches - first;
                    let together = if left <= most_together {
                        left
                    } else {
                        divide_up(left, 2).min(most_together)
                    };
                    for (place, batch) in batches[..together].iter_mut().enumerate() {
                        batch.load(members, needs, seating, first + place);
                    }
                    // With the numbers of batches and of picks as constants, their loops are
                    // unrolled.
                    let serve = match (together, seating.picks) {
                        (1, 1) => serve::<V, FIELDS, 1, 1>,
                        (1, 2) => serve::<V, FIELDS, 1, 2>,
                        (1, _) => serve::<V, FIELDS, 1, 3>,
                        (2, 1) => serve::<V, FIELDS, 2, 1>,
                        (2, 2) => serve::<V, FIELDS, 2, 2>,
                        (2, _) => serve::<V, FIELDS, 2, 3>,
                        (3, 1) => serve::<V, FIELDS, 3, 1>,
                        (3, 2) => serve::<V, FIELDS, 3, 2>,
                        (3, _) => serve::<V, FIELDS, 3, 3>,
                        (_, 1 | 2) => serve::<V, FIELDS, 4, 2>,
                        _ => serve::<V, FIELDS, 4, 3>,
                    };
                    serve(batches, bunches, stem, queries, counts);
                    first += together;
                }
            });
        }
    }
}

/// Neighboring row sets are alike, so they are dealt out: each section gets some long lists.
pub fn row_set_in(lane: usize) -> usize {
    lane % 16 * 4 + lane / 16
}

/// Shows `visit` each node's bunches and its stem, with the members that avoid that stem.
fn walk<V: Vector>(
    tree: &[Node],
    direction: usize,
    levels: &mut [Placements],
    visit: &mut impl FnMut(Range<u32>, Diagonals, &Placements),
) {
    let (members, deeper) = levels.split_first_mut().expect("a level for each diagonal of a key");
    let (node, mut below) = tree.split_first().expect("a root");
    if members.len <= LANES + FEW_MEMBERS {
        return visit(node.first..node.own.end, node.stem, members);
    }
    while let Some(child) = below.first() {
        V::enable(
            #[inline(always)]
            || deeper[0].narrow::<V>(members, direction, child.stem),
        );
        let branch;
        (branch, below) = below.split_at(1 + child.descendants as usize);
        walk::<V>(branch, direction, deeper, visit);
    }
    if !node.own.is_empty() {
        visit(node.own.clone(), node.stem, members);
    }
}

/// The innermost loop of the count.
fn serve<V: Vector, const FIELDS: usize, const BATCHES: usize, const PICKS: usize>(
    batches: &[Batch<V, FIELDS>],
    bunches: &[Bunch],
    stem: Diagonals,
    queries: &[Query],
    counts: &mut Counts<V>,
) {
    V::enable(
        #[inline(always)]
        move || {
            let (rows, mut spill) = counts.lend();
            let batches = &batches[..BATCHES];
            // Copies, which can stay in registers.
            let mut picks = [[V::splat(0); MOST_PICKS]; BATCHES];
            for i in 0..BATCHES {
                picks[i] = batches[i].picks;
            }
            for bunch in bunches {
                let mut candidates = [V::splat(0); BATCHES];
                for i in 0..BATCHES {
                    candidates[i] = batches[i].present;
                }
                for diagonal in bits::each(bunch.key & !stem) {
                    for i in 0..BATCHES {
                        candidates[i] = candidates[i].and_not(batches[i].takers[diagonal]);
                    }
                }
                for &Query { rest, list } in &queries[bunch.start as usize..][..bunch.size as usize]
                {
                    let row = &mut rows[usize::from(list)];
                    let mut sums = *row;
                    for i in 0..BATCHES {
                        sums = sums.add_bytes(batches[i].partners(
                            candidates[i],
                            &picks[i][..PICKS],
                            rest,
                        ));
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
