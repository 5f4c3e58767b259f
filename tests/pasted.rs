//! Each file alone, under the conditions that judges set.

mod common;

use common::scratch::Scratch;
use common::{command, known, oracle, output, sample, settings};
use predicates::prelude::*;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

/// Every file that someone may paste.
fn sources() -> Vec<String> {
    let programs = settings::programs();
    assert!(programs.len() >= 5);
    programs
        .iter()
        .flat_map(|name| [format!("src/bin/{name}.rs"), format!("examples/{name}.rs")])
        .collect()
}

#[test]
fn files_are_ascii_and_under_50_000_bytes_with_crlf() {
    for source in sources() {
        let text = fs::read_to_string(&source).unwrap();
        let bytes: usize = text.lines().map(|line| line.len() + 2).sum();
        assert!(text.is_ascii() && bytes < 50_000, "{source} has {bytes} bytes");
    }
}

#[test]
fn files_compile_without_warnings_in_every_edition() {
    let scratch = Scratch::new();
    for source in sources() {
        for edition in ["2015", "2018", "2021", "2024"] {
            let flags = ["--edition", edition, "-D", "warnings", "--emit=metadata"];
            if let Err(message) = scratch.compile(&source, &flags) {
                panic!("{source} in edition {edition}:\n{message}");
            }
        }
    }
}

#[test]
fn unoptimized_builds_and_textbook_solutions_pass_their_judges() {
    let scratch = Scratch::new();
    for (program, judge) in [
        ("four_color", "codevs-p1116"),
        ("maze", "poj-3984"),
        ("n_queens", "codevs-1295"),
        ("sudoku", "vijos-tongji"),
        ("superprime", "vijos-p1359"),
    ] {
        for (folder, flags) in [("src/bin", &[][..]), ("examples", &["-O"])] {
            let executable = scratch.compile(format!("{folder}/{program}.rs"), flags).unwrap();
            let files = fs::read_dir(format!("samples/{program}/{judge}")).unwrap();
            let names: Vec<String> =
                files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
            assert!(names.len() >= 8);
            for case in names.iter().filter_map(|name| name.strip_suffix(".in")) {
                let [input, expected] =
                    ["in", "out"].map(|kind| sample(&format!("{program}/{judge}/{case}.{kind}")));
                assert!(
                    output(&executable, "", input).lines().eq(expected.lines()),
                    "{folder} {judge}/{case}"
                );
            }
        }
    }
}

#[test]
fn the_copies_of_the_input_module_are_the_same() {
    let module = |program: &str| {
        let text = fs::read_to_string(format!("src/bin/{program}.rs")).unwrap();
        text.split_once("\npub mod input {").unwrap().1.to_string()
    };
    for program in settings::programs() {
        assert_eq!(module(&program), module("superprime"), "{program}");
    }
}

#[test]
fn the_short_n_queens_counts_and_points_to_the_full_one() {
    let scratch = Scratch::new();
    let short = scratch.compile("src/bin/n_queens.rs", &["-O"]).unwrap();
    assert_eq!(output(&short, "", oracle::lines(1..=14)), oracle::lines(&known::QUEENS[1..=14]));
    assert_eq!(output(&short, "8", ""), "queen_number = 8\nTotal = 92\n");
    assert!(output(&short, "--help", "").contains("Usage:"));
    command(&short, "3", "").assert().code(1).stderr("queen_number too large or too small\n");
    command(&short, "", "").assert().code(1).stderr("Usage: Queen <queen_number>\n");
    let advice = predicate::str::contains("cargo install");
    command(&short, "8 --threads 2", "").assert().code(1).stdout("").stderr(advice.clone());

    let mut slow =
        Command::new(short).arg("18").stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let message = BufReader::new(slow.stderr.take().unwrap()).lines().next();
    slow.kill().and_then(|()| slow.wait()).unwrap();
    assert!(advice.eval(&message.unwrap().unwrap()));
}
