//! Cuts the cells of a board into numbered *tiles*, each small enough for one thread's memory.
//!
//! A *term* is the cells with one number of dark queens. A cell is four line sets: even rows, odd
//! rows, even columns and odd columns. Along each of those axes the groups are cut into *slices*,
//! and a tile is a slice from each. At n = 24, the term of 12 dark queens has 924 sets on each
//! axis, in 8 groups. Those make 16 slices of rows and 8 of columns, so 16 x 16 x 8 x 8 tiles.

use super::groups::{self, Group};
use super::lines::{self, Lines, EVEN, ODD};
use crate::vector::LANES;

/// The most of each thing in a tile.
#[derive(Clone, Copy)]
pub struct Limits {
    /// Line sets in a group.
    pub group: usize,
    /// Sets of odd rows.
    pub query_rows: usize,
    /// Placements: the queries of a color, and the members of a panel.
    pub queries: f64,
    pub members: f64,
}

impl Limits {
    pub fn of_board(n: u32) -> Limits {
        Limits {
            // Large groups make large bunches. But the fewer the groups, the more tiles are their
            // own image, and save nothing by symmetry.
            group: match n {
                0..=16 => 32,
                17..=23 => 64,
                _ => 128,
            },
            // With 128 column sets, a panel's counts then fit the processor's second cache.
            query_rows: 64,
            // A query takes 6 bytes, and a member about 30 on its way down the tree. With the
            // counts and the tree, that keeps a thread within 512 MB.
            queries: 4e7,
            members: 3e6,
        }
    }
}

/// The lines of one color in a tile. Its even rows hold the members, and its odd rows the queries.
pub struct Color {
    /// The parity of row + column on its squares.
    pub parity: u32,
    pub member_rows: Vec<Lines>,
    pub member_columns: Vec<Lines>,
    pub query_rows: Vec<Lines>,
    pub query_columns: Vec<Lines>,
}

impl Color {
    pub fn queens(&self) -> u32 {
        (self.member_rows[0] | self.query_rows[0]).count_ones()
    }

    pub fn query_lists(&self) -> usize {
        self.query_rows.len() * self.query_columns.len()
    }

    /// The other color in the same cells.
    pub fn opposite(&self, n: u32) -> Color {
        let others = |sets: &[Lines], parity: u32| -> Vec<Lines> {
            sets.iter().map(|set| lines::all(n, parity as usize) ^ set).collect()
        };
        Color {
            parity: 1 - self.parity,
            member_rows: others(&self.member_rows, 0),
            member_columns: others(&self.query_columns, 1 - self.parity),
            query_rows: others(&self.query_rows, 1),
            query_columns: others(&self.member_columns, self.parity),
        }
    }
}

pub struct Tile {
    /// The color with more queens, or dark if they have as many. The other is the *minor* one.
    pub major: Color,
    /// For each set of member rows, how many cells each of its cells stands for, itself included.
    pub images: Vec<u8>,
}

/// A piece of a group, as lines of the major color.
struct Slice {
    sets: Vec<Lines>,
    /// The leader of the group, as dark lines.
    leader: Lines,
    widest_spread: u32,
}

pub struct Term {
    n: u32,
    major_queens: u32,
    /// 0 if dark is the major color. Its members are on the columns of this parity.
    major_parity: usize,
    /// Short slices of member rows share a tile, so as not to leave lanes empty.
    member_rows: Vec<Vec<Slice>>,
    member_columns: Vec<Slice>,
    query_rows: Vec<Slice>,
    query_columns: Vec<Slice>,
}

/// A tile's slice of each axis.
struct Slices<'a> {
    member_rows: &'a [Slice],
    member_columns: &'a Slice,
    query_rows: &'a Slice,
    query_columns: &'a Slice,
}

pub fn terms(n: u32, limits: Limits) -> Vec<Term> {
    // On an even board, a term with fewer dark queens than light is an image of another.
    let fewest = if n % 2 == 0 { n / 2 } else { 0 };
    // The light queens stand on as many even rows as odd ones, so their number is even.
    let dark_counts = (fewest..=n).filter(|queens| (n - queens) % 2 == 0);
    dark_counts.map(|queens| Term::new(n, queens, limits)).collect()
}

