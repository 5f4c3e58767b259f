//! Arranges the keys of the queries in a tree, so that keys which are alike share their work.
//!
//! A *bunch* is the queries that have one key. Its partners are among the members that avoid that
//! key, but to pick those out and tabulate them costs as much as hundreds of queries. So bunches
//! are served in company. Read each key from the center of the board outward; a beginning of it is
//! a *stem*:
//!
//! ```text
//! {}  -+- {8}  -+- {8,7}   -+- {8,7,10}   serves {8,7,10,3} and {8,7,10,14}
//!      |        |           +- serves the rare {8,7,2,13} and {8,7,1,15} itself
//!      |        +- {8,9}  ...
//!      +- {7}  ...
//! ```
//!
//! Each node narrows its parent's members to those that avoid its stem. Central diagonals are
//! taken most often, so they narrow the most, and they come first.

use super::placements::Diagonals;
use std::ops::Range;

/// The queries that a node must serve to repay its tables. Half or twice as many do nearly as
/// well. Where a color has most of the queens of a large board, each diagonal rules out more.
pub fn fewest_queries(n: u32, queens: u32) -> u32 {
    let is_crowded = n > 20 && 5 * queens > 3 * n;
    match n {
        _ if is_crowded => 200,
        0..=22 => 800,
        _ => 400,
    }
}

#[derive(Clone, Copy, Default)]
pub struct Bunch {
    pub key: Diagonals,
    /// Where its queries are kept, and how many they are.
    pub start: u32,
    pub size: u32,
}

/// A tree is a row of nodes, each followed by its descendants.
pub struct Node {
    pub stem: Diagonals,
    pub descendants: u32,
    /// Where its bunches are in their row. Those of its descendants come just before, from `first`.
    pub own: Range<u32>,
    pub first: u32,
}

/// A tree that is growing.
struct Grower {
    fewest: u32,
    nodes: Vec<Node>,
    /// The bunches that have a node, and those that still wait for one.
    row: Vec<Bunch>,
    waiting: Vec<Bunch>,
}

/// The tree of these bunches, whose keys are read in this order, and the bunches in its order.
pub fn tree(bunches: &mut [Bunch], order: &[Diagonals], fewest: u32) -> (Vec<Node>, Vec<Bunch>) {
    let mut grower = Grower { fewest, nodes: Vec::new(), row: Vec::new(), waiting: Vec::new() };
    grower.grow(0, bunches, order);
    (grower.nodes, grower.row)
}

impl Grower {
    /// Adds the nodes for bunches whose keys have only the stem and the diagonals in `order`.
    /// Returns how many children that gives the parent.
    fn grow(&mut self, stem: Diagonals, mut bunches: &mut [Bunch], order: &[Diagonals]) -> u32 {
        let (place, first, waited) = (self.nodes.len(), self.row.len() as u32, self.waiting.len());
        let (mut children, mut left) = (0, queries(bunches));
        for (passed, &diagonal) in order.iter().enumerate() {
            if left < self.fewest {
                break;
            }
            let count = move_takers_first(bunches, diagonal);
            let takers;
            (takers, bunches) = bunches.split_at_mut(count);
            if count > 0 {
                left -= queries(takers);
                children += self.grow(stem | diagonal, takers, &order[passed + 1..]);
            }
        }
        self.waiting.extend_from_slice(bunches);

        let start = self.row.len() as u32;
        if stem == 0 || queries(&self.waiting[waited..]) >= self.fewest {
            self.row.extend(self.waiting.drain(waited..));
        } else if children < 2 {
            // A node that serves nobody pays only if several children share its narrowing.
            return children;
        }
        let (descendants, own) = ((self.nodes.len() - place) as u32, start..self.row.len() as u32);
        self.nodes.insert(place, Node { stem, descendants, own, first });
        1
    }
}

/// Returns how many bunches take the diagonal.
fn move_takers_first(bunches: &mut [Bunch], diagonal: Diagonals) -> usize {
    let mut count = 0;
    for place in 0..bunches.len() {
        let takes = bunches[place].key & diagonal != 0;
        bunches.swap(count, place);
        count += usize::from(takes);
    }
    count
}

fn queries(bunches: &[Bunch]) -> u32 {
    bunches.iter().map(|bunch| bunch.size).sum()
}
