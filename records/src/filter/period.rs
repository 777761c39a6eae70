//! Dates, which records give as free text and often only in part.

use std::str::FromStr;

use time::{Date, Month};

use crate::ParseError;
use crate::notation::fold_character;

/// A year, a month or a day. It is parsed year first: `1998`, `1998-03`, `1998.3.29`, `19980329`
/// or `1998年3月29日`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub(super) first: Date,
    pub(super) last: Date,
}

impl Period {
    /// Whether all of it comes after all of the other.
    pub fn is_after(self, other: Self) -> bool {
        self.first > other.last
    }

    /// As much of a date as is certain. `03/04/1998` gives only its year.
    pub(super) fn of_tag(text: &str) -> Option<Self> {
        let text: String = text.chars().map(fold_character).collect();
        let known = text.split(|c: char| c == '?' || c.is_ascii_alphabetic()).next()?;
        let parts = numbers(known);
        let year_first =
            (1..=parts.len().min(3)).rev().find_map(|count| Self::new(&parts[..count]));
        year_first.or_else(|| numbers(&text).into_iter().find_map(|year| Self::new(&[year])))
    }

    /// From a year of four digits, and perhaps a month and a day.
    fn new(parts: &[&str]) -> Option<Self> {
        let (year, rest) = parts.split_first().filter(|(year, _)| year.len() == 4)?;
        let year: i32 = year.parse().ok().filter(|&year| year > 0)?;
        let rest: Vec<u8> = rest.iter().map(|part| part.parse().ok()).collect::<Option<_>>()?;
        let date = |month: u8, day: Option<u8>| {
            let month = Month::try_from(month).ok()?;
            Date::from_calendar_date(year, month, day.unwrap_or(month.length(year))).ok()
        };
        let (first, last) = match rest[..] {
            [] => (date(1, Some(1)), date(12, None)),
            [month] => (date(month, Some(1)), date(month, None)),
            [month, day] => (date(month, Some(day)), date(month, Some(day))),
            _ => return None,
        };
        Some(Self { first: first?, last: last? })
    }
}

/// The runs of digits. One of eight is a year, a month and a day.
fn numbers(text: &str) -> Vec<&str> {
    let runs = text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
    runs.flat_map(|run| match run.len() {
        8 => vec![&run[..4], &run[4..6], &run[6..]],
        _ => vec![run],
    })
    .collect()
}

impl FromStr for Period {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let folded: String = text.chars().map(fold_character).collect();
        let is_plain = folded.chars().all(|c| c.is_ascii_digit() || "-./ 年月日".contains(c));
        Self::new(&numbers(&folded)).filter(|_| is_plain).ok_or_else(|| {
            ParseError::unknown(text, "a date", "one such as 1998, 1998-03 or 1998-03-29")
        })
    }
}
