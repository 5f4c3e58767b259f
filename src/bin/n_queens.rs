//! N-Queens (codevs 1295, HDU 2553, Luogu P1219).
//!
//! Count the ways to stand n queens on an n x n board with no two on one row, column or diagonal.
//!
//! Input: board sizes from 1 to 32, up to the end or a 0. Output: a count for each.
//! `HELP`, below, gives the arguments.
//!
//! # The idea
//!
//! Backtracking (`search` and `board`) visits every solution, and there are 39 billion at n = 20.
//! From n = 10, the default counter multiplies instead, in four steps.
//!
//! **1. Colors never meet.** A diagonal keeps to one color of the chessboard. So once we say which
//! rows and columns hold the dark queens, the light queens take the rest, and each color can be
//! placed without a look at the other. Call such a choice of lines a *cell*:
//!
//! ```text
//! Q(n) = the sum, over all cells, of (ways to place dark) x (ways to place light)
//! ```
//!
//! **2. A color is two quarters** (`quarter`). Sort the squares by the parity of row and column:
//!
//! ```text
//! A b A b A b     dark:  A (even row, even column) and D (odd row, odd column)
//! c D c D c D     light: b (even row, odd column)  and c (odd row, even column)
//! A b A b A b
//! c D c D c D
//! ```
//!
//! A and D share no row and no column, only diagonals. A cell gives each quarter about n/4 rows
//! and as many columns, so the *list* of its *placements* is short: some 35 at n = 20. We keep a
//! placement as the bit set of its diagonals. The ways to place a color are then the pairs of
//! *partners*: a placement from each of its two lists, with no bit in common.
//!
//! **3. Test 512 pairs at once** (`batch`, `tally`). Give each of 512 placements one bit of a
//! *block*. Cut the diagonals into a few *fields*, and for every value of a field tabulate the
//! block of the placements that avoid those diagonals. The partners of a placement from the other
//! quarter are now a few look-ups, ANDed:
//!
//! ```text
//! its diagonals    00100100    00010010    10000001    01001000
//!                     |           |           |           |
//! its partners =    block   &   block   &   block   &   block
//! ```
//!
//! If each byte of the block holds placements of one list, counting bits by the byte counts
//! partners for 64 cells at once. Where one color is *crowded*, with far more queens than the
//! other, partners are rare, and it is quicker to sift them out (`sieve`).
//!
//! **4. Count one image in eight** (`plan`). The cells are cut into *tiles* that the board's turns
//! and flips map onto one another, and one tile stands for all its images. Tiles are also what
//! threads and machines divide among themselves (`count`, `shares`).
//!
//! Step 1 is the identity behind ColorSplit (SergeyChere/colorsplit-nqueens) and Peter Webb's
//! pnqueens. Step 3 builds on the bit-sliced matching of Evgeny Kluev's N-Queens-Count-Sol.
//!
//! # The cost
//!
//! Time is still exponential, but n = 20 takes seconds where backtracking takes hours. Memory is
//! that of one tile per thread, and a cache of fixed size. The loops are plain Rust over arrays,
//! which the compiler turns into vector instructions.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use crate::board::{Board, Record};
use crate::options::{Options, Task};
use crate::plan::{Plan, Share};
use crate::search::{search, Order};

/// How many solutions are listed before each count of a size on stdin. Luogu P1219 wants 3.
const LISTED_BEFORE_COUNT: u128 = 0;

const MAX_SIZE: u32 = 32;

const HELP: &str = "\
n_queens: count the ways to stand n queens on an n x n board, none attacking

Usage:   n_queens N [options]        N from 4 to 32; prints N and the total
         n_queens [options] < input  sizes from 1 to 32, up to the end or a 0;
                                     prints a count for each
Options: --list K|all      print the first K solutions instead, as columns
         --show            draw the listed boards; alone, the first one
         --search dfs|bfs  use the generic search; bfs goes up to n = 14
         --threads T       1 to 1024; by default every core, from n = 16
         --quiet           no progress on stderr
         --shard I/K       count share I of K of size N, and print its line
         --merge           add up the share lines on stdin
         -h, --help        print this help
";

/// What a callback answers: go on, or stop.
type Flow = std::ops::ControlFlow<()>;

