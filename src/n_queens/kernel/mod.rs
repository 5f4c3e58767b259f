//! Counts the solutions in a tile: one color's ways times the other's, summed over its cells.
//!
//! A color's ways are its pairs of a member and a query that share no diagonal. To find them:
//!
//! ```text
//! quarter    lists the placements, each as two sets of diagonals     key 0110, rest 1001
//! queries    sorts the queries by key, and `stems` links like keys
//! panel      keeps the members that avoid a key                      those without 0110
//! seating    gives each of them a bit in its lane's byte
//! batch      leaves the bits of those that avoid the rest too        those without 1001
//! counts     adds the bits up by lane, and multiplies the colors
//! ```

mod batch;
#[cfg(test)]
mod checks;
mod counts;
mod panel;
mod placements;
mod quarter;
mod queries;
mod seating;
mod stems;

use crate::bits::divide_up;
use crate::n_queens::tiling::plan::{Color, Tile};
use crate::vector::{self, Vector, Work};
use crate::Instructions;
use batch::FIELD_BITS;
use counts::Counts;
use panel::Panel;
use quarter::{OrderBook, Quarter};
use queries::Queries;
use std::array;
use std::time::Instant;

/// One thread's kernel, whatever its instructions and its number of fields.
pub trait Kernel {
    fn count(&mut self, tile: &Tile) -> u128;

    /// The seconds that `count` would take, judged from a small part of its work.
    fn forecast(&mut self, tile: &Tile) -> f64;
}

/// The fewest fields that hold the diagonals of one direction on which two queens can stand.
pub fn fields(n: u32) -> usize {
    divide_up(n as usize - 1, FIELD_BITS)
}

/// A kernel with at least this many fields.
pub fn new(n: u32, fields: usize, instructions: Instructions) -> Box<dyn Kernel> {
    struct Make(u32, usize);
    impl Work for Make {
        type Output = Box<dyn Kernel>;

        fn run<V: Vector>(self) -> Self::Output {
            match self {
                Make(n, 0..=3) => Box::new(KernelFor::<V, 3>::new(n)),
                Make(n, 4) => Box::new(KernelFor::<V, 4>::new(n)),
                Make(n, 5) => Box::new(KernelFor::<V, 5>::new(n)),
                Make(n, 6) => Box::new(KernelFor::<V, 6>::new(n)),
                Make(n, _) => Box::new(KernelFor::<V, 7>::new(n)),
            }
        }
    }
    vector::run(instructions, Make(n, fields))
}

struct KernelFor<V, const FIELDS: usize> {
    n: u32,
    book: OrderBook,
    panel: Panel<V, FIELDS>,
    /// Every panel of the minor color, and the current one of the major.
    minor: Vec<Counts<V>>,
    major: Counts<V>,
}

impl<V: Vector, const FIELDS: usize> KernelFor<V, FIELDS> {
    fn new(n: u32) -> Self {
        KernelFor {
            n,
            book: OrderBook::new(n),
            panel: Panel::new(),
            minor: Vec::new(),
            major: Counts::new(),
        }
    }
}

impl<V: Vector, const FIELDS: usize> Kernel for KernelFor<V, FIELDS> {
    fn count(&mut self, tile: &Tile) -> u128 {
        let (major, minor) = (&tile.major, &tile.major.opposite(self.n));
        self.minor.resize_with(minor.member_columns.len(), Counts::new);

        let (members, queries) = quarters::<V>(self.n, minor, &self.book);
        for (panel, counts) in self.minor.iter_mut().enumerate() {
            counts.reset(minor.query_lists());
            self.panel.fill(&members, panel);
            self.panel.meet(&queries, counts);
        }
        drop(queries);
        self.panel.shrink();

        let (members, queries) = quarters::<V>(self.n, major, &self.book);
        let mut total = 0;
        for panel in 0..members.column_sets() {
            self.major.reset(major.query_lists());
            self.panel.fill(&members, panel);
            self.panel.meet(&queries, &mut self.major);
            total += product(tile, panel, &self.major, &self.minor);
        }
        // What this tile needed must not add to what the next one does.
        self.panel.shrink();
        self.minor.iter_mut().chain([&mut self.major]).for_each(Counts::shrink);
        total
    }

    fn forecast(&mut self, tile: &Tile) -> f64 {
        let mut seconds = 0.0;
        for color in [&tile.major.opposite(self.n), &tile.major] {
            let start = Instant::now();
            let (members, queries) = quarters::<V>(self.n, color, &self.book);
            seconds += start.elapsed().as_secs_f64();

            // Panels differ, so time one from each half.
            let panels = color.member_columns.len();
            let start = Instant::now();
            for panel in [panels / 4, 3 * panels / 4] {
                self.major.reset(color.query_lists());
                self.panel.fill(&members, panel);
                self.panel.meet(&queries, &mut self.major);
            }
            seconds += start.elapsed().as_secs_f64() * panels as f64 / 2.0;
        }
        seconds
    }
}

/// A color's members, to be listed a panel at a time, and all its queries.
fn quarters<'a, V: Vector>(
    n: u32,
    color: &Color,
    book: &'a OrderBook,
) -> (Quarter<'a>, [Queries; 2]) {
    let queries = queries::by_direction::<V>(n, color, &Quarter::of_queries(n, color, book));
    (Quarter::of_members(n, color, book), queries)
}

/// The solutions in the cells of one panel of the major color.
///
/// In a cell, both colors have their row sets in the same places: the same lane, and the same step
/// in a run of query lists. But the columns change roles, so the cells lie in every minor panel:
///
/// ```text
/// major:  panel p,  the run of lists of query columns q
/// minor:  panel q,  the run of lists of query columns p
/// ```
fn product<V: Vector>(tile: &Tile, panel: usize, major: &Counts<V>, minor: &[Counts<V>]) -> u128 {
    let run = tile.major.query_rows.len();
    let mut total = 0;
    for images in [1, 2, 4, 8].into_iter().filter(|images| tile.images.contains(images)) {
        let is_chosen = |lane| tile.images.get(panel::row_set_in(lane)) == Some(&images);
        let lanes = array::from_fn(|lane| if is_chosen(lane) { u8::MAX } else { 0 });
        V::enable(
            #[inline(always)]
            || {
                for (columns, minor) in minor.iter().enumerate() {
                    let starts = [columns * run, panel * run];
                    total +=
                        u128::from(images) * major.times(minor, starts, run, V::from_bytes(lanes));
                }
            },
        );
    }
    total
}
