//! Chooses how a lane branches when the rules stall: on whether a digit takes a triad.

use super::candidates::{nine, rest, Candidates, Chute};

/// The candidates of a solved chute's triads: three in each of nine.
const SOLVED_SIZE: usize = 27;

/// The digits in each set. A look-up is quick without an instruction for that, too.
static SIZES: [u8; 512] = {
    let (mut sizes, mut set) = ([0; 512], 0_usize);
    while set < sizes.len() {
        sizes[set] = set.count_ones() as u8;
        set += 1;
    }
    sizes
};

/// The unsolved chute with the fewest candidates in its triads, if there is one.
#[inline(always)]
pub fn tightest<const N: usize>(chutes: &[Chute<N>; 6], lane: usize) -> Option<usize> {
    // A chute's rank has its number in the lowest digit. That of a solved one wraps round.
    let mut least = usize::MAX;
    for (number, chute) in chutes.iter().enumerate() {
        let mut size = 0;
        nine(|i, j| size += usize::from(SIZES[usize::from(chute.may[i][j][lane]) % SIZES.len()]));
        least = least.min(size.wrapping_sub(SOLVED_SIZE + 1) << 3 | number);
    }
    (least <= usize::MAX / 2).then_some(least % 8)
}

/// Takes a digit of the chute that is placed in one box already, if any is, and so has two ways
/// left. The lane goes on with it in its first open triad, and `other` without.
#[inline(always)]
pub fn branch<const N: usize>(
    lanes: &mut Candidates<N>,
    lane: usize,
    other: &mut Candidates,
    chutes: &[Chute<N>; 6],
    number: usize,
) {
    let Chute { may, must } = &chutes[number];
    let open = nine(|i, j| may[i][j][lane] ^ must[i][j][lane]);
    let (mut any, mut placed) = (0, 0);
    nine(|i, j| (any, placed) = (any | open[i][j], placed | must[i][j][lane]));
    let digits = if any & placed != 0 { any & placed } else { any };
    let digit = digits ^ rest(digits);

    let mut triads = 0_u16;
    nine(|i, j| triads |= u16::from(open[i][j] & digit != 0) << (3 * i + j));
    let triad = triads.trailing_zeros() as usize;
    let (square, line) = (triad / 3, triad % 3);
    let (to_next_line, along_line) = if number < 3 { (9, 1) } else { (1, 9) };
    for step in 3 * square..3 * square + 3 {
        let cell = |line: usize| (number % 3 * 3 + line % 3) * to_next_line + step * along_line;
        other.0[cell(line)][0] &= !digit;
        lanes.0[cell(line + 1)][lane] &= !digit;
        lanes.0[cell(line + 2)][lane] &= !digit;
    }
}
