//! Weighted sudoku (Vijos, Tongji 2016 P4; NOIP 2009, Luogu P1074).
//!
//! Input: grids of 81 cells, with 0 or `.` for an empty one.
//! Output: for each, the greatest sum of weight x digit over its completions, or -1 if it has none.
//!
//! # The idea
//!
//! The empty grid has 10^21 completions, so we bound them instead of visiting them.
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
//! That holds for any prices at all (it is a Lagrangian relaxation), and good ones usually bring
//! the bound to within a point of the best score. A candidate's *slack* is how far its value falls
//! short of its cell's best, so a completion scores the bound less its slacks.
//!
//! **The prices** (`market`). Let each cell spread one *vote* over its candidates, mostly on those
//! with little slack. A digit that gets more than one vote in a unit is too cheap there, and one
//! that gets less is too dear. Scaling the votes until all sums are one (Sinkhorn's method) says
//! by how much. Only the votes are floats. Prices are integers, so the bound is always exact.
//!
//! **The search** (`dive`, `solve`). Backtrack for a completion that reaches the bound, rounded
//! down. Nearly every candidate has too much slack for that, so the *dive* is short, and what it
//! finds is proved best. If there is none, aim lower. If the dive drags on, pick a candidate on
//! which the votes are split, and solve both with it and without it, at new prices.
//!
//! # The cost
//!
//! Exponential at worst, but most grids need one set of prices and one dive: well under a
//! millisecond, however few the clues.

use std::env;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use crate::grid::{Digits, Weights};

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

const HELP: &str = "\
sudoku: find the greatest sum of weight x digit over a grid's completions

Usage:   sudoku [options] < input
Input:   any number of 9 x 9 grids, with 0 or . for an empty cell, in any
         layout: spaced or unspaced rows, one line, or with | and ruled lines
Output:  the best score of each grid, or -1 if it has no completion
Options: --weights tongji|target  the Tongji table, or that of NOIP 2009
         --show                   also print a best completion
         -h, --help               print this help
";

fn main() -> ExitCode {
    match run() {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "sudoku: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run() -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let (mut weights, mut show) = (None, false);
    let mut arguments = env::args_os().skip(1).map(|a| a.to_string_lossy().into_owned());
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "-h" | "--help" => return out.write_all(HELP.as_bytes()).and_then(|()| out.flush()),
            "--show" => show = true,
            "--weights" if weights.is_some() => {
                return Err(input::refusal("--weights is given twice"))
            }
            "--weights" => weights = Some(table(&arguments.next().unwrap_or_default())?),
            other => return Err(input::unexpected("--weights, --show or --help", other)),
        }
    }
    for givens in parse::grids()? {
        match solve::best(&givens, &weights.unwrap_or(DEFAULT_WEIGHTS)) {
            Some(best) => print(best.score, show.then_some(&best.digits), &mut out)?,
            None => print(-1, None, &mut out)?,
        }
    }
    out.flush()
}

fn table(name: &str) -> io::Result<Weights> {
    match name {
        "tongji" => Ok(TONGJI),
        "target" => Ok(TARGET),
        _ => Err(input::unexpected("tongji or target after --weights", name)),
    }
}

fn print(score: i32, digits: Option<&Digits>, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{score}")?;
    for (cell, digit) in digits.into_iter().flatten().enumerate() {
        out.write_all(&[b'0' + digit, if cell % 9 == 8 { b'\n' } else { b' ' }])?;
    }
    Ok(())
}

/// The cells, the units, and what the rules force.
mod grid {
    pub type Weights = [[u8; 9]; 9];

    /// Row by row, with 0 for an empty cell.
    pub type Digits = [u8; 81];

    /// A set of digits: bit 0 for the digit 1, and so on.
    pub type Set = u16;
    const ALL: Set = 0x1ff;

    /// The nine rows, then the columns, then the boxes.
    pub type Unit = usize;

