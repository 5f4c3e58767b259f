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
use crate::vector::Vector;

/// Wider fields save look-ups, but take longer to tabulate and spill out of the first cache.
pub const FIELD_BITS: usize = 5;
const FIELD_VALUES: usize = 1 << FIELD_BITS;

/// What the queries of one node need of the members.
#[derive(Clone, Copy)]
pub struct Needs {
    /// That of their keys.
    pub direction: usize,
    /// Whether any key goes beyond the node's stem.
    pub has_longer_keys: bool,
    /// The diagonal at which the first field begins.
    pub first_diagonal: usize,
}

pub struct Batch<V, const FIELDS: usize> {
    tables: [[V; FIELD_VALUES]; FIELDS],
    /// For each diagonal in the key's direction, the members that take it.
    pub takers: [V; 32],
    pub present: V,
    pub picks: [V; MOST_PICKS],
}

impl<V: Vector, const FIELDS: usize> Batch<V, FIELDS> {
    /// Whole bytes for the diagonals in the fields, and for one more.
    const DIAGONALS: usize =
        if FIELDS * FIELD_BITS < 24 { (FIELDS * FIELD_BITS / 8 + 1) * 8 } else { 32 };

    pub fn new() -> Self {
        let (none, all) = (V::splat(0), V::splat(u8::MAX));
        Batch {
            tables: [[all; FIELD_VALUES]; FIELDS],
            takers: [none; 32],
            present: none,
            picks: [none; MOST_PICKS],
        }
    }

    /// Takes on one batch of the seated members.
    pub fn load(&mut self, members: &Placements, needs: Needs, seating: &Seating, batch: usize) {
        V::enable(
            #[inline(always)]
            || {
                let firsts = seating.members(batch);
                for (ours, picks) in self.picks.iter_mut().zip(seating.picks::<V>(batch)) {
                    *ours = V::from_bytes(picks);
                }
                V::transpose(
                    &members.sets[1 - needs.direction],
                    &firsts,
                    &mut self.takers[..Self::DIAGONALS],
                );
                for field in 0..FIELDS {
                    tabulate(
                        &mut self.tables[field],
                        &self.takers[needs.first_diagonal % 2 + field * FIELD_BITS..],
                    );
                }
                if needs.has_longer_keys {
                    V::transpose(
                        &members.sets[needs.direction],
                        &firsts,
                        &mut self.takers[..Self::DIAGONALS],
                    );
                }
                self.present = before_marks(&self.takers[..Self::DIAGONALS]);
            },
        );
    }

    /// For each lane, how many of its `candidates` avoid the rest: 24 at most.
    #[inline(always)]
    pub fn partners(&self, candidates: V, picks: &[V], rest: Diagonals) -> V {
        let mut partners = candidates;
        for field in 0..FIELDS {
            let value = (rest >> (field * FIELD_BITS)) as usize % FIELD_VALUES;
            partners = partners.and(self.tables[field][value]);
        }
        let by_byte = partners.count_ones();
        let mut sums = by_byte.pick(picks[0]);
        for &pick in &picks[1..] {
            sums = sums.add_bytes(by_byte.pick(pick));
        }
        sums
    }
}

/// The members of each byte that come before the mark of its lane's end, which takes no diagonal.
#[inline(always)]
fn before_marks<V: Vector>(takers: &[V]) -> V {
    let mut members = V::splat(0);
    for &takers in takers {
        members = members.or(takers);
    }
    // A 0 spreads to the higher bits of its byte: by one place, then two, then four.
    for by in [1, 2, 4] {
        members = members.and(members.shift_words_left(by).or(V::splat((1 << by) - 1)));
    }
    members
}

/// Each diagonal doubles the table: its new half is the old one without that diagonal's takers.
#[inline(always)]
fn tabulate<V: Vector>(table: &mut [V; FIELD_VALUES], takers: &[V]) {
    for (bit, &takers) in takers.iter().enumerate().take(FIELD_BITS) {
        for value in 0..1 << bit {
            table[1 << bit | value] = table[value].and_not(takers);
        }
    }
}
