mod common;

use common::generate::{self, Random};
use common::{answer, assert_refuses, oracle, start};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

#[test]
fn random_mazes_match_the_short_file_ties_included() {
    let (random, mut unsolvable) = (&mut Random(1), 0);
    for _ in 0..400 {
        let (rows, columns, percent) =
            (2 + random.below(30), 2 + random.below(30), random.below(40));
        let maze = generate::scattered_maze(rows, columns, percent, random);
        let path = oracle::path(&maze);
        if path.is_empty() {
            assert_refuses("maze", "", maze, "no path");
            unsolvable += 1;
        } else {
            assert_eq!(answer("maze", "", maze.as_str()), path);
            let sized = format!("{rows} {columns}\n{}", maze.replace(' ', ""));
            assert_eq!(answer("maze", "", sized.repeat(2)), path.replace(' ', "").repeat(2));
        }
    }
    assert!((20..200).contains(&unsolvable), "{unsolvable}");
}

#[test]
fn large_mazes_match_the_short_file() {
    let random = &mut Random(2);
    for maze in [
        generate::winding_maze(999),
        generate::carved_maze(1100, random),
        generate::scattered_maze(1200, 700, 33, random),
    ] {
        assert!(answer("maze", "", maze.as_str()) == oracle::path(&maze));
    }
}

#[test]
fn a_long_path_into_a_closed_pipe_ends_quietly() {
    let mut child = start("maze", "", Stdio::piped());
    child.stdin.take().unwrap().write_all(generate::winding_maze(999).as_bytes()).unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let run = child.wait_with_output().unwrap();
    assert_eq!((first.as_str(), run.status.code(), run.stderr), ("(0, 0)", Some(0), vec![]));
}

#[test]
fn the_limit_is_25_million_cells() {
    let row = "0".repeat(5000) + "\n";
    assert!(answer("maze", "", row.repeat(5000)).ends_with("(4998, 4999)\n(4999, 4999)\n"));
    assert_refuses("maze", "", row.repeat(5001), "line 5001: the maze has more than 25 million");
    for size in ["5001 5000", "4294967296 4294967296", "99999999999999999999 2"] {
        assert_refuses("maze", "", size, "25 million");
    }
}

#[test]
fn coordinates_of_eight_digits_are_printed() {
    let path = answer("maze", "", format!("1 10000002\n{}", "0".repeat(10_000_002)));
    assert!(path.ends_with("(0,9999999)\n(0,10000000)\n(0,10000001)\n"));
}

#[test]
fn cells_may_come_on_one_line_or_one_to_a_line() {
    let maze = generate::winding_maze(5);
    let path = oracle::path(&maze);
    for flat in [maze.replace('\n', " "), maze.replace(' ', "\n"), maze.replace([' ', '\n'], "")] {
        assert_eq!(answer("maze", "", flat.as_str()), path);
        assert_eq!(answer("maze", "", format!("5 5\n{flat}")), path.replace(' ', ""));
    }
}

#[test]
fn a_size_line_allows_a_single_row_or_column() {
    assert_eq!(answer("maze", "", "1 2\n0 0\n2 1\n0\n0\n"), "(0,0)\n(0,1)\n(0,0)\n(1,0)\n");
}

#[test]
fn pictures_lists_and_drawings_are_read() {
    let path = answer("maze", "", "0 1 0\n0 0 0\n");
    for input in [
        ".#.\n...\n",
        "* # .\n* * *\n",
        "[[0, 1, 0], [0, 0, 0]]",
        "{\n{0,1,0},\n{0,0,0},\n};\n",
        "0,1,0,,\n0,0,0,,\n",
        "[[0 1\n 0]\n [0 0\n 0]]",
        "# a\nx,y,z\n0E+00,1E+00,0E+00\n0,0,0\n",
        "S# \n  E\n",
    ] {
        assert_eq!(answer("maze", "", input), path, "{input}");
    }
}

#[test]
fn five_rows_of_five_are_one_maze_whatever_their_gaps() {
    let maze = generate::winding_maze(5);
    assert_eq!(
        answer("maze", "", format!("{}\n{}", &maze[..20], &maze[20..])),
        oracle::path(&maze)
    );
}

#[test]
fn show_draws_each_maze_with_its_path() {
    assert_eq!(answer("maze", "--show", "0001\n1010\n0000\n"), "* * . #\n# * # .\n. * * *\n");
    assert_eq!(answer("maze", "--show", "1 1\n0\n2 2\n01\n00\n"), "*\n\n* #\n* *\n");
}

#[test]
fn marks_and_options_set_the_ends() {
    let garden = "#####\n#S#E#\n#   #\n#####\n";
    let path = "(1, 1)\n(2, 1)\n(2, 2)\n(2, 3)\n(1, 3)\n";
    for input in
        [garden.into(), garden.replace(' ', ".").replace('E', "G"), garden.replace('E', "F")]
    {
        assert_eq!(answer("maze", "", input), path);
    }
    let unmarked = "1 1 1 1 1\n1 0 1 0 1\n1 0 0 0 1\n1 1 1 1 1\n";
    assert_eq!(answer("maze", "--from 1,1 --to 1,3", unmarked), path);
    assert_eq!(answer("maze", "--to 2,1", garden), "(1, 1)\n(2, 1)\n");
    assert_eq!(answer("maze", "--from 2,2 --to 2,2", garden), "(2, 2)\n");
    for drawing in
        [answer("maze", "--show", garden), answer("maze", "--show --from 1,1 --to 1,3", unmarked)]
    {
        assert_eq!(drawing, "# # # # #\n# S # E #\n# * * * #\n# # # # #\n");
        assert_eq!(answer("maze", "", drawing), path);
    }
    assert_refuses("maze", "--to 4,0", garden, "the goal (4, 0) is outside the 4 x 5 maze");
    assert_refuses("maze", "--from 1,2", garden, "the start (1, 2) is a wall");
    assert_refuses("maze", "--from 1", garden, "after --from");
}

