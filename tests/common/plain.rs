//! Textbook solvers: the oracles of the tests, and the baseline of the benchmark.

use std::collections::VecDeque;

/// A program's answer to clean input, spaced and without a maze's size line.
pub fn answer(program: &str, input: &str) -> String {
    let numbers = |text: &str| -> Vec<usize> {
        text.split_whitespace().map(|value| value.parse().unwrap()).collect()
    };
    let lines: Vec<String> = match program {
        "four_color" => {
            let values = numbers(input);
            let matrix: Vec<&[usize]> = values[1..].chunks(values[0]).collect();
            vec![colorings(&matrix, &mut Vec::new()).to_string()]
        }
        "maze" => {
            let path = shortest_path(&input.lines().map(numbers).collect::<Vec<_>>());
            path.iter().map(|(row, column)| format!("({row}, {column})")).collect()
        }
        "n_queens" => {
            numbers(input).iter().map(|n| queens((1 << n) - 1, 0, 0, 0).to_string()).collect()
        }
        "sudoku" => {
            let grids = numbers(input);
            grids
                .chunks(81)
                .map(|grid| best_score(&mut grid.to_vec(), tongji).to_string())
                .collect()
        }
        "superprime" => numbers(input)
            .iter()
            .flat_map(|&n| superprimes(0, n))
            .map(|prime| prime.to_string())
            .collect(),
        _ => panic!("{program} has no plain solver"),
    };
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}

fn colorings(matrix: &[&[usize]], colors: &mut Vec<u8>) -> u64 {
    let region = colors.len();
    if region == matrix.len() {
        return 1;
    }
    let mut count = 0;
    for color in 0..4 {
        if (0..region).all(|other| matrix[region][other] == 0 || colors[other] != color) {
            colors.push(color);
            count += colorings(matrix, colors);
            colors.pop();
        }
    }
    count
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

/// Breadth first, trying right, up, down and left. Empty if there is no path.
fn shortest_path(walls: &[Vec<usize>]) -> Vec<(usize, usize)> {
    let (rows, columns) = (walls.len(), walls[0].len());
    let mut parents = vec![vec![None; columns]; rows];
    let mut queue = VecDeque::from([(0_usize, 0_usize)]);
    while let Some((row, column)) = queue.pop_front() {
        let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        for (r, c) in [(row, column + 1), (up, column), (row + 1, column), (row, left)] {
            if r < rows
                && c < columns
                && (r, c) != (0, 0)
                && walls[r][c] == 0
                && parents[r][c].is_none()
            {
                parents[r][c] = Some((row, column));
                queue.push_back((r, c));
            }
        }
    }
    let exit = parents[rows - 1][columns - 1].map(|_| (rows - 1, columns - 1));
    let mut path: Vec<_> = std::iter::successors(exit, |&(r, c)| parents[r][c]).collect();
    path.reverse();
    path
}

/// The three-mask backtracker, with no symmetry.
fn queens(all: u32, columns: u32, rightward: u32, leftward: u32) -> u64 {
    if columns == all {
        return 1;
    }
    let (mut safe, mut count) = (all & !(columns | rightward | leftward), 0);
    while safe != 0 {
        let queen = safe & safe.wrapping_neg();
        safe ^= queen;
        count += queens(all, columns | queen, (rightward | queen) << 1, (leftward | queen) >> 1);
    }
    count
}

fn superprimes(prefix: u32, digits: usize) -> Vec<u32> {
    if digits == 0 {
        return vec![prefix];
    }
    let is_prime = |&n: &u32| n > 1 && (2..).take_while(|d| d * d <= n).all(|d| n % d != 0);
    let primes = (10 * prefix + 1..10 * prefix + 10).filter(is_prime);
    primes.flat_map(|prime| superprimes(prime, digits - 1)).collect()
}

/// A table of weights, as a function of the cell.
pub type Weights = fn(usize) -> usize;

pub fn tongji(cell: usize) -> usize {
    match (cell / 9, cell % 9) {
        (2, 2 | 4 | 6) => 6,
        (1..=3, 1..=3 | 5..=7) => 3,
        (6, 3 | 5) => 9,
        _ => 1,
    }
}

pub fn target(cell: usize) -> usize {
    10 - (cell / 9).abs_diff(4).max((cell % 9).abs_diff(4))
}

pub fn score(grid: &[usize], weights: Weights) -> i32 {
    (0..81).map(|cell| weights(cell) * grid[cell]).sum::<usize>() as i32
}

/// The digits that no other cell of the row, column or box has.
pub fn allowed(grid: &[usize], cell: usize) -> impl Iterator<Item = usize> {
    let (row, column) = (cell / 9, cell % 9);
    let square = |i: usize| (row / 3 * 3 + i / 3) * 9 + column / 3 * 3 + i % 3;
    let peers = (0..9).flat_map(|i| [9 * row + i, 9 * i + column, square(i)]);
    let used = peers.filter(|&peer| peer != cell).fold(0, |used, peer| used | 1 << grid[peer]);
    (1..=9).filter(move |digit| used >> digit & 1 == 0)
}

pub fn has_clash(grid: &[usize]) -> bool {
    (0..81).any(|cell| grid[cell] != 0 && allowed(grid, cell).all(|digit| digit != grid[cell]))
}

/// Visits every completion, always filling the cell with the fewest digits.
pub fn best_score(grid: &mut [usize], weights: Weights) -> i32 {
    fn complete(grid: &mut [usize], weights: Weights) -> i32 {
        let empty = (0..81).filter(|&cell| grid[cell] == 0);
        let cell = match empty.min_by_key(|&cell| allowed(grid, cell).count()) {
            Some(cell) => cell,
            None => return score(grid, weights),
        };
        let mut best = -1;
        for digit in allowed(grid, cell) {
            grid[cell] = digit;
            best = best.max(complete(grid, weights));
        }
        grid[cell] = 0;
        best
    }
    if has_clash(grid) {
        -1
    } else {
        complete(grid, weights)
    }
}

/// Reads what `sudoku --show` printed, and checks each shown grid against its givens and score.
pub fn shown_grids(output: &str, grids: &[Vec<usize>], weights: Weights) -> Vec<(i32, Vec<usize>)> {
    let mut values = output.split_whitespace();
    let shown = grids.iter().map(|givens| {
        let printed: i32 = values.next().unwrap().parse().unwrap();
        let cells = values.by_ref().take(if printed < 0 { 0 } else { 81 });
        let grid: Vec<usize> = cells.map(|digit| digit.parse().unwrap()).collect();
        if printed >= 0 {
            assert!(!grid.contains(&0) && !has_clash(&grid), "{grid:?} is not a solved grid");
            assert!(
                (0..81).all(|cell| [0, grid[cell]].contains(&givens[cell])),
                "{givens:?} lost a clue"
            );
            assert_eq!(score(&grid, weights), printed);
        }
        (printed, grid)
    });
    let shown = shown.collect();
    assert_eq!(values.next(), None);
    shown
}
