//! Why a move was refused, in words for a person.

use liangyi_core::{MoveError, Notation};
use thiserror::Error;

use super::{NotationError, Style, coordinates, fold, parse_as};
use crate::GameKind;

/// Why a move was refused. Sides and pieces have the names that their game gives them.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum Why {
    #[error("say which piece, or give both squares")]
    Ambiguous,
    #[error("English letters are needed ({0})")]
    ForeignLetter(String),
    #[error("it needs the letter of a piece to promote to")]
    NoPromotion,
    #[error("{side} has no piece on {square}")]
    NoPiece { side: &'static str, square: String },
    #[error("{0} is in check")]
    InCheck(&'static str),
    #[error("the {0} cannot move so, or it would expose the king")]
    CannotMove(&'static str),
    #[error("{0} cannot castle there now")]
    CannotCastle(&'static str),
    #[error("{0} has no such piece that can move so, or it would expose the king")]
    NoSuchPiece(&'static str),
}

/// [`why`] in English.
pub fn reason<G: Notation>(position: &G, error: &NotationError, style: Style) -> Option<String> {
    why(position, error, style).map(|why| why.to_string())
}

/// What more can be said of the `error` that reading a move in this position gave.
pub fn why<G: Notation>(position: &G, error: &NotationError, style: Style) -> Option<Why> {
    let (NotationError::Malformed(text)
    | NotationError::Illegal(text)
    | NotationError::Ambiguous(text)) = error;
    let text = fold(text);
    let text = text.trim_end_matches(['+', '#', '!', '?']);
    match error {
        NotationError::Ambiguous(_) => Some(Why::Ambiguous),
        _ if has_foreign_letter::<G>(text) => {
            let letters: Vec<String> =
                G::PIECES.iter().map(|(c, name)| format!("{c} {name}")).collect();
            Some(Why::ForeignLetter(letters.join(", ")))
        }
        NotationError::Malformed(_) => None,
        NotationError::Illegal(_) => Some(why_illegal(position, text, style)),
    }
}

/// Whether it names a square, and a piece by a letter that the game does not have.
fn has_foreign_letter<G: Notation>(text: &str) -> bool {
    let is_known = |c: char| G::piece_from_letter(c).is_some();
    let is_foreign = |c: char| match c {
        'a'..='i' | 'x' => false,
        _ => c.is_alphabetic() && !is_known(c),
    };
    let is_chinese = GameKind::of::<G>() == GameKind::Xiangqi && !text.is_ascii();
    let has_square =
        text.contains(char::is_lowercase) && text.contains(|c: char| c.is_ascii_digit());
    has_square && !is_chinese && text.trim_end_matches("e.p.").contains(is_foreign)
}

fn why_illegal<G: Notation>(position: &G, text: &str, style: Style) -> Why {
    let side = G::SIDE_NAMES[position.side_to_move().index()];
    match position.parse_move(text, coordinates(style.counts_ranks_from_one())) {
        _ if parse_as(position, &format!("{text}Q"), style).is_ok() => Why::NoPromotion,
        Err(MoveError::NoPiece { square, .. }) => Why::NoPiece { side, square },
        _ if position.in_check() => Why::InCheck(side),
        Err(MoveError::Illegal { piece, .. }) => Why::CannotMove(piece),
        _ if text.starts_with(['O', 'o', '0']) => Why::CannotCastle(side),
        _ => Why::NoSuchPiece(side),
    }
}