#[test]
fn a_line_that_could_be_a_size_or_a_row_is_told_by_the_next() {
    let open = |side: usize| ("0".repeat(side) + "\n").repeat(side);
    assert!(answer("maze", "", format!("10\n{}", open(10))).ends_with("(9,9)\n"));
    assert!(answer("maze", "", format!("11 11\n{}", open(11))).ends_with("(10,10)\n"));
    assert_eq!(answer("maze", "--from 0,1", "10\n00\n"), "(0, 1)\n(1, 1)\n");
    assert_eq!(answer("maze", "--from 1,0", "1 1\n0 0\n"), "(1, 0)\n(1, 1)\n");
}

#[test]
fn faulty_mazes_are_refused_before_anything_is_printed() {
    for (input, cause) in [
        ("0 0\n0 0\n0 7\n", "line 3: expected 0 or 1, found \"7\""),
        ("0 0 0\n0 0\n", "line 2: expected a row of 3 cells, found 2"),
        ("2 3\n0 0\n0 0\n0 0\n", "line 2: expected a row of 3 cells, found 2"),
        ("2\n0\n0\n0\n0\n1\n0\n", "line 6: the maze has more cells"),
        ("1 0\n0 0\n", "start (0, 0) is a wall"),
        ("1 0 0\n0 0 0\n", "start (0, 0) is a wall"),
        ("2 2\n1 0\n0 0\n", "start (0, 0) is a wall"),
        ("00000\n00000\n00000\n00000\n00001\n", "goal (4, 4) is a wall"),
        ("0 1\n1 0\n", "no path"),
        ("1 1\n0\n2 2\n0 1\n1 0\n", "maze 2 has no path"),
        ("0 0 0\n", "2 rows and 2 columns"),
        ("0\n0\n", "2 rows and 2 columns"),
        ("2 2\n0 0\n", "ends inside a 2 x 2 maze"),
        ("2 2\n0 0\n0 0\n0 0\n", "line 4: expected a size"),
        ("2 2\n", "maze: the input ends inside a 2 x 2 maze"),
        ("# ##\n#S.E\n", "line 1: expected 0 or 1"),
        ("3 0\n", "line 1: expected a size"),
        ("3\n0 0\n0 0\n", "line 2: expected a row of 3 cells"),
        ("2 2\n[[0, 0], [0, 0], [0, 0]]\n", "line 2: expected a size"),
        ("0 0\n0 0\n\n0 1\n0 0\n", "give each its size"),
        ("0,0\n0,0\n,\n0,1\n0,0\n", "give each its size"),
        ("[[[0,0],[0,0]],[[0,1],[0,0]]]", "give each its size"),
        ("[[0, 0, 0], [0, 0]]", "expected a row of 3 cells, found 2"),
        ("0,,0\n0,1,\n,0,0\n", "line 1: a field is empty"),
        (",0,0\n,0,0\n", "line 1: a field is empty"),
        ("0\t\t0\n0\t\t0\n", "line 1: a field is empty"),
        ("0,0;0,0\n1,0;0,0\n", "decimal commas"),
        ("O O O\n0 1 0\n0 0 0\n", "line 1: expected a row"),
        ("A..\n.#.\n...\n", "line 1: expected 0 or 1"),
        ("AB...\n.....\n.....\n", "line 1: expected a row"),
        ("#DIV/0!,1,0\n0,1,0\n0,0,0\n", "line 1: expected a row"),
        ("nan nan 0\n0 1 0\n0 0 0\n", "line 1: expected a row"),
        ("maze 000\n010\n000\n", "line 1: expected a row"),
        ("0,00;0,00\n1,00;0,00\n", "decimal commas"),
        ("\"0,0\",\"0,0\"\n\"1,0\",\"0,0\"\n", "decimal commas"),
        ("0,0 0,0\n1,0 0,0\n", "line 1: expected 0 or 1"),
        ("[[0, 1, 0], [0, 0, 0\n", "ends inside a bracket"),
        ("[0, 1, 0}\n[0, 0, 0]\n", "nothing is open for this }"),
        ("S.E\n..E\n", "more than one goal"),
        ("S.S\n..E\n", "more than one start"),
        ("...\n..E\n", "needs a start"),
        ("S.*\n*.*\n*.E\n", "write # for a wall"),
        ("####\n#S E\n    \n####\n", "a row without walls"),
        ("#####\n#S E#\n#  #\n#####\n", "line 3: expected a row of 5 cells"),
        ("S..\n.#.\n...\n", "S needs a goal"),
        ("maze = ['000',\n'010',\n'000']\n", "line 1: expected 0 or 1"),
        ("maze: 000\n010\n000\n", "line 1: expected 0 or 1"),
        ("#.#\n...\n...\n", "start (0, 0) is a wall"),
        ("..*\n*..\n", "write # for a wall"),
        ("0 0\n0.5 0\n", "found \"0.5\""),
        ("0 0 0\n0!0 0\n", "found \"0!0\""),
    ] {
        assert_refuses("maze", "", input, cause);
    }
}
