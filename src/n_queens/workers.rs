//! Adds up the results of many jobs, on several threads.

use std::sync::{Mutex, PoisonError};
use std::thread;

/// Each thread makes a worker of its own, and feeds it jobs until none is left.
pub fn sum<Job, Worker: FnMut(Job) -> u128>(
    jobs: impl Iterator<Item = Job> + Send,
    threads: usize,
    new_worker: impl Fn() -> Worker + Sync,
) -> u128 {
    let jobs = Mutex::new(jobs);
    let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || std::iter::from_fn(next_job).map(new_worker()).sum::<u128>();
    thread::scope(|scope| {
        // A thread that cannot start leaves its jobs to the others.
        let start = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (1..threads).filter_map(start).collect();
        let own = work();
        own + helpers
            .into_iter()
            .map(|helper| helper.join().expect("a worker failed"))
            .sum::<u128>()
    })
}
