//! Moves as people write them.
//!
//! Real records bend every rule, so a move is read by matching its text against the legal moves,
//! and is accepted if exactly one fits.

mod chinese;
mod reason;
mod relative;
mod san;
pub(crate) mod vietnamese;
mod wxf;

use std::fmt;
use std::str::FromStr;

use liangyi_core::{Coordinates, Move, Notation, Side};
use thiserror::Error;

pub(crate) use self::chinese::length as chinese_length;
#[doc(hidden)]
pub use self::reason::{Why, reason, why};
use crate::{GameKind, ParseError};

/// A way to write moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// `e2e4`, `h2e2`
    Coordinates,
    /// `h3e3`: Xiangqi's ranks counted from 1.
    CoordinatesFromOne,
    /// `Nf3`; in Xiangqi WinBoard's `Che2`.
    San,
    /// `Che3`, `Pc5`: Xiangqi as on pychess.org, with ranks counted from 1.
    Pychess,
    /// `H2-E2`
    Iccs,
    /// `C2.5`
    Wxf,
    /// `马８进７`
    Chinese,
    /// `馬８進７`
    Traditional,
}

const NAMES: [(Style, &str); 8] = [
    (Style::Coordinates, "coordinates"),
    (Style::CoordinatesFromOne, "coordinates-1-10"),
    (Style::San, "san"),
    (Style::Pychess, "pychess"),
    (Style::Iccs, "iccs"),
    (Style::Wxf, "wxf"),
    (Style::Chinese, "chinese"),
    (Style::Traditional, "traditional"),
];

impl Style {
    /// The styles in which a game can be written.
    pub fn all(game: GameKind) -> impl Iterator<Item = Self> {
        NAMES.into_iter().map(|entry| entry.0).filter(move |style| style.suits(game))
    }

    /// The style that most programs read.
    pub fn usual(game: GameKind) -> Self {
        if game == GameKind::Xiangqi { Self::Iccs } else { Self::San }
    }

    /// Whether a game can be written in this style.
    pub fn suits(self, game: GameKind) -> bool {
        game == GameKind::Xiangqi || matches!(self, Self::Coordinates | Self::San)
    }

    /// This style if it suits the game, and otherwise the game's usual one.
    #[must_use]
    pub fn or_usual(self, game: GameKind) -> Self {
        if self.suits(game) { self } else { Self::usual(game) }
    }

    /// Whether a move is written as its player sees the board, and so reads alike for both.
    pub(crate) fn is_relative(self) -> bool {
        matches!(self, Self::Wxf | Self::Chinese | Self::Traditional)
    }

    pub(crate) fn counts_ranks_from_one(self) -> bool {
        matches!(self, Self::CoordinatesFromOne | Self::Pychess)
    }

    /// The style that a word has the shape of, if it looks like a move at all.
    pub(crate) fn of(word: &str) -> Option<Self> {
        if word.is_ascii() {
            wxf::parse(word).map(|_| Self::Wxf).or_else(|| san::shape(word))
        } else {
            let is_traditional = word.contains(chinese::TRADITIONAL_ONLY);
            chinese::parse(word)
                .map(|_| if is_traditional { Self::Traditional } else { Self::Chinese })
        }
    }
}

impl FromStr for Style {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        let name = match name.to_ascii_lowercase().as_str() {
            "uci" | "ucci" | "coords" | "coordinate" => "coordinates".into(),
            "winboard" | "algebraic" => "san".into(),
            "simplified" | "chinese-simplified" => "chinese".into(),
            "chinese-traditional" => "traditional".into(),
            other => other.to_string(),
        };
        NAMES.iter().find(|entry| entry.1 == name).map(|entry| entry.0).ok_or_else(|| {
            ParseError::unknown(&name, "a notation", &NAMES.map(|entry| entry.1).join(", "))
        })
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES.iter().find(|entry| entry.0 == *self).map_or("", |entry| entry.1))
    }
}

/// Why a move could not be read.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum NotationError {
    #[error("'{0}' is not a move in any notation")]
    Malformed(String),
    #[error("'{0}' is not a legal move")]
    Illegal(String),
    #[error("'{0}' could be more than one move")]
    Ambiguous(String),
}

fn coordinates(ranks_from_one: bool) -> Coordinates {
    let mut coordinates = Coordinates::default();
    coordinates.ranks_from_one = ranks_from_one;
    coordinates
}

