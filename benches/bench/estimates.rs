//! The boards that take too long to time, as the counter's own samples estimate them.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// By now the counter has sampled some dozens of tiles, from all over the board.
const SAMPLING_TIME: Duration = Duration::from_secs(14);

pub fn print(n_queens: &Path) -> Result<(), String> {
    println!("\nn_queens on one thread: estimates from samples");
    for n in 22..=29 {
        let mut command = Command::new(n_queens);
        command
            .args([&n.to_string(), "--threads", "1"])
            .stdout(Stdio::null())
            .stderr(Stdio::piped());
        let mut child = command.spawn().map_err(|error| error.to_string())?;
        let start = Instant::now();
        let mut reports = BufReader::new(child.stderr.take().expect("stderr is piped")).lines();
        let report = reports.find(|_| start.elapsed() >= SAMPLING_TIME).and_then(Result::ok);
        let _ = child.kill().and_then(|()| child.wait());
        let report = report.ok_or(format!("no estimate for n = {n}"))?;
        println!("n = {n}, an estimate: {}", report.trim_start_matches("n_queens: "));
    }
    Ok(())
}
