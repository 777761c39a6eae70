//! Exact results that a game can look up.

use crate::{Move, Score};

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
            Self::Win => Score::TABLE_WIN,
            Self::Draw => Score::DRAW,
            Self::Loss => -Score::TABLE_WIN,
        }
    }
}

/// Endgame tablebases: the results of positions with few pieces.
#[doc(alias("tablebase", "EGTB"))]
pub trait Endgames<G>: Send + Sync {
    /// The result of the position, if the tables know it.
    fn outlook(&self, position: &G) -> Option<Outlook>;

    /// No position with more pieces than this is asked about.
    #[doc(hidden)]
    fn most_pieces(&self) -> usize {
        usize::MAX
    }

    /// What the search is told of a position. At a leaf, only a cheap answer is worth having.
    #[doc(hidden)]
    fn probe(&self, position: &G, is_leaf: bool) -> Option<Knowledge> {
        (!is_leaf).then(|| self.outlook(position))?.map(|outlook| Knowledge::Exact(outlook.score()))
    }

    /// Each of the `moves` with its rank, if the tables know the position. With `must_progress`, a
    /// win is also kept from the move limit and from repetition.
    #[doc(hidden)]
    fn rank_moves(
        &self,
        _position: &G,
        _moves: &[Move],
        _must_progress: bool,
    ) -> Option<Vec<RankedMove>> {
        None
    }

    /// The quickest mate against the longest defence, if the tables have exact distances.
    #[doc(hidden)]
    fn line_to_mate(&self, _position: &G) -> Vec<Move> {
        Vec::new()
    }

    /// What has gone wrong since the last call, such as a table that is missing.
    #[doc(hidden)]
    fn take_warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

/// What tables know of a position, for the side to move.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Knowledge {
    /// Its score, so that it needs no search.
    Exact(Score),
    /// A better static evaluation than the evaluator's.
    Evaluation(Score),
    /// What to add to the static evaluation.
    Bonus(i32),
}

/// What tables know of a move at the root.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RankedMove {
    pub mv: Move,
    /// The search chooses only among moves of one rank, the highest first.
    pub rank: i32,
    /// The score to show, unless the search proves a mate or a forfeit.
    pub score: Option<Score>,
    /// Whether the search below it should use the tables. They make all drawn lines look alike.
    pub keeps_probing: bool,
}

impl RankedMove {
    /// A move whose result is known, and among whose equals the evaluation is to choose.
    pub fn known(mv: Move, rank: i32, score: Score) -> Self {
        Self { mv, rank, score: Some(score), keeps_probing: false }
    }
}
