//! Deals the tiles of a board into shares.

use super::plan::{Term, Tile};
use crate::bits::GOLDEN;

/// Raise this with any change to which tiles a share holds, other than to their slices.
const SPLIT_VERSION: u32 = 2;

/// Shares deal tiles among themselves in *teams* of this many, and each team has its own stretch
/// of the shuffle. So shares are even, and yet none has to step through all the tiles.
const TEAM: u64 = 256;

/// To look at this many tiles takes milliseconds, and tells how many a share has to within 1%.
const TURNS_IN_SAMPLE: u64 = 1 << 17;

/// One of the pieces into which a count is cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    /// Which one, from 1.
    pub index: u64,
    /// How many there are.
    pub of: u64,
}

impl Share {
    pub(crate) const WHOLE: Share = Share { index: 1, of: 1 };

    /// Reads `I/K`, with I from 1 to K.
    ///
    /// ```
    /// use classic_search::n_queens::Share;
    /// assert_eq!(Share::parse("2/3"), Some(Share { index: 2, of: 3 }));
    /// assert_eq!(Share::parse("4/3"), None);
    /// ```
    pub fn parse(text: &str) -> Option<Share> {
        let (index, of) = text.split_once('/')?;
        let share = Share { index: index.parse().ok()?, of: of.parse().ok()? };
        (1..=share.of).contains(&share.index).then_some(share)
    }
}

/// Names this way of splitting, with a digest of the slices so that retuning them shows.
pub fn split_name(terms: &[Term]) -> String {
    let mix = |digest: u64, set| (digest.rotate_left(29) ^ u64::from(set)).wrapping_mul(GOLDEN);
    let digest = terms.iter().flat_map(Term::outline).fold(0, mix);
    format!("{SPLIT_VERSION}-{:08x}", digest >> 32)
}

/// A share's tiles, shuffled so that the first few already tell the cost of all.
pub struct Hand<'a> {
    terms: &'a [Term],
    /// The shuffle has a *turn* for each number of a tile, and more to make a power of two.
    all_turns: u64,
    team_turns: std::ops::Range<u64>,
    /// Which of the team's hands this is.
    place: u64,
    hands: u64,
}

impl<'a> Hand<'a> {
    pub fn new(terms: &'a [Term], share: Share) -> Hand<'a> {
        let all_turns = terms.iter().map(Term::numbers).sum::<u64>().next_power_of_two();
        let place = (share.index - 1) % TEAM;
        let before_team = share.index - 1 - place;
        let hands = TEAM.min(share.of - before_team);
        let turn_after = |shares: u64| {
            (u128::from(all_turns) * u128::from(shares) / u128::from(share.of)) as u64
        };
        let team_turns = turn_after(before_team)..turn_after(before_team + hands);
        Hand { terms, all_turns, team_turns, place, hands }
    }

    /// The tiles of a term cost much the same, so each term goes round the team on its own.
    pub fn tiles(self) -> impl Iterator<Item = Tile> + Send + 'a {
        // Each term starts at another hand, or the first hand would get the spare tile of all.
        let mut next_places: Vec<u64> = (0..self.terms.len() as u64)
            .map(|term| term * self.hands / self.terms.len() as u64)
            .collect();
        self.team_turns.clone().filter_map(move |turn| {
            let (term, number) = self.tile_of(turn)?;
            let place = next_places[term];
            next_places[term] = (place + 1) % self.hands;
            (place == self.place).then(|| self.terms[term].tile(number))
        })
    }

    /// About how many tiles there are.
    pub fn size(&self) -> f64 {
        let turns = self.team_turns.end - self.team_turns.start;
        let sample = turns.min(TURNS_IN_SAMPLE);
        let found =
            self.team_turns.clone().take(sample as usize).filter_map(|turn| self.tile_of(turn));
        (found.count() as f64 * turns as f64 / sample as f64 / self.hands as f64).max(1.0)
    }

    /// The term and number of the tile that comes at this turn, if it is one to count.
    fn tile_of(&self, turn: u64) -> Option<(usize, u64)> {
        // An odd stride visits every number below a power of two once.
        let stride = ((u128::from(GOLDEN) * u128::from(self.all_turns)) >> 64) as u64 | 1;
        let mut number = turn.wrapping_mul(stride) % self.all_turns;
        for (number_of_term, term) in self.terms.iter().enumerate() {
            if number < term.numbers() {
                return term.is_counted(number).then_some((number_of_term, number));
            }
            number -= term.numbers();
        }
        None
    }
}