fn main() -> ExitCode {
    match run() {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            let name = if error.kind() == options::VERBATIM { "" } else { "n_queens: " };
            let _ = writeln!(io::stderr(), "{name}{error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run() -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let options = options::parse()?;
    match (options.task, options.size) {
        (Task::Help, _) => out.write_all(HELP.as_bytes())?,
        (Task::Merge, _) => {
            let (n, total) = shares::merge()?;
            writeln!(out, "queen_number = {n}\nTotal = {total}")?;
        }
        (Task::Shard(_), None) => return Err(input::refusal("--shard needs n as an argument")),
        (Task::Shard(share), Some(n)) => {
            let plan = Plan::new(n);
            let count = count::by_tiles(&plan, share, options.threads, options.progress());
            writeln!(out, "{}", shares::Line { n, share, split: plan.split_name(), count })?;
        }
        (Task::List(limit), Some(n)) => list(n, limit, &options, &mut out)?,
        (Task::Count, Some(n)) => {
            writeln!(out, "queen_number = {n}")?;
            out.flush()?;
            writeln!(out, "Total = {}", total(n, &options))?;
        }
        (_, None) => answer_each(&options, &mut out)?,
    }
    out.flush()
}

fn answer_each(options: &Options, out: &mut impl Write) -> io::Result<()> {
    let mut totals = [None; MAX_SIZE as usize + 1];
    let mut asked = false;
    input::for_each_line(|line| {
        asked = true;
        for value in input::values(line) {
            let n = match value.parse() {
                Ok(0) => return Ok(Flow::Break(())),
                Ok(n @ 1..=MAX_SIZE) => options.admit(n)?,
                _ => return Err(input::unexpected("a size from 1 to 32", value)),
            };
            if let Task::List(limit) = options.task {
                list(n, limit, options, out)?;
            } else {
                list(n, LISTED_BEFORE_COUNT, options, out)?;
                let total = totals[n as usize].get_or_insert_with(|| total(n, options));
                writeln!(out, "{total}")?;
            }
            out.flush()?;
        }
        Ok(Flow::Continue(()))
    })?;
    if !asked {
        return Err(io::Error::new(options::VERBATIM, "Usage: Queen <queen_number>"));
    }
    Ok(())
}

fn total(n: u32, options: &Options) -> u128 {
    let mut progress = options.progress();
    match options.order {
        // On a smaller board, backtracking ends before the tiles are set up.
        None if n >= 10 => count::by_tiles(&Plan::new(n), Share::WHOLE, options.threads, progress),
        None | Some(Order::DepthFirst) => count::by_descent(Board::new(n), 1.0, &mut progress),
        Some(order) => search(order, Board::new(n), |_| Flow::Continue(())),
    }
}

/// Prints the first solutions. Either order of search meets them in lexicographic order.
fn list(n: u32, mut left: u128, options: &Options, out: &mut impl Write) -> io::Result<()> {
    let mut result = Ok(());
    if left > 0 {
        search(options.order.unwrap_or(Order::DepthFirst), Record::new(n), |solution| {
            result = solution.print(options.show, out);
            left -= 1;
            match result {
                Ok(()) if left > 0 => Flow::Continue(()),
                _ => Flow::Break(()),
            }
        });
    }
    result
}

/// Depth-first and breadth-first search over any tree of states.
mod search {
    use crate::Flow;
    use std::collections::VecDeque;

    /// A node of the tree. No state may be reached twice, and a target is not searched further.
    pub trait State: Sized {
        /// Hands over each next step in turn, until `take` breaks.
        fn next_steps(&self, take: impl FnMut(Self) -> Flow) -> Flow;
        fn is_target(&self) -> bool;
    }

    #[derive(Clone, Copy, PartialEq, Eq)]
    pub enum Order {
        DepthFirst,
        BreadthFirst,
    }

    /// Shows each target to `visit` until it breaks, and returns the number of targets found.
    pub fn search<S: State>(order: Order, start: S, mut visit: impl FnMut(&S) -> Flow) -> u128 {
        let mut found = 0;
        let mut count_and_visit = |target: &S| {
            found += 1;
            visit(target)
        };
        let _ = match order {
            _ if start.is_target() => count_and_visit(&start),
            Order::DepthFirst => depth_first(&start, &mut count_and_visit),
            Order::BreadthFirst => breadth_first(start, &mut count_and_visit),
        };
        found
    }

    fn depth_first<S: State>(state: &S, visit: &mut impl FnMut(&S) -> Flow) -> Flow {
        state.next_steps(|step| match step.is_target() {
            true => visit(&step),
            false => depth_first(&step, visit),
        })
    }

    fn breadth_first<S: State>(start: S, visit: &mut impl FnMut(&S) -> Flow) -> Flow {
        let mut queue = VecDeque::from([start]);
        while let Some(state) = queue.pop_front() {
            state.next_steps(|step| {
                if step.is_target() {
                    return visit(&step);
                }
                queue.push_back(step);
                Flow::Continue(())
            })?;
        }
        Flow::Continue(())
    }
}

/// The board as a state of the generic search, filled a row at a time.
mod board {
    use crate::{search::State, Flow, MAX_SIZE};
    use std::io::{self, Write};

    /// The columns still free, and those that diagonals attack in the next row, a bit for each.
    #[derive(Clone, Copy)]
    pub struct Board {
        pub free: u32,
        rightward: u32,
        leftward: u32,
    }

    impl Board {
        pub fn new(n: u32) -> Board {
            Board { free: !0 >> (32 - n), rightward: 0, leftward: 0 }
        }
    }

    impl State for Board {
        fn next_steps(&self, mut take: impl FnMut(Board) -> Flow) -> Flow {
            let mut safe = self.free & !(self.rightward | self.leftward);
            while safe != 0 {
                let queen = safe & safe.wrapping_neg();
                safe ^= queen;
                take(Board {
                    free: self.free ^ queen,
                    rightward: (self.rightward | queen) << 1,
                    leftward: (self.leftward | queen) >> 1,
                })?;
            }
            Flow::Continue(())
        }

        fn is_target(&self) -> bool {
            self.free == 0
        }
    }

    /// A board that also remembers each queen's column, from 1. A count has no need to.
    pub struct Record {
        board: Board,
        columns: [u8; MAX_SIZE as usize],
        rows: u8,
    }

    impl State for Record {
        fn next_steps(&self, mut take: impl FnMut(Record) -> Flow) -> Flow {
            self.board.next_steps(|board| {
                let mut step = Record { board, columns: self.columns, rows: self.rows + 1 };
                let column = (self.board.free ^ board.free).trailing_zeros();
                step.columns[usize::from(self.rows)] = column as u8 + 1;
                take(step)
            })
        }

        fn is_target(&self) -> bool {
            self.board.is_target()
        }
    }

    impl Record {
        pub fn new(n: u32) -> Record {
            Record { board: Board::new(n), columns: Default::default(), rows: 0 }
        }

        /// Prints the columns on one line and then, if asked, draws the board.
        pub fn print(&self, show: bool, out: &mut impl Write) -> io::Result<()> {
            let columns = &self.columns[..usize::from(self.rows)];
            let gap = |place: u8| if place == self.rows { b'\n' } else { b' ' };
            for (row, &column) in (1..).zip(columns) {
                let text = [b'0' + column / 10, b'0' + column % 10, gap(row)];
                out.write_all(&text[usize::from(column < 10)..])?;
            }
            if show {
                for &queen in columns {
                    for column in 1..=self.rows {
                        out.write_all(&[if column == queen { b'Q' } else { b'.' }, gap(column)])?;
                    }
                }
                writeln!(out)?;
            }
            Ok(())
        }
    }
}

/// Sets of rows or of columns.
mod lines {
    use std::iter;

    /// A bit for each line.
    pub type Lines = u32;

    pub const EVEN: usize = 0;
    pub const ODD: usize = 1;

    pub fn all(n: u32, parity: usize) -> Lines {
        (0x5555_5555 << parity) & (!0 >> (32 - n))
    }

    pub fn subsets(of: Lines, size: u32) -> Vec<Lines> {
        let subsets = iter::successors(Some(of), |set| Some(set.checked_sub(1)? & of));
        subsets.filter(|set| set.count_ones() == size).collect()
    }

    pub fn members(set: Lines) -> impl Iterator<Item = usize> {
        let rests = iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
    }

    /// The same lines, counted from the opposite edge.
    pub fn flip(n: u32, set: Lines) -> Lines {
        set.reverse_bits() >> (32 - n)
    }
}

/// Cuts the cells into tiles, keeps one tile of each set of images, and deals those into shares.
mod plan {
    use crate::lines::{self, Lines, EVEN, ODD};
    use std::cmp::Ordering;

    /// Raise this with any change to which tiles a share holds, other than to the groups.
    const SPLIT_VERSION: u32 = 1;

    /// Shares deal tiles in teams of this many, so that none has to step through the whole plan.
    const TEAM: u64 = 256;

    /// 2^64 over the golden ratio. Its multiples visit every part of a range about evenly.
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

    /// Line sets of one parity and size. The first, the *leader*, names the group.
    type Group = Vec<Lines>;

    /// The cells whose dark rows and columns come from four groups: even and odd, of each.
    pub struct Tile<'a> {
        pub rows: [&'a [Lines]; 2],
        pub columns: [&'a [Lines]; 2],
        pub dark_queens: u32,
        /// How many tiles this one stands for, itself included.
        pub images: u32,
    }

    /// Share `index` of `count`, from 1.
    #[derive(Clone, Copy)]
    pub struct Share {
        pub index: u64,
        pub count: u64,
    }

    impl Share {
        pub const WHOLE: Share = Share { index: 1, count: 1 };
    }

    /// Whether one color has so many more queens than the other that its partners are sifted.
    pub fn is_lopsided(n: u32, dark_queens: u32) -> bool {
        dark_queens.abs_diff(n - dark_queens) >= 3
    }

    /// The cells with one number of dark queens.
    struct Term {
        dark_queens: u32,
        groups: [Vec<Group>; 2],
    }

    impl Term {
        /// Turns and flips must map groups onto groups, and leaders onto leaders.
        fn new(n: u32, dark_queens: u32) -> Term {
            let sets = feasible_sets(n, dark_queens);
            let limit = group_limit(n, dark_queens);
            let flip = |set| lines::flip(n, set);
            let groups = if n % 2 == 1 {
                [twin_groups(&sets[EVEN], limit, flip), twin_groups(&sets[ODD], limit, flip)]
            } else {
                // A flip exchanges even with odd and dark with light. It stays within this term
                // only if the colors have as many queens each.
                let swap = if 2 * dark_queens == n { lines::all(n, ODD) } else { 0 };
                let odd = twin_groups(&sets[ODD], limit, |set| set ^ swap);
                [map_sets(&odd, flip), odd]
            };
            Term { dark_queens, groups }
        }

        /// At most 12,870^4, which is under 2^55.
        fn tiles(&self) -> u64 {
            (self.groups[EVEN].len() as u64 * self.groups[ODD].len() as u64).pow(2)
        }

        /// The tile of this number, unless another of its images is counted for it.
        fn tile(&self, n: u32, mut number: u64) -> Option<Tile<'_>> {
            let mut pick = |parity: usize| {
                let groups = &self.groups[parity];
                let group = &groups[(number % groups.len() as u64) as usize];
                number /= groups.len() as u64;
                &group[..]
            };
            let (rows, columns) = ([pick(EVEN), pick(ODD)], [pick(EVEN), pick(ODD)]);
            let leaders = |groups: [&[Lines]; 2]| groups[EVEN][0] | groups[ODD][0];
            let images = images_if_greatest(n, (leaders(rows), leaders(columns)))?;
            Some(Tile { rows, columns, dark_queens: self.dark_queens, images })
        }
    }

    /// The dark line sets, even and odd, that leave room for the color with more queens.
    ///
    /// Counting lines shows that half of the dark rows are odd, rounding down; columns likewise.
    /// And k queens of one color need k diagonals each way, two apart. That spreads them: the
    /// squared distances of their rows and columns from the center add up to k(k^2 - 1)/3 or more.
    fn feasible_sets(n: u32, dark_queens: u32) -> [Vec<Lines>; 2] {
        let k = dark_queens.max(n - dark_queens);
        let spread = |parity: usize, dark: Lines| -> u32 {
            let set = if k == dark_queens { dark } else { lines::all(n, parity) ^ dark };
            lines::members(set).map(|line| (2 * line as u32).abs_diff(n - 1).pow(2)).sum()
        };
        let needed = 4 * (k - 1) * k * (k + 1) / 3; // Distances are doubled, to be whole.
        let sizes = [dark_queens - dark_queens / 2, dark_queens / 2];
        let mut sets =
            [EVEN, ODD].map(|parity| lines::subsets(lines::all(n, parity), sizes[parity]));
        let widest = [EVEN, ODD]
            .map(|parity| sets[parity].iter().fold(0, |most, &set| spread(parity, set).max(most)));
        for parity in [EVEN, ODD] {
            let other_three = widest[parity] + 2 * widest[1 - parity];
            sets[parity].retain(|&set| spread(parity, set) + other_three >= needed);
        }
        sets
    }

    /// The most line sets in a group. Large tiles repay their set-up better, above all when they
    /// are sifted; but lists grow as a factorial, and a tile must stay within about a second.
    fn group_limit(n: u32, dark_queens: u32) -> usize {
        let fullest_quarter = (dark_queens.max(n - dark_queens) + 1) / 2;
        match (is_lopsided(n, dark_queens), fullest_quarter) {
            // On a small board, touching fresh memory is much of the cost.
            _ if n <= 16 => 19,
            (false, 0..=6) => 32,
            (false, 7) => 16,
            (false, _) => 8,
            (true, 0..=7) => 48,
            (true, 8) => 16,
            (true, 9) => 5,
            (true, _) => 1,
        }
    }

    /// Deals sets into groups that `twin` maps onto one another. Dealing, rather than cutting,
    /// makes the groups alike, so that the tiles of a term cost about the same.
    fn twin_groups(sets: &[Lines], limit: usize, twin: impl Fn(Lines) -> Lines) -> Vec<Group> {
        let deal = |side: Ordering| -> Vec<Group> {
            let deck: Group = sets.iter().copied().filter(|&s| s.cmp(&twin(s)) == side).collect();
            let hands = (deck.len() + limit - 1) / limit;
            (0..hands).map(|hand| deck[hand..].iter().copied().step_by(hands).collect()).collect()
        };
        let lesser = deal(Ordering::Less);
        [map_sets(&lesser, &twin), lesser, deal(Ordering::Equal)].concat()
    }

    fn map_sets(groups: &[Group], image: impl Fn(Lines) -> Lines) -> Vec<Group> {
        groups.iter().map(|group| group.iter().map(|&set| image(set)).collect()).collect()
    }

    /// The number of distinct images of a cell's dark rows and columns, if it is their greatest.
    fn images_if_greatest(n: u32, cell: (Lines, Lines)) -> Option<u32> {
        let swap = if n % 2 == 0 { lines::all(n, EVEN) | lines::all(n, ODD) } else { 0 };
        let rank = |(rows, columns): (Lines, Lines)| (rows.count_ones(), rows, columns);
        let (mut image, mut repeats) = (cell, 0);
        // Transposing and flipping in turn passes through all eight symmetries.
        for step in 0..8 {
            let (rows, columns) = image;
            image = if step % 2 == 0 {
                (columns, rows)
            } else {
                (lines::flip(n, rows) ^ swap, columns ^ swap)
            };
            match rank(image).cmp(&rank(cell)) {
                Ordering::Greater => return None,
                Ordering::Equal => repeats += 1,
                Ordering::Less => {}
            }
        }
        Some(8 / repeats)
    }

    pub struct Plan {
        pub n: u32,
        terms: Vec<Term>,
    }

    impl Plan {
        pub fn new(n: u32) -> Plan {
            // On an even board, a term with fewer dark queens than light is an image of another.
            let fewest = if n % 2 == 0 { n / 2 } else { 0 };
            let dark_counts = (fewest..=n).filter(|queens| queens % 2 == n % 2);
            Plan { n, terms: dark_counts.map(|queens| Term::new(n, queens)).collect() }
        }

        /// The sum of `images` over the whole plan.
        pub fn images(&self) -> u64 {
            let mirrored = |term: &Term| self.n % 2 == 0 && 2 * term.dark_queens > self.n;
            self.terms.iter().map(|term| term.tiles() << u32::from(mirrored(term))).sum()
        }

        /// Names this way of splitting, with a digest of the groups so that retuning them shows.
        pub fn split_name(&self) -> String {
            let groups = self.terms.iter().flat_map(|term| term.groups.iter().flatten());
            let words = groups.flat_map(|group| group.iter().chain(&[Lines::MAX]));
            let mix = |digest: u64, &word: &Lines| {
                (digest.rotate_left(29) ^ u64::from(word)).wrapping_mul(GOLDEN)
            };
            format!("{SPLIT_VERSION}-{:08x}", words.fold(0, mix) >> 32)
        }

        /// The tiles of a share, shuffled so that the first few already tell the cost of all.
        /// Each team takes a stretch of the shuffle and deals out every term's tiles in turn.
        pub fn tiles(&self, share: Share) -> impl Iterator<Item = Tile<'_>> + Send {
            let turns = self.terms.iter().map(Term::tiles).sum::<u64>().next_power_of_two();
            let stride = (u128::from(GOLDEN) * u128::from(turns) / (1 << 64)) as u64 | 1;
            let seat = (share.index - 1) % TEAM;
            let first = share.index - 1 - seat;
            let seats = TEAM.min(share.count - first);
            let turn_of = |index: u64| {
                (u128::from(turns) * u128::from(index) / u128::from(share.count)) as u64
            };
            let mut dealt = [0; crate::MAX_SIZE as usize + 1];
            (turn_of(first)..turn_of(first + seats))
                .filter_map(move |turn| self.tile(turn.wrapping_mul(stride) % turns))
                .filter(move |tile| {
                    let dealt = &mut dealt[tile.dark_queens as usize];
                    *dealt += 1;
                    (*dealt - 1) % seats == seat
                })
        }

        fn tile(&self, mut number: u64) -> Option<Tile<'_>> {
            for term in &self.terms {
                if number < term.tiles() {
                    return term.tile(self.n, number);
                }
                number -= term.tiles();
            }
            None
        }
    }
}

