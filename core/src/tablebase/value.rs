//! A position's result with its distance to mate, and the symbol that a file has for it.

use crate::Outlook;

/// What best play brings the side to move, with no move limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// It mates in so many plies, which are odd.
    Win(u16),
    /// Neither side can force mate.
    Draw,
    /// It is mated in so many plies, which are even.
    Loss(u16),
}

impl Value {
    pub(super) fn mate_in(plies: u16) -> Self {
        if plies % 2 == 1 { Self::Win(plies) } else { Self::Loss(plies) }
    }

    pub fn plies(self) -> Option<u16> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => Some(plies),
            Self::Draw => None,
        }
    }

    pub fn outlook(self) -> Outlook {
        match self {
            Self::Win(_) => Outlook::Win,
            Self::Draw => Outlook::Draw,
            Self::Loss(_) => Outlook::Loss,
        }
    }

    /// The value of the move that leads here, to the side that makes it.
    #[must_use]
    pub fn before_move(self) -> Self {
        self.plies().map_or(Self::Draw, |plies| Self::mate_in(plies + 1))
    }

    /// Greater for a better value: a quick win is best, and a quick loss worst.
    pub fn merit(self) -> i32 {
        const BEYOND_ANY: i32 = 1 << 17;
        match self {
            Self::Win(plies) => BEYOND_ANY - i32::from(plies),
            Self::Draw => 0,
            Self::Loss(plies) => i32::from(plies) - BEYOND_ANY,
        }
    }
}

/// How finely a table keeps distances: they are rounded up to a step of so many moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Precision(pub u16);

impl Precision {
    pub const EXACT: Self = Self(1);
    /// Only win, draw or loss (WDL).
    pub const RESULT: Self = Self(1 << 12);

    pub(super) fn symbol(self, value: Value) -> u16 {
        value.plies().map_or(0, |plies| 1 + plies % 2 + 2 * (plies / 2 / self.0))
    }

    pub(super) fn value(self, symbol: u16) -> Value {
        let Some(code) = symbol.checked_sub(1) else { return Value::Draw };
        let moves = (code / 2 + 1).saturating_mul(self.0).min(Self::RESULT.0) - 1;
        Value::mate_in(2 * moves + code % 2)
    }
}
