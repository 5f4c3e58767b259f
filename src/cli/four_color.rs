//! Four-coloring a map (codevs P1116).
//!
//! Input: the number of regions n, then an n x n matrix with 1 where two regions share a border.
//! A list of the borders will also do: see `HELP`.
//! Output: the number of ways to give each region one of four colors so that neighbors differ.
//!
//! # The idea
//!
//! Backtracking visits every coloring, and the United States has 25 trillion. But once some
//! regions are colored, the future depends only on the *fringe*, the uncolored regions that touch
//! them, and on which colors are *banned* there:
//!
//! ```text
//!   colored      | fringe       | not reached
//!   red   green  | not green    |
//!   blue  red    | not red      |    ...
//!   red   blue   | not blue     |
//! ```
//!
//! So **sweep** the map a region at a time, and keep one count for each pattern of bans. Renaming
//! the colors changes no count, so patterns that differ only by a renaming are one *state* too.
//! This is the transfer-matrix, or frontier, method.
//!
//! The number of states is exponential in the width of the fringe, so the **order** of the regions
//! decides everything. A greedy order is tried first. If its sweep runs long, a *beam search* looks
//! for a better one: a breadth-first search over orders that keeps only the best few of each level.
//!
//! Before all that, the map is **peeled**: a region whose d neighbors all touch one another has
//! 4 - d colors left however they are colored, so it comes off as a factor. What remains falls
//! into islands, whose counts multiply.
//!
//! # The cost
//!
//! Time and memory grow about threefold with each region of width. They also grow with the length
//! of the map, since every state carries a count that gains digits. A map whose states outgrow
//! 1 GiB is refused. The tests compare it with backtracking, closed forms and a transfer matrix.

use std::io::{self, ErrorKind, Write};
use std::{env, process};

use self::big::Big;
use self::map::Map;
use self::progress::Progress;
use self::sweep::Stop;

const MAX_REGIONS: usize = 2000;

const HELP: &str = "\
four_color: count the ways to color a map with four colors, neighbors differing

Usage:   four_color [--quiet] < input
Input:   a map of 1 to 2000 regions, in one of these forms:
         n, then a symmetric n x n matrix with 1 for a shared border;
         that matrix alone, if it begins with 0;
         a line `n k` or `n k 4`, then k borders `u v`, numbered from 1;
         a DIMACS graph. A region's border with itself is ignored
Output:  the exact count; a map too wide to count within 1 GiB is refused
Options: --quiet     no progress on stderr
         -h, --help  print this help
";

fn main() {
    match run() {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "four_color: {error}");
            process::exit(1);
        }
        _ => {}
    }
}

fn run() -> io::Result<()> {
    let mut quiet = false;
    for argument in env::args_os().skip(1) {
        match &*argument.to_string_lossy() {
            "-h" | "--help" => return io::stdout().write_all(HELP.as_bytes()),
            "--quiet" => quiet = true,
            other => return Err(input::unexpected("an option that --help lists", other)),
        }
    }
    let answer = |map| writeln!(io::stdout(), "{}", colorings(map, &mut Progress::new(quiet))?);
    let mut reader = parse::Reader::default();
    let mut is_answered = false;
    input::for_each_line(io::stdin(), |line, caught_up| {
        reader.read(line)?;
        // While more text is at hand, a surplus may yet show that the map is not what it seems.
        if caught_up && reader.is_whole() && !is_answered {
            is_answered = true;
            answer(reader.map()?)?;
        }
        Ok(())
    })?;
    if is_answered {
        Ok(())
    } else {
        answer(reader.map()?)
    }
}

fn colorings(mut map: Map, progress: &mut Progress) -> io::Result<Big> {
    const TOO_WIDE: &str = "the map is too wide to count within 1 GiB: \
                            every order tried leaves too many regions half-colored at once";
    let (mut total, peeled) = map.peel();
    for island in map.islands(peeled) {
        if !total.is_zero() {
            let count = island_colorings(&island, progress);
            total = total.times(&count.map_err(|_| io::Error::new(ErrorKind::Other, TOO_WIDE))?);
        }
    }
    Ok(total)
}

/// *Effort* is counted in states swept. The greedy order gets this much for each border.
const GREEDY_EFFORT: f64 = 20.0;

/// The next beam costs four times the last. It cannot repay that on a sweep within this factor.
const SWEEP_PER_BEAM: f64 = 10.0;

/// On a sparse map a trial seldom succeeds, so it gets only this part of its beam's effort.
const SPARSE_TRIAL: f64 = 0.125;

/// No wider beam follows one that took this much: about a quarter of a second.
const LAST_BEAM_EFFORT: f64 = 2e7;

/// Plans and sweeps in turn, so that neither takes much longer than the other could have saved.
fn island_colorings(island: &Map, progress: &mut Progress) -> Result<Big, Stop> {
    let mut order = order::greedy(island);
    let mut effort = GREEDY_EFFORT * island.borders() as f64;
    let mut beam_width = 1;
    loop {
        match sweep::count(island, &order, effort, progress) {
            Err(Stop::OutOfEffort) => {}
            result => return result,
        }
        let plan = order::beam(island, beam_width);
        let is_last = plan.states < SWEEP_PER_BEAM * plan.effort || plan.effort > LAST_BEAM_EFFORT;
        // The estimate can run far too high, above all on a dense map, so every plan gets a trial.
        let trial = plan.effort * if island.is_dense() { 1.0 } else { SPARSE_TRIAL };
        effort = if is_last { f64::INFINITY } else { trial };
        order = plan.order;
        beam_width *= 4;
    }
}