    pub const fn units_of(cell: usize) -> [Unit; 3] {
        [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
    }

    pub static UNITS: [[u8; 9]; 27] = {
        let (mut units, mut cell) = ([[0; 9]; 27], 0);
        while cell < 81 {
            let [row, column, square] = units_of(cell);
            units[row][cell % 9] = cell as u8;
            units[column][cell / 9] = cell as u8;
            units[square][cell / 9 % 3 * 3 + cell % 3] = cell as u8;
            cell += 1;
        }
        units
    };

    #[derive(Clone, Copy)]
    pub struct Completion {
        pub score: i32,
        pub digits: Digits,
    }

    impl Completion {
        pub fn new(digits: Digits, weights: &Weights) -> Completion {
            let terms = weights.iter().flatten().zip(digits);
            let score = terms.map(|(&weight, digit)| i32::from(weight) * i32::from(digit)).sum();
            Completion { score, digits }
        }
    }

    /// The digits that each cell may still take.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct Candidates(pub [Set; 81]);

    impl Candidates {
        pub fn new(givens: &Digits) -> Candidates {
            Candidates(givens.map(|digit| if digit == 0 { ALL } else { 1 << (digit - 1) }))
        }

        /// The digits, once every cell has a single one.
        pub fn digits(&self) -> Digits {
            self.0.map(|set| set.trailing_zeros() as u8 + 1)
        }

        pub fn open_cells(&self) -> impl Iterator<Item = usize> + '_ {
            (0..81).filter(move |&cell| !is_single(self.0[cell]))
        }

        /// The cell's candidate, counted from 0, that ranks highest.
        pub fn favorite<R: Ord>(&self, cell: usize, rank: impl Fn(usize) -> R) -> usize {
            let digits = (0..9).filter(|digit| self.0[cell] >> digit & 1 == 1);
            digits.max_by_key(|&digit| rank(digit)).unwrap_or(0)
        }

        /// The two cases: the cell takes this digit, or it does not.
        pub fn split(&self, cell: usize, digit: usize) -> [Candidates; 2] {
            let mut cases = [*self; 2];
            cases[0].0[cell] &= 1 << digit;
            cases[1].0[cell] &= !(1 << digit);
            cases
        }

        /// Narrows until nothing changes.
        pub fn settled(self) -> Option<Candidates> {
            match self.narrowed().ok()? {
                same if same == self => Some(same),
                fewer => fewer.settled(),
            }
        }

        /// One pass of the two rules of singles: a cell's only digit leaves the rest of its units,
        /// and a digit's only cell in a unit takes it. Fails with a unit that cannot be filled.
        pub fn narrowed(mut self) -> Result<Candidates, Unit> {
            let singles = self.0.map(|set| if is_single(set) { set } else { 0 });
            let (mut placed, mut unique) = ([0; 27], [0; 27]);
            for (unit, cells) in UNITS.iter().enumerate() {
                let (mut once, mut twice, mut sum) = (0, 0, 0);
                for cell in cells.iter().map(|&cell| usize::from(cell)) {
                    twice |= once & self.0[cell];
                    once |= self.0[cell];
                    placed[unit] |= singles[cell];
                    sum += singles[cell];
                }
                // Adding sets gives their union only if no two share a digit.
                if once != ALL || sum != placed[unit] {
                    return Err(unit);
                }
                unique[unit] = once & !twice;
            }
            let (placed, unique) = (by_cell(&placed), by_cell(&unique));
            for (cell, set) in self.0.iter_mut().enumerate() {
                *set = *set & !placed[cell] | singles[cell];
                let owed = *set & unique[cell];
                *set = if owed == 0 { *set } else { owed };
            }
            let empty = self.0.iter().position(|&set| set == 0);
            empty.map_or(Ok(self), |cell| Err(units_of(cell)[2]))
        }
    }

    /// For each cell, the union of its three units' sets.
    fn by_cell(sets: &[Set; 27]) -> [Set; 81] {
        let mut unions = [0; 81];
        for (row, unions) in unions.chunks_exact_mut(9).enumerate() {
            for (column, union) in unions.iter_mut().enumerate() {
                *union = sets[row] | sets[9 + column] | sets[18 + row / 3 * 3 + column / 3];
            }
        }
        unions
    }

    fn is_single(set: Set) -> bool {
        set & set.wrapping_sub(1) == 0
    }
}

