//! Samples in, outputs compared exactly: for each short file as its judge builds it, and for each
//! installed program.

mod common;

use common::judges::{Judge, JUDGES, PLAIN};
use common::{built, output, scratch::Scratch, settings};
use std::fs;
use std::path::Path;

/// Each program with each of its judges, and with none: the samples outside a judge's folder.
fn problems() -> Vec<(String, &'static Judge)> {
    let own = settings::programs().into_iter().map(|program| (program, &PLAIN));
    own.chain(JUDGES.iter().map(|judge| (judge.program.to_string(), judge))).collect()
}

fn assert_answers(executable: &Path, arguments: &str, program: &str, judge: &Judge) {
    let files = fs::read_dir(Path::new("samples").join(program).join(judge.name)).unwrap();
    let mut inputs: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    inputs.retain(|path| path.extension() == Some("in".as_ref()));
    assert!(!inputs.is_empty(), "{program} {} has no samples", judge.name);
    for input in inputs {
        let expected = fs::read_to_string(input.with_extension("out")).unwrap();
        assert_eq!(output(executable, arguments, fs::read(&input).unwrap()), expected, "{input:?}");
    }
}

fn assert_short_file_answers(program: &str, judge: &Judge, flags: &[&str]) {
    let scratch = Scratch::new();
    let source = scratch.write("ready.rs", judge.ready_file(program).unwrap());
    let executable = scratch.compile(source, flags).unwrap_or_else(|message| panic!("{message}"));
    assert_answers(&executable, "", program, judge);
}

#[test]
fn the_short_files_answer_every_sample() {
    for (program, judge) in problems() {
        assert_short_file_answers(&program, judge, judge.flags);
    }
}

#[test]
fn luogu_s_files_do_so_unoptimized_too() {
    for judge in JUDGES.iter().filter(|judge| judge.name.starts_with("luogu")) {
        assert_short_file_answers(judge.program, judge, &["--edition=2024"]);
    }
}

#[test]
fn the_installed_programs_answer_every_sample() {
    for (program, judge) in problems() {
        match judge.name {
            "luogu-p1219" => {} // It takes two calls: one to list, and one to count.
            "luogu-p1074" => assert_answers(&built(&program), "--weights target", &program, judge),
            _ => assert_answers(&built(&program), "", &program, judge),
        }
    }
}
