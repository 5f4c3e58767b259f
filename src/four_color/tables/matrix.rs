//! Products of matrices of long numbers: the innermost loop of a large count.

use crate::bits::divide_up;
use crate::four_color::big::{DIGIT_BITS, DIGIT_MASK, MOST_PRODUCTS};
use crate::vector::{self, Vector, Work};
use crate::Instructions;

/// A product is made in blocks of so many columns and rows, which fill eight AVX2 registers.
const COLUMNS: usize = 8;
const ROWS: usize = 4;

/// The rows are summed in passes of so many digits, which stay in the first cache. But each pass
/// ends in a carry, so it takes at least so many rows.
const PASS_DIGITS: usize = 512;
const LEAST_DEPTH: usize = 128;

/// One digit of eight neighboring columns. They lie by strip of columns, then row, then digit.
type Eight = [u32; COLUMNS];

#[derive(Default)]
pub struct Matrix {
    eights: Vec<Eight>,
    rows: usize,
    columns: usize,
    /// The digits of each number.
    length: usize,
}

impl Matrix {
    pub fn reset(&mut self, rows: usize, columns: usize, length: usize) {
        self.eights.clear();
        self.eights.resize(divide_up(columns, COLUMNS) * rows * length, [0; COLUMNS]);
        (self.rows, self.columns, self.length) = (rows, columns, length);
    }

    /// The digits of one number.
    #[inline(always)]
    pub fn number(
        &mut self,
        row: usize,
        column: usize,
        length: usize,
    ) -> impl Iterator<Item = &mut u32> {
        let start = (column / COLUMNS * self.rows + row) * length;
        self.eights[start..start + length].iter_mut().map(move |eight| &mut eight[column % COLUMNS])
    }

    fn strips(&self) -> impl Iterator<Item = &[Eight]> {
        self.eights.chunks_exact(self.rows * self.length)
    }

    /// The terms of a product with so many rows and columns, with those that only fill a block.
    pub fn padded(rows: usize, columns: usize) -> usize {
        divide_up(rows, ROWS) * divide_up(columns, COLUMNS) * ROWS * COLUMNS
    }

    /// Becomes the matrix with, in row y and column x, the sum over z of `a[z][y] x b[z][x]`. Those
    /// sums must fit `length` digits.
    pub fn multiply(&mut self, a: &Matrix, b: &Matrix, length: usize, instructions: Instructions) {
        self.reset(divide_up(a.columns, ROWS) * ROWS, b.columns, length);
        vector::run(instructions, Product { a, b, out: self });
    }
}

struct Product<'a> {
    a: &'a Matrix,
    b: &'a Matrix,
    out: &'a mut Matrix,
}

impl Work for Product<'_> {
    type Output = ();

    fn run<V: Vector>(self) {
        let Product { a, b, out } = self;
        let depth = (PASS_DIGITS / (a.length + b.length)).max(LEAST_DEPTH);
        let depth = depth.min(MOST_PRODUCTS / a.length.min(b.length));
        for (b_strip, out_strip) in
            b.strips().zip(out.eights.chunks_exact_mut(out.rows * out.length))
        {
            let halves = a.strips().flat_map(|strip| [(strip, 0), (strip, ROWS)]);
            for ((a_strip, half), block) in
                halves.zip(out_strip.chunks_exact_mut(ROWS * out.length))
            {
                let passes = a_strip.chunks(depth * a.length).zip(b_strip.chunks(depth * b.length));
                for (a_rows, b_rows) in passes {
                    V::enable(
                        #[inline(always)]
                        || add_block::<V>((a_rows, a.length), half, (b_rows, b.length), block),
                    );
                }
            }
        }
    }
}

/// Long multiplication, a digit of the result at a time, for every number of a block at once. The
/// block's rows are the columns of `a` from `half` on.
#[inline(always)]
fn add_block<V: Vector>(
    (a, a_length): (&[Eight], usize),
    half: usize,
    (b, b_length): (&[Eight], usize),
    out: &mut [Eight],
) {
    let (length, mut carries) = (out.len() / ROWS, [[0; COLUMNS]; ROWS]);
    for place in 0..length {
        let mut sums = [V::splat(0); ROWS];
        for first in (place + 1).saturating_sub(b_length)..a_length.min(place + 1) {
            let (mut i, mut j) = (first, place - first);
            while i < a.len() && j < b.len() {
                for row in 0..ROWS {
                    sums[row] = sums[row].add_wide_products(&b[j], a[i][(half & ROWS) + row]);
                }
                (i, j) = (i + a_length, j + b_length);
            }
        }
        for row in 0..ROWS {
            let digits = &mut out[row * length + place];
            for (column, sum) in sums[row].to_wide().into_iter().enumerate() {
                let sum = sum + carries[row][column] + u64::from(digits[column]);
                digits[column] = (sum & DIGIT_MASK) as u32;
                carries[row][column] = sum >> DIGIT_BITS;
            }
        }
    }
}

/// The greatest digits, in more rows than a word can sum without a carry.
#[test]
fn a_deep_product_carries() {
    let mut factor = Matrix::default();
    factor.reset(3000, 1, 2);
    factor.eights.fill([DIGIT_MASK as u32; COLUMNS]);
    for instructions in crate::instructions::available() {
        let mut product = Matrix::default();
        product.multiply(&factor, &factor, 5, instructions);
        let digits = product.number(0, 0, 5).zip((0..).step_by(DIGIT_BITS));
        let found: u128 = digits.map(|(digit, shift)| u128::from(*digit) << shift).sum();
        assert_eq!(found, 3000 * ((1_u128 << (2 * DIGIT_BITS)) - 1).pow(2));
    }
}
