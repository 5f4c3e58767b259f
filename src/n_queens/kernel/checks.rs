//! No one can check a large total by running it again. So these tests force every path of the
//! counter on boards whose totals are known, and test corners of large tiles pair by pair.

#[allow(dead_code)] // The other tests use the rest.
#[path = "../../../tests/common/known.rs"]
mod known;

use super::counts::Counts;
use super::panel::Panel;
use super::quarter::OrderBook;
use crate::n_queens::tiling::deal::{Hand, Share};
use crate::n_queens::tiling::lines::{self, Lines};
use crate::n_queens::tiling::plan::{self, Color, Limits, Tile};
use crate::vector::{self, Vector, Work};
use crate::{instructions, Instructions};

fn total(n: u32, limits: Limits, count: impl FnMut(Tile) -> u128) -> u128 {
    Hand::new(&plan::terms(n, limits), Share::WHOLE).tiles().map(count).sum()
}

#[test]
fn every_shape_of_tables_gives_the_published_totals() {
    for instructions in instructions::available() {
        for fields in 3..=7 {
            for n in 4..=16 {
                let mut kernel = super::new(n, fields, instructions);
                let found = total(n, Limits::of_board(n), |tile| kernel.count(&tile));
                assert_eq!(found, known::QUEENS[n as usize], "{n} {instructions:?} {fields}");
            }
        }
    }
}

#[test]
fn every_way_of_cutting_tiles_gives_the_published_totals() {
    let limits = [
        Limits { group: 3, query_rows: 64, queries: 1e9, members: 1e9 },
        Limits { group: 128, query_rows: 64, queries: 1e9, members: 1e9 },
        Limits { group: 11, query_rows: 4, queries: 100.0, members: 50.0 },
    ];
    for limits in limits {
        for n in 4..=14 {
            let mut kernel = super::new(n, 4, Instructions::Avx512);
            assert_eq!(total(n, limits, |tile| kernel.count(&tile)), known::QUEENS[n as usize]);
        }
    }
}

/// Counts a board with each panel met many times over, so that small counts grow and spill.
struct Repeated {
    n: u32,
    times: u32,
}

impl Repeated {
    fn panels<V: Vector>(&self, color: &Color) -> Vec<Counts<V>> {
        let (book, mut lanes) = (OrderBook::new(self.n), Panel::<V, 4>::new());
        let (members, queries) = super::quarters::<V>(self.n, color, &book);
        let panel = |panel| {
            let mut counts = Counts::new();
            counts.reset(color.query_lists());
            lanes.fill(&members, panel);
            (0..self.times).for_each(|_| lanes.meet(&queries, &mut counts));
            counts
        };
        (0..members.column_sets()).map(panel).collect()
    }
}

impl Work for Repeated {
    type Output = u128;

    fn run<V: Vector>(self) -> u128 {
        total(self.n, Limits::of_board(self.n), |tile| {
            let minor = self.panels::<V>(&tile.major.opposite(self.n));
            let major = self.panels::<V>(&tile.major);
            (0..)
                .zip(&major)
                .map(|(panel, counts)| super::product(&tile, panel, counts, &minor))
                .sum()
        })
    }
}

#[test]
fn counts_that_spill_give_the_published_totals() {
    for instructions in instructions::available() {
        // The digits begin at 2^4 and 2^12.
        for (n, times) in [(11, 130), (6, 4500)] {
            let expected = known::QUEENS[n as usize] * u128::from(times).pow(2);
            assert_eq!(
                vector::run(instructions, Repeated { n, times }),
                expected,
                "{n} {instructions:?}"
            );
        }
    }
}

/// Fills a count a byte at a time, far into its third digit, and multiplies it by itself.
struct Squared(u32);

impl Work for Squared {
    type Output = u128;

    fn run<V: Vector>(self) -> u128 {
        let mut counts = Counts::<V>::new();
        counts.reset(1);
        {
            let (rows, mut spill) = counts.lend();
            for _ in 0..self.0 {
                rows[0] = rows[0].add_bytes(V::splat(199));
                spill(0, &mut rows[0]);
            }
        }
        counts.times(&counts, [0, 0], 1, V::splat(u8::MAX))
    }
}

#[test]
fn counts_in_the_millions_multiply_exactly() {
    for instructions in instructions::available() {
        assert_eq!(vector::run(instructions, Squared(100_003)), 64 * (199 * 100_003_u128).pow(2));
    }
}

/// The placements on these lines, with a bit for each diagonal of the whole board.
fn plain_list(n: u32, rows: Lines, columns: Lines, taken: u128) -> Vec<u128> {
    if rows == 0 {
        return vec![taken];
    }
    let row = rows.trailing_zeros();
    let mut list = Vec::new();
    for column in lines::each(columns) {
        let diagonals = 1 << (row + column) | 1 << (64 + n + row - column);
        if taken & diagonals == 0 {
            list.extend(plain_list(n, rows ^ 1 << row, columns ^ 1 << column, taken | diagonals));
        }
    }
    list
}

/// The ways to stand queens of one color on these rows and columns.
fn plain_ways(n: u32, rows: Lines, columns: Lines, parity: usize) -> u128 {
    let [even, odd] = [0, 1].map(|row| {
        plain_list(n, rows & lines::all(n, row), columns & lines::all(n, (row + parity) % 2), 0)
    });
    even.iter().map(|a| odd.iter().filter(|&b| a & b == 0).count() as u128).sum()
}

fn plain_count(n: u32, Tile { major, images }: &Tile) -> u128 {
    let (all, parity) = (u32::MAX >> (32 - n), major.parity as usize);
    let mut total = 0;
    for (member_rows, &images) in major.member_rows.iter().zip(images) {
        for rows in major.query_rows.iter().map(|query_rows| member_rows | query_rows) {
            for member_columns in &major.member_columns {
                for columns in major.query_columns.iter().map(|set| member_columns | set) {
                    let minor_ways = plain_ways(n, all ^ rows, all ^ columns, 1 - parity);
                    total += u128::from(images) * plain_ways(n, rows, columns, parity) * minor_ways;
                }
            }
        }
    }
    total
}

#[test]
fn corners_of_large_tiles_match_the_testing_of_every_pair() {
    for n in 25..=32 {
        let mut solutions = 0;
        for term in plan::terms(n, Limits::of_board(n)).chunks(1) {
            for mut tile in Hand::new(term, Share::WHOLE).tiles().skip(1).take(1) {
                // Pairs are too many to test from 19 queens of a color, and few can be from 17.
                let [lanes, others] = match tile.major.queens() {
                    0..=14 => [18, 2],
                    15..=16 => [2, 2],
                    17..=18 => [2, 1],
                    _ => continue,
                };
                tile.major.member_rows.truncate(lanes);
                tile.major.member_columns.truncate(others);
                tile.major.query_rows.truncate(others);
                tile.major.query_columns.truncate(others);
                let expected = plain_count(n, &tile);
                for instructions in instructions::available() {
                    let found = super::new(n, super::fields(n), instructions).count(&tile);
                    assert_eq!(found, expected, "{n} {instructions:?}");
                }
                solutions += expected;
            }
        }
        assert!(solutions > 0, "{n}");
    }
}
