//! Runs the count of a share from start to finish. A total is at most 32!, which is under 2^118.

use crate::deal::{self, Hand, Share};
use crate::options::Machine;
use crate::plan::{self, Limits};
use crate::progress::Progress;
use crate::{tile, workers};

/// From this size a tile takes a second or more, and too few are done in time for an estimate.
/// So a count that shows its progress first spends some seconds on forecasts of many tiles.
const FORECAST_SIZE: u32 = 25;
const FORECAST_SECONDS: f64 = 16.0;

pub fn share(n: u32, share: Share, machine: Machine) -> u128 {
    let terms = plan::terms(n, Limits::of_board(n));
    let hand = Hand::new(&terms, share);
    let threads = machine.threads_for(n);
    let progress = &Progress::new(machine.shows_progress, threads);
    let part = 1.0 / hand.size();
    let new_counter = || tile::counter(n, tile::fields(n), machine.instructions);

    if machine.shows_progress && n >= FORECAST_SIZE {
        let early_tiles = hand.tiles().take_while(|_| progress.elapsed() < FORECAST_SECONDS);
        workers::sum(early_tiles, threads, || {
            let mut counter = new_counter();
            move |tile| {
                progress.price(part, counter.forecast(&tile));
                0
            }
        });
    }
    workers::sum(hand.tiles(), threads, || {
        let mut counter = new_counter();
        move |tile| progress.track(part, || counter.count(&tile))
    })
}

/// The name of the way in which `share` splits this board.
pub fn split_name(n: u32) -> String {
    deal::split_name(&plan::terms(n, Limits::of_board(n)))
}