/// Prices, and the bound that they give.
mod market {
    use crate::grid::{units_of, Candidates, Weights, UNITS};
    use std::array::from_fn;
    use std::ops::RangeInclusive;

    /// Prices, values and slacks are counted in 1024ths of a point.
    const POINT_BITS: i32 = 10;
    pub const POINT: i32 = 1 << POINT_BITS;

    /// With prices held within this, a bound stays under 2^31 and a slack under `NO_CANDIDATE`.
    const MAX_PRICE: i32 = 1 << 21;
    const NO_CANDIDATE: i32 = 1 << 24;

    /// A float's bits are nearly its logarithm: they grow by this much each time it doubles.
    /// That is all the exponential and logarithm that steering needs.
    const DOUBLING_BITS: i32 = 23;
    const BITS_OF_ONE: i32 = 127 << DOUBLING_BITS;

    /// No vote starts below 2^-24, so that scaling can still revive it.
    const MOST_HALVINGS: i32 = 24;

    /// Passes of scaling for each adjustment of the prices.
    const PASSES: usize = 8;

    /// At sharpness s, a vote halves with each 2^-s points of slack. Blunt votes move prices far,
    /// and sharp ones bring the bound close, so a *schedule* goes from the one to the other.
    pub type Schedule = RangeInclusive<i32>;

    /// A number for each digit, padded to fill whole vector registers.
    type ByDigit<T> = [T; 12];

    pub type Votes = [ByDigit<f32>; 81];

    #[derive(Clone)]
    pub struct Prices([ByDigit<i32>; 27]);

    pub struct Quote {
        pub bound: i32,
        pub slacks: [ByDigit<i32>; 81],
    }

    impl Prices {
        pub const FREE: Prices = Prices([[0; 12]; 27]);

        pub fn quote(&self, candidates: &Candidates, weights: &Weights) -> Quote {
            let mut quote = Quote { bound: self.0.iter().flatten().sum(), slacks: [[0; 12]; 81] };
            for (cell, slacks) in quote.slacks.iter_mut().enumerate() {
                let [row, column, square] = units_of(cell).map(|unit| &self.0[unit]);
                let weight = i32::from(weights[cell / 9][cell % 9]) * POINT;
                let set = i32::from(candidates.0[cell]);
                let mut values = [0; 12];
                for digit in 0..12 {
                    let value =
                        weight * (digit as i32 + 1) - row[digit] - column[digit] - square[digit];
                    values[digit] = if set & 1 << digit != 0 { value } else { -2 * NO_CANDIDATE };
                }
                let best = values.iter().copied().fold(i32::MIN, i32::max);
                quote.bound += best;
                *slacks = values.map(|value| best - value);
            }
            quote
        }

        /// Moves the prices toward those at which every digit gets one vote in every unit.
        pub fn adjust(&mut self, quote: &Quote, sharpness: i32) -> Votes {
            let shift = DOUBLING_BITS - POINT_BITS + sharpness;
            let most_slack = (MOST_HALVINGS << DOUBLING_BITS) >> shift;
            let mut votes = [[0.0; 12]; 81];
            for (votes, slacks) in votes.iter_mut().zip(&quote.slacks) {
                for (vote, &slack) in votes.iter_mut().zip(slacks) {
                    let bits = BITS_OF_ONE - (slack.min(most_slack) << shift);
                    *vote = if slack < NO_CANDIDATE { f32::from_bits(bits as u32) } else { 0.0 };
                }
            }
            for (prices, scales) in self.0.iter_mut().zip(balance(&mut votes)) {
                for (price, scale) in prices[..9].iter_mut().zip(scales) {
                    let logarithm = (scale.to_bits() as i32).wrapping_sub(BITS_OF_ONE);
                    let cut = ((logarithm >> (shift - 1)) + 1) >> 1;
                    // Going a quarter too far gets there sooner.
                    *price = (*price - cut - cut / 4).clamp(-MAX_PRICE, MAX_PRICE);
                }
            }
            votes
        }
    }

