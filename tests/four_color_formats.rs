//! What `four_color` reads, beside the formats that tests/damage writes.

mod common;

use common::{answer, assert_refuses};

/// Each is a triangle with a fourth region on its third corner.
#[test]
fn every_form_of_a_map_gives_its_count_and_its_last_region_s_name() {
    for (input, name) in [
        ("4 0 1 1 0 1 0 1 0 1 1 0 1 0 0 1 0", "4"),
        ("4 0 1\n1 0 1 0 1 0\n1 1 0 1 0 0 1 1", "4"),
        ("4 1 1\n1 0 1 1 1 0\n1 1 1 1 0 0 1 1", "4"),
        ("0110\n1010\n1101\n0010\n", "4"),
        ("a,b,c,d\n0.0,1.0,1.0,0.0\n1,0,1,0\n1,1,0,1\n0,0,1,0\n", "d"),
        ("Map of the week\n[[0, 1, 1, 0], [1, 0, 1, 0], [1, 1, 0, 1], [0, 0, 1, 0]]", "4"),
        ("[\n[0, 1, 1, 0],\n[1, 0, 1, 0],\n[1, 1, 0, 1],\n[0, 0, 1, 0]\n]\n", "4"),
        ("A map\nid,w,x,y,New z\nw,0,1,1,0\nx,1,0,1,0\ny,1,1,0,1\nNew z,0,0,1,0\n", "New z"),
        (",7,5,3,9\n7,0,1,1,0\n5,1,0,1,0\n3,1,1,0,1\n9,0,0,1,0\n", "9"),
        ("4 6 4\n1 2\n2 1\n1 3\n2 3\n4 4\n3 4\n", "4"),
        ("4 4\n[(0, 1), (0, 2), (1, 2), (2, 3)]\n", "3"),
        ("from,to\n3,2\n1,2\n1,3\n4,3\n", "4"),
        ("1 2 {}\n1 3 {}\n2 3 {'weight': 4}\n3 4 {}\n", "4"),
        ("3 2 {}\n1 2 {}\n1 3 {}\n4 3 {}\n", "4"),
        ("c FILE: 2-by-2.col\nc\np col 4 4\ne 1 2\ne 1 3\nc 2 more\ne 2 3\ne 3 4\n", "4"),
        ("Four small counties\na b\nb c\nc a\nc d\n", "d"),
        ("\"Ash, North\",Elm\nElm,O'Fir\nO'Fir,\"Ash, North\"\nO'Fir,\"Oak (Old)\"\n", "Oak (Old)"),
        ("A: B C\nB: C\nC: New York\nNew York:\n", "New York"),
        ("京：津，冀\n津：冀\n冀：豫\n豫：\n", "豫"),
        ("{'A': ['B', 'C'], 'B': ['C'], 'C': [], 'D': ['C']}", "D"),
        ("{\n \"1\": [\n  2,\n  3\n ],\n \"2\": [3],\n \"3\": [9],\n \"9\": []\n}\n", "9"),
    ] {
        let shown = answer("four_color", "--show", input);
        assert!(shown.starts_with("72\n"), "{input}");
        assert_eq!(shown.lines().last().unwrap().rsplit_once(' ').unwrap().0, name, "{input}");
    }
}

#[test]
fn the_smallest_maps_are_told_apart() {
    for (input, count) in [
        ("1 0", "4"),
        ("1 1", "4"),
        ("3 0", "64"),
        ("2 0110", "12"),
        ("0 1\n1 0\n", "12"),
        ("0 0\n0 0\n", "16"),
        ("0 1\n1 2\n", "36"),
        ("2\n1 1\n1 1\n", "12"),
        ("3 0 1\n", "1"),
        ("3 1 1\n1 2\n", "0"),
        ("from,to\nAsh,Elm\nFir,Oak\n", "144"),
    ] {
        assert_eq!(answer("four_color", "", input).trim_end(), count, "{input}");
    }
}

#[test]
fn faulty_and_doubtful_maps_are_refused() {
    let too_many: String = (0..2001).map(|region| format!("r{region},r0\n")).collect();
    let too_wide = format!(",p,q\np{}\n", ",0".repeat(2001));
    let too_long: String = (0..2000).map(|region| format!("{region} {}\n", region + 1)).collect();
    for (input, cause) in [
        ("0\n", "1 to 2000 regions"),
        ("2001\n", "1 to 2000 regions"),
        ("p edge 2001 0\n", "1 to 2000 regions"),
        (&too_many, "1 to 2000 regions"),
        ("2\n0 1\n1\n", "ends after 3 of 2 x 2 values"),
        ("2\n0 1\n1 0 0\n", "line 3: more values"),
        ("2\n0 1\n1 0\n0\n", "line 4: expected no more"),
        ("2\n0 0.5\n0.5 0\n", "line 2: expected 0 or 1 in the matrix, found \"0.5\""),
        ("3\n000\n001\n100\n", "not symmetric at row 2, column 3"),
        (",p,q\np,0,1\nr,1,0\n", "line 3: expected the label \"q\""),
        (",p,p\np,0,1\np,1,0\n", "two regions have one label"),
        (",p,q\np,0,1\n", "ends before each label has its row"),
        (",p,q\np,0,1\nq,1,0\nr,0,0\n", "line 4: the matrix has more rows than labels"),
        (&too_wide, "1 to 2000 regions"),
        (&too_long, "1 to 2000 regions"),
        ("from,to\nA,B\n,B\n", "line 3: a name is missing"),
        ("%%MatrixMarket matrix coordinate pattern symmetric\n", "holds no map"),
        ("0 1\n", "write from,to"),
        ("3 3\n1 2\n", "ends after 1 of 3 borders"),
        ("3 1\n1 2\n2 3\n", "line 3: expected no more"),
        ("3 2\n0 2\n2 3\n", "both 0 and 3"),
        ("3 1\n1 4\n", "two regions up to 3"),
        ("2 3\n1 2\n1 3\n", "if the first line is a border"),
        ("3 1 1001\n1 2\n", "1 to 1000 colors"),
        ("1 2 7\n2 3 5\n3 4 9\n", "no weight"),
        ("1 2\n2 4\n", "region 3 has no border"),
        ("p edge 3 4\ne 1 2\ne 2 3\n", "write 2 for 4"),
        ("p edge 3 1\ne 0 1\n", "line 2: expected a border"),
        ("%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 0.5\n", "coordinate pattern"),
        ("Five counties\nAsh Elm\nElm Fir\nFir Ash\n", "line 1: this could be a title"),
        ("Ash Elm\nElm Fir\nSome more\nFir Ash\n", "line 3: this could be a title"),
        ("Ash\nAsh Elm\nElm Fir\nFir Ash\n", "line 1: expected data, or a title"),
        ("Ash,Elm\nElm,3\n", "no number among them"),
        ("Ash Elm\nElm Ash\n1 2\n2 3\n", "cannot be mixed"),
        ("Ash: Elm\nElm: Ash, Fir\n", "line 2: the neighbor \"Fir\" has no entry"),
        ("Ash: Elm\nElm: Ash\nAsh: Elm\n", "two entries"),
        ("Input:\nAsh: Elm\nElm: Ash\n", "could be a title"),
        ("graph G {\n a -- b;\n}\n", "a map is a matrix"),
        ("2 3\n1 3 4\n1 2 4\n2 3\n", "expected a border"),
    ] {
        assert_refuses("four_color", "", input, cause);
    }
}
