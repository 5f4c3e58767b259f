//! The local judge: `make check` runs `main`, and `cargo test` runs the test at the end.

#[allow(dead_code)] // The other tests use the rest.
#[path = "common/process.rs"]
mod process;

use process::{milliseconds, Ending, Scratch};
use std::collections::BTreeSet;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Duration;
use std::{fs, io, thread};

fn main() -> ExitCode {
    match check() {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("check: {cause}");
            ExitCode::FAILURE
        }
    }
}

fn check() -> Result<(), String> {
    let samples = process::setting("SAMPLES").unwrap_or_else(|| "samples".into());
    let (limit, scratch) = (process::time_limit()?, Scratch::new());
    let cases_of = |program: &str| -> BTreeSet<String> {
        let folder = Path::new(&samples).join(program);
        ["in", "out"].iter().flat_map(|extension| process::stems(&folder, extension)).collect()
    };
    let mut programs = process::programs()?;
    programs.retain(|program| !cases_of(program).is_empty());
    let mut results = Vec::new();
    for (program, executable) in programs.iter().zip(compile_all(&programs, &scratch)) {
        for case in cases_of(program) {
            let name = format!("{program}/{case}");
            let verdict = match &executable {
                Ok(executable) => judge(executable, &format!("{samples}/{name}"), limit, &scratch)
                    .unwrap_or_else(|error| Verdict::untimed("--", error.to_string())),
                Err(message) => Verdict::untimed("CE", message.clone()),
            };
            println!("{:<3} {:>11}  {name}", verdict.code, milliseconds(verdict.time));
            verdict.detail.lines().take(6).for_each(|line| println!("      {line}"));
            results.push((verdict.time, name, verdict.code == "AC"));
        }
    }
    let (time, slowest, _) = results.iter().max().ok_or(format!("no cases to run in {samples}"))?;
    let failed = results.iter().filter(|(.., accepted)| !accepted).count();
    let (all, time) = (results.len(), milliseconds(*time));
    println!("{} of {all} accepted; slowest: {slowest}, {time}", all - failed);
    if failed > 0 {
        return Err(format!("{failed} of {all} failed"));
    }
    Ok(())
}

fn compile_all(programs: &[String], scratch: &Scratch) -> Vec<Result<std::path::PathBuf, String>> {
    thread::scope(|scope| {
        let start = |name| {
            let source = process::source(name);
            scope.spawn(move || scratch.compile(&source, &["-O"]))
        };
        let jobs: Vec<_> = programs.iter().map(|name| start(name)).collect();
        jobs.into_iter().map(|job| job.join().unwrap()).collect()
    })
}

struct Verdict {
    code: &'static str,
    time: Duration,
    detail: String,
}

impl Verdict {
    fn untimed(code: &'static str, detail: String) -> Verdict {
        Verdict { code, time: Duration::ZERO, detail }
    }
}

fn judge(executable: &Path, case: &str, limit: Duration, scratch: &Scratch) -> io::Result<Verdict> {
    let (input, answer) = (format!("{case}.in"), format!("{case}.out"));
    if let Some(missing) = [&input, &answer].iter().find(|file| !Path::new(file).exists()) {
        return Ok(Verdict::untimed("--", format!("{missing} is missing")));
    }
    // How an editor marks the file and ends its lines is not part of the answer.
    let saved = fs::read_to_string(&answer)
        .map_err(|error| io::Error::new(error.kind(), format!("{answer}: {error}")))?;
    let saved = saved.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let lines = saved.trim_end_matches(['\n', '\x1a']).lines();
    let expected: String = lines.flat_map(|line| [line, "\n"]).collect();
    let most = expected.len() as u64 + (1 << 20);
    let run = scratch.run(&mut Command::new(executable), input.as_ref(), limit, most)?;
    let (code, detail) = match run.ending {
        Ending::Output(output) if output == expected => ("AC", String::new()),
        Ending::Output(output) => ("WA", first_difference(&expected, &output)),
        Ending::Failure(message) => ("RE", message),
        Ending::OutOfTime => ("TLE", String::new()),
    };
    Ok(Verdict { code, time: run.time, detail })
}

fn first_difference(expected: &str, output: &str) -> String {
    let [expected, output] =
        [expected, output].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let line = expected.iter().zip(&output).take_while(|(a, b)| a == b).count();
    let [expected, output] = [expected, output].map(|lines| match lines.get(line) {
        Some(text) => format!("{:?}", format!("{text:.200}")).replace(' ', "\u{b7}"),
        None => "the end of the output".into(),
    });
    format!("line {}: expected {expected}\nline {0}: found    {output}", line + 1)
}

#[test]
fn every_sample_is_accepted() {
    assert_eq!(check(), Ok(()));
}
