//! Guesses the sizes of tables, and the effort of joining them.

use crate::four_color::big::DIGIT_BITS;
use crate::four_color::graph::Graph;
use crate::four_color::{tables::MOST_TILED_COLORS, Effort};

/// The patterns are tabulated up to so many regions, and so many borders among them.
const WIDEST: usize = 64;
const BORDER_COUNTS: usize = 128;

/// Real maps have fewer colorings than if their borders were independent, by about this power.
const CROWDING: f64 = 0.85;

/// That guess falls below 0 on a dense map, but each region is taken to add this many bits.
const LEAST_BITS: f64 = 0.1;

/// A walk's effort for each term, each product of digits, and each digit of the new table.
const WALKED_TERM: Effort = 10.0;
const WALKED_PRODUCT: Effort = 0.3;
const WALKED_DIGIT: Effort = 2.0;

/// That of tiles: to begin, for each product of digits, and for each entry or digit that they read.
/// To write one takes twice as much.
const TILED_START: Effort = 3e4;
const TILED_PRODUCT: Effort = 0.05;
const TILED_ENTRY: Effort = 3.0;
const TILED_DIGIT: Effort = 0.3;

/// A product is made in blocks, which a thin matrix leaves partly empty. At worst that adds so many
/// terms for each entry of the larger input, and of the smaller.
const PADDING: (f64, f64) = (3.0, 20.0);

/// With so many digits in one join's tables, a plan needs about the default memory. It does not
/// follow the limit, so that the memory which a refusal names is enough for the same plan.
const ROOMY_DIGITS: f64 = 3.6e8;

/// A join that is far past that counts for this many times its effort.
const MOST_STRAIN: f64 = 100.0;

/// Some regions, and the borders among them.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub regions: u32,
    pub borders: u32,
}

/// What a join has to do.
pub struct Work {
    /// All its regions, and those that it keeps.
    pub all: Extent,
    pub kept: Extent,
    pub inputs: [Table; 2],
}

/// A table's entries, and the digits of each.
#[derive(Clone, Copy)]
pub struct Table {
    pub entries: f64,
    pub digits: f64,
}

pub struct Estimator {
    pub colors: usize,
    patterns: Vec<[f64; BORDER_COUNTS]>,
    /// The digits that a count gains with each border inside its piece.
    pub digits_per_border: f64,
}

impl Estimator {
    pub fn new<const W: usize>(graph: &Graph<W>, colors: usize) -> Estimator {
        // Stirling's numbers: the patterns with each number of colors, as regions are added.
        let (mut by_colors, mut patterns) = (vec![1.0], vec![[1.0; BORDER_COUNTS]]);
        for regions in 1..=graph.len().min(WIDEST) {
            let with = |used: usize| {
                by_colors[used - 1] + used as f64 * by_colors.get(used).unwrap_or(&0.0)
            };
            by_colors = [0.0].into_iter().chain((1..=regions.min(colors)).map(with)).collect();
            let mut count: f64 = by_colors.iter().sum();
            // A border rules out the patterns in which two regions are as one. Past a few for each
            // region, more borders tell less: a map that has colorings is no random one.
            let kept = (1.0 - patterns[regions - 1][0] / count).max(0.5);
            let mut row = [0.0; BORDER_COUNTS];
            for (borders, patterns) in row.iter_mut().enumerate() {
                *patterns = count.max(1.0);
                count *= if 2 * borders < colors * regions { kept } else { 1.0 };
            }
            patterns.push(row);
        }
        // A region multiplies the count by K, and a border by (K - 1) / K.
        let (regions_each, per_region) =
            (graph.len() as f64 / graph.borders as f64, log2(colors as f64));
        let bits = regions_each * per_region + log2(colors.max(2) as f64 - 1.0) - per_region;
        let digits_per_border =
            (CROWDING * bits).max(LEAST_BITS * regions_each) / DIGIT_BITS as f64;
        Estimator { colors, patterns, digits_per_border }
    }

    /// Past the widest, the figure only has to keep growing.
    #[inline(always)]
    pub fn patterns(&self, Extent { regions, borders }: Extent) -> f64 {
        let (regions, widest) = (regions as usize, self.patterns.len() - 1);
        match self.patterns.get(regions) {
            Some(row) => row[(borders as usize).min(BORDER_COUNTS - 1)],
            None => self.patterns[widest][0] * (regions - widest) as f64,
        }
    }

    /// The efforts of a join by a walk, and by tiles.
    #[inline(always)]
    pub fn efforts(&self, Work { all, kept, inputs: [a, b] }: Work) -> (Effort, Effort) {
        let (terms, entries) = (self.patterns(all), self.patterns(kept));
        let (products, digits) = (a.digits * b.digits, a.digits + b.digits - 1.0);
        let walked =
            terms * (WALKED_TERM + WALKED_PRODUCT * products) + entries * WALKED_DIGIT * digits;
        let (large, small) = if a.entries > b.entries { (a, b) } else { (b, a) };
        // A border between two axes of a tile saves no work: it only fills a matrix with zeros.
        // The summed regions have about one border each among themselves, and the rest cross.
        let crossings = (all.borders - kept.borders).saturating_sub(all.regions - kept.regions);
        let with_zeros = self.patterns(Extent { borders: all.borders - crossings, ..all });
        let padded = with_zeros + PADDING.0 * large.entries + PADDING.1 * small.entries;
        let moved = |table: Table| table.entries * (TILED_ENTRY + TILED_DIGIT * table.digits);
        let moves = moved(a) + moved(b) + 2.0 * moved(Table { entries, digits });
        let tiled = TILED_START + padded * TILED_PRODUCT * products + moves;
        (walked, if self.colors <= MOST_TILED_COLORS { tiled } else { Effort::INFINITY })
    }
}

/// A factor against a join whose tables may not fit, so that a slower tree which fits wins.
#[inline(always)]
pub fn strain(tables: [Table; 3]) -> f64 {
    let digits: f64 = tables.iter().map(|table| table.entries * table.digits).sum();
    if digits < ROOMY_DIGITS {
        return 1.0;
    }
    (digits / ROOMY_DIGITS).powi(3).min(MOST_STRAIN)
}

/// The logarithm of 1 to 1,000, too high by under 0.002, and the same on any machine. A float's
/// bits are nearly its logarithm, and to take a high power first shrinks the error.
pub fn log2(number: f64) -> f64 {
    const POWER: i32 = 64;
    const MOST_ERROR: f64 = 0.087;
    let bits = number.powi(POWER).to_bits() - 1.0_f64.to_bits();
    (bits as f64 / (1_u64 << 52) as f64 + MOST_ERROR) / f64::from(POWER)
}
