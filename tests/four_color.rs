//! The counts. The library's own tests force each way of counting; these take its choice.

mod common;

use common::generate::{self, Borders, Random};
use common::oracle::{self, PRIME};
use common::{answer, assert_refuses, start};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

/// The count, after a check of the coloring that is shown with it.
fn count_with(options: &str, regions: usize, borders: &[(usize, usize)], colors: usize) -> String {
    let options = format!("--quiet --show --colors {colors} {options}");
    let output = answer("four_color", &options, generate::border_list(regions, borders));
    oracle::shown_count(&output, regions, borders, colors)
}

fn count(regions: usize, borders: &[(usize, usize)], colors: usize) -> String {
    count_with("", regions, borders, colors)
}

fn power(base: usize, exponent: usize) -> u128 {
    (0..exponent).fold(1, |product, _| product * base as u128 % PRIME)
}

fn pairs(regions: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..regions).flat_map(|a| (0..a).map(move |b| (a, b)))
}

fn shifted(borders: Borders, by: usize) -> impl Iterator<Item = (usize, usize)> {
    borders.into_iter().map(move |(a, b)| (a + by, b + by))
}

#[test]
fn random_maps_match_the_short_file() {
    let (random, mut zeros) = (&mut Random(2), 0);
    for round in 0..600 {
        let colors = [1, 2, 3, 4, 4, 5, 7, 1000][round % 8];
        // Larger maps must be denser for the short file to finish.
        let regions = 1 + random.below(if colors < 5 { 24 } else { 11 });
        let borders = regions * regions / 7 * colors.min(4) / 4 + random.below(2 * regions);
        let borders = generate::random_borders(regions, borders, random);
        let expected = oracle::colorings(regions, &borders, colors);
        assert_eq!(count(regions, &borders, colors), expected.to_string(), "{colors} {borders:?}");
        zeros += usize::from(expected == 0);
    }
    assert!((100..400).contains(&zeros), "{zeros}");
}

#[test]
fn dense_maps_match_the_short_file() {
    let random = &mut Random(3);
    for (regions, borders, colors) in
        [(70, 450, 4), (130, 1100, 4), (300, 1500, 3), (60, 900, 6), (600, 20_000, 5)]
    {
        let borders = generate::planted_borders(regions, borders, colors, random);
        let expected = oracle::colorings(regions, &borders, colors);
        assert!(expected > 0);
        assert_eq!(count(regions, &borders, colors), expected.to_string());
    }
}

#[test]
fn large_maps_match_their_closed_forms() {
    let random = &mut Random(4);
    let cycle = |n: usize| (0..n).map(move |region| (region, (region + 1) % n));
    let tree: Borders = (1..2000).map(|region| (region, random.below(region))).collect();
    let wheel: Borders = cycle(1999).chain((0..1999).map(|region| (region, 1999))).collect();
    let pentagons: Borders =
        (0..2000).map(|region| (region, region / 5 * 5 + (region + 1) % 5)).collect();
    for k in [3_usize, 4, 6, 1000] {
        let (colors, pentagon) = (k as u128, (k - 1).pow(5) - (k - 1));
        let maps = [
            ("no borders", Vec::new(), power(k, 2000)),
            ("tree", tree.clone(), colors * power(k - 1, 1999)),
            ("cycle", cycle(2000).collect(), power(k - 1, 2000) + colors - 1),
            ("wheel", wheel.clone(), colors * (power(k - 2, 1999) + PRIME - (colors - 2))),
            ("pentagons", pentagons.clone(), power(pentagon, 400)),
            (
                "ladder",
                generate::grid_borders(2, 1000),
                colors * (colors - 1) * power(k * k + 3 - 3 * k, 999),
            ),
        ];
        for (name, borders, expected) in maps {
            assert_eq!(oracle::residue(&count(2000, &borders, k)), expected % PRIME, "{name} {k}");
        }
    }
    let four_classes: Borders = pairs(2000).filter(|(a, b)| a % 4 != b % 4).collect();
    assert_eq!(count(2000, &four_classes, 4), "24");
    // One side has one color, two or three.
    let two_sides: Borders = pairs(300).filter(|(a, b)| a % 2 != b % 2).collect();
    let (two, three) = (power(2, 150), power(3, 150));
    let expected = 4 * three + 6 * (two + PRIME - 2) * two + 4 * (three + 3 * (PRIME - two) + 3);
    assert_eq!(oracle::residue(&count(300, &two_sides, 4)), expected % PRIME);
}

/// An entry here sums thousands of long products, which must carry on the way.
#[test]
fn seven_regions_that_touch_400_others_match_their_closed_form() {
    let borders: Borders = (0..7).flat_map(|a| (7..407).map(move |b| (a, b))).collect();
    let (mut expected, mut namings) = (0, 1);
    // The ways to part seven regions into 1, 2, ... 7 colors.
    for (used, partitions) in (1..).zip([1, 63, 301, 350, 140, 21, 1]) {
        namings = namings * (1001 - used as u128) % PRIME;
        expected += partitions * namings % PRIME * power(1000 - used, 400) % PRIME;
    }
    assert_eq!(oracle::residue(&count(407, &borders, 1000)), expected % PRIME);
}

