//! What the engine can tell a GUI, in no protocol's words.

use liangyi_core::Score;
use liangyi_core::model::Chances;
use liangyi_core::search::{Entry, Report};

use crate::GameKind;

pub(crate) enum Event {
    Introduction,
    Pong,
    /// Something of passing interest.
    Message(String),
    /// Something for the user to know, such as why a command was refused.
    Warning(String),
    /// Output that a person asked for, such as a diagram.
    Text(String),
    /// A random opening, as FEN.
    Opening(String),
    /// A report, with the moves of its lines as text.
    Thought {
        game: GameKind,
        report: Report,
        lines: Vec<Variation>,
    },
    Examining {
        depth: u32,
        mv: String,
        number: usize,
    },
    /// A score that took no search.
    StaticScore {
        game: GameKind,
        score: Score,
    },
    /// The one result of a request for a move.
    Result(Option<Decision>),
    NothingToStop,
    Probed {
        game: GameKind,
        entry: Option<Entry>,
        best_move: Option<String>,
    },
    /// Each move with its weight.
    BookMoves(Vec<(String, u32)>),
    Farewell,
}

/// What goes with a line of a report.
pub(crate) struct Variation {
    pub moves: Vec<String>,
    /// Only if they were asked for.
    pub chances: Option<Chances>,
}

pub(crate) struct Decision {
    pub best_move: String,
    pub ponder_move: Option<String>,
    pub gesture: Option<Gesture>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gesture {
    /// Offers a draw, or accepts one.
    Draw,
    Resign,
}
