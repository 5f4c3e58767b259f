//! Runs a program the way a judge does: on an input file, with limits on its time and output.

use super::scratch::Scratch;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{sync::mpsc, thread};

pub struct Run {
    pub ending: Ending,
    pub time: Duration,
}

pub enum Ending {
    Output(String),
    Failure(String),
    OutOfTime,
    TooMuchOutput,
}

pub fn run(
    command: &mut Command,
    input: &Path,
    limit: Duration,
    most_bytes: u64,
) -> io::Result<Run> {
    let scratch = Scratch::new();
    let errors = scratch.0.join("stderr");
    command.stdin(File::open(input)?).stdout(Stdio::piped()).stderr(File::create(&errors)?);
    let start = Instant::now();
    let mut child = command.spawn()?;
    let (sender, receiver) = mpsc::channel();
    let mut pipe = child.stdout.take().expect("stdout is piped").take(most_bytes);
    thread::spawn(move || {
        let mut bytes = Vec::new();
        sender.send(pipe.read_to_end(&mut bytes).map(|_| bytes))
    });
    let output = receiver.recv_timeout(limit).ok().transpose()?;
    let is_endless = matches!(&output, Some(output) if output.len() as u64 == most_bytes);
    while !is_endless && child.try_wait()?.is_none() && start.elapsed() < limit {
        thread::yield_now();
    }
    let time = start.elapsed();
    if child.try_wait()?.is_none() {
        kill_descendants(child.id());
        let _ = child.kill();
    }
    let status = child.wait()?;
    let ending = match output.filter(|_| time < limit) {
        _ if is_endless => Ending::TooMuchOutput,
        None => Ending::OutOfTime,
        Some(output) if status.success() => Ending::Output(String::from_utf8_lossy(&output).into()),
        Some(_) => {
            Ending::Failure(format!("{status}\n{}", String::from_utf8_lossy(&fs::read(errors)?)))
        }
    };
    Ok(Run { ending, time })
}

/// To kill a shell would leave its children running. Each generation is stopped before the next
/// is looked for, so that none can slip away.
fn kill_descendants(root: u32) {
    let signal = |name: &str, processes: &[String]| {
        let script = format!("kill -s {name} {}", processes.join(" "));
        let _ = Command::new("sh").args(["-c", &script]).stderr(Stdio::null()).status();
    };
    let (mut all, mut generation) = (Vec::new(), vec![root.to_string()]);
    while !generation.is_empty() {
        signal("STOP", &generation);
        let listing = Command::new("ps").args(["-A", "-o", "pid=", "-o", "ppid="]).output();
        let listing = listing.map(|listing| listing.stdout).unwrap_or_default();
        let ids: Vec<String> =
            String::from_utf8_lossy(&listing).split_whitespace().map(String::from).collect();
        let children = ids.chunks_exact(2).filter(|pair| generation.contains(&pair[1]));
        let children = children.map(|pair| pair[0].clone()).collect();
        all.append(&mut std::mem::replace(&mut generation, children));
    }
    signal("KILL", &all);
}

pub fn milliseconds(time: Duration) -> String {
    format!("{:.2} ms", time.as_secs_f64() * 1e3)
}
