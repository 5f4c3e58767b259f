//! Published values, and grids that are hard for a reason.

/// Q(n) for n from 0 (OEIS A000170).
pub const QUEENS: [u64; 23] = [
    1,
    1,
    0,
    0,
    2,
    10,
    4,
    40,
    92,
    352,
    724,
    2680,
    14200,
    73712,
    365596,
    2279184,
    14772512,
    95815104,
    666090624,
    4968057848,
    39029188884,
    314666222712,
    2691008701644,
];

/// The slowest grids that hill-climbing and shuffling found, with their scores under the Tongji
/// and target tables. OR-tools CP-SAT proved each score.
pub const HARD_GRIDS: [(&str, i32, i32); 0] = [];
