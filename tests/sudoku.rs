mod common;

use common::generate::{self, Grid, Random};
use common::{answer, assert_refuses, built, known, oracle, sample, scratch::Scratch};

/// An option, and the weights that it stands for.
type Table = (String, Grid);

fn named_tables() -> [Table; 2] {
    oracle::named_weights().map(|(name, weights)| (format!("--weights {name}"), weights))
}

fn option_for(weights: &[impl ToString + Copy], scratch: &Scratch) -> String {
    let file = scratch.write("weights", oracle::lines(weights.iter().copied()));
    format!("--weights {}", file.strip_prefix(std::env::current_dir().unwrap()).unwrap().display())
}

fn table_in_file(weights: Grid, scratch: &Scratch) -> Table {
    (option_for(&weights, scratch), weights)
}

fn text(grids: &[Grid]) -> String {
    generate::rows(&grids.concat(), 9)
}

/// The scores and grids that are shown, each checked to be a completion with that score.
fn shown((option, weights): &Table, grids: &[Grid]) -> Vec<(i32, Grid)> {
    oracle::shown_grids(&answer("sudoku", &format!("{option} --show"), text(grids)), grids, weights)
}

/// Grids with no completion, one, a few and thousands.
fn mixed_grids(count: usize, random: &mut Random) -> Vec<Grid> {
    let grid = |i: usize| match i % 2 {
        0 => generate::solvable_grid(27 + i % 23, random),
        _ => generate::random_grid(24 + i % 5, random),
    };
    (0..count).map(grid).collect()
}

#[test]
fn random_grids_and_tables_match_the_short_file() {
    let (scratch, random) = (Scratch::new(), &mut Random(1));
    let assert_matches = |(option, weights): Table, grids: Vec<Grid>| {
        let expected = oracle::lines(grids.iter().map(|grid| oracle::best_score(grid, &weights)));
        assert!(expected.contains("-1"));
        for vectors in common::vectors() {
            assert_eq!(
                answer("sudoku", &format!("{option} --vectors {vectors}"), text(&grids)),
                expected
            );
        }
    };
    named_tables().into_iter().for_each(|table| assert_matches(table, mixed_grids(400, random)));
    for kind in generate::TABLE_KINDS {
        assert_matches(
            table_in_file(generate::table(kind, random), &scratch),
            mixed_grids(100, random),
        );
    }
}

/// With 1 in one cell and 0 in the others, the best score is the highest digit that it can take.
/// With 0 there and 1 in the others, it tells the lowest.
#[test]
fn solve_matches_what_the_short_file_s_scores_imply() {
    let grids = mixed_grids(120, &mut Random(4));
    let line = |grid: &Grid| {
        let score = |cell: usize, own: bool| {
            oracle::best_score(grid, &std::array::from_fn(|other| u8::from((other == cell) == own)))
        };
        match score(0, true) {
            -1 => "none".to_string(),
            _ if (0..81)
                .any(|cell| grid[cell] == 0 && score(cell, true) != 405 - score(cell, false)) =>
            {
                "several".into()
            }
            _ => (0..81).map(|cell| score(cell, true).to_string()).collect(),
        }
    };
    let expected = oracle::lines(grids.iter().map(line));
    assert!(expected.contains("none") && expected.contains("several") && expected.contains('9'));
    for vectors in common::vectors() {
        assert_eq!(
            answer("sudoku", &format!("--solve --vectors {vectors}"), text(&grids)),
            expected
        );
    }
    let traps = known::TRAP_GRIDS.map(|(grid, ..)| generate::grid_of(grid));
    assert_eq!(
        answer("sudoku", "--solve", text(&[[0; 81], traps[0], traps[1]])),
        "several\nnone\nseveral\n"
    );
}

#[test]
fn what_is_shown_depends_on_neither_the_neighbors_nor_the_processor() {
    let mut grids = mixed_grids(300, &mut Random(5));
    grids.extend((0..20).map(|clues| generate::solvable_grid(clues, &mut Random(6))));
    let (option, weights) = &named_tables()[0];
    let mut expected = shown(&named_tables()[0], &grids);
    for (grid, expected) in grids.iter().zip(&expected).step_by(7) {
        assert_eq!(shown(&named_tables()[0], &[*grid]), [*expected]);
    }
    for vectors in common::vectors() {
        grids.reverse();
        expected.reverse();
        assert_eq!(shown(&(format!("{option} --vectors {vectors}"), *weights), &grids), expected);
    }
}

