//! The digits that the cells may still take, and what the rules force, for `N` grids side by side.
//!
//! A *chute* is three boxes in a row or a column. Three lines cross them in nine *triads* of cells.
//! A digit takes one triad of each line and of each box, so lines and boxes must pair off:
//!
//! ```text
//! . 5 5 | . . . | . . .        . 5 5 | . . . | . . .
//! 5 . . | 5 . . | . . 5   ->   . . . | 5 . . | . . 5
//! . . 5 | . 5 5 | 5 . .        . . . | . 5 5 | 5 . .
//! ```
//!
//! Each grid has a *lane*. Every loop over the lanes is free of branches and of inner loops, so the
//! compiler makes it vector code. That is fragile: after a change here, run the benchmark.

use super::grid::{units_of, Grid, UNITS};
use crate::bits;
use std::array::from_fn;

/// A set of digits, a bit for each. Digits count from 0 here.
pub type Digits = u16;
const ALL: Digits = 0x1ff;

/// The set without its lowest digit.
#[inline(always)]
pub const fn rest(digits: Digits) -> Digits {
    digits & digits.wrapping_sub(1)
}

/// The set if the condition holds, and else nothing, without a branch.
#[inline(always)]
const fn when(condition: bool, digits: Digits) -> Digits {
    digits & (condition as Digits).wrapping_neg()
}

/// A table of 3 x 3, written out so that no loop stands in the way of the lanes.
#[inline(always)]
pub fn nine<T>(mut f: impl FnMut(usize, usize) -> T) -> [[T; 3]; 3] {
    [[f(0, 0), f(0, 1), f(0, 2)], [f(1, 0), f(1, 1), f(1, 2)], [f(2, 0), f(2, 1), f(2, 2)]]
}

/// For each cell and lane.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Candidates<const N: usize = 1>(pub [[Digits; N]; 81]);

/// For each box, line and lane, the digits that the triad may hold, and those that it must.
#[derive(Clone, Copy)]
pub struct Chute<const N: usize> {
    pub may: [[[Digits; N]; 3]; 3],
    pub must: [[[Digits; N]; 3]; 3],
}

/// What one round of the rules found.
pub struct Round<const N: usize> {
    /// The three that run across, then the three that run down.
    pub chutes: [Chute<N>; 6],
    /// For each lane, not 0 if it lost a candidate; and if it can have no completion.
    pub changed: [Digits; N],
    pub broken: [Digits; N],
}

impl<const N: usize> Round<N> {
    pub const NEW: Self = Round {
        chutes: [Chute { may: [[[0; N]; 3]; 3], must: [[[0; N]; 3]; 3] }; 6],
        changed: [0; N],
        broken: [0; N],
    };
}

impl<const N: usize> Candidates<N> {
    /// Applies each rule once: from the cells to their triads, among the triads, and back.
    #[inline(always)]
    pub fn narrow(&mut self, round: &mut Round<N>) {
        let (mut changed, mut broken) = ([0; N], [0; N]);
        self.fill_triads(&mut round.chutes);
        for chute in &mut round.chutes {
            for (lane, broken) in broken.iter_mut().enumerate() {
                *broken |= ALL ^ chute.pair_off(lane);
            }
        }
        for band in 0..3 {
            for stack in 0..3 {
                let (across, down) = (&round.chutes[band], &round.chutes[3 + stack]);
                for lane in 0..N {
                    nine(
                        #[inline(always)]
                        |i, j| {
                            // A digit that both of a cell's triads must hold is the cell's.
                            let cell = &mut self.0[27 * band + 3 * stack + 9 * i + j][lane];
                            let may = across.may[stack][i][lane] & down.may[band][j][lane];
                            let must = across.must[stack][i][lane] & down.must[band][j][lane];
                            let kept = *cell & (must | when(must == 0, may));
                            changed[lane] |= *cell ^ kept;
                            broken[lane] |= when(kept == 0, ALL);
                            *cell = kept;
                        },
                    );
                }
            }
        }
        (round.changed, round.broken) = (changed, broken);
    }