/// Lists the placements on a quarter of the board.
mod quarter {
    use crate::lines::{self, Lines};
    use std::cmp::Reverse;

    /// A placement: a bit for each diagonal of its color that it uses.
    pub type Diagonals = u64;

    /// The diagonals through each square of a row.
    type Row = [Diagonals; 32];

    /// The bits that a placement can need. A corner's one-square diagonal is left out.
    pub fn diagonal_count(n: u32) -> usize {
        (2 * n + n % 2 - 3) as usize
    }

    fn diagonals_through(n: usize, row: usize, column: usize) -> Diagonals {
        let (mut diagonals, mut first_bit) = (0, 0);
        for diagonal in [row + column, row + (n - 1 - column)] {
            if 0 < diagonal && diagonal < 2 * n - 2 {
                diagonals |= 1 << (first_bit + (diagonal - 1) / 2);
            }
            first_bit += n + diagonal % 2 - 2;
        }
        diagonals
    }

    /// A list for each row set and column set of two groups, numbered `row * width + column`.
    pub struct Quarter {
        pub placements: Vec<Diagonals>,
        starts: Vec<usize>,
        pub width: usize,
        /// The numbers of the lists, longest list first.
        pub by_length: Vec<usize>,
    }

    impl Quarter {
        pub fn new(n: u32, row_sets: &[Lines], column_sets: &[Lines]) -> Quarter {
            let mut board = vec![Row::default(); n as usize];
            for (row, squares) in board.iter_mut().enumerate() {
                for (column, square) in squares[..n as usize].iter_mut().enumerate() {
                    *square = diagonals_through(n as usize, row, column);
                }
            }
            let (mut placements, mut starts) = (Vec::new(), vec![0]);
            for &row_set in row_sets {
                let rows: Vec<Row> = lines::members(row_set).map(|row| board[row]).collect();
                for &columns in column_sets {
                    place(&rows, columns, 0, &mut placements);
                    starts.push(placements.len());
                }
            }
            placements.shrink_to_fit();
            let mut by_length: Vec<usize> = (0..starts.len() - 1).collect();
            by_length.sort_unstable_by_key(|&list| Reverse(starts[list + 1] - starts[list]));
            Quarter { placements, starts, width: column_sets.len(), by_length }
        }

