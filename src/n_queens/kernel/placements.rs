//! A growing row of placements, stored so that a vector can handle 16 at a time.

use crate::vector::{Vector, WORDS};

/// Room for up to this many placements is worth keeping from tile to tile: half a megabyte.
const KEPT_ROOM: usize = 1 << 16;

/// A set of diagonals of one color and one direction, a bit for each.
pub type Diagonals = u32;

/// A *placement* is some queens of one color that do not attack one another. All that matters of
/// it is the diagonals that it takes, so it is two sets: the rising ones and the falling ones.
#[derive(Default)]
pub struct Placements {
    /// For each direction, the sets of all the placements, and then room for one more vector.
    pub sets: [Vec<Diagonals>; 2],
    pub len: usize,
}

impl Placements {
    /// Makes room for this many more, and a vector beyond them.
    #[inline(always)]
    pub fn reserve(&mut self, more: usize) {
        let room = self.len + more + WORDS;
        if self.sets[0].len() < room {
            self.grow(room);
        }
    }

    /// Drops the placements, and their room if it is large.
    pub fn shrink(&mut self) {
        if self.sets[0].len() > KEPT_ROOM {
            *self = Placements::default();
        }
    }

    #[cold]
    fn grow(&mut self, room: usize) {
        for sets in &mut self.sets {
            sets.resize(room + room / 8, 0);
        }
    }

    #[inline(always)]
    pub fn push(&mut self, placement: [Diagonals; 2]) {
        self.reserve(1);
        self.sets[0][self.len] = placement[0];
        self.sets[1][self.len] = placement[1];
        self.len += 1;
    }

    /// Appends the chosen ones of 16 placements. There must be room for them.
    #[inline(always)]
    pub fn push_chosen<V: Vector>(&mut self, placements: [V; 2], chosen: u16) {
        let len = self.len;
        placements[0].write_chosen(chosen, room_at(&mut self.sets[0], len));
        placements[1].write_chosen(chosen, room_at(&mut self.sets[1], len));
        self.len = len + chosen.count_ones() as usize;
    }

    /// Fills the last vector with placements that take every diagonal, and so pass no test.
    #[inline(always)]
    pub fn seal(&mut self) {
        for sets in &mut self.sets {
            *room_at(sets, self.len) = [Diagonals::MAX; WORDS];
        }
    }

    /// Becomes those of the sealed `wider` that take none of these diagonals, in the same order.
    #[inline(always)]
    pub fn narrow<V: Vector>(&mut self, wider: &Placements, direction: usize, avoided: Diagonals) {
        self.len = 0;
        self.reserve(wider.len);
        let [rising, falling] = &mut self.sets;
        let (tested, other) = if direction == 0 { (rising, falling) } else { (falling, rising) };
        let (other, tested) = (&mut other[..tested.len()], &mut tested[..]);
        let mut len = 0;
        for (a, b) in wider.vectors::<V>(direction).zip(wider.vectors::<V>(1 - direction)) {
            let chosen = a.words_avoiding(avoided);
            a.write_chosen(chosen, room_at(tested, len));
            b.write_chosen(chosen, room_at(other, len));
            len += chosen.count_ones() as usize;
        }
        self.len = len;
        self.seal();
    }

    /// The sets of one direction, 16 at a time.
    #[inline(always)]
    pub fn vectors<V: Vector>(&self, direction: usize) -> impl Iterator<Item = V> + '_ {
        let sets = self.sets[direction][..self.len + WORDS - 1].chunks_exact(WORDS);
        sets.map(
            #[inline(always)]
            |words| V::from_words(words.try_into().expect("16 words")),
        )
    }
}

#[inline(always)]
pub fn room_at(words: &mut [u32], start: usize) -> &mut [u32; WORDS] {
    (&mut words[start..start + WORDS]).try_into().expect("16 words")
}
