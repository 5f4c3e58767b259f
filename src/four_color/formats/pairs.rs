//! A list of borders between named regions: `Utah,Nevada` or `Utah Nevada`.
//!
//! Any two words could be a title instead. So unless the columns are named, as in `from,to`, both
//! names of the first line must recur, and one of every other line.

use super::named::{self, Names};
use super::Map;
use crate::error::{Error, Result};
use crate::input::fields::{self, Separator};
use crate::input::Text;

pub fn read(text: &mut Text, has_heading: bool) -> Result<Map> {
    let (mut names, mut titles) = (Names::default(), Vec::new());
    let (mut borders, mut lines, mut separator) = (Vec::new(), Vec::new(), None);
    let mut is_above_heading = has_heading;
    while text.next_data_row(named::is_comment, || Ok(()))? {
        let row = fields::trim(text.row());
        let own = Separator::of(row);
        let is_name =
            |field: &&str| fields::number(field).is_none() && !field.contains(['<', '=', '#']);
        match own.split(row).take(3).collect::<Vec<_>>()[..] {
            _ if is_above_heading && named::is_border_heading(row) => is_above_heading = false,
            [a, b] if !is_above_heading && *separator.get_or_insert(own) == own => {
                if ![a, b].iter().all(is_name) {
                    return Err(Error::unexpected("two names, and no number among them", row));
                }
                borders.push((names.number(a)?, names.number(b)?));
                lines.push(text.number());
            }
            _ if borders.is_empty() && (is_above_heading || !has_heading) => {
                titles.push((text.number(), row.to_string()))
            }
            _ => return Err(named::unreadable(row)),
        }
    }
    let mut mentions = vec![0; names.list.len()];
    borders.iter().flat_map(|&(a, b)| [a, b]).for_each(|region| mentions[region] += 1);
    let is_doubtful = |&place: &usize| {
        let (a, b) = borders[place];
        let recurring = usize::from(mentions[a] > 1) + usize::from(mentions[b] > 1);
        !has_heading && recurring < if place == 0 { 2 } else { 1 }
    };
    if borders.len() == 1 && is_doubtful(&0) {
        return Err(Error::refusal(
            "the input holds no map, unless it is one border: then write from,to above it",
        ));
    }
    if let Some(place) = (0..borders.len()).find(is_doubtful) {
        let cause = "this could be a title: begin it with #, or write from,to above the borders";
        return Err(Error::refusal(cause).at(lines[place]));
    }
    names.into_map(borders, &titles)
}
