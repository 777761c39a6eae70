//! The mate solver's answers.

use liangyi_core::solver::Answer;

use super::Words;
use crate::say;

/// What the solver has shown of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Solved {
    Mate { moves: u32, is_shortest: bool },
    NoMate { within: Option<u32> },
    NotProved { none_within: u32 },
}

impl Solved {
    /// `none_within` is what `Solver::none_within` gives.
    pub fn new(answer: &Answer, none_within: Option<u32>) -> Self {
        match answer {
            Answer::Mate(mate) => Self::Mate { moves: mate.moves(), is_shortest: mate.is_shortest },
            Answer::NoMate => Self::NoMate { within: none_within },
            _ => Self::NotProved { none_within: none_within.unwrap_or(0) },
        }
    }
}

impl Words {
    /// `mate in 7, the shortest`
    #[doc(hidden)]
    pub fn solved(self, solved: Solved, checks_only: bool) -> String {
        let (id, moves) = match solved {
            Solved::Mate { moves, is_shortest: true } => ("solve-shortest", moves),
            Solved::Mate { moves, .. } => ("solve-some", moves),
            Solved::NoMate { within: None } => ("solve-none", 0),
            Solved::NoMate { within: Some(moves) } => ("solve-none-within", moves),
            Solved::NotProved { none_within: 0 } => ("solve-open", 0),
            Solved::NotProved { none_within } => ("solve-open-beyond", none_within),
        };
        let mate = say!(self, if checks_only { "solve-by-checks" } else { "solve-mate" });
        say!(self, id, mate = mate, moves = moves)
    }
}
