mod common;

use common::known::{QUEENS, UNIQUE_QUEENS};
use common::{answer, assert_refuses, built, command, oracle, start};
use std::io::{BufRead, BufReader};
use std::process::Stdio;

fn two_lines(n: usize) -> String {
    format!("queen_number = {n}\nTotal = {}\n", QUEENS[n])
}

#[test]
fn the_counts_are_the_published_ones() {
    for vectors in common::vectors() {
        let counts = answer("n_queens", &format!("--vectors {vectors}"), oracle::lines(1..=17));
        assert_eq!(counts, oracle::lines(&QUEENS[1..=17]), "{vectors}");
    }
    // 19 is the first past 32 bits.
    for n in 18..=20 {
        assert_eq!(answer("n_queens", &format!("{n} --quiet"), ""), two_lines(n));
    }
}

#[test]
fn a_count_goes_on_without_the_threads_that_cannot_start() {
    let mut starved = command(&built("n_queens"), "17 --threads 4 --quiet", "");
    starved.env("RUST_MIN_STACK", (usize::MAX / 4).to_string());
    starved.assert().success().stdout(two_lines(17));
}

#[test]
fn the_counts_up_to_symmetry_are_the_published_ones() {
    let counts = answer("n_queens", "--unique --quiet", oracle::lines(1..=17));
    assert_eq!(counts, oracle::lines(&UNIQUE_QUEENS[1..=17]));
    assert_eq!(answer("n_queens", "8 --unique --search bfs", ""), "queen_number = 8\nTotal = 12\n");
}

#[test]
fn every_way_of_counting_matches_the_short_file() {
    let sizes = "1 2 3 4 5 6 7 8 9 10 11 12 13";
    for options in ["", "--search dfs", "--search bfs", "--threads 1", "--threads 5"] {
        assert_eq!(answer("n_queens", options, sizes), oracle::queens(1..=13), "{options}");
    }
    assert_eq!(answer("n_queens", "15 --search dfs --quiet", ""), two_lines(15));
    assert_eq!(answer("n_queens", "16 --quiet", ""), two_lines(16));
}

#[test]
fn an_argument_gives_the_classic_lines_and_message() {
    assert_eq!(answer("n_queens", "8", ""), "queen_number = 8\nTotal = 92\n");
    for argument in ["3", "33", "0", "-5", "eight", "8x", "8.5", "4294967304"] {
        let mut run = command(&built("n_queens"), argument, "");
        run.assert().code(1).stdout("").stderr("queen_number too large or too small\n");
    }
}

#[test]
fn stdin_ends_at_zero_and_repeats_are_remembered() {
    assert_eq!(answer("n_queens", "", "10\n".repeat(10_000) + "0\n"), "724\n".repeat(10_000));
    assert_eq!(answer("n_queens", "", b"4 0 x\n\xff".as_slice()), "2\n");
    assert_eq!(answer("n_queens", "", "0"), "");
    assert_refuses("n_queens", "", "33", "line 1: expected a size from 1 to 32");
}

#[test]
fn lists_are_every_solution_in_lexicographic_order() {
    for n in [4, 8, 10] {
        let list = answer("n_queens", &format!("{n} --list all"), "");
        let columns = |line: &str| line.split(' ').map(|column| column.parse().unwrap()).collect();
        let boards: Vec<Vec<usize>> = list.lines().map(columns).collect();
        assert_eq!(boards.len() as u128, QUEENS[n]);
        assert!(boards.windows(2).all(|pair| pair[0] < pair[1]));
        for board in boards {
            let safe =
                |a: usize| (0..a).all(|b| ![0, a - b].contains(&board[a].abs_diff(board[b])));
            assert!(
                board.len() == n && (0..n).all(|row| safe(row) && (1..=n).contains(&board[row]))
            );
        }
        assert_eq!(answer("n_queens", "--list 1000 --search bfs", n.to_string()), list);
    }
}

#[test]
fn listing_stops_early_and_can_draw() {
    assert_eq!(answer("n_queens", "--list 2", "1 2 6"), "1\n2 4 6 1 3 5\n3 6 2 5 1 4\n");
    assert!(answer("n_queens", "32 --list 1", "").starts_with("1 3 5 2 4 9 11 13 15 6 18 24 "));
    let first = "2 4 1 3\n. Q . .\n. . . Q\nQ . . .\n. . Q .\n\n";
    assert_eq!(answer("n_queens", "4 --show", ""), first);
    assert_eq!(answer("n_queens", "5 --show --list 3", "").matches('Q').count(), 15);
}

/// The bounds are far apart, so that they hold on any machine.
#[test]
fn a_long_count_reports_its_progress_and_a_sane_estimate() {
    for (arguments, units, least, most) in [
        ("32 --threads 2", "years", 10.0, 1e5),
        ("28 --threads 1", "days|years", 2.0, 730.0),
        ("24 --search dfs", "days|years", 2.0, 730.0),
    ] {
        let mut child = start("n_queens", arguments, Stdio::null());
        let report = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
        child.kill().and_then(|()| child.wait()).unwrap();
        match report.split(' ').collect::<Vec<_>>()[..] {
            ["n_queens:", "0.0%", "done", "in", _, "s,", "about", left, unit, "left"] => {
                let is_sane = (least..=most).contains(&left.parse::<f64>().unwrap());
                assert!(is_sane && units.split('|').any(|known| known == unit), "{report}");
            }
            _ => panic!("{report}"),
        }
    }
}

#[test]
fn faulty_options_are_refused() {
    for (arguments, cause) in [
        ("8 9", "n is given twice"),
        ("8 --list 1 --list 2", "--list is given twice"),
        ("8 --list", "after --list"),
        ("8 --list 0", "after --list"),
        ("8 --threads 0", "after --threads"),
        ("8 --threads 1025", "after --threads"),
        ("8 --search best", "dfs or bfs"),
        ("15 --search bfs", "up to 14"),
        ("--search bfs", "line 1: breadth-first search takes n up to 14"),
        ("8 --shard 0/4", "after --shard"),
        ("8 --shard 5/4", "after --shard"),
        ("8 --shard 1/0", "after --shard"),
        ("--shard 1/4", "needs n"),
        ("--resume f", "needs n"),
        ("8 --resume", "a file after --resume"),
        ("8 --resume --quiet", "a file after --resume"),
        ("8 --resume f --shard 1/2", "cannot go with"),
        ("8 --merge", "--merge cannot go with n"),
        ("--merge --list 1", "cannot go with"),
        ("8 --shard 1/4 --unique", "cannot go with"),
        ("8 --unique --list 1", "cannot go with"),
        ("8 --vectors sse", "after --vectors"),
        ("8 --shard 1/4 --show", "cannot go with"),
        ("8 --shard 1/4 --search dfs", "cannot go with"),
        ("8 --threads 2 --search dfs", "cannot go with"),
    ] {
        assert_refuses("n_queens", arguments, "15", cause);
    }
}
