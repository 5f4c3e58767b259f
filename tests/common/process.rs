//! Compiles and runs programs the way a judge does. Needs only std.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use std::{env, sync::mpsc, thread};

/// A setting given to `make`, unless it is empty.
pub fn setting(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

pub fn compiler() -> String {
    setting("RUSTC").unwrap_or_else(|| "rustc".into())
}

pub fn time_limit() -> Result<Duration, String> {
    let text = setting("TIMEOUT").unwrap_or_else(|| "10".into());
    let seconds = text.parse().ok().filter(|seconds| (1e-9..1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or(format!("TIMEOUT={text} is not a time in seconds"))
}

/// Every program in `src/bin`, or only the one that `PROBLEM` names.
pub fn programs() -> Result<Vec<String>, String> {
    let all = stems(Path::new("src/bin"), "rs");
    match setting("PROBLEM") {
        None => Ok(all),
        Some(name) if all.contains(&name) => Ok(vec![name]),
        Some(name) => Err(format!("PROBLEM={name} is not one of {}", all.join(", "))),
    }
}

/// The sorted names of a folder's files that have this extension.
pub fn stems(folder: &Path, extension: &str) -> Vec<String> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let paths = paths.filter(|path| path.extension() == Some(extension.as_ref()));
    let mut stems: Vec<String> =
        paths.filter_map(|path| Some(path.file_stem()?.to_string_lossy().into())).collect();
    stems.sort();
    stems
}

pub fn source(program: &str) -> PathBuf {
    Path::new("src/bin").join(program).with_extension("rs")
}

pub fn sample(file: &str) -> String {
    fs::read_to_string(Path::new("samples").join(file)).expect("the samples are in place")
}

/// A folder of its own under `target`, removed when dropped.
pub struct Scratch(pub PathBuf);

impl Scratch {
    pub fn new() -> Scratch {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let name = format!("{}-{}", process::id(), MADE.fetch_add(1, Ordering::Relaxed));
        let folder = env::current_dir().unwrap().join("target/scratch").join(name);
        fs::create_dir_all(&folder).expect("target must be writable");
        Scratch(folder)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap())
            .and_then(|()| fs::write(&path, contents))
            .unwrap();
        path
    }

    /// Compiles one file alone. Returns the executable, or what the compiler said.
    pub fn compile(&self, source: &Path, flags: &[&str]) -> Result<PathBuf, String> {
        let compiler = compiler();
        let executable = self.0.join(source.file_stem().unwrap()).with_extension("exe");
        let run =
            Command::new(&compiler).args(flags).arg(source).arg("-o").arg(&executable).output();
        match run.map_err(|error| format!("cannot run {compiler}: {error}"))? {
            run if run.status.success() => Ok(executable),
            run => Err(String::from_utf8_lossy(&run.stderr).into()),
        }
    }

    /// Runs a command on an input file, keeping at most `most` bytes of its output.
    pub fn run(
        &self,
        command: &mut Command,
        input: &Path,
        limit: Duration,
        most: u64,
    ) -> io::Result<Run> {
        let errors = self.0.join("stderr");
        command.stdin(File::open(input)?).stdout(Stdio::piped()).stderr(File::create(&errors)?);
        let start = Instant::now();
        let mut child = command.spawn()?;
        let (sender, receiver) = mpsc::channel();
        let mut pipe = child.stdout.take().expect("stdout is piped").take(most);
        thread::spawn(move || {
            let mut bytes = Vec::new();
            sender.send(pipe.read_to_end(&mut bytes).map(|_| bytes))
        });
        let output = receiver.recv_timeout(limit).ok().transpose()?;
        while child.try_wait()?.is_none() && start.elapsed() < limit {
            thread::yield_now();
        }
        let time = start.elapsed();
        let _ = child.kill();
        let ending = match (child.wait()?, output) {
            (status, Some(output)) if time < limit && status.success() => {
                Ending::Output(String::from_utf8_lossy(&output).into())
            }
            (status, Some(_)) if time < limit => Ending::Failure(format!(
                "{status}\n{}",
                String::from_utf8_lossy(&fs::read(errors)?)
            )),
            _ => Ending::OutOfTime,
        };
        Ok(Run { ending, time })
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

pub struct Run {
    pub ending: Ending,
    pub time: Duration,
}

pub enum Ending {
    Output(String),
    Failure(String),
    OutOfTime,
}

pub fn milliseconds(time: Duration) -> String {
    format!("{:.2} ms", time.as_secs_f64() * 1e3)
}