/// Tells on stderr how far a long sweep has come: after 2 seconds, then ever more rarely.
mod progress {
    use std::io::{self, Write};
    use std::time::Instant;

    pub struct Progress {
        start: Instant,
        next_report: f64,
    }

    impl Progress {
        pub fn new(quiet: bool) -> Progress {
            Progress { start: Instant::now(), next_report: if quiet { f64::INFINITY } else { 2.0 } }
        }

        pub fn note(&mut self, colored: usize, regions: usize) {
            let seconds = self.start.elapsed().as_secs_f64();
            if seconds >= self.next_report {
                self.next_report = 1.5 * seconds;
                let report = format!("{colored} of {regions} regions swept in {seconds:.1} s");
                let _ = writeln!(io::stderr(), "four_color: {report}");
            }
        }
    }
}

/// Natural numbers of any size.
mod big {
    use std::fmt;

    /// Digits in base 2^64, called limbs, lowest first.
    pub struct Big(pub Vec<u64>);

    /// Adds `factor` times `term` to `sum`, and returns the carry.
    pub fn add_product(sum: &mut [u64], term: &[u64], factor: u64) -> u64 {
        let mut carry = 0;
        for (limb, &term) in sum.iter_mut().zip(term) {
            let wide = u128::from(*limb) + u128::from(term) * u128::from(factor) + carry;
            *limb = wide as u64;
            carry = wide >> 64;
        }
        carry as u64
    }

    impl Big {
        pub fn is_zero(&self) -> bool {
            self.0.iter().all(|&limb| limb == 0)
        }

        pub fn times(&self, other: &Big) -> Big {
            let mut product = vec![0; self.0.len() + other.0.len()];
            for (place, &factor) in other.0.iter().enumerate() {
                product[place + self.0.len()] = add_product(&mut product[place..], &self.0, factor);
            }
            while product.last() == Some(&0) {
                product.pop();
            }
            Big(product)
        }
    }

    impl fmt::Display for Big {
        /// Divides by 10^19: the remainder is the last 19 digits, and the quotient the rest.
        fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
            const GROUP: u128 = 10_u128.pow(19);
            let (mut high, mut low) = (Big(self.0.clone()), 0);
            for limb in high.0.iter_mut().rev() {
                let part = low << 64 | u128::from(*limb);
                *limb = (part / GROUP) as u64;
                low = part % GROUP;
            }
            if high.is_zero() {
                write!(out, "{low}")
            } else {
                write!(out, "{high}{low:019}")
            }
        }
    }
}

/// Regions and borders, and the two ways to make a map smaller.
mod map {
    use crate::big::Big;
    use std::{cmp::Reverse, mem};

    pub struct Map {
        /// Each region's neighbors, ascending.
        pub neighbors: Vec<Vec<usize>>,
    }

    impl Map {
        pub fn len(&self) -> usize {
            self.neighbors.len()
        }

        pub fn borders(&self) -> usize {
            self.neighbors.iter().map(Vec::len).sum::<usize>() / 2
        }

        /// A map on paper has fewer than three borders for each region.
        pub fn is_dense(&self) -> bool {
            self.borders() > 3 * self.len()
        }

        pub fn touch(&self, a: usize, b: usize) -> bool {
            self.neighbors[a].binary_search(&b).is_ok()
        }

        /// Cuts off every region whose neighbors all touch one another, until none is left.
        /// Returns the ways to color those regions, and which they were.
        pub fn peel(&mut self) -> (Big, Vec<bool>) {
            let (mut ways, mut peeled) = (Big(vec![1]), vec![false; self.len()]);
            let mut pending: Vec<usize> = (0..self.len()).collect();
            while let Some(region) = pending.pop() {
                let around = &self.neighbors[region];
                let touches_rest = |&a: &usize| around.iter().all(|&b| a >= b || self.touch(a, b));
                if peeled[region] || around.len() > 4 || !around.iter().all(touches_rest) {
                    continue;
                }
                ways = ways.times(&Big(vec![4 - around.len() as u64]));
                peeled[region] = true;
                for neighbor in mem::take(&mut self.neighbors[region]) {
                    let theirs = &mut self.neighbors[neighbor];
                    theirs.remove(theirs.partition_point(|&other| other < region));
                    pending.push(neighbor);
                }
            }
            (ways, peeled)
        }

        /// The regions connected to `start`, each with its distance, nearest first.
        fn reach(&self, start: usize) -> Vec<(usize, usize)> {
            let mut reached = vec![(start, 0)];
            let mut seen = vec![false; self.len()];
            seen[start] = true;
            let mut next = 0;
            while let Some(&(region, distance)) = reached.get(next) {
                for &neighbor in &self.neighbors[region] {
                    if !mem::replace(&mut seen[neighbor], true) {
                        reached.push((neighbor, distance + 1));
                    }
                }
                next += 1;
            }
            reached
        }

