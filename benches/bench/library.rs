//! The library's calls, inside this process.

use crate::common::generate::{self, Random};
use classic_search::{four_color, maze, n_queens, sudoku, superprime};
use std::time::Instant;

/// A call is made again until it has had this long, and its best time is kept.
const SECONDS_PER_CALL: f64 = 0.3;

/// `call` must say that its answer is as expected, which also keeps it from being left out.
fn time(name: &str, call: impl Fn() -> bool) {
    let (began, mut best) = (Instant::now(), f64::INFINITY);
    while began.elapsed().as_secs_f64() < SECONDS_PER_CALL {
        let start = Instant::now();
        assert!(call(), "a wrong answer from {name}");
        best = best.min(start.elapsed().as_secs_f64());
    }
    println!("{:<48}{:>9.4} ms", format!("library: {name}"), best * 1e3);
}

pub fn print(program: &str) {
    let random = &mut Random(2);
    match program {
        "four_color" => {
            let (borders, settings) =
                (generate::grid_borders(3, 3), four_color::Settings::default());
            time("count, grid 3 x 3", || {
                four_color::count(9, &borders, &settings).unwrap().count == "9612"
            });
        }
        "maze" => {
            let open = maze::Maze {
                columns: 2000,
                walls: vec![false; 2000 * 2000],
                start: (0, 0),
                goal: (1999, 1999),
            };
            time("shortest_path, open 2000 x 2000", || {
                maze::shortest_path(open.clone()).unwrap().steps.len() == 2 * 1999
            });
        }
        "n_queens" => {
            let settings = n_queens::Settings { threads: Some(1), ..Default::default() };
            for n in [8, 12, 16] {
                let is_right = || {
                    n_queens::count(n, &settings).unwrap()
                        == crate::common::known::QUEENS[n as usize]
                };
                time(&format!("count, n = {n}"), is_right);
            }
        }
        "sudoku" => {
            let (puzzles, solutions) = generate::puzzles(24, 1000, random);
            for count in [1, 1000] {
                let last = Some(sudoku::Solution::One(solutions[count - 1]));
                time(&format!("solve, {count} at once"), || {
                    sudoku::solve(&puzzles[..count], Default::default()).pop() == last
                });
            }
        }
        _ => time("with_digits(8)", || superprime::with_digits(8).len() == 5),
    }
}
