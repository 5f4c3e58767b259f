//! Five classic search problems, solved fast: the library behind the installed programs.
//!
//! | Module | What it finds | How |
//! |---|---|---|
//! | [`n_queens`] | The ways to stand n queens | Products of counts on each color of the board |
//! | [`sudoku`] | The one completion, or the best | Branches side by side; branch and bound |
//! | [`four_color`] | A map's colorings | Tables, joined along a tree |
//! | [`maze`] | A shortest path | Breadth-first search |
//! | [`superprime`] | The primes whose every prefix is prime | A tree, a level at a time |
//! | [`search`] | The targets of a puzzle of your own | Generic searches |
//!
//! ```
//! use classic_search::superprime;
//! assert_eq!(superprime::with_digits(8).len(), 5);
//! ```
//!
//! Data flows one way: text, a reader, a typed problem, a solver, a typed answer. A solver never
//! prints or exits; a slow one is handed a [`Report`] for its progress. The private `input` is the
//! one reader, and each problem's `formats` builds on it.
//!
//! Beside the library lie `cli`, the installed programs' options and printing, and `bin`, five
//! short files for online judges that use nothing else here.

#![deny(unsafe_code)]
#![warn(missing_docs)]

pub mod four_color;
pub mod maze;
pub mod n_queens;
pub mod search;
pub mod sudoku;
pub mod superprime;

mod bits;
mod error;
mod input;
mod instructions;
mod progress;
mod vector;

pub use error::{Error, Result};
pub use input::Arrival;
pub use instructions::Instructions;
pub use progress::{Progress, Report};
