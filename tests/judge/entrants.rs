//! What is judged on each case: a ready file, compiled, or the user's own command.

use crate::cases::Case;
use crate::common::{scratch::Scratch, settings};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

/// A text and its flags. Many judges have the same, and then it is compiled once.
type Build = (String, Vec<&'static str>);

pub struct Entrants {
    own_command: Option<String>,
    /// For each case, its executable or what stands in the way.
    executables: Vec<Result<PathBuf, String>>,
    _folder: Scratch,
}

impl Entrants {
    pub fn new(cases: &[Case], own_command: Option<String>) -> Entrants {
        let folder = Scratch::new();
        let executables = if own_command.is_none() { compile(cases, &folder) } else { Vec::new() };
        Entrants { own_command, executables, _folder: folder }
    }

    pub fn command(&self, case: usize, limit: Duration) -> Result<Command, String> {
        let own = match &self.own_command {
            Some(own) => own,
            None => return self.executables[case].clone().map(Command::new),
        };
        // Killing the shell would leave its children running, so they get a limit of their own.
        let cores = thread::available_parallelism().map_or(1, |cores| cores.get()) as u64;
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(format!("ulimit -t {}; {own}", (limit.as_secs() + 1) * cores));
        Ok(shell)
    }
}

fn compile(cases: &[Case], folder: &Scratch) -> Vec<Result<PathBuf, String>> {
    let mut known_flags = BTreeMap::new();
    let mut build = |case: &Case| -> Result<Build, String> {
        let mut flags = case.judge.flags.to_vec();
        flags.retain(|&flag| *known_flags.entry(flag).or_insert_with(|| compiler_has(flag)));
        Ok((case.judge.ready_file(&case.program)?, flags))
    };
    let builds: Vec<Result<Build, String>> = cases.iter().map(&mut build).collect();
    let executables: BTreeMap<&Build, Result<PathBuf, String>> = thread::scope(|scope| {
        let mut jobs = BTreeMap::new();
        for (case, build) in
            cases.iter().zip(&builds).filter_map(|(case, build)| Some((case, build.as_ref().ok()?)))
        {
            let name = format!("{}_{}.rs", case.program, jobs.len());
            let job = move || folder.compile(folder.write(&name, &build.0), &build.1);
            jobs.entry(build).or_insert_with(|| scope.spawn(job));
        }
        jobs.into_iter().map(|(build, job)| (build, job.join().unwrap())).collect()
    });
    builds.iter().map(|build| executables[build.as_ref().map_err(String::clone)?].clone()).collect()
}

/// An older compiler lacks the judge's edition, and then uses its default one.
fn compiler_has(flag: &str) -> bool {
    let mut probe = Command::new(settings::compiler());
    probe.args([flag, "--print=sysroot"]).stdout(Stdio::null()).stderr(Stdio::null());
    probe.status().map_or(true, |status| status.success())
}
