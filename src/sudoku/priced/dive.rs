//! Backtracking at fixed prices.

use super::market::{Quote, POINT, WIDTH};
use crate::sudoku::candidates::Candidates;
use crate::sudoku::grid::{self, Grid, Weights};
use crate::Instructions;

/// What the search has learned so far.
pub struct Findings {
    pub weights: Weights,
    pub best: Option<Grid>,
    /// The lowest score that is still of interest.
    pub goal: i32,
}

impl Findings {
    pub fn offer(&mut self, digits: Grid) {
        let score = grid::score(&digits, &self.weights);
        if score >= self.goal {
            self.best = Some(digits);
            self.goal = score + 1;
        }
    }
}

pub struct OutOfGuesses;

pub struct Dive<'a> {
    pub findings: &'a mut Findings,
    pub quote: &'a Quote,
    /// No completion scores more.
    pub ceiling: i32,
    pub guesses_left: u32,
    pub instructions: Instructions,
}

impl Dive<'_> {
    /// Aims at the ceiling, then lower by ever longer steps, until the best is known.
    pub fn descend(&mut self, candidates: Candidates) -> Result<(), OutOfGuesses> {
        let mut step = 1;
        while self.findings.goal <= self.ceiling {
            let aim = self.ceiling + 1 - step;
            self.search(candidates, aim)?;
            self.ceiling = aim - 1;
            step *= 2;
        }
        Ok(())
    }

    /// Finds the best completion that scores at least `aim`, if it beats the best so far.
    fn search(&mut self, mut candidates: Candidates, aim: i32) -> Result<(), OutOfGuesses> {
        while self.findings.goal <= self.ceiling && self.prune(&mut candidates, aim) {
            let cell = match candidates.pivot() {
                Some(cell) => cell,
                None => {
                    self.findings.offer(candidates.grid());
                    break;
                }
            };
            self.guesses_left = self.guesses_left.checked_sub(1).ok_or(OutOfGuesses)?;
            let slacks = &self.quote.slacks[cell];
            let digit = candidates.at(cell).min_by_key(|&digit| slacks[digit]).unwrap_or(0);
            self.search(candidates.with(cell, digit), aim)?;
            candidates = candidates.without(cell, digit);
        }
        Ok(())
    }

    /// Drops the candidates that their slack or the rules forbid, until nothing changes.
    /// Says whether there is still hope.
    pub fn prune(&self, candidates: &mut Candidates, aim: i32) -> bool {
        let allowance = self.quote.bound - aim.max(self.findings.goal) * POINT;
        while candidates.settle() {
            let settled = *candidates;
            let has_hope = self.instructions.run(
                #[inline(always)]
                || self.keep_within(allowance, candidates),
            );
            if !has_hope || *candidates == settled {
                return has_hope;
            }
        }
        false
    }

    /// Every cell must spend its least slack. What is left of the allowance is all that any one
    /// candidate may spend beyond that.
    #[inline(always)]
    fn keep_within(&self, allowance: i32, candidates: &mut Candidates) -> bool {
        let slacks = &self.quote.slacks;
        let mut least = [i32::MAX; 81];
        for (cell, least) in least.iter_mut().enumerate() {
            for (digit, &slack) in slacks[cell].iter().enumerate() {
                *least = (*least).min(if candidates.has(cell, digit) { slack } else { i32::MAX });
            }
        }
        let spent: i64 = least.iter().map(|&slack| i64::from(slack)).sum();
        let left = match i32::try_from(i64::from(allowance) - spent) {
            Ok(left) if left >= 0 => left,
            _ => return false,
        };
        for cell in 0..81 {
            let is_cheap = |digit: usize| slacks[cell][digit] - least[cell] <= left;
            let cheap =
                (0..WIDTH).fold(0, |cheap, digit| cheap | u16::from(is_cheap(digit)) << digit);
            candidates.0[cell][0] &= cheap;
        }
        true
    }
}
