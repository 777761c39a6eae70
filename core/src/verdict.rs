//! How games end.

use std::fmt;

use crate::Side;

/// The end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Who won; `None` is a draw.
    pub winner: Option<Side>,
    /// The rule that says so.
    pub reason: Reason,
}

impl Verdict {
    /// A draw.
    pub const fn draw(reason: Reason) -> Self {
        Self { winner: None, reason }
    }

    /// A win for `winner`.
    pub const fn win(winner: Side, reason: Reason) -> Self {
        Self { winner: Some(winner), reason }
    }
}

/// A rule that ends a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// No legal move, in check.
    Checkmate,
    /// No legal move, not in check.
    Stalemate,
    /// A position occurred for the third time, and neither side is more to blame.
    Repetition,
    /// Too many moves went by without progress.
    MoveLimit,
    /// Neither side has the pieces to win.
    DeadMaterial,
    /// The loser repeated the position with a check on every move.
    PerpetualCheck,
    /// The loser repeated the position with an attack on one piece on every move.
    PerpetualChase,
    /// The loser repeated the position with a check, a mate threat or a chase on every move.
    PerpetualAttack,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::Repetition => "repetition",
            Self::MoveLimit => "move limit",
            Self::DeadMaterial => "insufficient material",
            Self::PerpetualCheck => "perpetual check",
            Self::PerpetualChase => "perpetual chase",
            Self::PerpetualAttack => "perpetual attack",
        })
    }
}

/// If the present position is a repetition to be judged, how many plies the cycle spans.
///
/// `same_as(n)` tells whether the position `n` plies ago was this one, and is asked about the last
/// `reversible` plies at most. The rules wait for a third occurrence. Within the last `searched`
/// plies a second is enough: whoever chose to come back once can do it again.
#[inline(always)]
pub fn repetition_span(
    reversible: usize,
    searched: usize,
    same_as: impl Fn(usize) -> bool,
) -> Option<usize> {
    let mut seen_before = false;
    let mut distance = 4;
    while distance <= reversible {
        if same_as(distance) {
            if seen_before || distance < searched {
                return Some(distance);
            }
            seen_before = true;
        }
        distance += 2;
    }
    None
}