        pub fn lists(&self) -> usize {
            self.by_length.len()
        }

        #[inline(always)]
        pub fn list(&self, number: usize) -> &[Diagonals] {
            &self.placements[self.starts[number]..self.starts[number + 1]]
        }
    }

    /// Backtracks: appends each way to extend `taken` by a queen in each row, on the free columns.
    fn place(rows: &[Row], free: Lines, taken: Diagonals, list: &mut Vec<Diagonals>) {
        match rows {
            [] => list.push(taken),
            // Whether a queen fits is hard to predict, so the last three go without a branch:
            // each of their six ways is written down, then kept or overwritten.
            [x, y, z] => {
                let rest = free & (free - 1);
                let [a, b, c] =
                    [free, rest, rest & (rest - 1)].map(|set| set.trailing_zeros() as usize % 32);
                let (mut ways, mut kept) = ([0; 6], 0);
                for (a, b, c) in [(a, b, c), (a, c, b), (b, a, c), (b, c, a), (c, a, b), (c, b, a)]
                {
                    let way = taken | x[a] | y[b] | z[c];
                    ways[kept] = way;
                    // Adding bit sets gives their union only if no two share a bit.
                    kept += usize::from(way == taken + x[a] + y[b] + z[c]);
                }
                list.extend_from_slice(&ways);
                list.truncate(list.len() - ways.len() + kept);
            }
            [row, below @ ..] => {
                for column in lines::members(free).filter(|&column| taken & row[column] == 0) {
                    place(below, free ^ 1 << column, taken | row[column], list);
                }
            }
        }
    }
}

/// Keeps quarters, which many tiles have in common, for as long as there is room.
mod cache {
    use crate::lines::Lines;
    use crate::quarter::Quarter;
    use std::collections::BTreeMap;
    use std::sync::{Arc, Mutex, PoisonError};

    /// 40 MB holds every quarter up to n = 18. Past that, listing is a small part of the work.
    const ROOM_IN_WORDS: usize = 5_000_000;

    #[derive(Default)]
    pub struct Cache(Mutex<Shelf>);

    #[derive(Default)]
    struct Shelf {
        by_leaders: BTreeMap<(Lines, Lines), Arc<Quarter>>,
        words: usize,
    }

    impl Cache {
        pub fn quarter(&self, n: u32, row_sets: &[Lines], column_sets: &[Lines]) -> Arc<Quarter> {
            let shelf = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
            let leaders = (row_sets[0], column_sets[0]);
            if let Some(quarter) = shelf().by_leaders.get(&leaders) {
                return Arc::clone(quarter);
            }
            let quarter = Arc::new(Quarter::new(n, row_sets, column_sets));
            let mut shelf = shelf();
            if shelf.words < ROOM_IN_WORDS {
                shelf.words += quarter.placements.len() + 2 * quarter.lists();
                shelf.by_leaders.insert(leaders, Arc::clone(&quarter));
            }
            quarter
        }
    }
}

/// Finds a placement's partners among 512 others at once.
mod batch {
    use crate::quarter::{diagonal_count, Diagonals};

    /// The bytes of a block: one cache line, and two AVX2 vectors.
    pub const LANES: usize = 64;
    pub const SIZE: usize = 8 * LANES;

    /// Stands where there is no member, in a bit that no diagonal has.
    const NOBODY: Diagonals = 1 << 63;

    /// Placements by bit and lane.
    pub type Members = [[Diagonals; LANES]; 8];
    pub const NO_MEMBERS: Members = [[NOBODY; LANES]; 8];

    /// A set of members, a bit for each.
    pub type Block = [u8; LANES];

    #[derive(Clone)]
    #[repr(align(64))]
    struct Aligned(Block);

    #[inline(always)]
    fn and(a: &Block, b: &Block) -> Block {
        let mut both = [0; LANES];
        for lane in 0..LANES {
            both[lane] = a[lane] & b[lane];
        }
        both
    }

