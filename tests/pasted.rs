//! Each short file alone, under the conditions that judges set.

mod common;

use common::{command, known, oracle, output, sample, scratch::Scratch, settings};
use predicates::prelude::*;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};

fn compiled(program: &str, scratch: &Scratch) -> PathBuf {
    scratch.compile(format!("src/bin/{program}.rs"), &["-O", "-Coverflow-checks"]).unwrap()
}

#[test]
fn the_files_are_ascii_and_compile_without_warnings_in_every_edition() {
    let scratch = Scratch::new();
    assert!(settings::programs().len() >= 5);
    for source in settings::programs().iter().map(|name| format!("src/bin/{name}.rs")) {
        assert!(fs::read_to_string(&source).unwrap().is_ascii(), "{source}");
        for edition in ["2015", "2018", "2021", "2024"] {
            let flags = ["--edition", edition, "-D", "warnings", "--emit=metadata"];
            if let Err(message) = scratch.compile(&source, &flags) {
                panic!("{source} in edition {edition}:\n{message}");
            }
        }
    }
}

#[test]
fn they_read_values_however_they_are_laid_out_and_refuse_faulty_ones() {
    let scratch = Scratch::new();
    let free_regions = format!("100\n{}", "0 ".repeat(100 * 100));
    let cases: [(&str, &str, &[&str]); 6] = [
        ("four_color", "codevs-p1116/statement", &["2 0 1 0 0", "2 0 1 1", "101", &free_regions]),
        ("four_color", "luogu-p2819/statement", &["3 1 4 1 4", "3 2 4 1 2", "3 1 4 0 1"]),
        (
            "maze",
            "nowcoder-hj43/statement-1",
            &["2 2 0 1 1 0", "2 2 0 0 0", "2 2 0 0 2 0", "0 0\n0"],
        ),
        ("n_queens", "codevs-1295/statement", &["33", "-1"]),
        ("sudoku", "vijos-tongji/noip-grid-1", &[&"0 ".repeat(80), &"10 ".repeat(81)]),
        ("superprime", "vijos-p1359/statement", &["0", "-1"]),
    ];
    for (program, case, faulty) in cases {
        let short = compiled(program, &scratch);
        let [clean, expected] =
            ["in", "out"].map(|kind| sample(&format!("{program}/{case}.{kind}")));
        let windows = format!("\u{feff}{}\x1a", clean.replace('\n', "\r\n"));
        for input in [windows, clean.replace('\n', " "), clean.replace(' ', "\n\n")] {
            assert_eq!(output(&short, "", input), expected, "{program}");
        }
        let one_line = || predicate::function(|text: &str| text.lines().count() == 1);
        let surplus = clean.clone() + " 77 77";
        for input in faulty.iter().copied().chain(["", "x", "1.5", &surplus]) {
            command(&short, "", input).assert().code(1).stderr(one_line());
        }
        command(&short, "", *b"\xff\xfe1").assert().code(1).stderr(one_line());
        command(&short, "--show", clean).assert().code(1).stdout("").stderr(one_line());
    }
}

#[test]
fn n_queens_is_the_classic_program() {
    let scratch = Scratch::new();
    let short = compiled("n_queens", &scratch);
    assert_eq!(output(&short, "", oracle::lines(1..=14)), oracle::lines(&known::QUEENS[1..=14]));
    assert_eq!(output(&short, "8", ""), "queen_number = 8\nTotal = 92\n");
    command(&short, "3", "").assert().code(1).stderr("queen_number too large or too small\n");
    command(&short, "", "").assert().code(1).stderr("Usage: Queen <queen_number>\n");
}

#[test]
fn a_long_search_names_the_installed_program_and_carries_on() {
    let scratch = Scratch::new();
    let grid = common::generate::border_list(49, &common::generate::grid_borders(7, 7))
        .replacen('\n', " 4\n", 1);
    for (program, input) in
        [("four_color", grid), ("n_queens", "20".into()), ("sudoku", "0 ".repeat(81))]
    {
        let mut command = Command::new(compiled(program, &scratch));
        let mut slow = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        slow.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let message = BufReader::new(slow.stderr.take().unwrap()).lines().next();
        let is_running = slow.try_wait().unwrap().is_none();
        slow.kill().and_then(|()| slow.wait()).unwrap();
        assert!(is_running && message.unwrap().unwrap().contains(&format!("installed {program}")));
    }
}
