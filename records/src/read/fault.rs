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
    /// What is wrong.
    pub fault: Fault,
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "game {}", self.game)?;
        self.line.map_or(Ok(()), |line| write!(f, ", line {line}"))?;
        self.move_number.map_or(Ok(()), |number| write!(f, ", move {number}"))?;
        write!(f, "{}: {}", if self.is_in_variation { " of a variation" } else { "" }, self.fault)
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
}

impl Fault {
    /// Line 0 stands for none.
    pub(super) fn at(self, line: usize) -> RecordError {
        let line = Some(line).filter(|&line| line > 0);
        RecordError { game: 0, line, move_number: None, is_in_variation: false, fault: self }
    }
}
