//! A step's regions as *places* from 0, and their patterns.

use super::tiles::MOST_TILED_COLORS;
use crate::bits;

/// A set of places, and one of colors, a bit for each.
pub type Places = u64;
pub type Colors = u32;

/// The colors of some places, packed into a number. They are the first `used` colors.
#[derive(Clone, Copy, Default)]
pub struct Coloring {
    pub packed: u128,
    pub used: usize,
}

pub struct Shape {
    /// Each place's neighbors.
    pub around: Vec<Places>,
    pub colors: usize,
    /// The bits of a place in a coloring.
    width: usize,
}

/// The places before this one.
#[inline(always)]
pub fn before(place: usize) -> Places {
    Places::MAX.checked_shr(64 - place as u32).unwrap_or(0)
}

/// The places that some regions have in a longer, ascending list.
pub fn places(some: &[usize], all: &[usize]) -> Places {
    some.iter()
        .filter_map(|region| all.binary_search(region).ok())
        .fold(0, |set, place| set | 1 << place)
}

impl Shape {
    /// `None` if a coloring does not fit its number: past 64 regions with four colors, or 25 with
    /// any.
    pub fn new(neighbors: &[Vec<usize>], regions: &[usize], colors: usize) -> Option<Shape> {
        // A pattern has no more colors than places, but a tile lists colorings in all of them.
        let width = colors
            .min(regions.len().max(MOST_TILED_COLORS))
            .max(4)
            .next_power_of_two()
            .trailing_zeros() as usize;
        (width * regions.len() <= 128).then(|| {
            let around =
                regions.iter().map(|&region| places(&neighbors[region], regions)).collect();
            Shape { around, colors, width }
        })
    }

    #[inline(always)]
    pub fn color(&self, coloring: Coloring, place: usize) -> usize {
        (coloring.packed >> (self.width * place % 128)) as usize & ((1 << self.width) - 1)
    }

    #[inline(always)]
    pub fn with(&self, coloring: Coloring, place: usize, color: usize) -> Coloring {
        let packed = coloring.packed | (color as u128) << (self.width * place % 128);
        Coloring { packed, used: coloring.used.max(color + 1) }
    }

    /// The colors that these places have.
    #[inline(always)]
    pub fn taken(&self, coloring: Coloring, places: Places) -> Colors {
        let mut taken = 0;
        for place in bits::each(places) {
            taken |= 1 << self.color(coloring, place);
        }
        taken
    }

    /// The colors in use, and one more if there is one. To try only these gives each pattern once.
    #[inline(always)]
    pub fn palette(&self, coloring: Coloring) -> Colors {
        (1 << self.colors.min(coloring.used + 1)) - 1
    }

    /// Those of the palette that a place may take, when the `known` places have their colors.
    #[inline(always)]
    pub fn choices(&self, coloring: Coloring, place: usize, known: Places) -> Colors {
        self.palette(coloring) & !self.taken(coloring, self.around[place] & known)
    }

    /// The bits of a coloring that belong to these places.
    pub fn mask(&self, places: Places) -> u128 {
        bits::each(places)
            .fold(0, |mask, place| mask | ((1 << self.width) - 1) << (self.width * place))
    }
}
