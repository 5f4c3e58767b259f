//! Greedy orders in which to finish with the regions. Each gives a first tree.

use super::tournament::Random;
use crate::four_color::{graph::Graph, set::Set};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;

/// A region with more neighbors than this is left for late, without a closer look.
const CROWDED: usize = 24;

/// To finish with a region ties its neighbors together. Always take the one that makes the fewest
/// new ties (the *min-fill* rule), and among those a random one. This suits round maps.
#[inline(always)]
pub fn fewest_ties<const W: usize>(graph: &Graph<W>, random: &mut Random) -> Vec<usize> {
    let mut tied = graph.around.clone();
    let (mut ranks, mut queue) = (vec![None; graph.len()], BinaryHeap::new());
    let (mut order, mut changed) = (Vec::new(), Set::of(0..graph.len()));
    loop {
        for region in changed.iter() {
            let around = tied[region];
            let mut ties = around.len().pow(2);
            if around.len() <= CROWDED {
                for neighbor in around.iter() {
                    ties -= (around & tied[neighbor]).len();
                }
            }
            ranks[region] = Some((ties as u32, random.next() as u32));
            queue.push(Reverse((ranks[region], region)));
        }
        let region = loop {
            match queue.pop() {
                Some(Reverse((rank, region))) if rank == ranks[region] => break region,
                Some(_outdated) => {}
                None => return order,
            }
        };
        order.push(region);
        ranks[region] = None;
        changed = tied[region];
        for neighbor in changed.iter() {
            tied[neighbor] = tied[neighbor] | changed;
            tied[neighbor].remove(neighbor);
            tied[neighbor].remove(region);
        }
    }
}

/// Sweeps from the end that is farthest from `origin`, always taking the region at the front that
/// brings the fewest others onto it. This suits long maps.
pub fn sweep(neighbors: &[Vec<usize>], origin: usize) -> Vec<usize> {
    let mut unreached: Vec<usize> = neighbors.iter().map(Vec::len).collect();
    let (mut reached, mut order, mut front) =
        (vec![false; neighbors.len()], Vec::new(), Vec::new());
    let mut touched = &[farthest(neighbors, origin)][..];
    loop {
        for &region in touched {
            if !mem::replace(&mut reached[region], true) {
                front.push(region);
                neighbors[region].iter().for_each(|&neighbor| unreached[neighbor] -= 1);
            }
        }
        match (0..front.len()).min_by_key(|&place| unreached[front[place]]) {
            Some(place) => order.push(front.remove(place)),
            None => return order,
        }
        touched = &neighbors[order[order.len() - 1]];
    }
}

fn farthest(neighbors: &[Vec<usize>], origin: usize) -> usize {
    let (mut queue, mut seen) = (vec![origin], vec![false; neighbors.len()]);
    seen[origin] = true;
    for next in 0..neighbors.len() {
        let unseen = |&&neighbor: &&usize| !mem::replace(&mut seen[neighbor], true);
        queue.extend(neighbors[queue[next]].iter().filter(unseen));
    }
    queue[neighbors.len() - 1]
}
