//! Tells apart the formats whose regions have names, by what most of the lines are like.

use super::{labelled, matrix, neighbors, pairs, Map};
use crate::error::{require, Error, Result};
use crate::four_color::MAX_REGIONS;
use crate::input::titles::{self, Title};
use crate::input::{fields, Text};
use std::collections::HashMap;

const FORMATS: &str = "a map is a matrix, borders such as `A,B`, \
    neighbors such as `A: B, C`, DIMACS or Matrix Market";

/// The names of the two columns of a list of borders.
const HEADINGS: [[&str; 2]; 5] = [
    ["from", "to"],
    ["source", "target"],
    ["source", "destination"],
    ["src", "dst"],
    ["node1", "node2"],
];

pub fn is_border_heading(line: &str) -> bool {
    fields::exactly(&line.to_lowercase().replace('_', ""))
        .map_or(false, |names| HEADINGS.contains(&names))
}

pub fn is_comment(line: &str) -> bool {
    titles::is_comment(line) || line.trim_start().starts_with('%')
}

/// The lines of a text that has to be titles.
pub fn titles(text: &str) -> Result<Vec<Title>> {
    let filled = (1..).zip(text.lines()).filter(|(_, line)| !fields::is_blank(line));
    let title = |(number, line): (u64, &str)| match titles::is_title(line) || is_comment(line) {
        true => Ok((number, line.to_string())),
        false => Err(unreadable(line).at(number)),
    };
    filled.map(title).collect()
}

pub fn unreadable(line: &str) -> Error {
    Error::refusal(format!("cannot read {:?}: {FORMATS}", format!("{line:.40}")))
}

fn is_labelled_row(line: &str) -> bool {
    let mut values = fields::values(labelled::split(line).1).take(3).peekable();
    values.peek().is_some() && values.all(|value| matrix::bits(value).is_some())
}

pub fn read(words: &str) -> Result<Map> {
    let lines = || words.lines().filter(|line| !fields::is_blank(line) && !is_comment(line));
    let are_most = |is_such: fn(&str) -> bool| {
        2 * lines().filter(|line| is_such(line)).count() >= lines().count().max(1)
    };
    Text::read(words.as_bytes(), |text| {
        if lines().any(neighbors::opens_list) || are_most(|line| line.contains(':')) {
            neighbors::read(text)
        } else if are_most(is_labelled_row) {
            // The heading is the last line above the rows, and those above it are titles.
            let above: Vec<&str> =
                words.lines().take_while(|line| !is_labelled_row(line)).collect();
            let heading = above.iter().rposition(|line| !fields::is_blank(line));
            let heading =
                heading.ok_or_else(|| Error::refusal("a matrix needs its labels across, too"))?;
            titles(&above[..heading].join("\n"))?;
            (0..=heading).try_for_each(|_| text.next_line().map(drop))?;
            text.next_filled()?;
            let map = labelled::read(text, above[heading])?;
            require(!text.next_filled()?, "the matrix has more rows than labels").map(|()| map)
        } else {
            pairs::read(text, lines().any(is_border_heading))
        }
    })
}

/// Numbers the regions in the order in which their names appear.
#[derive(Default)]
pub struct Names {
    pub list: Vec<String>,
    pub numbers: HashMap<String, usize>,
}

impl Names {
    pub fn number(&mut self, name: &str) -> Result<usize> {
        if let Some(&number) = self.numbers.get(name) {
            return Ok(number);
        }
        require(!name.is_empty(), "a name is missing")?;
        require(self.list.len() < MAX_REGIONS, "expected 1 to 2000 regions")?;
        self.numbers.insert(name.into(), self.list.len());
        self.list.push(name.into());
        Ok(self.list.len() - 1)
    }

    /// The map, unless a title mentions a region, and so could be a damaged line of it.
    pub fn into_map(self, borders: Vec<(usize, usize)>, titles: &[Title]) -> Result<Map> {
        require(!self.list.is_empty(), &format!("the input holds no map: {FORMATS}"))?;
        for (number, title) in titles {
            let is_mentioned = |name: &String| {
                fields::values(title).any(|word| word == name)
                    || title.starts_with(name) && name.contains(' ')
            };
            if !titles::is_title(title) || self.list.iter().any(is_mentioned) {
                return Err(
                    Error::unexpected("data, or a title that begins with #", title).at(*number)
                );
            }
        }
        Ok(Map { names: self.list, borders, colors: None })
    }
}
