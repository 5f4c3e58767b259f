//! Numbers the patterns of a rim 0, 1, 2, ..., so that a table is a plain array.
//!
//! A pattern is written by naming its colors in the order in which they appear. A decision diagram
//! reads it a place at a time, and each *arc* adds the number of patterns that it passes over. For
//! three places of which the first two touch:
//!
//! ```text
//! 0 --+0-- 1 -+--+0-- 0      0 1 0  is pattern 0
//!             +--+1-- 1      0 1 1             1
//!             +--+2-- 2      0 1 2             2
//! ```

use super::shape::{before, Coloring, Shape};
use crate::bits::{self, QuickMap};

/// A pattern has at most 25 colors, so each one's name takes five bits.
const NAME_BITS: usize = 5;

#[derive(Clone, Copy, Default)]
struct Arc {
    /// A node is the place of its first arc. It has one for each name.
    node: usize,
    passed: usize,
}

pub struct Ranker {
    arcs: Vec<Arc>,
    pub len: usize,
}

/// A position in a ranker.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cursor {
    /// For each color that it has met, its name from 1; and how many those are.
    names: u128,
    pub named: u32,
    node: u32,
    pub rank: usize,
}

impl Cursor {
    pub fn without_rank(self) -> Cursor {
        Cursor { rank: 0, ..self }
    }
}

impl Ranker {
    /// That of an empty rim.
    pub const TRIVIAL: Ranker = Ranker { arcs: Vec::new(), len: 1 };

    /// With what is remembered while it is made.
    pub const BYTES_PER_ARC: f64 = 80.0;

    /// The ranker of the first `length` places, unless it needs more arcs than are left.
    pub fn new(shape: &Shape, length: usize, arcs_left: &mut usize) -> Option<Ranker> {
        let (mut needed, mut later) = (vec![0; length], 0);
        for place in (0..length).rev() {
            later |= shape.around[place];
            needed[place] = shape.mask(later & before(place));
        }
        let mut builder = Builder {
            shape,
            needed,
            nodes: QuickMap::default(),
            arcs: Vec::new(),
            most: *arcs_left,
        };
        let len = builder.node(0, Coloring::default())?.passed;
        *arcs_left -= builder.arcs.len();
        builder.arcs.shrink_to_fit();
        Some(Ranker { arcs: builder.arcs, len })
    }

    pub fn bytes(&self) -> f64 {
        std::mem::size_of_val(&self.arcs[..]) as f64
    }

    /// Reads the next place's color, whatever the colors are called.
    #[inline(always)]
    pub fn step(&self, mut cursor: Cursor, color: usize) -> Cursor {
        let shift = NAME_BITS * color % 128;
        let mut name = (cursor.names >> shift) as u32 % (1 << NAME_BITS);
        if name == 0 {
            cursor.named += 1;
            name = cursor.named;
            cursor.names |= u128::from(name) << shift;
        }
        let arc = self.arcs[(cursor.node + name - 1) as usize];
        Cursor { node: arc.node as u32, rank: cursor.rank + arc.passed, ..cursor }
    }
}

struct Builder<'a> {
    shape: &'a Shape,
    /// For each place, the bits of a coloring that it and the later ones depend on.
    needed: Vec<u128>,
    /// By place, colors in use, and those bits.
    nodes: QuickMap<(u32, u128), Arc>,
    arcs: Vec<Arc>,
    most: usize,
}

impl Builder<'_> {
    /// The node that reads this place, and the number of patterns below it.
    fn node(&mut self, place: usize, coloring: Coloring) -> Option<Arc> {
        let needed = match self.needed.get(place) {
            Some(needed) => needed,
            None => return Some(Arc { node: 0, passed: 1 }),
        };
        let names = self.shape.palette(coloring).count_ones();
        let key = ((place as u32) << NAME_BITS | names, coloring.packed & needed);
        if let Some(&known) = self.nodes.get(&key) {
            return Some(known);
        }
        let (node, mut passed) = (self.arcs.len(), 0_usize);
        self.arcs
            .resize(Some(node + names as usize).filter(|&arcs| arcs <= self.most)?, Arc::default());
        for color in bits::each(self.shape.choices(coloring, place, before(place))) {
            let child = self.node(place + 1, self.shape.with(coloring, place, color))?;
            self.arcs[node + color] = Arc { node: child.node, passed };
            passed = passed.checked_add(child.passed)?;
        }
        self.nodes.insert(key, Arc { node, passed });
        Some(Arc { node, passed })
    }
}
