//! Turns a step's terms into progress.

use crate::progress::Meter;
use std::{mem, time::Instant};

/// The terms between two reports: milliseconds' worth at most.
const TERMS_PER_REPORT: f64 = 1e6;

/// The number of terms is only a guess, so what is left of the step's part is reported at its end.
pub struct Odometer<'a> {
    meter: &'a Meter<'a>,
    part_per_term: f64,
    part_left: f64,
    unreported: f64,
    latest: Instant,
}

impl<'a> Odometer<'a> {
    pub fn new(meter: &'a Meter<'a>, part: f64, terms: f64) -> Self {
        let part_per_term = part / terms.max(1.0);
        Odometer { meter, part_per_term, part_left: part, unreported: 0.0, latest: Instant::now() }
    }

    #[inline(always)]
    pub fn add(&mut self, terms: usize) {
        self.unreported += terms as f64;
        if self.unreported >= TERMS_PER_REPORT {
            self.report(self.part_left.min(self.unreported * self.part_per_term));
        }
    }

    fn report(&mut self, part: f64) {
        (self.part_left, self.unreported) = (self.part_left - part, 0.0);
        self.meter.advance(part, mem::replace(&mut self.latest, Instant::now()));
    }
}

impl Drop for Odometer<'_> {
    fn drop(&mut self) {
        self.report(self.part_left);
    }
}
