//! A count for each query list and lane of a panel, in as few bytes as it needs.
//!
//! The innermost loop adds to a *row* of 64 bytes. Once any of them reaches 128, the row's high
//! halves *spill* into further rows, which are the digits of numbers in base 256:
//!
//! ```text
//! count = byte + 16 x (first digit + 256 x second digit + ...)
//! ```

use crate::vector::Vector;

/// The bits that stay in a byte when it spills.
const KEPT_BITS: u32 = 4;

pub struct Counts<V> {
    /// A row for each query list.
    rows: Vec<V>,
    /// The same for each digit. A digit exists once some count needs it.
    digits: Vec<Vec<V>>,
}

impl<V: Vector> Counts<V> {
    pub fn new() -> Self {
        Counts { rows: Vec::new(), digits: Vec::new() }
    }

    /// Drops the digits.
    pub fn shrink(&mut self) {
        self.digits.clear();
    }

    pub fn reset(&mut self, lists: usize) {
        self.shrink();
        self.rows.clear();
        self.rows.reserve_exact(lists);
        V::enable(
            #[inline(always)]
            || self.rows.resize(lists, V::splat(0)),
        );
    }

    /// The rows, and a way to spill one while they are lent out.
    pub fn lend(&mut self) -> (&mut [V], impl FnMut(usize, &mut V) + '_) {
        let (lists, digits) = (self.rows.len(), &mut self.digits);
        (&mut self.rows, move |list, row: &mut V| spill(digits, lists, list, row))
    }

    /// The rows and the digits, each with the shift that gives it its weight.
    #[inline(always)]
    fn parts(&self) -> impl Iterator<Item = (&Vec<V>, u32)> {
        [(&self.rows, 0)].into_iter().chain(self.digits.iter().zip((KEPT_BITS..).step_by(8)))
    }

    /// Our counts times theirs, summed over the chosen lanes of `length` lists from each start.
    #[inline(always)]
    pub fn times(&self, other: &Self, starts: [usize; 2], length: usize, lanes: V) -> u128 {
        let mut total = 0;
        for (ours, our_shift) in self.parts() {
            for (theirs, their_shift) in other.parts() {
                let sum = dot(&ours[starts[0]..][..length], &theirs[starts[1]..][..length], lanes);
                total += u128::from(sum) << (our_shift + their_shift);
            }
        }
        total
    }
}

#[cold]
#[inline(never)]
fn spill<V: Vector>(digits: &mut Vec<Vec<V>>, lists: usize, list: usize, row: &mut V) {
    V::enable(
        #[inline(always)]
        || {
            let kept = V::splat((1 << KEPT_BITS) - 1);
            let mut carries = row.and_not(kept).shift_words_right(KEPT_BITS as i32);
            *row = row.and(kept);
            for place in 0.. {
                if place == digits.len() {
                    digits.push(vec![V::splat(0); lists]);
                }
                // Add the low seven bits, then the high ones, to see which bytes pass 255.
                let (old, high) = (digits[place][list], V::splat(0x80));
                let low_sums = old.and_not(high).add_bytes(carries);
                digits[place][list] = low_sums.xor(old.and(high));
                let overflows = low_sums.and(old).and(high);
                if !overflows.any_high_byte() {
                    return;
                }
                carries = overflows.shift_words_right(7);
            }
        },
    )
}

/// The sum of the products of the bytes, which fits 32 bits for up to 1,024 rows.
#[inline(always)]
fn dot<V: Vector>(ours: &[V], theirs: &[V], lanes: V) -> u32 {
    let mut sums = V::splat(0);
    for (&ours, &theirs) in ours.iter().zip(theirs) {
        sums = sums.add_products(ours.and(lanes), theirs);
    }
    sums.to_bytes()
        .chunks(4)
        .map(|word| u32::from_le_bytes([word[0], word[1], word[2], word[3]]))
        .sum()
}