    /// For each field and each set of its diagonals, the members that avoid them all.
    #[derive(Clone, Copy)]
    pub struct Tables<'a> {
        fields: usize,
        width: usize,
        blocks: &'a [Aligned],
    }

    impl Tables<'_> {
        #[inline(always)]
        pub fn partners(self, placement: Diagonals) -> Block {
            let block = |field: usize| {
                let value = (placement >> (field * self.width)) as usize % (1 << self.width);
                &self.blocks[(field << self.width) + value].0
            };
            // Every shape has four fields. Written as one loop, they suit old compilers too.
            let (a, b, c, d) = (block(0), block(1), block(2), block(3));
            let mut partners = [0; LANES];
            for lane in 0..LANES {
                partners[lane] = a[lane] & b[lane] & c[lane] & d[lane];
            }
            for field in 4..self.fields {
                partners = and(&partners, block(field));
            }
            partners
        }
    }

    pub struct Batch {
        diagonals: usize,
        blocks: Vec<Aligned>,
    }

    impl Batch {
        pub fn new(n: u32) -> Batch {
            Batch { diagonals: diagonal_count(n), blocks: Vec::new() }
        }

        /// Tabulates the members, which it spoils, and lends the tables to `work`.
        ///
        /// The fields are as few as keep the tables near the processor's first cache. Their number
        /// and width are constants in each call, so that look-ups unroll into fixed shifts.
        pub fn with<R>(&mut self, members: &mut Members, work: impl FnOnce(Tables) -> R) -> R {
            match self.diagonals {
                0..=28 => self.with_shape::<4, 7, R>(members, work),
                29..=32 => self.with_shape::<4, 8, R>(members, work),
                33..=36 => self.with_shape::<4, 9, R>(members, work),
                37..=40 => self.with_shape::<5, 8, R>(members, work),
                41..=48 => self.with_shape::<6, 8, R>(members, work),
                _ => self.with_shape::<8, 8, R>(members, work),
            }
        }

        fn with_shape<const FIELDS: usize, const WIDTH: usize, R>(
            &mut self,
            members: &mut Members,
            work: impl FnOnce(Tables) -> R,
        ) -> R {
            self.blocks.resize(FIELDS << WIDTH, Aligned([0; LANES]));
            self.load(members, WIDTH);
            let blocks = &self.blocks;
            let tables =
                || Tables { fields: FIELDS, width: WIDTH, blocks: &blocks[..FIELDS << WIDTH] };
            vectorized(
                #[inline(always)]
                || work(tables()),
            )
        }

        fn load(&mut self, members: &mut Members, width: usize) {
            vectorized(
                #[inline(always)]
                || self.tabulate(members, width),
            );
        }

        #[inline(always)]
        fn tabulate(&mut self, members: &mut Members, width: usize) {
            transpose(members);
            let avoiders = |d: usize| members[d % 8].map(|word| !(word >> (d / 8 * 8)) as u8);
            let present = avoiders(NOBODY.trailing_zeros() as usize);
            for (field, table) in self.blocks.chunks_mut(1 << width).enumerate() {
                table[0] = Aligned(present);
                // Each diagonal doubles the table.
                for (bit, diagonal) in (field * width..self.diagonals).take(width).enumerate() {
                    let avoiders = avoiders(diagonal);
                    let (without, with) = table.split_at_mut(1 << bit);
                    for (new, old) in with.iter_mut().zip(without) {
                        *new = Aligned(and(&old.0, &avoiders));
                    }
                }
            }
        }
    }

    /// Compiles `work` twice from its one source, and runs the version that suits the processor.
    /// Only what is inlined into it gains, hence the `inline(always)` here and in its users.
    fn vectorized<R>(work: impl FnOnce() -> R) -> R {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") {
            #[target_feature(enable = "avx2,bmi1")]
            unsafe fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            // SAFETY: the processor has each feature that the function is compiled for.
            return unsafe { with_avx2(work) };
        }
        work()
    }

    /// In each lane, transposes the 8 x 8 bits that the members have in each of their bytes. Then
    /// byte `d / 8` of member `d % 8` says which of the eight use diagonal `d`.
    #[inline(always)]
    fn transpose(members: &mut Members) {
        for (step, mask) in [(4, 0x0f), (2, 0x33), (1, 0x55)] {
            let mask = u64::from_le_bytes([mask; 8]);
            for pair in members.chunks_exact_mut(2 * step) {
                let (low, high) = pair.split_at_mut(step);
                for (low, high) in low.iter_mut().zip(high) {
                    for lane in 0..LANES {
                        let difference = (low[lane] >> step ^ high[lane]) & mask;
                        low[lane] ^= difference << step;
                        high[lane] ^= difference;
                    }
                }
            }
        }
    }
}

/// Counts a color's partners in every cell of a tile.
mod tally {
    use crate::batch::{self, Batch, Tables, LANES};
    use crate::quarter::Quarter;
    use std::ops::AddAssign;

    /// Holds the partners in one cell: at most the product of its two lists' lengths.
    pub trait Count: Copy + Default + From<u8> + Into<u64> + AddAssign {}

    /// Up to this size, a tallied quarter has at most 5 queens, and 5! x 5! fits 16 bits.
    pub const MAX_SIZE_FOR_U16: u32 = 20;
    impl Count for u16 {}

    /// No tallied quarter has more than 8 queens, and 8! x 8! is under 2^31.
    impl Count for u32 {}

    /// The partners between each list on even rows and each list on odd rows.
    #[derive(Default)]
    pub struct Tally<C> {
        counts: Vec<C>,
        seats: Vec<usize>,
    }

    impl<C: Count> Tally<C> {
        /// Gives each even list a lane, in *panels* of 64 lists of like length, and batches the
        /// next eight placements of each until they run out. Even lists are no shorter than odd
        /// ones, so they fill whole bytes better.
        pub fn count(&mut self, [even, odd]: [&Quarter; 2], batch: &mut Batch) {
            let panel_size = odd.lists() * LANES;
            self.seats.resize(even.lists(), 0);
            self.counts.clear();
            self.counts.reserve((even.lists() / LANES + 1) * panel_size);
            for lists in even.by_length.chunks(LANES) {
                let start = self.counts.len();
                self.counts.resize(start + panel_size, C::default());
                for (lane, &list) in lists.iter().enumerate() {
                    self.seats[list] = start + lane;
                }
                for depth in (0..even.list(lists[0]).len()).step_by(8) {
                    let mut members = batch::NO_MEMBERS;
                    for (lane, &list) in lists.iter().enumerate() {
                        let rest = even.list(list).iter().skip(depth);
                        for (bit, &placement) in members.iter_mut().zip(rest) {
                            bit[lane] = placement;
                        }
                    }
                    let panel = &mut self.counts[start..];
                    batch.with(
                        &mut members,
                        #[inline(always)]
                        |tables| add_partners(tables, odd, panel),
                    );
                }
            }
        }

        #[inline(always)]
        pub fn get(&self, even_list: usize, odd_list: usize) -> u64 {
            self.counts[self.seats[even_list] + odd_list * LANES].into()
        }

