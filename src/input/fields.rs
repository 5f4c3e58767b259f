//! Cuts a row into fields, and reads numbers.

use std::iter;

/// With their Chinese forms.
const COMMAS: [char; 3] = [',', '\u{ff0c}', '\u{3001}'];
const SEMICOLONS: [char; 2] = [';', '\u{ff1b}'];
const QUOTES: [char; 2] = ['"', '\''];

/// A number stops here: past any limit, and far from overflowing.
const HUGE: usize = 1_000_000_000;

/// What parts the fields of a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    Tab,
    Semicolon,
    Comma,
    Spaces,
}

impl Separator {
    /// Tabs, else semicolons, else commas, else spaces. A comma may then be part of a field.
    pub fn of(row: &str) -> Separator {
        let outside_quotes = || row.split('"').step_by(2);
        let has =
            |&symbol: &char| row.contains(symbol) && outside_quotes().any(|s| s.contains(symbol));
        let is_used = |separator: &Separator| separator.symbols().iter().any(has);
        [Self::Tab, Self::Semicolon, Self::Comma].into_iter().find(is_used).unwrap_or(Self::Spaces)
    }

    fn symbols(self) -> &'static [char] {
        match self {
            Self::Tab => &['\t'],
            Self::Semicolon => &SEMICOLONS,
            Self::Comma => &COMMAS,
            Self::Spaces => &[],
        }
    }

    fn is(self, symbol: char) -> bool {
        self.symbols().contains(&symbol) || self == Self::Spaces && symbol.is_whitespace()
    }

    /// Every field, without its quotes and outer spaces. Only spaces leave no field empty.
    pub fn split(self, row: &str) -> impl Iterator<Item = &str> {
        let mut rest = Some(row);
        iter::from_fn(move || {
            let text = rest.filter(|rest| self != Self::Spaces || !rest.trim_start().is_empty())?;
            let field;
            (field, rest) = self.split_first(text);
            Some(field)
        })
    }

    /// The first field, and what follows its separator.
    pub fn split_first(self, row: &str) -> (&str, Option<&str>) {
        let text =
            row.trim_start_matches(|c: char| c.is_whitespace() && (self != Self::Tab || c != '\t'));
        let quoted = quoted_length(text);
        let (tail, rest) = match text[quoted..].split_once(|symbol| self.is(symbol)) {
            Some((tail, rest)) => (tail, Some(rest)),
            None => (&text[quoted..], None),
        };
        (unquote(trim(&text[..quoted + tail.len()])), rest)
    }
}

/// The length of the quotation that the text begins with, if any.
fn quoted_length(text: &str) -> usize {
    let quote = text.chars().next().filter(|symbol| QUOTES.contains(symbol));
    quote.and_then(|quote| text[1..].find(quote)).map_or(0, |inside| inside + 2)
}

pub fn unquote(field: &str) -> &str {
    match quoted_length(field) {
        length if length > 0 && length == field.len() => &field[1..length - 1],
        _ => field,
    }
}

#[inline]
pub fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace() || COMMAS.contains(&symbol) || SEMICOLONS.contains(&symbol)
}

#[inline]
fn is_padding(symbol: char) -> bool {
    is_gap(symbol) || QUOTES.contains(&symbol)
}

#[inline]
pub fn is_blank(row: &str) -> bool {
    row.chars().all(is_padding)
}

/// The row without its outer spaces and trailing separators.
#[inline]
pub fn trim(row: &str) -> &str {
    match row.as_bytes() {
        [b'0'..=b'9', .., b'0'..=b'9'] => row,
        _ => row.trim_start().trim_end_matches(is_gap),
    }
}

/// The fields of a trimmed row.
pub fn fields(row: &str) -> impl Iterator<Item = &str> {
    Separator::of(trim(row)).split(trim(row))
}

/// What stands between separators of any kind. This loses the empty fields, so it is only for
/// places where a known count would show that some are missing.
#[inline]
pub fn values(row: &str) -> impl Iterator<Item = &str> {
    row.split(is_padding).filter(|value| !value.is_empty())
}

/// The row's values, if there are just `N`.
#[inline]
pub fn exactly<const N: usize>(row: &str) -> Option<[&str; N]> {
    let mut values = values(row);
    let found = [(); N].map(|()| values.next().unwrap_or(""));
    (values.next().is_none() && !found.contains(&"")).then_some(found)
}

/// A whole number, however it is written: `8`, `8.0` or `8.00e+00`.
#[inline]
pub fn number(value: &str) -> Option<usize> {
    if let Ok(number) = value.parse::<usize>() {
        return Some(number.min(HUGE));
    }
    let is_numeral = value.trim_start_matches('+').starts_with(|c: char| c.is_ascii_digit());
    let number = value.parse::<f64>().ok().filter(|_| is_numeral)?.min(HUGE as f64);
    Some(number as usize).filter(|&whole| whole as f64 == number)
}

/// A digit written as `7.`, `7.0` or `7E+00`. But `7.1` and `7E0` may be three cells each.
pub fn decimal_digit(value: &str) -> Option<u8> {
    let tail = value.get(1..)?;
    let is_decimal = tail == "." || [".0", "E+", "e+"].iter().any(|mark| tail.starts_with(mark));
    is_decimal.then(|| number(value))?.filter(|&digit| digit <= 9).map(|digit| digit as u8)
}
