//! Weighted sudoku (Vijos, Tongji 2016 P4; NOIP 2009, Luogu P1074).
//!
//! Input: grids of 81 cells, with 0 or `.` for an empty one.
//! Output: for each, the greatest sum of weight x digit over its completions, or -1 if it has none.
//!
//! # The idea
//!
//! A puzzle has one completion, and backtracking finds it (`candidates`, `puzzle`). But the empty
//! grid has 10^21, so where there are several we bound their scores instead of visiting them.
//!
//! **The bound.** Forget the rules, and each cell would take its best digit: a bound, but a poor
//! one. Now put a *price* on each digit in each *unit* (row, column or box), and let a *candidate*,
//! a digit in a cell, be worth
//!
//! ```text
//! value = weight x digit - its prices in the cell's row, column and box
//! ```
//!
//! A completion has each digit once in each unit, so it pays every price exactly once:
//!
//! ```text
//! score = all prices + the values that it chooses
//!      <= all prices + each cell's best value       = the bound
//! ```
//!
//! That holds for any prices at all (it is a Lagrangian relaxation). Take one row of two cells, of
//! weights 3 and 1, to fill with a 1 and a 2. Without prices both want the 2, and the bound is 8.
//! Price the 2 at 2 points: the values become (3, 4) and (1, 0), and the bound is 2 + 4 + 1 = 7,
//! which is the best score. A candidate's *slack* is how far its value falls short of its cell's
//! best, so a completion scores the bound less its slacks.
//!
//! **The prices** (`market`). Let each cell spread one *vote* over its candidates, mostly on those
//! with little slack. A digit that gets more than one vote in a unit is too cheap there, and one
//! that gets less is too dear. Scaling the votes until all sums are one (Sinkhorn's method) says
//! by how much. Only the votes are floats. Prices are integers, so the bound is always exact.
//!
//! **The search** (`dive`, `split`, `solve`). Backtrack for a completion that reaches the bound,
//! rounded down. Nearly every candidate has too much slack for that, so this *dive* is short, and
//! what it finds is proved best. If there is none, aim lower. If the dive drags on, pick a
//! candidate on which the votes are split, and solve the *cases* with it and without it, at new
//! prices. That is branch and bound.
//!
//! # The cost
//!
//! Exponential at worst, but most grids need one set of prices and one dive: well under a
//! millisecond, however few the clues. The tests compare it with a search of every completion.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::{env, mem, process};

use self::grid::{Digits, Weights};

/// The table used when there is no `--weights`. For NOIP 2009 and Luogu P1074, make it `TARGET`.
const DEFAULT_WEIGHTS: Weights = TONGJI;

const TONGJI: Weights = [
    [1, 1, 1, 1, 1, 1, 1, 1, 1],
    [1, 3, 3, 3, 1, 3, 3, 3, 1],
    [1, 3, 6, 3, 6, 3, 6, 3, 1],
    [1, 3, 3, 3, 1, 3, 3, 3, 1],
    [1, 1, 1, 1, 1, 1, 1, 1, 1],
    [1, 1, 1, 1, 1, 1, 1, 1, 1],
    [1, 1, 1, 9, 1, 9, 1, 1, 1],
    [1, 1, 1, 1, 1, 1, 1, 1, 1],
    [1, 1, 1, 1, 1, 1, 1, 1, 1],
];

const TARGET: Weights = [
    [6, 6, 6, 6, 6, 6, 6, 6, 6],
    [6, 7, 7, 7, 7, 7, 7, 7, 6],
    [6, 7, 8, 8, 8, 8, 8, 7, 6],
    [6, 7, 8, 9, 9, 9, 8, 7, 6],
    [6, 7, 8, 9, 10, 9, 8, 7, 6],
    [6, 7, 8, 9, 9, 9, 8, 7, 6],
    [6, 7, 8, 8, 8, 8, 8, 7, 6],
    [6, 7, 7, 7, 7, 7, 7, 7, 6],
    [6, 6, 6, 6, 6, 6, 6, 6, 6],
];

/// A fault within this many bytes of input leaves nothing on stdout, unless the input was typed.
/// The output buffer has room for all the answers to so many.
const SHORT_INPUT: usize = 1 << 16;

const HELP: &str = "\
sudoku: find the greatest sum of weight x digit over a grid's completions

Usage:   sudoku [options] < input
Input:   any number of 9 x 9 grids, with 0 . _ or X for an empty cell; a line
         holds one cell, one row or one grid, with or without separators
Output:  the best score of each grid, or -1 if it has no completion
Options: --weights tongji|target  the Tongji table, or that of NOIP 2009
         --weights FILE           a 9 x 9 table of weights from 0 to 255
         --show                   also print a best completion
         -h, --help               print this help
";

fn main() {
    match run() {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "sudoku: {error}");
            process::exit(1);
        }
        _ => {}
    }
}

fn run() -> io::Result<()> {
    let mut weights = None;
    let mut show = false;
    let mut arguments = env::args_os().skip(1);
    while let Some(argument) = arguments.next() {
        match &*argument.to_string_lossy() {
            "-h" | "--help" => return io::stdout().write_all(HELP.as_bytes()),
            "--show" => show = true,
            "--weights" if weights.is_some() => {
                return Err(input::refusal("--weights is given twice"))
            }
            "--weights" => weights = Some(table::named(&arguments.next().unwrap_or_default())?),
            other => return Err(input::unexpected("an option that --help lists", other)),
        }
    }
    answer_each(&weights.unwrap_or(DEFAULT_WEIGHTS), show)
}

