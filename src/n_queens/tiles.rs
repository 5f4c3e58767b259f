//! Runs the tiles of some shares through the kernel, on several threads.

use super::tiling::deal::{self, Hand, Share};
use super::tiling::plan::{self, Limits, Term, Tile};
use super::{kernel, workers, Settings};
use crate::progress::Meter;
use std::time::Instant;

/// From this size a tile takes a second or more, and too few are done in time for an estimate.
/// So a count that reports its progress first spends some seconds on forecasts of many tiles.
const FORECAST_SIZE: u32 = 25;
const FORECAST_SECONDS: u64 = 16;

/// A board, cut into tiles.
pub struct Split {
    n: u32,
    terms: Vec<Term>,
}

impl Split {
    pub fn new(n: u32) -> Split {
        Split { n, terms: plan::terms(n, Limits::of_board(n)) }
    }

    pub fn name(&self) -> String {
        deal::split_name(&self.terms)
    }

    pub fn tiles(&self, share: Share) -> impl Iterator<Item = Tile> + Send + '_ {
        Hand::new(&self.terms, share).tiles()
    }

    pub fn count(&self, share: Share, settings: &Settings) -> u128 {
        self.run(share, 0.0, self.tiles(share), settings, |tile, count| count(&tile))
    }

    /// Adds up what `work` makes of each job, given a way to count a tile. Progress is that of the
    /// share `scope`, of which a part is `done` already.
    pub fn run<Job>(
        &self,
        scope: Share,
        done: f64,
        jobs: impl Iterator<Item = Job> + Send,
        settings: &Settings,
        work: impl Fn(Job, &mut dyn FnMut(&Tile) -> u128) -> u128 + Sync,
    ) -> u128 {
        let (n, threads, work) = (self.n, settings.threads_for(self.n), &work);
        let meter = &Meter::new(settings.report, threads, done);
        let part = 1.0 / Hand::new(&self.terms, scope).size();
        let new_kernel = || kernel::new(n, kernel::fields(n), settings.instructions);

        if settings.report.is_some() && n >= FORECAST_SIZE {
            let start = Instant::now();
            let early =
                self.tiles(scope).take_while(|_| start.elapsed().as_secs() < FORECAST_SECONDS);
            workers::sum(early, threads, || {
                let mut kernel = new_kernel();
                move |tile| {
                    meter.forecast(part, kernel.forecast(&tile));
                    0
                }
            });
        }
        workers::sum(jobs, threads, || {
            let mut kernel = new_kernel();
            move |job| work(job, &mut |tile| meter.track(part, || kernel.count(tile)))
        })
    }
}
