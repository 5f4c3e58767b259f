//! A growing row of placements, stored so that a vector can handle 16 at a time.

use crate::vector::{Vector, WORDS};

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

    /// Becomes those of `wider` that take none of these diagonals, in the same order.
    #[inline(always)]
    pub fn narrow<V: Vector>(&mut self, wider: &Placements, direction: usize, avoided: Diagonals) {
        self.len = 0;
        self.reserve(wider.len);
        let [rising, falling] = &mut self.sets;
        let (rising, falling) = (&mut rising[..], &mut falling[..]);
        let mut len = 0;
        for start in (0..wider.len).step_by(WORDS) {
            let chosen = wider.avoiding::<V>(start, direction, avoided);
            wider.vector::<V>(start, 0).write_chosen(chosen, room_at(rising, len));
            wider.vector::<V>(start, 1).write_chosen(chosen, room_at(falling, len));
            len += chosen.count_ones() as usize;
        }
        self.len = len;
    }

    /// A bit for each of the 16 placements from `start` that takes none of these diagonals.
    #[inline(always)]
    pub fn avoiding<V: Vector>(&self, start: usize, direction: usize, avoided: Diagonals) -> u16 {
        let present = (1_u32 << (self.len - start).min(WORDS)) - 1;
        self.vector::<V>(start, direction).words_avoiding(avoided) & present as u16
    }

    #[inline(always)]
    fn vector<V: Vector>(&self, start: usize, direction: usize) -> V {
        V::from_words(self.sets[direction][start..start + WORDS].try_into().expect("16 words"))
    }
}

#[inline(always)]
pub fn room_at(words: &mut [u32], start: usize) -> &mut [u32; WORDS] {
    (&mut words[start..start + WORDS]).try_into().expect("16 words")
}
