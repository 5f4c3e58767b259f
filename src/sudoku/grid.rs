//! Cells, units and weights.

/// The cells row by row, with 0 for an empty one.
pub type Grid = [u8; 81];

/// What each cell's digit is multiplied by.
pub type Weights = [[u8; 9]; 9];

/// The table of Tongji 2016 P4.
pub const TONGJI: Weights = [
    [1, 1, 1, 1, 1, 1, 1, 1, 1],
    [1, 3, 3, 3, 1, 3, 3, 3, 1],
    [1, 3, 6, 3, 6, 3, 6, 3, 1],
    [1, 3, 3, 3, 1, 3, 3, 3, 1],
    [1, 1, 1, 1, 1, 1, 1, 1, 1],
    [1, 1, 1, 1, 1, 1, 1, 1, 1],
    [1, 1, 1, 9, 1, 9, 1, 1, 1],
    [1, 1, 1, 1, 1, 1, 1, 1, 1],
    [1, 1, 1, 1, 1, 1, 1, 1, 1],
];

/// The table of NOIP 2009: 10 in the center, falling to 6 at the edge.
pub const TARGET: Weights = [
    [6, 6, 6, 6, 6, 6, 6, 6, 6],
    [6, 7, 7, 7, 7, 7, 7, 7, 6],
    [6, 7, 8, 8, 8, 8, 8, 7, 6],
    [6, 7, 8, 9, 9, 9, 8, 7, 6],
    [6, 7, 8, 9, 10, 9, 8, 7, 6],
    [6, 7, 8, 9, 9, 9, 8, 7, 6],
    [6, 7, 8, 8, 8, 8, 8, 7, 6],
    [6, 7, 7, 7, 7, 7, 7, 7, 6],
    [6, 6, 6, 6, 6, 6, 6, 6, 6],
];

/// The digits of any completion add up to this.
pub const DIGIT_SUM: i32 = 9 * 45;

/// The sum of weight x digit.
///
/// ```
/// use classic_search::sudoku::{score, TARGET};
/// let mut grid = [0; 81];
/// grid[40] = 7;
/// assert_eq!(score(&grid, &TARGET), 70);
/// ```
#[inline]
pub fn score(grid: &Grid, weights: &Weights) -> i32 {
    let mut flat = [0; 81];
    flat.chunks_exact_mut(9).zip(weights).for_each(|(flat, row)| flat.copy_from_slice(row));
    flat.iter().zip(grid).map(|(&weight, &digit)| i32::from(weight) * i32::from(digit)).sum()
}

/// The 27 units are numbered: the rows, then the columns, then the boxes.
pub const fn units_of(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

/// The cells of each unit.
pub static UNITS: [[usize; 9]; 27] = {
    let (mut units, mut cell) = ([[0; 9]; 27], 0);
    while cell < 81 {
        let [row, column, square] = units_of(cell);
        units[row][cell % 9] = cell;
        units[column][cell / 9] = cell;
        units[square][cell / 9 % 3 * 3 + cell % 3] = cell;
        cell += 1;
    }
    units
};
