//! The benchmark, which `make bench` runs: each pasted program as a process, beside the plain
//! solver and any peers, with every answer checked.

#[allow(dead_code)] // The tests use the rest.
mod common {
    pub mod generate;
    pub mod known;
    pub mod plain;
    pub mod process;
}

use common::generate::{self, Random};
use common::process::{self, milliseconds, sample, Ending, Run, Scratch};
use common::{known, plain};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::time::Duration;
use std::{env, fs};

/// A command is run again until it has had this long, and its best time is kept.
const TIME_PER_COMMAND: Duration = Duration::from_millis(400);
const HOUR: Duration = Duration::from_secs(3600);

fn main() -> ExitCode {
    // The benchmark calls itself with a program's name, to time the plain solver as a process.
    let result = match env::args().nth(1) {
        Some(program) => solve_plainly(&program).map_err(|error| error.to_string()),
        None => bench(),
    };
    result.map_or_else(
        |cause| {
            eprintln!("bench: {cause}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn solve_plainly(program: &str) -> io::Result<()> {
    let mut input = String::new();
    io::Read::read_to_string(&mut io::stdin(), &mut input)?;
    io::stdout().write_all(plain::answer(program, &input).as_bytes())
}

fn bench() -> Result<(), String> {
    let (programs, limit, scratch) = (process::programs()?, process::time_limit()?, Scratch::new());
    let peers: Vec<String> =
        ["PEER", "PEER2"].iter().filter_map(|name| process::setting(name)).collect();
    println!("{}\nBest wall time of a whole process; ratios are to ours.", machine());
    let empty = scratch.compile(&scratch.write("empty.rs", "fn main() {}"), &["-O"])?;
    let start_up = time(&mut Command::new(empty), "", HOUR, &scratch)?.1;
    println!("An empty Rust program takes {}.", milliseconds(start_up));
    for program in programs {
        let executable = scratch.compile(&process::source(&program), &["-O"])?;
        let titles: String =
            (1..=peers.len()).map(|peer| format!("{:>24}", format!("peer {peer}"))).collect();
        println!("\n{program:<28}{:>12}{:>24}{titles}", "ours", "plain");
        let table = Table { program, executable, peers: &peers, limit, scratch: &scratch };
        for case in cases(&table)? {
            table.print_row(&case)?;
        }
        if table.program == "sudoku" {
            table.print_single_grids()?;
        }
    }
    Ok(())
}

fn machine() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name| {
        info.lines()
            .find_map(|line| line.strip_prefix(name)?.split_once(": "))
            .map_or("?", |(_, value)| value)
    };
    let version = Command::new(process::compiler())
        .arg("-V")
        .output()
        .map(|run| run.stdout)
        .unwrap_or_default();
    let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get());
    let (name, family, version) =
        (field("model name"), field("cpu family"), String::from_utf8_lossy(&version));
    format!(
        "{name} (family {family}), {cores} cores, {} {}, {}",
        env::consts::OS,
        env::consts::ARCH,
        version.trim()
    )
}

/// The output, unless the time ran out, and the best time.
fn time(
    command: &mut Command,
    input: &str,
    limit: Duration,
    scratch: &Scratch,
) -> Result<(Option<String>, Duration), String> {
    let input = scratch.write("input", input);
    let (mut best, mut spent) = (HOUR, Duration::ZERO);
    loop {
        let run = scratch
            .run(command, &input, limit, u64::MAX)
            .map_err(|error| format!("{command:?}: {error}"))?;
        (best, spent) = (best.min(run.time), spent + run.time);
        match run.ending {
            Ending::Failure(message) => return Err(format!("{command:?}: {message}")),
            Ending::OutOfTime => return Ok((None, limit)),
            Ending::Output(output) if spent >= TIME_PER_COMMAND => return Ok((Some(output), best)),
            Ending::Output(_) => {}
        }
    }
}

enum Answer {
    /// The plain solver is quick enough to give the answer, and is timed.
    Plain,
    Known(String),
    Residue(u128),
}

struct Case {
    name: String,
    arguments: &'static str,
    /// Peers skip the rows that only time one of our options.
    for_peers: bool,
    input: String,
    answer: Answer,
}

fn case(name: impl Into<String>, input: impl Into<String>, answer: Answer) -> Case {
    Case { name: name.into(), arguments: "", for_peers: true, input: input.into(), answer }
}

struct Table<'a> {
    program: String,
    executable: PathBuf,
    peers: &'a [String],
    limit: Duration,
    scratch: &'a Scratch,
}

