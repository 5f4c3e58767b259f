mod common;

use common::generate::{self, Random};
use common::oracle::{self, textbook::sudoku};
use common::scratch::Scratch;
use common::{answer, assert_refuses, built, known, output, sample};
use std::fs;

/// An option, and the weights that it stands for.
type Table = (String, Vec<usize>);

fn named_tables() -> [Table; 2] {
    [
        ("--weights tongji".into(), sudoku::WEIGHTS.to_vec()),
        ("--weights target".into(), oracle::target_weights()),
    ]
}

fn table_in_file(weights: Vec<usize>, scratch: &Scratch) -> Table {
    let file = scratch.write("weights", oracle::lines(&weights));
    let file = file.strip_prefix(std::env::current_dir().unwrap()).unwrap();
    (format!("--weights {}", file.display()), weights)
}

fn text(grids: &[Vec<usize>]) -> String {
    generate::rows(&grids.concat(), 9)
}

/// The scores and grids that are shown, each checked to be a completion with that score.
fn shown((option, weights): &Table, grids: &[Vec<usize>]) -> Vec<(i32, Vec<usize>)> {
    oracle::shown_grids(&answer("sudoku", &format!("{option} --show"), text(grids)), grids, weights)
}

fn textbook_scores(grids: &[Vec<usize>], weights: &[usize]) -> String {
    oracle::lines(grids.iter().map(|grid| sudoku::best_score(&mut grid.clone(), weights)))
}

#[test]
fn random_grids_match_the_textbook_search() {
    let random = &mut Random(1);
    let mut grids: Vec<_> =
        (0..150).map(|i| generate::solvable_grid(27 + i % 50 / 5 * (i % 7), random)).collect();
    grids.extend((0..200).map(|i| generate::random_grid(24 + i % 5, random)));
    for (option, weights) in named_tables() {
        let expected = textbook_scores(&grids, &weights);
        assert!(expected.contains("-1"));
        assert_eq!(answer("sudoku", &option, text(&grids)), expected);
    }
}

/// Grids that the textbook search can finish hardly ever need branching. So this also runs a copy
/// of the program that has no guesses to dive with and only blunt prices, and must branch.
#[test]
fn random_tables_match_the_textbook_search_with_and_without_dives() {
    let scratch = Scratch::new();
    let mut source = fs::read_to_string("src/bin/sudoku.rs").unwrap();
    for (old, new) in [
        (" GUESSES: u32 = 100;", " GUESSES: u32 = 0;"),
        (" MOST_GUESSES: u32 = 5000;", " MOST_GUESSES: u32 = 0;"),
        (" PASSES: usize = 8;", " PASSES: usize = 1;"),
    ] {
        assert!(source.contains(old), "{old}");
        source = source.replace(old, new);
    }
    let branching = scratch.compile(scratch.write("branching.rs", source), &["-O"]).unwrap();
    let random = &mut Random(3);
    for kind in generate::TABLE_KINDS.repeat(2) {
        let (option, weights) = table_in_file(generate::table(kind, random), &scratch);
        let mut grids: Vec<_> = (0..25).map(|_| generate::solvable_grid(27, random)).collect();
        grids.extend((0..10).map(|_| generate::random_grid(24, random)));
        let expected = textbook_scores(&grids, &weights);
        for executable in [&built("sudoku"), &branching] {
            assert_eq!(output(executable, &option, text(&grids)), expected, "{kind}");
        }
    }
}

#[test]
fn tables_at_the_ends_of_the_range_get_their_scores() {
    let scratch = Scratch::new();
    let tongji_times_28 = sudoku::WEIGHTS.iter().map(|weight| 28 * weight + 3).collect();
    let one_heavy_cell = (0..81).map(|cell| if cell == 40 { 255 } else { 254 }).collect();
    for (weights, score) in [
        (vec![0; 81], 0),
        (vec![255; 81], 255 * 405),
        (tongji_times_28, 28 * 853 + 3 * 405),
        (one_heavy_cell, 254 * 405 + 9),
    ] {
        assert_eq!(shown(&table_in_file(weights, &scratch), &[vec![0; 81]])[0].0, score);
    }
}

#[test]
fn hard_grids_on_heavy_tables_get_their_proved_scores() {
    let scratch = Scratch::new();
    let weights = (0..81).map(|cell| cell % 2 * 200 + cell * cell % 7 % 2).collect();
    let grids = known::HARD_GRIDS.map(|(grid, ..)| generate::grid_of(grid));
    let scores: Vec<i32> =
        shown(&table_in_file(weights, &scratch), &grids).iter().map(|best| best.0).collect();
    assert_eq!(scores, known::HARD_GRIDS_ON_A_CHECKERBOARD);
}

#[cfg(unix)]
#[test]
fn a_stack_of_256_kb_is_enough() {
    let grids = known::HARD_GRIDS.map(|(grid, ..)| generate::grid_of(grid));
    let mut shell = assert_cmd::Command::new("sh");
    shell
        .args(["-c", "ulimit -s 256 && exec \"$0\""])
        .arg(built("sudoku"))
        .write_stdin(text(&grids));
    shell.assert().success().stdout(oracle::lines(known::HARD_GRIDS.map(|(_, score, _)| score)));
}

#[test]
fn on_sparse_grids_a_shown_clue_keeps_the_score_and_no_clue_raises_it() {
    let random = &mut Random(2);
    let grids: Vec<_> = (0..24).map(|clues| generate::solvable_grid(clues, random)).collect();
    for table in &named_tables() {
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
        let found = named_tables().map(|table| shown(&table, &[generate::grid_of(text)])[0].0);
        assert_eq!(found, [tongji, target], "{text}");
    }
}

