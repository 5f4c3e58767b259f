//! An island's regions and borders.

use super::set::Set;

/// Each region's neighbors, ascending.
pub type Neighbors = Vec<Vec<usize>>;

/// From each region, the search for a clique tries this many beginnings.
const CLIQUE_STEPS: u32 = 500;

pub struct Graph<const W: usize> {
    pub neighbors: Neighbors,
    /// The same as sets.
    pub around: Vec<Set<W>>,
    pub borders: usize,
}

impl<const W: usize> Graph<W> {
    pub fn new(neighbors: &Neighbors) -> Self {
        let around = neighbors.iter().map(|list| Set::of(list.iter().copied())).collect();
        let borders = neighbors.iter().map(Vec::len).sum::<usize>() / 2;
        Graph { neighbors: neighbors.clone(), around, borders }
    }

    pub fn len(&self) -> usize {
        self.neighbors.len()
    }

    /// How many of a region's neighbors are in the set, by whichever way is shorter.
    #[inline(always)]
    pub fn neighbors_in(&self, region: usize, set: &Set<W>) -> usize {
        if W <= 4 || self.neighbors[region].len() > W {
            return (self.around[region] & *set).len();
        }
        let mut found = 0;
        for &neighbor in &self.neighbors[region] {
            found += usize::from(set.has(neighbor));
        }
        found
    }

    /// Whether a short search finds this many regions that all touch.
    pub fn shows_clique(&self, size: usize) -> bool {
        let mut later = Set::of(0..self.len());
        (0..self.len()).any(|region| {
            later.remove(region);
            self.has_clique(self.around[region] & later, size - 1, &mut { CLIQUE_STEPS })
        })
    }

    fn has_clique(&self, mut among: Set<W>, size: usize, steps: &mut u32) -> bool {
        for region in among.iter().take((among.len() + 1).saturating_sub(size)) {
            if size == 0 || *steps == 0 {
                break;
            }
            *steps -= 1;
            among.remove(region);
            if self.has_clique(among & self.around[region], size - 1, steps) {
                return true;
            }
        }
        size == 0
    }
}

/// The regions of `within` that can be reached from `start`, given each region's neighbors.
#[inline(always)]
pub fn reach<const W: usize>(around: &[Set<W>], start: usize, within: Set<W>) -> Set<W> {
    let (mut reached, mut latest) = (Set::of([start]), Set::<W>::of([start]));
    while !latest.is_empty() {
        let mut next = Set::EMPTY;
        for region in latest.iter() {
            next = next | around[region];
        }
        latest = (next & within) - reached;
        reached = reached | latest;
    }
    reached
}