impl Table<'_> {
    fn print_row(&self, case: &Case) -> Result<(), String> {
        let mut ours = Command::new(&self.executable);
        let (output, our_time) =
            time(ours.args(case.arguments.split_whitespace()), &case.input, HOUR, self.scratch)?;
        let output = output.unwrap_or_default();
        let beside = |time: Duration| {
            format!("{} {:>8.1}x", milliseconds(time), time.as_secs_f64() / our_time.as_secs_f64())
        };
        let (right, plain) = match &case.answer {
            Answer::Known(answer) => (output == *answer, "-".into()),
            Answer::Residue(residue) => (plain::residue(&output) == *residue, "-".into()),
            Answer::Plain => {
                let mut plain =
                    Command::new(env::current_exe().map_err(|error| error.to_string())?);
                let (answer, time) =
                    time(plain.arg(&self.program), &case.input, HOUR, self.scratch)?;
                (answer.as_ref() == Some(&output), beside(time))
            }
        };
        if !right {
            return Err(format!("{} is wrong on {}", self.program, case.name));
        }
        let mut row = format!("{:<28}{:>12}{plain:>24}", case.name, milliseconds(our_time));
        for peer in self.peers.iter().filter(|_| case.for_peers) {
            let cell = match time(
                &mut peer_command(peer, &case.input),
                &case.input,
                self.limit,
                self.scratch,
            ) {
                Ok((Some(theirs), time)) if agrees(&theirs, &output) => beside(time),
                Ok((Some(_), _)) => "wrong answer".into(),
                Ok((None, limit)) => format!("over {limit:?}"),
                Err(_) => "failed".into(),
            };
            row += &format!("{cell:>24}");
        }
        println!("{row}");
        Ok(())
    }

    /// Times each grid in a process of its own, as a judge would.
    fn print_single_grids(&self) -> Result<(), String> {
        println!("\n{:<28}{:>12}{:>12}", "sudoku, a process per grid", "median", "worst");
        for clues in CLUES {
            let mut times = Vec::new();
            let grids = grids(clues);
            for (grid, score) in grids.iter().zip(self.shown_scores(&grids)?.lines()) {
                times.push(self.time_grid(grid, score)?);
            }
            times.sort();
            let [median, worst] =
                [times.len() / 2, times.len() - 1].map(|place| milliseconds(times[place]));
            println!("{:<28}{median:>12}{worst:>12}", format!("{clues} clues"));
        }
        Ok(())
    }

    /// The best of three runs, each of which must print this score.
    fn time_grid(&self, grid: &[usize], score: &str) -> Result<Duration, String> {
        let input = self.scratch.write("input", generate::rows(grid, 9));
        (0..3).try_fold(HOUR, |best, _| {
            let run = self.scratch.run(&mut Command::new(&self.executable), &input, HOUR, 100);
            match run.map_err(|error| error.to_string())? {
                Run { ending: Ending::Output(output), time } if output.trim_end() == score => {
                    Ok(best.min(time))
                }
                _ => Err(format!("sudoku is wrong on {grid:?}")),
            }
        })
    }

    /// Sparse grids have no plain answer, so check the completions that are shown for them.
    fn shown_scores(&self, grids: &[Vec<usize>]) -> Result<String, String> {
        let input = generate::rows(&grids.concat(), 9);
        let (output, _) =
            time(Command::new(&self.executable).arg("--show"), &input, HOUR, self.scratch)?;
        let shown = plain::shown_grids(&output.unwrap_or_default(), grids, plain::tongji);
        Ok(shown.iter().map(|(score, _)| score.to_string() + "\n").collect())
    }
}

/// `{}` stands for the input's first line. A shell takes time, so only a command that needs one gets it.
fn peer_command(peer: &str, input: &str) -> Command {
    let line = peer.replace("{}", input.lines().next().unwrap_or(""));
    let needs_shell = line.contains(|symbol| "'\"|<>$;&~=*".contains(symbol));
    let words =
        if needs_shell { vec!["sh", "-c", &line] } else { line.split_whitespace().collect() };
    let mut command = Command::new(words.first().unwrap_or(&""));
    command.args(words.iter().skip(1));
    command
}

/// A peer may print what it likes, so long as our numbers appear among its own, in order.
fn agrees(theirs: &str, ours: &str) -> bool {
    let [mut theirs, ours] = [theirs, ours]
        .map(|text| text.split(|symbol: char| !symbol.is_ascii_digit() && symbol != '-'));
    ours.filter(|number| !number.is_empty()).all(|number| theirs.any(|other| other == number))
}

