//! Four-coloring a map (codevs P1116).
//!
//! Input: the number of regions n, then an n x n matrix with 1 where two regions share a border.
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
//! decides everything. A greedy order is tried first. If its sweep runs long, a beam search looks
//! for a better one, with a wider beam for as long as that is cheap beside the sweep.
//!
//! Before all that, the map is **peeled**: a region whose d neighbors all touch one another has
//! 4 - d colors left however they are colored, so it comes off as a factor. What remains falls
//! into islands, whose counts multiply.
//!
//! # The cost
//!
//! Time grows with the number of regions, and about threefold with each region of width. Large
//! sweeps are divided into *parts* that fit the processor's cache. A map whose states outgrow
//! 1 GiB is refused.

use std::env;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use crate::big::Big;
use crate::map::Map;
use crate::sweep::Stop;

const MAX_REGIONS: usize = 2000;

const HELP: &str = "\
four_color: count the ways to color a map with four colors, neighbors differing

Usage:   four_color < input
Input:   n from 1 to 2000, then a symmetric n x n matrix of 0 and 1, with or
         without separators; 1 is a shared border, and the diagonal is ignored
Output:  the exact count; a map too wide to count within 1 GiB is refused
Options: -h, --help  print this help
";

fn main() -> ExitCode {
    match run() {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "four_color: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run() -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match env::args_os().nth(1).as_ref().map(|argument| argument.to_string_lossy()) {
        None => writeln!(out, "{}", colorings(parse::map()?)?)?,
        Some(option) if option == "-h" || option == "--help" => out.write_all(HELP.as_bytes())?,
        Some(other) => return Err(input::unexpected("--help or no argument", &other)),
    }
    out.flush()
}

fn colorings(mut map: Map) -> io::Result<Big> {
    let (mut total, peeled) = map.peel();
    for island in map.islands(peeled) {
        if !total.is_zero() {
            let cause = "the map is too wide to count within 1 GiB: \
                         every order tried leaves too many regions half-colored at once";
            total = total.times(&island_colorings(&island).map_err(|_| input::refusal(cause))?);
        }
    }
    Ok(total)
}

/// Effort is counted in states swept. The greedy order gets this much for each border.
const GREEDY_EFFORT: f64 = 20.0;

/// The next beam costs four times the last. It cannot repay that on a sweep within this factor.
const SWEEP_PER_BEAM: f64 = 10.0;

/// On a sparse map a plan's trial seldom succeeds, so it gets only this part of the beam's effort.
const SPARSE_TRIAL: f64 = 0.125;

/// No wider beam follows one that took this much: about a quarter of a second.
const LAST_BEAM_EFFORT: f64 = 2e7;

/// A plan with this many states cannot fit in memory unless the estimate is wrong, so its sweep
/// is given only a few seconds to show that.
const HOPELESS_STATES: f64 = 1e10;
const HOPELESS_EFFORT: f64 = 1e8;

