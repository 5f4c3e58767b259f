//! Cuts the line sets of a term into *groups* that the board's turns and flips map onto one
//! another, so that whole boxes of cells can stand for their images.

use super::lines::{self, Lines, EVEN, ODD};
use crate::bits::divide_up;
use std::cmp::Ordering;

/// Sets of dark lines, of one parity and size. The first, the *leader*, names the group.
pub type Group = Vec<Lines>;

/// The groups of even lines and of odd lines, each with at most `limit` sets.
pub fn of_term(n: u32, dark_queens: u32, limit: usize) -> [Vec<Group>; 2] {
    let sets = feasible_sets(n, dark_queens);
    let flip = |set| lines::flip(n, set);
    if n % 2 == 1 {
        return sets.map(|sets| twin_groups(n, &sets, limit, flip));
    }
    // On an even board a flip exchanges even with odd, and dark with light. So it stays within
    // the term only if the colors have as many queens each.
    let to_light = if 2 * dark_queens == n { lines::all(n, ODD) } else { 0 };
    let odd = twin_groups(n, &sets[ODD], limit, |set| set ^ to_light);
    [map_sets(&odd, flip), odd]
}

/// The least spread that the rows and columns of k queens of one color can have together.
///
/// They need k diagonals in each direction, two apart, and those cannot all be near the center.
/// The spread of the diagonals is twice that of the lines, whatever the arrangement.
pub fn least_spread(k: u32) -> u32 {
    4 * (k * k * k - k) / 3
}

/// The dark line sets, even and odd, that can leave room for the color with more queens.
fn feasible_sets(n: u32, dark_queens: u32) -> [Vec<Lines>; 2] {
    // Counting lines shows that half of the dark rows are odd, rounding down; columns likewise.
    let sizes = [dark_queens - dark_queens / 2, dark_queens / 2];
    let mut sets: [Vec<Lines>; 2] =
        [EVEN, ODD].map(|parity| lines::subsets(lines::all(n, parity), sizes[parity]).collect());

    let most_queens = dark_queens.max(n - dark_queens);
    let spread = |parity: usize, dark: Lines| {
        lines::spread(
            n,
            if most_queens == dark_queens { dark } else { lines::all(n, parity) ^ dark },
        )
    };
    let widest = [EVEN, ODD]
        .map(|parity| sets[parity].iter().map(|&set| spread(parity, set)).max().unwrap_or(0));
    for parity in [EVEN, ODD] {
        let other_three = widest[parity] + 2 * widest[1 - parity];
        sets[parity].retain(|&set| spread(parity, set) + other_three >= least_spread(most_queens));
    }
    sets
}

/// Groups that `twin` maps onto one another, and leaders onto leaders.
///
/// The sum of a placement's diagonals follows from the sums of its lines. So a group takes sets
/// with nearly one sum: their placements have few distinct keys, and so large bunches.
fn twin_groups(n: u32, sets: &[Lines], limit: usize, twin: impl Fn(Lines) -> Lines) -> Vec<Group> {
    let rank = |set: Lines| (lines::each(set).sum::<u32>(), lines::spread(n, set), set);
    let groups = |side: Ordering| -> Vec<Group> {
        let is_on_side = |&set: &Lines| rank(set).cmp(&rank(twin(set))) == side;
        let mut sorted: Vec<Lines> = sets.iter().copied().filter(is_on_side).collect();
        sorted.sort_by_cached_key(|&set| rank(set));
        cut_evenly(&sorted, limit).map(<[Lines]>::to_vec).collect()
    };
    let lesser = groups(Ordering::Less);
    [map_sets(&lesser, &twin), lesser, groups(Ordering::Equal)].concat()
}

/// As few pieces of at most `limit` sets as will do, all of nearly one length.
pub fn cut_evenly(sets: &[Lines], limit: usize) -> impl Iterator<Item = &[Lines]> {
    let pieces = divide_up(sets.len(), limit);
    (0..pieces)
        .map(move |piece| &sets[piece * sets.len() / pieces..(piece + 1) * sets.len() / pieces])
}

fn map_sets(groups: &[Group], image: impl Fn(Lines) -> Lines) -> Vec<Group> {
    groups.iter().map(|group| group.iter().map(|&set| image(set)).collect()).collect()
}

/// The number of distinct images of these dark rows and columns, if they are the greatest of them.
pub fn images_if_greatest(n: u32, rows: Lines, columns: Lines) -> Option<u8> {
    let to_light = if n % 2 == 0 { lines::whole_board(n) } else { 0 };
    // Any order would do. With the even rows last, the cells that are kept fill the lanes best.
    let odd = lines::all(n, ODD);
    let rank = |(rows, columns): (Lines, Lines)| {
        (rows.count_ones(), rows & odd, columns & odd, columns, rows)
    };
    let mut image = (rows, columns);
    let mut repeats = 0;
    // Transposing and flipping in turn passes through all eight symmetries.
    for step in 0..8 {
        image = match step % 2 {
            0 => (image.1, image.0),
            _ => (lines::flip(n, image.0) ^ to_light, image.1 ^ to_light),
        };
        match rank(image).cmp(&rank((rows, columns))) {
            Ordering::Greater => return None,
            Ordering::Equal => repeats += 1,
            Ordering::Less => {}
        }
    }
    Some(8 / repeats)
}