        /// An island's regions, those at its ends first. A sweep that starts in the middle has to
        /// keep two fringes. The region farthest from anywhere is an end, so go there, and repeat.
        pub fn outermost_first(&self) -> Vec<usize> {
            let (mut remoteness, mut end) = (vec![0; self.len()], 0);
            for _ in 0..3 {
                for (region, distance) in self.reach(end) {
                    remoteness[region] = remoteness[region].max(distance);
                    end = region;
                }
            }
            let mut regions: Vec<usize> = (0..self.len()).collect();
            regions.sort_by_key(|&r| (Reverse(remoteness[r]), self.neighbors[r].len()));
            regions
        }

        /// The connected parts among the regions that are not `done`, smallest first.
        pub fn islands(&self, mut done: Vec<bool>) -> Vec<Map> {
            let (mut islands, mut number) = (Vec::new(), vec![0; self.len()]);
            while let Some(start) = done.iter().position(|&done| !done) {
                let mut regions: Vec<usize> = self.reach(start).iter().map(|&(r, _)| r).collect();
                regions.sort_unstable();
                for (new, &old) in regions.iter().enumerate() {
                    number[old] = new;
                    done[old] = true;
                }
                let renumber =
                    |&old: &usize| self.neighbors[old].iter().map(|&r| number[r]).collect();
                islands.push(Map { neighbors: regions.iter().map(renumber).collect() });
            }
            islands.sort_by_key(Map::len);
            islands
        }
    }
}

/// Chooses the order in which an island's regions are colored.
mod order {
    use crate::{map::Map, state::mix};
    use std::{cmp::Reverse, collections::HashSet, mem};

    /// Always colors the region that brings the fewest others onto the fringe, and among those the
    /// one with the most colored neighbors. That is ideal for thin maps and good for dense ones.
    pub fn greedy(map: &Map) -> Vec<usize> {
        // For each region, its neighbors that the fringe has not reached, and its colored ones.
        let mut unreached: Vec<usize> = map.neighbors.iter().map(Vec::len).collect();
        let (mut contacts, mut reached) = (vec![0; map.len()], vec![false; map.len()]);
        let (mut order, mut fringe) = (Vec::new(), Vec::new());
        let mut touched = &map.outermost_first()[..1];
        // `touched` is the neighbors of the latest region, or at first the start.
        loop {
            for &region in touched {
                contacts[region] += 1;
                if !mem::replace(&mut reached[region], true) {
                    fringe.push(region);
                    map.neighbors[region].iter().for_each(|&neighbor| unreached[neighbor] -= 1);
                }
            }
            let rank =
                |&place: &usize| (unreached[fringe[place]], Reverse(contacts[fringe[place]]));
            match (0..fringe.len()).min_by_key(rank) {
                Some(place) => order.push(fringe.swap_remove(place)),
                None => return order,
            }
            touched = &map.neighbors[order[order.len() - 1]];
        }
    }

    pub struct Plan {
        pub order: Vec<usize>,
        /// An estimate of the states in the whole sweep.
        pub states: f64,
        /// What the planning took.
        pub effort: f64,
    }

    /// A beginning is ranked as though its latest step were to be repeated this often.
    const STEPS_AHEAD: f64 = 100.0;

    /// Grows the `width` best beginnings a region at a time.
    pub fn beam(map: &Map, width: usize) -> Plan {
        let mut starts = map.outermost_first();
        starts.truncate(width);
        let mut beam = vec![Beginning::new(map, starts)];
        let mut effort = 0;
        for _ in 0..map.len() {
            let mut moves = Vec::new();
            for beginning in &beam {
                for &region in &beginning.fringe {
                    moves.push((beginning, region, beginning.cost_with(map, region)));
                    effort += map.neighbors[region].len();
                }
            }
            // Positive floats sort as their bits do.
            moves.sort_by_cached_key(|(.., c)| (c.total + STEPS_AHEAD * c.latest).to_bits());
            // Of two beginnings with the same regions, only the better can matter.
            let mut seen = HashSet::new();
            let kept = moves.into_iter().filter(|(.., cost)| seen.insert(cost.digest)).take(width);
            beam =
                kept.map(|(beginning, region, cost)| beginning.with(map, region, cost)).collect();
        }
        Plan { order: beam[0].order.clone(), states: beam[0].cost.total, effort: effort as f64 }
    }

    /// The first regions of an order. Its *rim* is those that still have an uncolored neighbor.
    /// Their colors decide the bans, so the states are about as many as the rim's colorings:
    ///
    /// ```text
    /// a - b - e - .     With a to d colored, the rim is b and d, which touch: 4 x 3 colorings.
    /// |   |             To color e next takes b off the rim, with that border, and puts e on it:
    /// c - d - .         4 x 4 colorings.
    /// ```
    #[derive(Clone)]
    struct Beginning {
        order: Vec<usize>,
        regions: Vec<Status>,
        fringe: Vec<usize>,
        cost: Cost,
    }

    #[derive(Clone, Copy)]
    struct Status {
        is_colored: bool,
        uncolored_neighbors: u16,
    }

    #[derive(Clone, Copy, Default)]
    struct Cost {
        rim_regions: i32,
        /// Twice the borders among them.
        rim_border_ends: i32,
        /// The estimated states after the latest step, and after all steps together.
        latest: f64,
        total: f64,
        /// Tells sets of colored regions apart. A collision could only cost a good order.
        digest: u64,
    }