    /// Scales the votes so that they add up to one in each cell, then for each digit of each unit,
    /// over and over. Returns what each unit's digit was scaled by in all.
    fn balance(votes: &mut Votes) -> [ByDigit<f32>; 27] {
        let mut totals = [[1.0; 12]; 27];
        for _ in 0..PASSES {
            for votes in votes.iter_mut() {
                let [a, b, c, d] = from_fn(|i| votes[i] + votes[i + 4] + votes[i + 8]);
                let scale = 1.0 / ((a + c) + (b + d));
                votes.iter_mut().for_each(|vote| *vote *= scale);
            }
            for (cells, total) in UNITS.iter().zip(&mut totals) {
                let mut sums = [1e-20_f32; 12]; // Never zero, to divide by.
                for &cell in cells {
                    combine(&mut sums, &votes[usize::from(cell)], |sum, vote| sum + vote);
                }
                let scales = sums.map(f32::recip);
                combine(total, &scales, |total, scale| total * scale);
                for &cell in cells {
                    combine(&mut votes[usize::from(cell)], &scales, |vote, scale| vote * scale);
                }
            }
        }
        totals
    }

    fn combine(into: &mut ByDigit<f32>, other: &ByDigit<f32>, operation: impl Fn(f32, f32) -> f32) {
        for digit in 0..12 {
            into[digit] = operation(into[digit], other[digit]);
        }
    }
}

/// Backtracking at fixed prices.
mod dive {
    use crate::grid::{units_of, Candidates, Completion, Weights};
    use crate::market::{Quote, POINT};
    use std::cmp::Reverse;

    /// What the search has learned so far.
    pub struct Findings<'a> {
        pub weights: &'a Weights,
        pub best: Option<Completion>,
        /// How often each unit could not be filled. Trouble is best faced first.
        pub failures: [u32; 27],
    }

    impl Findings<'_> {
        /// The lowest score that is still of interest.
        pub fn goal(&self) -> i32 {
            self.best.map_or(0, |best| best.score + 1)
        }

        /// The failures around a cell, with a head start so that the first few do not rule.
        pub fn trouble(&self, cell: usize) -> f32 {
            units_of(cell).iter().fold(12.0, |sum, &unit| sum + self.failures[unit] as f32)
        }
    }

    pub struct OutOfNodes;

    pub struct Dive<'a, 'w> {
        findings: &'a mut Findings<'w>,
        bound: i32,
        /// By digit and cell, to vectorize. Capping a slack only makes the bound weaker.
        slacks: [[i16; 81]; 9],
        nodes_left: u32,
    }

    impl<'a, 'w> Dive<'a, 'w> {
        pub fn new(findings: &'a mut Findings<'w>, quote: &Quote, nodes: u32) -> Self {
            let mut slacks = [[0; 81]; 9];
            for (digit, slacks) in slacks.iter_mut().enumerate() {
                for (slack, wide) in slacks.iter_mut().zip(&quote.slacks) {
                    *slack = wide[digit].min(i16::MAX.into()) as i16;
                }
            }
            Dive { findings, bound: quote.bound, slacks, nodes_left: nodes }
        }

        /// Aims at the `ceiling`, which no completion beats, then lower and lower until the best
        /// is known. If the nodes run out first, the ceiling is left as low as has been proved.
        pub fn descend(
            &mut self,
            candidates: Candidates,
            ceiling: &mut i32,
        ) -> Result<(), OutOfNodes> {
            let mut drop = 0;
            while self.findings.goal() <= *ceiling {
                let aim = *ceiling - drop;
                self.search(candidates, aim, *ceiling)?;
                (*ceiling, drop) = (aim - 1, 2 * drop + 1);
            }
            Ok(())
        }

        /// Finds the best completion that scores at least `aim`, if it beats the best so far.
        fn search(
            &mut self,
            candidates: Candidates,
            aim: i32,
            ceiling: i32,
        ) -> Result<(), OutOfNodes> {
            if self.findings.goal() > ceiling {
                return Ok(());
            }
            self.nodes_left = self.nodes_left.checked_sub(1).ok_or(OutOfNodes)?;
            let candidates = match self.prune(candidates, aim) {
                Some(candidates) => candidates,
                None => return Ok(()),
            };
            let urgency =
                |cell| self.findings.trouble(cell) / candidates.0[cell].count_ones() as f32;
            if let Some(cell) = candidates.open_cells().max_by_key(|&cell| urgency(cell).to_bits())
            {
                let digit = candidates.favorite(cell, |digit| Reverse(self.slacks[digit][cell]));
                let [with, without] = candidates.split(cell, digit);
                self.search(with, aim, ceiling)?;
                return self.search(without, aim, ceiling);
            }
            let completion = Completion::new(candidates.digits(), self.findings.weights);
            if completion.score >= self.findings.goal() {
                self.findings.best = Some(completion);
            }
            Ok(())
        }

        /// Drops the candidates that the rules or their slack forbid, until nothing changes.
        pub fn prune(&mut self, mut candidates: Candidates, aim: i32) -> Option<Candidates> {
            let allowance = self.bound - aim.max(self.findings.goal()) * POINT;
            loop {
                match self.within(allowance, candidates)?.narrowed() {
                    Ok(same) if same == candidates => return Some(same),
                    Ok(fewer) => candidates = fewer,
                    Err(unit) => {
                        self.findings.failures[unit] =
                            self.findings.failures[unit].saturating_add(1);
                        return None;
                    }
                }
            }
        }

        /// The candidates that can be part of a completion with no more than this slack in all.
        fn within(&self, allowance: i32, mut candidates: Candidates) -> Option<Candidates> {
            let mut least = [i16::MAX; 81];
            for (cell, least) in least.iter_mut().enumerate() {
                for digit in 0..9 {
                    let absent = if candidates.0[cell] & 1 << digit == 0 { i16::MAX } else { 0 };
                    *least = (self.slacks[digit][cell] | absent).min(*least);
                }
            }
            let room = allowance - least.iter().map(|&slack| i32::from(slack)).sum::<i32>();
            let room = room.clamp(-1, i16::MAX.into()) as i16;
            for (cell, set) in candidates.0.iter_mut().enumerate() {
                let fits = |digit: usize| self.slacks[digit][cell] - least[cell] <= room;
                *set &=
                    (0..9).fold(0, |kept, digit| kept | if fits(digit) { 1 << digit } else { 0 });
            }
            (room >= 0).then_some(candidates)
        }
    }
}

