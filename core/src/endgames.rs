//! Exact results that a game can look up.

use crate::{Move, Score};

/// A win that the tables give: beyond any likely evaluation, and below any mate.
pub(crate) const TABLE_WIN: i32 = 15_000;

/// Win, draw or loss (WDL): what best play brings the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
#[doc(alias = "WDL")]
pub enum Outlook {
    Win,
    Draw,
    Loss,
}

impl Outlook {
    /// The score that stands for it until a mate is in sight.
    pub fn score(self) -> Score {
        match self {
            Self::Win => Score::estimate(TABLE_WIN),
            Self::Draw => Score::DRAW,
            Self::Loss => Score::estimate(-TABLE_WIN),
        }
    }
}

/// Endgame tablebases: the results of positions with few pieces.
#[doc(alias("tablebase", "EGTB"))]
pub trait Endgames<G>: Send + Sync {
    /// The result of the position, if the tables know it.
    fn outlook(&self, position: &G) -> Option<Outlook>;

    /// Those of the `moves` that keep the best result, and that result, if the tables know it.
    #[doc(hidden)]
    fn best_root_moves(
        &self,
        _position: &G,
        _moves: &[Move],
        _must_progress: bool,
    ) -> Result<Option<(Vec<Move>, Outlook)>, String> {
        Ok(None)
    }
}
