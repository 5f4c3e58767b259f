//! A tile's three axes, and the order in which places are taken out of them.

use super::scan::{Scan, CODE_BITS};
use super::shape::{before, Places, Shape};
use crate::bits;

/// The digits in a tile's largest matrix, by a guess. A deep tile does more for each entry that it
/// moves, so it gets so many for each row that it sums over, within these limits.
const ROOM_PER_ROW: f64 = 1000.0;
const ROOM: (f64, f64) = (2e5, 5e5);

/// More rows to sum over than this would not stay in the first cache.
const DEEPEST: f64 = 800.0;

/// A tile this small costs less than to cut it, however much of its work is in vain.
const TRIFLE: f64 = 10_000.0;

/// Numbers the colorings of some places.
#[derive(Default)]
pub struct Axis {
    pub places: Places,
    /// For each code.
    pub numbers: Vec<u32>,
    pub len: usize,
}

impl Axis {
    /// Takes the colorings from a scan's columns, whose codes are below `codes`.
    pub fn number(&mut self, scan: &Scan, codes: usize) {
        self.numbers.resize(codes.max(self.numbers.len()), 0);
        self.len = 0;
        scan.for_each(None, |_, _, code| {
            self.numbers[code] = self.len as u32;
            self.len += 1;
        });
    }
}

/// Every place, in the order in which they are fixed. With the first `enough`, a tile should fit;
/// with the first `plenty`, it should be a trifle.
pub struct Cuts {
    pub order: Vec<usize>,
    pub enough: usize,
    pub plenty: usize,
}

impl Cuts {
    /// The axes are left, right and summed, and the lengths the digits of the left and right
    /// counts.
    pub fn new(shape: &Shape, mut axes: [Places; 3], lengths: [usize; 2]) -> Cuts {
        const SUMMED: usize = 2;
        let shared = before(shape.around.len()) & !(axes[0] | axes[1] | axes[2]);
        let (mut order, mut enough, mut plenty): (Vec<usize>, _, _) =
            (bits::each(shared).collect(), None, None);
        while axes != [0; 3] {
            let free = axes[0] | axes[1] | axes[2];
            let size = |axis: usize| {
                colorings(shape, axes[axis], !free) * *lengths.get(axis).unwrap_or(&1) as f64
            };
            let [left, right, summed] = [0, 1, SUMMED].map(size);
            let largest = (left * right).max(left.max(right) * summed);
            let has_codes = axes.iter().all(|&axis| fits_code(shape, axis));
            if enough.is_none()
                && has_codes
                && largest <= (summed * ROOM_PER_ROW).clamp(ROOM.0, ROOM.1)
            {
                enough = Some(order.len());
                // Tiles that follow one another then lie close together in the tables.
                order.sort_unstable();
            }
            plenty = plenty.or((has_codes && largest <= TRIFLE).then_some(order.len()));

            let urgency = |&axis: &usize| {
                let is_too_deep = axis == SUMMED && enough.is_none() && summed > DEEPEST;
                (axes[axis] != 0, !fits_code(shape, axes[axis]), is_too_deep, size(axis).to_bits())
            };
            let axis = (0..3).max_by_key(urgency).unwrap_or(SUMMED);
            // A border between two axes fills part of a matrix with zeros, so cut there first.
            let crossings = |place: usize| (shape.around[place] & free & !axes[axis]).count_ones();
            let place =
                bits::each(axes[axis]).max_by_key(|&place| (crossings(place), !place)).unwrap_or(0);
            order.push(place);
            axes[axis] ^= 1 << place;
        }
        Cuts { enough: enough.unwrap_or(order.len()), plenty: plenty.unwrap_or(order.len()), order }
    }
}

fn fits_code(shape: &Shape, axis: Places) -> bool {
    (shape.colors as u64).saturating_pow(axis.count_ones()) <= 1 << CODE_BITS
}

/// About how many colorings an axis has, when these places are fixed.
fn colorings(shape: &Shape, axis: Places, fixed: Places) -> f64 {
    let colors = shape.colors as f64;
    let borders = bits::each(axis)
        .map(|place| (shape.around[place] & (fixed | axis & before(place))).count_ones());
    colors.powi(axis.count_ones() as i32) * (1.0 - 1.0 / colors).powi(borders.sum::<u32>() as i32)
}