        /// The sum over the tile's cells of this color's count times the other's.
        ///
        /// In a cell, the colors' quarters have their row sets in the same places of their groups,
        /// but exchange column sets: our odd quarter's goes with their even quarter.
        pub fn times(&self, other: &Tally<C>, [even, odd]: [&Quarter; 2]) -> u128 {
            let panels = self.counts.chunks(odd.lists() * LANES);
            // Where `other` has the cells of a panel's first odd row set.
            let mut offsets = vec![0; odd.width * LANES];
            let mut sum = 0;
            for (lists, panel) in even.by_length.chunks(LANES).zip(panels) {
                for (lane, list) in lists.iter().enumerate() {
                    let (row, column) = (list / even.width, list % even.width);
                    let seats = &other.seats[row * odd.width..][..odd.width];
                    for (odd_column, seat) in seats.iter().enumerate() {
                        offsets[odd_column * LANES + lane] = seat + column * LANES;
                    }
                }
                // A lane without a list counts zero, so its offset does not matter.
                for (odd_row, ours) in panel.chunks(offsets.len()).enumerate() {
                    let theirs = &other.counts[odd_row * even.width * LANES..];
                    for (&count, &offset) in ours.iter().zip(&offsets) {
                        sum += u128::from(count.into() * theirs[offset].into());
                    }
                }
            }
            sum
        }
    }

    /// The innermost loop of the count.
    #[inline(always)]
    fn add_partners<C: Count>(tables: Tables, odd: &Quarter, panel: &mut [C]) {
        // In order of length, the processor foresees where each list ends.
        for &list in &odd.by_length {
            let counts = &mut panel[list * LANES..][..LANES];
            // A lane has at most 8 partners for each placement, and 31 x 8 fits a byte.
            for run in odd.list(list).chunks(31) {
                let mut sums = [0_u8; LANES];
                for &placement in run {
                    for (sum, partners) in sums.iter_mut().zip(&tables.partners(placement)) {
                        *sum += partners.count_ones() as u8;
                    }
                }
                for (count, &sum) in counts.iter_mut().zip(&sums) {
                    *count += C::from(sum);
                }
            }
        }
    }
}

/// Finds the few partners of a crowded color, and weighs each by the other color's tally.
mod sieve {
    use crate::batch::{self, Batch, Tables};
    use crate::quarter::{Diagonals, Quarter};
    use crate::tally::{Count, Tally};
    use std::{array, convert::TryInto, mem};

    /// A placement. The `cell`s of two partners add up to the other color's two list numbers
    /// there: the even one in the low half, the odd one in the high. Each is under 48 x 48.
    #[derive(Clone, Copy)]
    struct Entry {
        diagonals: Diagonals,
        cell: u64,
    }

    /// All the lists of each quarter, poured into one pool.
    #[derive(Default)]
    pub struct Sieve {
        pools: [Vec<Entry>; 2],
    }

    impl Sieve {
        /// The same sum as `Tally::times`.
        pub fn times<C: Count>(
            &mut self,
            other: &Tally<C>,
            [even, odd]: [&Quarter; 2],
            batch: &mut Batch,
        ) -> u128 {
            let [pool, rivals] = &mut self.pools;
            pour(even, pool, |row, column| (row * odd.width, column));
            pour(odd, rivals, |row, column| (column, row * even.width));
            divide(pool, rivals, other, batch)
        }
    }

    fn pour(
        quarter: &Quarter,
        pool: &mut Vec<Entry>,
        part_of_cell: impl Fn(usize, usize) -> (usize, usize),
    ) {
        pool.clear();
        pool.reserve(quarter.placements.len());
        for list in 0..quarter.lists() {
            let (even, odd) = part_of_cell(list / quarter.width, list % quarter.width);
            let cell = even as u64 | (odd as u64) << 32;
            pool.extend(quarter.list(list).iter().map(|&diagonals| Entry { diagonals, cell }));
        }
    }

    /// Placements that use a diagonal need only meet the rivals that avoid it. So split the pool
    /// on a popular diagonal, again and again, down to single batches with few rivals.
    fn divide<C: Count>(
        pool: &mut [Entry],
        rivals: &mut [Entry],
        other: &Tally<C>,
        batch: &mut Batch,
    ) -> u128 {
        if rivals.is_empty() {
            return 0;
        }
        if pool.len() > batch::SIZE {
            let (ours, theirs) = (popularity(pool), popularity(rivals));
            let diagonal = 1 << (0..64).max_by_key(|&d| ours[d] * theirs[d]).unwrap_or(0);
            // Users that would not fill a batch stay with the rest.
            let users = (pool.len() - avoiders_first(pool, diagonal)) / batch::SIZE * batch::SIZE;
            let avoiders = if users > 0 { avoiders_first(rivals, diagonal) } else { rivals.len() };
            if avoiders < rivals.len() {
                let (rest, users) = pool.split_at_mut(pool.len() - users);
                return divide(users, &mut rivals[..avoiders], other, batch)
                    + divide(rest, rivals, other, batch);
            }
        }
        let mut sum = 0;
        for pool in pool.chunks(batch::SIZE) {
            let mut members = batch::NO_MEMBERS;
            for (index, entry) in pool.iter().enumerate() {
                members[index % 8][index / 8] = entry.diagonals;
            }
            sum += batch.with(
                &mut members,
                #[inline(always)]
                |tables| sift(pool, rivals, other, tables),
            );
        }
        sum
    }

    /// How often each diagonal is used in a sample of 64 placements at most, counted in bytes.
    fn popularity(pool: &[Entry]) -> [u64; 64] {
        let mut users = [0; 8];
        for entry in pool.iter().step_by(pool.len() / 64 + 1) {
            for (bit, users) in users.iter_mut().enumerate() {
                *users += entry.diagonals >> bit & u64::from_le_bytes([1; 8]);
            }
        }
        array::from_fn(|diagonal| users[diagonal % 8] >> (diagonal / 8 * 8) & 0xff)
    }

    fn avoiders_first(pool: &mut [Entry], diagonal: Diagonals) -> usize {
        let mut avoiders = 0;
        for index in 0..pool.len() {
            let entry = pool[index];
            pool[index] = mem::replace(&mut pool[avoiders], entry);
            avoiders += usize::from(entry.diagonals & diagonal == 0);
        }
        avoiders
    }

    /// Rivals sifted together: as many as a byte can number.
    const RUN: usize = 256;

    /// The sum for one batch. Partners come at random, so no branch waits on one: each
    /// round takes a partner from every rival that has one left, and then looks all of them up.
    #[inline(always)]
    fn sift<C: Count>(pool: &[Entry], rivals: &[Entry], other: &Tally<C>, tables: Tables) -> u128 {
        let mut partners = [[0_u64; 8]; RUN];
        // Each rival that has partners left, with a bit for each word of them.
        let mut waiting = [(0_u8, 0_u8); RUN];
        let (mut cells, mut sum) = ([0_u64; RUN], 0);
        for run in rivals.chunks(RUN) {
            let mut left = 0;
            for (rival, (entry, words)) in run.iter().zip(&mut partners).enumerate() {
                let block = tables.partners(entry.diagonals);
                for (i, word) in words.iter_mut().enumerate() {
                    *word = u64::from_le_bytes(block[8 * i..][..8].try_into().unwrap_or_default());
                }
                waiting[left % RUN].0 = rival as u8;
                left += usize::from(*words != [0; 8]);
            }
            for (rival, occupied) in &mut waiting[..left] {
                let words = partners[usize::from(*rival)].iter().rev();
                *occupied = words.fold(0, |bits, &word| 2 * bits + u8::from(word != 0));
            }
            while left > 0 {
                let cells = &mut cells[..mem::take(&mut left)];
                for (turn, cell) in cells.iter_mut().enumerate() {
                    let (rival, occupied) = waiting[turn];
                    let index = occupied.trailing_zeros() as usize % 8;
                    let word = &mut partners[usize::from(rival)][index];
                    let partner = &pool[64 * index + word.trailing_zeros() as usize];
                    *cell = partner.cell + run[usize::from(rival)].cell;
                    *word &= *word - 1;
                    let occupied = occupied ^ u8::from(*word == 0) << index;
                    waiting[left % RUN] = (rival, occupied);
                    left += usize::from(occupied != 0);
                }
                let count = |&cell: &u64| other.get(cell as u32 as usize, (cell >> 32) as usize);
                // At most 256 counts of 31 bits.
                sum += u128::from(cells.iter().map(count).sum::<u64>());
            }
        }
        sum
    }
}

