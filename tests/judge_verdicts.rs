//! The local judge, judged: it runs in a small project of its own, with faulty programs.

mod common;

use common::{scratch::Scratch, settings};
use predicates::prelude::*;
use predicates::str::contains;
use std::fs;
use std::path::Path;

const PROGRAM: &str = r#"fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    match line.trim() {
        "hang" => loop { std::thread::park() },
        "flood" => loop { println!("and on") },
        "crash" => panic!("as asked"),
        other => println!("{}", other),
    }
}"#;

fn run(
    judge: &Path,
    task: &str,
    project: &Scratch,
    given: &[(&str, &str)],
) -> assert_cmd::assert::Assert {
    let mut command = common::command(judge, task, "");
    for (name, value) in settings::NAMES.map(|name| (name, "")).iter().chain(given) {
        command.env(
            if *name == "RUSTC" { name.to_string() } else { format!("SETTING_{name}") },
            value,
        );
    }
    command.current_dir(&project.0).assert()
}

fn verdict(code: &str, case: &str) -> impl Predicate<str> {
    predicate::str::is_match(format!("(?m)^{code} +[0-9.]+ ms  {case}$")).unwrap()
}

#[test]
fn every_verdict_and_setting() {
    let project = Scratch::new();
    let judge = project.compile("tests/judge/main.rs", &["--edition", "2021"]).unwrap();
    project.write("src/bin/echo.rs", PROGRAM);
    project.write("src/bin/broken.rs", "fn main() { missing }");
    for (case, input, answer) in [
        ("samples/echo/same", "a b", "a b \n"),
        ("samples/echo/saved.on.windows", "a", "\u{feff}a\r\n\r\n"),
        ("samples/broken/any", "", ""),
        ("samples/not_a_program/any", "a", "b"),
        ("bad cases/echo/space", "a b", "a  b\n"),
        ("bad cases/echo/short", "a", "a\nb\n"),
        ("bad cases/echo/hang", "hang", ""),
        ("bad cases/echo/flood", "flood", ""),
        ("nested/echo/deep/er/wrong", "a", "b"),
        ("nested/ecko/misspelled", "a", "b"),
        ("bad cases/echo/crash", "crash", ""),
    ] {
        project.write(&format!("{case}.in"), input);
        project.write(&format!("{case}.out"), answer);
    }
    project.write("unanswered/echo/lonely.in", "a");
    for file in ["sample/1.in", "sample/1.ans", "secret/group/2.in", "secret/group/2.ans"] {
        project.write(&format!("package/{file}"), "a");
    }
    for (file, text) in [
        ("B.IN", "b"),
        ("B.OUT", "b"),
        ("1.in", "a"),
        ("1.ans", "a"),
        ("1.out", "stale"),
        ("._1.in", ""),
    ] {
        project.write(&format!("flat/{file}"), text);
    }
    project.write("numbered/echo/input1.txt", "a");
    let check = |settings: &[(&str, &str)]| run(&judge, "check", &project, settings);

    check(&[("PROBLEM", "echo")]).success().stdout(
        verdict("AC", "echo/same").and(contains("2 of 2 accepted, 1 skipped; slowest: echo/")),
    );
    check(&[]).failure().stdout(verdict("CE", "broken/any").and(contains("2 of 3 accepted")));
    check(&[("SAMPLES", "bad cases"), ("TIMEOUT", "2")])
        .failure()
        .stdout(verdict("TLE", "echo/hang").and(contains("slowest: echo/hang")))
        .stdout(verdict("OLE", "echo/flood").and(contains("endless output")))
        .stdout(verdict("RE", "echo/crash").and(contains("as asked")))
        .stdout(verdict("WA", "echo/space").and(contains("line 1: expected \"a\u{b7}\u{b7}b\"")))
        .stdout(verdict("WA", "echo/short").and(contains("line 2: found    the end")));
    check(&[("SAMPLES", "unanswered")]).failure().stdout(contains("lonely.out is missing"));
    check(&[("RUSTC", "no-such-compiler")]).failure().stdout(verdict("CE", "echo/same"));
    check(&[("SAMPLES", "nowhere")]).failure().stderr(contains("cannot read the folder nowhere"));
    check(&[("SAMPLES", "numbered")])
        .failure()
        .stdout(contains("input1.txt"))
        .stderr(contains("PROGRAM/NAME.in"));
    check(&[("SAMPLES", "nested")]).failure().stdout(
        verdict("WA", "echo/deep/er/wrong").and(contains("ecko: not named after a program")),
    );
    check(&[("SAMPLES", "flat")]).failure().stderr(contains("with PROBLEM="));
    check(&[("SAMPLES", "flat"), ("PROBLEM", "echo")])
        .success()
        .stdout(contains("2 of 2 accepted, 2 skipped"));
    check(&[("SAMPLES", "package"), ("PROBLEM", "echo")])
        .success()
        .stdout(contains("2 of 2 accepted;"));
    for right in ["cat; echo", "cat", r"cat; printf ' \r\n\r\n'"] {
        check(&[("PROBLEM", "echo"), ("RUN", right)]).success();
    }
    check(&[("PROBLEM", "echo"), ("RUN", "printf ' '; cat")]).failure();
    check(&[("PROBLEM", "echo"), ("RUN", "echo a")]).failure().stdout(verdict("WA", "echo/same"));
    check(&[("RUN", "cat")]).failure().stderr(contains("RUN needs PROBLEM or JUDGE"));
    check(&[("PROBLEM", "ecko")]).failure().stderr(contains("not one of broken, echo"));
    check(&[("TIMEOUT", "soon")]).failure().stderr(contains("TIMEOUT=soon"));
}

