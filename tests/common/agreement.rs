//! Outside programs, timed beside ours.

use std::process::Command;

/// `{}` stands for the input's first line. A shell takes time, so it is used only if needed.
pub fn command(peer: &str, input: &str) -> Command {
    let line = peer.replace("{}", input.lines().next().unwrap_or(""));
    let needs_shell = line.contains(|symbol| "'\"|<>$;&~=*".contains(symbol));
    let words =
        if needs_shell { vec!["sh", "-c", &line] } else { line.split_whitespace().collect() };
    let mut command = Command::new(words.first().unwrap_or(&""));
    command.args(words.iter().skip(1));
    command
}

/// A peer may print what it likes, so long as our numbers appear among its own, in order.
pub fn agrees(theirs: &str, ours: &str) -> bool {
    let [mut theirs, ours] = [theirs, ours]
        .map(|text| text.split(|symbol: char| !symbol.is_ascii_digit() && symbol != '-'));
    ours.filter(|number| !number.is_empty()).all(|number| theirs.any(|other| other == number))
}

#[test]
fn a_peer_must_print_our_numbers_in_order() {
    assert!(agrees("Result: 92 in 0.1 s", "92\n"));
    assert!(agrees("(0,0) (0,1)", "(0, 0)\n(0, 1)\n"));
    assert!(!agrees("920", "92\n") && !agrees("1", "-1\n") && !agrees("2 1", "1\n2\n"));
}
