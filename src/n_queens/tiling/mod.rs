//! Cuts a board's cells into tiles, and deals the tiles into shares.
//!
//! A cell is four sets of lines. `lines` handles such sets, `groups` gathers them so that the
//! board's symmetries map group onto group, `plan` cuts the groups into tiles, and `deal` shuffles
//! those. At n = 8, with four dark queens:
//!
//! ```text
//! a set      even rows {0, 4}
//! a group    {0, 2} {0, 4} {2, 4} ..., whose mirror image is a group of odd rows
//! a tile     a slice of a group each of even rows, odd rows, even columns and odd columns
//! a share    every K-th tile of the shuffle
//! ```
//!
//! People store the counts of shares, so nothing here may change which cells a share holds unless
//! the split's name changes too.

pub mod deal;
pub mod groups;
pub mod lines;
pub mod plan;
