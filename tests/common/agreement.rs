//! Compares an outside program's output with ours, for the benchmark.

/// A peer may print what it likes, so long as our numbers appear among its own, in order.
pub fn agrees(theirs: &str, ours: &str) -> bool {
    let [mut theirs, ours] = [theirs, ours]
        .map(|text| text.split(|symbol: char| !symbol.is_ascii_digit() && symbol != '-'));
    ours.filter(|number| !number.is_empty()).all(|number| theirs.any(|other| other == number))
}
