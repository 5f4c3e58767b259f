//! Tells on stderr how far a long count has come.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

const FIRST_REPORT_SECONDS: f64 = 2.0;

/// Reports thin out as a run goes on, down to this gap, so that they also suit a log file.
const LONGEST_GAP_SECONDS: f64 = 600.0;

/// Work is measured in *parts* of the whole, which add up to 1.
pub struct Progress {
    start: Instant,
    threads: usize,
    books: Mutex<Books>,
}

#[derive(Default)]
struct Books {
    next_report: f64,
    done: f64,
    /// The parts whose cost is known, done or only forecast, and their seconds on one thread.
    priced: f64,
    seconds: f64,
}

impl Progress {
    pub fn new(shown: bool, threads: usize) -> Progress {
        let next_report = if shown { FIRST_REPORT_SECONDS } else { f64::INFINITY };
        let books = Mutex::new(Books { next_report, ..Books::default() });
        Progress { start: Instant::now(), threads, books }
    }

    pub fn elapsed(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }

    /// Does a part of the work.
    pub fn track<R>(&self, part: f64, work: impl FnOnce() -> R) -> R {
        let start = Instant::now();
        let result = work();
        self.books().done += part;
        self.price(part, start.elapsed().as_secs_f64());
        result
    }

    /// Records what a part of the work costs, and reports if it is time to.
    pub fn price(&self, part: f64, seconds: f64) {
        let mut books = self.books();
        books.priced += part;
        books.seconds += seconds;
        let elapsed = self.elapsed();
        if elapsed >= books.next_report {
            books.next_report = elapsed + (elapsed / 2.0).min(LONGEST_GAP_SECONDS);
            let _ = writeln!(io::stderr(), "n_queens: {}", books.report(elapsed, self.threads));
        }
    }

    fn books(&self) -> MutexGuard<'_, Books> {
        self.books.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Books {
    fn report(&self, elapsed: f64, threads: usize) -> String {
        let done = self.done.min(1.0);
        let left = (1.0 - done) * self.seconds / self.priced / threads as f64;
        format!("{:.1}% done in {}, about {} left", 100.0 * done, duration(elapsed), duration(left))
    }
}

fn duration(seconds: f64) -> String {
    let units = [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "h"), (60.0, "min")];
    let fitting = units.into_iter().find(|&(length, _)| seconds >= 2.0 * length);
    let (length, unit) = fitting.unwrap_or((1.0, "s"));
    format!("{:.1} {unit}", seconds / length)
}

#[test]
fn a_report_scales_the_known_costs_to_the_work_left() {
    let books = Books { next_report: 0.0, done: 0.25, priced: 0.5, seconds: 7200.0 };
    assert_eq!(books.report(150.0, 3), "25.0% done in 2.5 min, about 60.0 min left");
}
