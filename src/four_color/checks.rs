//! Small maps take the cheapest way, so these tests force each of the others on them.

#[allow(dead_code)] // It has a `main` of its own.
#[path = "../bin/four_color.rs"]
mod short;

use super::backtrack::Backtracker;
use super::graph::{Graph, Neighbors};
use super::peel::Peeled;
use super::plan::{Estimator, Plan, Tournament};
use super::{tables, Found, Settings};
use crate::bits::scramble;
use crate::instructions;
use crate::progress::Meter;

/// The islands of a random map.
fn islands(regions: usize, borders: usize, seed: u64) -> impl Iterator<Item = Neighbors> {
    let end = |draw: usize| scramble(scramble(seed << 32 | draw as u64)) as usize % regions;
    let borders: Vec<_> =
        (0..borders).map(|border| (end(2 * border), end(2 * border + 1))).collect();
    Peeled::new(regions, &borders, 4).islands().into_iter().map(|island| island.neighbors)
}

fn by_tables(graph: &Graph<1>, settings: &Settings, is_tiled: bool, rounds: u64) -> Found {
    let estimator = Estimator::new(graph, settings.colors);
    let mut tournament = Tournament::new(graph, &estimator, settings.instructions);
    (0..rounds).for_each(|_| tournament.play_round());
    let mut plan = Plan::new(graph, &tournament.into_best(), &estimator, settings).unwrap();
    plan.details.iter_mut().for_each(|details| details.is_tiled = is_tiled);
    tables::count(&plan, settings, &Meter::new(None, 1, 0.0), 0.0).unwrap()
}

/// The count, after a check of the coloring.
fn checked((count, colors): Found, graph: &Graph<1>, settings: &Settings) -> String {
    if !count.is_zero() {
        for (region, neighbors) in graph.neighbors.iter().enumerate() {
            assert!(colors[region] < settings.colors);
            assert!(neighbors.iter().all(|&neighbor| colors[neighbor] != colors[region]));
        }
    }
    count.to_string()
}

#[test]
fn every_way_matches_the_short_file() {
    let all = instructions::available();
    for seed in 0..400 {
        let colors = [2, 3, 4, 4, 5, 6, 7, 9, 17, 1000][seed as usize % 10];
        let regions = if colors < 5 { 18 } else { 11 };
        for neighbors in islands(regions, 20 + seed as usize % 27, seed) {
            let instructions = all[seed as usize % all.len()];
            let settings =
                &Settings { colors, wants_coloring: true, instructions, ..Settings::default() };
            let graph = &Graph::new(&neighbors);
            let mut found = vec![by_tables(graph, settings, false, seed % 3)];
            found.extend((colors <= 7).then(|| by_tables(graph, settings, true, seed % 3)));
            for bytes in [0, 1 << 30] {
                found.extend(
                    Backtracker::new(graph, settings, bytes).attempt(f64::INFINITY).unwrap(),
                );
            }
            let expected = short::colorings(&short::Map { colors, neighbors }).unwrap().to_string();
            for found in found {
                assert_eq!(checked(found, graph, settings), expected, "{seed}");
            }
        }
    }
}

/// These have rims of a dozen regions, many tiles in a step, and counts of several digits.
#[test]
fn tiles_match_the_walk_on_wider_maps() {
    for (seed, instructions) in (0..).zip(instructions::available().repeat(2)) {
        for (colors, regions, borders) in [(3, 64, 125), (4, 56, 108), (5, 40, 80), (7, 32, 66)] {
            let graph = &Graph::new(&islands(regions, borders, seed).last().unwrap());
            let settings =
                &Settings { colors, wants_coloring: true, instructions, ..Settings::default() };
            let [walked, tiled] = [false, true]
                .map(|is_tiled| checked(by_tables(graph, settings, is_tiled, 2), graph, settings));
            assert_eq!(walked, tiled, "{colors} {seed}");
        }
    }
}

/// With up to 20 colors in one pattern.
#[test]
fn the_walk_matches_the_backtracker_on_near_cliques() {
    let neighbors: Neighbors =
        (0..20).map(|a| (0..20).filter(|b| a / 2 != b / 2).collect()).collect();
    let graph = &Graph::new(&neighbors);
    for colors in [9, 10, 16, 17, 30] {
        let settings = &Settings { colors, wants_coloring: true, ..Settings::default() };
        let searched =
            Backtracker::new(graph, settings, 1 << 30).attempt(f64::INFINITY).unwrap().unwrap();
        assert_eq!(
            checked(by_tables(graph, settings, false, 0), graph, settings),
            checked(searched, graph, settings)
        );
    }
}