/// Branch and bound.
mod solve {
    use crate::dive::{Dive, Findings};
    use crate::grid::{Candidates, Completion, Digits, Weights};
    use crate::market::{Prices, Schedule, Votes, POINT};

    /// A branch inherits its parent's prices, so it can begin sharp.
    const SHARPEST: i32 = 7;
    const BRANCH_SCHEDULE: Schedule = 3..=SHARPEST;

    /// The nodes of a dive. The first settles nearly every grid; later, branching does better.
    const FIRST_DIVE: u32 = 200;
    const LATER_DIVE: u32 = 20;

    /// How many candidates are tried out before one is branched on, and at what sharpness.
    const PROBES: usize = 10;
    const PROBE_SHARPNESS: i32 = 6;

    /// A probe counts for a fall in the bound of at least and at most this many points.
    const LEAST_FALL: f32 = 0.1;
    const MOST_FALL: f32 = 10.0;

    pub fn best(givens: &Digits, weights: &Weights) -> Option<Completion> {
        let candidates = Candidates::new(givens);
        let root = Case { candidates, prices: Prices::FREE, ceiling: i32::MAX };
        // Begin so blunt that the heaviest cell's digits all get a vote.
        let heaviest = weights.iter().flatten().fold(1, |most, &weight| weight.max(most));
        let bluntest = heaviest.leading_zeros() as i32 - 5; // -1 for weights of 8 to 15.
        let mut solver = Solver::new(weights);
        if let Some((case, votes)) = solver.attempt(root.clone(), bluntest..=SHARPEST, FIRST_DIVE) {
            if solver.findings.best.is_none() {
                // Is there any completion? Without weights, the search goes straight at that.
                let mut unweighted = Solver::new(&[[0; 9]; 9]);
                unweighted.findings.failures = solver.findings.failures;
                unweighted.solve(Case { ceiling: 0, ..root });
                solver.findings.best =
                    Some(Completion::new(unweighted.findings.best?.digits, weights));
            }
            solver.branch(case, &votes);
        }
        solver.findings.best
    }

