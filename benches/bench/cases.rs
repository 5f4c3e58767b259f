//! What is timed.

use crate::common::generate::{self, Random};
use crate::common::oracle::{self, textbook::sudoku::WEIGHTS};
use crate::common::{known, scratch::Scratch};
use std::fs;

/// How a case's output is checked.
pub enum Answer {
    /// The textbook solution is quick enough to give the answer, and is timed.
    Textbook,
    Known(String),
    Residue(u128),
    /// Sparse grids have no second opinion, so check the completions that are shown for them.
    Shown {
        grids: Vec<Vec<usize>>,
        weights: Vec<usize>,
    },
}

pub struct Case {
    pub name: String,
    pub arguments: Vec<String>,
    /// Peers skip the rows that only time one of our options.
    pub is_for_peers: bool,
    pub input: String,
    pub answer: Answer,
}

fn case(name: impl Into<String>, input: impl Into<String>, answer: Answer) -> Case {
    Case {
        name: name.into(),
        arguments: Vec::new(),
        is_for_peers: true,
        input: input.into(),
        answer,
    }
}

fn sample(file: &str) -> String {
    fs::read_to_string(format!("samples/{file}")).expect("the samples are in place")
}

pub fn of(program: &str, scratch: &Scratch) -> Vec<Case> {
    let sizes = |sizes: &[u32]| {
        sizes.iter().map(|n| case(format!("n = {n}"), format!("{n}\n"), Answer::Textbook)).collect()
    };
    match program {
        "four_color" => four_color(),
        "maze" => maze(),
        "n_queens" => sizes(&[8, 13, 15]),
        "sudoku" => sudoku(scratch),
        "superprime" => sizes(&[4, 8]),
        _ => Vec::new(),
    }
}

fn four_color() -> Vec<Case> {
    let grid = |width, height| {
        generate::map(width * height, &generate::grid_borders(width, height), &mut Random(1))
    };
    let mut cases = vec![
        case(
            "statement, 8 regions",
            sample("four_color/codevs-p1116/statement.in"),
            Answer::Textbook,
        ),
        case("grid 4 x 5", grid(4, 5), Answer::Textbook),
        case(
            "48 states and DC",
            sample("four_color/usa49.in"),
            Answer::Known(sample("four_color/usa49.out")),
        ),
    ];
    for (width, height) in [(7, 70), (10, 10), (2, 1000)] {
        let answer = Answer::Residue(oracle::grid_colorings(width, height));
        cases.push(case(format!("grid {width} x {height}"), grid(width, height), answer));
    }
    cases
}

fn maze() -> Vec<Case> {
    let mut cases = vec![case("statement, 5 x 5", sample("maze/poj-3984.in"), Answer::Textbook)];
    for side in [632, 2000] {
        let mazes = [
            ("scattered", generate::scattered_maze(side, side, 30, &mut Random(1))),
            ("carved", generate::carved_maze(side, &mut Random(1))),
            ("winding", generate::winding_maze(side)),
            ("open", generate::scattered_maze(side, side, 0, &mut Random(1))),
        ];
        cases.extend(
            mazes.map(|(kind, maze)| {
                case(format!("{kind} {side} x {side}"), maze, Answer::Textbook)
            }),
        );
    }
    cases
}

pub fn installed_n_queens() -> Vec<Case> {
    let sized = |n: usize, options: &str| {
        let answer = Answer::Known(format!("{}\n", known::QUEENS[n]));
        let threads = if options.contains("--threads") { "" } else { "--threads 1" };
        Case {
            arguments: format!("{options} {threads}")
                .split_whitespace()
                .map(String::from)
                .collect(),
            is_for_peers: options.is_empty(),
            ..case(format!("n = {n} {options}"), format!("{n}\n"), answer)
        }
    };
    let mut cases: Vec<Case> = [8, 12].into_iter().chain(14..=20).map(|n| sized(n, "")).collect();
    cases.extend((14..=20).map(|n| sized(n, "--vectors avx2")));
    cases.extend([sized(18, "--vectors portable"), sized(20, "--threads 2")]);
    cases.extend([sized(14, "--search dfs"), sized(14, "--search bfs")]);
    cases
}

fn sudoku(scratch: &Scratch) -> Vec<Case> {
    let batch = |name: String, grids: Vec<Vec<usize>>, weights: &[usize]| {
        let input = generate::rows(&grids.concat(), 9);
        case(name, input, Answer::Shown { grids, weights: weights.to_vec() })
    };
    let mut cases =
        vec![case("NOIP sample", sample("sudoku/vijos-tongji/noip-grid-1.in"), Answer::Textbook)];
    for clues in (0..=30).step_by(5) {
        // Half of them are sure to be solvable.
        let random = &mut Random(clues as u64);
        let pair =
            |_| [generate::solvable_grid(clues, random), generate::random_grid(clues, random)];
        let case = batch(
            format!("100 grids of {clues} clues"),
            (0..50).flat_map(pair).collect(),
            &WEIGHTS,
        );
        cases.push(if clues >= 25 { Case { answer: Answer::Textbook, ..case } } else { case });
    }
    let hard = known::HARD_GRIDS.map(|(grid, ..)| generate::grid_of(grid));
    cases.push(batch(format!("{} hard grids", hard.len()), hard.to_vec(), &WEIGHTS));
    for kind in generate::TABLE_KINDS {
        let random = &mut Random(1);
        let weights = generate::table(kind, random);
        let file = scratch.write(kind, oracle::lines(&weights)).display().to_string();
        let grids = (0..=30).map(|clues| generate::solvable_grid(clues, random)).collect();
        let case = batch(format!("31 grids, weights: {kind}"), grids, &weights);
        cases.push(Case { arguments: vec!["--weights".into(), file], is_for_peers: false, ..case });
    }
    cases
}
