//! What XQF and DhtmlXQ cannot hold, and the parts of a record that both write alike.

use liangyi_core::{Game, Move, Notation, Side, Square};
use liangyi_xiangqi::Xiangqi;
use thiserror::Error;

use crate::read::{LISTED_PIECES, glyph_sign};
use crate::record::extend_comment;
use crate::{GameKind, GameRecord, Step};

/// A record in a format that may not hold all of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written<T> {
    /// The contents of its file.
    pub contents: T,
    /// What they lack, which the user should be told.
    pub losses: Vec<Loss>,
}

/// A detail that a format has no place for. Moves, comments and variations are never lost.
#[derive(Clone, Debug, Error, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum Loss {
    #[error("{format} has no field for the tag {name}, so it is left out")]
    #[non_exhaustive]
    Tag { format: &'static str, name: String },
    #[error("XQF has {room} bytes for the tag {name}, so '{value}' is cut to '{kept}'")]
    #[non_exhaustive]
    CutTag { name: &'static str, room: usize, value: String, kept: String },
    #[error("XQF has no field for a FEN's two counters, so the moves are numbered from 1")]
    Counters,
}

/// Why a record cannot be written in a format at all.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum WriteError {
    #[error("{format} holds only xiangqi, not {game}; write PGN instead")]
    #[non_exhaustive]
    OtherGame { format: &'static str, game: GameKind },
    #[error("{format} cannot hold a null move; write PGN instead")]
    #[non_exhaustive]
    NullMove { format: &'static str },
    #[error("the output's encoding has no '{0}'")]
    Character(char),
    #[error("XQF cannot be written in UTF-16")]
    WideEncoding,
}

/// Tags that say only what the position, the moves and the result do.
const IMPLIED_TAGS: [&str; 7] = ["Game", "Variant", "Format", "FEN", "SetUp", "Result", "PlyCount"];

/// PGN writes what is not known as `?` or `????.??.??`.
fn is_unknown(value: &str) -> bool {
    value.chars().all(|c| c.is_whitespace() || "?.".contains(c))
}

impl GameRecord {
    pub(super) fn xiangqi_start(&self, format: &'static str) -> Result<&Xiangqi, WriteError> {
        self.start.of().ok_or(WriteError::OtherGame { format, game: self.start.game() })
    }

    /// What a tag says, if anything, on one line.
    pub(super) fn field(&self, tag: &str) -> Option<String> {
        let value = if tag == "Red" { self.player(Side::First) } else { self.tag(tag) };
        value.filter(|value| !is_unknown(value)).map(|value| value.replace(char::is_control, " "))
    }

    /// The tags that say something, but are not among those that a format has `fields` for.
    pub(super) fn lost_tags(&self, format: &'static str, fields: &[&str]) -> Vec<Loss> {
        let is_kept = |name: &str, value: &str| {
            let mut kept = fields.iter().chain(&IMPLIED_TAGS);
            kept.any(|kept| kept.eq_ignore_ascii_case(name))
                || (name == "White" && self.player(Side::First) == Some(value))
        };
        (self.tags.iter().filter(|(name, value)| !is_unknown(value) && !is_kept(name, value)))
            .map(|(name, _)| Loss::Tag { format, name: name.clone() })
            .collect()
    }
}

impl Step {
    pub(super) fn real_move(&self, format: &'static str) -> Result<Move, WriteError> {
        self.mv.ok_or(WriteError::NullMove { format })
    }

    /// All that is said of the move, as the one comment that these formats give it.
    pub(super) fn remarks(&self) -> String {
        let mut text = String::new();
        extend_comment(&mut text, &self.preface);
        self.glyphs.iter().for_each(|&glyph| extend_comment(&mut text, &glyph_sign(glyph)));
        extend_comment(&mut text, &self.comment);
        text
    }

    pub(super) fn alternatives(&self) -> impl Iterator<Item = &[Step]> {
        self.variations.iter().map(Vec::as_slice).filter(|line| !line.is_empty())
    }
}

/// The square of each of the 32 pieces. Each side's are listed from its own right.
pub(super) fn listed_squares(position: &Xiangqi) -> [Option<Square>; 32] {
    let mut pieces: Vec<_> = position.mailbox().pieces().collect();
    pieces.sort_by_key(|(piece, square)| -piece.side().forward() * square.file() as i8);
    LISTED_PIECES.map(|letter| {
        let found = pieces.iter().position(|&(piece, _)| Xiangqi::letter(piece) == letter.into());
        found.map(|index| pieces.remove(index).1)
    })
}

/// Whether the moves are counted afresh from this position.
pub(super) fn has_fresh_counters(position: &Xiangqi) -> bool {
    position.fen().ends_with(" 0 1")
}
