//! Sudoku grids in every format.

use crate::common::generate::{solvable_grid, Grid, Random};
use crate::{fixed, line, pick, Line};
use classic_search::{sudoku, Arrival};

pub const FORMATS: &[&str] = &[
    "rows",
    "rows several",
    "rows several titled",
    "rows counted",
    "rows nested",
    "rows several ruled",
    "cells",
    "rows sparse several titled",
    "sheet",
    "sheet sparse",
    "sheet sparse several",
    "sheet several",
    "sheet several gaps",
    "sheet several titled",
    "runs several one-line",
    "runs several one-line labelled",
    "runs several one-line solved",
    "runs counted",
];

const RULES: [&str; 4] = ["------+-------+------", "___|___|___", "---------", "+===+===+===+"];

pub fn write(format: &str, random: &mut Random) -> (Vec<Line>, String) {
    let has = |tag: &str| format.split(' ').any(|own| own == tag);
    let blank =
        if has("sheet") { "" } else { pick(&["0", ".", "0", ".", "_", "X", "-", "*"], random) };
    let layout = match () {
        _ if has("sheet") => pick(&["@,@", "@;@", "@\t@", "@,@,", "\"@\",\"@\""], random),
        _ if has("nested") => "{@, @},",
        _ if has("runs") => "@@",
        _ => pick(&["@ @", "@@", "@,@", "@\t@", "| @ | @ |"], random),
    };
    let rule =
        Some(pick(&RULES, random)).filter(|rule| !rule.starts_with(blank)).unwrap_or(RULES[3]);
    let count = if has("several") || has("counted") { 2 + random.below(10) } else { 1 };
    let (mut lines, mut grids) =
        (Vec::from_iter(has("counted").then(|| line("@@", [count]))), Vec::new());
    for number in 0..count {
        let solution = solvable_grid(81, random);
        let mut grid: Grid = solution.map(|digit| digit * u8::from(random.below(3) == 0));
        // A row may lack clues, unless it would then pass for a gap or a rule.
        for row in (0..9).filter(|row| !has("sparse") || [0, 3].contains(row)) {
            let cell = 9 * row + random.below(9);
            grid[cell] = solution[cell];
        }
        let cells =
            grid.map(|digit| if digit == 0 { blank.to_string() } else { digit.to_string() });
        let digits: String = solution.iter().map(u8::to_string).collect();
        lines.extend(has("titled").then(|| fixed(&format!("Grid {:02}", number + 1))));
        lines.extend(
            (has("gaps") && number > 0)
                .then(|| fixed(&crate::text(&[line(layout, [""; 9])]).replace('\n', ""))),
        );
        match () {
            _ if has("labelled") => lines.push(line(&format!("id-{number},@@,easy,7.2"), cells)),
            _ if has("solved") => lines.push(line(&format!("@@,{digits}"), cells)),
            _ if has("runs") => lines.push(line(layout, cells)),
            _ if has("cells") => lines.extend(cells.map(|cell| line("@@", [cell]))),
            _ => {
                for (row, cells) in cells.chunks(9).enumerate() {
                    lines.extend((has("ruled") && row % 3 == 0).then(|| fixed(rule)));
                    lines.push(line(layout, cells));
                }
            }
        }
        grids.push(grid);
    }
    if has("nested") {
        lines = [vec![fixed("{")], lines, vec![fixed("};")]].concat();
    }
    (lines, format!("{grids:?}"))
}

pub fn read(text: &str) -> Result<String, String> {
    let mut grids = Vec::new();
    let read = sudoku::read(text.as_bytes(), |arrival| {
        if let Arrival::Case(grid) = arrival {
            grids.push(grid);
        }
        Ok(())
    });
    read.map(|()| format!("{grids:?}")).map_err(|error| error.to_string())
}
