//! Each region's *entry*: its name and its neighbors. One side of a border is enough, but every
//! neighbor must have an entry of its own, which shows a misspelling or a lost line.
//!
//! ```text
//! Utah: Nevada, Idaho          {"Utah": ["Nevada", "Idaho"], "Nevada": [], "Idaho": []}
//! ```

use super::named::{self, Names};
use super::Map;
use crate::error::{require, Error, Result};
use crate::input::{fields, Text};

/// Whether a bracket follows a colon, as in JSON.
pub fn opens_list(line: &str) -> bool {
    line.split(':').skip(1).any(|rest| rest.trim_start().starts_with(['[', '{', '(']))
}

struct Entry {
    line: u64,
    list: String,
}

pub fn read(text: &mut Text) -> Result<Map> {
    let (mut names, mut entries, mut titles) = (Names::default(), Vec::<Entry>::new(), Vec::new());
    let mut is_first_bare = false;
    while text.next_data_row(named::is_comment, || Ok(()))? {
        let (row, line) = (text.row(), text.number());
        match (row.split_once(':'), entries.last_mut()) {
            (Some((name, list)), _) => {
                let name = fields::unquote(name.trim_matches(fields::is_gap));
                if names.number(name)? < entries.len() {
                    return Err(Error::refusal(format!("{name:?} has two entries")));
                }
                is_first_bare |= entries.is_empty() && text.line().trim_end().ends_with(':');
                entries.push(Entry { line, list: list.into() });
            }
            (None, Some(entry)) if entry.list.trim().is_empty() && text.is_row_bracketed() => {
                entry.list = row.into()
            }
            (None, None) if !text.is_row_bracketed() => titles.push((line, row.to_string())),
            _ => return Err(named::unreadable(row)),
        }
    }
    let mut borders = Vec::new();
    for (region, Entry { line, list }) in
        entries.iter().enumerate().filter(|(_, entry)| !fields::is_blank(&entry.list))
    {
        // Without a comma, the list is one name if there is such a region, and else several.
        let whole = Some(fields::trim(list)).filter(|whole| names.numbers.contains_key(*whole));
        for name in whole.map_or_else(|| fields::fields(list).collect(), |whole| vec![whole]) {
            let fault = || {
                Error::refusal(format!("the neighbor {name:?} has no entry of its own")).at(*line)
            };
            borders.push((region, *names.numbers.get(name).ok_or_else(fault)?));
        }
    }
    let is_title = is_first_bare && borders.iter().all(|&(a, b)| a != 0 && b != 0);
    require(!is_title, "the first entry could be a title: begin it with #, or write [] after it")?;
    names.into_map(borders, &titles)
}