fn answer_each(weights: &Weights, show: bool) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(4 * SHORT_INPUT, io::stdout());
    let mut reader = parse::Reader::default();
    let mut bytes_read = 0;
    let result = input::for_each_line(io::stdin(), |line, caught_up| {
        bytes_read += line.len() + 1;
        for clues in reader.read(line)? {
            answer(&clues, weights, show, &mut out)?;
        }
        if caught_up && reader.is_between_grids() {
            out.flush()?;
        }
        Ok(())
    });
    match result.and_then(|()| reader.finish()) {
        Ok(last) => last.map_or(Ok(()), |clues| answer(&clues, weights, show, &mut out))?,
        Err(fault) => {
            if bytes_read <= SHORT_INPUT {
                mem::forget(out); // To drop it would print the answers so far.
            }
            return Err(fault);
        }
    }
    out.flush()
}

fn answer(clues: &Digits, weights: &Weights, show: bool, out: &mut impl Write) -> io::Result<()> {
    let best = match solve::best(clues, weights) {
        Some(best) => best,
        None => return writeln!(out, "-1"),
    };
    writeln!(out, "{}", grid::score(&best, weights))?;
    if show {
        for (cell, digit) in best.iter().enumerate() {
            out.write_all(&[b'0' + digit, if cell % 9 == 8 { b'\n' } else { b' ' }])?;
        }
    }
    Ok(())
}

/// Cells, units, and sets of cells.
mod grid {
    pub type Weights = [[u8; 9]; 9];

    /// The cells, numbered row by row, with 0 for an empty one.
    pub type Digits = [u8; 81];

    pub fn score(digits: &Digits, weights: &Weights) -> i32 {
        let terms = weights.iter().flatten().zip(digits);
        terms.map(|(&weight, &digit)| i32::from(weight) * i32::from(digit)).sum()
    }

    /// The 27 units are numbered: the rows, then the columns, then the boxes.
    pub const fn units_of(cell: usize) -> [usize; 3] {
        [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
    }

    /// The cells of each unit.
    pub static UNITS: [[usize; 9]; 27] = {
        let (mut units, mut cell) = ([[0; 9]; 27], 0);
        while cell < 81 {
            let [row, column, square] = units_of(cell);
            units[row][cell % 9] = cell;
            units[column][cell / 9] = cell;
            units[square][cell / 9 % 3 * 3 + cell % 3] = cell;
            cell += 1;
        }
        units
    };

    /// A set of cells, a bit for each.
    pub type Cells = u128;
    pub const ALL: Cells = (1 << 81) - 1;

    pub fn each(mut cells: Cells) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
            cells &= cells - 1;
            Some(cell)
        })
    }

    /// A *step* leads to the next of three: columns in a box, boxes across, rows in a box, or boxes
    /// down. It adds this much to a cell's number, and from the third leads round to the first.
    pub const COLUMN: u32 = 1;
    pub const BOX_ACROSS: u32 = 3;
    pub const ROW: u32 = 9;
    pub const BOX_DOWN: u32 = 27;

    /// Moves every cell of a set by a step. By `COLUMN`, `x..|.x.|..x` becomes `.x.|..x|x..`, and
    /// by `BOX_ACROSS` it becomes `..x|x..|.x.`.
    #[inline(always)]
    pub const fn shift(cells: Cells, step: u32) -> Cells {
        // The cells that are first of their three: `step` ones in every 3 x `step` bits.
        let firsts = ALL / ((1 << (3 * step)) - 1) * ((1 << step) - 1);
        (cells << step & ALL & !firsts) | (cells >> (2 * step) & firsts)
    }

    /// The cells that one step or two lead to.
    #[inline(always)]
    pub const fn others(cells: Cells, step: u32) -> Cells {
        shift(cells | shift(cells, step), step)
    }

    /// The cells, and those that a step or two lead to.
    #[inline(always)]
    pub const fn spread(cells: Cells, step: u32) -> Cells {
        cells | others(cells, step)
    }

    /// For each cell, the others in its units.
    pub static PEERS: [Cells; 81] = {
        let (mut peers, mut cell) = ([0; 81], 0);
        while cell < 81 {
            let (across, down) = (spread(1 << cell, COLUMN), spread(1 << cell, ROW));
            let units = spread(across, BOX_ACROSS) | spread(down, BOX_DOWN) | spread(across, ROW);
            peers[cell] = units ^ 1 << cell;
            cell += 1;
        }
        peers
    };
}

/// The digits that the cells may still take, and what the rules force. Digits count from 0 here.
mod candidates {
    use crate::grid::{each, others, shift, spread, Cells, Digits, ALL, PEERS};
    use crate::grid::{BOX_ACROSS, BOX_DOWN, COLUMN, ROW};

    #[derive(Clone, Copy)]
    pub struct Candidates {
        /// For each digit, the cells that may take it.
        pub places: [Cells; 9],
        /// The same when the digit was last narrowed, so that it is not narrowed again in vain.
        narrowed: [Cells; 9],
        /// The cells whose only digit has left their peers.
        filled: Cells,
    }