#[test]
fn of_a_few_equal_completions_the_first_in_dictionary_order_is_shown() {
    let (scratch, random) = (Scratch::new(), &mut Random(7));
    let level = table_in_file([1; 81], &scratch);
    let grids: Vec<Grid> = (0..60).map(|_| generate::solvable_grid(42, random)).collect();
    for (mut grid, (_, first)) in grids.iter().copied().zip(shown(&level, &grids)) {
        for cell in (0..81).filter(|&cell| grid[cell] == 0).collect::<Vec<_>>() {
            while grid[cell] == 0 || oracle::best_score(&grid, &level.1) < 0 {
                grid[cell] += 1;
            }
        }
        assert_eq!(first, grid);
    }
}

#[test]
fn tables_at_the_ends_of_the_range_get_their_scores() {
    let scratch = Scratch::new();
    let tongji_times_28 = named_tables()[0].1.map(|weight| 28 * weight + 3);
    let one_heavy_cell = std::array::from_fn(|cell| if cell == 40 { 255 } else { 254 });
    for (weights, score) in [
        ([0; 81], 0),
        ([255; 81], 255 * 405),
        (tongji_times_28, 28 * 853 + 3 * 405),
        (one_heavy_cell, 254 * 405 + 9),
    ] {
        assert_eq!(shown(&table_in_file(weights, &scratch), &[[0; 81]])[0].0, score);
    }
}

#[test]
fn hard_grids_on_heavy_tables_get_their_proved_scores() {
    let scratch = Scratch::new();
    let weights = std::array::from_fn(|cell| (cell % 2 * 200 + cell * cell % 7 % 2) as u8);
    let grids = known::HARD_GRIDS.map(|(grid, ..)| generate::grid_of(grid));
    let scores: Vec<i32> =
        shown(&table_in_file(weights, &scratch), &grids).iter().map(|best| best.0).collect();
    assert_eq!(scores, known::HARD_GRIDS_ON_A_CHECKERBOARD);
}

