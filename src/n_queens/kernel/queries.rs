//! Sorts the placements of an odd-row quarter, the *queries*, by their keys.
//!
//! A query's *key* is its diagonals in one direction, and its *rest* those in the other. The key is
//! the direction that keeps nearer the center: it rules out more members, and more queries have it.

use super::placements::{Diagonals, Placements};
use super::quarter::Quarter;
use super::stems::{self, Bunch, Node};
use crate::bits::QuickMap;
use crate::n_queens::tiling::plan::Color;
use crate::vector::Vector;

/// Six bytes and no padding, as a tile can have millions.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(2))]
pub struct Query {
    pub rest: Diagonals,
    /// The number of its list. Lists are numbered by column set, and within that by row set.
    pub list: u16,
}

/// The queries whose key is in one direction, bunch after bunch in the order of the tree.
pub struct Queries {
    pub tree: Vec<Node>,
    pub bunches: Vec<Bunch>,
    pub queries: Vec<Query>,
    /// The diagonal in the lowest bit of a rest.
    pub first_diagonal: usize,
}

/// A number for each key: first the size of its bunch, then the place of its next query.
type ByKey = QuickMap<Diagonals, u32>;

/// The queries that are kept for the sort. More are listed twice instead, which lets a tile hold
/// three times as many.
const MOST_KEPT: usize = 1 << 19;

/// The color's queries, for each direction.
pub fn by_direction<V: Vector>(n: u32, color: &Color, quarter: &Quarter) -> [Queries; 2] {
    // In each direction, a color has either the even diagonals or the odd ones.
    let rulers = [color.parity, (color.parity + n - 1) % 2].map(|parity| Ruler::new(n, parity));
    let mut by_key: [ByKey; 2] = Default::default();
    let mut kept = Vec::new();
    for_each_query::<V>(quarter, &rulers, |direction, key, query| {
        *by_key[direction].entry(key).or_default() += 1;
        if kept.len() < MOST_KEPT {
            kept.push((direction as u8, key, query));
        }
    });
    let fewest = stems::fewest_queries(n, color.queens());
    let mut sorted = [0, 1].map(|direction| {
        make_room(
            &mut by_key[direction],
            &rulers[direction],
            fewest,
            rulers[1 - direction].first_shared,
        )
    });
    let mut put = |direction: usize, key, query| {
        let place = by_key[direction].get_mut(&key).expect("the same keys come again");
        sorted[direction].queries[*place as usize] = query;
        *place += 1;
    };
    match kept.len() {
        MOST_KEPT => for_each_query::<V>(quarter, &rulers, put),
        _ => kept.into_iter().for_each(|(direction, key, query)| put(direction.into(), key, query)),
    }
    sorted
}

fn for_each_query<V: Vector>(
    quarter: &Quarter,
    rulers: &[Ruler; 2],
    mut visit: impl FnMut(usize, Diagonals, Query),
) {
    let mut placements = Placements::default();
    let mut list = 0;
    for column_set in 0..quarter.column_sets() {
        for row_set in 0..quarter.row_sets() {
            placements.len = 0;
            quarter.list::<V>(row_set, column_set, &mut placements);
            let [rising, falling] = &placements.sets;
            for (&rising, &falling) in rising.iter().zip(falling).take(placements.len) {
                let direction =
                    usize::from(rulers[1].distance(falling) < rulers[0].distance(rising));
                let sets = [rising, falling];
                visit(
                    direction,
                    sets[direction],
                    Query { rest: sets[1 - direction] >> rulers[1 - direction].first_shared, list },
                );
            }
            list += 1;
        }
    }
}

/// Grows the tree, and turns each key's size into the place where its bunch starts.
fn make_room(by_key: &mut ByKey, ruler: &Ruler, fewest: u32, first_diagonal: usize) -> Queries {
    let mut found: Vec<Bunch> =
        by_key.iter().map(|(&key, &size)| Bunch { key, start: 0, size }).collect();
    let (tree, mut bunches) = stems::tree(&mut found, &ruler.outward, fewest);
    let mut end = 0;
    for bunch in &mut bunches {
        bunch.start = end;
        by_key.insert(bunch.key, end);
        end += bunch.size;
    }
    Queries { tree, bunches, queries: vec![Query::default(); end as usize], first_diagonal }
}

/// Measures how far the diagonals of one direction are from the center.
struct Ruler {
    /// Each diagonal as a set of its own, nearest first.
    outward: Vec<Diagonals>,
    /// For each byte of a set and each value of it, the sum of its diagonals' distances.
    sums: [[u16; 256]; 4],
    /// The first diagonal with more than one square. No two queens share one in a corner.
    first_shared: usize,
}

impl Ruler {
    fn new(n: u32, parity: u32) -> Ruler {
        let distance = |diagonal: u32| (2 * diagonal + parity).abs_diff(n - 1) as u16;
        let mut outward: Vec<Diagonals> = (0..n).map(|diagonal| 1 << diagonal).collect();
        outward.sort_by_key(|set| distance(set.trailing_zeros()));
        let mut sums = [[0; 256]; 4];
        for (byte, sums) in (0..).zip(&mut sums) {
            for value in 1..256_usize {
                let lowest = 8 * byte + value.trailing_zeros();
                sums[value] = sums[value & (value - 1)] + distance(lowest);
            }
        }
        Ruler { outward, sums, first_shared: usize::from(parity == 0) }
    }

    fn distance(&self, set: Diagonals) -> u16 {
        self.sums.iter().zip(set.to_le_bytes()).map(|(sums, byte)| sums[usize::from(byte)]).sum()
    }
}