#[test]
fn only_an_accepted_file_is_ready_to_paste() {
    let project = Scratch::new();
    let judge = project.compile("tests/judge/main.rs", &["--edition", "2021"]).unwrap();
    let source =
        r#"const LISTED_BEFORE_COUNT: usize = 0; fn main() { println!("{LISTED_BEFORE_COUNT}") }"#;
    project.write("src/bin/n_queens.rs", source);
    project.write("samples/n_queens/luogu-p1219/a.in", "");
    project.write("samples/n_queens/luogu-p1219/a.out", "3");
    let paste = |name: &str| run(&judge, "paste", &project, &[("JUDGE", name)]);
    let ready = project.0.join("target/paste/luogu-p1219.rs");

    paste("luogu-p1219").success().stdout("target/paste/luogu-p1219.rs\n");
    assert_eq!(fs::read_to_string(&ready).unwrap(), source.replace("= 0", "= 3"));
    paste("hdu-2553").failure().stdout("").stderr(contains("no cases"));
    paste("luogu").failure().stderr(contains("not one of codevs-p1116, luogu-p2819"));

    project.write("src/bin/n_queens.rs", source.to_string() + &"\n".repeat(25_000));
    paste("luogu-p1219").failure().stdout("").stderr(contains("the limit is 50000"));
    project.write("src/bin/n_queens.rs", source.replace("\"{", "\"-{"));
    paste("luogu-p1219").failure().stdout("").stderr(verdict("WA", "n_queens/luogu-p1219/a"));
    assert!(!ready.exists());
}

#[cfg(unix)]
#[test]
fn nothing_is_left_running_after_a_time_limit() {
    let project = Scratch::new();
    let judge = project.compile("tests/judge/main.rs", &["--edition", "2021"]).unwrap();
    for file in ["src/bin/echo.rs", "samples/echo/a.in", "samples/echo/a.out"] {
        project.write(file, "");
    }
    let grandchild = "sh -c 'sleep 600 & echo $! > pid; wait'; true";
    let settings = [("PROBLEM", "echo"), ("TIMEOUT", "2"), ("RUN", grandchild)];
    run(&judge, "check", &project, &settings).failure().stdout(verdict("TLE", "echo/a"));
    let pid = fs::read_to_string(project.0.join("pid")).unwrap();
    let state = std::process::Command::new("ps").args(["-o", "stat=", "-p", pid.trim()]).output();
    // A zombie is dead, and only waits for its new parent to notice.
    assert!(!state.unwrap().stdout.iter().any(|letter| b"ST".contains(letter)));
}

#[cfg(unix)]
#[test]
fn a_ctrl_c_leaves_no_folder() {
    let project = Scratch::new();
    let note = project.0.join("folder");
    // The command is the judge's child, and the judge that of make's shell.
    let interrupt =
        format!("RUN=echo $SCRATCH > {note:?}; kill -INT $(ps -o ppid= -p $PPID) $PPID");
    let mut make = assert_cmd::Command::new("make");
    make.args(["check", "JUDGE=vijos-p1359", &interrupt])
        .env_remove("MAKEFLAGS")
        .assert()
        .failure();
    let folder = fs::read_to_string(note).unwrap();
    assert!(folder.starts_with("target/judge.") && !Path::new(folder.trim()).exists());
}

#[cfg(unix)]
#[test]
fn runs_of_make_can_overlap_and_ignore_the_environment() {
    let start = |_| {
        let mut make = std::process::Command::new("make");
        make.args(["check", "JUDGE=vijos-p1359"]).envs([("TIMEOUT", "30s"), ("PROBLEM", "1")]);
        make.env_remove("MAKEFLAGS").stdout(std::process::Stdio::null()).spawn().unwrap()
    };
    let runs: Vec<_> = (0..4).map(start).collect();
    let statuses: Vec<_> = runs.into_iter().map(|mut run| run.wait().unwrap()).collect();
    assert!(statuses.iter().all(|status| status.success()));
}
