//! What all five programs promise about their input, options and output: one table for all.

mod common;

use common::process::sample;
use common::{answer, assert_refuses, built, command, start};
use predicates::prelude::*;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

/// Each program, with a clean input that has both several lines and several values in a line.
fn programs() -> [(&'static str, String); 5] {
    [
        ("four_color", sample("four_color/codevs-1116.in")),
        ("maze", sample("maze/nowcoder-hj43-1.in")),
        ("n_queens", "8 5\n6\n".into()),
        ("sudoku", sample("sudoku/noip-sample1.in")),
        ("superprime", "2 3\n1\n".into()),
    ]
}

type Form = (&'static str, fn(&str) -> String);

const TYPED_FORMS: [Form; 18] = [
    ("CRLF", |text| text.replace('\n', "\r\n")),
    ("CR", |text| text.replace('\n', "\r")),
    ("byte-order mark", |text| format!("\u{feff}{text}")),
    ("no final newline", |text| text.trim_end().into()),
    ("blank lines", |text| format!("\n \n{}", text.replace('\n', "\n\n"))),
    ("leading spaces", |text| format!("  {}", text.replace('\n', "\n  "))),
    ("trailing spaces and CRLF", |text| text.replace('\n', " \r\n")),
    ("repeated spaces", |text| text.replace(' ', "   ")),
    ("tabs", |text| text.replace(' ', "\t")),
    ("no-break spaces", |text| text.replace(' ', "\u{a0}")),
    ("ideographic spaces", |text| text.replace(' ', "\u{3000}")),
    ("commas", |text| text.replace(' ', ", ").replace('\n', ",\n")),
    ("semicolons", |text| text.replace(' ', ";")),
    ("Ctrl-Z", |text| format!("{text}\x1a")),
    ("NUL", |text| format!("{}\0", text.trim_end())),
    ("heading", |text| format!("Sample Input\n\n{text}")),
    ("Chinese heading", |text| format!("\u{8f93}\u{5165}:\n{text}")),
    ("all at once", |text| format!("\u{feff}Input\r\n{}\x1a", text.replace('\n', "\t\r\n"))),
];

#[test]
fn typed_forms_give_the_clean_answer() {
    for (program, clean) in programs() {
        let expected = answer(program, "", clean.as_str());
        assert!(!expected.is_empty());
        for (form, retype) in TYPED_FORMS {
            assert_eq!(answer(program, "", retype(&clean)), expected, "{program}: {form}");
        }
    }
}

#[test]
fn bad_values_are_refused_with_their_line() {
    let values = ["1x", "-1", "1e1", "1\u{0}1", "1\x1a1", "\u{ff18}", "0x10", "1/2"];
    for (program, clean) in programs() {
        for value in values {
            for end in ["\n", "\r\n", "\r"] {
                assert_refuses(
                    program,
                    "",
                    format!("Input{end}{end}{value}{end}{clean}"),
                    "line 3: ",
                );
            }
        }
        assert_refuses(program, "", [b"\xff\xfe", clean.as_bytes()].concat(), "UTF-8");
    }
}

#[test]
fn words_after_the_data_are_refused() {
    for (program, clean) in programs() {
        let place = format!("line {}: ", clean.lines().count() + 1);
        let mut run = command(&built(program), "", format!("{}\nOutput\n", clean.trim_end()));
        run.assert()
            .code(1)
            .stderr(predicate::str::contains(place).and(predicate::str::contains("Output")));
    }
}

#[test]
fn empty_input_is_refused() {
    for (program, _) in programs() {
        for input in ["", "\n \r\n", "\u{feff}", "Sample Input\n"] {
            if program == "n_queens" {
                let usage = "Usage: Queen <queen_number>\n";
                command(&built(program), "", input).assert().code(1).stdout("").stderr(usage);
            } else {
                assert_refuses(program, "", input, "holds no");
            }
        }
    }
}

#[test]
fn an_endless_line_is_refused() {
    for (program, _) in programs() {
        assert_refuses(program, "", vec![b' '; 129 << 20], "line 1: longer than 128 MiB");
    }
}

#[test]
fn help_fits_one_screen_and_unknown_options_are_refused() {
    for (program, clean) in programs() {
        let help = answer(program, "--help", "");
        assert_eq!(answer(program, "-h", ""), help);
        assert!(help.starts_with(program) && help.lines().count() <= 24, "{help}");
        assert!(help.lines().all(|line| line.len() <= 80), "{help}");
        assert_refuses(program, "--fast", clean, "\"--fast\"");
    }
}

fn finish(mut child: Child, input: &str) -> (Option<i32>, String) {
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let run = child.wait_with_output().unwrap();
    (run.status.code(), String::from_utf8(run.stderr).unwrap())
}

#[test]
fn a_closed_output_ends_the_run_quietly() {
    for (program, clean) in programs() {
        let mut child = start(program, "", Stdio::piped());
        drop(child.stdout.take());
        assert_eq!(finish(child, &clean), (Some(0), String::new()), "{program}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_a_refusal() {
    for (program, clean) in programs() {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let (code, message) = finish(start(program, "", full), &clean);
        assert!(code == Some(1) && message.contains("No space left"), "{program}: {message}");
    }
}

#[test]
fn queries_are_answered_as_they_arrive() {
    for (program, expected) in [("n_queens", "2\n"), ("superprime", "2333\n")] {
        let mut child = start(program, "", Stdio::piped());
        child.stdin.as_mut().unwrap().write_all(b"4\n").unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        assert_eq!(line, expected);
        assert_eq!(finish(child, ""), (Some(0), String::new()));
    }
}
