//! The benchmark, which `cargo bench` and `make bench` run: each installed program as a process,
//! beside its short file and any peers, with every answer checked; then the library's calls.

#[allow(dead_code)] // The tests use the rest.
#[path = "../../tests/common"]
mod common {
    pub mod agreement;
    pub mod generate;
    pub mod known;
    pub mod oracle;
    pub mod run;
    pub mod scratch;
    pub mod settings;
}
mod cases;
mod estimates;
mod library;
mod table;
mod timing;

use classic_search::Instructions;
use common::{run::milliseconds, scratch::Scratch, settings};
use std::path::Path;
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
    // `cargo bench maze` chooses a program too.
    if let Some(program) = env::args().skip(1).find(|argument| !argument.starts_with('-')) {
        env::set_var("SETTING_PROBLEM", program);
    }
    let programs = settings::problem()?.map_or_else(settings::programs, |program| vec![program]);
    let peers: Vec<String> = ["PEER", "PEER2"].into_iter().filter_map(settings::get).collect();
    let (peer_limit, scratch) = (settings::time_limit()?, Scratch::new());
    println!("{}\nBest wall time of a whole process; ratios are to ours.", machine());
    let empty = scratch.compile(scratch.write("empty.rs", "fn main() {}"), &["-O"])?;
    let (_, start_up) = timing::best(&mut Command::new(empty), "")?;
    println!("An empty Rust program takes {}.", milliseconds(start_up));

    for program in programs {
        let any = Path::new(env!("CARGO_BIN_EXE_maze"));
        let installed = any.with_file_name(&program).with_extension(env::consts::EXE_EXTENSION);
        let short = scratch.compile(format!("src/bin/{program}.rs"), &["-O"])?;
        let table = Table { installed, short, peers: &peers, peer_limit };
        table.print(&program, &cases::of(&program, &scratch))?;
        library::print(&program);
        if program == "n_queens" {
            estimates::print(&table.installed)?;
        }
    }
    Ok(())
}

fn machine() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let name = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let version = Command::new(settings::compiler()).arg("-V").output();
    let version = version.map(|run| run.stdout).unwrap_or_default();
    let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get());
    let (name, vectors) =
        (name.map_or(env::consts::ARCH, |(_, name)| name), Instructions::default());
    format!("{name}, {vectors}, {cores} cores, {}", String::from_utf8_lossy(&version).trim())
}
