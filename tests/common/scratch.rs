//! A folder of its own under `target` to write and compile in, removed when dropped.

use super::settings;
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs};

pub struct Scratch(pub PathBuf);

impl Scratch {
    pub fn new() -> Scratch {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let name = format!("{}-{}", process::id(), MADE.fetch_add(1, Ordering::Relaxed));
        // The Makefile names a folder that it removes even after a Ctrl-C.
        let parent = env::var("SCRATCH").unwrap_or_else(|_| "target/scratch".into());
        let folder = env::current_dir().unwrap().join(parent).join(name);
        fs::create_dir_all(&folder).expect("target must be writable");
        Scratch(folder)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    /// Compiles one file alone. Returns the executable, or what the compiler said.
    pub fn compile(&self, source: impl AsRef<Path>, flags: &[&str]) -> Result<PathBuf, String> {
        let (compiler, source) = (settings::compiler(), source.as_ref());
        let executable = self.0.join(source.file_stem().unwrap()).with_extension("exe");
        let run =
            Command::new(&compiler).args(flags).arg(source).arg("-o").arg(&executable).output();
        match run.map_err(|error| format!("cannot run {compiler}: {error}"))? {
            run if run.status.success() => Ok(executable),
            run => Err(String::from_utf8_lossy(&run.stderr).into()),
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