    /// A part of the search, in which no completion scores more than `ceiling`.
    #[derive(Clone)]
    struct Case {
        candidates: Candidates,
        prices: Prices,
        ceiling: i32,
    }

    struct Solver<'a> {
        findings: Findings<'a>,
        /// How far each candidate lowered the bound when it was last probed.
        merits: [[f32; 9]; 81],
    }

    impl<'a> Solver<'a> {
        fn new(weights: &'a Weights) -> Self {
            Solver {
                findings: Findings { weights, best: None, failures: [0; 27] },
                merits: [[1.0; 9]; 81],
            }
        }

        fn solve(&mut self, case: Case) {
            if let Some((case, votes)) = self.attempt(case, BRANCH_SCHEDULE, LATER_DIVE) {
                self.branch(case, &votes);
            }
        }

        /// Sets the prices and dives. Returns what is left of the case, unless that settles it.
        fn attempt(
            &mut self,
            mut case: Case,
            schedule: Schedule,
            nodes: u32,
        ) -> Option<(Case, Votes)> {
            let (weights, goal) = (self.findings.weights, self.findings.goal());
            case.candidates = case.candidates.settled()?;
            let mut quote = case.prices.quote(&case.candidates, weights);
            let mut votes = [[0.0; 12]; 81];
            for sharpness in schedule {
                case.ceiling = case.ceiling.min(quote.bound.div_euclid(POINT));
                if case.ceiling < goal {
                    return None;
                }
                votes = case.prices.adjust(&quote, sharpness);
                quote = case.prices.quote(&case.candidates, weights);
            }
            case.ceiling = case.ceiling.min(quote.bound.div_euclid(POINT));
            let mut dive = Dive::new(&mut self.findings, &quote, nodes);
            dive.descend(case.candidates, &mut case.ceiling).err()?;
            case.candidates = dive.prune(case.candidates, 0)?;
            Some((case, votes))
        }

        fn branch(&mut self, case: Case, votes: &Votes) {
            match self.choose(&case, votes) {
                Some((cell, digit)) => {
                    for candidates in case.candidates.split(cell, digit) {
                        self.solve(Case { candidates, ..case.clone() });
                    }
                }
                // Pruning left a full grid, which the next dive takes at once.
                None => self.solve(case),
            }
        }

        /// Strong branching: picks a candidate that lowers the bound both when taken and when
        /// dropped. Only the promising are probed: split votes, a troubled cell, a good record.
        fn choose(&mut self, case: &Case, votes: &Votes) -> Option<(usize, usize)> {
            let mut shortlist = Vec::new();
            for cell in case.candidates.open_cells() {
                let digit = case.candidates.favorite(cell, |digit| votes[cell][digit].to_bits());
                let vote = votes[cell][digit];
                // A little doubt remains of any open cell, so that the other factors still count.
                let doubt = (vote * (1.0 - vote) + 0.001) * self.findings.trouble(cell);
                shortlist.push((doubt * self.merits[cell][digit], doubt, cell, digit));
            }
            shortlist.sort_by(|a, b| b.0.total_cmp(&a.0));
            let before = self.probe(case.candidates, &case.prices);
            let probed = shortlist.iter().take(PROBES).map(|&(_, doubt, cell, digit)| {
                let [with, without] = case.candidates.split(cell, digit).map(|candidates| {
                    (before - self.probe(candidates, &case.prices)).clamp(0.0, MOST_FALL)
                        + LEAST_FALL
                });
                self.merits[cell][digit] = (with * without).sqrt();
                (doubt * with * without, cell, digit)
            });
            probed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cell, digit)| (cell, digit))
        }

        /// The bound, in points, after one adjustment of the prices.
        fn probe(&self, candidates: Candidates, prices: &Prices) -> f32 {
            candidates.settled().map_or(f32::MIN, |candidates| {
                let mut prices = prices.clone();
                prices.adjust(&prices.quote(&candidates, self.findings.weights), PROBE_SHARPNESS);
                prices.quote(&candidates, self.findings.weights).bound as f32 / POINT as f32
            })
        }
    }
}

/// Reads the grids.
mod parse {
    use crate::grid::Digits;
    use crate::input::{self, refusal, unexpected};
    use std::io;

