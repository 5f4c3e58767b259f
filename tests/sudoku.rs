mod common;

use common::generate::{self, Random};
use common::plain::{self, Weights};
use common::{answer, assert_refuses, known};

const TABLES: [(&str, Weights); 2] =
    [("--weights tongji", plain::tongji), ("--weights target", plain::target)];

fn scores(option: &str, grids: &[Vec<usize>]) -> Vec<i32> {
    let output = answer("sudoku", option, generate::rows(&grids.concat(), 9));
    output.lines().map(|line| line.parse().unwrap()).collect()
}

/// The scores and grids that are shown, each checked to be a completion with that score.
fn shown((option, weights): (&str, Weights), grids: &[Vec<usize>]) -> Vec<(i32, Vec<usize>)> {
    let output = answer("sudoku", &format!("{option} --show"), generate::rows(&grids.concat(), 9));
    plain::shown_grids(&output, grids, weights)
}

#[test]
fn random_grids_match_plain_enumeration() {
    let random = &mut Random(1);
    let solvable: Vec<_> =
        (0..150).map(|i| generate::solvable_grid(27 + i % 50 / 5 * (i % 7), random)).collect();
    let grids =
        [solvable, (0..200).map(|i| generate::random_grid(24 + i % 5, random)).collect()].concat();
    for (option, weights) in TABLES {
        let expected: Vec<i32> =
            grids.iter().map(|grid| plain::best_score(&mut grid.clone(), weights)).collect();
        assert!(expected.contains(&-1));
        assert_eq!(scores(option, &grids), expected);
    }
}

#[test]
fn on_sparse_grids_a_shown_clue_keeps_the_score_and_no_clue_raises_it() {
    let random = &mut Random(2);
    let grids: Vec<_> = (0..24).map(|clues| generate::solvable_grid(clues, random)).collect();
    for table in TABLES {
        for (givens, (score, best)) in grids.iter().zip(shown(table, &grids)) {
            assert!(score > 0);
            let empty = random.permutation(81).into_iter().filter(|&cell| givens[cell] == 0);
            let clues: Vec<_> =
                empty.take(12).flat_map(|cell| (1..=9).map(move |digit| (cell, digit))).collect();
            let with = |&(cell, digit): &(usize, usize)| {
                [&givens[..cell], &[digit], &givens[cell + 1..]].concat()
            };
            let fuller: Vec<_> = clues.iter().map(with).collect();
            for (&(cell, digit), (new, _)) in clues.iter().zip(shown(table, &fuller)) {
                assert!(
                    if best[cell] == digit { new == score } else { new <= score },
                    "{givens:?}"
                );
            }
        }
    }
}

#[test]
fn the_hardest_known_grids_get_their_proved_scores() {
    for (text, tongji, target) in known::HARD_GRIDS.into_iter().chain(known::TRAP_GRIDS) {
        let found = TABLES.map(|table| shown(table, &[generate::grid_of(text)])[0].0);
        assert_eq!(found, [tongji, target], "{text}");
    }
}

#[test]
fn the_empty_grid_has_its_proved_scores() {
    assert_eq!(TABLES.map(|table| shown(table, &[vec![0; 81]])[0].0), [853, 2906]);
}

#[test]
fn clashing_givens_have_no_completion() {
    let pair = |other: usize| (0..81).map(|cell| usize::from(cell == 0 || cell == other)).collect();
    let latin_square = (0..81).map(|cell| (cell / 9 + cell % 9) % 9 + 1).collect();
    let grids = [pair(8), pair(72), pair(10), vec![9; 81], latin_square];
    assert_eq!(scores("--show", &grids), [-1; 5]);
}

#[test]
fn any_layout_will_do() {
    let spaced = common::process::sample("sudoku/noip-sample1.in");
    let line = spaced.replace([' ', '\n'], "");
    let triples =
        |between: &str| (0..27).map(|i| &line[3 * i..][..3]).collect::<Vec<_>>().join(between);
    for layout in [
        spaced.replace(' ', ""),
        spaced.replace(' ', "\n"),
        line.replace('0', "."),
        triples(" "),
        format!("+===+===+\n|{}|\n'---'---'", triples("|")),
        format!("\u{250c}\u{2500}\u{2510}\n{}", triples("\u{2502}")),
    ] {
        assert_eq!(answer("sudoku", "", layout.as_str()), "743\n", "{layout}");
    }
}

#[test]
fn faulty_input_is_refused_before_anything_is_printed() {
    let zeros = |count: usize| "0 ".repeat(count);
    for (arguments, input, cause) in [
        ("", zeros(80), "after 80 of the 81 cells of grid 1"),
        ("", zeros(82), "after 1 of the 81 cells of grid 2"),
        ("", zeros(80) + "-1", "found \"-1\""),
        ("", zeros(79) + "10", "found \"10\""),
        ("", zeros(79) + "\n10", "line 2: expected a cell"),
        ("", zeros(78) + "100", "found \"100\""),
        ("", zeros(161) + "x", "found \"x\""),
        ("--weights", zeros(81), "tongji or target"),
        ("--weights noip", zeros(81), "tongji or target"),
        ("--weights target --weights tongji", zeros(81), "twice"),
    ] {
        assert_refuses("sudoku", arguments, input, cause);
    }
}
