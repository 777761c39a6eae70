//! Standard algebraic notation. It is read by matching the text against the legal moves, which
//! works for any game and forgives the ways in which people bend it.

use liangyi_core::{Coordinates, Kind, Move, Notation, Piece, Side, Square};
use thiserror::Error;

/// Why a move could not be read.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum SanError {
    #[error("'{0}' is not a legal move")]
    NoMove(String),
    #[error("'{0}' could be more than one move")]
    Ambiguous(String),
}

fn letter<G: Notation>(kind: Kind) -> char {
    G::letter(Piece::new(Side::First, kind))
}

fn mover<G: Notation>(position: &G, mv: Move) -> Option<char> {
    position.mailbox()[mv.from()].map(|piece| letter::<G>(piece.kind()))
}

/// `O-O` or `O-O-O`, if the move is a king's to its own rook.
fn castling<G: Notation>(position: &G, mv: Move) -> Option<&'static str> {
    let is_castling =
        position.mailbox()[mv.to()].is_some_and(|piece| piece.side() == position.side_to_move());
    is_castling.then_some(if mv.to() > mv.from() { "O-O" } else { "O-O-O" })
}

fn promotion<G: Notation>(position: &G, mv: Move) -> Option<char> {
    position.written_target(mv, Coordinates::default()).1.map(letter::<G>)
}

/// The legal move `mv` in SAN.
pub fn write<G: Notation>(position: &G, mv: Move) -> String {
    let mut after = position.clone();
    let captures = after.make(mv).lifted[1].is_some();
    let mut text =
        castling(position, mv).map_or_else(|| describe(position, mv, captures), String::from);
    if after.in_check() {
        text.push(if after.legal_moves().is_empty() { '#' } else { '+' });
    }
    text
}

fn describe<G: Notation>(position: &G, mv: Move, captures: bool) -> String {
    let (from, piece) = (mv.from(), mover(position, mv));
    let mut rivals = position.legal_moves();
    rivals.retain(|other| {
        other.to() == mv.to() && other.from() != from && mover(position, *other) == piece
    });
    let shares_file = rivals.iter().any(|other| other.from().file() == from.file());
    let shares_rank = rivals.iter().any(|other| other.from().rank() == from.rank());

    let mut text: String = piece.filter(|&letter| letter != 'P').into_iter().collect();
    if (piece == Some('P') && captures) || (!rivals.is_empty() && (!shares_file || shares_rank)) {
        text.push(from.file_letter());
    }
    if shares_file {
        text += &(from.rank() + G::FIRST_RANK).to_string();
    }
    text.extend(captures.then_some('x'));
    text += &mv.to().name(G::FIRST_RANK);
    text.extend(promotion(position, mv).into_iter().flat_map(|letter| ['=', letter]));
    text
}

/// Reads a move in SAN or in coordinates. Marks of check, capture and merit may be wrong or missing,
/// and so may the letter case wherever that leaves one reading.
pub fn parse<G: Notation>(position: &G, text: &str) -> Result<Move, SanError> {
    let bare = text.trim_end_matches(['+', '#', '!', '?']).trim_end_matches("e.p.");
    let compact = bare.replace(['x', 'X', ':', '-', '=', '(', ')', '/'], "");
    let mut moves = matching(position, &compact);
    if moves.is_empty() {
        moves.extend(position.parse_move(&compact, Coordinates::default()));
    }
    if moves.is_empty() {
        let lower = compact.to_ascii_lowercase();
        let capitalised: String = compact
            .chars()
            .take(1)
            .map(|c| c.to_ascii_uppercase())
            .chain(lower.chars().skip(1))
            .collect();
        moves = [matching(position, &lower), matching(position, &capitalised)].concat();
        moves.dedup();
    }
    match moves[..] {
        [mv] => Ok(mv),
        [] => Err(SanError::NoMove(text.into())),
        _ => Err(SanError::Ambiguous(text.into())),
    }
}

/// The legal moves that fit SAN with no punctuation.
fn matching<G: Notation>(position: &G, text: &str) -> Vec<Move> {
    let wing = text.replace(['0', 'o'], "O");
    let pattern = Pattern::parse::<G>(text);
    let fits = |&mv: &Move| match castling(position, mv) {
        Some(castling) => castling.replace('-', "") == wing,
        None => pattern.as_ref().is_some_and(|pattern| pattern.fits(position, mv)),
    };
    position.legal_moves().into_iter().filter(fits).collect()
}

struct Pattern<'a> {
    piece: char,
    /// The file, the rank, both or neither.
    origin: &'a str,
    target: Square,
    promotion: Option<char>,
}

impl<'a> Pattern<'a> {
    fn parse<G: Notation>(text: &'a str) -> Option<Self> {
        let piece_of = |c: char| G::piece_from_letter(c).map(|piece| letter::<G>(piece.kind()));
        let (piece, text) = match text.chars().next().filter(char::is_ascii_uppercase) {
            Some(first) => (piece_of(first)?, &text[1..]),
            None => ('P', text),
        };
        let (promotion, text) = match text.chars().next_back().filter(char::is_ascii_alphabetic) {
            Some(last) => (Some(piece_of(last)?), &text[..text.len() - 1]),
            None => (None, text),
        };
        let (origin, target) = text.split_at(text.rfind(|c: char| c.is_ascii_lowercase())?);
        let (target, "") = Square::parse(target, G::FIRST_RANK)? else { return None };
        Some(Self { piece, origin, target, promotion })
    }

    fn fits<G: Notation>(&self, position: &G, mv: Move) -> bool {
        let from = mv.from().name(G::FIRST_RANK);
        // A pawn that names no file takes nothing: `d5` is never `exd5`.
        let hides_capture = self.piece == 'P'
            && self.origin.is_empty()
            && mv.from().file() != mv.to().file()
            && position.gain(mv) > 0;
        mv.to() == self.target
            && mover(position, mv) == Some(self.piece)
            && ["", &from[..1], &from[1..], &from].contains(&self.origin)
            && promotion(position, mv) == self.promotion
            && !hides_capture
    }
}