    impl Candidates {
        pub fn new(clues: &Digits) -> Candidates {
            let all = Candidates { places: [ALL; 9], narrowed: [ALL; 9], filled: 0 };
            let given = (0..81).filter(|&cell| clues[cell] != 0);
            given.fold(all, |all, cell| all.with(cell, usize::from(clues[cell]) - 1))
        }

        pub fn with(mut self, cell: usize, digit: usize) -> Candidates {
            self.places.iter_mut().for_each(|places| *places &= !(1 << cell));
            self.places[digit] |= 1 << cell;
            self
        }

        pub fn without(mut self, cell: usize, digit: usize) -> Candidates {
            self.places[digit] &= !(1 << cell);
            self
        }

        pub fn at(&self, cell: usize) -> impl Iterator<Item = usize> + '_ {
            (0..9).filter(move |&digit| self.places[digit] & 1 << cell != 0)
        }

        /// The cells that are not filled yet.
        pub fn open(&self) -> Cells {
            ALL & !self.filled
        }

        /// The cells with at least one candidate, at least two, and at least three.
        fn census(&self) -> [Cells; 3] {
            self.places.iter().fold([0; 3], |[one, two, three], &places| {
                [one | places, two | one & places, three | two & places]
            })
        }

        /// The grid, once it is full.
        pub fn digits(&self) -> Digits {
            std::array::from_fn(|cell| self.at(cell).next().map_or(0, |digit| digit as u8 + 1))
        }

        /// Applies the rules until nothing changes, and says whether every cell still has a
        /// candidate. The first rule is that a cell's only digit leaves its peers.
        pub fn settle(&mut self) -> bool {
            loop {
                let [alive, undecided, _] = self.census();
                if alive != ALL {
                    return false;
                }
                let singles = self.open() & !undecided;
                self.filled |= singles;
                let mut changed = 0;
                for (digit, places) in self.places.iter_mut().enumerate() {
                    each(*places & singles).for_each(|cell| *places &= !PEERS[cell]);
                    changed |= u128::from(*places != self.narrowed[digit]) << digit;
                }
                if changed == 0 {
                    return true;
                }
                each(changed).for_each(|digit| self.narrow(digit));
            }
        }

        /// Keeps the digit's places that can be paired, and gives it each that is alone in its row.
        fn narrow(&mut self, digit: usize) {
            let mut places = self.places[digit];
            // Columns with their boxes, then rows with theirs.
            places &= paired(spread(places, ROW), COLUMN, BOX_DOWN);
            let triads = spread(places, COLUMN);
            let triads = triads & paired(triads, ROW, BOX_ACROSS);
            let alone = places & triads & !others(places, COLUMN) & !others(triads, BOX_ACROSS);
            self.places.iter_mut().for_each(|places| *places &= !alone);
            self.places[digit] = places & triads;
            self.narrowed[digit] = places & triads;
        }

        /// The cell to guess at, unless the grid is full. It has two candidates if any cell has,
        /// and the most open peers.
        pub fn pivot(&self) -> Option<usize> {
            let [_, open, wide] = self.census();
            let narrowest = if open == wide { open } else { open & !wide };
            each(narrowest).max_by_key(|&cell| (PEERS[cell] & open).count_ones())
        }
    }

    /// Three lines cross three boxes in nine *triads* of cells. A digit takes one triad of each
    /// line and of each box, so lines and boxes must pair off. These are the triads for which the
    /// other two lines can pair with the other two boxes, one way or the other:
    ///
    /// ```text
    /// . 5 5 | . . . | . . .        . 5 5 | . . . | . . .
    /// 5 . . | 5 . . | . . 5   ->   . . . | 5 . . | . . 5
    /// . . 5 | . 5 5 | 5 . .        . . . | . 5 5 | 5 . .
    /// ```
    #[inline(always)]
    fn paired(triads: Cells, line_step: u32, box_step: u32) -> Cells {
        let second = shift(triads, line_step);
        let third = shift(second, line_step);
        shift(second & shift(third, box_step) | third & shift(second, box_step), box_step)
    }
}

/// Backtracking without prices, which cannot help a grid that has one completion.
mod puzzle {
    use crate::candidates::Candidates;
    use crate::grid::Digits;

    /// No grid with fewer clues has just one completion (McGuire, Tugemann and Civario, 2012).
    const FEWEST_CLUES: usize = 17;

    /// The hardest puzzles that we know take under 1,000 guesses.
    const MOST_GUESSES: u32 = 5000;

    /// The grid has several completions, or takes too long to tell.
    pub struct NotAPuzzle;

    /// The only completion, or `None` if there is none.
    pub fn solve(clues: &Digits) -> Result<Option<Digits>, NotAPuzzle> {
        if clues.iter().filter(|&&clue| clue != 0).count() < FEWEST_CLUES {
            return Err(NotAPuzzle);
        }
        let mut found = None;
        search(Candidates::new(clues), &mut found, &mut { MOST_GUESSES })?;
        Ok(found)
    }

    /// Guesses a digit, and then goes on without it, so as to meet every completion.
    fn search(
        mut candidates: Candidates,
        found: &mut Option<Digits>,
        guesses_left: &mut u32,
    ) -> Result<(), NotAPuzzle> {
        while candidates.settle() {
            let cell = match candidates.pivot() {
                Some(cell) => cell,
                None if found.is_some() => return Err(NotAPuzzle),
                None => {
                    *found = Some(candidates.digits());
                    break;
                }
            };
            *guesses_left = guesses_left.checked_sub(1).ok_or(NotAPuzzle)?;
            let digit = candidates.at(cell).next().unwrap_or(0);
            search(candidates.with(cell, digit), found, guesses_left)?;
            candidates = candidates.without(cell, digit);
        }
        Ok(())
    }
}