    /// A triad may hold its cells' candidates, and must hold any that is a cell's only one.
    #[inline(always)]
    fn fill_triads(&self, chutes: &mut [Chute<N>; 6]) {
        let (across, down) = chutes.split_at_mut(3);
        for (band, across) in across.iter_mut().enumerate() {
            for (stack, down) in down.iter_mut().enumerate() {
                for lane in 0..N {
                    let may = nine(|i, j| self.0[27 * band + 3 * stack + 9 * i + j][lane]);
                    let must = nine(|i, j| when(rest(may[i][j]) == 0, may[i][j]));
                    for i in 0..3 {
                        across.may[stack][i][lane] = may[i][0] | may[i][1] | may[i][2];
                        across.must[stack][i][lane] = must[i][0] | must[i][1] | must[i][2];
                        down.may[band][i][lane] = may[0][i] | may[1][i] | may[2][i];
                        down.must[band][i][lane] = must[0][i] | must[1][i] | must[2][i];
                    }
                }
            }
        }
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Candidates {
        let mut grid = Candidates([[0]; 81]);
        grid.0.iter_mut().zip(&self.0).for_each(|(cell, lanes)| *cell = [lanes[lane]]);
        grid
    }

    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, grid: &Candidates) {
        self.0.iter_mut().zip(&grid.0).for_each(|(lanes, cell)| lanes[lane] = cell[0]);
    }
}

impl<const N: usize> Chute<N> {
    /// A digit may take a triad only if the other two lines can pair with the other two boxes, one
    /// way or the other. Returns the digits that still have a place.
    #[inline(always)]
    fn pair_off(&mut self, lane: usize) -> Digits {
        let at = |table: [[Digits; 3]; 3], i: usize, j: usize| table[i % 3][j % 3];
        let must = nine(|i, j| self.must[i][j][lane]);
        let may = nine(|i, j| {
            let in_box = at(must, i, j + 1) | at(must, i, j + 2);
            self.may[i][j][lane] & !(in_box | at(must, i + 1, j) | at(must, i + 2, j))
        });
        let may = nine(|i, j| {
            let straight = at(may, i + 1, j + 1) & at(may, i + 2, j + 2);
            may[i][j] & (straight | at(may, i + 1, j + 2) & at(may, i + 2, j + 1))
        });
        nine(
            #[inline(always)]
            |i, j| {
                let must = may[i][j] & !(at(may, i, j + 1) | at(may, i, j + 2));
                self.must[i][j][lane] = must;
                // Three digits fill a triad.
                self.may[i][j][lane] = must | when(rest(rest(must)) == 0, may[i][j]);
            },
        );
        may[0][0] | may[0][1] | may[0][2]
    }
}

impl Candidates {
    #[inline(always)]
    pub fn new(clues: &Grid) -> Candidates {
        let mut candidates = Candidates([[ALL]; 81]);
        for (cell, &clue) in candidates.0.iter_mut().zip(clues) {
            cell[0] = OF_CLUE[usize::from(clue)];
        }
        candidates
    }

    pub fn with(mut self, cell: usize, digit: usize) -> Candidates {
        self.0[cell][0] = 1 << digit;
        self
    }

    pub fn without(mut self, cell: usize, digit: usize) -> Candidates {
        self.0[cell][0] &= !(1 << digit);
        self
    }

    #[inline(always)]
    pub fn has(&self, cell: usize, digit: usize) -> bool {
        u32::from(self.0[cell][0]) & 1 << digit != 0
    }

    pub fn at(&self, cell: usize) -> impl Iterator<Item = usize> {
        bits::each(self.0[cell][0])
    }

    /// The cells that have more than one candidate.
    pub fn open(&self) -> impl Iterator<Item = usize> + '_ {
        (0..81).filter(move |&cell| rest(self.0[cell][0]) != 0)
    }

    /// The completion, once no cell is open.
    #[inline(always)]
    pub fn grid(&self) -> Grid {
        let mut grid = [0; 81];
        for (digit, cell) in grid.iter_mut().zip(&self.0) {
            *digit = cell[0].wrapping_sub(1).count_ones() as u8 + 1;
        }
        grid
    }

    /// Applies the rules until nothing changes, and says whether none is broken.
    pub fn settle(&mut self) -> bool {
        let mut round = Round::NEW;
        loop {
            self.narrow(&mut round);
            if round.broken != [0] || round.changed == [0] {
                return round.broken == [0];
            }
        }
    }

    /// The cell to guess at, if any is open. It has two candidates if any cell has, and the most
    /// open cells in its units.
    pub fn pivot(&self) -> Option<usize> {
        let is_open = |cell: &&usize| rest(self.0[**cell][0]) != 0;
        let open: [usize; 27] = from_fn(|unit| UNITS[unit].iter().filter(is_open).count());
        self.open().max_by_key(|&cell| {
            let [row, column, square] = units_of(cell);
            (rest(rest(self.0[cell][0])) == 0, open[row] + open[column] + open[square])
        })
    }
}

/// The candidates of a cell with each clue. One above 9 has none.
static OF_CLUE: [Digits; 256] = {
    let (mut sets, mut clue) = ([0; 256], 1);
    sets[0] = ALL;
    while clue <= 9 {
        sets[clue] = 1 << (clue - 1);
        clue += 1;
    }
    sets
};