    /// Four to a higher power than this would soon overflow a float.
    const WIDEST_RIM: i32 = 400;

    impl Beginning {
        fn new(map: &Map, starts: Vec<usize>) -> Beginning {
            let status = |around: &Vec<usize>| Status {
                is_colored: false,
                uncolored_neighbors: around.len() as u16,
            };
            let regions = map.neighbors.iter().map(status).collect();
            Beginning { order: Vec::new(), regions, fringe: starts, cost: Cost::default() }
        }

        /// What the cost would be if this region came next.
        fn cost_with(&self, map: &Map, region: usize) -> Cost {
            let mut cost = self.cost;
            let joins_rim = self.regions[region].uncolored_neighbors > 0;
            cost.rim_regions += i32::from(joins_rim);
            for &neighbor in map.neighbors[region].iter().filter(|&&r| self.regions[r].is_colored) {
                if self.regions[neighbor].uncolored_neighbors == 1 {
                    cost.rim_regions -= 1;
                    cost.rim_border_ends -= self.border_ends_lost(map, neighbor, region);
                } else if joins_rim {
                    cost.rim_border_ends += 2;
                }
            }
            // Four colors for each rim region, a quarter fewer for each border, and 24 renamings.
            let colorings = 4_f64.powi(cost.rim_regions.min(WIDEST_RIM));
            cost.latest = colorings * 0.75_f64.powi(cost.rim_border_ends / 2) / 24.0;
            cost.total += cost.latest;
            cost.digest ^= mix(region as u64, 0);
            cost
        }

        /// The rim loses both ends of each border of a region that leaves it. But if the region at
        /// the other end leaves too, as `colored` was its last neighbor, each counts one end.
        fn border_ends_lost(&self, map: &Map, leaving: usize, colored: usize) -> i32 {
            let ends = |&other: &usize| match self.regions[other] {
                Status { is_colored: false, .. } | Status { uncolored_neighbors: 0, .. } => 0,
                Status { uncolored_neighbors: 1, .. } if map.touch(other, colored) => 1,
                _ => 2,
            };
            map.neighbors[leaving].iter().map(ends).sum()
        }

        fn with(&self, map: &Map, region: usize, cost: Cost) -> Beginning {
            let mut next = Beginning { cost, ..self.clone() };
            // Before the first region, the fringe holds the possible starts. The others go too.
            next.fringe.retain(|&other| other != region && !self.order.is_empty());
            next.order.push(region);
            next.regions[region].is_colored = true;
            for &neighbor in &map.neighbors[region] {
                let status = &mut next.regions[neighbor];
                let is_untouched =
                    usize::from(status.uncolored_neighbors) == map.neighbors[neighbor].len();
                if is_untouched && !status.is_colored {
                    next.fringe.push(neighbor);
                }
                status.uncolored_neighbors -= 1;
            }
            next
        }
    }
}

/// The bans on the fringe, and what coloring one region does to them.
mod state {
    use std::{array::from_fn, iter};

    /// A set of fringe regions. Each holds a numbered *slot* for as long as it is on the fringe.
    pub type Slots<const WORDS: usize> = [u32; WORDS];

    /// For each color, the slots where it is banned. If slots 0, 1 and 2 cannot be red, red or
    /// blue, and blue, that is `[0b011, 0b110, 0, 0]`.
    pub type State<const WORDS: usize> = [Slots<WORDS>; 4];

    /// Scrambles two words into one, by multiplying them and folding the product.
    pub fn mix(a: u64, b: u64) -> u64 {
        let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
        ((product >> 64) as u64 ^ product as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    /// A number below `range` that depends on the whole state.
    pub fn hash<const WORDS: usize>([a, b, c, d]: &State<WORDS>, range: usize) -> usize {
        let join = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        let hash = (0..WORDS).fold(0, |hash, w| mix(hash ^ join(a[w], b[w]), join(c[w], d[w])));
        (((hash >> 32) * range as u64) >> 32) as usize
    }

    /// Sorting the four sets forgets the colors' names. Five exchanges do it, without a branch.
    #[inline(always)]
    pub fn sorted<const WORDS: usize>(mut state: State<WORDS>) -> State<WORDS> {
        for (i, j) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
            let (a, b) = (state[i], state[j]);
            let less = (0..WORDS).fold(false, |less, w| (a[w] < b[w]) | (a[w] == b[w]) & less);
            (state[i], state[j]) = if less { (a, b) } else { (b, a) };
        }
        state
    }

    /// Three bans force a region's color, which bans that color further. Does a fourth follow?
    pub fn is_doomed<const WORDS: usize>(
        mut state: State<WORDS>,
        borders: &[Slots<WORDS>],
    ) -> bool {
        let mut settled = [0; WORDS];
        loop {
            let before = state;
            for color in 0..4 {
                for w in 0..WORDS {
                    let forced =
                        (1..4).fold(!settled[w], |all, other| all & state[color ^ other][w]);
                    settled[w] |= forced;
                    let rests =
                        iter::successors(Some(forced), |rest| Some(rest & rest.wrapping_sub(1)));
                    for rest in rests.take_while(|&rest| rest != 0) {
                        let around = &borders[32 * w + rest.trailing_zeros() as usize];
                        state[color] = from_fn(|w| state[color][w] | around[w]);
                    }
                }
            }
            let doomed = (0..WORDS).any(|w| state.iter().fold(!0, |all, bans| all & bans[w]) != 0);
            if doomed || state == before {
                return doomed;
            }
        }
    }

    /// The coloring of one region: it leaves its own slot, and bans its color in its neighbors'.
    pub struct Step<const WORDS: usize> {
        pub own: Slots<WORDS>,
        pub neighbors: Slots<WORDS>,
    }

    impl<const WORDS: usize> Step<WORDS> {
        /// The state after the region takes this color, and whether that is possible: the color
        /// must not be banned there, and must not be a neighbor's fourth ban.
        #[inline(always)]
        pub fn apply(&self, state: &State<WORDS>, color: usize) -> (State<WORDS>, bool) {
            let mut next = state.map(|bans| from_fn(|w| bans[w] & !self.own[w]));
            next[color] = from_fn(|w| next[color][w] | self.neighbors[w]);
            let [a, b, c, d]: &State<WORDS> = &next;
            let clash = |w: usize| state[color][w] & self.own[w] | a[w] & b[w] & c[w] & d[w];
            (next, (0..WORDS).all(|w| clash(w) == 0))
        }
    }
}

/// An order with its slots: what turns regions into steps.
mod route {
    use crate::map::Map;
    use crate::state::{Slots, Step};

