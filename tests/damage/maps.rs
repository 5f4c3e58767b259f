//! Maps in every format.

use crate::common::generate::{Borders, Random};
use crate::{fixed, line, pick, Line};
use classic_search::{four_color, Arrival};
use std::collections::BTreeSet;

pub const FORMATS: &[&str] = &[
    "matrix stated",
    "matrix",
    "matrix labelled",
    "matrix labelled numbers",
    "list stated colors",
    "list stated colors from-0",
    "list unsized",
    "list unsized from-0",
    "list unsized heading",
    "list unsized from-0 networkx",
    "list dimacs",
    "list market",
    "pairs unsized",
    "pairs unsized heading",
    "neighbors",
    "neighbors unsized one-sided",
    "neighbors json",
];

const NAMES: [&str; 12] = [
    "Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Maple", "Oak", "Pine", "Rowan", "Yew",
];

fn describe(
    regions: usize,
    borders: impl IntoIterator<Item = (usize, usize)>,
    colors: usize,
) -> String {
    let borders: BTreeSet<_> = borders.into_iter().map(|(a, b)| (a.min(b), a.max(b))).collect();
    format!("{regions} {borders:?} {colors}")
}

pub fn write(format: &str, random: &mut Random) -> (Vec<Line>, String) {
    let has = |tag: &str| format.split(' ').any(|own| own == tag);
    let n = 4 + random.below(9);
    // A ring, so that every name recurs, and some borders across it.
    let across =
        (0..n).flat_map(|a| (a + 2..n - 1).map(move |b| (a, b))).filter(|_| random.below(4) == 0);
    let borders: Borders = (0..n).map(|a| (a, (a + 1) % n)).chain(across).collect();
    let touch = |a: usize, b: usize| borders.contains(&(a, b)) || borders.contains(&(b, a));
    let (first, k) = (usize::from(!has("from-0")), borders.len());
    let numbered = |layout: &str| {
        borders.iter().map(|(a, b)| line(layout, [a + first, b + first])).collect::<Vec<_>>()
    };
    let plain = pick(&["@ @", "@,@", "@\t@", "@;@", "@, @,"], random);
    let colors = if has("colors") { pick(&[4, 4, 3, 17], random) } else { 4 };

    let mut lines = Vec::new();
    if has("labelled") {
        let label = |a: usize| if has("numbers") { a.to_string() } else { NAMES[a].into() };
        let layout = pick(&["@,@", "@\t@", "\"@\",\"@\"", "@ @"], random);
        lines.push(line(
            layout,
            [String::new()].into_iter().filter(|_| layout != "@ @").chain((0..n).map(label)),
        ));
        let row = |a: usize| {
            [label(a)].into_iter().chain((0..n).map(move |b| u8::from(touch(a, b)).to_string()))
        };
        lines.extend((0..n).map(|a| line(layout, row(a))));
    } else if has("matrix") {
        lines.extend(has("stated").then(|| line("@@", [n])));
        let layout = pick(&[plain, "@@", "[@, @],", "@.0 @.0"], random);
        lines.extend((0..n).map(|a| line(layout, (0..n).map(|b| u8::from(touch(a, b))))));
    } else if has("dimacs") {
        lines = vec![fixed("c a map (small"), fixed("c-----"), line("p edge @ @", [n, k])];
        lines.extend(numbered("e @ @").into_iter().chain([fixed("n 1 5")]));
    } else if has("market") {
        lines = vec![
            fixed("%%MatrixMarket matrix coordinate pattern symmetric"),
            fixed("% a map"),
            line("@ @", [n, n, k]),
        ];
        lines.extend(numbered("@ @"));
    } else if has("neighbors") {
        let layout = if has("json") {
            "  \"NAME\": [\"@\", \"@\"],"
        } else {
            pick(&["NAME: @, @", "NAME: @ @"], random)
        };
        let listed = |a: usize| {
            (0..n).filter(move |&b| touch(a, b) && (b > a || !has("one-sided"))).map(|b| NAMES[b])
        };
        lines.extend((0..n).map(|a| line(&layout.replace("NAME", NAMES[a]), listed(a))));
        if has("json") {
            lines = [vec![fixed("{")], lines, vec![fixed("}")]].concat();
        }
    } else {
        lines.extend(has("heading").then(|| fixed(pick(&["from,to", "Source,Target"], random))));
        lines.extend(
            has("stated").then(|| line(plain, &[n, k, colors][..if colors == 4 { 2 } else { 3 }])),
        );
        match has("pairs") {
            true => lines.extend(borders.iter().map(|&(a, b)| line(plain, [NAMES[a], NAMES[b]]))),
            false => {
                lines.extend(numbered(if has("networkx") { "@ @ {'weight': 4}" } else { plain }))
            }
        }
    }
    (lines, describe(n, borders.clone(), colors))
}

pub fn read(text: &str) -> Result<String, String> {
    let mut problem = String::new();
    let read = four_color::read(text.as_bytes(), |arrival| {
        if let Arrival::Case(map) = arrival {
            let place = |region: usize| match map.names[region].parse::<usize>() {
                Ok(_) => region,
                Err(_) => NAMES.iter().position(|&name| name == map.names[region]).unwrap_or(99),
            };
            let borders = map.borders.iter().map(|&(a, b)| (place(a), place(b)));
            problem = describe(map.names.len(), borders, map.colors.unwrap_or(4));
        }
        Ok(())
    });
    read.map(|()| problem).map_err(|error| error.to_string())
}
