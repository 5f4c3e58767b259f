//! Solves the 8-puzzle with the library's search: `cargo run --example eight_puzzle 867254301`.
//!
//! A move can be taken back, so the same board is reached again and again. `shortest_path`
//! remembers the boards that it has seen, and so ends after 181,440 at most.

use classic_search::search::{shortest_path, Flow, State};
use std::{env, process};

/// The tiles row by row, with 0 for the gap.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Board([u8; 9]);

impl State for Board {
    fn for_each_child(&self, take: impl FnMut(Board) -> Flow) -> Flow {
        let gap = self.0.iter().take_while(|&&tile| tile != 0).count();
        let distance = |place: usize| (place / 3).abs_diff(gap / 3) + (place % 3).abs_diff(gap % 3);
        let slide = |place: usize| {
            let mut board = *self;
            board.0.swap(gap, place);
            board
        };
        (0..9).filter(|&place| distance(place) == 1).map(slide).try_for_each(take)
    }

    fn is_target(&self) -> bool {
        self.0 == [1, 2, 3, 4, 5, 6, 7, 8, 0]
    }
}

fn parse(text: &str) -> Option<Board> {
    let tiles: [u8; 9] = text.as_bytes().try_into().ok()?;
    (b'0'..=b'8').all(|tile| tiles.contains(&tile)).then(|| Board(tiles.map(|tile| tile - b'0')))
}

fn main() {
    let text = env::args().nth(1).unwrap_or_else(|| "123056478".into());
    let start = parse(&text).unwrap_or_else(|| {
        eprintln!("eight_puzzle: expected the digits 0 to 8 in some order, found {text:?}");
        process::exit(1)
    });
    match shortest_path(start) {
        Some(path) => {
            println!("{} moves", path.len() - 1);
            path.iter().for_each(|board| println!("{:?}", board.0));
        }
        None => println!("no solution"),
    }
}

#[test]
fn the_hardest_board_takes_31_moves_and_half_of_all_have_no_solution() {
    assert_eq!(shortest_path(parse("867254301").unwrap()).unwrap().len(), 1 + 31);
    assert!(shortest_path(parse("123456870").unwrap()).is_none());
}
