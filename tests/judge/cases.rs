//! Finds the cases in a folder. Whatever it passes over, it names.

use crate::common::judges::{Judge, JUDGES, PLAIN};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

pub const LAYOUT: &str = "PROGRAM/NAME.in with NAME.out or NAME.ans, \
                          or those files side by side with PROBLEM=PROGRAM";

pub struct Case {
    pub name: String,
    pub program: String,
    /// `PLAIN`, unless the case lies in a judge's folder.
    pub judge: &'static Judge,
    pub input: Option<PathBuf>,
    pub answer: Option<PathBuf>,
}

pub struct Finder {
    root: PathBuf,
    pub cases: Vec<Case>,
    /// What was passed over, and why.
    pub skipped: Vec<(String, &'static str)>,
}

impl Finder {
    /// The cases of one program or of all. Those right in the folder belong to the one.
    pub fn search(
        root: &str,
        all: &[String],
        program: Option<&str>,
        judge: Option<&'static Judge>,
    ) -> Result<Finder, String> {
        let mut finder = Finder { root: root.into(), cases: Vec::new(), skipped: Vec::new() };
        let (folders, files) = list(root.as_ref())
            .map_err(|error| format!("cannot read the folder {root}: {error}"))?;
        match program {
            Some(program) => finder.pair_up(files, program, judge.unwrap_or(&PLAIN)),
            None => files.iter().for_each(|file| finder.skip(file, "not in a program's folder")),
        }
        // Without a program's folder, any others are the one program's, such as `sample` and
        // `secret`.
        let has_programs =
            folders.iter().any(|folder| all.iter().any(|name| folder.ends_with(name)));
        for folder in folders {
            match (all.iter().find(|name| folder.ends_with(name)), program) {
                (Some(name), _) if program.unwrap_or(name) == name => {
                    finder.descend(&folder, name, &PLAIN)
                }
                (Some(_), _) => {}
                (None, Some(program)) if !has_programs => {
                    finder.descend(&folder, program, judge.unwrap_or(&PLAIN))
                }
                (None, _) => finder.skip(&folder, "not named after a program"),
            }
        }
        if let Some(judge) = judge {
            finder.cases.retain(|case| case.judge.name == judge.name);
        }
        Ok(finder)
    }

    fn descend(&mut self, folder: &Path, program: &str, judge: &'static Judge) {
        let (folders, files) = match list(folder) {
            Ok(entries) => entries,
            Err(_) => return self.skip(folder, "cannot be read"),
        };
        let own =
            JUDGES.iter().find(|judge| judge.program == program && folder.ends_with(judge.name));
        let judge = own.unwrap_or(judge);
        self.pair_up(files, program, judge);
        folders.iter().for_each(|folder| self.descend(folder, program, judge));
    }

    /// The files come sorted, so `.ans` wins over `.out`, where some tools put their own output.
    fn pair_up(&mut self, files: Vec<PathBuf>, program: &str, judge: &'static Judge) {
        let mut pairs = BTreeMap::<String, [Option<PathBuf>; 2]>::new();
        for file in files {
            let is_hidden = file.file_name().unwrap_or_default().to_string_lossy().starts_with('.');
            let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
            let side = match extension.as_str() {
                _ if is_hidden => Err("hidden"),
                "in" => Ok(0),
                "out" | "ans" => Ok(1),
                _ => Err("not .in, .out or .ans"),
            };
            let name = self.name_of(&file.with_extension(""));
            match side.map(|side| &mut pairs.entry(name).or_default()[side]) {
                Ok(slot @ None) => *slot = Some(file),
                Ok(Some(_)) => self.skip(&file, "its case has such a file already"),
                Err(reason) => self.skip(&file, reason),
            }
        }
        for (name, [input, answer]) in pairs {
            self.cases.push(Case { name, program: program.into(), judge, input, answer });
        }
    }

    fn skip(&mut self, path: &Path, reason: &'static str) {
        self.skipped.push((self.name_of(path), reason));
    }

    fn name_of(&self, path: &Path) -> String {
        path.strip_prefix(&self.root).unwrap_or(path).display().to_string()
    }
}

/// A folder's folders and its files, sorted.
fn list(folder: &Path) -> std::io::Result<(Vec<PathBuf>, Vec<PathBuf>)> {
    let mut paths = fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<std::io::Result<Vec<_>>>()?;
    paths.sort_by_key(|path| (path.to_string_lossy().to_lowercase(), path.clone()));
    Ok(paths.into_iter().partition(|path| path.is_dir()))
}
