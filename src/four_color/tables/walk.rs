//! Joins two tables by visiting every term. The kept places come first, so the entries of the new
//! table are finished one after another, in their order.

use super::ranker::Cursor;
use super::shape::{before, Coloring};
use super::Join;
use crate::bits;
use crate::four_color::big::{self, MOST_PRODUCTS};

pub(super) fn join(mut join: Join) {
    join.inputs.sort_by_key(|input| std::cmp::Reverse(input.length));
    let [long, short] = join.inputs.map(|input| input.length);
    let length = join.length.max(long + short);
    let sums = vec![0; length * (join.shape.around.len() - join.kept + 1)];
    let most_terms = MOST_PRODUCTS / short;
    let mut walk =
        Walk { join, sums, length, most_terms, terms: 0, entry: 0, kept_colors: 0, levels: 1 };
    walk.visit(0, Coloring::default(), &[Cursor::default(); 2]);
}

struct Walk<'a> {
    join: Join<'a>,
    /// A term in which the summed places bring new colors stands for every choice of those. So the
    /// current entry has a sum, of `length` words, at each *level*: each number of new colors.
    sums: Vec<u64>,
    length: usize,
    levels: usize,
    kept_colors: usize,
    /// The terms since the sums were carried, and how many they can take.
    terms: usize,
    most_terms: usize,
    entry: usize,
}

impl Walk<'_> {
    fn visit(&mut self, place: usize, coloring: Coloring, cursors: &[Cursor; 2]) {
        let (shape, is_entry) = (self.join.shape, place == self.join.kept);
        if is_entry {
            self.kept_colors = coloring.used;
        }
        if place == shape.around.len() {
            self.add_term(coloring.used, cursors);
        } else {
            let is_last = place + 1 == shape.around.len() && place >= self.join.kept;
            for color in bits::each(shape.choices(coloring, place, before(place))) {
                let step = |side: usize| match self.join.inputs[side] {
                    input if input.places >> place & 1 != 0 => {
                        input.ranker.step(cursors[side], color)
                    }
                    _ => cursors[side],
                };
                let cursors = [step(0), step(1)];
                match is_last {
                    true => self.add_term(coloring.used.max(color + 1), &cursors),
                    false => self.visit(place + 1, shape.with(coloring, place, color), &cursors),
                }
            }
        }
        if is_entry {
            self.finish_entry();
        }
    }

    #[inline(always)]
    fn add_term(&mut self, used: usize, cursors: &[Cursor; 2]) {
        // The very last color leaves no choice, and needs no level.
        let level = used.min(self.join.shape.colors - 1).saturating_sub(self.kept_colors);
        self.levels = self.levels.max(level + 1);
        let count = |side: usize| {
            let input = &self.join.inputs[side];
            &input.digits[cursors[side].rank * input.length..][..input.length]
        };
        big::add_product(&mut self.sums[level * self.length..], count(0), count(1));
        self.terms += 1;
        if self.terms == self.most_terms {
            self.sums.chunks_mut(self.length).take(self.levels).for_each(big::carry);
            self.join.odometer.add(std::mem::take(&mut self.terms));
        }
    }

    /// Folds each level into the one below, times the choices for its new color, by Horner's rule.
    #[inline(always)]
    fn finish_entry(&mut self) {
        for level in (1..self.levels).rev() {
            let (below, sums) = self.sums[(level - 1) * self.length..].split_at_mut(self.length);
            let choices = (self.join.shape.colors - self.kept_colors - (level - 1)) as u64;
            big::carry(&mut sums[..self.length]);
            for (below, sum) in below.iter_mut().zip(sums) {
                *below += choices * std::mem::take(sum);
            }
        }
        let (sums, length) = (&mut self.sums[..self.length], self.join.length);
        big::carry(sums);
        // Any sums past the entry's digits are 0.
        for (digit, sum) in self.join.output[self.entry * length..][..length].iter_mut().zip(sums) {
            *digit = std::mem::take(sum) as u32;
        }
        (self.entry, self.levels) = (self.entry + 1, 1);
    }
}
