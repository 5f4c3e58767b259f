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

/// The most bytes that a lane can have in one batch.
pub const MOST_PICKS: usize = 3;

/// Who sits where in one batch.
#[derive(Clone)]
pub struct Seating {
    /// For each byte, its first member, and a bit for each member that it has.
    pub starts: [u32; LANES],
    pub present: [u8; LANES],
    /// The bytes that belong to each lane.
    pub picks: [[u8; LANES]; MOST_PICKS],
}

const EMPTY: Seating =
    Seating { starts: [0; LANES], present: [0; LANES], picks: [[NOWHERE; LANES]; MOST_PICKS] };

/// Seats the members in as few batches as give no lane more than `picks` bytes in one.
#[inline(always)]
pub fn seat<V: Vector>(members: &Placements, picks: usize, seatings: &mut Vec<Seating>) {
    let starts = lane_starts::<V>(members);
    let eights = |lane: usize| ((starts[lane + 1] - starts[lane] + 6) / 8) as usize;
    let (mut longest_lane, mut fullest_section) = (0, 0);
    for section in (0..LANES).step_by(V::REACH) {
        let lanes = section..section + V::REACH;
        longest_lane = lanes.clone().map(eights).fold(longest_lane, usize::max);
        fullest_section = lanes.map(eights).sum::<usize>().max(fullest_section);
    }
    let batches = divide_up(longest_lane, picks).max(divide_up(fullest_section, V::REACH));
    seatings.clear();
    seatings.resize(batches, EMPTY);

    for section in (0..LANES).step_by(V::REACH) {
        let (mut batch, mut byte) = (0, section);
        for lane in section..section + V::REACH {
            let (first_batch, mut pick) = (batch, 0);
            let (mut start, end) = (starts[lane], starts[lane + 1] - 1);
            while start < end {
                let seating = &mut seatings[batch];
                seating.starts[byte] = start;
                seating.present[byte] = ((1_u32 << (end - start).min(8)) - 1) as u8;
                seating.picks[pick][lane] = byte as u8;
                start += 8;
                batch += 1;
                byte += usize::from(batch == batches);
                batch = if batch == batches { 0 } else { batch };
                pick += usize::from(batch == first_batch);
            }
        }
    }
}

/// Where each lane begins, and one more would. Each ends in a placement without diagonals, which
/// no narrowing removes.
#[inline(always)]
fn lane_starts<V: Vector>(members: &Placements) -> [u32; 1 + LANES + WORDS] {
    let mut starts = [0; 1 + LANES + WORDS];
    let mut found = 1;
    for start in (0..members.len).step_by(WORDS) {
        let ends = members.avoiding::<V>(start, 0, u32::MAX);
        let mut following = [0; WORDS];
        for (word, following) in following.iter_mut().enumerate() {
            *following = (start + word + 1) as u32;
        }
        V::from_words(&following).write_chosen(ends, room_at(&mut starts, found));
        found += ends.count_ones() as usize;
    }
    starts
}
