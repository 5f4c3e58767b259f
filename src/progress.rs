//! Estimates how much of a long count is left.

use std::sync::Mutex;
use std::time::Instant;

/// How far a count has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    /// The part of the work that is done, from 0 to 1.
    pub done: f64,
    /// An estimate of the time still to go.
    pub seconds_left: f64,
}

/// What a solver tells its progress to. It is called often, and from any thread.
pub type Report<'a> = &'a (dyn Fn(Progress) + Sync);

/// Work is measured in *parts* of the whole, which add up to 1.
pub struct Meter<'a> {
    report: Option<Report<'a>>,
    threads: usize,
    books: Mutex<Books>,
}

#[derive(Default)]
struct Books {
    done: f64,
    /// The parts whose cost is known, done or only forecast, and their seconds on one thread.
    priced: f64,
    seconds: f64,
}

impl<'a> Meter<'a> {
    /// A meter for work of which some part may have been done before.
    pub fn new(report: Option<Report<'a>>, threads: usize, done: f64) -> Meter<'a> {
        Meter { report, threads, books: Mutex::new(Books { done, ..Books::default() }) }
    }

    /// Does a part of the work.
    pub fn track<R>(&self, part: f64, work: impl FnOnce() -> R) -> R {
        let start = Instant::now();
        let result = work();
        self.advance(part, start);
        result
    }

    /// Records a part of the work that is now done, and when it began.
    pub fn advance(&self, part: f64, start: Instant) {
        self.record(part, part, start.elapsed().as_secs_f64());
    }

    /// Records what a part of the work will cost.
    pub fn forecast(&self, part: f64, seconds: f64) {
        self.record(0.0, part, seconds);
    }

    fn record(&self, done: f64, priced: f64, seconds: f64) {
        if let (Some(report), Ok(mut books)) = (self.report, self.books.lock()) {
            books.done = (books.done + done).min(1.0);
            books.priced += priced;
            books.seconds += seconds;
            let whole = books.seconds / books.priced / self.threads as f64;
            report(Progress { done: books.done, seconds_left: (1.0 - books.done) * whole });
        }
    }
}

#[test]
fn the_known_costs_are_scaled_to_the_work_left() {
    let heard = Mutex::new(None);
    let report = |progress| *heard.lock().unwrap() = Some(progress);
    Meter::new(Some(&report), 3, 0.25).forecast(0.5, 7200.0);
    assert_eq!(*heard.lock().unwrap(), Some(Progress { done: 0.25, seconds_left: 3600.0 }));
}