/// Plans and sweeps in turn, so that neither takes much longer than the other could have saved.
fn island_colorings(island: &Map) -> Result<Big, Stop> {
    let (mut order, mut states) = (order::greedy(island), f64::INFINITY);
    let (mut effort, mut width) = (GREEDY_EFFORT * island.borders() as f64, 1);
    loop {
        match sweep::count(island, &order, effort) {
            Err(Stop::OutOfEffort) => {}
            result => return result,
        }
        let plan = order::beam(island, width);
        if plan.states < states {
            (order, states) = (plan.order, plan.states);
        }
        if states < SWEEP_PER_BEAM * plan.effort || plan.effort > LAST_BEAM_EFFORT {
            let effort = if states < HOPELESS_STATES { f64::INFINITY } else { HOPELESS_EFFORT };
            return sweep::count(island, &order, effort);
        }
        // The estimate can run far too high, above all on a dense map, so every plan gets a trial.
        effort = plan.effort * if island.is_dense() { 1.0 } else { SPARSE_TRIAL };
        width *= 4;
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
            (*limb, carry) = (wide as u64, wide >> 64);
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
        fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
            const GROUP: u128 = 10_u128.pow(19);
            let (mut high, mut low) = (Big(self.0.clone()), 0);
            for limb in high.0.iter_mut().rev() {
                let part = low << 64 | u128::from(*limb);
                (*limb, low) = ((part / GROUP) as u64, part % GROUP);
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
            let (mut reached, mut seen, mut next) = (vec![(start, 0)], vec![false; self.len()], 0);
            seen[start] = true;
            while let Some(&(region, distance)) = reached.get(next) {
                let new =
                    self.neighbors[region].iter().filter(|&&r| !mem::replace(&mut seen[r], true));
                reached.extend(new.map(|&neighbor| (neighbor, distance + 1)));
                next += 1;
            }
            reached
        }

        /// An island's regions, those at its ends first. A sweep that starts in the middle has to
        /// keep two fringes.
        pub fn outermost_first(&self) -> Vec<usize> {
            let (mut remoteness, mut end) = (vec![0; self.len()], 0);
            for _ in 0..3 {
                for (region, distance) in self.reach(end) {
                    (remoteness[region], end) = (remoteness[region].max(distance), region);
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
                    (number[old], done[old]) = (new, true);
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
    use std::collections::{BinaryHeap, HashSet};
    use std::{cmp::Reverse, iter, mem};

    /// Always colors the region that brings the fewest others onto the fringe, and among those the
    /// one with the most colored neighbors. That is ideal for thin maps and good for dense ones.
    pub fn greedy(map: &Map) -> Vec<usize> {
        let mut unreached: Vec<usize> = map.neighbors.iter().map(Vec::len).collect();
        let (mut contacts, mut reached) = (vec![0; map.len()], vec![false; map.len()]);
        let (mut order, mut fringe) = (Vec::new(), Vec::new());
        let mut touched = &map.outermost_first()[..1];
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
        let (mut beam, mut effort) = (vec![Beginning::new(map, starts)], 0);
        for _ in 0..map.len() {
            let mut moves = Vec::new();
            for beginning in &beam {
                effort += map.len() / 16; // For copying it.
                for &region in &beginning.fringe {
                    moves.push((beginning, region, beginning.cost_with(map, region)));
                    effort += map.neighbors[region].len();
                }
            }
            let rank = |cost: &Cost| (cost.total + STEPS_AHEAD * cost.latest).to_bits();
            let mut ranking: BinaryHeap<_> =
                moves.iter().enumerate().map(|(i, m)| Reverse((rank(&m.2), i))).collect();
            let best_first = iter::from_fn(|| Some(moves[ranking.pop()?.0 .1]));
            let mut seen = HashSet::new();
            let kept = best_first.filter(|(.., cost)| seen.insert(cost.digest)).take(width);
            beam =
                kept.map(|(beginning, region, cost)| beginning.with(map, region, cost)).collect();
        }
        let order = beam[0].order.iter().map(|&region| region.into()).collect();
        Plan { order, states: beam[0].cost.total, effort: effort as f64 }
    }

    /// The first regions of an order. Its *rim* is those that still have an uncolored neighbor.
    #[derive(Clone)]
    struct Beginning {
        order: Vec<u16>,
        /// For each region, whether it is colored, and how many of its neighbors are not.
        status: Vec<(bool, u16)>,
        fringe: Vec<usize>,
        cost: Cost,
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

    impl Beginning {
        fn new(map: &Map, starts: Vec<usize>) -> Beginning {
            let status = map.neighbors.iter().map(|around| (false, around.len() as u16)).collect();
            Beginning { order: Vec::new(), status, fringe: starts, cost: Cost::default() }
        }

        fn cost_with(&self, map: &Map, region: usize) -> Cost {
            let mut cost = self.cost;
            let joins_rim = self.status[region].1 > 0;
            cost.rim_regions += i32::from(joins_rim);
            for &neighbor in &map.neighbors[region] {
                match self.status[neighbor] {
                    (true, 1) => {
                        cost.rim_regions -= 1;
                        // A border between two regions that both leave the rim is met twice.
                        for &other in &map.neighbors[neighbor] {
                            cost.rim_border_ends -= match self.status[other] {
                                (true, 1) if map.touch(other, region) => 1,
                                (true, 1..) => 2,
                                _ => 0,
                            };
                        }
                    }
                    (true, _) if joins_rim => cost.rim_border_ends += 2,
                    _ => {}
                }
            }
            // Four colors for each rim region, a quarter fewer for each border, and 24 renamings.
            let (regions, borders) = (cost.rim_regions.min(400), cost.rim_border_ends / 2);
            cost.latest = 4_f64.powi(regions) * 0.75_f64.powi(borders) / 24.0;
            cost.total += cost.latest;
            cost.digest ^= mix(region as u64, 0);
            cost
        }

        fn with(&self, map: &Map, region: usize, cost: Cost) -> Beginning {
            let mut next = Beginning { cost, ..self.clone() };
            // Before the first region, the fringe holds the possible starts. The others go too.
            next.fringe.retain(|&other| other != region && !self.order.is_empty());
            next.order.push(region as u16);
            next.status[region].0 = true;
            for &neighbor in &map.neighbors[region] {
                if next.status[neighbor] == (false, map.neighbors[neighbor].len() as u16) {
                    next.fringe.push(neighbor);
                }
                next.status[neighbor].1 -= 1;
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

    /// For each color, the slots where it is banned.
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

    /// The coloring of one region.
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
                    (slots[neighbor], in_use[free]) = (free, true);
                }
            }
        }
        slots
    }
}

/// Counts an island's colorings in a given order.
mod sweep {
    use crate::state::{self, Slots, State, Step};
    use crate::{big::Big, map::Map, part::Part, route::Route};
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

    /// Looking for doomed states pays only among this many, as each takes the effort of several.
    const MIN_TO_WEED: usize = 64;
    const WEEDING_EFFORT: usize = 4;

    pub fn count(map: &Map, order: &[usize], effort: f64) -> Result<Big, Stop> {
        let route = Route::new(map, order);
        match route.slots.iter().max() {
            None | Some(0..=31) => sweep::<1>(&route, effort),
            Some(32..=127) => sweep::<4>(&route, effort),
            Some(_) => sweep::<63>(&route, effort),
        }
    }

    /// Two states can merge only if they agree on the slots that the steps between leave alone.
    /// So divide the states by those slots, and take each small part through a run of steps.
    fn sweep<const WORDS: usize>(route: &Route, mut effort: f64) -> Result<Big, Stop> {
        // On a dense map, most states are doomed.
        let dense = route.map.is_dense();
        let mut parts = vec![Part { states: vec![[[0; WORDS]; 4]], counts: vec![1], limbs: 1 }];
        let (mut spare, mut index, mut turn) = (Part::new(1), Vec::new(), 0);
        while turn < route.order.len() && !parts.is_empty() {
            let states: usize = parts.iter().map(|part| part.states.len()).sum();
            let (wanted, weeding) = (states / PART_SIZE + 1, dense && states >= MIN_TO_WEED);
            let turns = (turn..route.order.len()).take(if dense { 1 } else { MAX_RUN });
            let (run, untouched) =
                plan_run(turns.map(|turn| route.step(turn)), &parts[0].states[0], wanted);
            let borders = weeding.then(|| route.borders(turn));
            effort -= (usize::from(weeding) * WEEDING_EFFORT * WORDS * states) as f64;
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
                parts.extend((!part.states.is_empty()).then(|| part.clone()));
            }
            turn += run.len();
        }
        Ok(Big(parts.pop().map_or(Vec::new(), |part| part.counts)))
    }

    /// Takes steps for as long as enough of the slots in use stay untouched to tell parts apart.
    fn plan_run<const WORDS: usize>(
        steps: impl Iterator<Item = Step<WORDS>>,
        sample: &State<WORDS>,
        parts: usize,
    ) -> (Vec<Step<WORDS>>, Slots<WORDS>) {
        let mut untouched: Slots<WORDS> =
            from_fn(|w| sample.iter().fold(0, |all, bans| all | bans[w]));
        let mut run = Vec::new();
        for step in steps {
            let fewer: Slots<WORDS> =
                from_fn(|w| untouched[w] & !(step.own[w] | step.neighbors[w]));
            let left: u32 = fewer.iter().map(|word| word.count_ones()).sum();
            if !run.is_empty() && left < parts.next_power_of_two().trailing_zeros() {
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

        /// Becomes the states that follow from `old`, merged through an open-addressed index.
        pub fn follow(
            &mut self,
            old: &Self,
            step: &Step<WORDS>,
            index: &mut Vec<u32>,
            room: usize,
        ) -> Result<(), Stop> {
            const VACANT: u32 = u32::MAX;
            self.states.clear();
            self.counts.clear();
            self.limbs = old.limbs;
            index.clear();
            index.resize(5 * old.states.len(), VACANT); // More than can follow.
            let mut found = vec![([[0; WORDS]; 4], 0, 0); 4 * old.states.len().min(64)];
            for (states, counts) in old.states.chunks(64).zip(old.counts.chunks(64 * old.limbs)) {
                // Whether a color fits is hard to predict, so each state is written down, then
                // kept or overwritten. Hashing them in a loop of their own keeps it flowing too.
                let mut kept = 0;
                for (i, state) in states.iter().enumerate() {
                    for color in 0..4 {
                        let (next, possible) = step.apply(state, color);
                        found[kept] = (next, i, 0);
                        kept += usize::from(possible);
                    }
                }
                for (state, _, place) in &mut found[..kept] {
                    *state = state::sorted(*state);
                    *place = state::hash(state, index.len());
                }
                for &(state, i, mut place) in &found[..kept] {
                    let count = &counts[i * old.limbs..][..old.limbs];
                    while index[place] != VACANT && self.states[index[place] as usize] != state {
                        place = if place == 0 { index.len() - 1 } else { place - 1 };
                    }
                    if index[place] == VACANT {
                        index[place] = self.states.len() as u32;
                        self.push(state, count);
                    } else {
                        big::add_product(
                            &mut self.counts[index[place] as usize * old.limbs..],
                            count,
                            1,
                        );
                    }
                }
                // The new states count twice, for the copy that is kept.
                if old.bytes() + mem::size_of_val(&index[..]) + 2 * self.bytes() > room {
                    return Err(Stop::OutOfMemory);
                }
            }
            Ok(())
        }
    }
}

/// Reads the matrix.
mod parse {
    use crate::input::{self, refusal, unexpected};
    use crate::{map::Map, MAX_REGIONS};
    use std::io;

    pub fn map() -> io::Result<Map> {
        let (mut n, mut matrix) = (0, Vec::new());
        input::for_each_line(|mut line| {
            if n == 0 {
                let first = input::values(line).next().unwrap_or("");
                let size = first.parse().ok().filter(|n| (1..=MAX_REGIONS).contains(n));
                n = size.ok_or_else(|| unexpected("a number of regions from 1 to 2000", first))?;
                line = line.split_once(first).map_or("", |(_, rest)| rest);
                matrix.reserve(n * n);
            }
            push_bits(line, &mut matrix)?;
            if matrix.len() > n * n {
                return Err(refusal(&format!("more values than a {n} x {n} matrix holds")));
            }
            Ok(())
        })?;
        if n == 0 {
            return Err(refusal("the input holds no map"));
        }
        if matrix.len() < n * n {
            return Err(refusal(&format!(
                "the input ends after {} of the matrix's {} values",
                matrix.len(),
                n * n
            )));
        }
        let neighbors: Vec<Vec<usize>> = matrix.chunks(n).enumerate().map(borders).collect();
        let borders = (0..n).flat_map(|a| neighbors[a].iter().map(move |&b| (a, b)));
        let one_sided = borders.filter(|&(a, b)| matrix[b * n + a] == 0);
        if let Some((a, b)) = one_sided.map(|(a, b)| (a.min(b) + 1, a.max(b) + 1)).min() {
            return Err(refusal(&format!(
                "the matrix is not symmetric: row {a}, column {b} differs from row {b}, column {a}"
            )));
        }
        Ok(Map { neighbors })
    }

    /// Rows are mostly zeros, which are quicker to pass over a stretch at a time.
    fn borders((region, row): (usize, &[u8])) -> Vec<usize> {
        const STRETCH: usize = 64;
        let mut neighbors = Vec::new();
        for (start, stretch) in (0..).step_by(STRETCH).zip(row.chunks(STRETCH)) {
            if stretch.iter().fold(0, |any, bit| any | bit) != 0 {
                neighbors
                    .extend((start..start + stretch.len()).filter(|&r| row[r] == 1 && r != region));
            }
        }
        neighbors
    }

    /// Appends the line's digits, each 0 or 1.
    fn push_bits(line: &str, bits: &mut Vec<u8>) -> io::Result<()> {
        // Most lines are pairs of a digit and one separator. Checking those vectorizes.
        let line = line.trim_start();
        let gap = match line.as_bytes() {
            [_, gap @ (b',' | b';' | b'\t'), ..] => *gap,
            _ => b' ',
        };
        let (head, tail) = line.as_bytes().split_at(line.len() / 2 * 2);
        let pairs = head.chunks_exact(2).map(|pair| u16::from_le_bytes([pair[0], pair[1]]));
        let mut rest = line;
        if pairs.clone().fold(0, |odd, pair| odd | pair ^ u16::from_le_bytes([b'0', gap])) <= 1 {
            bits.extend(pairs.map(|pair| pair as u8 & 1));
            rest = &line[line.len() - tail.len()..];
        }
        for value in input::values(rest) {
            if value.bytes().fold(0, |odd, digit| odd | digit ^ b'0') > 1 {
                return Err(unexpected("0 or 1", value));
            }
            bits.extend(value.bytes().map(|digit| digit & 1));
        }
        Ok(())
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
