//! A binary tree whose leaves are the borders. Each node is a piece of the map, and its rim is the
//! regions that have borders both in it and out of it.

use super::estimate::{strain, Estimator, Extent, Table, Work};
use crate::four_color::{graph::Graph, set::Set, Effort};

/// A join that sums over nothing is mostly done within the next, and costs about this part.
const IDLE_PART: f64 = 0.3;

#[derive(Clone, Copy, Default)]
pub struct Node {
    pub children: [usize; 2],
    /// The borders in the piece.
    pub size: u32,
    rim: Extent,
    /// That of joining its children.
    effort: Effort,
}

#[derive(Clone)]
pub struct Tree<'a, const W: usize> {
    graph: &'a Graph<W>,
    estimator: &'a Estimator,
    /// The leaves come first, and the root last.
    pub nodes: Vec<Node>,
    pub rims: Vec<Set<W>>,
}

impl<'a, const W: usize> Tree<'a, W> {
    /// Takes the regions in order, and joins all the pieces that each one is in.
    #[inline(always)]
    pub fn new(graph: &'a Graph<W>, estimator: &'a Estimator, order: &[usize]) -> Self {
        let mut turns = vec![0; graph.len()];
        order.iter().enumerate().for_each(|(turn, &region)| turns[region] = turn);
        // Until the tree is whole, `rims` holds all the regions of each piece.
        let room = 2 * graph.borders;
        let (nodes, rims) = (Vec::with_capacity(room), Vec::with_capacity(room));
        let mut tree = Tree { graph, estimator, nodes, rims };
        let mut waiting = vec![Vec::new(); graph.len()];
        for &region in order {
            for &later in graph.neighbors[region].iter().filter(|&&r| turns[r] > turns[region]) {
                waiting[region].push((2, tree.nodes.len()));
                tree.nodes.push(Node { size: 1, ..Node::default() });
                tree.rims.push(Set::of([region, later]));
            }
        }
        let mut unfinished = Set::of(0..graph.len());
        for &region in order {
            unfinished.remove(region);
            waiting[region].sort_by_key(|&(width, _)| width);
            let pieces = waiting[region].iter().map(|&(_, piece)| piece);
            if let Some(piece) = pieces.reduce(|a, b| tree.push_parent(a, b)) {
                let rim = tree.rims[piece] & unfinished;
                if let Some(next) = rim.iter().min_by_key(|&region| turns[region]) {
                    waiting[next].push((rim.len(), piece));
                }
            }
        }
        tree.find_rims();
        tree
    }

    fn push_parent(&mut self, a: usize, b: usize) -> usize {
        let size = self.nodes[a].size + self.nodes[b].size;
        self.nodes.push(Node { children: [a, b], size, ..Node::default() });
        self.rims.push(self.rims[a] | self.rims[b]);
        self.nodes.len() - 1
    }

    /// From the root down, a child's rim is what it shares with its sibling or its parent's rim.
    #[inline(always)]
    fn find_rims(&mut self) {
        let root = self.root();
        self.rims[root] = Set::EMPTY;
        for parent in self.joins().rev() {
            let Node { children: [a, b], rim: extent, .. } = self.nodes[parent];
            let (rim, shared) = (self.rims[parent], self.rims[a] & self.rims[b]);
            for child in [a, b] {
                self.rims[child] = (self.rims[child] & rim) | shared;
                self.nodes[child].rim = self.grown(Set::EMPTY, Extent::default(), self.rims[child]);
            }
            self.nodes[parent].effort =
                self.join_effort(rim, extent, shared, [&self.nodes[a], &self.nodes[b]]);
        }
    }

    pub fn root(&self) -> usize {
        self.nodes.len() - 1
    }

    /// The nodes that are no leaves.
    pub fn joins(&self) -> std::ops::Range<usize> {
        self.graph.borders..self.nodes.len()
    }

    pub fn effort(&self) -> Effort {
        self.nodes.iter().map(|node| node.effort).sum()
    }

    /// The extent of a set with some more regions.
    #[inline(always)]
    fn grown(&self, mut set: Set<W>, mut extent: Extent, more: Set<W>) -> Extent {
        for region in (more - set).iter() {
            extent.regions += 1;
            extent.borders += self.graph.neighbors_in(region, &set) as u32;
            set.insert(region);
        }
        extent
    }

    /// The extent of one set, from that of another which is much the same.
    #[inline(always)]
    fn changed(&self, mut set: Set<W>, mut extent: Extent, new: Set<W>) -> Extent {
        for region in (set - new).iter() {
            set.remove(region);
            extent.regions -= 1;
            extent.borders -= self.graph.neighbors_in(region, &set) as u32;
        }
        self.grown(set, extent, new)
    }

    /// The effort of making a table for this rim, from two pieces that share these regions.
    #[inline(always)]
    fn join_effort(
        &self,
        rim: Set<W>,
        extent: Extent,
        shared: Set<W>,
        [a, b]: [&Node; 2],
    ) -> Effort {
        let all = self.grown(rim, extent, shared);
        let inputs = [self.table(a.rim, a.size), self.table(b.rim, b.size)];
        let (walked, tiled) = self.estimator.efforts(Work { all, kept: extent, inputs });
        let strain = strain([inputs[0], inputs[1], self.table(extent, a.size + b.size)]);
        let effort = strain * if walked < tiled { walked } else { tiled };
        effort * if all.regions == extent.regions { IDLE_PART } else { 1.0 }
    }

    /// Turns `((a b) c)` into `((a c) b)`, unless that multiplies the effort of those two joins by
    /// more than `tolerance`. The two low bits of `dice` choose among the children.
    #[inline(always)]
    pub fn rotate(&mut self, parent: usize, dice: usize, tolerance: f64) {
        let top = self.nodes[parent];
        let is_leaf = |node: usize| node < self.graph.borders;
        let side = (dice & 1) ^ usize::from(is_leaf(top.children[dice & 1]));
        let (middle, c) = (top.children[side], top.children[side ^ 1]);
        let old = self.nodes[middle];
        let (a, b) = (old.children[dice >> 1 & 1], old.children[!dice >> 1 & 1]);
        let shared = self.rims[a] & self.rims[c];
        if is_leaf(middle) || shared.is_empty() {
            return;
        }
        let rim = (self.rims[a] | self.rims[c]) & (self.rims[b] | self.rims[parent]);
        let wider = if self.nodes[a].rim.regions > self.nodes[c].rim.regions { a } else { c };
        let extent = self.changed(self.rims[wider], self.nodes[wider].rim, rim);
        let (children, most) =
            ([&self.nodes[a], &self.nodes[c]], tolerance * (old.effort + top.effort));
        let effort = self.join_effort(rim, extent, shared, children);
        if effort > most {
            return;
        }
        let new = Node {
            children: [a, c],
            size: children[0].size + children[1].size,
            rim: extent,
            effort,
        };
        let top_effort = self.join_effort(
            self.rims[parent],
            top.rim,
            rim & self.rims[b],
            [&new, &self.nodes[b]],
        );
        if effort + top_effort <= most {
            (self.nodes[middle], self.rims[middle]) = (new, rim);
            self.nodes[parent].children[side ^ 1] = b;
            self.nodes[parent].effort = top_effort;
        }
    }

    #[inline(always)]
    fn table(&self, rim: Extent, size: u32) -> Table {
        let digits = 1.0 + f64::from(size) * self.estimator.digits_per_border;
        Table { entries: self.estimator.patterns(rim), digits }
    }
}