/// Runs a count from start to finish. Totals are at most 32!, under 2^118.
mod count {
    use crate::lines::{self, Lines, EVEN, ODD};
    use crate::plan::{self, Plan, Share, Tile};
    use crate::search::{search, Order, State};
    use crate::tally::{self, Count, Tally};
    use crate::{batch::Batch, board::Board, cache::Cache, progress::Progress, sieve::Sieve, Flow};
    use std::sync::{Mutex, PoisonError};
    use std::thread;

    /// Below this size a count takes a few milliseconds, and a judge may forbid threads.
    const THREADED_SIZE: u32 = 16;

    /// A search of this many rows takes a tenth of a second: a fine enough step for progress.
    const ROWS_PER_SEARCH: u32 = 14;

    /// Counts with the generic depth-first search, a subtree at a time. The board's subtree is
    /// taken to be the given part of the whole, and to divide it evenly among its branches.
    pub fn by_descent(board: Board, part: f64, progress: &mut Progress) -> u128 {
        let mut steps = Vec::new();
        let _ = board.next_steps(|step| {
            steps.push(step);
            Flow::Continue(())
        });
        if board.free.count_ones() <= ROWS_PER_SEARCH || steps.is_empty() {
            let found = search(Order::DepthFirst, board, |_| Flow::Continue(()));
            progress.advance(part);
            return found;
        }
        steps.iter().map(|&step| by_descent(step, part / steps.len() as f64, progress)).sum()
    }

    /// Counts a share by the method of quarters.
    pub fn by_tiles(plan: &Plan, share: Share, threads: Option<usize>, progress: Progress) -> u128 {
        let n = plan.n;
        let threads = threads.unwrap_or_else(|| match n {
            THREADED_SIZE.. => thread::available_parallelism().map_or(1, |cores| cores.get()),
            _ => 1,
        });
        let part_per_image = share.count as f64 / plan.images() as f64;
        let (job, cache) = (Mutex::new((plan.tiles(share), progress, 0)), Cache::default());
        let job = || job.lock().unwrap_or_else(PoisonError::into_inner);
        let work = || {
            let (mut small, mut large) = (Worker::<u16>::new(n), Worker::<u32>::new(n));
            let take_tile = || job().0.next();
            while let Some(tile) = take_tile() {
                let count = match n {
                    0..=tally::MAX_SIZE_FOR_U16 => small.count(n, &tile, &cache),
                    _ => large.count(n, &tile, &cache),
                };
                let (_, progress, total) = &mut *job();
                *total += count * u128::from(tile.images);
                progress.advance(f64::from(tile.images) * part_per_image);
            }
        };
        thread::scope(|scope| {
            for _ in 1..threads {
                // A thread that cannot start leaves its tiles to the others.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        let (_, _, total) = *job();
        total
    }

    /// One thread's working memory.
    struct Worker<C> {
        batch: Batch,
        tallies: [Tally<C>; 2],
        sieve: Sieve,
    }

    impl<C: Count> Worker<C> {
        fn new(n: u32) -> Self {
            Worker { batch: Batch::new(n), tallies: Default::default(), sieve: Sieve::default() }
        }

        /// The solutions in one tile: dark times light, summed over its cells.
        fn count(&mut self, n: u32, tile: &Tile, cache: &Cache) -> u128 {
            let rest = |sets: [&[Lines]; 2], parity: usize| -> Vec<Lines> {
                sets[parity].iter().map(|set| lines::all(n, parity) ^ set).collect()
            };
            let dark = [EVEN, ODD].map(|p| cache.quarter(n, tile.rows[p], tile.columns[p]));
            let light = [EVEN, ODD]
                .map(|p| cache.quarter(n, &rest(tile.rows, p), &rest(tile.columns, 1 - p)));
            let (fewer, more) =
                if 2 * tile.dark_queens < n { (dark, light) } else { (light, dark) };
            let [fewer, more] = [&fewer, &more].map(|[even, odd]| [&**even, &**odd]);
            let [first, second] = &mut self.tallies;
            first.count(fewer, &mut self.batch);
            if plan::is_lopsided(n, tile.dark_queens) {
                return self.sieve.times(first, more, &mut self.batch);
            }
            second.count(more, &mut self.batch);
            second.times(first, more)
        }
    }
}

/// Tells how far a long count has come.
mod progress {
    use std::io::{self, Write};
    use std::time::Instant;

    const FIRST_REPORT_SECONDS: f64 = 2.0;

    /// Reports thin out as a run goes on, down to this gap, so that they also suit a log file.
    const LONGEST_GAP_SECONDS: f64 = 600.0;

    pub struct Progress {
        start: Instant,
        next_report: f64,
        done: f64,
    }

    impl Progress {
        pub fn new(shown: bool) -> Progress {
            let next_report = if shown { FIRST_REPORT_SECONDS } else { f64::INFINITY };
            Progress { start: Instant::now(), next_report, done: 0.0 }
        }

        /// Records that a part of the whole, between 0 and 1, is done.
        pub fn advance(&mut self, part: f64) {
            self.done = (self.done + part).min(1.0);
            let elapsed = self.start.elapsed().as_secs_f64();
            if elapsed >= self.next_report {
                self.next_report = elapsed + (elapsed / 2.0).min(LONGEST_GAP_SECONDS);
                let percent = 100.0 * self.done;
                let (spent, left) = (duration(elapsed), duration(elapsed / self.done - elapsed));
                let _ = writeln!(
                    io::stderr(),
                    "n_queens: {percent:.1}% done in {spent}, about {left} left"
                );
            }
        }
    }

    fn duration(seconds: f64) -> String {
        let units = [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "h"), (60.0, "min")];
        let (length, unit) =
            *units.iter().find(|unit| seconds >= 2.0 * unit.0).unwrap_or(&(1.0, "s"));
        format!("{:.1} {unit}", seconds / length)
    }
}

/// Share lines, which people store: every later version must still read this format.
mod shares {
    use crate::input::{self, refusal};
    use crate::{options, plan::Share, Flow};
    use std::collections::BTreeSet;
    use std::{fmt, io};

    /// `n_queens n=20 share=3/64 split=1-0123abcd count=12345 end`, where `end` shows it is whole.
    pub struct Line {
        pub n: u32,
        pub share: Share,
        pub split: String,
        pub count: u128,
    }

    impl fmt::Display for Line {
        fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
            write!(out, "n_queens {} count={} end", self.name(self.share.index), self.count)
        }
    }

    impl Line {
        fn parse(text: &str) -> Option<Line> {
            match input::values(text).collect::<Vec<_>>()[..] {
                ["n_queens", n, share, split, count, "end"] => Some(Line {
                    n: options::size(n.strip_prefix("n=")?)?,
                    share: options::share(share.strip_prefix("share=")?)?,
                    split: split.strip_prefix("split=")?.to_string(),
                    count: count.strip_prefix("count=")?.parse().ok()?,
                }),
                _ => None,
            }
        }

        /// Names the share of this index in the same run.
        fn name(&self, index: u64) -> String {
            format!("n={} share={index}/{} split={}", self.n, self.share.count, self.split)
        }
    }

    /// Adds up the share lines on stdin, and returns their n and the total.
    pub fn merge() -> io::Result<(u32, u128)> {
        let (mut sum, mut seen) = (None::<Line>, BTreeSet::new());
        input::for_each_line(|text| {
            let line = Line::parse(text)
                .ok_or_else(|| input::unexpected("a whole share line, not cut off", text))?;
            let (index, name) = (line.share.index, line.name(line.share.index));
            let sum = sum.get_or_insert(Line { count: 0, ..line });
            if sum.name(index) != name {
                let first = sum.name(sum.share.index);
                return Err(refusal(&format!("{name} is foreign to the run of {first}")));
            }
            if !seen.insert(index) {
                return Err(refusal(&format!("{name} is repeated")));
            }
            let count = sum.count.checked_add(line.count);
            sum.count =
                count.ok_or_else(|| refusal("the counts add up to more than any board has"))?;
            Ok(Flow::Continue(()))
        })?;
        let sum = sum.ok_or_else(|| refusal("the input holds no share line"))?;
        if let Some(index) = (1..=sum.share.count).find(|index| !seen.contains(index)) {
            let (name, missing) = (sum.name(index), sum.share.count - seen.len() as u64);
            return Err(refusal(&format!("{name} is missing ({missing} missing in all)")));
        }
        Ok((sum.n, sum.count))
    }
}

/// The command line.
mod options {
    use crate::input::{refusal, unexpected};
    use crate::{plan::Share, progress::Progress, search::Order, MAX_SIZE};
    use std::collections::BTreeMap;
    use std::{env, io};

