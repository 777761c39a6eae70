//! Move numbers: how they are written, and whether they agree with the moves.

use super::Fault;
use crate::notation::fold_character;

/// A number from here on, with no dot after it, is taken for a year or a rating.
const LEAST_YEAR: u32 = 1_000;

#[derive(Clone, Copy)]
pub(super) struct MoveNumber {
    pub value: u32,
    /// Whether dots, as in `3...`, say that the move is the second player's.
    pub is_second: bool,
    /// Whether it is written as any number might be: `3` or `3:`, and not `3.`, `(3)` or `第3回合`.
    pub is_bare: bool,
}

impl MoveNumber {
    /// The number that `text` begins with, and what follows it and its dots.
    pub fn split(text: &str) -> Option<(Self, &str)> {
        let (text, closer) = match strip(text, "(") {
            Some(inside) => (inside, ")"),
            None => text.strip_prefix('第').map_or((text, ""), |inside| (inside, "回合")),
        };
        let rest = text.trim_start_matches(|c| fold_character(c).is_ascii_digit());
        let mut digits = text[..text.len() - rest.len()].chars().map(fold_character);
        let first = digits.next()?.to_digit(10)?;
        let value = digits.try_fold(first, |value, digit| {
            Some(10 * value + digit.to_digit(10)?).filter(|&value| value < 1_000_000)
        })?;
        let rest = strip(rest, closer)?;
        let after_dots = rest.trim_start_matches(|c| c == ' ' || fold_character(c) == '.');
        let dots = rest[..rest.len() - after_dots.len()].trim();
        let is_bare = dots.is_empty() && closer.is_empty();
        let rest = match is_bare {
            true => strip(rest, ":").or(strip(rest, "-")).unwrap_or(rest),
            false => after_dots,
        };
        let is_second = dots.contains('…') || dots.chars().nth(1).is_some();
        let is_number = !is_bare || (1..LEAST_YEAR).contains(&value);
        is_number.then_some((Self { value, is_second, is_bare }, rest))
    }

    /// The ply that it stands for, counted from 0.
    pub fn ply(self) -> i64 {
        2 * (i64::from(self.value) - 1) + i64::from(self.is_second)
    }
}

/// The text after a `mark`, which may be full-width.
fn strip<'t>(text: &'t str, mark: &str) -> Option<&'t str> {
    let mut chars = text.chars();
    mark.chars().all(|c| chars.next().map(fold_character) == Some(c)).then_some(chars.as_str())
}

/// Checks a record's numbers against its moves.
pub(super) struct Numbering {
    /// How far the record's numbers run ahead of the position's own, once that is known.
    lead: Option<i64>,
}

impl Numbering {
    /// After a set-up the first number may be any, since a FEN's own count is seldom filled in.
    pub fn new(is_set_up: bool) -> Self {
        Self { lead: (!is_set_up).then_some(0) }
    }

    /// The second player's move may carry its number with or without dots: Xiangqi programs leave
    /// them out when Black begins, and when they repeat the number after a comment.
    pub fn check(&mut self, number: MoveNumber, ply: u32) -> Result<(), Fault> {
        let (own, is_second) = (i64::from(ply / 2 + 1), ply % 2 == 1);
        let due = own + *self.lead.get_or_insert(i64::from(number.value) - own);
        if due == i64::from(number.value) && (is_second || !number.is_second) {
            return Ok(());
        }
        let dots = |is_second: bool| if is_second { "..." } else { "." };
        Err(Fault::Misnumbered {
            found: format!("{}{}", number.value, dots(number.is_second)),
            due: format!("{due}{}", dots(is_second)),
        })
    }
}