    /// What people draw between the boxes, in ASCII or in box-drawing characters.
    const BARS: [char; 4] = ['|', '\u{2502}', '\u{2503}', '\u{2551}'];
    const RULES: [char; 6] = ['-', '=', '_', '\u{2500}', '\u{2501}', '\u{2550}'];

    pub fn grids() -> io::Result<Vec<Digits>> {
        let (mut grids, mut grid, mut filled) = (Vec::new(), [0; 81], 0);
        input::for_each_line(|line| {
            for symbol in values(line)?.iter().flat_map(|value| value.bytes()) {
                grid[filled] = if symbol == b'.' { 0 } else { symbol - b'0' };
                filled = (filled + 1) % 81;
                grids.extend((filled == 0).then_some(grid));
            }
            Ok(())
        })?;
        match (grids.len(), filled) {
            (0, 0) => Err(refusal("the input holds no grid")),
            (_, 0) => Ok(grids),
            (whole, _) => Err(refusal(&format!(
                "the input ends after {filled} of the 81 cells of grid {}",
                whole + 1
            ))),
        }
    }

    /// A line's runs of cells. They must be of one length, and not 2, or `10` would pass as two.
    fn values(line: &str) -> io::Result<Vec<&str>> {
        if line.contains(RULES) && !line.contains(char::is_alphanumeric) {
            return Ok(Vec::new());
        }
        let values: Vec<&str> = line.split(BARS).flat_map(input::values).collect();
        let shortest = values.iter().map(|value| value.len()).min();
        for value in &values {
            let cells = value.bytes().all(|symbol| symbol == b'.' || symbol.is_ascii_digit());
            if !cells || value.len() == 2 || Some(value.len()) != shortest {
                return Err(unexpected("a cell from 0 to 9 or .", value));
            }
        }
        Ok(values)
    }
}

/// Standard input as people type and save it. Each program has its own copy, to stand alone.
mod input {
    use std::io::{self, BufRead, BufReader, ErrorKind, Read};

    /// The most bytes in a line, so that an endless one cannot fill the memory.
    const MAX_LINE: usize = 128 << 20;

    /// Passes each line of data to `visit`, and adds the line's number to a refusal.
    pub fn for_each_line(mut visit: impl FnMut(&str) -> io::Result<()>) -> io::Result<()> {
        let mut stdin = BufReader::with_capacity(1 << 16, io::stdin());
        let (mut text, mut number, mut in_data) = (String::new(), 1_u64, false);
        let locate = |error: io::Error, number: u64| match error.kind() {
            ErrorKind::InvalidData => refusal(&format!("line {number}: {error}")),
            _ => error,
        };
        loop {
            text.clear();
            match stdin.by_ref().take(MAX_LINE as u64).read_line(&mut text) {
                Ok(0) => return Ok(()),
                Ok(MAX_LINE) => return Err(locate(refusal("longer than 128 MiB"), number)),
                result => result.map_err(|error| locate(error, number))?,
            };
            let bare = text.trim_start_matches('\u{feff}');
            let bare = bare.trim_end_matches(['\x1a', '\0']);
            for line in bare.trim_end_matches(['\r', '\n']).split('\r') {
                let blank = line.chars().all(is_separator);
                in_data = in_data || !(blank || is_heading(line));
                if in_data && !blank {
                    visit(line).map_err(|error| locate(error, number))?;
                }
                number += 1;
            }
        }
    }

    fn is_heading(line: &str) -> bool {
        !line.contains(char::is_numeric) && line.contains(char::is_alphabetic)
    }

    fn is_separator(symbol: char) -> bool {
        symbol.is_whitespace() || symbol == ',' || symbol == ';'
    }

    pub fn values(line: &str) -> impl Iterator<Item = &str> {
        line.split(is_separator).filter(|value| !value.is_empty())
    }

    pub fn refusal(cause: &str) -> io::Error {
        io::Error::new(ErrorKind::InvalidData, cause)
    }

    pub fn unexpected(wanted: &str, found: &str) -> io::Error {
        let found = format!("{found:.40}");
        refusal(&format!("expected {wanted}, found {found:?}"))
    }
}
