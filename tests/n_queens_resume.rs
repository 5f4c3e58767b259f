//! `--resume`, through each fault that it must survive.

mod common;

use common::{answer, assert_refuses, built, known::QUEENS, scratch::Scratch, start};
use predicates::str::contains;
use std::process::Stdio;
use std::{fs, thread, time::Duration};

fn total(n: usize) -> String {
    format!("queen_number = {n}\nTotal = {}\n", QUEENS[n])
}

/// A file's path without spaces, and the options to resume from it.
fn file(n: usize, contents: impl AsRef<[u8]>, scratch: &Scratch) -> (String, String) {
    let path = scratch.write("shares", contents);
    let path = path.strip_prefix(std::env::current_dir().unwrap()).unwrap().display().to_string();
    (path.clone(), format!("{n} --quiet --resume {path}"))
}

fn line(n: usize, index: usize, of: usize) -> String {
    answer("n_queens", &format!("{n} --shard {index}/{of}"), "")
}

fn sorted_lines(path: &str) -> Vec<String> {
    let mut lines: Vec<String> =
        fs::read_to_string(path).unwrap().split_inclusive('\n').map(String::from).collect();
    lines.sort();
    lines
}

#[test]
fn the_file_keeps_its_k_and_gains_just_the_missing_lines() {
    let scratch = Scratch::new();
    // Some of so many shares have no tile.
    for (n, of, threads) in [(15, 7, 1), (15, 7, 5), (12, 300, 3)] {
        let mut lines: Vec<String> = (1..=of).map(|index| line(n, index, of)).collect();
        let (path, options) = file(n, lines[4].clone() + &lines[1], &scratch);
        lines.sort();
        for _ in 0..2 {
            assert_eq!(answer("n_queens", &format!("{options} --threads {threads}"), ""), total(n));
            assert_eq!(sorted_lines(&path), lines);
        }
    }
}

#[test]
fn a_last_line_may_be_cut_anywhere() {
    let scratch = Scratch::new();
    let lines = [1, 2, 3].map(|index| line(13, index, 3));
    for (length, padding) in (0..lines[1].len()).zip(["", "\0\0\0"].into_iter().cycle()) {
        let (path, options) =
            file(13, format!("{}{}{padding}", lines[0], &lines[1][..length]), &scratch);
        assert_eq!(answer("n_queens", &options, ""), total(13));
        assert_eq!(sorted_lines(&path), lines);
    }
}

#[test]
fn a_killed_run_goes_on_and_two_runs_may_share_a_file() {
    let scratch = Scratch::new();
    let (path, options) = file(19, "", &scratch);
    let mut first = start("n_queens", &format!("{options} --threads 1"), Stdio::null());
    while sorted_lines(&path).len() < 2 {
        assert!(first.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(2));
    }
    first.kill().and_then(|()| first.wait()).unwrap();
    let before = fs::read_to_string(&path).unwrap();
    let rival = start("n_queens", &options, Stdio::piped());
    assert_eq!(answer("n_queens", &options, ""), total(19));
    assert_eq!(rival.wait_with_output().unwrap().stdout, total(19).as_bytes());
    let after = fs::read_to_string(&path).unwrap();
    assert!(
        after.starts_with(&before) && after.matches(before.lines().next().unwrap()).count() == 1
    );
    assert_eq!(answer("n_queens", "--merge", after), total(19));
}

#[cfg(unix)]
#[test]
fn a_full_disk_ends_the_run_and_loses_nothing() {
    let scratch = Scratch::new();
    let (path, options) = file(15, line(15, 1, 40), &scratch);
    let mut shell = assert_cmd::Command::new("sh");
    shell
        .args(["-c", &format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {options}")])
        .arg(built("n_queens"));
    shell.assert().code(1).stdout("").stderr(contains(&path));
    assert!((2..40).contains(&sorted_lines(&path).len()));
    assert_eq!(answer("n_queens", &options, ""), total(15));
    assert_eq!(sorted_lines(&path).len(), 40);
}

#[test]
fn any_other_file_is_refused_and_left_alone() {
    let (scratch, own) = (Scratch::new(), line(14, 1, 3));
    for (contents, cause) in [
        (line(15, 1, 3), "it holds n=15"),
        (line(15, 1, 3)[..30].into(), "expected a whole share line"),
        ("n_queens n=14 share=1/3 split=1-0dc72177 count=161384 end".into(), "split=1-0dc72177"),
        (own.clone() + &line(14, 1, 4), "line 2: "),
        (own.replace("count=5", "count=6"), "is damaged"),
        ("Shopping list".into(), "expected a whole share line"),
        (own + "and a note", "line 2: expected a whole share line"),
    ] {
        let (path, options) = file(14, &contents, &scratch);
        assert_refuses("n_queens", &options, "", cause);
        assert_eq!(fs::read_to_string(path).unwrap(), contents);
    }
    assert_refuses("n_queens", "14 --resume src", "", "src: ");
    #[cfg(unix)]
    assert_refuses("n_queens", "14 --resume /dev/null", "", "no ordinary file");
}

#[test]
fn progress_counts_what_was_done_before() {
    let scratch = Scratch::new();
    let path = scratch.write("shares", line(16, 1, 4) + &line(16, 2, 4) + &line(16, 3, 4));
    let heard = std::sync::Mutex::new(Vec::new());
    let report = |progress: classic_search::Progress| heard.lock().unwrap().push(progress.done);
    let settings =
        classic_search::n_queens::Settings { report: Some(&report), ..Default::default() };
    assert_eq!(classic_search::n_queens::resume(16, &path, &settings).unwrap(), QUEENS[16]);
    assert!(heard.into_inner().unwrap()[0] > 0.75);
}
