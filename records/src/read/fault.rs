//! What can be wrong with a game record.

use std::fmt;

use liangyi_core::MAX_GAME_PLIES;
use liangyi_core::fen::FenError;
use thiserror::Error;

use super::MAX_RECORD_BYTES;
use crate::notation::NotationError;
use crate::{GameKind, MAX_NESTING};

/// A fault, and where it is.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecordError {
    /// The number of the game in its file, from 1.
    pub game: usize,
    /// The line, from 1. A binary file has none.
    pub line: Option<usize>,
    /// The number of the move, if a move is at fault.
    pub move_number: Option<u32>,
    /// Whether only a variation is lost.
    pub is_in_variation: bool,
    /// Whether nothing is lost, but the game that follows may not be the one that was meant.
    pub is_warning: bool,
    /// What is wrong.
    pub fault: Fault,
    /// Why a move is illegal or cannot be read, where more can be said than the fault does.
    pub reason: Option<Box<str>>,
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "game {}", self.game)?;
        self.line.map_or(Ok(()), |line| write!(f, ", line {line}"))?;
        self.move_number.map_or(Ok(()), |number| write!(f, ", move {number}"))?;
        f.write_str(if self.is_in_variation { " of a variation: " } else { ": " })?;
        write!(f, "{}{}", if self.is_warning { "warning: " } else { "" }, self.fault)?;
        self.reason.as_ref().map_or(Ok(()), |reason| write!(f, ": {reason}"))
    }
}

/// What is wrong with a record.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum Fault {
    #[error(transparent)]
    Move(#[from] NotationError),
    #[error("'{0}' is written for the other side, so a move is missing")]
    OtherSide(String),
    #[error("a null move cannot be made in check")]
    NullInCheck,
    #[error("bad FEN: {0}")]
    Fen(#[from] FenError),
    #[error("the game is '{0}', which is neither Xiangqi nor chess")]
    Variant(String),
    #[error("the game is {found}, not {wanted}")]
    #[non_exhaustive]
    OtherGame { found: GameKind, wanted: GameKind },
    #[error("{0}")]
    Syntax(&'static str),
    #[error("cannot read on: {0}")]
    Io(String),
    #[error("a game has at most {MAX_GAME_PLIES} plies")]
    TooLong,
    #[error("variations are nested at most {MAX_NESTING} deep")]
    TooDeep,
    #[error("one game's record takes at most {} MiB", MAX_RECORD_BYTES >> 20)]
    TooLarge,
    #[error(
        "the move number is '{found}' where '{due}' is due, so moves may be missing or out of order"
    )]
    #[non_exhaustive]
    Misnumbered { found: String, due: String },
    #[error("move number {0} is followed by words, but by no move")]
    NoMove(u32),
    #[error("'{0}' is taken for a comment; if it is a move or a piece, English letters are needed")]
    LoneWord(String),
    #[error(
        "'{word}' stands in a sentence and is {}, but no move number after it shows that to be right",
        if *is_played { "played" } else { "not played" }
    )]
    #[non_exhaustive]
    InSentence { word: String, is_played: bool },
}

impl Fault {
    /// Line 0 stands for none.
    pub(super) fn at(self, line: usize) -> RecordError {
        let line = Some(line).filter(|&line| line > 0);
        RecordError {
            game: 0,
            line,
            move_number: None,
            is_in_variation: false,
            is_warning: false,
            fault: self,
            reason: None,
        }
    }
}
