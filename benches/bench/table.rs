//! Prints a table of times, a row for each case.

use crate::cases::{Answer, Case};
use crate::common::{agreement::agrees, oracle, run::milliseconds};
use crate::timing;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

pub struct Table<'a> {
    pub installed: PathBuf,
    pub short: PathBuf,
    pub peers: &'a [String],
    pub peer_limit: Duration,
}

impl Table<'_> {
    pub fn print(&self, title: &str, cases: &[Case]) -> Result<(), String> {
        let peers: String =
            (1..=self.peers.len()).map(|peer| format!("{:>24}", format!("peer {peer}"))).collect();
        println!("\n{title:<48}{:>12}{:>24}{peers}", "ours", "short file");
        cases.iter().try_for_each(|case| self.print_row(case))
    }

    fn ours(&self, case: &Case) -> Command {
        let mut command = Command::new(&self.installed);
        command.args(&case.arguments);
        command
    }

    fn print_row(&self, case: &Case) -> Result<(), String> {
        let (output, our_time) = timing::best(&mut self.ours(case), &case.input)?;
        let beside = |time: Duration| {
            format!("{} {:>8.1}x", milliseconds(time), time.as_secs_f64() / our_time.as_secs_f64())
        };
        let mut short = "-".to_string();
        let is_right = match &case.answer {
            Answer::Known(answer) => output == *answer,
            Answer::Residue(residue) => oracle::residue(&output) == *residue,
            Answer::Shown(check) => {
                output == check(&timing::best(self.ours(case).arg("--show"), &case.input)?.0)
            }
            Answer::Short => {
                let (answer, time) = timing::best(&mut Command::new(&self.short), &case.input)?;
                short = beside(time);
                output == answer
            }
        };
        if !is_right {
            return Err(format!("a wrong answer on {}", case.name));
        }
        let mut row = format!("{:<48}{:>12}{short:>24}", case.name, milliseconds(our_time));
        for peer in self.peers.iter().filter(|_| case.is_for_peers) {
            let cell = match timing::best_within(
                self.peer_limit,
                &mut peer_command(peer, &case.input),
                &case.input,
            ) {
                Ok(Some((theirs, time))) if agrees(&theirs, &output) => beside(time),
                Ok(Some(_)) => "wrong answer".into(),
                Ok(None) => format!("over {:?}", self.peer_limit),
                Err(_) => "failed".into(),
            };
            row += &format!("{cell:>24}");
        }
        println!("{row}");
        Ok(())
    }
}

/// `{}` stands for the input's first line. A shell takes time, so it is used only if needed.
fn peer_command(peer: &str, input: &str) -> Command {
    let line = peer.replace("{}", input.lines().next().unwrap_or(""));
    let needs_shell = line.contains(|symbol| "'\"|<>$;&~=*".contains(symbol));
    let words =
        if needs_shell { vec!["sh", "-c", &line] } else { line.split_whitespace().collect() };
    let mut command = Command::new(words.first().unwrap_or(&""));
    command.args(words.iter().skip(1));
    command
}
