//! What is timed.

use crate::common::generate::{self, Grid, Random};
use crate::common::{known, oracle, scratch::Scratch};
use classic_search::Instructions;
use std::{fs, rc::Rc};

/// How a case's output is checked.
#[derive(Clone)]
pub enum Answer {
    /// The short file is quick enough to give the answer, and is timed.
    Short,
    Known(String),

    Residue(u128),
    /// Where there is no second opinion, a check of what `--show` prints, which returns what should
    /// be printed without it.
    Shown(Rc<dyn Fn(&str) -> String>),
}

#[derive(Clone)]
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

impl Case {
    fn with(&self, options: &str) -> Case {
        let arguments = self.arguments.iter().cloned().chain(options.split(' ').map(String::from));
        let name = format!("{} {options}", self.name);
        Case { name, arguments: arguments.collect(), is_for_peers: false, ..self.clone() }
    }

    fn answering(self, answer: impl Into<String>) -> Case {
        Case { answer: Answer::Known(answer.into()), ..self }
    }

    /// Itself, and a row for each lesser set of instructions.
    fn on_every_path(self) -> Vec<Case> {
        let is_lesser =
            |&set: &Instructions| set.or_lesser() == set && set < Instructions::default();
        let lesser = Instructions::ALL.into_iter().rev().filter(is_lesser);
        let rows: Vec<Case> = lesser.map(|set| self.with(&format!("--vectors {set}"))).collect();
        [vec![self], rows].concat()
    }
}

fn file(path: &str) -> String {
    fs::read_to_string(path).expect("the samples are in place")
}

pub fn of(program: &str, scratch: &Scratch) -> Vec<Case> {
    match program {
        "four_color" => four_color(),
        "maze" => maze(),
        "n_queens" => n_queens(),
        "sudoku" => sudoku(scratch),
        _ => [4, 8].map(|n| case(format!("n = {n}"), format!("{n}\n"), Answer::Short)).to_vec(),
    }
}

fn four_color() -> Vec<Case> {
    let mut cases = vec![
        case(
            "statement, 8 regions",
            file("samples/four_color/codevs-p1116/statement.in"),
            Answer::Short,
        ),
        case(
            "planted, 100 regions",
            file("samples/four_color/luogu-p2819/planted-100-in-4.in"),
            Answer::Short,
        ),
        case(
            "48 states and DC",
            file("examples/usa49.txt"),
            Answer::Known("25623183458304\n".into()),
        ),
    ];
    for (width, height) in [(2, 1000), (4, 500), (7, 70), (10, 10), (12, 12)] {
        let map =
            generate::map(width * height, &generate::grid_borders(width, height), &mut Random(1));
        cases.push(case(
            format!("grid {width} x {height}"),
            map,
            Answer::Residue(oracle::grid_colorings(width, height)),
        ));
    }
    let shown = |name: &str, regions: usize, borders: generate::Borders, colors: usize| {
        let input =
            generate::border_list(regions, &borders).replacen('\n', &format!(" {colors}\n"), 1);
        let check =
            move |output: &str| oracle::shown_count(output, regions, &borders, colors) + "\n";
        case(format!("{name}, {colors} colors"), input, Answer::Shown(Rc::new(check)))
    };
    let triangles = |side| generate::triangle_borders(side, side, &mut Random(1));
    cases.extend(shown("triangles 15 x 15", 225, triangles(15), 4).on_every_path());
    cases.extend([6, 1000].map(|colors| shown("triangles 9 x 9", 81, triangles(9), colors)));
    cases.push(shown(
        "dense, 2000 regions",
        2000,
        generate::planted_borders(2000, 100_000, 4, &mut Random(1)),
        4,
    ));
    cases
}

