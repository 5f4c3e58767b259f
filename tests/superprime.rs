mod common;

use common::{answer, assert_refuses, oracle};

#[test]
fn every_length_matches_the_short_file_in_any_order() {
    let input = "5 1 9 8\n2 7 3\n6 4 10 5\n";
    assert_eq!(
        answer("superprime", "", input),
        oracle::superprimes([5, 1, 9, 8, 2, 7, 3, 6, 4, 10, 5])
    );
}

#[test]
fn there_are_83_in_all() {
    // OEIS A024770.
    assert_eq!(answer("superprime", "", "1 2 3 4 5 6 7 8").lines().count(), 83);
}

#[test]
fn a_length_of_any_size_has_none() {
    assert_eq!(answer("superprime", "", format!("9 4294967297 {}", "9".repeat(100))), "");
}

#[test]
fn zero_and_overlong_words_are_refused() {
    for input in ["0", "2.5", "99999999999999999999999x"] {
        assert_refuses("superprime", "", input, "expected a whole number from 1 up");
    }
}