    pub struct Route<'a> {
        pub map: &'a Map,
        pub order: &'a [usize],
        /// Each region's place in the order.
        turns: Vec<usize>,
        pub slots: Vec<usize>,
    }

    impl<'a> Route<'a> {
        pub fn new(map: &'a Map, order: &'a [usize]) -> Route<'a> {
            let mut turns = vec![0; map.len()];
            order.iter().enumerate().for_each(|(turn, &region)| turns[region] = turn);
            Route { map, order, turns, slots: assign_slots(map, order) }
        }

        fn slots_of<const WORDS: usize>(
            &self,
            regions: &[usize],
            wanted: impl Fn(usize) -> bool,
        ) -> Slots<WORDS> {
            let mut set = [0; WORDS];
            for &region in regions.iter().filter(|&&region| wanted(region)) {
                set[self.slots[region] / 32] |= 1 << (self.slots[region] % 32);
            }
            set
        }

        pub fn step<const WORDS: usize>(&self, turn: usize) -> Step<WORDS> {
            let region = self.order[turn];
            let neighbors = self.slots_of(&self.map.neighbors[region], |r| self.turns[r] > turn);
            Step { own: self.slots_of(&[region], |_| true), neighbors }
        }

        /// For each slot before this turn, the slots of its region's neighbors on the fringe.
        pub fn borders<const WORDS: usize>(&self, turn: usize) -> Vec<Slots<WORDS>> {
            let mut on_fringe = vec![false; self.map.len()];
            for &region in self.order[..turn].iter().flat_map(|&r| &self.map.neighbors[r]) {
                on_fringe[region] = self.turns[region] >= turn;
            }
            let mut borders = vec![[0; WORDS]; 32 * WORDS];
            for region in (0..self.map.len()).filter(|&region| on_fringe[region]) {
                borders[self.slots[region]] =
                    self.slots_of(&self.map.neighbors[region], |r| on_fringe[r]);
            }
            borders
        }
    }

    /// Gives each region, as it joins the fringe, the lowest slot that is free.
    fn assign_slots(map: &Map, order: &[usize]) -> Vec<usize> {
        let (mut slots, mut in_use) = (vec![usize::MAX; map.len()], vec![false; map.len()]);
        slots[order[0]] = 0;
        for &region in order {
            in_use[slots[region]] = false;
            let mut free = 0;
            for &neighbor in &map.neighbors[region] {
                if slots[neighbor] == usize::MAX {
                    free += in_use[free..].iter().take_while(|&&used| used).count();
                    slots[neighbor] = free;
                    in_use[free] = true;
                }
            }
        }
        slots
    }
}

/// Counts an island's colorings in a given order.
mod sweep {
    use crate::state::{self, Slots, State, Step};
    use crate::{big::Big, map::Map, part::Part, progress::Progress, route::Route};
    use std::{array::from_fn, mem};

    pub enum Stop {
        OutOfEffort,
        OutOfMemory,
    }

    /// States are held up to three times over while they are divided, and must stay within 1 GiB.
    const MAX_BYTES: usize = 300 << 20;

    /// The states in a part: few enough to stay in the processor's cache.
    const PART_SIZE: usize = 2048;

    /// The most steps between two divisions into parts.
    const MAX_RUN: usize = 8;

    /// To look for doomed states pays only among this many.
    const FEWEST_TO_WEED: usize = 64;

    /// A state takes as many words for each color as the widest fringe needs.
    pub fn count(
        map: &Map,
        order: &[usize],
        effort: f64,
        progress: &mut Progress,
    ) -> Result<Big, Stop> {
        let route = Route::new(map, order);
        match route.slots.iter().max() {
            None | Some(0..=31) => sweep::<1>(&route, effort, progress),
            Some(32..=127) => sweep::<4>(&route, effort, progress),
            Some(_) => sweep::<63>(&route, effort, progress),
        }
    }