/// Prices, and the bound that they give.
mod market {
    use crate::candidates::Candidates;
    use crate::grid::{each, units_of, Weights, UNITS};

    /// Prices, values and slacks are counted in 1024ths of a point.
    const POINT_BITS: i32 = 10;
    pub const POINT: i32 = 1 << POINT_BITS;

    /// With prices held within this, no sum passes 2^31, and no real slack reaches `ABSENT`.
    const MAX_PRICE: i32 = 3 << 20;
    const ABSENT: i32 = 1 << 25;

    /// A float's bits are nearly its logarithm: they grow by 2^23 each time that it doubles. That
    /// is all the exponential and logarithm that steering needs, and quicker than the true ones.
    const DOUBLING_BITS: i32 = 23;
    const BITS_OF_ONE: i32 = 127 << DOUBLING_BITS;

    /// No vote starts below 2^-24, so that scaling can still revive it.
    const MOST_HALVINGS: i32 = 24;

    /// Passes of scaling for each adjustment of the prices.
    const PASSES: usize = 8;

    /// For each cell and digit.
    pub type Votes = [[f32; 9]; 81];

    /// For each unit and digit.
    #[derive(Clone)]
    pub struct Prices([[i32; 9]; 27]);

    /// What prices make of some candidates.
    pub struct Quote {
        pub bound: i32,
        pub slacks: [[i32; 9]; 81],
    }

    impl Prices {
        pub const FREE: Prices = Prices([[0; 9]; 27]);

        pub fn quote(&self, candidates: &Candidates, weights: &Weights) -> Quote {
            let mut values = [[-2 * ABSENT; 9]; 81];
            for (digit, &places) in candidates.places.iter().enumerate() {
                for cell in each(places) {
                    let points = i32::from(weights[cell / 9][cell % 9]) * (digit as i32 + 1);
                    let [row, column, square] = units_of(cell);
                    let prices = self.0[row][digit] + self.0[column][digit] + self.0[square][digit];
                    values[cell][digit] = points * POINT - prices;
                }
            }
            let mut quote = Quote { bound: self.0.iter().flatten().sum(), slacks: values };
            for values in &mut quote.slacks {
                let best = values.iter().copied().fold(i32::MIN, i32::max);
                quote.bound += best;
                values.iter_mut().for_each(|value| *value = best - *value);
            }
            quote
        }

        /// Moves the prices toward those at which every digit gets one vote in every unit.
        ///
        /// At *sharpness* s, a vote halves with each 2^-s points of slack. Blunt votes move prices
        /// far, and sharp ones bring the bound close.
        pub fn adjust(&mut self, quote: &Quote, sharpness: i32) -> Votes {
            let shift = DOUBLING_BITS - POINT_BITS + sharpness;
            let most_slack = (MOST_HALVINGS << DOUBLING_BITS) >> shift;
            let mut votes = [[0.0; 9]; 81];
            for (votes, slacks) in votes.iter_mut().zip(&quote.slacks) {
                for (vote, &slack) in votes.iter_mut().zip(slacks) {
                    let bits = BITS_OF_ONE - (slack.min(most_slack) << shift);
                    *vote = if slack < ABSENT { f32::from_bits(bits as u32) } else { 0.0 };
                }
            }
            let scales = balance(&mut votes);
            for (price, scale) in self.0.iter_mut().flatten().zip(scales.iter().flatten()) {
                let logarithm = (scale.to_bits() as i32).wrapping_sub(BITS_OF_ONE);
                let cut = ((logarithm >> (shift - 1)) + 1) >> 1;
                // That is rounded to the nearest. Going a quarter too far gets there sooner.
                *price = (*price - cut - cut / 4).clamp(-MAX_PRICE, MAX_PRICE);
            }
            votes
        }
    }

    /// Scales the votes so that they add up to one in each cell, then for each digit of each row,
    /// column and box, over and over. Returns what each unit's digit was scaled by in all.
    fn balance(votes: &mut Votes) -> [[f32; 9]; 27] {
        const NEVER_ZERO: f32 = 1e-20;
        let mut totals = [[1.0; 9]; 27];
        for _ in 0..PASSES {
            for votes in votes.iter_mut() {
                let scale = 1.0 / votes.iter().sum::<f32>();
                votes.iter_mut().for_each(|vote| *vote *= scale);
            }
            for (cells, total) in UNITS.iter().zip(&mut totals) {
                let mut sums = [NEVER_ZERO; 9];
                for &cell in cells {
                    (0..9).for_each(|digit| sums[digit] += votes[cell][digit]);
                }
                let scales = sums.map(f32::recip);
                (0..9).for_each(|digit| total[digit] *= scales[digit]);
                for &cell in cells {
                    (0..9).for_each(|digit| votes[cell][digit] *= scales[digit]);
                }
            }
        }
        totals
    }
}

/// Backtracking at fixed prices.
mod dive {
    use crate::candidates::Candidates;
    use crate::grid::{self, each, Digits, Weights};
    use crate::market::{Quote, POINT};