fn cases(table: &Table) -> Result<Vec<Case>, String> {
    Ok(match table.program.as_str() {
        "four_color" => four_color_cases(),
        "maze" => maze_cases(),
        "n_queens" => n_queens_cases(),
        "sudoku" => sudoku_cases(table)?,
        "superprime" => vec![
            case("n = 4", "4\n", Answer::Plain),
            case("n = 8", "8\n", Answer::Plain),
            case("n = 1 to 8, ten times", "1 2 3 4 5 6 7 8\n".repeat(10), Answer::Plain),
        ],
        _ => Vec::new(),
    })
}

fn four_color_cases() -> Vec<Case> {
    let grid = |width, height| {
        generate::map(width * height, &generate::grid_borders(width, height), &mut Random(1))
    };
    let mut cases = vec![
        case("statement, 8 regions", sample("four_color/codevs-1116.in"), Answer::Plain),
        case("grid 4 x 5", grid(4, 5), Answer::Plain),
        case(
            "48 states and DC",
            sample("four_color/usa49.in"),
            Answer::Known(sample("four_color/usa49.out")),
        ),
    ];
    for (width, height) in [(7, 70), (10, 10), (2, 1000)] {
        let answer = Answer::Residue(plain::grid_colorings(width, height));
        cases.push(case(format!("grid {width} x {height}"), grid(width, height), answer));
    }
    cases
}

fn maze_cases() -> Vec<Case> {
    let mut cases = vec![case("statement, 5 x 5", sample("maze/poj-3984.in"), Answer::Plain)];
    for side in [632, 2000] {
        let mazes = [
            ("scattered", generate::scattered_maze(side, side, 30, &mut Random(1))),
            ("carved", generate::carved_maze(side, &mut Random(1))),
            ("winding", generate::winding_maze(side)),
            ("open", generate::scattered_maze(side, side, 0, &mut Random(1))),
        ];
        cases.extend(
            mazes.map(|(kind, maze)| case(format!("{kind} {side} x {side}"), maze, Answer::Plain)),
        );
    }
    cases
}

fn n_queens_cases() -> Vec<Case> {
    let sized = |n: usize, name: &str, arguments| {
        let answer =
            if n <= 16 { Answer::Plain } else { Answer::Known(format!("{}\n", known::QUEENS[n])) };
        Case { arguments, ..case(format!("n = {n} {name}"), format!("{n}\n"), answer) }
    };
    let mut cases: Vec<Case> =
        [8, 12].into_iter().chain(14..=20).map(|n| sized(n, "", "--threads 1")).collect();
    for (n, option) in [(19, "--threads 2"), (14, "--search dfs"), (14, "--search bfs")] {
        cases.push(Case { for_peers: false, ..sized(n, option, option) });
    }
    cases
}

const CLUES: [usize; 7] = [0, 5, 10, 15, 20, 25, 30];

/// A hundred grids, half of them sure to be solvable.
fn grids(clues: usize) -> Vec<Vec<usize>> {
    let random = &mut Random(clues as u64);
    (0..50)
        .flat_map(|_| {
            [generate::solvable_grid(clues, random), generate::random_grid(clues, random)]
        })
        .collect()
}

fn sudoku_cases(table: &Table) -> Result<Vec<Case>, String> {
    let mut cases = vec![case("NOIP sample", sample("sudoku/noip-sample1.in"), Answer::Plain)];
    for clues in CLUES {
        let grids = grids(clues);
        let answer =
            if clues >= 25 { Answer::Plain } else { Answer::Known(table.shown_scores(&grids)?) };
        cases.push(case(
            format!("100 grids of {clues} clues"),
            generate::rows(&grids.concat(), 9),
            answer,
        ));
    }
    let hard = known::HARD_GRIDS.map(|(grid, ..)| generate::grid_of(grid)).concat();
    let scores = known::HARD_GRIDS.map(|(_, score, _)| format!("{score}\n")).concat();
    let name = format!("{} hardest known grids", known::HARD_GRIDS.len());
    cases.push(case(name, generate::rows(&hard, 9), Answer::Known(scores)));
    Ok(cases)
}

#[test]
fn a_peer_must_print_our_numbers_in_order() {
    assert!(agrees("Result: 92 in 0.1 s", "92\n"));
    assert!(agrees("(0,0) (0,1)", "(0, 0)\n(0, 1)\n"));
    assert!(!agrees("920", "92\n") && !agrees("1", "-1\n") && !agrees("2 1", "1\n2\n"));
}
