//! Tells on stderr how far a long count has come.

use super::PROGRAM;
use classic_search::Progress;
use std::io::{self, Write};
use std::sync::Mutex;
use std::time::Instant;

const FIRST_REPORT_SECONDS: f64 = 2.0;

/// Reports thin out as a run goes on, down to this gap, so that they also suit a log file.
const LONGEST_GAP_SECONDS: f64 = 600.0;

/// A reporter whose clock starts now.
pub fn start() -> impl Fn(Progress) + Sync {
    let (start, next_report) = (Instant::now(), Mutex::new(FIRST_REPORT_SECONDS));
    move |Progress { done, seconds_left }| {
        let elapsed = start.elapsed().as_secs_f64();
        match next_report.lock() {
            Ok(mut next) if elapsed >= *next => {
                *next = elapsed + (elapsed / 2.0).min(LONGEST_GAP_SECONDS);
                let (percent, spent, left) =
                    (100.0 * done, duration(elapsed), duration(seconds_left));
                let report = format!("{percent:.1}% done in {spent}, about {left} left");
                let _ = writeln!(io::stderr(), "{PROGRAM}: {report}");
            }
            _ => {}
        }
    }
}

fn duration(seconds: f64) -> String {
    let units = [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "h"), (60.0, "min")];
    let fitting = units.into_iter().find(|&(length, _)| seconds >= 2.0 * length);
    let (length, unit) = fitting.unwrap_or((1.0, "s"));
    format!("{:.1} {unit}", seconds / length)
}

#[test]
fn a_duration_takes_the_largest_unit_of_which_it_has_two() {
    assert_eq!(
        [1.0, 150.0, 3600.0, 9e5].map(duration),
        ["1.0 s", "2.5 min", "60.0 min", "10.4 days"]
    );
}
