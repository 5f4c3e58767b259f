//! Visits every completion of many grids, 32 branches side by side.
//!
//! Each lane backtracks through a grid of its own, and all take a round of the rules together.
//! Once no grid is left, an idle lane takes over a branch that another has put by:
//!
//! ```text
//! lane 0    grid 0 .......... grid 3 ....... grid 5 ..................
//! lane 1    grid 1 ..... grid 2 .......... grid 4 ... a branch of 5 ..
//! ```
//!
//! Who searches a branch, and when, changes nothing in a grid's tree. So whether the tree is within
//! the limits, and which completion is best, depend on the grid alone.

use super::candidates::{Candidates, Digits, Round};
use super::grid::{score, Grid, Weights};
use super::guess;
use crate::{bits, Instructions};
use std::cmp::Reverse;

/// A cell of all the lanes fills one AVX-512 register.
const LANES: usize = 32;

/// A set of lanes, a bit for each.
type Lanes = u32;

/// When to give up on a grid.
#[derive(Clone, Copy)]
pub struct Limits {
    pub fewest_clues: u8,
    pub guesses: u32,
    pub completions: u32,
}

/// What the search of one grid has found.
#[derive(Clone, Copy)]
pub struct Outcome {
    /// The highest score's first completion in dictionary order.
    pub best: Option<Grid>,
    pub completions: u32,
    guesses: u32,
}

impl Outcome {
    /// If not, the search was given up.
    #[inline(always)]
    pub fn is_within(&self, limits: Limits) -> bool {
        self.guesses <= limits.guesses && self.completions <= limits.completions
    }

    #[inline(always)]
    fn add(&mut self, new: Grid, weights: &Weights) {
        self.completions += 1;
        match self.best {
            Some(old)
                if (score(&old, weights), Reverse(old)) > (score(&new, weights), Reverse(new)) => {}
            _ => self.best = Some(new),
        }
    }
}

pub fn search(
    grids: &[Grid],
    weights: &Weights,
    limits: Limits,
    instructions: Instructions,
) -> Vec<Outcome> {
    let mut search = Search {
        lanes: Candidates([[0; LANES]; 81]),
        round: Round::NEW,
        owners: [0; LANES],
        put_by: Default::default(),
        busy: 0,
        outcomes: Vec::with_capacity(grids.len()),
        limits,
    };
    instructions.run(
        #[inline(always)]
        || search.run(grids, weights),
    );
    search.outcomes
}

/// The vectors come first, so that each lies in one cache line.
#[repr(C, align(64))]
struct Search {
    lanes: Candidates<LANES>,
    round: Round<LANES>,
    /// The grid that each lane works on, and the branches of it that the lane has yet to search.
    owners: [usize; LANES],
    put_by: [Vec<Candidates>; LANES],
    busy: Lanes,
    outcomes: Vec<Outcome>,
    limits: Limits,
}

impl Search {
    #[inline(always)]
    fn run(&mut self, grids: &[Grid], weights: &Weights) {
        loop {
            for lane in bits::each(!self.busy) {
                if self.take_branch(lane, lane) || self.take_grid(lane, grids) {
                    self.busy |= 1 << lane;
                }
            }
            self.share_branches();
            if self.busy == 0 {
                return;
            }
            self.lanes.narrow(&mut self.round);
            self.busy &= lanes_of_zero(&self.round.broken);
            for lane in bits::each(self.busy & lanes_of_zero(&self.round.changed)) {
                self.go_on_from_stall(lane, weights);
            }
        }
    }

    /// Gives a lane the latest branch that `giver` has put by, if there is one worth searching.
    #[inline(always)]
    fn take_branch(&mut self, lane: usize, giver: usize) -> bool {
        let (owner, branches) = (self.owners[giver], &mut self.put_by[giver]);
        match branches.last() {
            Some(branch) if self.outcomes[owner].is_within(self.limits) => {
                self.lanes.set_lane(lane, branch);
                self.owners[lane] = owner;
                branches.truncate(branches.len() - 1);
                true
            }
            _ => {
                branches.clear();
                false
            }
        }
    }

    /// Gives a lane the next grid that has enough clues, if there is one.
    #[inline(always)]
    fn take_grid(&mut self, lane: usize, grids: &[Grid]) -> bool {
        while let Some(grid) = grids.get(self.outcomes.len()) {
            let clues: u8 = grid.iter().map(|&clue| u8::from(clue != 0)).sum();
            let is_taken = clues >= self.limits.fewest_clues;
            let guesses = if is_taken { 0 } else { u32::MAX };
            self.owners[lane] = self.outcomes.len();
            self.outcomes.push(Outcome { best: None, completions: 0, guesses });
            if is_taken {
                self.lanes.set_lane(lane, &Candidates::new(grid));
                return true;
            }
        }
        false
    }

    /// Gives the idle lanes branches that the others have put by.
    #[inline(always)]
    fn share_branches(&mut self) {
        let mut givers = self.busy;
        while self.busy != Lanes::MAX && givers != 0 {
            let (lane, giver) = (self.busy.trailing_ones(), givers.trailing_zeros());
            match self.take_branch(lane as usize, giver as usize) {
                true => self.busy |= 1 << lane,
                false => givers ^= 1 << giver,
            }
        }
    }

    /// The rules can do no more in this lane: it must guess, or holds a completion.
    #[inline(always)]
    fn go_on_from_stall(&mut self, lane: usize, weights: &Weights) {
        let outcome = &mut self.outcomes[self.owners[lane]];
        let chutes = &self.round.chutes;
        match guess::tightest(chutes, lane) {
            _ if !outcome.is_within(self.limits) => self.busy ^= 1 << lane,
            Some(chute) => {
                outcome.guesses += 1;
                let branches = &mut self.put_by[lane];
                let place = branches.len();
                branches.push(self.lanes.lane(lane));
                guess::branch(&mut self.lanes, lane, &mut branches[place], chutes, chute);
            }
            None => {
                self.busy ^= 1 << lane;
                outcome.add(self.lanes.lane(lane).grid(), weights);
            }
        }
    }
}

#[inline(always)]
fn lanes_of_zero(flags: &[Digits; LANES]) -> Lanes {
    (0..LANES).fold(0, |lanes, lane| lanes | Lanes::from(flags[lane] == 0) << lane)
}
