#[path = "common/agreement.rs"]
mod agreement;

use agreement::agrees;

#[test]
fn a_peer_must_print_our_numbers_in_order() {
    assert!(agrees("Result: 92 in 0.1 s", "92\n"));
    assert!(agrees("(0,0) (0,1)", "(0, 0)\n(0, 1)\n"));
    assert!(!agrees("920", "92\n") && !agrees("1", "-1\n") && !agrees("2 1", "1\n2\n"));
}