    /// What the search has learned so far.
    pub struct Findings {
        pub weights: Weights,
        pub best: Option<Digits>,
        /// The lowest score that is still of interest.
        pub goal: i32,
    }

    impl Findings {
        pub fn offer(&mut self, digits: Digits) {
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
                        self.findings.offer(candidates.digits());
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
                let settled = candidates.places;
                let has_hope = self.keep_within(allowance, candidates);
                if !has_hope || candidates.places == settled {
                    return has_hope;
                }
            }
            false
        }

        /// Every cell must spend its least slack. What is left of the allowance is all that any
        /// one candidate may spend beyond that.
        fn keep_within(&self, allowance: i32, candidates: &mut Candidates) -> bool {
            let slacks = &self.quote.slacks;
            let mut least = [i32::MAX; 81];
            for (digit, &places) in candidates.places.iter().enumerate() {
                each(places).for_each(|cell| least[cell] = least[cell].min(slacks[cell][digit]));
            }
            let left =
                i64::from(allowance) - least.iter().map(|&slack| i64::from(slack)).sum::<i64>();
            let open = candidates.open();
            for (digit, places) in candidates.places.iter_mut().enumerate() {
                for cell in each(*places & open) {
                    if i64::from(slacks[cell][digit] - least[cell]) > left {
                        *places ^= 1 << cell;
                    }
                }
            }
            left >= 0
        }
    }
}

/// Chooses the candidate to branch on: one that lowers the bound both when taken and when dropped.
mod split {
    use crate::candidates::Candidates;
    use crate::grid::{each, Weights};
    use crate::market::{Prices, Votes, POINT};

    /// The candidates that are tried out. With half as many, some grids take ten times as long.
    const PROBES: usize = 20;

    /// Some doubt remains of any open cell, so that its record still counts.
    const LEAST_DOUBT: f32 = 0.001;

    /// Falls of the bound are in units of the heaviest weight. They count for at least this and
    /// for about one at most, so that neither half alone decides.
    const LEAST_FALL: f32 = 0.01;

    /// The first record is better than most, so that each candidate gets its turn.
    const UNTRIED_FALL: f32 = 0.1;

    pub struct Splitter {
        weights: Weights,
        unit: f32,
        sharpness: i32,
        /// For each candidate, the mean fall when it was last tried out.
        records: [[f32; 9]; 81],
    }

    impl Splitter {
        pub fn new(weights: Weights, heaviest: u8, sharpness: i32) -> Splitter {
            let unit = f32::from(heaviest.max(1)) * POINT as f32;
            Splitter { weights, unit, sharpness, records: [[UNTRIED_FALL; 9]; 81] }
        }

        /// The candidates without and with the chosen one, which needs an open cell. Only the
        /// promising are tried out: those with a vote near a half, and a good record.
        pub fn halves(
            &mut self,
            candidates: Candidates,
            prices: &Prices,
            votes: &Votes,
        ) -> [Candidates; 2] {
            let mut shortlist = Vec::new();
            for cell in each(candidates.open()) {
                let favorite =
                    candidates.at(cell).max_by_key(|&digit| votes[cell][digit].to_bits());
                let digit = favorite.unwrap_or(0);
                let doubt = votes[cell][digit] * (1.0 - votes[cell][digit]) + LEAST_DOUBT;
                shortlist.push((doubt * self.records[cell][digit], cell, digit));
            }
            shortlist.sort_by(|a, b| b.0.total_cmp(&a.0));
            let before = self.bound(candidates, prices);
            let tried = shortlist.into_iter().take(PROBES).map(|(_, cell, digit)| {
                let halves = [candidates.without(cell, digit), candidates.with(cell, digit)];
                let falls = halves
                    .map(|half| (before - self.bound(half, prices)).clamp(0.0, 1.0) + LEAST_FALL);
                self.records[cell][digit] = (falls[0] * falls[1]).sqrt();
                (self.records[cell][digit], halves)
            });
            tried.max_by(|a, b| a.0.total_cmp(&b.0)).expect("a dive had to guess").1
        }

        /// The bound after one adjustment of the prices.
        fn bound(&self, mut candidates: Candidates, prices: &Prices) -> f32 {
            if !candidates.settle() {
                return f32::MIN;
            }
            let mut prices = prices.clone();
            prices.adjust(&prices.quote(&candidates, &self.weights), self.sharpness);
            prices.quote(&candidates, &self.weights).bound as f32 / self.unit
        }
    }
}

/// Branch and bound.
mod solve {
    use crate::candidates::Candidates;
    use crate::dive::{Dive, Findings};
    use crate::grid::{Digits, Weights};
    use crate::market::{Prices, Votes, POINT};
    use crate::{puzzle, split::Splitter};

    /// At this sharpness, the bound is within a small part of a point of the best that it can be.
    const SHARPEST: i32 = 7;

    /// A dive this long settles nearly every grid. Past it, branching does better.
    const GUESSES: u32 = 100;

    /// A part of the search, in which no completion scores more than `ceiling`.
    #[derive(Clone)]
    struct Case {
        candidates: Candidates,
        prices: Prices,
        ceiling: i32,
    }

    pub fn best(clues: &Digits, weights: &Weights) -> Option<Digits> {
        puzzle::solve(clues)
            .unwrap_or_else(|_| optimize(Candidates::new(clues), simplified(weights)))
    }

