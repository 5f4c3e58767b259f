//! The problems of the online judges, and the file that each one takes.

use std::fs;

pub struct Judge {
    pub name: &'static str,
    pub program: &'static str,
    /// The constant to change, as it stands and as it must be.
    pub constant: Option<(&'static str, &'static str)>,
    pub flags: &'static [&'static str],
    /// The most bytes of source, where that is known.
    pub source_limit: Option<usize>,
}

/// Vijos runs bare `rustc -O`. That also stands in where the command is unknown, or Rust not taken.
pub const PLAIN: Judge =
    Judge { name: "", program: "", constant: None, flags: &["-O"], source_limit: None };

const LUOGU: Judge =
    Judge { flags: &["-Copt-level=2", "--edition=2024"], source_limit: Some(50_000), ..PLAIN };

pub static JUDGES: [Judge; 11] = [
    Judge { name: "codevs-p1116", program: "four_color", ..PLAIN },
    Judge { name: "luogu-p2819", program: "four_color", ..LUOGU },
    Judge { name: "nowcoder-hj43", program: "maze", ..PLAIN },
    Judge { name: "poj-3984", program: "maze", ..PLAIN },
    Judge { name: "codevs-1295", program: "n_queens", ..PLAIN },
    Judge { name: "hdu-2553", program: "n_queens", ..PLAIN },
    Judge {
        name: "luogu-p1219",
        program: "n_queens",
        constant: Some(("LISTED_BEFORE_COUNT: usize = 0;", "LISTED_BEFORE_COUNT: usize = 3;")),
        ..LUOGU
    },
    Judge {
        name: "luogu-p1074",
        program: "sudoku",
        constant: Some((
            "DEFAULT_WEIGHTS: Weights = TONGJI;",
            "DEFAULT_WEIGHTS: Weights = TARGET;",
        )),
        ..LUOGU
    },
    Judge { name: "vijos-tongji", program: "sudoku", ..PLAIN },
    Judge { name: "luogu-p1218", program: "superprime", ..LUOGU },
    Judge { name: "vijos-p1359", program: "superprime", ..PLAIN },
];

pub fn named(name: &str) -> Result<&'static Judge, String> {
    JUDGES.iter().find(|judge| judge.name == name).ok_or_else(|| {
        let names: Vec<&str> = JUDGES.iter().map(|judge| judge.name).collect();
        format!("JUDGE={name} is not one of {}", names.join(", "))
    })
}

impl Judge {
    /// Whether it sets the program's usual problem. Luogu's map has a format and colors of its own.
    pub fn takes_default(&self) -> bool {
        self.constant.is_none() && self.name != "luogu-p2819"
    }

    /// The text to paste.
    pub fn ready_file(&self, program: &str) -> Result<String, String> {
        let path = format!("src/bin/{program}.rs");
        let mut text = fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))?;
        if let Some((old, new)) = self.constant {
            if !text.contains(old) && !text.contains(new) {
                return Err(format!("{path} no longer has `{old}`"));
            }
            text = text.replace(old, new);
        }
        // A browser sends a pasted text with CRLF.
        let bytes: usize = text.lines().map(|line| line.len() + 2).sum();
        match self.source_limit {
            Some(limit) if bytes >= limit => {
                Err(format!("{path} has {bytes} bytes; the limit is {limit}"))
            }
            _ => Ok(text),
        }
    }
}
