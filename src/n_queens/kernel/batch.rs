//! Counts a query's partners among 512 members at once.
//!
//! Each member has one bit of a vector. The query's rest is cut into *fields* of five diagonals,
//! and a table gives, for each value of a field, the members that avoid those diagonals:
//!
//! ```text
//! the rest       00100      10010      00001      01000
//!                  |          |          |          |
//! partners  =   members  &  members  &  members  &  members  &  those that avoid the key
//! ```

use super::placements::{Diagonals, Placements};
use super::seating::{Seating, MOST_PICKS};
use super::transpose::transpose;
use crate::vector::Vector;

/// Wider fields save look-ups, but take longer to tabulate and spill out of the first cache.
pub const FIELD_BITS: usize = 5;
const FIELD_VALUES: usize = 1 << FIELD_BITS;

pub struct Batch<V, const FIELDS: usize> {
    tables: [[V; FIELD_VALUES]; FIELDS],
    /// For each diagonal in the key's direction, the members that take it.
    takers: [V; 32],
    present: V,
    picks: [V; MOST_PICKS],
}

impl<V: Vector, const FIELDS: usize> Batch<V, FIELDS> {
    /// Each pick costs every query a little. Only boards past 20 have lanes long enough for three.
    pub const PICKS: usize = match (V::REACH, FIELDS) {
        (1, _) => 1,
        (_, 0..=4) => 2,
        _ => MOST_PICKS,
    };

    pub fn new() -> Self {
        let none = V::splat(0);
        Batch {
            tables: [[none; FIELD_VALUES]; FIELDS],
            takers: [none; 32],
            present: none,
            picks: [none; MOST_PICKS],
        }
    }

    /// Takes on the seated members, for queries whose key is in this direction.
    pub fn load(&mut self, members: &Placements, direction: usize, seating: &Seating) {
        transpose(&members.sets[1 - direction], &seating.starts, &mut self.takers);
        V::enable(
            #[inline(always)]
            || {
                for field in 0..FIELDS {
                    tabulate(&mut self.tables[field], &self.takers[field * FIELD_BITS..]);
                }
                self.present = V::from_bytes(seating.present);
                for pick in 0..Self::PICKS {
                    self.picks[pick] = V::from_bytes(seating.picks[pick]);
                }
            },
        );
        transpose(&members.sets[direction], &seating.starts, &mut self.takers);
    }

    /// The members that avoid these diagonals of the key's direction.
    #[inline(always)]
    pub fn avoiding(&self, mut diagonals: Diagonals) -> V {
        let mut avoiders = self.present;
        while diagonals != 0 {
            avoiders = avoiders.and_not(self.takers[diagonals.trailing_zeros() as usize]);
            diagonals &= diagonals - 1;
        }
        avoiders
    }

    /// Adds to each lane of `sums` how many of its `candidates` avoid the rest: 24 at most.
    #[inline(always)]
    pub fn add_partners(&self, mut sums: V, candidates: V, rest: Diagonals) -> V {
        let mut partners = candidates;
        for field in 0..FIELDS {
            let value = (rest >> (field * FIELD_BITS)) as usize % FIELD_VALUES;
            partners = partners.and(self.tables[field][value]);
        }
        let by_byte = partners.count_ones();
        for pick in 0..Self::PICKS {
            sums = sums.add_bytes(by_byte.pick(self.picks[pick]));
        }
        sums
    }
}

/// Each diagonal doubles the table: its new half is the old one without that diagonal's takers.
#[inline(always)]
fn tabulate<V: Vector>(table: &mut [V; FIELD_VALUES], takers: &[V]) {
    table[0] = V::splat(u8::MAX);
    for (bit, &takers) in takers.iter().enumerate().take(FIELD_BITS) {
        for value in 0..1 << bit {
            table[1 << bit | value] = table[value].and_not(takers);
        }
    }
}