    /// Every completion's digits add up to 405. So to lower all weights alike, or to divide them
    /// all, changes no ranking; and with lighter weights, rounding the bound down gains more.
    fn simplified(weights: &Weights) -> Weights {
        let lightest = weights.iter().flatten().copied().fold(u8::MAX, u8::min);
        let divides = |d: &u8| weights.iter().flatten().all(|weight| (weight - lightest) % d == 0);
        let divisor = (1..=u8::MAX).rev().find(divides).unwrap_or(1);
        weights.map(|row| row.map(|weight| (weight - lightest) / divisor))
    }

    fn optimize(candidates: Candidates, weights: Weights) -> Option<Digits> {
        let heaviest = weights.iter().flatten().copied().fold(0, u8::max);
        // Begin so blunt that all the heaviest cell's digits get a vote: -1 for weights of 9 to 16.
        let bluntest = (heaviest.max(2) - 1).leading_zeros() as i32 - 5;
        // Light weights seldom need a second adjustment at each sharpness, or a second case.
        let mut schedule = (bluntest, if heaviest < 16 { 1 } else { 2 });
        let mut findings = Findings { weights, best: None, goal: 0 };
        let mut splitter = Splitter::new(weights, heaviest, SHARPEST + bluntest.min(0));
        let mut cases =
            vec![Case { candidates, prices: Prices::FREE, ceiling: 405 * i32::from(heaviest) }];
        while let Some(mut case) = cases.pop() {
            if let Some(votes) = attempt(&mut case, &mut findings, schedule) {
                if findings.best.is_none() && heaviest > 0 {
                    // Is there any completion? Without weights, the search goes straight at that.
                    findings.offer(optimize(candidates, [[0; 9]; 9])?);
                }
                let halves = splitter.halves(case.candidates, &case.prices, &votes);
                cases.extend(halves.map(|candidates| Case { candidates, ..case.clone() }));
            }
            // A case inherits its parent's prices, so it can begin sharper.
            schedule = (bluntest + 2, 2);
        }
        findings.best
    }

    /// Adjusts the prices, from blunt to sharp and so many times at each sharpness, and dives.
    /// Unless that settles the case, returns the last votes.
    fn attempt(
        case: &mut Case,
        findings: &mut Findings,
        (bluntest, repeats): (i32, usize),
    ) -> Option<Votes> {
        if !case.candidates.settle() {
            return None;
        }
        let mut quote = case.prices.quote(&case.candidates, &findings.weights);
        let mut votes = [[0.0; 9]; 81];
        for sharpness in (bluntest..=SHARPEST).flat_map(|sharpness| vec![sharpness; repeats]) {
            votes = case.prices.adjust(&quote, sharpness);
            quote = case.prices.quote(&case.candidates, &findings.weights);
            case.ceiling = case.ceiling.min(quote.bound.div_euclid(POINT));
            if case.ceiling < findings.goal {
                return None;
            }
        }
        let mut dive =
            Dive { findings, quote: &quote, ceiling: case.ceiling, guesses_left: GUESSES };
        let is_settled =
            !dive.prune(&mut case.candidates, 0) || dive.descend(case.candidates).is_ok();
        case.ceiling = dive.ceiling;
        (!is_settled).then_some(votes)
    }
}

/// Gathers lines into grids. The lines of one grid all hold one cell, or all one row.
mod parse {
    use crate::input::{self, refusal};
    use crate::{grid::Digits, notation};
    use std::{array::from_fn, io};

    const NO_COUNT: &str = "expected a row of cells: a count of grids is not read";

    #[derive(Default)]
    pub struct Reader {
        cells: Vec<u8>,
        width: usize,
        grids: u64,
        /// Whether the grid has had a blank that is written out, as `0` is.
        spells_blanks: bool,
        /// A spreadsheet's empty rows are gaps, except inside a grid of empty fields.
        gaps: usize,
    }

    impl Reader {
        /// Returns the grids that this line completes.
        pub fn read(&mut self, line: &str) -> io::Result<Vec<Digits>> {
            let mut grids = Vec::new();
            if self.is_between_grids() {
                // A line with fewer than eight cells can hide no row, even with a letter for one.
                let words = line.split(char::is_numeric).next().unwrap_or("");
                let has_words = words.contains(|c: char| c.is_alphabetic() && !"Xx".contains(c));
                if input::is_heading(line) || has_words && notation::cells_in(line) < 8 {
                    return Ok(grids);
                }
                grids = notation::whole_grids(line)?;
            }
            if grids.is_empty() {
                for row in line.split([']', '}', ')']) {
                    grids.extend(self.add_row(row)?);
                }
            }
            self.grids += grids.len() as u64;
            Ok(grids)
        }

        pub fn is_between_grids(&self) -> bool {
            self.cells.is_empty()
        }

        /// Only the end of the input can show that the gaps above a lone grid were its first rows.
        pub fn finish(self) -> io::Result<Option<Digits>> {
            let (grid, missing) = (self.grids + 1, 81 - self.cells.len());
            match missing {
                81 if grid == 1 => Err(refusal("the input holds no grid")),
                81 => Ok(None),
                _ if grid == 1 && !self.spells_blanks && missing <= 9 * self.gaps => {
                    Ok(Some(from_fn(|cell| cell.checked_sub(missing).map_or(0, |i| self.cells[i]))))
                }
                _ => Err(refusal(&format!("the input ends {missing} cells short in grid {grid}"))),
            }
        }