    /// Two states can merge only if they agree on the slots that the steps between leave alone.
    /// So divide the states by those slots, and take each small *part* through a *run* of steps:
    ///
    /// ```text
    /// slots       0 1 2 3 4 5 6
    /// step 1      x x . . . . .
    /// step 2      . x x x . . .      the parts of this run differ in slots 4, 5 and 6
    /// ```
    fn sweep<const WORDS: usize>(
        route: &Route,
        mut effort: f64,
        progress: &mut Progress,
    ) -> Result<Big, Stop> {
        // On a dense map most states are doomed, so they are weeded out after every step.
        let is_dense = route.map.is_dense();
        let longest_run = if is_dense { 1 } else { MAX_RUN };
        let mut parts = vec![Part { states: vec![[[0; WORDS]; 4]], counts: vec![1], limbs: 1 }];
        let mut spare = Part::new(1);
        let mut index = Vec::new();
        let mut turn = 0;
        while turn < route.order.len() && !parts.is_empty() {
            let states: usize = parts.iter().map(|part| part.states.len()).sum();
            let wanted = states / PART_SIZE + 1;
            let steps = (turn..route.order.len()).take(longest_run).map(|turn| route.step(turn));
            let (run, untouched) = plan_run(steps, &parts[0].states[0], wanted);
            let borders = (is_dense && states >= FEWEST_TO_WEED).then(|| route.borders(turn));
            let mut room = MAX_BYTES;
            for mut part in divide(mem::take(&mut parts), untouched, wanted, borders) {
                for step in &run {
                    spare.follow(&part, step, &mut index, room)?;
                    mem::swap(&mut part, &mut spare);
                    effort -= (WORDS * part.states.len()) as f64;
                    if effort < 0.0 {
                        return Err(Stop::OutOfEffort);
                    }
                }
                room -= part.bytes();
                if !part.states.is_empty() {
                    parts.push(part.clone()); // The copy has no spare capacity.
                }
                progress.note(turn, route.order.len());
            }
            turn += run.len();
        }
        Ok(Big(parts.pop().map_or(Vec::new(), |part| part.counts)))
    }

    /// Returns a run of at least one step, and the slots that it leaves alone. Each of those can
    /// tell at least two parts apart, so the run ends before too few are left.
    fn plan_run<const WORDS: usize>(
        steps: impl Iterator<Item = Step<WORDS>>,
        any_state: &State<WORDS>,
        parts: usize,
    ) -> (Vec<Step<WORDS>>, Slots<WORDS>) {
        let slots_needed = parts.next_power_of_two().trailing_zeros();
        // Every slot in use has some ban, in every state.
        let mut untouched: Slots<WORDS> =
            from_fn(|w| any_state.iter().fold(0, |all, bans| all | bans[w]));
        let mut run = Vec::new();
        for step in steps {
            let fewer: Slots<WORDS> =
                from_fn(|w| untouched[w] & !(step.own[w] | step.neighbors[w]));
            let slots_left: u32 = fewer.iter().map(|word| word.count_ones()).sum();
            if slots_left < slots_needed && !run.is_empty() {
                break;
            }
            untouched = fewer;
            run.push(step);
        }
        (run, untouched)
    }

    /// Deals the states into new parts by their bans on some slots. Given the fringe's borders,
    /// it also drops the doomed.
    fn divide<const WORDS: usize>(
        old: Vec<Part<WORDS>>,
        by: Slots<WORDS>,
        parts: usize,
        borders: Option<Vec<Slots<WORDS>>>,
    ) -> Vec<Part<WORDS>> {
        // No count can exceed the sum of all, which a step multiplies by four at most.
        let limbs = old[0].limbs;
        let counts = old.iter().flat_map(|part| part.counts.chunks(limbs));
        let top: u128 = counts.map(|count| u128::from(count[limbs - 1]) + 1).sum();
        let grows = top << (2 * MAX_RUN) > u128::from(u64::MAX);
        let mut new = vec![Part::new(limbs + usize::from(grows)); parts];
        for part in old {
            for (&state, count) in part.states.iter().zip(part.counts.chunks(limbs)) {
                if !matches!(&borders, Some(borders) if state::is_doomed(state, borders)) {
                    let key: State<WORDS> =
                        state::sorted(state.map(|bans| from_fn(|w| bans[w] & by[w])));
                    let part = &mut new[state::hash(&key, parts)];
                    part.push(state, count);
                    part.counts.extend(grows.then_some(0));
                }
            }
        }
        new
    }
}

/// A set of states small enough to step as one.
mod part {
    use crate::state::{self, State, Step};
    use crate::{big, sweep::Stop};
    use std::mem;

    /// States are stepped this many at a time, so that the processor can overlap their work.
    const BATCH: usize = 64;

    const VACANT: u32 = u32::MAX;

    /// Distinct states, each with the number of ways to reach it: a row of `limbs` limbs.
    #[derive(Clone)]
    pub struct Part<const WORDS: usize> {
        pub states: Vec<State<WORDS>>,
        pub counts: Vec<u64>,
        pub limbs: usize,
    }

    impl<const WORDS: usize> Part<WORDS> {
        pub fn new(limbs: usize) -> Self {
            Part { states: Vec::new(), counts: Vec::new(), limbs }
        }

        pub fn bytes(&self) -> usize {
            mem::size_of_val(&self.states[..]) + mem::size_of_val(&self.counts[..])
        }