/// Their bounds are a thousand points above the best score, which OR-tools CP-SAT proved.
#[test]
fn grids_on_a_table_of_diagonals_get_their_proved_scores() {
    let scratch = Scratch::new();
    let weights =
        std::array::from_fn(|cell| ((cell / 9 + cell % 9) % 3 * 120 + cell * cell % 7 % 4) as u8);
    let grids = known::DIAGONAL_GRIDS.map(|(grid, _)| generate::grid_of(grid));
    let scores: Vec<i32> =
        shown(&table_in_file(weights, &scratch), &grids).iter().map(|best| best.0).collect();
    assert_eq!(scores, known::DIAGONAL_GRIDS.map(|(_, score)| score));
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
            let with = |&(cell, digit): &(usize, u8)| {
                std::array::from_fn(|other| if other == cell { digit } else { givens[other] })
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
    assert_eq!(named_tables().map(|table| shown(&table, &[[0; 81]])[0].0), [853, 2906]);
}

#[test]
fn clashing_givens_have_no_completion() {
    let pair = |other: usize| std::array::from_fn(|cell| u8::from(cell == 0 || cell == other));
    let latin_square = std::array::from_fn(|cell| ((cell / 9 + cell % 9) % 9 + 1) as u8);
    let grids = [pair(8), pair(72), pair(10), [9; 81], [1; 81], latin_square];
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
        line.replace('0', "-"),
        spaced.replace('0', "*"),
        format!("1\n{spaced}"),
        format!("--------- Morning puzzle, 2027-01-02 09:30 ---------\n{}\n{line}", "_".repeat(81)),
        format!("{},{solution}", line.replace('0', "-")),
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
fn a_sheet_without_clues_is_the_empty_grid() {
    assert_eq!(answer("sudoku", "--weights target", ",,,,,,,,\n".repeat(9)), "2906\n");
}

#[test]
fn faulty_input_is_refused_before_anything_is_printed() {
    let sheet = "1,,,,,,,,\n";
    let (zeros, row) = (|count: usize| "0".repeat(count), "0 0 0 0 0 0 0 0 0\n");
    for (input, cause) in [
        (row.repeat(8), "ends inside grid 1"),
        (format!("1,,,,,,,\n{}", sheet.repeat(9)), "line 1: expected 9 fields, found 8"),
        (row.repeat(10), "ends inside grid 2"),
        (format!("{sheet},,,,,,,\n{}", sheet.repeat(8)), "line 2: expected 9 fields, found 8"),
        (
            format!("{0}\n,,,,,,,,\n{0}", sheet.to_string() + &",,,,,,,,\n".repeat(8)),
            "could be a gap or a rule",
        ),
        (row.repeat(8) + "0 0 0 0 0 0 0 0 -1", "found \"-1\""),
        (row.repeat(8) + "0 0 0 0 0 0 0 10", "found \"10\""),
        (row.repeat(8) + "0 0 0 0 0 0 100", "found \"100\""),
        (row.repeat(8) + "1,2,0,4,5,6,7,8,", "line 9: expected a digit from 1 to 9"),
        (row.repeat(4) + "Grid 02\n" + &row.repeat(5), "line 5: expected a cell"),
        ("0\n".repeat(79) + "10", "line 80: expected 1, 9 or 81 cells"),
        (
            format!("{row}{}\n{}\n{}", zeros(8), zeros(10), row.repeat(6)),
            "line 2: expected 1, 9 or 81 cells, found 8",
        ),
        (format!("{}\n{}", zeros(80), zeros(82)), "line 1: expected 1, 9 or 81 cells, found 80"),
        (format!("{}\nid {}", zeros(81), zeros(80)), "line 2: expected a cell"),
        (format!("{},{}", zeros(81), zeros(80)), "a long field that is not a run of 81"),
        (format!("{} {row}", row.trim()).repeat(9), "found 18"),
        (zeros(729), "found 729"),
        (format!("1\n{}", row.repeat(18)), "more grids than their count"),
        (format!("10\n{}", row.repeat(81)), "after 9 of its 10 grids"),
        (row.repeat(8) + "1 2 3 - - - - - -", "do not mix"),
        (format!("easy {}\nhard {}", zeros(81), ".".repeat(14)), "line 2: expected a cell"),
        (format!("{},{}", "9?".repeat(40), "1".repeat(81)), "a long field"),
        (format!(",,,,,,,,\n{}", sheet.repeat(9)), "line 10: a row without clues"),
        (format!("{},,,,,,,,\n", sheet.repeat(9)), "a row without clues"),
        (
            format!("{},,,,,,,,\n{}", sheet.repeat(9), sheet.repeat(18)),
            "line 20: a row without clues",
        ),
        (format!("{}1,,,,,,,,,\n", sheet.repeat(8)), "differ in their numbers of fields"),
        (
            format!("{0}___|___|___\n{0}___|___|___\n{0}", "1__|___|___\n".repeat(3)).repeat(9),
            "line 10: a row without",
        ),
    ] {
        assert_refuses("sudoku", "", input, cause);
    }
}

#[test]
fn faulty_tables_and_options_are_refused() {
    let scratch = Scratch::new();
    for (weights, cause) in
        [(vec![256; 81], "from 0 to 255"), (vec![1; 80], "after 80 of"), (vec![1; 82], "line 82: ")]
    {
        assert_refuses("sudoku", &option_for(&weights, &scratch), "", cause);
    }
    assert_refuses("sudoku", "--solve --show", "", "--solve cannot go with --show");
    assert_refuses("sudoku", "--weights target --solve", "", "--solve cannot go with --weights");
    assert_refuses("sudoku", "--weights", "", "tongji, target or a file");
    assert_refuses("sudoku", "--weights noip", "", "tongji, target or a file");
    assert_refuses("sudoku", "--weights target --weights tongji", "", "twice");
}
