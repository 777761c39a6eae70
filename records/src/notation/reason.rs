//! Why a move was refused, in words for a person.

use liangyi_core::{MoveError, Notation};

use super::{NotationError, Style, coordinates, fold, parse_as};
use crate::GameKind;

const EXPOSES: &str = "or it would expose the king";

/// What more can be said of the `error` that reading a move in this position gave.
pub fn reason<G: Notation>(position: &G, error: &NotationError, style: Style) -> Option<String> {
    let (NotationError::Malformed(text)
    | NotationError::Illegal(text)
    | NotationError::Ambiguous(text)) = error;
    let text = fold(text);
    let text = text.trim_end_matches(['+', '#', '!', '?']);
    match error {
        NotationError::Ambiguous(_) => Some("say which piece, or give both squares".into()),
        _ if has_foreign_letter::<G>(text) => {
            let letters: Vec<String> =
                G::PIECES.iter().map(|(c, name)| format!("{c} {name}")).collect();
            Some(format!("English letters are needed ({})", letters.join(", ")))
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

fn why_illegal<G: Notation>(position: &G, text: &str, style: Style) -> String {
    let side = G::SIDE_NAMES[position.side_to_move().index()];
    match position.parse_move(text, coordinates(style.counts_ranks_from_one())) {
        _ if parse_as(position, &format!("{text}Q"), style).is_ok() => {
            "it needs the letter of a piece to promote to".into()
        }
        Err(MoveError::NoPiece { square, .. }) => format!("{side} has no piece on {square}"),
        _ if position.in_check() => format!("{side} is in check"),
        Err(MoveError::Illegal { piece, .. }) => format!("the {piece} cannot move so, {EXPOSES}"),
        _ if text.starts_with(['O', 'o', '0']) => format!("{side} cannot castle there now"),
        _ => format!("{side} has no such piece that can move so, {EXPOSES}"),
    }
}