        pub fn push(&mut self, state: State<WORDS>, count: &[u64]) {
            self.states.push(state);
            count.iter().for_each(|&limb| self.counts.push(limb));
        }

        /// Becomes the states that follow from `old`, unless they need more bytes than `room`.
        pub fn follow(
            &mut self,
            old: &Self,
            step: &Step<WORDS>,
            index: &mut Vec<u32>,
            room: usize,
        ) -> Result<(), Stop> {
            self.states.clear();
            self.counts.clear();
            self.limbs = old.limbs;
            index.clear();
            index.resize(5 * old.states.len(), VACANT); // More than can follow.
            let blank = Successor { state: [[0; WORDS]; 4], parent: 0, home: 0 };
            let mut buffer = vec![blank; 4 * old.states.len().min(BATCH)];
            for (states, counts) in
                old.states.chunks(BATCH).zip(old.counts.chunks(BATCH * old.limbs))
            {
                for next in successors(states, step, index.len(), &mut buffer) {
                    self.merge(next, &counts[next.parent * old.limbs..][..old.limbs], index);
                }
                // The new states count twice, for the copy that is kept.
                if old.bytes() + mem::size_of_val(&index[..]) + 2 * self.bytes() > room {
                    return Err(Stop::OutOfMemory);
                }
            }
            Ok(())
        }

        /// Adds to a state's count. The index is a hash table of places in `states`: a state is
        /// entered at its home or, if that is taken, at the first vacancy before it.
        fn merge(&mut self, next: &Successor<WORDS>, count: &[u64], index: &mut [u32]) {
            let mut entry = next.home;
            while index[entry] != VACANT {
                let place = index[entry] as usize;
                if self.states[place] == next.state {
                    big::add_product(&mut self.counts[place * self.limbs..], count, 1);
                    return;
                }
                entry = if entry == 0 { index.len() - 1 } else { entry - 1 };
            }
            index[entry] = self.states.len() as u32;
            self.push(next.state, count);
        }
    }

    #[derive(Clone, Copy)]
    struct Successor<const WORDS: usize> {
        state: State<WORDS>,
        /// The place in its batch of the state that it follows from.
        parent: usize,
        home: usize,
    }

    /// Whether a color fits is hard to predict, so there is no branch on it: each state is written
    /// down, then kept or overwritten.
    fn successors<'a, const WORDS: usize>(
        states: &[State<WORDS>],
        step: &Step<WORDS>,
        homes: usize,
        buffer: &'a mut [Successor<WORDS>],
    ) -> &'a [Successor<WORDS>] {
        let mut kept = 0;
        for (parent, state) in states.iter().enumerate() {
            for color in 0..4 {
                let (state, is_possible) = step.apply(state, color);
                buffer[kept] = Successor { state, parent, home: 0 };
                kept += usize::from(is_possible);
            }
        }
        for next in &mut buffer[..kept] {
            next.state = state::sorted(next.state);
            next.home = state::hash(&next.state, homes);
        }
        &buffer[..kept]
    }
}

/// Reads the map. Every form of it fills in a matrix.
mod parse {
    use crate::input::{self, refusal, unexpected};
    use crate::{map::Map, MAX_REGIONS};
    use std::io::{self, ErrorKind};

    const A_SIZE: &str = "1 to 2000 regions, and no labels on rows or columns";
    const A_BIT: &str = "0 or 1, and no labels on rows or columns";

    #[derive(Default)]
    pub struct Reader {
        /// The number of regions, or 0 until it is known.
        n: usize,
        matrix: Vec<u8>,
        /// In a list of borders, how many are still to come.
        borders_left: Option<usize>,
    }

    impl Reader {
        pub fn read(&mut self, line: &str) -> io::Result<()> {
            if self.n > 0 && self.borders_left.is_none() && push_plain(line, &mut self.matrix) {
                return self.refuse_surplus();
            }
            let is_dimacs_comment = line.split_whitespace().next() == Some("c");
            for row in line.split([']', '}', ')']) {
                match self.borders_left {
                    _ if is_dimacs_comment || input::values(row).next().is_none() => {}
                    _ if self.n == 0 => self.read_first(row)?,
                    Some(0) => return Err(refusal("more borders than the first line gives")),
                    Some(_) => self.read_border(row)?,
                    None => self.read_bits(input::values(row))?,
                }
            }
            Ok(())
        }

        pub fn is_whole(&self) -> bool {
            self.n > 0 && self.matrix.len() == self.n * self.n && self.borders_left < Some(1)
        }

        pub fn map(&self) -> io::Result<Map> {
            let (n, matrix) = (self.n, &self.matrix);
            if !self.is_whole() {
                return Err(refusal(&match self.borders_left {
                    _ if n == 0 => "the input holds no map".into(),
                    Some(left) => format!("the input ends with {left} of its borders missing"),
                    None => format!("the input ends after {} of {n} x {n} values", matrix.len()),
                }));
            }
            let neighbors: Vec<_> = matrix.chunks(n).enumerate().map(neighbors_in_row).collect();
            let mut borders = (0..n).flat_map(|a| neighbors[a].iter().map(move |&b| (a, b)));
            if let Some((a, b)) = borders.find(|&(a, b)| matrix[b * n + a] == 0) {
                let cause =
                    format!("the matrix is not symmetric at row {}, column {}", a + 1, b + 1);
                return Err(io::Error::new(ErrorKind::Other, cause));
            }
            Ok(Map { neighbors })
        }