/// The legal move `mv` in a style, or in the game's usual one if that style does not suit it.
/// Any game but Xiangqi is written as chess is.
pub fn write<G: Notation>(position: &G, mv: Move, style: Style) -> String {
    let ranks = coordinates(style.counts_ranks_from_one());
    match style.or_usual(GameKind::of::<G>()) {
        Style::Coordinates | Style::CoordinatesFromOne => position.write_move(mv, ranks),
        Style::San => san::write(position, mv, false),
        Style::Pychess => san::write(position, mv, true),
        Style::Iccs => format!("{}-{}", mv.from().name(0), mv.to().name(0)).to_ascii_uppercase(),
        // Of two advisors or elephants on a file only one can go each way, so the file would do in
        // Chinese too. Some readers, however, take the wrong one by it.
        Style::Wxf => wxf::write(relative::describe(position, mv, "AB")),
        Style::Chinese | Style::Traditional => chinese::write(
            relative::describe(position, mv, ""),
            position.side_to_move(),
            style == Style::Traditional,
        ),
    }
}

/// Reads a move in any style that counts ranks as the game does. Marks of check, capture and merit
/// may be wrong or missing, and so may the letter case wherever that leaves one reading.
pub fn parse<G: Notation>(position: &G, text: &str) -> Result<Move, NotationError> {
    parse_as(position, text, Style::Coordinates)
}

/// [`parse`], with the ranks counted as in `style`.
pub(crate) fn parse_as<G: Notation>(
    position: &G,
    text: &str,
    style: Style,
) -> Result<Move, NotationError> {
    let moves = candidates(position, text, style);
    match moves[..] {
        [mv] => Ok(mv),
        [] if Style::of(fold(text).trim()).is_none() => Err(NotationError::Malformed(text.into())),
        [] => Err(NotationError::Illegal(text.into())),
        _ => Err(NotationError::Ambiguous(text.into())),
    }
}

type Candidates = smallvec::SmallVec<[Move; 4]>;

/// The legal moves that the text could mean.
pub(crate) fn candidates<G: Notation>(position: &G, text: &str, style: Style) -> Candidates {
    let text = fold(text);
    let text = text.trim().trim_end_matches(['!', '?']);
    let description = || if text.is_ascii() { wxf::parse(text) } else { chinese::parse(text) };
    match (GameKind::of::<G>() == GameKind::Xiangqi).then(description).flatten() {
        Some(description) => relative::matching(position, description),
        None => san::matching(position, text, coordinates(style.counts_ranks_from_one())),
    }
}

/// Whether a word that is no move may be a mistyped one, or one in another language: `Nf9x`, `Sf3`,
/// `P-K4`, `NxP`, `马八地七`.
pub(crate) fn resembles_move(word: &str) -> bool {
    let is_short = |letters: &str| letters.chars().filter(|&c| c != 'x').count() <= 3;
    let is_capture = matches!(word.as_bytes(), b"x" | [b'A'..=b'Z' | b'b'..=b'h', b'x', _]);
    let has_square = word.contains(|c: char| c.is_ascii_digit())
        && word.contains(|c: char| c.is_lowercase() || c.is_uppercase())
        && !word.starts_with(char::is_numeric)
        && word.split(|c: char| !c.is_alphabetic()).all(is_short);
    is_capture || has_square || vietnamese::to_wxf(word).is_some() || chinese::resembles_move(word)
}

/// The side that a Chinese move is written for: Red has Chinese numerals, and Black has digits.
pub(crate) fn side_by_numerals(text: &str) -> Option<Side> {
    let last = text.chars().next_back().filter(|_| !text.is_ascii())?;
    Some(if last.is_ascii_digit() { Side::Second } else { Side::First })
}

/// The ASCII twin of a full-width or typographic character.
pub(crate) fn fold_character(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - 0xFEE0) as u8),
        '‐'..='―' | '−' => '-',
        '…' | '。' => '.',
        '×' => 'x',
        '♔' | '♚' => 'K',
        '♕' | '♛' => 'Q',
        '♖' | '♜' => 'R',
        '♗' | '♝' => 'B',
        '♘' | '♞' => 'N',
        '♙' | '♟' => 'P',
        _ => c,
    }
}

fn fold(text: &str) -> std::borrow::Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.chars().map(fold_character).collect() }
}

/// The upper-case FEN letter of the piece that makes a legal move.
fn mover<G: Notation>(position: &G, mv: Move) -> char {
    position.mailbox()[mv.from()].map_or('?', |piece| G::PIECES[piece.kind().index()].0)
}
