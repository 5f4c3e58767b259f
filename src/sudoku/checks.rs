//! Grids that the lanes can finish hardly ever need prices or branching, so these tests force both.

use super::candidates::Candidates;
use super::lanes::{self, Limits};
use super::{priced, score, solve, solve_within, Grid, Solution, Weights};
use crate::bits::scramble;
use crate::instructions;
use std::array::from_fn;

fn draw(seed: u64, place: usize) -> usize {
    scramble(scramble(seed << 32 | place as u64)) as usize
}

/// Some clues of one solved grid. In every third, one clue is then changed.
fn grids() -> Vec<Grid> {
    let solved = |cell: usize| ((cell / 9 * 3 + cell / 27 + cell) % 9 + 1) as u8;
    let grid = |seed: u64| {
        let mut grid = from_fn(|cell| {
            solved(cell) * u8::from(draw(seed, cell) % 100 < 38 + seed as usize % 20)
        });
        grid[draw(seed, 81) % 81] = if seed % 3 == 0 { 5 } else { 0 };
        grid
    };
    (0..240).map(grid).collect()
}

#[test]
fn branching_without_dives_matches_the_lanes() {
    let no_limits = Limits { fewest_clues: 0, guesses: u32::MAX, completions: u32::MAX };
    for (seed, instructions) in (0..).zip(instructions::available()) {
        let weights: Weights = from_fn(|row| {
            from_fn(|column| (draw(seed, 9 * row + column) % [256, 3, 10][seed as usize % 3]) as u8)
        });
        let mut search = priced::Search::new(&weights, instructions);
        search.guesses = 0;
        for (grid, outcome) in
            grids().iter().zip(lanes::search(&grids(), &weights, no_limits, instructions))
        {
            let [found, expected] = [search.best(Candidates::new(grid)), outcome.best]
                .map(|best| best.map(|best| score(&best, &weights)));
            assert_eq!(found, expected);
        }
    }
}

#[test]
fn prices_solve_as_the_lanes_do() {
    let expected = solve(&grids(), Default::default());
    assert!(expected.contains(&Solution::None) && expected.contains(&Solution::Several));
    assert_eq!(solve_within(0, &grids(), Default::default()), expected);
    let by_prices =
        grids().into_iter().map(|grid| super::solve_by_prices(&grid, Default::default()));
    assert!(by_prices.eq(expected));
}

#[test]
fn a_cell_above_9_leaves_no_completion() {
    let grid = from_fn(|cell| if cell == 7 { 200 } else { 0 });
    assert_eq!(solve(&[grid], Default::default()), [Solution::None]);
    assert_eq!(super::best(&[grid], &super::TONGJI, Default::default()), [None]);
}
