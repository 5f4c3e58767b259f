//! Second opinions on answers: the textbook solutions, and checks for where those cannot go.

#[path = "../../examples"]
pub mod textbook {
    pub mod four_color;
    pub mod maze;
    pub mod n_queens;
    pub mod sudoku;
    pub mod superprime;
}

use textbook::{four_color, maze, n_queens, sudoku, superprime};

/// A program's answer to clean input, spaced and without a maze's size line.
pub fn answer(program: &str, input: &str) -> String {
    let numbers = || input.split_whitespace().map(|value| value.parse::<usize>().unwrap());
    match program {
        "four_color" => lines([four_color::answer(input)]),
        "maze" => {
            let path = maze::shortest_path(&maze::read_walls(input));
            lines(path.iter().map(|(row, column)| format!("({row}, {column})")))
        }
        "n_queens" => lines(numbers().map(|n| n_queens::solutions(n as u32))),
        "sudoku" => {
            let mut cells: Vec<usize> = numbers().collect();
            lines(cells.chunks_mut(81).map(|grid| sudoku::best_score(grid, &sudoku::WEIGHTS)))
        }
        "superprime" => lines(numbers().flat_map(superprime::superprimes)),
        _ => panic!("{program} has no textbook solution"),
    }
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

/// The weights of NOIP 2009: 10 in the center, falling to 6 at the edge.
pub fn target_weights() -> Vec<usize> {
    (0..81_usize).map(|cell| 10 - (cell / 9).abs_diff(4).max((cell % 9).abs_diff(4))).collect()
}

/// Reads what `sudoku --show` printed, and checks each shown grid against its givens and score.
pub fn shown_grids(
    output: &str,
    grids: &[Vec<usize>],
    weights: &[usize],
) -> Vec<(i32, Vec<usize>)> {
    let mut values = output.split_whitespace();
    let shown = grids.iter().map(|givens| {
        let printed: i32 = values.next().unwrap().parse().unwrap();
        let cells = values.by_ref().take(if printed < 0 { 0 } else { 81 });
        let grid: Vec<usize> = cells.map(|digit| digit.parse().unwrap()).collect();
        if printed >= 0 {
            assert!(
                !grid.contains(&0) && !sudoku::has_clash(&grid),
                "{grid:?} is not a solved grid"
            );
            assert!(
                (0..81).all(|cell| [0, grid[cell]].contains(&givens[cell])),
                "{givens:?} lost a clue"
            );
            assert_eq!(sudoku::score(&grid, weights), printed);
        }
        (printed, grid)
    });
    let shown = shown.collect();
    assert_eq!(values.next(), None);
    shown
}
