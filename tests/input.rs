//! What all five programs promise about their input, options and output: one table for all.

mod common;

use common::sample;
use common::{answer, assert_refuses, built, command, generate, start};
use predicates::prelude::*;
use std::io::{Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::{thread, time::Duration};

/// Each program, with a clean input that has both several lines and several values in a line.
fn programs() -> [(&'static str, String); 5] {
    [
        ("four_color", sample("four_color/codevs-p1116/statement.in")),
        ("maze", sample("maze/nowcoder-hj43/statement-1.in")),
        ("n_queens", "8 5\n6\n".into()),
        ("sudoku", sample("sudoku/vijos-tongji/noip-grid-1.in")),
        ("superprime", "2 3\n1\n".into()),
    ]
}

type Form = (&'static str, fn(&str) -> String);

const TYPED_FORMS: [Form; 27] = [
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
    ("numbered heading", |text| format!("Sample Input 1\n{text}")),
    ("Luogu's heading", |text| format!("\u{8f93}\u{5165} #1\n{text}")),
    ("comments", |text| format!("# made on 2026-01-01\n#\n{text}")),
    ("full-width commas", |text| text.replace(' ', "\u{ff0c}")),
    ("brackets", |text| {
        text.lines().map(|line| format!("[{}],\n", line.trim().replace(' ', ", "))).collect()
    }),
    ("quotes", |text| each_value(text, |value| format!("\"{value}\""))),
    ("decimals", |text| each_value(text, |value| format!("{value}.0"))),
    ("numpy's print", |text| each_value(text, |value| format!("{value}."))),
    ("numpy's savetxt", |text| each_value(text, |value| format!("{value}.000000000000000000e+00"))),
    ("all at once", |text| format!("\u{feff}Input\r\n{}\x1a", text.replace('\n', "\t\r\n"))),
];

fn each_value(text: &str, retype: fn(&str) -> String) -> String {
    let line =
        |line: &str| line.split_whitespace().map(retype).collect::<Vec<_>>().join(" ") + "\n";
    text.lines().map(line).collect()
}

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
    let values = ["1y", "-1", "2.5e0", "1e-1", "1\u{0}1", "1\x1a1", "\u{ff18}", "0b10", "1/2"];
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
        assert_refuses(
            program,
            "",
            [b"\xff\xfe", clean.as_bytes()].concat(),
            "save the file as UTF-8",
        );
    }
}

#[test]
fn a_pasted_answer_after_the_data_is_refused() {
    for (program, clean) in programs() {
        // Only sudoku has titles between its cases, so it refuses the number below.
        let place =
            format!("line {}: ", clean.lines().count() + 1 + usize::from(program == "sudoku"));
        let mut run = command(&built(program), "", format!("{}\nOutput\n2829\n", clean.trim_end()));
        run.assert().code(1).stderr(predicate::str::contains(place));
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
fn endless_short_lines_are_refused() {
    let line = |piece: &str| piece.repeat(1 << 16) + "\n";
    let row = "[[0".to_string() + &line("                ").repeat(129);
    assert_refuses("maze", "", row, "a row is longer than 128 MiB");
    assert_refuses("maze", "", line("#").repeat(800) + "x", "more than 25 million cells");
    assert_refuses(
        "four_color",
        "",
        "from,to\n".to_string() + &"0,1\n".repeat(8_100_000),
        "8 million",
    );
}

#[test]
fn help_fits_one_screen_and_unknown_options_are_refused() {
    for (program, clean) in programs() {
        let help = answer(program, "--help", "");
        assert_eq!(answer(program, "-h", ""), help);
        assert!(help.starts_with(program) && help.lines().count() <= 24, "{help}");
        assert!(help.lines().all(|line| line.len() <= 80), "{help}");
        assert_eq!(answer(program, "--help junk", ""), help);
        assert_refuses(
            program,
            "--fast --help",
            clean,
            "an option that --help lists, found \"--fast\"",
        );
    }
}

#[test]
fn the_version_names_the_program_and_any_vectors() {
    for (program, _) in programs() {
        let vectors = match program {
            "maze" | "superprime" => String::new(),
            _ => format!(" ({})", common::vectors().last().unwrap()),
        };
        let expected = format!("{program} {}{vectors}\n", env!("CARGO_PKG_VERSION"));
        assert_eq!(answer(program, "--version", ""), expected);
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
fn a_repeated_flag_does_no_harm() {
    let flags = ["--show", "--show", "--unique", "--show"]; // The last program has none.
    for ((program, clean), flag) in programs().into_iter().zip(flags) {
        let once = answer(program, flag, clean.as_str());
        assert_eq!(answer(program, &format!("{flag} {flag}"), clean), once);
    }
}

/// Sends some text without closing the input, and waits for this answer.
fn exchange(child: &mut Child, input: &str, expected: &str) {
    child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    let mut stdout = child.stdout.take().unwrap();
    let mut reply = vec![0; expected.len()];
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(stdout.read_exact(&mut reply).map(|()| (reply, stdout))));
    let (reply, stdout) =
        receiver.recv_timeout(Duration::from_secs(60)).expect("an answer").unwrap();
    assert_eq!(String::from_utf8_lossy(&reply), expected);
    child.stdout = Some(stdout);
}

#[test]
fn each_case_is_answered_as_it_arrives_and_a_later_fault_still_fails() {
    for (program, clean) in programs() {
        let expected = answer(program, "", clean.as_str());
        let mut child = start(program, "", Stdio::piped());
        exchange(&mut child, &format!("{}\n", clean.trim_end()), &expected);
        if program != "four_color" {
            exchange(&mut child, &format!("{clean}\n\n"), &expected);
        }
        let (code, message) = finish(child, "-1\n");
        assert!(code == Some(1) && message.contains("line "), "{program}: {message}");
    }
}

#[test]
fn a_short_file_with_a_fault_prints_nothing_and_a_long_one_its_whole_answers() {
    for (program, clean) in
        programs().into_iter().filter(|(name, _)| ["maze", "sudoku"].contains(name))
    {
        let expected = answer(program, "", clean.as_str());
        for fault in ["-1\n", &clean[..clean.find('\n').unwrap() + 1]] {
            assert_refuses(program, "", clean.repeat(3) + fault, "");
            let mut long = command(&built(program), "", clean.repeat(3000) + fault);
            long.assert().code(1).stdout(expected.repeat(3000));
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn many_cases_take_no_more_memory_and_few_writes() {
    let solved =
        generate::rows(&generate::solvable_grid(81, &mut generate::Random(1)), 81).replace(' ', "");
    for (program, case) in
        [("maze", "1 2\n0 0\n"), ("sudoku", &solved), ("n_queens", "4\n"), ("superprime", "1\n")]
    {
        let mut child = start(program, "", Stdio::null());
        child.stdin.as_mut().unwrap().write_all(case.repeat(300_000).as_bytes()).unwrap();
        let figure = |file: &str, name: &str| -> u64 {
            let text = std::fs::read_to_string(format!("/proc/{}/{file}", child.id())).unwrap();
            text.split_once(name).unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
        };
        assert!(
            figure("status", "VmHWM:") < 12_000 && figure("io", "syscw:") < 30_000,
            "{program}"
        );
        assert_eq!(finish(child, ""), (Some(0), String::new()));
    }
}
