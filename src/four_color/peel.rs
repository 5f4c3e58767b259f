//! Makes a map smaller before it is counted.
//!
//! A region whose d neighbors all touch one another has d colors fewer to choose from, however they
//! are colored. So it comes off as a factor, which may free its neighbors in turn. What remains
//! falls into islands, whose counts multiply.

use super::big::Big;
use super::graph::{self, Neighbors};
use super::MAX_REGIONS;

type Set = super::set::Set<{ (MAX_REGIONS + 63) / 64 }>;

pub struct Peeled {
    /// The ways to color the regions that came off.
    pub ways: Big,
    /// Those regions, in their order.
    order: Vec<usize>,
    left: Set,
    /// Each region's neighbors in the whole map.
    around: Vec<Set>,
}

pub struct Island {
    /// Its regions as the map numbers them. In `neighbors` they are places in this list.
    pub regions: Vec<usize>,
    pub neighbors: Neighbors,
}

impl Peeled {
    pub fn new(regions: usize, borders: &[(usize, usize)], colors: usize) -> Peeled {
        let mut around = vec![Set::EMPTY; regions];
        for &(a, b) in borders.iter().filter(|(a, b)| a != b) {
            around[a].insert(b);
            around[b].insert(a);
        }
        let (mut ways, mut order, mut left) = (Big::small(1), Vec::new(), Set::of(0..regions));
        let mut to_look_at = left;
        while let Some(region) = to_look_at.iter().next() {
            to_look_at.remove(region);
            let neighbors = around[region] & left;
            let mut later = neighbors;
            let touches_later = |neighbor| {
                later.remove(neighbor);
                (later - around[neighbor]).is_empty()
            };
            if neighbors.iter().all(touches_later) {
                ways = ways.times(&Big::small(colors.saturating_sub(neighbors.len())));
                order.push(region);
                left.remove(region);
                to_look_at = to_look_at | neighbors;
            }
        }
        Peeled { ways, order, left, around }
    }

    /// The connected parts of what is left, smallest first.
    pub fn islands(&self) -> Vec<Island> {
        let (mut islands, mut left) = (Vec::new(), self.left);
        let mut places = vec![0; self.around.len()];
        while let Some(start) = left.iter().next() {
            let island = graph::reach(&self.around, start, left);
            left = left - island;
            let regions: Vec<usize> = island.iter().collect();
            regions.iter().enumerate().for_each(|(place, &region)| places[region] = place);
            let list = |region: usize| {
                (self.around[region] & island).iter().map(|other| places[other]).collect()
            };
            islands.push(Island { regions, neighbors: island.iter().map(list).collect() });
        }
        islands.sort_by_key(|island| island.regions.len());
        islands
    }

    /// Given the islands' colors, puts the regions that came off back on, the last one first.
    pub fn complete(&self, mut colors: Vec<usize>) -> Vec<usize> {
        let mut colored = self.left;
        for &region in self.order.iter().rev() {
            let taken = Set::of((self.around[region] & colored).iter().map(|other| colors[other]));
            colors[region] = (0..).take_while(|&color| taken.has(color)).count();
            colored.insert(region);
        }
        colors
    }
}
