//! Lists the placements on a quarter of the board.
//!
//! A quarter has every other column, and a color has every other diagonal. So a step to the next
//! column is a step to the next diagonal, in both directions: if a queen's column is a bit, her
//! diagonal is that bit shifted by an amount that depends only on her row.

use super::placements::{Diagonals, Placements};
use crate::n_queens::tiling::groups;
use crate::n_queens::tiling::lines::{self, Lines};
use crate::n_queens::tiling::plan::Color;
use crate::vector::{Vector, WORDS};

/// Backtracking places all but this many rows. For those, all 24 orders are tried at once.
const LAST_ROWS: usize = 4;

/// For each of the last rows, its queen's column in each of the 24 orders, in two vectors.
type Orders = [[[u32; WORDS]; LAST_ROWS]; 2];

/// The words of those two vectors that hold an order.
const IN_USE: [u16; 2] = [0xffff, 0x00ff];

/// How far a row shifts a column, in each direction.
type Shifts = [u32; 2];

/// The lists of the members, or of the queries, of one color in a tile.
pub struct Quarter<'a> {
    book: &'a OrderBook,
    /// Each set of lines comes with its spread. Columns are numbered within the quarter.
    rows: Vec<(Vec<Shifts>, u32)>,
    columns: Vec<(u32, u32)>,
    /// With less spread than this, a list leaves the other quarter no room.
    least_spread: u32,
}

/// The orders of every set of four columns.
pub struct OrderBook {
    /// For each set, its place in `orders`.
    places: Vec<u16>,
    orders: Vec<Orders>,
}

impl OrderBook {
    pub fn new(n: u32) -> OrderBook {
        let all_columns = (1 << ((n + 1) / 2)) - 1;
        let mut places = vec![0; all_columns as usize + 1];
        let mut orders = Vec::new();
        for columns in lines::subsets(all_columns, LAST_ROWS as u32) {
            places[columns as usize] = orders.len() as u16;
            orders.push(all_orders(columns));
        }
        OrderBook { places, orders }
    }
}

impl<'a> Quarter<'a> {
    pub fn of_members(n: u32, color: &Color, book: &'a OrderBook) -> Quarter<'a> {
        let others = [&color.query_rows[..], &color.query_columns];
        Quarter::new(n, color, (&color.member_rows, &color.member_columns), others, book)
    }

    pub fn of_queries(n: u32, color: &Color, book: &'a OrderBook) -> Quarter<'a> {
        let others = [&color.member_rows[..], &color.member_columns];
        Quarter::new(n, color, (&color.query_rows, &color.query_columns), others, book)
    }

    /// `others` are the line sets of the color's other quarter.
    fn new(
        n: u32,
        color: &Color,
        (rows, columns): (&[Lines], &[Lines]),
        others: [&[Lines]; 2],
        book: &'a OrderBook,
    ) -> Quarter<'a> {
        let shifts = |row: u32| {
            let first_column = (row + color.parity) % 2;
            [(first_column + row) / 2, (first_column + n - 1 - row) / 2]
        };
        let row = |&set: &Lines| (lines::each(set).map(shifts).collect(), lines::spread(n, set));
        let column = |&set: &Lines| {
            (lines::each(set).map(|column| 1 << (column / 2)).sum(), lines::spread(n, set))
        };
        let others_spread: u32 = others.iter().map(|sets| lines::widest_spread(n, sets)).sum();
        Quarter {
            book,
            rows: rows.iter().map(row).collect(),
            columns: columns.iter().map(column).collect(),
            least_spread: groups::least_spread(color.queens()).saturating_sub(others_spread),
        }
    }

    pub fn row_sets(&self) -> usize {
        self.rows.len()
    }

    pub fn column_sets(&self) -> usize {
        self.columns.len()
    }

    /// Appends a *list*: every placement with a queen on each line of these two sets.
    pub fn list<V: Vector>(&self, row_set: usize, column_set: usize, out: &mut Placements) {
        let (rows, row_spread) = &self.rows[row_set];
        let (columns, column_spread) = self.columns[column_set];
        if row_spread + column_spread >= self.least_spread {
            self.place::<V>(rows, columns, [0; 2], out);
        }
    }

    /// Appends each way to extend `taken` by a queen in each row, on the free columns.
    fn place<V: Vector>(
        &self,
        rows: &[Shifts],
        free: u32,
        taken: [Diagonals; 2],
        out: &mut Placements,
    ) {
        V::enable(
            #[inline(always)]
            || {
                let (shifts, below) = match rows.split_first() {
                    None => return out.push(taken),
                    Some(_) if rows.len() == LAST_ROWS => {
                        return self.finish::<V>(rows, free, taken, out)
                    }
                    Some(first_and_rest) => first_and_rest,
                };
                let mut safe = free & !(taken[0] >> shifts[0] | taken[1] >> shifts[1]);
                while safe != 0 {
                    let column = safe & safe.wrapping_neg();
                    let taken = [taken[0] | column << shifts[0], taken[1] | column << shifts[1]];
                    match below.len() {
                        LAST_ROWS => self.finish::<V>(below, free ^ column, taken, out),
                        _ => self.place::<V>(below, free ^ column, taken, out),
                    }
                    safe ^= column;
                }
            },
        )
    }

    /// The same for the last rows, without a branch: each word of a vector tries one order.
    #[inline(always)]
    fn finish<V: Vector>(
        &self,
        rows: &[Shifts],
        free: u32,
        taken: [Diagonals; 2],
        out: &mut Placements,
    ) {
        out.reserve(2 * WORDS);
        let orders = &self.book.orders[usize::from(self.book.places[free as usize])];
        for (columns, in_use) in orders.iter().zip(IN_USE) {
            let mut sets = [V::from_words(&[taken[0]; WORDS]), V::from_words(&[taken[1]; WORDS])];
            let mut clashes = V::splat(0);
            for row in 0..LAST_ROWS {
                for direction in 0..2 {
                    let shift = rows[row][direction] as i32;
                    let diagonal = V::from_words(&columns[row]).shift_words_left(shift);
                    clashes = clashes.or(sets[direction].and(diagonal));
                    sets[direction] = sets[direction].or(diagonal);
                }
            }
            out.push_chosen(sets, clashes.words_avoiding(u32::MAX) & in_use);
        }
    }
}

/// Order number `order` picks among the columns that are left by its digits in base 4, 3, 2, 1.
fn all_orders(columns: u32) -> Orders {
    let mut orders = Orders::default();
    for order in 0..24 {
        let (mut left, mut digits) = (columns, order);
        for (row, words) in orders[order / WORDS].iter_mut().enumerate() {
            let choices = LAST_ROWS - row;
            let column = lines::each(left).nth(digits % choices).unwrap_or(0);
            words[order % WORDS] = 1 << column;
            left ^= 1 << column;
            digits /= choices;
        }
    }
    orders
}
