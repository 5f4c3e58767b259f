//! The installed `four_color`.

mod common;

use classic_search::four_color::{self, Map, Settings, MAX_COLORS};
use classic_search::{Arrival, Error, Result};
use common::arguments::Arguments;
use std::io::{self, BufWriter, Write};

const HELP: &str = "\
four_color: count the ways to color a map so that neighbors differ

Usage:   four_color [options] < input
Input:   a map of 1 to 2000 regions, in one of these forms:
         a symmetric matrix of 0 and 1: under n, alone, or with labels;
         borders `u v`: under `n k` or `n k colors`, under `from,to`, or alone;
         borders `A,B` or neighbors `A: B, C`, by name; DIMACS; Matrix Market.
         Without a size it needs the end of the input: Ctrl-D at a terminal
Output:  the exact count
Options: --colors K    from 1 to 1000; by default the input's, or else 4
         --show        also print a coloring: each region, and its color from 1
         --memory GIB  refuse a map that needs more; by default 4
         --vectors avx512|avx2|neon|portable
                       use no better instructions than these
         --quiet       no progress on stderr
         -h, --help, --version
";

fn main() {
    common::exit(run())
}

fn run() -> Result<()> {
    let reporter = common::reporter::start();
    let (mut settings, mut colors) =
        (Settings { report: Some(&reporter), ..Settings::default() }, None);
    let mut arguments = Arguments::new(HELP);
    while let Some(option) = arguments.next() {
        match option.as_str() {
            "--colors" => colors = Some(arguments.value("1 to 1000", parse_colors)?),
            "--show" => settings.wants_coloring = true,
            "--memory" => {
                settings.memory = arguments.value("a number of GiB above 0", parse_memory)?
            }
            "--vectors" => settings.instructions = arguments.instructions()?,
            "--quiet" => settings.report = None,
            _ => return Err(arguments.unknown()),
        }
    }
    // While more text is at hand, a surplus may yet show that the map is not what it seems.
    let mut waiting = None;
    let answer_if_any = |map: Option<Map>| map.map_or(Ok(()), |map| answer(&map, colors, settings));
    four_color::read(io::stdin(), |arrival| {
        match arrival {
            Arrival::Case(map) => waiting = Some(map),
            Arrival::Pause => answer_if_any(waiting.take())?,
        }
        Ok(())
    })?;
    answer_if_any(waiting)
}

fn parse_colors(text: &str) -> Option<usize> {
    text.parse().ok().filter(|colors| (1..=MAX_COLORS).contains(colors))
}

fn parse_memory(text: &str) -> Option<f64> {
    text.parse().ok().filter(|&gib: &f64| gib > 0.0 && gib.is_finite())
}

fn answer(map: &Map, colors: Option<usize>, mut settings: Settings) -> Result<()> {
    if let Some((asked, stated)) = colors.zip(map.colors).filter(|(asked, stated)| asked != stated)
    {
        return Err(Error::refusal(format!("--colors says {asked}, but the input says {stated}")));
    }
    settings.colors = colors.or(map.colors).unwrap_or(settings.colors);
    let colorings = four_color::count(map.names.len(), &map.borders, &settings)?;
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "{}", colorings.count)?;
    for (name, color) in map.names.iter().zip(colorings.example.unwrap_or_default()) {
        writeln!(out, "{name} {}", color + 1)?;
    }
    Ok(out.flush()?)
}