    /// The kind of the classic program's two messages, which are printed without our name.
    pub const VERBATIM: io::ErrorKind = io::ErrorKind::Other;

    /// Options, each with those that it contradicts.
    const CONTRADICTIONS: [(&str, &[&str]); 3] = [
        ("--merge", &["n", "--shard", "--list", "--show", "--search", "--threads"]),
        ("--shard", &["--list", "--show", "--search"]),
        ("--threads", &["--list", "--show", "--search"]),
    ];

    #[derive(Clone, Copy)]
    pub enum Task {
        Count,
        List(u128),
        Shard(Share),
        Merge,
        Help,
    }

    pub struct Options {
        pub task: Task,
        pub size: Option<u32>,
        pub order: Option<Order>,
        pub threads: Option<usize>,
        pub show: bool,
        quiet: bool,
    }

    impl Options {
        /// The queue holds a whole level of the tree: ten million boards at n = 14.
        pub fn admit(&self, n: u32) -> io::Result<u32> {
            if self.order == Some(Order::BreadthFirst) && n > 14 {
                return Err(refusal("--search bfs takes n up to 14, for its queue's sake"));
            }
            Ok(n)
        }

        pub fn progress(&self) -> Progress {
            Progress::new(self.size.is_some() && !self.quiet)
        }
    }

    pub fn parse() -> io::Result<Options> {
        let given = given()?;
        let has = |name: &str| given.contains_key(name);
        let out_of_range = || io::Error::new(VERBATIM, "queen_number too large or too small");
        let size = given.get("n").map(|n| size(n).ok_or_else(out_of_range)).transpose()?;
        let share = value(&given, "--shard", "I/K with I from 1 to K", share)?;
        let limit = value(&given, "--list", "a count from 1 up, or all", |text| match text {
            "all" => Some(u128::MAX),
            _ => text.parse().ok().filter(|&limit| limit > 0),
        })?;
        let order = value(&given, "--search", "dfs or bfs", |text| match text {
            "dfs" => Some(Order::DepthFirst),
            "bfs" => Some(Order::BreadthFirst),
            _ => None,
        })?;
        let threads = value(&given, "--threads", "1 to 1024", |text| {
            text.parse().ok().filter(|threads| (1..=1024).contains(threads))
        })?;
        // Every task can keep to one thread.
        let insists = |name: &str| has(name) && (name, threads) != ("--threads", Some(1));
        for (name, others) in CONTRADICTIONS {
            if let Some(other) = others.iter().find(|other| insists(name) && insists(other)) {
                return Err(refusal(&format!("{name} cannot go with {other}")));
            }
        }
        let task = match share {
            _ if has("--help") || has("-h") => Task::Help,
            Some(share) => Task::Shard(share),
            None if has("--merge") => Task::Merge,
            None if has("--list") || has("--show") => Task::List(limit.unwrap_or(1)),
            None => Task::Count,
        };
        let (show, quiet) = (has("--show"), has("--quiet"));
        let options = Options { task, size, order, threads, show, quiet };
        size.map(|n| options.admit(n)).transpose()?;
        Ok(options)
    }

    pub fn size(text: &str) -> Option<u32> {
        text.parse().ok().filter(|n| (4..=MAX_SIZE).contains(n))
    }

    pub fn share(text: &str) -> Option<Share> {
        let (index, count) = text.split_once('/')?;
        let (index, count) = (index.parse().ok()?, count.parse().ok()?);
        (1..=count).contains(&index).then_some(Share { index, count })
    }

    /// The text given for each option, and for `n`.
    type Given = BTreeMap<String, String>;

    fn given() -> io::Result<Given> {
        let mut given = Given::new();
        let mut arguments = env::args_os().skip(1).map(|a| a.to_string_lossy().into_owned());
        while let Some(argument) = arguments.next() {
            let (name, text) = match argument.as_str() {
                "--list" | "--search" | "--shard" | "--threads" => {
                    (argument, arguments.next().unwrap_or_default())
                }
                "--show" | "--merge" | "--quiet" | "--help" | "-h" => (argument, String::new()),
                text if text.starts_with('-') && text.parse::<f64>().is_err() => {
                    return Err(unexpected("an option that --help lists", text));
                }
                _ => ("n".to_string(), argument),
            };
            if given.insert(name.clone(), text).is_some() {
                return Err(refusal(&format!("{name} is given twice")));
            }
        }
        Ok(given)
    }

    fn value<T>(
        given: &Given,
        name: &str,
        wanted: &str,
        parse: fn(&str) -> Option<T>,
    ) -> io::Result<Option<T>> {
        let refuse = |text| unexpected(&format!("{wanted} after {name}"), text);
        given.get(name).map(|text| parse(text).ok_or_else(|| refuse(text))).transpose()
    }
}

/// Standard input as people type and save it. Each program has its own copy, to stand alone.
mod input {
    use std::io::{self, BufRead, BufReader, ErrorKind, Read};

    /// The most bytes in a line, so that an endless one cannot fill the memory.
    const MAX_LINE: usize = 128 << 20;

    /// Passes each line of data to `visit` until it breaks, and adds the line's number to a refusal.
    pub fn for_each_line(mut visit: impl FnMut(&str) -> io::Result<crate::Flow>) -> io::Result<()> {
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
                if in_data && !blank && visit(line).map_err(|e| locate(e, number))?.is_break() {
                    return Ok(());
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