#[test]
fn the_library_refuses_what_is_no_map() {
    use classic_search::four_color::{count, Settings};
    for (regions, border, colors) in
        [(2001, (0, 1), 4), (2, (0, 2), 4), (2, (0, 1), 0), (2, (0, 1), 1001)]
    {
        let settings = Settings { colors, ..Settings::default() };
        assert!(count(regions, &[border], &settings).is_err(), "{regions} {border:?} {colors}");
    }
}

#[test]
fn grids_match_a_transfer_matrix_however_they_are_labelled() {
    for (width, height) in [(6, 330), (11, 11)] {
        let (borders, expected) =
            (generate::grid_borders(width, height), oracle::grid_colorings(width, height));
        for (seed, vectors) in (0..).zip(common::vectors()) {
            let map = generate::map(width * height, &borders, &mut Random(seed));
            let options = format!("--quiet --vectors {vectors}");
            assert_eq!(oracle::residue(&answer("four_color", &options, map)), expected);
        }
    }
}

#[test]
fn a_border_s_two_cases_add_up_on_a_map_like_a_real_one() {
    // Without a border, its regions either differ, as with it, or are as one.
    let borders = generate::triangle_borders(13, 16, &mut Random(5));
    let (kept, gone) = (206, 207);
    let without: Borders =
        borders.iter().copied().filter(|&border| border != (kept, gone)).collect();
    let merged: Borders = without.iter().map(|&(a, b)| (a.min(kept), b.min(kept))).collect();
    let residue = |regions, borders: &Borders| oracle::residue(&count(regions, borders, 4));
    assert_eq!(residue(208, &without), (residue(208, &borders) + residue(207, &merged)) % PRIME);
}

#[test]
fn the_united_states_have_knuth_s_count_and_keep_their_names() {
    let map = std::fs::read_to_string("examples/usa49.txt").unwrap();
    let shown = answer("four_color", "--show", map.as_str());
    assert!(shown.starts_with("25623183458304\nAlabama ") && shown.lines().count() == 1 + 49);
    let color = |state: &str| {
        shown
            .lines()
            .find(|line| line.rsplit_once(' ').unwrap_or_default().0 == state)
            .unwrap()
            .rsplit(' ')
            .next()
    };
    for (state, neighbors) in map.lines().skip(1).map(|line| line.split_once(": ").unwrap()) {
        assert!(neighbors.split(", ").all(|neighbor| color(neighbor) != color(state)), "{state}");
    }
}

#[test]
fn a_map_that_is_too_wide_is_refused_unless_a_small_part_has_no_coloring() {
    let wide = generate::grid_borders(30, 30);
    assert_refuses(
        "four_color",
        "--quiet",
        generate::border_list(900, &wide),
        "GiB of memory, and 4 is allowed",
    );
    let clique: Borders =
        wide.iter().copied().chain(pairs(5).map(|(a, b)| (200 * a, 200 * b))).collect();
    assert_eq!(count(900, &clique, 4), "0");
    // A ring of five under two regions that touch: no clique of five, and no coloring either.
    let island = (0..5).flat_map(|a| [(a, (a + 1) % 5), (a, 5), (a, 6)]).chain([(5, 6)]).collect();
    assert_eq!(
        count(907, &wide.into_iter().chain(shifted(island, 900)).collect::<Borders>(), 4),
        "0"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn the_memory_that_a_refusal_names_is_enough_and_holds() {
    let map = generate::border_list(225, &generate::grid_borders(15, 15));
    let mut refused =
        common::command(&common::built("four_color"), "--quiet --memory 0.05", map.as_str());
    let message = String::from_utf8(refused.assert().code(1).get_output().stderr.clone()).unwrap();
    let need: f64 = message.split(' ').find_map(|word| word.parse().ok()).unwrap();
    let limit = need + 0.01;

    // The input stays open, so the process is still there after its answer.
    let mut child = start("four_color", &format!("--quiet --memory {limit}"), Stdio::piped());
    child.stdin.as_mut().unwrap().write_all(map.as_bytes()).unwrap();
    assert!(
        BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap().len() > 80
    );
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let peak: f64 =
        status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap().parse().unwrap();
    assert!(child.wait().unwrap().success());
    assert!((limit / 4.0..limit).contains(&(peak / f64::from(1 << 20))), "{peak} KiB, {limit} GiB");
}

/// The fastest plan that is found for this grid would take twice the memory allowed.
#[test]
fn a_long_count_takes_a_plan_that_fits_and_reports_the_time_left() {
    let mut child = start("four_color", "", Stdio::null());
    let map = generate::border_list(18 * 18, &generate::grid_borders(18, 18));
    child.stdin.take().unwrap().write_all(map.as_bytes()).unwrap();
    let report = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(report.contains("% done in ") && report.ends_with(" left"), "{report}");
}

#[test]
fn the_colors_come_from_the_option_or_the_first_line() {
    assert_eq!(answer("four_color", "", "3 1 5\n1 2\n"), "100\n");
    assert_eq!(answer("four_color", "--colors 5", "3 1 5\n1 2\n"), "100\n");
    for (options, cause) in [
        ("--colors 4", "--colors says 4, but the input says 5"),
        ("--colors 0", "after --colors"),
        ("--colors 1001", "after --colors"),
        ("--memory 0", "after --memory"),
        ("--memory nan", "after --memory"),
    ] {
        assert_refuses("four_color", options, "3 1 5\n1 2\n", cause);
    }
}
