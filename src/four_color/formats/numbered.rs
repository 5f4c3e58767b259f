//! A list of borders `u v`, with the regions numbered from 1 or from 0.

use super::{matrix, numbers, Map};
use crate::error::{require, Error, Result};
use crate::four_color::MAX_REGIONS;
use crate::input::titles::{self, Title};
use crate::input::{fields, Text};
use std::ops::RangeInclusive;

/// Every pair both ways and twice over: a list that is longer must be endless.
pub const MOST_BORDERS: usize = 2 * MAX_REGIONS * MAX_REGIONS;

const IF_NO_SIZE: &str = "if the first line is a border, write from,to above it";

type Borders = Vec<(usize, usize)>;

pub fn border(row: &str, regions: RangeInclusive<usize>) -> Result<(usize, usize)> {
    let region = |value| fields::number(value).filter(|region| regions.contains(region));
    fields::exactly(row).and_then(|[a, b]| region(a).zip(region(b))).ok_or_else(|| {
        let wanted = format!("a border of two regions up to {}, and no weight", regions.end());
        Error::unexpected(&wanted, row)
    })
}

/// Reads as many borders as `count` says, each from a row that is not ignored.
pub fn counted(
    text: &mut Text,
    count: &str,
    is_ignored: fn(&str) -> bool,
    border: impl Fn(&str) -> Result<(usize, usize)>,
) -> Result<Borders> {
    let wanted = fields::number(count).filter(|&count| count <= MOST_BORDERS);
    let wanted = wanted.ok_or_else(|| Error::unexpected("up to 8 million borders", count))?;
    let mut borders = Vec::new();
    while borders.len() < wanted {
        if !text.next_data_row(is_ignored, || Ok(()))? {
            let found = borders.len();
            let advice = match 2 * found == wanted {
                true => format!("if each is counted twice, write {found} for {wanted}"),
                false => IF_NO_SIZE.into(),
            };
            return Err(Error::refusal(format!(
                "the input ends after {found} of {wanted} borders: {advice}"
            )));
        }
        borders.push(border(text.row())?);
    }
    Ok(borders)
}

pub fn map(regions: usize, first: usize, mut borders: Borders) -> Map {
    borders.iter_mut().for_each(|(a, b)| (*a, *b) = (*a - first, *b - first));
    Map { names: numbers(first, regions), borders, colors: None }
}

fn has(borders: &Borders, region: usize) -> bool {
    borders.iter().any(|&(a, b)| a == region || b == region)
}

/// The list under a line `n k`, or `n k m`.
pub fn with_size(
    text: &mut Text,
    regions: usize,
    count: &str,
    colors: Option<usize>,
) -> Result<Map> {
    let within_size = |row: &str| {
        border(row, 0..=regions).map_err(|error| match border(row, 0..=MAX_REGIONS) {
            Ok(_) => Error::refusal(format!("{error}: {IF_NO_SIZE}")),
            Err(_) => error,
        })
    };
    let borders = counted(text, count, |_| false, within_size)?;
    let is_from_0 = has(&borders, 0);
    if is_from_0 && has(&borders, regions) {
        return Err(Error::refusal(format!(
            "{regions} regions cannot include both 0 and {regions}"
        )));
    }
    Ok(Map { colors, ..map(regions, usize::from(!is_from_0), borders) })
}

/// The list from the current row to the end. Only its borders tell its regions.
pub fn without_size(text: &mut Text) -> Result<Map> {
    without_gaps(to_the_end(text)?)
}

/// The same where nothing above says that it is a list.
pub fn or_tiny_matrix(text: &mut Text, titles: &[Title]) -> Result<Map> {
    let is_number = |field: &str| fields::number(field).is_some();
    let mut above =
        titles.iter().filter(|(_, line)| !titles::is_comment(line) || line.trim().len() < 4);
    above.try_for_each(|title| titles::refuse_if_row(title, 2, is_number))?;
    let is_pair =
        |(_, line): &&Title| !titles::is_comment(line) && fields::fields(line).count() == 2;
    require(titles.iter().filter(is_pair).count() < 2, "names and numbers cannot be mixed")?;
    match to_the_end(text)?[..] {
        // One region, under the size `1 k` or as a matrix.
        [(1, 1)] => Ok(map(1, 1, Vec::new())),
        [(1, k), ref rest @ ..]
            if rest.len() == k && rest.iter().all(|&border| border == (1, 1)) =>
        {
            Ok(map(1, 1, Vec::new()))
        }
        ref list if list.iter().any(|&(a, b)| a.max(b) > 1) => without_gaps(list.to_vec()),
        [(0, b), (c, d)] => matrix::map(numbers(1, 2), &[false, b == 1, c == 1, d == 1]),
        _ => Err(Error::refusal("this is no 2 x 2 matrix: above a list of borders, write from,to")),
    }
}

fn to_the_end(text: &mut Text) -> Result<Borders> {
    let mut borders = vec![border(text.row(), 0..=MAX_REGIONS)?];
    while text.next_filled()? {
        borders.push(border(text.row(), 0..=MAX_REGIONS)?);
        require(borders.len() <= MOST_BORDERS, "a list has at most 8 million borders")?;
    }
    Ok(borders)
}

fn without_gaps(borders: Borders) -> Result<Map> {
    let mut is_used = [false; MAX_REGIONS + 1];
    borders.iter().for_each(|&(a, b)| (is_used[a], is_used[b]) = (true, true));
    let (first, end) =
        (usize::from(!is_used[0]), is_used.iter().rposition(|&used| used).unwrap_or(0) + 1);
    if let Some(gap) = (first..end).find(|&region| !is_used[region]) {
        return Err(Error::refusal(format!(
            "region {gap} has no border: begin with a line `n k`, the regions and the borders"
        )));
    }
    require(end - first <= MAX_REGIONS, "expected 1 to 2000 regions")?;
    Ok(map(end - first, first, borders))
}
