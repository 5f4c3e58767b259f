//! What is judged on each case: a ready file, compiled, or the user's own command.

use crate::cases::Case;
use crate::common::{scratch::Scratch, settings};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::thread;

/// What decides an executable. Many judges agree on it, and then it is compiled once.
type Build = (String, Option<(&'static str, &'static str)>, &'static [&'static str]);

/// An executable, or what stands in its way.
type Built = Result<PathBuf, String>;

pub enum Entrants {
    Own(String),
    Compiled { executables: BTreeMap<Build, Built>, _folder: Scratch },
}

impl Entrants {
    pub fn new(cases: &[Case], own_command: Option<String>) -> Entrants {
        if let Some(command) = own_command {
            return Entrants::Own(command);
        }
        let examples: BTreeMap<Build, &Case> =
            cases.iter().map(|case| (build_of(case), case)).collect();
        let folder = Scratch::new();
        let executables = thread::scope(|scope| {
            let folder = &folder;
            let start = |(number, (build, case))| {
                (build, scope.spawn(move || compile(case, number, folder)))
            };
            let jobs: Vec<_> = examples.into_iter().enumerate().map(start).collect();
            jobs.into_iter().map(|(build, job)| (build, job.join().unwrap())).collect()
        });
        Entrants::Compiled { executables, _folder: folder }
    }

    pub fn command(&self, case: &Case) -> Result<Command, String> {
        match self {
            Entrants::Compiled { executables, .. } => {
                executables[&build_of(case)].clone().map(Command::new)
            }
            Entrants::Own(line) => {
                let mut shell = Command::new("sh");
                shell.args(["-c", line]);
                Ok(shell)
            }
        }
    }
}

fn build_of(case: &Case) -> Build {
    (case.program.clone(), case.judge.constant, case.judge.flags)
}

fn compile(case: &Case, number: usize, folder: &Scratch) -> Built {
    let text = case.judge.ready_file(&case.program)?;
    let flags: Vec<&str> =
        case.judge.flags.iter().copied().filter(|flag| compiler_has(flag)).collect();
    folder.compile(folder.write(&format!("{}_{number}.rs", case.program), text), &flags)
}

/// An older compiler lacks the judge's edition, and then uses its default one.
fn compiler_has(flag: &str) -> bool {
    let mut probe = Command::new(settings::compiler());
    probe.args([flag, "--print=sysroot"]).stdout(Stdio::null()).stderr(Stdio::null());
    probe.status().map_or(true, |status| status.success())
}
