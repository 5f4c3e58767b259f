//! Writes known problems in every documented format, and damages them. An undamaged file must give
//! its problem. A damaged one must give that or a refusal, unless `UNNOTICEABLE` lists the damage.
//!
//! `DAMAGE_ROUNDS=20000 cargo test --test damage -- --nocapture` runs it long, and prints a tally.

#[path = "../common/mod.rs"]
mod common;
mod grids;
mod maps;
mod mazes;

use common::generate::Random;
use std::collections::BTreeMap;
use Damage::*;
use Where::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Damage {
    RowLost,
    RowAdded,
    CellLost,
    CellAdded,
    Letter,
    Cut,
    Title,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Where {
    Anywhere,
    FirstRow,
    LastRow,
}

/// The damage that leaves a faultless file of another problem: a tag of the format, what happened
/// to it and where, and why no reader could tell.
const UNNOTICEABLE: &[(&str, &[Damage], Where, &str)] = &[
    ("unsized", &[RowLost, RowAdded, Cut], Anywhere, "no size says how many rows there are"),
    ("several", &[Cut], Anywhere, "the cut falls between two cases"),
    ("one-line", &[RowLost, RowAdded], Anywhere, "a line is a whole case"),
    ("list", &[Cut], LastRow, "the last number loses a digit"),
    ("stated", &[RowLost], FirstRow, "the size is lost, and the rest needs none"),
    ("colors", &[CellLost, CellAdded], FirstRow, "`n k` and `n k m` are both sizes"),
    ("pairs", &[Letter], Anywhere, "a misspelled name is a new region"),
    ("heading", &[Title], Anywhere, "under `from,to`, any two words are a border"),
    ("one-sided", &[CellLost], Anywhere, "no other line has that border"),
    ("sheet", &[Cut], LastRow, "the last field loses its digit"),
    ("sparse", &[RowLost, RowAdded], Anywhere, "a row without clues passes for a gap"),
    ("gaps", &[RowLost, RowAdded], Anywhere, "a gap passes for a row without clues"),
];

/// A line of a file: cells between two ends. One without cells is only decoration.
#[derive(Clone)]
pub struct Line {
    open: String,
    cells: Vec<String>,
    gap: String,
    close: String,
}

/// `layout` is the opening, the gap and the closing, parted by `@`.
pub fn line(layout: &str, cells: impl IntoIterator<Item = impl ToString>) -> Line {
    let parts: Vec<String> = layout.split('@').map(String::from).collect();
    let [open, gap, close]: [String; 3] = parts.try_into().unwrap();
    Line { open, cells: cells.into_iter().map(|cell| cell.to_string()).collect(), gap, close }
}

pub fn fixed(text: &str) -> Line {
    line(&format!("{text}@@"), [""; 0])
}

pub fn pick<T: Copy>(choices: &[T], random: &mut Random) -> T {
    choices[random.below(choices.len())]
}

fn text(lines: &[Line]) -> String {
    lines
        .iter()
        .map(|line| line.open.clone() + &line.cells.join(&line.gap) + &line.close + "\n")
        .collect()
}

const TITLES: [&str; 5] = [
    "Sample Input",
    "Test case 7",
    "# saved on Monday",
    "Exported on 2027-01-02 at 09:30",
    "\u{8f93}\u{5165} #1",
];

/// The damaged text, and the place of the damage among the lines with cells.
fn damaged(mut lines: Vec<Line>, damage: Damage, random: &mut Random) -> (String, Where) {
    let rows: Vec<usize> = (0..lines.len()).filter(|&row| !lines[row].cells.is_empty()).collect();
    // The first and last rows are where a reader has least to go by.
    let row =
        pick(&[rows[0], rows[rows.len() - 1], pick(&rows, random), pick(&rows, random)], random);
    let (whole, cell) = (lines[row].clone(), random.below(lines[row].cells.len()));
    match damage {
        RowLost => drop(lines.remove(row)),
        RowAdded => lines.insert(row, whole),
        CellLost => drop(lines[row].cells.remove(cell)),
        CellAdded => {
            lines[row].cells.insert(random.below(whole.cells.len() + 1), whole.cells[cell].clone())
        }
        Letter => {
            let value = &mut lines[row].cells[cell];
            value.pop();
            value.push(pick(&['O', 'l', 'q', 'Z'], random));
        }
        Title => lines.insert(row, fixed(pick(&TITLES, random))),
        Cut => {
            let mut kept: Vec<char> = text(&lines[row..=row]).chars().collect();
            kept.truncate(random.below(kept.len()));
            lines.truncate(row);
            return (
                text(&lines) + &String::from_iter(kept),
                if row == rows[rows.len() - 1] { LastRow } else { Anywhere },
            );
        }
    }
    (text(&lines), if row == rows[0] { FirstRow } else { Anywhere })
}

/// A format is a name made of tags. `write` gives a file in it and its problem, as `read` puts it.
fn check(
    formats: &[&str],
    write: fn(&str, &mut Random) -> (Vec<Line>, String),
    read: fn(&str) -> Result<String, String>,
) {
    let rounds = std::env::var("DAMAGE_ROUNDS").map_or(150, |rounds| rounds.parse().unwrap());
    let mut tally = BTreeMap::<&str, u64>::new();
    let mut misreads = BTreeMap::new();
    for (format, seed) in
        formats.iter().flat_map(|&format| (0..rounds).map(move |seed| (format, seed)))
    {
        let random = &mut Random(seed);
        let (lines, problem) = write(format, random);
        let plain = text(&lines);
        let saved = format!("\u{feff}{}", plain.trim_end_matches('\n').replace('\n', "\r\n"));
        for file in [format!("# made for a test\n\n{plain}\n"), saved, plain] {
            assert_eq!(read(&file).as_ref(), Ok(&problem), "{format}:\n{file}");
        }
        for damage in [RowLost, RowAdded, CellLost, CellAdded, Letter, Cut, Title] {
            let (file, place) = damaged(lines.clone(), damage, random);
            let excuse = UNNOTICEABLE.iter().find(|(tag, damages, at, _)| {
                format.split(' ').any(|own| own == *tag)
                    && damages.contains(&damage)
                    && [Anywhere, place].contains(at)
            });
            let outcome = match (read(&file), excuse) {
                (Err(_), _) => "refused",
                (Ok(found), _) if found == problem => "read as the original",
                (Ok(_), Some((.., reason))) => reason,
                (Ok(_), None) => {
                    misreads.entry((format, damage)).or_insert(file);
                    "misread"
                }
            };
            *tally.entry(outcome).or_default() += 1;
        }
    }
    println!("{tally:#?}");
    misreads.iter().for_each(|(kind, file)| println!("{kind:?}:\n{file}"));
    assert!(misreads.is_empty() && tally["refused"] > 2 * rounds * formats.len() as u64);
}

#[test]
fn maps() {
    check(maps::FORMATS, maps::write, maps::read);
}

#[test]
fn mazes() {
    check(mazes::FORMATS, mazes::write, mazes::read);
}

#[test]
fn grids() {
    check(grids::FORMATS, grids::write, grids::read);
}
