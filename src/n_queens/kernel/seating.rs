//! Seats the members of a panel in batches, so that each byte holds members of one lane.
//!
//! After narrowing, a lane may have no member left or several dozen. If each lane kept to its own
//! byte, the longest would set the number of batches, and most bits would stay empty. So the lanes
//! of a section share its bytes. Their members are cut into eights, which are dealt to the batches
//! in turn. Here lanes a, b, c and d have 1, 4, 0 and 3 eights:
//!
//! ```text
//!            bytes       what each lane picks
//! batch 1    a b b d     a: 0   b: 1, 2   d: 3
//! batch 2    b b d d            b: 0, 1   d: 2, 3
//! ```

use super::placements::{room_at, Placements};
use crate::bits::divide_up;
use crate::vector::{Vector, LANES, NOWHERE, WORDS};
use std::array;

/// The most bytes that a lane can have in one batch.
pub const MOST_PICKS: usize = 3;

/// Who sits where. Each eight has a *seat*: seat `s` is byte `s / batches` of batch `s % batches`.
pub struct Seating {
    pub batches: usize,
    /// The most bytes that a lane has in one batch. Each costs every query a little.
    pub picks: usize,
    /// For each seat, its first member. An empty seat may have any, as no lane picks it.
    members: Vec<u32>,
    last_member: u32,
    /// For each lane, its first seat and the one after its last.
    starts: [u32; LANES],
    ends: [u32; LANES],
}

impl Seating {
    pub fn new() -> Seating {
        Seating {
            batches: 0,
            picks: 0,
            members: Vec::new(),
            last_member: 0,
            starts: [0; LANES],
            ends: [0; LANES],
        }
    }

    /// Seats the members in as few batches as give no lane too many bytes in one.
    #[inline(always)]
    pub fn seat<V: Vector>(&mut self, members: &Placements) {
        let firsts = first_members::<V>(members);
        let mut eights = [0; LANES];
        for lane in 0..LANES {
            let without_mark = firsts[lane + 1] - firsts[lane] - 1;
            eights[lane] = (without_mark + 7) / 8;
        }
        let longest_lane = eights.iter().fold(0, |most, &lane| lane.max(most));
        let sections = eights.chunks_exact(V::REACH).map(|lanes| lanes.iter().sum::<u32>());
        let fullest_section = sections.fold(0, u32::max);
        self.batches = divide_up(longest_lane as usize, MOST_PICKS.min(V::REACH))
            .max(divide_up(fullest_section as usize, V::SEATS));
        self.picks = divide_up(longest_lane as usize, self.batches.max(1));
        self.last_member = members.len as u32 - 1;
        if self.members.len() < LANES * self.batches + WORDS {
            self.members.resize(LANES * self.batches + WORDS, 0);
        }

        let seats = &mut self.members[..];
        for section in (0..LANES).step_by(V::REACH) {
            let mut seat = (section * self.batches) as u32;
            for lane in section..section + V::REACH {
                self.starts[lane] = seat;
                self.ends[lane] = seat + eights[lane];
                fill(seats, seat, self.ends[lane], firsts[lane]);
                seat = self.ends[lane];
            }
        }
        // The byte that stands for nowhere gets the last mark of a lane's end, and so no member.
        if V::SEATS < V::REACH {
            seats[V::SEATS * self.batches..][..self.batches].fill(self.last_member);
        }
    }

    /// For each byte of this batch, its first member.
    #[inline(always)]
    pub fn members(&self, batch: usize) -> [u32; LANES] {
        let mut members = [0; LANES];
        for (byte, member) in members.iter_mut().enumerate() {
            *member = self.members[byte * self.batches + batch];
        }
        members.iter_mut().for_each(|member| *member = self.last_member.min(*member));
        members
    }

    /// The bytes of this batch that belong to each lane, counted from the start of their section.
    #[inline(always)]
    pub fn picks<V: Vector>(&self, batch: usize) -> [[u8; LANES]; MOST_PICKS] {
        // The first byte of this batch whose seat is this one or later. A multiplication stands in
        // for the division, and is exact up to 2^21 batches.
        let (inverse, rounding) =
            ((1 << 48) / self.batches as u64 + 1, (self.batches - 1 - batch) as u32);
        let byte_from = |seat: u32| ((u64::from(seat + rounding) * inverse) >> 48) as u8;
        let (mut starts, mut ends) = ([0; LANES], [0; LANES]);
        for lane in 0..LANES {
            (starts[lane], ends[lane]) = (byte_from(self.starts[lane]), byte_from(self.ends[lane]));
        }
        let mut picks = [[0; LANES]; MOST_PICKS];
        for (pick, picks) in picks.iter_mut().enumerate() {
            for lane in 0..LANES {
                let byte = starts[lane] + pick as u8;
                picks[lane] = if byte < ends[lane] { byte % V::REACH as u8 } else { NOWHERE };
            }
        }
        picks
    }
}

/// Gives some seats the eights from this member on, 16 seats at a time. The next lane writes over
/// any that are too many.
#[inline(always)]
fn fill(seats: &mut [u32], mut seat: u32, end: u32, mut member: u32) {
    loop {
        *room_at(seats, seat as usize) = array::from_fn(|i| member + 8 * i as u32);
        (seat, member) = (seat + WORDS as u32, member + 8 * WORDS as u32);
        if seat >= end {
            return;
        }
    }
}

/// Where each lane begins, and one more would. Each ends in a placement without diagonals, which
/// no narrowing removes.
#[inline(always)]
fn first_members<V: Vector>(members: &Placements) -> [u32; 1 + LANES + WORDS] {
    let mut starts = [0; 1 + LANES + WORDS];
    let mut found = 1;
    let mut following: [u32; WORDS] = array::from_fn(|word| word as u32 + 1);
    for sets in members.vectors::<V>(0) {
        let ends = sets.words_avoiding(u32::MAX);
        V::from_words(&following).write_chosen(ends, room_at(&mut starts, found));
        found += ends.count_ones() as usize;
        following.iter_mut().for_each(|word| *word += WORDS as u32);
    }
    starts
}