impl Term {
    fn new(n: u32, dark_queens: u32, limits: Limits) -> Term {
        let groups = groups::of_term(n, dark_queens, limits.group);
        let major_queens = dark_queens.max(n - dark_queens);
        let major_parity = usize::from(major_queens != dark_queens);
        let axis = |parity: usize, limit: usize| -> Vec<Slice> {
            let to_major = if major_parity == 0 { 0 } else { lines::all(n, parity) };
            groups[parity].iter().flat_map(|group| slices(n, group, to_major, limit)).collect()
        };

        let lists_within =
            |most: f64, queens: u32| ((most / list_length(n, queens)) as usize).max(1);
        let lanes = lists_within(limits.members, major_queens - major_queens / 2).min(LANES);
        let query_lists = lists_within(limits.queries, major_queens / 2);
        let query_rows = query_lists.min(limits.query_rows);
        Term {
            n,
            major_queens,
            major_parity,
            member_rows: bundle(axis(EVEN, lanes), lanes),
            member_columns: axis(major_parity, limits.group),
            query_rows: axis(ODD, query_rows),
            query_columns: axis(1 - major_parity, query_lists / query_rows),
        }
    }

    /// The tiles are numbered from 0 up to this.
    pub fn numbers(&self) -> u64 {
        let members = self.member_rows.len() * self.member_columns.len();
        members as u64 * (self.query_rows.len() * self.query_columns.len()) as u64
    }

    /// Every line set of every slice, with a mark after each slice.
    pub fn outline(&self) -> impl Iterator<Item = Lines> + '_ {
        let others = [&self.member_columns, &self.query_rows, &self.query_columns];
        let slices = self.member_rows.iter().chain(others).flatten();
        slices.flat_map(|slice| slice.sets.iter().copied().chain([Lines::MAX]))
    }

    /// Whether the tile has cells to count.
    pub fn is_counted(&self, number: u64) -> bool {
        let slices = self.slices(number);
        slices.member_rows.iter().any(|rows| self.images(rows, &slices).is_some())
    }

    pub fn tile(&self, number: u64) -> Tile {
        let slices = self.slices(number);
        let (mut member_rows, mut images) = (Vec::new(), Vec::new());
        for rows in slices.member_rows {
            if let Some(count) = self.images(rows, &slices) {
                member_rows.extend(&rows.sets);
                images.resize(member_rows.len(), count);
            }
        }
        let major = Color {
            parity: self.major_parity as u32,
            member_rows,
            member_columns: slices.member_columns.sets.clone(),
            query_rows: slices.query_rows.sets.clone(),
            query_columns: slices.query_columns.sets.clone(),
        };
        Tile { major, images }
    }

    /// A tile's number has a digit for each axis, lowest first in this order.
    fn slices(&self, mut number: u64) -> Slices<'_> {
        let mut digit = |base: usize| {
            let digit = number % base as u64;
            number /= base as u64;
            digit as usize
        };
        Slices {
            member_rows: &self.member_rows[digit(self.member_rows.len())],
            member_columns: &self.member_columns[digit(self.member_columns.len())],
            query_rows: &self.query_rows[digit(self.query_rows.len())],
            query_columns: &self.query_columns[digit(self.query_columns.len())],
        }
    }

    /// How many boxes of cells this one stands for, unless it is an image or can have no solution.
    fn images(&self, member_rows: &Slice, others: &Slices) -> Option<u8> {
        let Slices { member_columns, query_rows, query_columns, .. } = others;
        let spreads = [member_rows, member_columns, query_rows, query_columns]
            .map(|slice| slice.widest_spread);
        if spreads.iter().sum::<u32>() < groups::least_spread(self.major_queens) {
            return None;
        }
        let rows = member_rows.leader | query_rows.leader;
        groups::images_if_greatest(self.n, rows, member_columns.leader | query_columns.leader)
    }
}

fn slices(
    n: u32,
    group: &Group,
    to_major: Lines,
    limit: usize,
) -> impl Iterator<Item = Slice> + '_ {
    groups::cut_evenly(group, limit).map(move |piece| {
        let sets: Vec<Lines> = piece.iter().map(|set| set ^ to_major).collect();
        let widest_spread = lines::widest_spread(n, &sets);
        Slice { sets, leader: group[0], widest_spread }
    })
}

/// Puts neighboring slices together while they fit the lanes.
fn bundle(slices: Vec<Slice>, lanes: usize) -> Vec<Vec<Slice>> {
    let mut bundles: Vec<Vec<Slice>> = Vec::new();
    let mut filled = lanes;
    for slice in slices {
        filled += slice.sets.len();
        match bundles.last_mut() {
            Some(last) if filled <= lanes => last.push(slice),
            _ => {
                filled = slice.sets.len();
                bundles.push(vec![slice]);
            }
        }
    }
    bundles
}

/// A generous guess at the placements in a list: the orders of its queens, thinned by the chance
/// that any two share a diagonal. Only products and quotients, so it is the same on any machine.
fn list_length(n: u32, queens: u32) -> f64 {
    let orders: f64 = (1..=queens).map(f64::from).product();
    let pairs = (0..queens).sum::<u32>();
    let apart = 1.0 - 8.0 / (3.0 * f64::from(n));
    (0..pairs).fold(orders, |length, _| length * apart)
}
