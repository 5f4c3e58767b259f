//! Lists the entries of a table that lie in one tile, each with its row and column there.
//!
//! The list is a tree with a level for each place. Its lower levels repeat, so each entry is a
//! *head* plus a *tail*, and a list of tails is made once for many heads.

use super::ranker::{Cursor, Ranker};
use super::shape::{before, Coloring, Colors, Places, Shape};
use crate::bits::{self, QuickMap};
use crate::instructions;
use std::ops::Range;

/// A row's or a column's *code* is its colors as the digits of a number, which must fit these bits.
pub const CODE_BITS: usize = 16;

/// Of five free places, so many belong to the heads.
const HEADS_IN_FIVE: usize = 3;

/// What to list.
pub struct Request<'a> {
    pub shape: &'a Shape,
    pub ranker: &'a Ranker,
    /// The table's places.
    pub places: Places,
    /// The places that vary along the rows and along the columns. They need not be the table's.
    pub rows: Places,
    pub columns: Places,
    /// The other places' colors.
    pub known: Places,
    pub coloring: Coloring,
}

impl Request<'_> {
    /// With every color in use, the palette holds nothing back.
    pub fn of_all_colorings(mut self) -> Self {
        self.coloring.used = self.shape.colors;
        self
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub rank: usize,
    /// The row's code, above the column's.
    pub codes: u32,
    /// The choices of the colors that the tile uses and the table does not.
    pub ways: u32,
}

#[derive(Default)]
pub struct Scan {
    levels: Vec<Level>,
    /// The first level of the tails, and the bits of a coloring that they depend on.
    cut: usize,
    needed: u128,
    heads: Vec<(Entry, Range<usize>)>,
    tails: Vec<Entry>,
    known_tails: QuickMap<(Cursor, u128, usize), Range<usize>>,
}

#[derive(Clone, Copy)]
struct Level {
    place: usize,
    is_in_table: bool,
    /// The colors that the known places allow, and the free places before it that it touches.
    allowed: Colors,
    touched: Places,
    /// What each step of its color adds to the codes.
    stride: u32,
}

impl Scan {
    pub fn list(&mut self, request: &Request) {
        let Request { shape, places, rows, columns, known, coloring, .. } = *request;
        let (free, mut row_stride, mut column_stride) = (rows | columns, 1_u32 << CODE_BITS, 1);
        self.levels.clear();
        for place in bits::each(places | free) {
            let (is_in_table, around) = (places >> place & 1 != 0, shape.around[place]);
            let mut level = Level {
                place,
                is_in_table,
                allowed: 1 << shape.color(coloring, place),
                touched: 0,
                stride: 0,
            };
            if free >> place & 1 != 0 {
                let stride =
                    if rows >> place & 1 != 0 { &mut row_stride } else { &mut column_stride };
                level.allowed = !shape.taken(coloring, around & known);
                (level.touched, level.stride) = (around & free & before(place), *stride);
                *stride = stride.wrapping_mul(shape.colors as u32);
            }
            self.levels.push(level);
        }
        let free_count = free.count_ones() as usize;
        let in_heads = (free_count * HEADS_IN_FIVE / 5).min(free_count.saturating_sub(2));
        let first_of_tails = bits::each(free).nth(in_heads).unwrap_or(0);
        self.cut = self.levels.partition_point(|level| level.place < first_of_tails);
        self.needed =
            shape.mask(self.levels[self.cut..].iter().fold(0, |all, level| all | level.touched));
        self.heads.clear();
        self.tails.clear();
        self.known_tails.clear();
        self.descend::<false>(request, 0, coloring, 0, Cursor::default());
    }

    fn descend<const IS_TAIL: bool>(
        &mut self,
        request: &Request,
        depth: usize,
        coloring: Coloring,
        codes: u32,
        cursor: Cursor,
    ) {
        let (shape, end) = (request.shape, if IS_TAIL { self.levels.len() } else { self.cut });
        if depth == end {
            return self.push::<IS_TAIL>(request, coloring, codes, cursor);
        }
        let level = self.levels[depth];
        // The known places that follow need no call of their own.
        let next = depth
            + 1
            + self.levels[depth + 1..end].iter().take_while(|level| level.stride == 0).count();
        for color in bits::each(
            level.allowed & shape.palette(coloring) & !shape.taken(coloring, level.touched),
        ) {
            let mut cursor =
                if level.is_in_table { request.ranker.step(cursor, color) } else { cursor };
            for known in &self.levels[depth + 1..next] {
                cursor = request.ranker.step(cursor, known.allowed.trailing_zeros() as usize);
            }
            let (coloring, codes) =
                (shape.with(coloring, level.place, color), codes + color as u32 * level.stride);
            match next == end {
                true => self.push::<IS_TAIL>(request, coloring, codes, cursor),
                false => self.descend::<IS_TAIL>(request, next, coloring, codes, cursor),
            }
        }
    }

    #[inline(always)]
    fn push<const IS_TAIL: bool>(
        &mut self,
        request: &Request,
        coloring: Coloring,
        codes: u32,
        cursor: Cursor,
    ) {
        let mut entry = Entry { rank: cursor.rank, codes, ways: 1 };
        if IS_TAIL {
            for used in cursor.named as usize..coloring.used.min(request.shape.colors - 1) {
                entry.ways *= (request.shape.colors - used) as u32;
            }
            self.tails.push(entry);
        } else {
            let tails = self.tails_after(request, coloring, cursor.without_rank());
            self.heads.push((entry, tails));
        }
    }

    fn tails_after(
        &mut self,
        request: &Request,
        coloring: Coloring,
        cursor: Cursor,
    ) -> Range<usize> {
        let key = (cursor, coloring.packed & self.needed, coloring.used);
        if let Some(tails) = self.known_tails.get(&key) {
            return tails.clone();
        }
        let start = self.tails.len();
        self.descend::<true>(request, self.cut, coloring, 0, cursor);
        self.known_tails.insert(key, start..self.tails.len());
        start..self.tails.len()
    }

    /// Shows each entry, and its row's and its column's codes. Given where a table begins and
    /// the digits of its counts, it has those of the next head fetched meanwhile.
    #[inline(always)]
    pub fn for_each(
        &self,
        table: Option<(*const u32, usize)>,
        mut visit: impl FnMut(Entry, usize, usize),
    ) {
        for (place, (head, tails)) in self.heads.iter().enumerate() {
            if let Some(((first, length), (next, tails))) = table.zip(self.heads.get(place + 1)) {
                for tail in &self.tails[tails.clone()] {
                    instructions::prefetch(first.wrapping_add((next.rank + tail.rank) * length));
                }
            }
            for tail in &self.tails[tails.clone()] {
                let codes = (head.codes + tail.codes) as usize;
                visit(
                    Entry { rank: head.rank + tail.rank, ..*tail },
                    codes >> CODE_BITS,
                    codes % (1 << CODE_BITS),
                );
            }
        }
    }
}
