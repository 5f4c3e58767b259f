//! Turns 512 words into a vector for each of their bits: for the queens, 512 members' sets of
//! diagonals into a set of members for each diagonal.

use super::{Vector, LANES};

/// Bit `b` of byte `i` of `takers[d]` comes to say whether `sets[starts[i] + b]` has diagonal `d`.
pub fn transpose<V: Vector>(sets: &[u32], starts: &[u32; LANES], takers: &mut [V]) {
    V::enable(
        #[inline(always)]
        || {
            // First whole bytes move, until each vector has one byte of one member of every eight.
            let mut squares = [[V::splat(0); 8]; 4];
            for half in 0..2 {
                let mut fours = [V::splat(0); 16];
                for (lane, fours) in fours.iter_mut().enumerate() {
                    *fours = load(sets, starts, lane, 4 * half);
                }
                flip_bytes(
                    &fours,
                    #[inline(always)]
                    |place, bytes| squares[place % 4][4 * half + place / 4] = bytes,
                );
            }
            // Then each square of 8 members by 8 diagonals is flipped, in all lanes at once.
            for (takers, square) in takers.chunks_exact_mut(8).zip(&squares) {
                let mut square = *square;
                exchange(&mut square, 4, 0b0000_1111);
                exchange(&mut square, 2, 0b0011_0011);
                exchange(&mut square, 1, 0b0101_0101);
                takers.copy_from_slice(&square);
            }
        },
    )
}

/// Four members each from this lane and from every 16th after it.
#[inline(always)]
fn load<V: Vector>(sets: &[u32], starts: &[u32; LANES], lane: usize, skip: usize) -> V {
    let mut fours = [&[0; 4]; 4];
    for (section, four) in fours.iter_mut().enumerate() {
        let start = starts[16 * section + lane] as usize + skip;
        *four = sets[start..start + 4].try_into().expect("4 words");
    }
    V::from_fours(fours)
}

/// Four riffles transpose 16 x 16 bytes, as four perfect shuffles do a pack of 256 cards. Each new
/// row goes to `put`, with its place.
#[inline(always)]
pub fn flip_bytes<V: Vector>(rows: &[V; 16], mut put: impl FnMut(usize, V)) {
    let a = riffle_twice([rows[0], rows[4], rows[8], rows[12]]);
    let b = riffle_twice([rows[1], rows[5], rows[9], rows[13]]);
    let c = riffle_twice([rows[2], rows[6], rows[10], rows[14]]);
    let d = riffle_twice([rows[3], rows[7], rows[11], rows[15]]);
    for i in 0..4 {
        let four = riffle_twice([a[i], b[i], c[i], d[i]]);
        for (j, &row) in four.iter().enumerate() {
            put(4 * i + j, row);
        }
    }
}

#[inline(always)]
fn riffle_twice<V: Vector>([a, b, c, d]: [V; 4]) -> [V; 4] {
    let ([a, c], [b, d]) = (a.riffle(c), b.riffle(d));
    let ([a, b], [c, d]) = (a.riffle(b), c.riffle(d));
    [a, b, c, d]
}

/// In each block of twice this size, exchanges the upper right corner with the lower left.
#[inline(always)]
fn exchange<V: Vector>(square: &mut [V; 8], size: usize, left_columns: u8) {
    for pair in 0..4 {
        let upper = pair / size * 2 * size + pair % size;
        let lower = upper + size;
        let difference = square[upper].shift_words_right(size as i32).xor(square[lower]);
        let difference = difference.and(V::splat(left_columns));
        square[upper] = square[upper].xor(difference.shift_words_left(size as i32));
        square[lower] = square[lower].xor(difference);
    }
}
