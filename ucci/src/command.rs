//! What a GUI can ask of the engine, in no protocol's words.

use std::ffi::OsString;
use std::path::PathBuf;

use liangyi_core::search::{Clock, Limits};
use liangyi_records::book::Lesson;

use crate::{GameKind, Position};

pub(crate) enum Command {
    Introduce,
    Ping,
    /// Get ready for a search, so that its time is not spent on that.
    Prepare,
    SetOption {
        name: String,
        value: OsString,
    },
    NewGame,
    /// `None` stands for a position that was refused: the old one must not be searched for it.
    SetPosition(Option<GuiPosition>),
    Ban(Vec<String>),
    Go(Box<Go>),
    PonderHit {
        draw_offered: bool,
    },
    /// The opponent offers a draw while the engine is thinking.
    OfferDraw,
    Stop,
    Probe(Option<GuiPosition>),
    ListBook(Position),
    Show,
    Evaluate,
    /// The static score in place of a move.
    StaticScore,
    Perft(u8),
    Bench {
        game: Option<GameKind>,
        depth: Option<u32>,
    },
    Genfens(Genfens),
    /// A game has ended, which the book may learn from.
    Learn(Lesson),
    /// A line that the protocol itself answers with.
    Say(String),
    Quit,
    /// Quit without a word: the input has ended.
    Leave,
}

/// A request for random openings.
pub(crate) struct Genfens {
    pub game: GameKind,
    pub count: u64,
    pub seed: u64,
    /// A file of positions to start from, or of games to go on from.
    pub book: Option<PathBuf>,
}

/// A position, and how the GUI that sent it numbers the ranks.
#[derive(Clone)]
pub(crate) struct GuiPosition {
    pub position: Position,
    pub ranks_from_one: bool,
}

/// A request for a move.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Go {
    /// Its clock, if it has one, is for whichever side is to move, and outranks the `clocks`.
    pub limits: Limits,
    /// The clocks by side.
    pub clocks: [Option<Clock>; 2],
    /// The only moves to consider; all if empty.
    pub search_moves: Vec<String>,
    /// Keep the result until `Stop`.
    pub infinite: bool,
    /// Keep the result until `Stop` or `PonderHit`.
    pub ponder: bool,
    pub draw_offered: bool,
}

/// How a command behaves when it arrives during a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Urgency {
    /// It waits for a bounded search, and stops any other.
    InTurn,
    /// It is answered at once, and leaves the search alone.
    Aside,
    /// It concerns the latest search that was asked for.
    PonderHit,
    /// It ends the search just before it, whose result is no longer wanted.
    Cancel,
    Stop,
    Quit,
}
