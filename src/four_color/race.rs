//! Decides how an island is counted: the backtracker and the planner take turns, so that neither
//! wastes much more than the other could have saved.

use super::backtrack::Backtracker;
use super::graph::{Graph, Neighbors};
use super::plan::{Estimator, Plan, Tournament};
use super::{big::Big, tables, Effort, Found, Settings, GIB, GLANCE};
use crate::progress::Meter;
use crate::Result;

/// The backtracker's first try, on a dense map, for each border and word of a set. That is about
/// what the first tree will cost.
const FIRST_TRY: Effort = 300.0;

/// Before the tables begin, it gets this part of their effort: on a dense map, and on any other
/// whose tables will be slow.
const DENSE_SHARE: f64 = 0.3;
const SPARSE_SHARE: f64 = 0.02;
const SLOW: Effort = 1e9;

/// Between rounds of planning it gets the planner's effort times the tables' seconds, within these.
const TURN_SHARES: (f64, f64) = (0.5, 30.0);

/// With more borders than this for each region, some rim is too long for any table.
const MOST_BORDERS_EACH: usize = 24;

pub enum Verdict {
    Counted(Found),
    Planned(Plan),
    /// With the bytes that the tables would need.
    TooWide(f64),
}

pub fn run(neighbors: &Neighbors, settings: &Settings, patience: Effort) -> Result<Verdict> {
    match neighbors.len() {
        0..=64 => race(&Graph::<1>::new(neighbors), settings, patience),
        65..=128 => race(&Graph::<2>::new(neighbors), settings, patience),
        129..=256 => race(&Graph::<4>::new(neighbors), settings, patience),
        257..=512 => race(&Graph::<8>::new(neighbors), settings, patience),
        513..=1024 => race(&Graph::<16>::new(neighbors), settings, patience),
        _ => race(&Graph::<32>::new(neighbors), settings, patience),
    }
}

fn race<const W: usize>(
    graph: &Graph<W>,
    settings: &Settings,
    patience: Effort,
) -> Result<Verdict> {
    let limit = settings.memory * GIB;
    // The planner's trees are in memory beside what the backtracker remembers.
    let mut backtracker = Backtracker::new(graph, settings, (limit / 2.0) as usize);
    macro_rules! backtrack {
        ($effort:expr) => {
            if let Some(found) = backtracker.attempt($effort)? {
                return Ok(Verdict::Counted(found));
            }
        };
    }

    // A region then has half as many neighbors again as there are colors, and few choices.
    let is_dense = 4 * graph.borders > 3 * settings.colors * graph.len();
    if is_dense {
        backtrack!((FIRST_TRY * (graph.borders * W) as Effort).min(patience));
    }
    if graph.shows_clique(settings.colors + 1) {
        return Ok(Verdict::Counted((Big::default(), Vec::new())));
    }
    if graph.borders > MOST_BORDERS_EACH * graph.len() {
        backtrack!(patience);
        return Ok(Verdict::TooWide(f64::INFINITY));
    }

    let estimator = Estimator::new(graph, settings.colors);
    let mut tournament = Tournament::new(graph, &estimator, settings.instructions);
    let mut tried = 0.0;
    while tournament.is_worth_a_round() && tournament.next_round_effort() < patience {
        let share = (tournament.best_effort() / SLOW).clamp(TURN_SHARES.0, TURN_SHARES.1);
        let turn = share * tournament.next_round_effort() / 2.0;
        if is_dense && tried + turn < patience {
            tried += turn;
            backtrack!(turn);
        }
        tournament.play_round();
    }
    let plan = Plan::new(graph, &tournament.into_best(), &estimator, settings);
    backtrack!(match &plan {
        Ok(plan) if is_dense && patience > GLANCE => plan.effort * DENSE_SHARE,
        Ok(plan) if plan.effort > SLOW && patience > GLANCE => plan.effort * SPARSE_SHARE,
        Ok(_) => 0.0,
        Err(_) => patience,
    });
    drop(backtracker);
    Ok(match plan {
        Ok(plan) if plan.effort < patience.min(SLOW) => {
            Verdict::Counted(tables::count(&plan, settings, &Meter::new(None, 1, 0.0), 0.0)?)
        }
        Ok(plan) => Verdict::Planned(plan),
        Err(bytes) => Verdict::TooWide(bytes),
    })
}