        fn add_row(&mut self, row: &str) -> io::Result<Option<Digits>> {
            let fields = notation::spreadsheet_row(row);
            if fields == Some(vec![0; 9]) && (self.is_between_grids() || self.spells_blanks) {
                self.gaps += 1;
                return Ok(None);
            }
            let is_written = fields.is_none();
            let cells = fields.map_or_else(|| notation::written_row(row), Ok)?;
            self.spells_blanks |= is_written && cells.contains(&0);
            let (found, width) = (cells.len(), self.width);
            let fits = match self.cells.len() {
                0 if matches!(found, 0 | 1 | 9 | 81) => Ok(found),
                0 if found < 4 && self.grids == 0 => Err(NO_COUNT.into()),
                0 => Err(format!("expected 1, 9 or 81 cells, found {found}")),
                _ if found == 0 || found == width => Ok(width),
                1 => Err(NO_COUNT.into()),
                _ => Err(format!("expected {width} cells as above, found {found}")),
            };
            self.width = fits.map_err(|cause| refusal(&cause))?;
            self.cells.extend(cells);
            if self.cells.len() < 81 {
                return Ok(None);
            }
            let grid = from_fn(|cell| self.cells[cell]);
            *self = Reader { grids: self.grids, ..Reader::default() };
            Ok(Some(grid))
        }
    }
}

/// The ways in which people write cells on a line.
mod notation {
    use crate::grid::Digits;
    use crate::input::{self, refusal, unexpected};
    use std::io;

    /// What people draw between the boxes, in ASCII or in box-drawing characters.
    const BARS: [char; 4] = ['|', '\u{2502}', '\u{2503}', '\u{2551}'];
    const RULES: [char; 6] = ['-', '=', '_', '\u{2500}', '\u{2501}', '\u{2550}'];

    /// Beside a grid, more cells than this are no id or rating, but a second grid that is damaged.
    const MOST_STRAY_CELLS: usize = 60;

    fn cell(symbol: char) -> Option<u8> {
        match symbol {
            '0'..='9' => Some(symbol as u8 - b'0'),
            '.' | '_' | 'X' | 'x' => Some(0),
            _ => None,
        }
    }

    pub fn cells_in(line: &str) -> usize {
        line.chars().filter_map(cell).count()
    }

    /// The runs of 81 cells in a line, whatever is beside them. A puzzle's solution is left out.
    pub fn whole_grids(line: &str) -> io::Result<Vec<Digits>> {
        let runs = line.split(|symbol| cell(symbol).is_none()).filter(|run| run.len() == 81);
        let grid = |run: &str| std::array::from_fn(|i| cell(run.as_bytes()[i].into()).unwrap_or(0));
        let grids: Vec<Digits> = runs.map(grid).collect();
        let solves = |full: Digits, clues: Digits| {
            (0..81).all(|cell| full[cell] != 0 && [0, full[cell]].contains(&clues[cell]))
        };
        match grids[..] {
            [_, ..] if cells_in(line) > 81 * grids.len() + MOST_STRAY_CELLS => {
                Err(refusal("beside the grid is another that is not a run of 81 cells"))
            }
            [puzzle, full] | [full, puzzle] if solves(full, puzzle) => Ok(vec![puzzle]),
            _ => Ok(grids),
        }
    }

    /// Nine fields, of which some are empty and the rest hold a digit from 1 up.
    pub fn spreadsheet_row(row: &str) -> Option<Vec<u8>> {
        let digit = |field| match input::values(field).map(input::number).collect::<Vec<_>>()[..] {
            [] => Some(0),
            [Some(digit @ 1..=9)] => Some(digit as u8),
            _ => None,
        };
        let cells = row.split([',', ';', '\t']).take(10).map(digit).collect::<Option<Vec<u8>>>()?;
        (cells.len() == 9 && cells.contains(&0)).then_some(cells)
    }

    /// The cells of a row, or none if it is a ruled line.
    pub fn written_row(row: &str) -> io::Result<Vec<u8>> {
        let is_ruled = row.contains(RULES) && !row.contains(char::is_alphanumeric);
        match runs(row) {
            Ok(cells) if matches!(cells.len(), 1 | 9 | 81) => Ok(cells),
            _ if is_ruled => Ok(Vec::new()),
            result => result,
        }
    }

    /// The runs of cells in a row must be of one length, or `10` would pass as two cells.
    fn runs(row: &str) -> io::Result<Vec<u8>> {
        let mut cells = Vec::new();
        let mut length = None;
        for value in row.split(BARS).flat_map(input::values) {
            // `7.0` and `7.` are numbers, but `7.1` and `12.` are three cells each.
            let is_decimal = value.get(1..) == Some(".") || value.get(1..3) == Some(".0");
            let run: Option<Vec<u8>> = match input::number(value) {
                Some(digit @ 0..=9) if is_decimal => Some(vec![digit as u8]),
                _ => value.chars().map(cell).collect(),
            };
            let run = run.filter(|run| *length.get_or_insert(run.len()) == run.len());
            cells.extend(run.ok_or_else(|| unexpected("a cell from 0 to 9 or .", value))?);
        }
        Ok(cells)
    }
}

/// Reads a table of weights.
mod table {
    use crate::input::{self, refusal, unexpected};
    use crate::{grid::Weights, TARGET, TONGJI};
    use std::{array::from_fn, ffi::OsStr, fs::File, io};

