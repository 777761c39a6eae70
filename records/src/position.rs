//! Where the game is chosen. Everything beneath is compiled once for each.

use std::fmt;
use std::str::FromStr;

use liangyi_chess::Chess;
use liangyi_core::fen::FenError;
use liangyi_core::model::Trained;
use liangyi_core::tablebase::Retrograde;
use liangyi_core::{Attacks, Game, Move, Notation};
use liangyi_xiangqi::{Rules, Xiangqi};

use crate::ParseError;
use crate::notation::{self, Style};

/// A game that the engine can read, write and evaluate. It is for use in bounds, and may grow.
pub trait Playable: Trained + Attacks + Retrograde {}

impl<G: Trained + Attacks + Retrograde> Playable for G {}

/// One of the games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameKind {
    /// Xiangqi.
    #[default]
    Xiangqi,
    /// Western chess.
    Chess,
}

impl GameKind {
    /// Every game.
    pub const ALL: &[Self] = &[Self::Xiangqi, Self::Chess];

    /// The game that a FEN's shape shows: ten rows are Xiangqi, eight are chess.
    pub fn of_fen(fen: &str) -> Option<Self> {
        match fen.split_whitespace().next()?.split('/').count() {
            10 => Some(Self::Xiangqi),
            8 => Some(Self::Chess),
            _ => None,
        }
    }

    /// The game that `G` is. Any but Xiangqi is written as chess is.
    pub(crate) fn of<G: Notation>() -> Self {
        if G::NAME == Xiangqi::NAME { Self::Xiangqi } else { Self::Chess }
    }

    pub(crate) const fn start_fen(self) -> &'static str {
        match self {
            Self::Xiangqi => Xiangqi::START_FEN,
            Self::Chess => Chess::START_FEN,
        }
    }

    /// The game's name, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Xiangqi => Xiangqi::NAME,
            Self::Chess => Chess::NAME,
        }
    }
}

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for GameKind {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        let known = Self::ALL.iter().find(|game| game.name().eq_ignore_ascii_case(name));
        known.copied().ok_or_else(|| ParseError::unknown(name, "a game", "xiangqi or chess"))
    }
}

/// A position of either game. [`with_game!`](crate::with_game) gets at it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Position {
    /// A position of Xiangqi.
    Xiangqi(Box<Xiangqi>),
    /// A position of chess.
    Chess(Box<Chess>),
}

/// Evaluates an expression, compiled once for each game, on a reference to a [`Position`]'s game.
/// To go on compiling when a game is added, it should ask no more of the game than [`Playable`].
#[macro_export]
macro_rules! with_game {
    (&mut $position:expr, |$game:ident| $body:expr) => {
        $crate::with_game!(@match &mut $position, |boxed| { let $game = &mut **boxed; $body })
    };
    (&$position:expr, |$game:ident| $body:expr) => {
        $crate::with_game!(@match &$position, |boxed| { let $game = &**boxed; $body })
    };
    (@match $position:expr, |$boxed:ident| $body:expr) => {
        match $position {
            $crate::Position::Xiangqi($boxed) => $body,
            $crate::Position::Chess($boxed) => $body,
            #[allow(unreachable_patterns, reason = "other crates must allow for more games")]
            _ => unreachable!("this macro has an arm for each game"),
        }
    };
}

impl Position {
    /// The opening position of a game.
    pub fn start(game: GameKind) -> Self {
        match game {
            GameKind::Xiangqi => Self::Xiangqi(Xiangqi::start().into()),
            GameKind::Chess => Self::Chess(Chess::start().into()),
        }
    }

    /// Reads a FEN of the game that its shape shows. One of no known shape is refused in the terms
    /// of the `expected` game.
    pub fn from_fen(fen: &str, expected: GameKind) -> Result<Self, FenError> {
        Ok(match GameKind::of_fen(fen).unwrap_or(expected) {
            GameKind::Xiangqi => Self::Xiangqi(Xiangqi::from_fen(fen)?.into()),
            GameKind::Chess => Self::Chess(Chess::from_fen(fen)?.into()),
        })
    }

    /// Which game this is.
    pub fn game(&self) -> GameKind {
        match self {
            Self::Xiangqi(_) => GameKind::Xiangqi,
            Self::Chess(_) => GameKind::Chess,
        }
    }

    /// The position with all six fields.
    pub fn fen(&self) -> String {
        with_game!(&*self, |game| game.fen())
    }

    /// Legal moves from here, one after another, in a style.
    pub fn write_line(&self, moves: &[Move], style: Style) -> Vec<String> {
        with_game!(&mut self.clone(), |game| {
            let write = |&mv: &Move| {
                let text = notation::write(game, mv, style);
                game.make(mv);
                text
            };
            moves.iter().map(write).collect()
        })
    }

    /// The position, if it is of the game `G`.
    pub fn of<G: Notation>(&self) -> Option<&G> {
        with_game!(&*self, |game| (game as &dyn std::any::Any).downcast_ref())
    }

    /// Sets the rules of Xiangqi. Chess has only one set.
    pub fn set_rules(&mut self, rules: Rules) {
        if let Self::Xiangqi(position) = self {
            position.set_rules(rules);
        }
    }
}
