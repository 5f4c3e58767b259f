mod common;

use common::generate::{self, Borders, Random};
use common::oracle::{self, PRIME};
use common::{answer, assert_refuses, start};
use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

fn count(regions: usize, borders: &[(usize, usize)]) -> String {
    answer("four_color", "--quiet", generate::map(regions, borders, &mut Random(1)))
}

fn textbook_count(regions: usize, borders: &[(usize, usize)]) -> u128 {
    oracle::residue(&oracle::answer("four_color", &generate::map(regions, borders, &mut Random(1))))
}

fn power(base: u128, exponent: usize) -> u128 {
    (0..exponent).fold(1, |product, _| product * base % PRIME)
}

/// Checks many small maps in each run, as islands of one map whose count is their product.
fn assert_islands(size: usize, islands: &[Borders]) {
    for islands in islands.chunks(300 / size) {
        let shifted = islands.iter().enumerate().flat_map(|(island, borders)| {
            borders.iter().map(move |(a, b)| (island * size + a, island * size + b))
        });
        let found = count(size * islands.len(), &shifted.collect::<Borders>());
        let product = islands
            .iter()
            .fold(1, |product, borders| product * textbook_count(size, borders) % PRIME);
        assert_eq!(oracle::residue(&found), product, "{islands:?}");
    }
}

#[test]
fn every_map_of_up_to_six_regions_matches_backtracking() {
    for size in 1..=6 {
        let pairs: Borders = (0..size).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
        let mut by_colorable = BTreeMap::<bool, Vec<Borders>>::new();
        for chosen in 0..1 << pairs.len() {
            let borders: Borders =
                (0..pairs.len()).filter(|i| chosen >> i & 1 == 1).map(|i| pairs[i]).collect();
            by_colorable.entry(textbook_count(size, &borders) > 0).or_default().push(borders);
        }
        assert_islands(size, &by_colorable[&true]);
        // A zero would hide the rest of a product, so these go one at a time.
        for borders in by_colorable.get(&false).into_iter().flatten() {
            assert_eq!(count(size, borders), "0\n", "{borders:?}");
        }
    }
}

#[test]
fn random_maps_match_backtracking() {
    let random = &mut Random(2);
    for round in 0..300 {
        // Larger maps must be denser for backtracking to finish.
        let regions = 7 + round % 18;
        let borders = generate::random_borders(
            regions,
            regions * regions / 7 + random.below(2 * regions),
            random,
        );
        let map = generate::map(regions, &borders, random);
        assert_eq!(
            answer("four_color", "--quiet", map.as_str()),
            oracle::answer("four_color", &map),
            "{map}"
        );
    }
}

#[test]
fn dense_maps_with_a_wide_fringe_match_backtracking() {
    let random = &mut Random(3);
    for regions in [60, 70, 170] {
        // Only regions of different classes touch, so there is a coloring. Most regions touch an
        // earlier one of each other class, which keeps backtracking quick.
        let mut matrix = vec![0; regions * regions];
        for a in 1..regions {
            let classes =
                (1..5).take(if (a + 1) % (regions / 4) == 0 { 2 } else { 4 }).map(|i| 1 + i % 3);
            for back in classes.filter(|&back| back <= a) {
                let b = a - back - 4 * random.below((a - back) / 4 + 1);
                (matrix[a * regions + b], matrix[b * regions + a]) = (1, 1);
            }
        }
        let map = format!("{regions}\n{}", generate::rows(&matrix, regions));
        let expected = oracle::answer("four_color", &map);
        assert_ne!(expected, "0\n");
        assert_eq!(answer("four_color", "--quiet", map), expected);
    }
}

#[test]
fn large_maps_match_their_closed_forms() {
    let random = &mut Random(4);
    let cycle = |n: usize| (0..n).map(move |region| (region, (region + 1) % n));
    let tree = (1..2000).map(|region| (region, random.below(region))).collect();
    let wheel = cycle(1999).chain((0..1999).map(|region| (region, 1999))).collect();
    let pentagons = (0..2000).map(|region| (region, region / 5 * 5 + (region + 1) % 5)).collect();
    let four_classes = (0..2000)
        .flat_map(|a| (0..a).filter(move |b| a % 4 != b % 4).map(move |b| (a, b)))
        .collect();
    let maps: [(&str, Borders, u128); 6] = [
        ("no borders", Vec::new(), power(4, 2000)),
        ("tree", tree, 4 * power(3, 1999)),
        ("cycle", cycle(2000).collect(), power(3, 2000) + 3),
        ("wheel", wheel, 4 * (power(2, 1999) + PRIME - 2)),
        ("pentagons", pentagons, power(240, 400)),
        ("four classes", four_classes, 24),
    ];
    for (name, borders, expected) in maps {
        assert_eq!(oracle::residue(&count(2000, &borders)), expected % PRIME, "{name}");
    }
}

#[test]
fn a_fringe_of_any_width_fits_its_state() {
    for regions in (36..=50).chain(164..=180) {
        let pairs = (0..regions).flat_map(|a| (0..a).map(move |b| (a, b)));
        assert_eq!(
            count(regions, &pairs.filter(|(a, b)| a % 4 != b % 4).collect::<Borders>()),
            "24\n"
        );
    }
}

