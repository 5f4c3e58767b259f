//! The benchmark, which `make bench` runs: each program as a process, beside its textbook solution
//! and any peers, with every answer checked.

#[allow(dead_code)] // The tests use the rest.
#[path = "../../tests/common"]
mod common {
    pub mod generate;
    pub mod known;
    pub mod oracle;
    pub mod run;
    pub mod scratch;
    pub mod settings;
}
mod cases;
mod estimates;
mod peers;
mod table;
mod timing;

use common::{run::milliseconds, scratch::Scratch, settings};
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::{env, fs};
use table::Table;

fn main() -> ExitCode {
    match bench() {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("bench: {cause}");
            ExitCode::FAILURE
        }
    }
}

fn bench() -> Result<(), String> {
    let programs = settings::problem()?.map_or_else(settings::programs, |program| vec![program]);
    let peers: Vec<String> = ["PEER", "PEER2"].into_iter().filter_map(settings::get).collect();
    let (peer_limit, ours, textbooks) = (settings::time_limit()?, Scratch::new(), Scratch::new());
    println!("{}\nBest wall time of a whole process; ratios are to ours.", machine());
    let empty = ours.compile(ours.write("empty.rs", "fn main() {}"), &["-O"])?;
    let (_, start_up) = timing::best(&mut Command::new(empty), "")?;
    println!("An empty Rust program takes {}.", milliseconds(start_up));

    for program in programs {
        let mut table = Table {
            executable: ours.compile(format!("src/bin/{program}.rs"), &["-O"])?,
            textbook: textbooks.compile(format!("examples/{program}.rs"), &["-O"])?,
            peers: &peers,
            peer_limit,
        };
        table.print(&format!("{program}, pasted"), &cases::of(&program, &ours))?;
        if program == "n_queens" {
            table.executable = installed_n_queens()?;
            table.print("n_queens, installed", &cases::installed_n_queens())?;
            estimates::print(&table.executable)?;
        }
    }
    Ok(())
}

fn installed_n_queens() -> Result<PathBuf, String> {
    let arguments = ["build", "--quiet", "--release", "--bin=n_queens", "--target-dir=target"];
    match Command::new("cargo").args(arguments).status() {
        Ok(status) if status.success() => Ok("target/release/n_queens".into()),
        _ => Err("cargo could not build n_queens".into()),
    }
}

fn machine() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name| {
        info.lines()
            .find_map(|line| line.strip_prefix(name)?.split_once(": "))
            .map_or("?", |(_, value)| value)
    };
    let version = Command::new(settings::compiler())
        .arg("-V")
        .output()
        .map(|run| run.stdout)
        .unwrap_or_default();
    let has = |flag: &str| field("flags").contains(flag);
    let vectors =
        [("avx512_bitalg", "AVX-512"), ("avx2", "AVX2")].into_iter().find(|(flag, _)| has(flag));
    let vectors = vectors.map_or("no AVX2", |(_, name)| name);
    let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get());
    let (name, family, version) =
        (field("model name"), field("cpu family"), String::from_utf8_lossy(&version));
    format!(
        "{name} (family {family}), {vectors}, {cores} cores, {} {}, {}",
        env::consts::OS,
        env::consts::ARCH,
        version.trim()
    )
}
