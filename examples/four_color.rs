//! Counting a map's colorings by depth-first search (codevs P1116, Luogu P2819).
//!
//! Input: n, then an n x n matrix with 1 for a shared border; there are four colors. Or a line
//! `n k m`, then k borders `u v`, numbered from 1; there are m colors. Output: the count.
//!
//! Suppose a color for a region, search on, and take it back. Two prunings make that quick. Choose
//! the region that its neighbors constrain most, so that dead ends show early. And colors that
//! nobody has used yet are all alike, so try one of them and multiply.

use std::io::{self, Read};

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).expect("text");
    println!("{}", answer(&input));
}

pub fn answer(input: &str) -> u128 {
    let numbers: Vec<usize> =
        input.split_whitespace().map(|v| v.parse().expect("a number")).collect();
    let n = numbers[0];
    let is_list = input.trim().lines().next().unwrap_or("").split_whitespace().count() == 3;
    let (colors, borders): (usize, Vec<(usize, usize)>) = if is_list {
        let pairs = numbers[3..].chunks_exact(2).take(numbers[1]);
        (numbers[2], pairs.map(|pair| (pair[0] - 1, pair[1] - 1)).collect())
    } else {
        (4, (0..n * n).filter(|i| numbers[1 + i] == 1).map(|i| (i / n, i % n)).collect())
    };
    let mut neighbors = vec![Vec::new(); n];
    for (a, b) in borders.into_iter().filter(|(a, b)| a != b) {
        neighbors[a].push(b);
        neighbors[b].push(a);
    }
    let (bans, banned_colors) = (vec![vec![0; colors.min(n)]; n], vec![0; n]);
    Search { neighbors: &neighbors, colors, is_colored: vec![false; n], bans, banned_colors }
        .count(0)
}

struct Search<'a> {
    neighbors: &'a [Vec<usize>],
    colors: usize,
    is_colored: Vec<bool>,
    /// For each region, how many of its neighbors have each color, and how many colors that bans.
    bans: Vec<Vec<i32>>,
    banned_colors: Vec<i32>,
}

impl Search<'_> {
    /// The ways to finish, when the first `used` colors are on the map.
    fn count(&mut self, used: usize) -> u128 {
        let uncolored = (0..self.neighbors.len()).filter(|&r| !self.is_colored[r]);
        let region =
            match uncolored.max_by_key(|&r| (self.banned_colors[r], self.neighbors[r].len())) {
                Some(region) => region,
                None => return 1,
            };
        let mut count = 0;
        for color in 0..self.colors.min(used + 1) {
            if self.bans[region][color] == 0 {
                let alike = if color == used { self.colors - used } else { 1 };
                self.paint(region, color, 1);
                count += alike as u128 * self.count(used.max(color + 1));
                self.paint(region, color, -1);
            }
        }
        count
    }

    /// A change of 1 gives the region the color, and -1 takes it back.
    fn paint(&mut self, region: usize, color: usize, change: i32) {
        self.is_colored[region] = change > 0;
        for &neighbor in &self.neighbors[region] {
            let bans = &mut self.bans[neighbor][color];
            self.banned_colors[neighbor] += (*bans + change).min(1) - (*bans).min(1);
            *bans += change;
        }
    }
}
