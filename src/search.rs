//! Depth-first and breadth-first search over any puzzle's states.
//!
//! A puzzle says what its states are, which ones follow each, and which are targets. The three
//! searches differ only in what they keep waiting:
//!
//! ```text
//!       a           depth_first     a b d e c   the way back up: little memory
//!      / \          breadth_first   a b c d e   a whole level: nearest targets first
//!     b   c         shortest_path   a b c d e   and every state seen, so that one which
//!    / \                                        can be reached again is searched only once
//!   d   e
//! ```

use std::collections::{HashSet, VecDeque};
use std::hash::Hash;

/// What a callback answers: go on, or stop. A `?` passes a stop up to the caller.
pub type Flow = std::ops::ControlFlow<()>;

/// A position in a puzzle.
///
/// ```
/// use classic_search::search::{self, Flow, State};
///
/// /// From 1 to 10, by doubling or adding one.
/// #[derive(Clone, Debug, PartialEq, Eq, Hash)]
/// struct Number(u32);
///
/// impl State for Number {
///     fn for_each_child(&self, take: impl FnMut(Number) -> Flow) -> Flow {
///         [2 * self.0, self.0 + 1].into_iter().filter(|&n| n <= 10).map(Number).try_for_each(take)
///     }
///     fn is_target(&self) -> bool {
///         self.0 == 10
///     }
/// }
///
/// assert_eq!(search::shortest_path(Number(1)).unwrap(), [1, 2, 4, 5, 10].map(Number));
/// ```
pub trait State: Sized {
    /// Hands each state that follows this one to `take`, until that answers stop.
    fn for_each_child(&self, take: impl FnMut(Self) -> Flow) -> Flow;

    /// Whether this is what the search looks for. It goes no deeper from a target.
    fn is_target(&self) -> bool;
}

/// Shows each target to `visit`, finishing one child's subtree before it looks at the next.
/// No state may lead back to itself.
///
/// ```
/// # use classic_search::search::{depth_first, Flow, State};
/// /// The stairs that are left, to be climbed one or two at a time.
/// struct Stairs(u32);
/// # impl State for Stairs {
/// #     fn for_each_child(&self, take: impl FnMut(Stairs) -> Flow) -> Flow {
/// #         (1..=self.0.min(2)).map(|step| Stairs(self.0 - step)).try_for_each(take)
/// #     }
/// #     fn is_target(&self) -> bool { self.0 == 0 }
/// # }
/// let mut ways = 0;
/// let _ = depth_first(Stairs(10), &mut |_| {
///     ways += 1;
///     Flow::Continue(())
/// });
/// assert_eq!(ways, 89);
/// ```
pub fn depth_first<S: State>(start: S, visit: &mut impl FnMut(&S) -> Flow) -> Flow {
    if start.is_target() {
        return visit(&start);
    }
    start.for_each_child(|child| depth_first(child, visit))
}

/// The same, but children wait in a queue, so each level is finished before the next begins.
///
/// ```
/// # use classic_search::search::{breadth_first, Flow, State};
/// /// A word of a and b. The tree has no bottom, but the shortest target is met first.
/// struct Word(String);
/// # impl State for Word {
/// #     fn for_each_child(&self, take: impl FnMut(Word) -> Flow) -> Flow {
/// #         ["a", "b"].map(|letter| Word(self.0.clone() + letter)).into_iter().try_for_each(take)
/// #     }
/// #     fn is_target(&self) -> bool { self.0.ends_with("bb") }
/// # }
/// let mut first = String::new();
/// let _ = breadth_first(Word("a".into()), &mut |word| {
///     first = word.0.clone();
///     Flow::Break(())
/// });
/// assert_eq!(first, "abb");
/// ```
pub fn breadth_first<S: State>(start: S, visit: &mut impl FnMut(&S) -> Flow) -> Flow {
    let mut queue = VecDeque::from([start]);
    while let Some(state) = queue.pop_front() {
        if state.is_target() {
            visit(&state)?;
        } else {
            state.for_each_child(|child| {
                queue.push_back(child);
                Flow::Continue(())
            })?;
        }
    }
    Flow::Continue(())
}

/// The states from the start to a nearest target, or `None` if none can be reached. States may
/// repeat.
///
/// ```
/// # use classic_search::search::{shortest_path, Flow, State};
/// /// An hour on a clock, which moves on five hours at a time, until it shows 3.
/// #[derive(Clone, Debug, PartialEq, Eq, Hash)]
/// struct Hour(u32);
/// # impl State for Hour {
/// #     fn for_each_child(&self, mut take: impl FnMut(Hour) -> Flow) -> Flow {
/// #         take(Hour((self.0 + 5) % 12))
/// #     }
/// #     fn is_target(&self) -> bool { self.0 == 3 }
/// # }
/// assert_eq!(shortest_path(Hour(0)).unwrap(), [0, 5, 10, 3].map(Hour));
/// ```
pub fn shortest_path<S: State + Clone + Eq + Hash>(start: S) -> Option<Vec<S>> {
    let mut seen = HashSet::from([start.clone()]);
    // A queue that forgets nothing: each state, with the place of the one that it came from.
    let mut queue = vec![(start, None)];
    let mut next = 0;
    while !queue.get(next)?.0.is_target() {
        let _ = queue[next].0.clone().for_each_child(|child| {
            if seen.insert(child.clone()) {
                queue.push((child, Some(next)));
            }
            Flow::Continue(())
        });
        next += 1;
    }
    let way_back = std::iter::successors(Some(next), |&place| queue[place].1);
    let mut path: Vec<S> = way_back.map(|place| queue[place].0.clone()).collect();
    path.reverse();
    Some(path)
}
