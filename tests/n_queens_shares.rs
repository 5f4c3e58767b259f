//! Share lines, which are stored data.

mod common;

use classic_search::Instructions;
use common::known::{QUEENS, UNIQUE_QUEENS};
use common::{answer, assert_refuses};

/// Lines as format 1 stores them. They must merge in every later version: never edit them.
const STORED: [&str; 3] = [
    "n_queens n=14 share=1/3 split=1-0dc72177 count=161384 end",
    "n_queens n=14 share=2/3 split=1-0dc72177 count=70684 end",
    "n_queens n=14 share=3/3 split=1-0dc72177 count=133528 end",
];

/// The same for format 2.
const STORED_WITH_CHECKS: [&str; 3] = [
    "n_queens n=14 share=1/3 split=2-397f4ac3 count=51104 check=9351a976 end",
    "n_queens n=14 share=2/3 split=2-397f4ac3 count=182452 check=62119cac end",
    "n_queens n=14 share=3/3 split=2-397f4ac3 count=132040 check=d32fc5ff end",
];

/// If one of these changes, so has the way of splitting: raise `SPLIT_VERSION`, unless the split's
/// name has changed already.
const PINNED: [&str; 6] = [
    "n_queens n=16 share=3/7 split=2-552c0fa6 count=3821680 check=70dce87a end",
    "n_queens n=17 share=5/9 split=2-cc4d6881 count=2151472 check=e4f888d3 end",
    "n_queens n=20 share=7/100 split=2-4748a500 count=426709604 check=8eae9447 end",
    "n_queens n=21 share=3/300 split=2-c89eea80 count=1490271432 check=4a9c4af4 end",
    "n_queens n=24 share=9/5000 split=2-fe4fd8f3 count=56384744040 check=cc86d0bc end",
    "n_queens n=25 share=3/11000 split=2-d4672259 count=288813220920 check=8fbf3b12 end",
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
    for pinned in PINNED {
        let values: Vec<&str> = pinned.split([' ', '=']).collect();
        let arguments = format!("{} --shard {} --quiet", values[2], values[4]);
        for vectors in
            common::vectors().filter(|&set| set != Instructions::Portable || values[2] < "24")
        {
            assert_eq!(
                answer("n_queens", &format!("{arguments} --vectors {vectors}"), "").trim_end(),
                pinned
            );
        }
    }
}

#[test]
fn stored_lines_merge_however_they_were_saved() {
    for lines in [
        STORED.join("\n"),
        STORED_WITH_CHECKS.join("\n"),
        (STORED_WITH_CHECKS.join("\n") + "\n").repeat(2),
        format!("{}\n{}", &STORED_WITH_CHECKS[1][..30], STORED_WITH_CHECKS.concat()),
        format!("\u{feff}{}\r\n", STORED.join(" \r\n\r\n")),
    ] {
        assert_eq!(answer("n_queens", "--merge", lines), "queen_number = 14\nTotal = 365596\n");
    }
}

#[test]
fn totals_are_exact_past_64_bits() {
    let lines = |count: u128| {
        [1, 2].map(|i| format!("n_queens n=29 share={i}/2 split=1-x count={count} end\n")).concat()
    };
    let total = "queen_number = 29\nTotal = 36893488147419103236\n";
    assert_eq!(answer("n_queens", "--merge", lines((1 << 64) + 2)), total);
    assert_refuses("n_queens", "--merge", lines(u128::MAX), "more than any board has");
}

#[test]
fn a_faulty_share_is_refused_by_name() {
    let [first, second, third] = STORED;
    let refuses = |middle: &str, cause: &str| {
        assert_refuses("n_queens", "--merge", format!("{first}\n{middle}\n{third}\n"), cause);
    };
    let name = &second["n_queens ".len()..second.find(" count").unwrap()];
    refuses("", "n=14 share=I/3 split=1-0dc72177 is missing for I = 2");
    let other_count = second.replace("70684", "70688");
    refuses(
        &format!("{second}\n{other_count}"),
        &format!("line 3: {name} has two counts, 70684 and 70688"),
    );
    for (from, to) in [("n=14", "n=15"), ("2/3", "2/4"), ("split=1-0", "split=1-1")] {
        refuses(&second.replace(from, to), &format!("{} is foreign", name.replace(from, to)));
    }
    refuses(&second.replace("70684", "70685"), "365597 is no multiple of 4");
    for length in 1..second.len() {
        refuses(&second[..length], "line 2: expected a whole share line");
    }
    assert_refuses("n_queens", "--merge", "", "no share line");
}

#[test]
fn any_changed_or_lost_character_of_a_new_line_is_refused() {
    let [first, second, third] = STORED_WITH_CHECKS;
    for (place, symbol) in second.char_indices().filter(|(_, symbol)| symbol.is_ascii_digit()) {
        for other in ["", if symbol == '4' { "8" } else { "4" }] {
            let damaged = format!("{}{other}{}", &second[..place], &second[place + 1..]);
            assert_refuses(
                "n_queens",
                "--merge",
                format!("{first}\n{damaged}\n{third}\n"),
                "line 2: ",
            );
        }
    }
    let unchecked = format!("{} end", second.split_once(" check=").unwrap().0);
    assert_refuses("n_queens", "--merge", format!("{first}\n{unchecked}\n{third}\n"), "is damaged");
}

#[test]
fn missing_shares_are_named_as_sbatch_takes_them() {
    let lines = |present: &[u64], all: u64| -> String {
        present
            .iter()
            .map(|i| format!("n_queens n=20 share={i}/{all} split=1-x count=4 end\n"))
            .collect()
    };
    assert_refuses("n_queens", "--merge", lines(&[2, 4, 5, 6, 9], 9), "I = 1,3,7-8\n");
    assert_refuses("n_queens", "--merge", lines(&[1], u64::MAX), &format!("I = 2-{}\n", u64::MAX));
}

#[test]
fn merged_totals_can_be_counted_up_to_symmetry() {
    let line =
        |n: usize, total: u128| format!("n_queens n={n} share=1/1 split=1-x count={total} end");
    for n in 18..=22 {
        let expected = format!("queen_number = {n}\nTotal = {}\n", UNIQUE_QUEENS[n]);
        assert_eq!(answer("n_queens", "--merge --unique --quiet", line(n, QUEENS[n])), expected);
    }
    assert_refuses(
        "n_queens",
        "--merge --unique",
        line(14, QUEENS[14] + 4),
        "does not fit the symmetries",
    );
}

#[test]
fn the_library_refuses_a_share_that_does_not_exist() {
    use classic_search::n_queens::{count_share, Share};
    for (n, index, of) in [(8, 0, 2), (8, 3, 2), (8, 1, 0), (3, 1, 1), (33, 1, 1)] {
        assert!(count_share(n, Share { index, of }, &Default::default()).is_err(), "{n} {index}");
    }
}
