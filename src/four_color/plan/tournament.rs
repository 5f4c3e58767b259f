//! Looks for a good tree, by a knock-out among annealed ones.
//!
//! At level 0 a greedy tree is annealed briefly. At each level above, the better of two trees from
//! the level below is annealed for longer. A round adds a level, and rounds go on while they cost
//! less than they are likely to save.

use super::estimate::Estimator;
use super::{orders, tree::Tree};
use crate::four_color::{graph::Graph, Effort};
use crate::{bits, Instructions};

/// The rotations for each region at level 0, and how they grow with each level.
const FIRST_ROTATIONS: f64 = 200.0;
const GROWTH: f64 = 1.7;

/// A round costs this many times all those before it.
const ROUND_FACTOR: f64 = 2.6;

/// That of a rotation, beside two for each word of a set.
const ROTATION_EFFORT: Effort = 22.0;
const GREEDY_TREES_PER_ANNEALING: f64 = 10.0;

/// A round may cost this part of the count. Planning gains ever less, so it may also cost no more
/// than the geometric mean of the count and the second figure.
const LARGEST_SHARE: f64 = 0.7;
const DIMINISHING: Effort = 2e8;

/// Annealing gains a few powers of ten, so no round is played for a tree that is past this.
const HOPELESS: Effort = 1e22;

/// A rotation that multiplies the effort by f is taken with a chance of f^(-128 / heat). These are
/// the heats of the stages of one annealing.
const HEATS: [i32; 10] = [51, 41, 32, 26, 20, 16, 13, 10, 8, 6];

/// Small pieces settle soon, so those of up to so many borders are visited in one pass of so many.
const SMALL_PIECE: u32 = 12;
const PASSES_PER_VISIT: usize = 4;

/// Of ten first trees, so many come from a sweep.
const SWEEPS_IN_TEN: u64 = 3;

/// A fixed sequence that passes for random.
pub struct Random(u64);

impl Random {
    #[inline(always)]
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(bits::GOLDEN);
        bits::scramble(bits::scramble(self.0))
    }
}

pub struct Tournament<'a, const W: usize> {
    best: Tree<'a, W>,
    rounds: i32,
    trainer: Trainer<'a, W>,
}

struct Trainer<'a, const W: usize> {
    graph: &'a Graph<W>,
    estimator: &'a Estimator,
    instructions: Instructions,
    random: Random,
    spent: Effort,
}

impl<'a, const W: usize> Tournament<'a, W> {
    pub fn new(graph: &'a Graph<W>, estimator: &'a Estimator, instructions: Instructions) -> Self {
        let mut trainer = Trainer { graph, estimator, instructions, random: Random(0), spent: 0.0 };
        let mut best = trainer.greedy(true);
        if best.effort() > trainer.annealing_effort(0) / GREEDY_TREES_PER_ANNEALING {
            best = better(best, trainer.greedy(false));
        }
        Tournament { best, rounds: 0, trainer }
    }

    pub fn best_effort(&self) -> Effort {
        self.best.effort()
    }

    pub fn next_round_effort(&self) -> Effort {
        (ROUND_FACTOR * self.trainer.spent).max(self.trainer.annealing_effort(0))
    }

    pub fn is_worth_a_round(&self) -> bool {
        let (round, count) = (self.next_round_effort(), self.best_effort());
        round < (count * LARGEST_SHARE).min((DIMINISHING * count).sqrt()) && count < HOPELESS
    }

    pub fn play_round(&mut self) {
        if self.rounds > 0 {
            let rival = self.trainer.winner(self.rounds - 1);
            if rival.effort() < self.best.effort() {
                self.best = rival;
            }
        }
        self.trainer.anneal(&mut self.best, self.rounds);
        self.rounds += 1;
    }

    pub fn into_best(self) -> Tree<'a, W> {
        self.best
    }
}

impl<'a, const W: usize> Trainer<'a, W> {
    fn winner(&mut self, level: i32) -> Tree<'a, W> {
        let mut tree = match level {
            0 => {
                let is_sweep = self.random.next() % 10 < SWEEPS_IN_TEN;
                self.greedy(is_sweep)
            }
            _ => better(self.winner(level - 1), self.winner(level - 1)),
        };
        self.anneal(&mut tree, level);
        tree
    }

    fn greedy(&mut self, is_sweep: bool) -> Tree<'a, W> {
        let (graph, random) = (self.graph, &mut self.random);
        self.instructions.run(
            #[inline(always)]
            || {
                let order = match is_sweep {
                    true => {
                        orders::sweep(&graph.neighbors, random.next() as u32 as usize % graph.len())
                    }
                    false => orders::fewest_ties(graph, random),
                };
                Tree::new(graph, self.estimator, &order)
            },
        )
    }

    fn rotations(&self, level: i32) -> f64 {
        FIRST_ROTATIONS * self.graph.len() as f64 * GROWTH.powi(level)
    }

    fn annealing_effort(&self, level: i32) -> Effort {
        self.rotations(level) * (ROTATION_EFFORT + 2.0 * W as Effort)
    }

    /// Rotates at random, ever less willing to make the tree worse. The better of both is kept.
    fn anneal(&mut self, tree: &mut Tree<'a, W>, level: i32) {
        self.spent += self.annealing_effort(level);
        let passes = 1 + self.rotations(level) as usize / (HEATS.len() * self.graph.borders);
        let (mut trial, random) = (tree.clone(), &mut self.random);
        let mut visited = Vec::new();
        for tolerances in HEATS.map(tolerances) {
            for pass in 0..passes {
                if pass % PASSES_PER_VISIT < 2 {
                    let least = if pass % PASSES_PER_VISIT == 0 { 0 } else { SMALL_PIECE };
                    visited.clear();
                    visited.extend(trial.joins().filter(|&node| trial.nodes[node].size > least));
                }
                self.instructions.run(
                    #[inline(always)]
                    || {
                        for &node in &visited {
                            let dice = random.next() as u32 as usize;
                            trial.rotate(node, dice, tolerances[dice / 4 % tolerances.len()]);
                        }
                    },
                );
            }
        }
        if trial.effort() < tree.effort() {
            *tree = trial;
        }
    }
}

fn better<'a, const W: usize>(a: Tree<'a, W>, b: Tree<'a, W>) -> Tree<'a, W> {
    std::cmp::min_by(a, b, |a, b| a.effort().total_cmp(&b.effort()))
}

/// Evenly spaced chances, each to the power -heat / 128. Roots and products are exact on any
/// machine.
fn tolerances(heat: i32) -> [f64; 64] {
    std::array::from_fn(|i| {
        (0..7).fold((64.0 / (i as f64 + 0.5)).powi(heat), |power, _| power.sqrt())
    })
}
