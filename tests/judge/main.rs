//! The local judge. `make check` and `make paste` run it, and tests/judge_verdicts.rs tests it.

#[allow(dead_code)] // The other tests use the rest.
#[path = "../common"]
mod common {
    pub mod judges;
    pub mod run;
    pub mod scratch;
    pub mod settings;
}
mod cases;
mod entrants;
mod verdict;

use cases::{Case, Finder, LAYOUT};
use common::judges::{self, Judge, JUDGES};
use common::{run::milliseconds, settings};
use entrants::Entrants;
use std::process::ExitCode;
use std::{env, fs};
use verdict::Verdict;

fn main() -> ExitCode {
    let task = env::args().nth(1).unwrap_or_else(|| "check".into());
    match if task == "paste" { paste() } else { check() } {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("{task}: {cause}");
            ExitCode::FAILURE
        }
    }
}

/// The program and the judge that the settings choose.
fn choice() -> Result<(Option<String>, Option<&'static Judge>), String> {
    let judge = settings::get("JUDGE").map(|name| judges::named(&name)).transpose()?;
    match (settings::problem()?, judge) {
        (Some(program), Some(judge)) if program != judge.program => {
            Err(format!("JUDGE={} is not a problem of {program}", judge.name))
        }
        (program, judge) => Ok((judge.map(|judge| judge.program.into()).or(program), judge)),
    }
}

fn samples() -> String {
    settings::get("SAMPLES").unwrap_or_else(|| "samples".into())
}

fn find_cases() -> Result<Finder, String> {
    let (program, judge) = choice()?;
    Finder::search(&samples(), &settings::programs(), program.as_deref(), judge)
}

fn verdicts(
    cases: &[Case],
    own_command: Option<String>,
) -> Result<impl Iterator<Item = Verdict> + '_, String> {
    let limit = settings::time_limit()?;
    let entrants = Entrants::new(cases, own_command);
    Ok(cases.iter().map(move |case| Verdict::of(case, entrants.command(case), limit)))
}

fn check() -> Result<(), String> {
    let Finder { mut cases, mut skipped, .. } = find_cases()?;
    let own_command = settings::get("RUN");
    match (&own_command, choice()?) {
        (Some(_), (None, _)) => return Err("RUN needs PROBLEM or JUDGE".into()),
        // No one program answers both Luogu's problem and the usual one.
        (Some(_), (_, None)) => {
            let others = cases.iter().filter(|case| !case.judge.takes_default());
            skipped.extend(
                others.map(|case| (case.name.clone(), "another problem: choose it with JUDGE")),
            );
            cases.retain(|case| case.judge.takes_default());
        }
        _ => {}
    }
    for (name, reason) in &skipped {
        println!("{:<17}{name}: {reason}", "skipped");
    }
    let verdicts: Vec<Verdict> =
        verdicts(&cases, own_command)?.inspect(|verdict| println!("{verdict}")).collect();

    let slowest = verdicts.iter().max_by_key(|verdict| verdict.time);
    let slowest = slowest.ok_or(format!("no cases in {}; it must hold {LAYOUT}", samples()))?;
    let (all, accepted) =
        (verdicts.len(), verdicts.iter().filter(|verdict| verdict.is_accepted()).count());
    let skipped =
        if skipped.is_empty() { String::new() } else { format!(", {} skipped", skipped.len()) };
    println!(
        "{accepted} of {all} accepted{skipped}; slowest: {}, {}",
        slowest.name,
        milliseconds(slowest.time)
    );
    if accepted < all {
        return Err(format!("{} of {all} failed", all - accepted));
    }
    Ok(())
}

/// Only paths go to stdout, and only an accepted file stays in place.
fn paste() -> Result<(), String> {
    let (program, only) = choice()?;
    let mut cases = find_cases()?.cases;
    cases.retain(|case| !case.judge.name.is_empty());
    let verdicts: Vec<Verdict> = verdicts(&cases, None)?.collect();
    let is_chosen = |judge: &&Judge| {
        only.unwrap_or(judge).name == judge.name
            && program.as_deref().unwrap_or(judge.program) == judge.program
    };
    let mut failed = Vec::new();
    for judge in JUDGES.iter().filter(is_chosen) {
        let path = format!("target/paste/{}.rs", judge.name);
        let own = cases.iter().zip(&verdicts).filter(|(case, _)| case.judge.name == judge.name);
        match own.map(|(_, verdict)| verdict).min_by_key(|verdict| verdict.is_accepted()) {
            Some(worst) if worst.is_accepted() => {
                let text = judge.ready_file(judge.program)?;
                let written =
                    fs::create_dir_all("target/paste").and_then(|()| fs::write(&path, text));
                written.map_err(|error| format!("{path}: {error}"))?;
                println!("{path}");
                continue;
            }
            Some(worst) => eprintln!("{worst}"),
            None => eprintln!("no cases in {}/{}/{}", samples(), judge.program, judge.name),
        }
        let _ = fs::remove_file(&path);
        failed.push(judge.name);
    }
    if !failed.is_empty() {
        return Err(format!("not accepted: {}", failed.join(", ")));
    }
    Ok(())
}