#[test]
fn the_empty_grid_has_its_proved_scores() {
    assert_eq!(named_tables().map(|table| shown(&table, &[vec![0; 81]])[0].0), [853, 2906]);
}

#[test]
fn clashing_givens_have_no_completion() {
    let pair = |other: usize| (0..81).map(|cell| usize::from(cell == 0 || cell == other)).collect();
    let latin_square = (0..81).map(|cell| (cell / 9 + cell % 9) % 9 + 1).collect();
    let grids = [pair(8), pair(72), pair(10), vec![9; 81], vec![1; 81], latin_square];
    assert_eq!(answer("sudoku", "--show", text(&grids)), "-1\n".repeat(6));
}

#[test]
fn any_layout_will_do() {
    let spaced = sample("sudoku/vijos-tongji/noip-grid-1.in");
    let line = spaced.replace([' ', '\n'], "");
    let solution =
        answer("sudoku", "--show", line.as_str())["743".len()..].replace([' ', '\n'], "");
    let triples =
        |between: &str| (0..27).map(|i| &line[3 * i..][..3]).collect::<Vec<_>>().join(between);
    for layout in [
        spaced.replace(' ', ""),
        spaced.replace(' ', "\n"),
        line.replace('0', "."),
        triples(" "),
        spaced.replace('0', "_"),
        line.replace('0', "X") + "\n//easy\nend\n",
        spaced.replace('0', "").replace(' ', ","),
        spaced.replace('0', "").replace(' ', "\t"),
        format!(",,,,,,,,\n{}", spaced.replace(' ', ",").replace('\n', "\n,,,,,,,,\n")),
        format!("Grid 01\n{spaced}RATING: 0.0\n"),
        format!("[[{}]]", spaced.trim().replace('\n', "], [")),
        format!("00015097c6c3 {line}  7.2"),
        format!("puzzle,solution\n{line},{solution},24\n"),
        format!("{solution}:{line}"),
        format!("+===+===+\n|{}|\n'---'---'", triples("|")),
        format!("\u{250c}\u{2500}\u{2510}\n{}", triples("\u{2502}")),
    ] {
        assert_eq!(answer("sudoku", "", layout.as_str()), "743\n", "{layout}");
    }
}

#[test]
fn two_puzzles_on_a_line_are_both_answered() {
    let [first, second] = [0, 1].map(|i| known::HARD_GRIDS[i]);
    let expected = oracle::lines([first.1, second.1]);
    assert_eq!(answer("sudoku", "", format!("{} {}", first.0, second.0)), expected);
}

#[test]
fn a_spreadsheet_may_have_rows_without_a_clue() {
    let (grid, score, _) = known::HARD_GRIDS[6];
    let csv = generate::rows(&generate::grid_of(grid), 9).replace('0', "").replace(' ', ",");
    assert!(csv.starts_with(",,,,,,,,\n"));
    assert_eq!(answer("sudoku", "", csv), format!("{score}\n"));
}

#[test]
fn faulty_input_is_refused_before_anything_is_printed() {
    let (zeros, row) = (|count: usize| "0".repeat(count), "0 0 0 0 0 0 0 0 0\n");
    for (input, cause) in [
        (row.repeat(8), "ends 9 cells short in grid 1"),
        (row.repeat(10), "ends 72 cells short in grid 2"),
        (row.repeat(8) + "0 0 0 0 0 0 0 0 -1", "found \"-1\""),
        (row.repeat(8) + "0 0 0 0 0 0 0 10", "found \"10\""),
        (row.repeat(8) + "0 0 0 0 0 0 100", "found \"100\""),
        (row.repeat(8) + "1,2,0,4,5,6,7,8,", "line 9: expected 9 cells as above, found 8"),
        (row.repeat(4) + "Grid 02\n" + &row.repeat(5), "line 5: expected a cell"),
        ("0\n".repeat(79) + "10", "line 80: expected 1 cells as above"),
        (
            format!("{row}{}\n{}\n{}", zeros(8), zeros(10), row.repeat(6)),
            "line 2: expected 9 cells",
        ),
        (format!("{}\n{}", zeros(80), zeros(82)), "line 1: expected 1, 9 or 81 cells, found 80"),
        (format!("{}\nid {}", zeros(81), zeros(80)), "line 2: expected a cell"),
        (format!("{},{}", zeros(81), zeros(80)), "another that is not a run of 81"),
        (format!("{} {row}", row.trim()).repeat(9), "found 18"),
        (zeros(729), "found 729"),
        (format!("1\n{}", row.repeat(9)), "a count of grids is not read"),
        (format!("10\n{}", row.repeat(90)), "a count of grids is not read"),
    ] {
        assert_refuses("sudoku", "", input, cause);
    }
}

#[test]
fn faulty_tables_are_refused() {
    let scratch = Scratch::new();
    for (weights, cause) in
        [(vec![256; 81], "from 0 to 255"), (vec![1; 80], "after 80 of"), (vec![1; 82], "line 82: ")]
    {
        assert_refuses("sudoku", &table_in_file(weights, &scratch).0, "", cause);
    }
    assert_refuses("sudoku", "--weights", "", "tongji, target or a file");
    assert_refuses("sudoku", "--weights noip", "", "tongji, target or a file");
    assert_refuses("sudoku", "--weights target --weights tongji", "", "twice");
}
