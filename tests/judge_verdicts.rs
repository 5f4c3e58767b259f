//! The local judge, judged: it runs in a small project of its own, with faulty programs.

mod common;

use common::process::Scratch;
use predicates::prelude::*;
use predicates::str::contains;
use std::path::Path;

const PROGRAM: &str = r#"fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    match line.trim() {
        "hang" => loop { std::thread::park() },
        "crash" => panic!("as asked"),
        other => println!("{}", other),
    }
}"#;

#[test]
fn every_verdict_and_setting() {
    let project = Scratch::new();
    let judge = project.compile(Path::new("tests/check.rs"), &["--edition", "2021"]).unwrap();
    project.write("src/bin/echo.rs", PROGRAM);
    project.write("src/bin/broken.rs", "fn main() { missing }");
    for (case, input, answer) in [
        ("samples/echo/same", "a b", "a b\n"),
        ("samples/echo/saved.on.windows", "a", "\u{feff}a\r\n\r\n"),
        ("samples/broken/any", "", ""),
        ("samples/not_a_program/any", "a", "b"),
        ("bad cases/echo/space", "a b", "a b \n"),
        ("bad cases/echo/short", "a", "a\nb\n"),
        ("bad cases/echo/hang", "hang", ""),
        ("bad cases/echo/crash", "crash", ""),
    ] {
        project.write(&format!("{case}.in"), input);
        project.write(&format!("{case}.out"), answer);
    }
    project.write("unanswered/echo/lonely.in", "a");
    let check = |settings: &[(&str, &str)]| {
        let mut command = common::command(&judge, "", "");
        let unset = ["PROBLEM", "SAMPLES", "TIMEOUT"].map(|name| (name, ""));
        command.current_dir(&project.0).envs(unset).envs(settings.iter().copied()).assert()
    };
    let verdict = |code: &str, case: &str| {
        predicate::str::is_match(format!("(?m)^{code} +[0-9.]+ ms  {case}$")).unwrap()
    };

    check(&[("PROBLEM", "echo")])
        .success()
        .stdout(verdict("AC", "echo/same").and(contains("2 of 2 accepted; slowest: echo/")));
    check(&[]).failure().stdout(verdict("CE", "broken/any").and(contains("2 of 3 accepted")));
    check(&[("SAMPLES", "bad cases"), ("TIMEOUT", "2")])
        .failure()
        .stdout(verdict("TLE", "echo/hang").and(contains("slowest: echo/hang")))
        .stdout(verdict("RE", "echo/crash").and(contains("as asked")))
        .stdout(verdict("WA", "echo/space").and(contains("line 1: expected \"a\u{b7}b\u{b7}\\n\"")))
        .stdout(verdict("WA", "echo/short").and(contains("line 2: found    the end")));
    check(&[("SAMPLES", "unanswered")]).failure().stdout(contains("lonely.out is missing"));
    check(&[("RUSTC", "no-such-compiler")]).failure().stdout(verdict("CE", "echo/same"));
    check(&[("SAMPLES", "nowhere")]).failure().stderr(contains("no cases"));
    check(&[("PROBLEM", "ecko")]).failure().stderr(contains("not one of broken, echo"));
    check(&[("TIMEOUT", "soon")]).failure().stderr(contains("TIMEOUT=soon"));
}