fn maze() -> Vec<Case> {
    let mut cases = vec![case("statement, 5 x 5", file("samples/maze/poj-3984.in"), Answer::Short)];
    for side in [632, 2000] {
        let mazes = [
            ("scattered", generate::scattered_maze(side, side, 30, &mut Random(1))),
            ("carved", generate::carved_maze(side, &mut Random(1))),
            ("winding", generate::winding_maze(side)),
            ("open", generate::scattered_maze(side, side, 0, &mut Random(1))),
        ];
        cases.extend(
            mazes.map(|(kind, maze)| case(format!("{kind} {side} x {side}"), maze, Answer::Short)),
        );
    }
    let plain = generate::scattered_maze(2000, 2000, 30, &mut Random(1));
    let picture = plain.replace(' ', "").replace('0', ".").replace('1', "#");
    let brackets = plain.lines().map(|row| format!("[{}],\n", row.replace(' ', ", "))).collect();
    for (form, input) in [("a picture", picture), ("brackets", brackets)] {
        let case = case(
            format!("scattered 2000 x 2000, {form}"),
            input,
            Answer::Known(oracle::path(&plain)),
        );
        cases.push(Case { is_for_peers: false, ..case });
    }
    cases.push(case("100,000 of 2 x 2", "2 2\n0 1\n0 0\n".repeat(100_000), Answer::Short));
    cases
}

fn n_queens() -> Vec<Case> {
    let known = |n: usize| {
        case(format!("n = {n}"), format!("{n}\n"), Answer::Known(oracle::lines([known::QUEENS[n]])))
    };
    let alone = |n: usize| Case { arguments: vec!["--threads".into(), "1".into()], ..known(n) };
    let mut cases: Vec<Case> =
        [8, 13, 15].map(|n| Case { answer: Answer::Short, ..known(n) }).to_vec();
    cases.extend((14..=20).map(alone));
    cases.extend((14..=20).map(|n| alone(n).with("--vectors avx2")));
    cases.extend([alone(18).with("--vectors portable"), known(20).with("--threads 2")]);
    cases.extend([known(14).with("--search dfs"), known(14).with("--search bfs")]);
    cases.push(alone(18).with("--unique").answering(oracle::lines([known::UNIQUE_QUEENS[18]])));
    cases.push(
        known(13).with("--list all").answering(oracle::short::n_queens::list(13, usize::MAX)),
    );
    cases
}

fn sudoku(scratch: &Scratch) -> Vec<Case> {
    let tongji = oracle::named_weights()[0].1;
    let batch = |name: String, grids: Vec<Grid>, weights: Grid| {
        let input = generate::grid_lines(&grids);
        let check = move |output: &str| {
            oracle::lines(oracle::shown_grids(output, &grids, &weights).iter().map(|best| best.0))
        };
        case(name, input, Answer::Shown(Rc::new(check)))
    };
    let mut cases = vec![case(
        "NOIP sample",
        file("samples/sudoku/vijos-tongji/noip-grid-1.in"),
        Answer::Short,
    )];
    for clues in [30, 24] {
        let (puzzles, solutions) = generate::puzzles(clues, 20_000, &mut Random(1));
        let puzzles = batch(format!("20,000 puzzles of {clues}+ clues"), puzzles, tongji);
        cases.push(puzzles.with("--solve").answering(generate::grid_lines(&solutions)));
        cases.extend(puzzles.on_every_path());
    }
    for clues in (0..=30).step_by(5) {
        // Half of them are sure to be solvable.
        let random = &mut Random(clues as u64);
        let pair =
            |_| [generate::solvable_grid(clues, random), generate::random_grid(clues, random)];
        cases.push(batch(
            format!("100 grids of {clues} clues"),
            (0..50).flat_map(pair).collect(),
            tongji,
        ));
    }
    let hard = known::HARD_GRIDS.map(|(grid, ..)| generate::grid_of(grid));
    cases
        .extend(batch(format!("{} hard grids", hard.len()), hard.to_vec(), tongji).on_every_path());
    for kind in generate::TABLE_KINDS {
        let random = &mut Random(1);
        let weights = generate::table(kind, random);
        let file = scratch.write(kind, oracle::lines(weights)).display().to_string();
        let grids = (0..=30).map(|clues| generate::solvable_grid(clues, random)).collect();
        let case = batch(format!("31 grids, weights: {kind}"), grids, weights);
        cases.push(Case { arguments: vec!["--weights".into(), file], is_for_peers: false, ..case });
    }
    cases
}
