//! Scores as people and scripts read them.

use std::fmt;

use liangyi_core::{Prospect, Score};
use serde::{Deserialize, Serialize};

/// A score in centipawns or moves to mate, as people and scripts read it, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[doc(alias = "score")]
pub enum Worth {
    /// Hundredths of a pawn.
    Cp(i32),
    /// The moves to mate; negative for being mated.
    Mate(i32),
    /// The moves until the rules on repetition end the game; negative for a loss.
    Forfeit(i32),
}

impl From<Score> for Worth {
    fn from(score: Score) -> Self {
        let moves =
            |winning: bool, plies: u32| plies.div_ceil(2) as i32 * if winning { 1 } else { -1 };
        match score.prospect() {
            Prospect::Estimate(centipawns) => Self::Cp(centipawns),
            Prospect::Mate { winning, plies } => Self::Mate(moves(winning, plies)),
            Prospect::Forfeit { winning, plies } => Self::Forfeit(moves(winning, plies)),
        }
    }
}

impl fmt::Display for Worth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Cp(centipawns) => format!("{:+.2}", f64::from(*centipawns) / 100.0),
            Self::Mate(moves) => format!("mate {moves}"),
            Self::Forfeit(moves) => format!("forfeit {moves}"),
        })
    }
}