#[test]
fn grids_match_a_transfer_matrix_however_they_are_labelled() {
    // The long one must be swept from an end, and the square one is divided into parts.
    for (width, height) in [(6, 330), (10, 10)] {
        let (borders, expected) =
            (generate::grid_borders(width, height), oracle::grid_colorings(width, height));
        for seed in 0..3 {
            let map = generate::map(width * height, &borders, &mut Random(seed));
            assert_eq!(oracle::residue(&answer("four_color", "--quiet", map)), expected);
        }
    }
}

#[test]
fn the_united_states_count_the_same_in_any_order() {
    let text = common::sample("four_color/usa49.in");
    let ones = text.split_whitespace().skip(1).enumerate().filter(|(_, value)| *value == "1");
    let borders: Borders = ones.map(|(place, _)| (place / 49, place % 49)).collect();
    for seed in 0..20 {
        let map = generate::map(49, &borders, &mut Random(seed));
        assert_eq!(answer("four_color", "--quiet", map), "25623183458304\n");
    }
}

#[test]
fn a_map_that_is_too_wide_is_refused() {
    let random = &mut Random(5);
    let borders = generate::random_borders(600, 1300, random);
    assert_refuses("four_color", "--quiet", generate::map(600, &borders, random), "too wide");
}

#[test]
fn any_layout_and_any_diagonal_will_do() {
    for input in ["2 \r\n0 1 \r\n1 0", "2 0 1 1 0", "2\n01\n10\n", "2\n0\n1\n1\n0", "2\n1 1\n1 1\n"]
    {
        assert_eq!(answer("four_color", "", input), "12\n");
    }
}

#[test]
fn every_form_of_a_map_gives_its_count() {
    for input in [
        "0 1 1 0\n1 0 1 0\n1 1 0 1\n0 0 1 0\n",
        "0110\n1010\n1101\n0010\n",
        "a,b,c,d\n0.0,1.0,1.0,0.0\n1,0,1,0\n1,1,0,1\n0,0,1,0\n",
        "[[0, 1, 1, 0], [1, 0, 1, 0], [1, 1, 0, 1], [0, 0, 1, 0]]",
        "4 4\n1 2\n1 3\n2 3\n3 4\n",
        "4 6 4\n1 2\n2 1\n1 3\n2 3\n4 4\n3 4\n",
        "4 4\n[(1, 2), (1, 3), (2, 3), (3, 4)]\n",
        "c FILE: 2-by-2.col\nc\np edge 4 4\ne 1 2\ne 1 3\nc 2 more\ne 2 3\ne 3 4\n",
    ] {
        assert_eq!(answer("four_color", "", input), "72\n", "{input}");
    }
    for (input, count) in [("1 0", "4\n"), ("1 1", "4\n"), ("3 0", "64\n"), ("2 0110", "12\n")] {
        assert_eq!(answer("four_color", "", input), count, "{input}");
    }
}

#[test]
fn a_long_count_reports_its_progress() {
    let map = generate::map(14 * 140, &generate::grid_borders(14, 140), &mut Random(1));
    let mut child = start("four_color", "", Stdio::null());
    child.stdin.take().unwrap().write_all(map.as_bytes()).unwrap();
    let report = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(report.contains(" of 1960 regions swept in "), "{report}");
}

#[test]
fn faulty_maps_are_refused() {
    for (input, cause) in [
        ("0\n", "1 to 2000 regions"),
        ("2001\n", "1 to 2000 regions"),
        ("2\n0 1\n1\n", "ends after 3 of 2 x 2 values"),
        ("2\n0 1\n1 0\n0\n", "line 4: more values"),
        ("2\n0 2\n2 0\n", "line 2: expected 0 or 1, and no labels on rows or columns, found \"2\""),
        (",p,q\np,0,1\nq,1,0\n", "no labels"),
        (",0,1,2\n0,0,1,0\n1,1,0,0\n2,0,0,0\n", "no labels"),
        (",a,b,c\na,0,1,0\nb,1,0,0\nc,0,0,0\n", "no labels"),
        ("0 1 0\n1 0\n0 0 0\n", "ends after 8 of 3 x 3 values"),
        ("2\n0 0.5\n0.5 0\n", "found \"0.5\""),
        ("3 2\n1 2\n", "ends with 1 of its borders missing"),
        ("3 1\n1 2\n2 3\n", "line 3: more borders"),
        ("3 1\n0 2\n", "two regions from 1 to 3"),
        ("3 1\n1 4\n", "two regions from 1 to 3"),
        ("3 1\n1 2 3\n", "two regions from 1 to 3"),
        ("3 2 3\n1 2\n2 3\n", "four colors"),
        ("p edge 2001 0\n", "1 to 2000 regions"),
        ("3\n000\n001\n100\n", "not symmetric at row 2, column 3"),
    ] {
        assert_refuses("four_color", "", input, cause);
    }
}
