//! Joins two tables by matrix products.
//!
//! A step's places fall into three *axes* and the rest: those that the left table keeps for itself,
//! those that the right one does, those that are summed over, and those that both keep. Fix the
//! colors of the rest, and what is left is a *tile*:
//!
//! ```text
//! new[right][left] += the sum, over `summed`, of  right[summed][right] x left[summed][left]
//! ```
//!
//! More places are fixed, until a tile fits the processor's cache. The fixed ones go through their
//! patterns, and the others through all their colorings. If the fixed ones leave u colors unused,
//! that does each term u! times, so from u = 3 still more are fixed.

use super::axes::{Axis, Cuts};
use super::matrix::Matrix;
use super::scan::{Request, Scan};
use super::shape::{before, Coloring, Places};
use super::{Join, Ranker, ONE};
use crate::four_color::big::{DIGIT_BITS, DIGIT_MASK};
use crate::{bits, Instructions};

/// A tile lists colorings and not patterns, which with more colors than this are too many.
pub const MOST_TILED_COLORS: usize = 7;

/// A tile with more digits than this in a matrix is cut further, whatever was guessed. So the
/// matrices and the lists of their entries take no more than these bytes.
const MOST_DIGITS: usize = 1_500_000;
pub const TILE_BYTES: f64 = 64e6;

/// A table of more digits than this is not in the processor's cache.
const CACHED_DIGITS: usize = 1 << 20;

/// The memory that is used again from tile to tile.
#[derive(Default)]
pub struct Workshop {
    pub instructions: Instructions,
    scan: Scan,
    left: Axis,
    right: Axis,
    summed: Axis,
    factors: [Matrix; 2],
    product: Matrix,
}

/// The places that are fixed, and their colors.
#[derive(Clone, Copy, Default)]
struct Tile {
    known: Places,
    coloring: Coloring,
}

impl Workshop {
    pub(super) fn join(&mut self, mut join: Join) {
        join.inputs.sort_by_key(|input| std::cmp::Reverse(input.digits.len()));
        let (kept, [left, right]) = (before(join.kept), join.inputs);
        let axes = [
            kept & left.places & !right.places,
            kept & !left.places,
            before(join.shape.around.len()) & !kept,
        ];
        [self.left.places, self.right.places, self.summed.places] = axes;
        let cuts = Cuts::new(join.shape, axes, [left.length, right.length]);
        self.fix(&mut join, &cuts, Tile::default());
    }

    /// Adds this tile to the new table, if need be by cutting it into smaller ones.
    fn fix(&mut self, join: &mut Join, cuts: &Cuts, tile: Tile) {
        let (shape, depth) = (join.shape, tile.known.count_ones() as usize);
        let is_ready =
            depth >= cuts.plenty || depth >= cuts.enough && tile.coloring.used + 2 >= shape.colors;
        if is_ready && self.measure(join, tile) {
            return self.multiply(join, tile);
        }
        let place = cuts.order[depth];
        for color in bits::each(shape.choices(tile.coloring, place, tile.known)) {
            let coloring = shape.with(tile.coloring, place, color);
            self.fix(join, cuts, Tile { known: tile.known | 1 << place, coloring });
        }
    }

    /// Lists the axes, and says whether the matrices are small enough.
    fn measure(&mut self, join: &Join, tile: Tile) -> bool {
        for axis in [&mut self.left, &mut self.right, &mut self.summed] {
            self.scan.list(&tile.request(join, ONE.ranker, 0, [0, axis.places]).of_all_colorings());
            axis.number(
                &self.scan,
                join.shape.colors.pow((axis.places & !tile.known).count_ones()),
            );
        }
        let (left, right, summed) = (self.left.len, self.right.len, self.summed.len);
        let matrices = [
            (summed, left, join.inputs[0].length),
            (summed, right, join.inputs[1].length),
            (left, right, join.length),
        ];
        matrices
            .iter()
            .all(|&(rows, columns, length)| Matrix::padded(rows, columns) * length <= MOST_DIGITS)
    }

    fn multiply(&mut self, join: &mut Join, tile: Tile) {
        let Workshop { instructions, scan, left, right, summed, factors, product } = self;
        let terms = left.len * right.len * summed.len;
        if terms == 0 {
            return;
        }
        for ((input, axis), matrix) in join.inputs.iter().zip([&*left, &*right]).zip(&mut *factors)
        {
            let request =
                tile.request(join, input.ranker, input.places, [summed.places, axis.places]);
            scan.list(&request.of_all_colorings());
            matrix.reset(summed.len, axis.len, input.length);
            unrolled!(input.length, |length| gather(
                scan,
                input.digits,
                length,
                (summed, axis),
                matrix
            ));
        }
        // A block is wider than it is high, so the product is made in whichever way fills it
        // better.
        let (mut rows, mut columns) = ((&*left, &factors[0]), (&*right, &factors[1]));
        if Matrix::padded(right.len, left.len) < Matrix::padded(left.len, right.len) {
            (rows, columns) = (columns, rows);
        }
        let length = join.length;
        product.multiply(rows.1, columns.1, length, *instructions);
        scan.list(&tile.request(
            join,
            join.ranker,
            before(join.kept),
            [rows.0.places, columns.0.places],
        ));
        unrolled!(length, |length| scatter(
            scan,
            join.output,
            length,
            (rows.0, columns.0),
            product
        ));
        join.odometer.add(terms / (1..=join.shape.colors - tile.coloring.used).product::<usize>());
    }
}

impl Tile {
    /// Asks for a table's entries, by one coloring of each pattern.
    fn request<'a>(
        self,
        join: &Join<'a>,
        ranker: &'a Ranker,
        places: Places,
        axes: [Places; 2],
    ) -> Request<'a> {
        let (Tile { known, coloring }, [rows, columns]) =
            (self, axes.map(|axis| axis & !self.known));
        Request { shape: join.shape, ranker, places, rows, columns, known, coloring }
    }
}

#[inline(always)]
fn to_fetch(digits: &[u32], length: usize) -> Option<(*const u32, usize)> {
    (digits.len() > CACHED_DIGITS).then_some((digits.as_ptr(), length))
}

/// Copies the listed entries from a table into a matrix.
#[inline(always)]
fn gather(
    scan: &Scan,
    digits: &[u32],
    length: usize,
    (rows, columns): (&Axis, &Axis),
    matrix: &mut Matrix,
) {
    scan.for_each(
        to_fetch(digits, length),
        #[inline(always)]
        |entry, row, column| {
            let number =
                matrix.number(rows.numbers[row] as usize, columns.numbers[column] as usize, length);
            number
                .zip(&digits[entry.rank * length..][..length])
                .for_each(|(copy, &digit)| *copy = digit);
        },
    );
}

/// Adds a matrix to the listed entries of a table.
#[inline(always)]
fn scatter(
    scan: &Scan,
    digits: &mut [u32],
    length: usize,
    (rows, columns): (&Axis, &Axis),
    matrix: &mut Matrix,
) {
    scan.for_each(
        to_fetch(digits, length),
        #[inline(always)]
        |entry, row, column| {
            let number =
                matrix.number(rows.numbers[row] as usize, columns.numbers[column] as usize, length);
            let mut sum = 0;
            for (digit, added) in digits[entry.rank * length..][..length].iter_mut().zip(number) {
                sum = (sum >> DIGIT_BITS)
                    + u64::from(*digit)
                    + u64::from(*added) * u64::from(entry.ways);
                *digit = (sum & DIGIT_MASK) as u32;
            }
        },
    );
}
