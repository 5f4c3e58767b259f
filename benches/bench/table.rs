//! Prints a table of times, a row for each case.

use crate::cases::{Answer, Case};
use crate::common::{oracle, run::milliseconds};
use crate::{peers, timing};
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

pub struct Table<'a> {
    pub executable: PathBuf,
    pub textbook: PathBuf,
    pub peers: &'a [String],
    pub peer_limit: Duration,
}

impl Table<'_> {
    pub fn print(&self, title: &str, cases: &[Case]) -> Result<(), String> {
        let peers: String =
            (1..=self.peers.len()).map(|peer| format!("{:>24}", format!("peer {peer}"))).collect();
        println!("\n{title:<36}{:>12}{:>24}{peers}", "ours", "textbook");
        cases.iter().try_for_each(|case| self.print_row(case))
    }

    fn ours(&self, case: &Case) -> Command {
        let mut command = Command::new(&self.executable);
        command.args(&case.arguments);
        command
    }

    fn print_row(&self, case: &Case) -> Result<(), String> {
        let (output, our_time) = timing::best(&mut self.ours(case), &case.input)?;
        let beside = |time: Duration| {
            format!("{} {:>8.1}x", milliseconds(time), time.as_secs_f64() / our_time.as_secs_f64())
        };
        let mut textbook = "-".to_string();
        let is_right = match &case.answer {
            Answer::Known(answer) => output == *answer,
            Answer::Residue(residue) => oracle::residue(&output) == *residue,
            Answer::Shown { grids, weights } => {
                let (shown, _) = timing::best(self.ours(case).arg("--show"), &case.input)?;
                output
                    == oracle::lines(
                        oracle::shown_grids(&shown, grids, weights).iter().map(|(score, _)| score),
                    )
            }
            Answer::Textbook => {
                let (answer, time) = timing::best(&mut Command::new(&self.textbook), &case.input)?;
                textbook = beside(time);
                output == answer
            }
        };
        if !is_right {
            return Err(format!("a wrong answer on {}", case.name));
        }
        let mut row = format!("{:<36}{:>12}{textbook:>24}", case.name, milliseconds(our_time));
        for peer in self.peers.iter().filter(|_| case.is_for_peers) {
            let cell = match timing::best_within(
                self.peer_limit,
                &mut peers::command(peer, &case.input),
                &case.input,
            ) {
                Ok(Some((theirs, time))) if peers::agrees(&theirs, &output) => beside(time),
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
