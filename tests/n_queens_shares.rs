//! Share lines, which are stored data.

mod common;

use common::known::QUEENS;
use common::process::{self, Scratch};
use common::{answer, assert_refuses, output};

/// Lines as format 1 stores them. They must merge in every later version: never edit them.
const STORED: [&str; 3] = [
    "n_queens n=14 share=1/3 split=1-0dc72177 count=161384 end",
    "n_queens n=14 share=2/3 split=1-0dc72177 count=70684 end",
    "n_queens n=14 share=3/3 split=1-0dc72177 count=133528 end",
];

/// One share of each size of tile. If one changes, so has the way of splitting: raise
/// `SPLIT_VERSION` in n_queens.rs, unless the split's name has changed already.
const PINNED: [&str; 7] = [
    "n_queens n=16 share=3/7 split=1-331db44d count=2265868 end",
    "n_queens n=17 share=5/9 split=1-56bbe598 count=4728576 end",
    "n_queens n=20 share=7/500 split=1-49d9377c count=175511376 end",
    "n_queens n=21 share=3/5000 split=1-8557a094 count=350119544 end",
    "n_queens n=24 share=9/2000000 split=1-9d89797c count=1451695424 end",
    "n_queens n=27 share=1/2000000000 split=1-e730c7a9 count=4579469432 end",
    "n_queens n=32 share=1/10000000000000000 split=1-c9bc9e9c count=4606703892 end",
];

fn line(n: usize, index: usize, count: usize, options: &str) -> String {
    answer("n_queens", &format!("{n} --shard {index}/{count} --quiet {options}"), "")
}

#[test]
fn shares_add_up_in_any_order() {
    // More than 256 shares are dealt in teams, and more shares than tiles leave some empty.
    for (n, count) in
        [(4, 1), (5, 3), (6, 1), (7, 2), (8, 2), (9, 4), (12, 7), (14, 2), (15, 530), (16, 9)]
    {
        let lines: String = (1..=count).rev().map(|index| line(n, index, count, "")).collect();
        let total = format!("queen_number = {n}\nTotal = {}\n", QUEENS[n]);
        assert_eq!(answer("n_queens", "--merge", lines), total);
    }
}

#[test]
fn a_share_is_the_same_on_any_number_of_threads() {
    assert_eq!(line(15, 2, 5, "--threads 1"), line(15, 2, 5, "--threads 3"));
}

#[test]
fn a_split_name_always_means_the_same_shares() {
    let scratch = Scratch::new();
    let pasted = scratch.compile(&process::source("n_queens"), &["-O"]).unwrap();
    for pinned in PINNED {
        let values: Vec<&str> = pinned.split([' ', '=']).collect();
        let arguments = format!("{} --shard {} --quiet", values[2], values[4]);
        assert_eq!(output(&pasted, &arguments, "").trim_end(), pinned);
    }
}

#[test]
fn stored_lines_merge_however_they_were_saved() {
    for lines in [STORED.join("\n"), format!("\u{feff}{}\r\n", STORED.join(" \r\n\r\n"))] {
        assert_eq!(answer("n_queens", "--merge", lines), "queen_number = 14\nTotal = 365596\n");
    }
}

#[test]
fn totals_are_exact_past_64_bits() {
    let lines = |count: u128| {
        [1, 2].map(|i| format!("n_queens n=29 share={i}/2 split=x count={count} end\n")).concat()
    };
    let total = "queen_number = 29\nTotal = 36893488147419103234\n";
    assert_eq!(answer("n_queens", "--merge", lines((1 << 64) + 1)), total);
    assert_refuses("n_queens", "--merge", lines(u128::MAX), "more than any board has");
}

#[test]
fn a_faulty_share_is_refused_by_name() {
    let [first, second, third] = STORED;
    let refuses = |middle: &str, cause: &str| {
        assert_refuses("n_queens", "--merge", format!("{first}\n{middle}\n{third}\n"), cause);
    };
    let name = &second["n_queens ".len()..second.find(" count").unwrap()];
    refuses("", &format!("{name} is missing"));
    refuses(&format!("{second}\n{second}"), &format!("line 3: {name} is repeated"));
    for (from, to) in [("n=14", "n=15"), ("2/3", "2/4"), ("split=1", "split=2")] {
        refuses(&second.replace(from, to), &format!("{} is foreign", name.replace(from, to)));
    }
    for length in 1..second.len() {
        refuses(&second[..length], "line 2: expected a whole share line");
    }
    assert_refuses("n_queens", "--merge", "", "no share line");
}
