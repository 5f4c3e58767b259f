//! Second opinions on answers: the short files, and checks for where those cannot go.

#[path = "../../src/bin"]
pub mod short {
    pub mod four_color;
    pub mod maze;
    pub mod n_queens;
    pub mod sudoku;
    pub mod superprime;
}

use super::generate::Grid;
use short::{four_color, maze, n_queens, sudoku, superprime};

pub fn colorings(regions: usize, borders: &[(usize, usize)], colors: usize) -> u128 {
    let mut neighbors = vec![Vec::new(); regions];
    for &(a, b) in borders.iter().filter(|(a, b)| a != b) {
        neighbors[a].push(b);
        neighbors[b].push(a);
    }
    four_color::colorings(&four_color::Map { colors, neighbors }).expect("the count fits")
}

/// The path through spaced rows of 0 and 1, or nothing if there is none.
pub fn path(rows: &str) -> String {
    let walls: Vec<_> =
        rows.lines().map(|row| row.split(' ').map(|cell| cell == "1").collect()).collect();
    let path = maze::shortest_path(&walls).unwrap_or_default();
    lines(path.iter().map(|(row, column)| format!("({row}, {column})")))
}

pub fn queens(sizes: impl IntoIterator<Item = usize>) -> String {
    lines(sizes.into_iter().map(n_queens::count))
}

pub fn best_score(grid: &Grid, weights: &Grid) -> i32 {
    let weights =
        std::array::from_fn(|row| std::array::from_fn(|column| weights[9 * row + column].into()));
    sudoku::best_score(&grid.map(u32::from), &weights).map_or(-1, |score| score as i32)
}

pub fn superprimes(lengths: impl IntoIterator<Item = u64>) -> String {
    lines(lengths.into_iter().flat_map(|digits| superprime::superprimes(0, digits)))
}

pub fn lines(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string() + "\n").collect()
}

/// Counts too large to compute plainly are compared modulo this prime.
pub const PRIME: u128 = (1 << 61) - 1;

pub fn residue(decimal: &str) -> u128 {
    decimal.trim_end().bytes().fold(0, |sum, digit| (10 * sum + u128::from(digit - b'0')) % PRIME)
}

/// The colorings of a grid modulo `PRIME`, by a transfer matrix over the last `width` colors.
pub fn grid_colorings(width: usize, height: usize) -> u128 {
    let mut counts = vec![0; 1 << (2 * width)];
    counts[0] = 1;
    for cell in 0..width * height {
        let mut next = vec![0; counts.len()];
        for (colors, count) in counts.iter().enumerate() {
            let left = (cell % width > 0).then_some(colors % 4);
            let above = (cell >= width).then_some(colors >> (2 * width - 2));
            for color in (0..4).filter(|&color| ![left, above].contains(&Some(color))) {
                let sum = &mut next[(4 * colors + color) % counts.len()];
                *sum = (*sum + count) % PRIME;
            }
        }
        counts = next;
    }
    counts.iter().sum::<u128>() % PRIME
}

/// The short file's two tables.
pub fn named_weights() -> [(&'static str, Grid); 2] {
    let flat = |table: sudoku::Weights| std::array::from_fn(|cell| table[cell / 9][cell % 9] as u8);
    [("tongji", flat(sudoku::TONGJI)), ("target", flat(sudoku::TARGET))]
}

/// Reads what `sudoku --show` printed, and checks each shown grid against its clues and score.
pub fn shown_grids(output: &str, grids: &[Grid], weights: &Grid) -> Vec<(i32, Grid)> {
    let mut values = output.split_whitespace().map(|value| value.parse::<i32>().unwrap());
    let shown = grids.iter().map(|clues| match values.next().unwrap() {
        -1 => (-1, [0; 81]),
        score => {
            let grid: Grid = std::array::from_fn(|_| values.next().unwrap() as u8);
            assert!((0..81).all(|cell| grid[cell] != 0 && [0, grid[cell]].contains(&clues[cell])));
            assert_eq!(best_score(&grid, weights), score, "{grid:?}");
            (score, grid)
        }
    });
    let shown = shown.collect();
    assert_eq!(values.next(), None);
    shown
}

/// Checks what `four_color --show` printed for regions numbered from 1, and returns the count.
pub fn shown_count(
    output: &str,
    regions: usize,
    borders: &[(usize, usize)],
    colors: usize,
) -> String {
    let (count, coloring) = output.split_once('\n').unwrap();
    let color = |(region, line): (usize, &str)| {
        line.strip_prefix(&format!("{region} ")).unwrap().parse().unwrap()
    };
    let coloring: Vec<usize> = (1..).zip(coloring.lines()).map(color).collect();
    assert_eq!(coloring.len(), if count == "0" { 0 } else { regions });
    assert!(coloring.iter().all(|color| (1..=colors).contains(color)));
    assert!(count == "0" || borders.iter().all(|&(a, b)| a == b || coloring[a] != coloring[b]));
    count.into()
}
