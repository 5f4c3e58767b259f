//! Finds a maze's start and goal.

use super::cells::Sheet;
use super::Reading;
use crate::error::{require, Error, Result};
use crate::maze::{shortest_path, Cell, Maze};

/// Each end is the one that is asked for, or else its mark, or else its corner.
pub fn reading(sheet: Sheet, start: Option<Cell>, goal: Option<Cell>) -> Result<Reading> {
    let (rows, columns) = sheet.shape()?;
    let Sheet { size, walls, starts, goals, stars, .. } = sheet;
    let cell = |place: &usize| (place / columns, place % columns);
    require(starts.len() < 2, "the maze has more than one start S")?;
    require(goals.len() < 2, "the maze has more than one goal E, G or F")?;
    require(starts.len() <= goals.len() || goal.is_some(), "S needs a goal: mark it E, G or F")?;
    require(goals.len() <= starts.len() || start.is_some(), "the goal needs a start: mark it S")?;

    let own_start = starts.first().map_or((0, 0), cell);
    let own_goal = goals.first().map_or((rows - 1, columns - 1), cell);
    let mut maze = Maze { columns, walls, start: own_start, goal: own_goal };
    if !stars.is_empty() {
        let drawn = [stars, starts.clone(), goals.clone()].concat();
        let cause = "each * must be a cell of the shortest path: write # for a wall";
        require(is_shortest_path(&maze, drawn), cause)?;
    }
    (maze.start, maze.goal) = (start.unwrap_or(own_start), goal.unwrap_or(own_goal));
    refuse_if_closed(&maze, "start", maze.start)?;
    refuse_if_closed(&maze, "goal", maze.goal)?;
    Ok(Reading { maze, has_size: size.is_some(), has_marks: starts.len() + goals.len() > 0 })
}

/// In our own drawings `*` is the path. In other people's it is often a wall.
fn is_shortest_path(maze: &Maze, places: Vec<usize>) -> bool {
    let mut is_drawn = vec![false; maze.walls.len()];
    places.iter().for_each(|&place| is_drawn[place] = true);
    shortest_path(maze.clone()).map_or(false, |path| {
        path.steps.len() + 1 == places.len()
            && path.cells().all(|(row, column)| is_drawn[row * maze.columns + column])
    })
}

fn refuse_if_closed(maze: &Maze, end: &str, (row, column): Cell) -> Result<()> {
    let (rows, columns) = (maze.rows(), maze.columns);
    let fault = match maze.is_open((row, column)) {
        true => return Ok(()),
        false if row < rows && column < columns => {
            "a wall: mark S and E, or choose the cells".into()
        }
        false => format!("outside the {rows} x {columns} maze"),
    };
    Err(Error::refusal(format!("the {end} ({row}, {column}) is {fault}")))
}
