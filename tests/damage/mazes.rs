//! Mazes in every format.

use crate::common::generate::Random;
use crate::{fixed, line, pick, Line};
use classic_search::maze::{self, Maze};
use classic_search::Arrival;

pub const FORMATS: &[&str] = &[
    "digits unsized",
    "digits unsized nested",
    "digits",
    "digits square",
    "digits flat",
    "digits several",
    "digits marked unsized",
    "picture unsized",
    "picture marked",
    "picture marked walled unsized",
    "spaces marked walled unsized",
    "spaces marked walled several",
    "drawing marked walled unsized",
    "drawing unsized",
];

/// A maze with a path.
fn random_maze(format: &str, random: &mut Random) -> Maze {
    let (rows, margin) = (4 + random.below(9), usize::from(format.contains("walled")));
    let columns = if format.contains("square") { rows } else { 4 + random.below(9) };
    loop {
        let is_inside = |row: usize, column: usize| {
            (margin..rows - margin).contains(&row) && (margin..columns - margin).contains(&column)
        };
        let walls = (0..rows * columns)
            .map(|cell| !is_inside(cell / columns, cell % columns) || random.below(4) == 0)
            .collect();
        let mut cell = || (random.below(rows), random.below(columns));
        let (start, goal) = if format.contains("marked") {
            (cell(), cell())
        } else {
            ((0, 0), (rows - 1, columns - 1))
        };
        let maze = Maze { columns, walls, start, goal };
        if start != goal && maze::shortest_path(maze.clone()).is_some() {
            return maze;
        }
    }
}

pub fn write(format: &str, random: &mut Random) -> (Vec<Line>, String) {
    let has = |tag: &str| format.split(' ').any(|own| own == tag);
    let mazes: Vec<Maze> =
        (0..if has("several") { 3 } else { 1 }).map(|_| random_maze(format, random)).collect();
    let ([open, wall], layout) = match format.split(' ').next() {
        Some("digits") if has("nested") => (["0", "1"], pick(&[" [@, @],", "{@,@},"], random)),
        Some("digits") if has("marked") => (["0", "1"], pick(&["@ @", "@@", "@,@"], random)),
        Some("digits") => (
            ["0", "1"],
            pick(&["@ @", "@@", "@,@", "@;@", "@\t@", "\"@\",\"@\"", "@.0, @.0,"], random),
        ),
        Some("picture") => ([".", "#"], pick(&["@@", "@ @", "\"@@\","], random)),
        Some("spaces") => ([" ", "#"], pick(&["@@", "  @@ "], random)),
        _ => ([".", "#"], "@ @"),
    };
    let (mut lines, goal) = (Vec::new(), pick(&["E", "G", "F"], random));
    for maze in &mazes {
        let mut cells: Vec<&str> =
            maze.walls.iter().map(|&is_wall| if is_wall { wall } else { open }).collect();
        let mut draw = |(row, column), symbol| cells[row * maze.columns + column] = symbol;
        maze::shortest_path(maze.clone())
            .unwrap()
            .cells()
            .filter(|_| has("drawing"))
            .for_each(|cell| draw(cell, "*"));
        if has("marked") {
            draw(maze.start, "S");
            draw(maze.goal, goal);
        }
        let size = &[maze.rows(), maze.columns][usize::from(has("square"))..];
        lines.extend((!has("unsized")).then(|| line("@ @", size)));
        let width = if has("flat") { pick(&[1, cells.len()], random) } else { maze.columns };
        lines.extend(cells.chunks(width).map(|row| line(layout, row)));
    }
    if has("nested") {
        lines = [vec![fixed("[")], lines, vec![fixed("]")]].concat();
    }
    (lines, format!("{mazes:?}"))
}

pub fn read(text: &str) -> Result<String, String> {
    let mut mazes = Vec::new();
    let read = maze::read(text.as_bytes(), None, None, |arrival| {
        if let Arrival::Case(reading) = arrival {
            mazes.push(reading.maze);
        }
        Ok(())
    });
    read.map(|()| format!("{mazes:?}")).map_err(|error| error.to_string())
}