        /// The first row tells the form. A size never begins with 0, as a matrix without one must.
        fn read_first(&mut self, row: &str) -> io::Result<()> {
            let values: Vec<&str> = input::values(row).take(5).collect();
            let begins_with_0 = |value| matches!(bits(value).as_deref(), Some([0, ..]));
            // After n, `01` and `0 1` are the start of a matrix, and so is the one value of n = 1.
            let (n, borders) = match values[..] {
                [first, ..] if begins_with_0(first) && values != ["0"] => {
                    self.n = input::values(row).filter_map(bits).map(|bits| bits.len()).sum();
                    if self.n > MAX_REGIONS {
                        return Err(unexpected(A_SIZE, row));
                    }
                    return self.read_bits(input::values(row));
                }
                ["p", _, n, k] => (n, Some(k)),
                [n, k] if n != "1" && (k == "0" || !begins_with_0(k)) => (n, Some(k)),
                [n, k, m] if input::number(m) == Some(4) => (n, Some(k)),
                [_, _, m] if bits(m).is_none() => return Err(unexpected("four colors", m)),
                _ => (values[0], None),
            };
            let size = input::number(n).filter(|n| (1..=MAX_REGIONS).contains(n));
            self.n = size.ok_or_else(|| unexpected(A_SIZE, n))?;
            if let Some(k) = borders {
                self.borders_left = Some(input::number(k).ok_or_else(|| unexpected("a count", k))?);
                self.matrix = vec![0; self.n * self.n];
                return Ok(());
            }
            self.read_bits(input::values(row).skip(1))
        }

        fn read_border(&mut self, row: &str) -> io::Result<()> {
            let n = self.n;
            let region = |value| input::number(value).filter(|region| (1..=n).contains(region));
            let ends = input::values(row).skip_while(|&value| value == "e").take(3).map(region);
            if let [Some(a), Some(b)] = ends.collect::<Vec<_>>()[..] {
                self.matrix[(a - 1) * n + b - 1] = 1;
                self.matrix[(b - 1) * n + a - 1] = 1;
                self.borders_left = self.borders_left.map(|left| left - 1);
                return Ok(());
            }
            Err(unexpected(&format!("a border of two regions from 1 to {n}"), row))
        }

        fn read_bits<'a>(&mut self, values: impl Iterator<Item = &'a str>) -> io::Result<()> {
            for value in values {
                self.matrix.extend(bits(value).ok_or_else(|| unexpected(A_BIT, value))?);
            }
            self.refuse_surplus()
        }

        fn refuse_surplus(&self) -> io::Result<()> {
            let n = self.n;
            if self.matrix.len() > n * n {
                return Err(refusal(&format!("more values than a {n} x {n} matrix holds")));
            }
            Ok(())
        }
    }

    /// A run of 0 and 1, or one of them as a decimal.
    fn bits(value: &str) -> Option<Vec<u8>> {
        if value.get(1..2) == Some(".") {
            return input::number(value).filter(|&bit| bit <= 1).map(|bit| vec![bit as u8]);
        }
        value.bytes().map(|digit| digit.checked_sub(b'0').filter(|&bit| bit <= 1)).collect()
    }

    /// Rows are mostly zeros, which are quicker to pass over a stretch at a time.
    fn neighbors_in_row((region, row): (usize, &[u8])) -> Vec<usize> {
        const STRETCH: usize = 64;
        let stretches = (0..).step_by(STRETCH).zip(row.chunks(STRETCH));
        let with_ones =
            stretches.filter(|(_, bits)| bits.iter().fold(0, |any, bit| any | bit) != 0);
        let columns = with_ones.flat_map(|(start, bits)| start..start + bits.len());
        columns.filter(|&column| row[column] == 1 && column != region).collect()
    }

    /// Appends a line of single digits with one same gap between them, and says whether it was such
    /// a line. Large inputs nearly always are, and these loops take many bytes at a time.
    fn push_plain(line: &str, bits: &mut Vec<u8>) -> bool {
        let line = line.trim().trim_end_matches(',').as_bytes();
        let is_digit = |byte: &u8| byte & !1 == b'0';
        let gaps: [&[u8]; 7] = [b"", b" ", b"  ", b",", b", ", b";", b"\t"];
        let period = match line.iter().skip(1).position(is_digit) {
            Some(gap) if is_digit(&line[0]) && gaps.contains(&&line[1..=gap]) => gap + 1,
            _ => return false,
        };
        let alike = |(a, b): (&u8, &u8)| (a == b) | is_digit(a) & is_digit(b);
        if !line.iter().zip(&line[period..]).fold(true, |all, pair| all & alike(pair)) {
            return false;
        }
        // Only the commonest period gets a loop of its own; the other loop takes what it leaves.
        let (pairs, rest) = line.split_at(if period == 2 { line.len() / 2 * 2 } else { 0 });
        let digit = |pair: &[u8]| u16::from_le_bytes([pair[0], pair[1]]) as u8 & 1;
        bits.extend(pairs.chunks_exact(2).map(digit));
        bits.extend(rest.iter().step_by(period).map(|digit| digit & 1));
        true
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