    pub fn named(name: &OsStr) -> io::Result<Weights> {
        match name.to_str() {
            Some("tongji") => Ok(TONGJI),
            Some("target") => Ok(TARGET),
            _ => File::open(name).and_then(read).map_err(|error| {
                refusal(&format!("--weights takes tongji, target or a file; {name:?}: {error}"))
            }),
        }
    }

    fn read(file: File) -> io::Result<Weights> {
        let mut weights = Vec::new();
        input::for_each_line(file, |line, _| {
            let before = weights.len();
            for value in input::values(line).take(82) {
                match input::number(value) {
                    Some(weight @ 0..=255) => weights.push(weight as u8),
                    _ => return Err(unexpected("a weight from 0 to 255", value)),
                }
            }
            match weights.len() - before {
                0 | 1 | 9 | 81 if weights.len() <= 81 => Ok(()),
                _ => Err(unexpected("9 rows of 9 weights", line)),
            }
        })?;
        if weights.len() < 81 {
            return Err(refusal(&format!("it ends after {} of the 81 weights", weights.len())));
        }
        Ok(from_fn(|row| from_fn(|column| weights[9 * row + column])))
    }
}

/// Text as people type and save it. Each program has the same copy, so as to stand alone.
pub mod input {
    use std::io::{self, BufRead, BufReader, ErrorKind, Read};

    /// The most bytes in a line, so that an endless one cannot fill the memory.
    const MAX_LINE: usize = 128 << 20;

    /// Passes each line below the headings to `visit`, and adds the line's number to a refusal.
    /// The flag says that no more text has arrived, so a person may be waiting for an answer.
    pub fn for_each_line(
        source: impl Read,
        mut visit: impl FnMut(&str, bool) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut source = BufReader::with_capacity(1 << 16, source);
        let (mut text, mut number, mut in_data) = (String::new(), 1_u64, false);
        let at = |number: u64, cause: &str| refusal(&format!("line {}: {}", number, cause));
        let is_refusal = |error: &io::Error| error.kind() == ErrorKind::InvalidData;
        loop {
            text.clear();
            match source.by_ref().take(MAX_LINE as u64).read_line(&mut text) {
                Ok(0) => return Ok(()),
                Ok(MAX_LINE) => return Err(at(number, "longer than 128 MiB")),
                Err(e) if is_refusal(&e) => return Err(at(number, "save the file as UTF-8 text")),
                result => result?,
            };
            let bare = text.trim_start_matches('\u{feff}');
            let bare = bare.trim_end_matches(&['\r', '\n', '\x1a', '\0'][..]);
            let mut lines = bare.split('\r').peekable();
            while let Some(line) = lines.next() {
                in_data = in_data || !(line.trim().is_empty() || is_heading(line));
                if in_data {
                    visit(line, lines.peek().is_none() && source.buffer().is_empty())
                        .map_err(|e| if is_refusal(&e) { at(number, &e.to_string()) } else { e })?;
                }
                number += 1;
            }
        }
    }

    /// A comment, or words with at most one short number, such as `Sample Input 1`. Data must not
    /// pass for one: not `maze = [010,`, and not letters among or for cells, as `A.#` or `O O l`.
    pub fn is_heading(line: &str) -> bool {
        let (words, rest) = line.split_at(line.find(char::is_numeric).unwrap_or(line.len()));
        let number = rest.trim_end_matches(|symbol: char| !symbol.is_numeric());
        let has_letter = words.contains(|c: char| c.is_alphabetic() && !"OoIlSEXx".contains(c));
        let has_word = words.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 1);
        if line.trim_start().starts_with('#') {
            return line.trim() == "#" || has_word || !number.is_empty();
        }
        let is_label = number.len() <= 4 && number.chars().all(char::is_numeric);
        let is_assigned = !number.is_empty() && words.contains(&['=', ':', '[', '{', '('][..]);
        let is_bare = number.is_empty() && !line.contains(&['.', '#'][..]);
        has_letter && (has_word || is_bare) && is_label && !is_assigned
    }

    /// What stands between spaces, commas, semicolons, brackets and quotes.
    pub fn values(line: &str) -> impl Iterator<Item = &str> {
        const MARKS: [char; 10] = [',', ';', '"', '\'', '[', ']', '{', '}', '(', ')'];
        const CHINESE: [char; 3] = ['\u{ff0c}', '\u{ff1b}', '\u{3001}'];
        let is_gap = |c: char| c.is_whitespace() || MARKS.contains(&c) || CHINESE.contains(&c);
        line.split(is_gap).filter(|value| !value.is_empty())
    }

    /// A whole number, however it is written: `8`, `8.0` or `8.00e+00`. It stops at a billion.
    pub fn number(value: &str) -> Option<usize> {
        let is_numeral = value.trim_start_matches('+').starts_with(|c: char| c.is_ascii_digit());
        let number = value.parse::<f64>().ok().filter(|_| is_numeral)?.min(1e9);
        Some(number as usize).filter(|&whole| whole as f64 == number)
    }

    pub fn refusal(cause: &str) -> io::Error {
        io::Error::new(ErrorKind::InvalidData, cause)
    }

    pub fn unexpected(wanted: &str, found: &str) -> io::Error {
        refusal(&format!("expected {}, found {:?}", wanted, format!("{:.40}", found)))
    }
}
