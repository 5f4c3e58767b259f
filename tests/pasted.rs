//! Each file alone, under the conditions that judges set.

mod common;

use common::process::{self, Scratch};
use common::{known, output};
use std::fs;
use std::path::{Path, PathBuf};

fn text(program: &str) -> String {
    fs::read_to_string(process::source(program)).unwrap()
}

fn programs() -> Vec<String> {
    let programs = process::stems(Path::new("src/bin"), "rs");
    assert!(programs.len() >= 5);
    programs
}

/// Changes one place in a file, as a user would before pasting it.
fn edited(program: &str, from: &str, to: &str, flags: &[&str], scratch: &Scratch) -> PathBuf {
    assert_eq!(text(program).matches(from).count(), 1, "{from}");
    scratch.compile(&scratch.write("main.rs", text(program).replace(from, to)), flags).unwrap()
}

#[test]
fn files_are_ascii_and_under_64_kb_even_with_crlf() {
    for program in programs() {
        let text = text(&program).replace("\r\n", "\n");
        assert!(text.is_ascii() && text.len() < 64_000, "{program} has {} bytes", text.len());
        assert!(text.len() + text.lines().count() < 65_535, "{program} is too long with CRLF");
    }
}

#[test]
fn files_compile_without_warnings_in_every_edition() {
    let scratch = Scratch::new();
    for program in programs() {
        for edition in ["2015", "2018", "2021", "2024"] {
            let flags = ["--edition", edition, "-D", "warnings", "--emit=metadata"];
            if let Err(message) = scratch.compile(&process::source(&program), &flags) {
                panic!("{program} in edition {edition}:\n{message}");
            }
        }
    }
}

#[test]
fn unoptimized_builds_pass_the_samples() {
    let scratch = Scratch::new();
    for program in programs() {
        let executable = scratch.compile(&process::source(&program), &[]).unwrap();
        let folder = Path::new("samples").join(&program);
        let cases = process::stems(&folder, "in");
        assert!(!cases.is_empty(), "{program} has no samples");
        for case in cases {
            let [input, expected] = ["in", "out"]
                .map(|kind| fs::read_to_string(folder.join(format!("{case}.{kind}"))).unwrap());
            let output = output(&executable, "", input);
            assert!(output.lines().eq(expected.lines()), "{program}/{case}");
        }
    }
}

#[test]
fn the_copies_of_the_input_module_are_the_same() {
    let module = |program: &str| text(program).split_once("\nmod input {").unwrap().1.to_string();
    // In n_queens, the reader can also be told to stop.
    for program in ["four_color", "maze", "sudoku"] {
        assert_eq!(module(program), module("superprime"), "{program}");
    }
}

#[test]
fn n_queens_counts_the_same_without_avx2() {
    let scratch = Scratch::new();
    let executable =
        edited("n_queens", "is_x86_feature_detected!(\"avx2\")", "false", &["-O"], &scratch);
    for n in 1..=17 {
        assert_eq!(output(&executable, "", n.to_string()), format!("{}\n", known::QUEENS[n]));
    }
}

#[test]
fn one_constant_turns_n_queens_to_luogu() {
    let scratch = Scratch::new();
    let executable = edited(
        "n_queens",
        "LISTED_BEFORE_COUNT: u128 = 0;",
        "LISTED_BEFORE_COUNT: u128 = 3;",
        &["-D", "warnings"],
        &scratch,
    );
    assert_eq!(output(&executable, "", "6\n"), "2 4 6 1 3 5\n3 6 2 5 1 4\n4 1 5 2 6 3\n4\n");
}

#[test]
fn one_constant_turns_sudoku_to_noip() {
    let scratch = Scratch::new();
    let executable =
        edited("sudoku", "Weights = TONGJI;", "Weights = TARGET;", &["-D", "warnings"], &scratch);
    for (sample, score) in [(1, "2829\n"), (2, "2852\n")] {
        let input = process::sample(&format!("sudoku/noip-sample{sample}.in"));
        assert_eq!(output(&executable, "", input), score);
    }
}
