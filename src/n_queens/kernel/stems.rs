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

/// The queries that a node must serve to repay its tables. Half or twice as many do nearly as
/// well. Where a color has most of the queens of a large board, each diagonal rules out more.
pub fn fewest_queries(n: u32, queens: u32) -> u32 {
    let is_crowded = n > 20 && 5 * queens > 3 * n;
    if is_crowded {
        200
    } else {
        800
    }
}

pub struct Bunch {
    pub key: Diagonals,
    /// Where its queries are kept, and how many they are.
    pub start: u32,
    pub size: u32,
}

pub struct Node {
    pub stem: Diagonals,
    pub bunches: Vec<Bunch>,
    pub children: Vec<Node>,
}

impl Node {
    /// The tree of these bunches, whose keys have only the stem and the diagonals in `outward`.
    pub fn grow(
        stem: Diagonals,
        mut bunches: Vec<Bunch>,
        outward: &[Diagonals],
        fewest: u32,
    ) -> Node {
        let mut node = Node { stem, bunches: Vec::new(), children: Vec::new() };
        for (passed, &diagonal) in outward.iter().enumerate() {
            if queries(&bunches) < fewest {
                break;
            }
            let takers;
            (takers, bunches) = bunches.into_iter().partition(|bunch| bunch.key & diagonal != 0);
            node.adopt(Node::grow(stem | diagonal, takers, &outward[passed + 1..], fewest), fewest);
        }
        node.bunches.append(&mut bunches);
        node.bunches.shrink_to_fit();
        node
    }

    /// Takes on a child, or just its bunches and its children where it is not worth keeping.
    fn adopt(&mut self, mut child: Node, fewest: u32) {
        if queries(&child.bunches) < fewest {
            self.bunches.append(&mut child.bunches);
        }
        // A node that serves nobody pays only if several children share its narrowing.
        if child.bunches.is_empty() && child.children.len() < 2 {
            self.children.append(&mut child.children);
        } else {
            self.children.push(child);
        }
    }

    /// Visits the bunches in the order in which they will be served.
    pub fn for_each_bunch(&mut self, visit: &mut impl FnMut(&mut Bunch)) {
        self.bunches.iter_mut().for_each(&mut *visit);
        for child in &mut self.children {
            child.for_each_bunch(visit);
        }
    }
}

fn queries(bunches: &[Bunch]) -> u32 {
    bunches.iter().map(|bunch| bunch.size).sum()
}
