//! Standard algebraic notation, and coordinates, for either game.

use liangyi_core::{Coordinates, Kind, Move, Notation, Piece, Square};

use super::{Candidates, Style, mover};
use crate::GameKind;

/// No move is longer, without its punctuation.
const LONGEST: usize = 8;

/// `O-O` or `O-O-O`, if the move is a king's to its own rook.
fn castling<G: Notation>(position: &G, mv: Move) -> Option<&'static str> {
    let is_castling =
        position.mailbox()[mv.to()].is_some_and(|piece| piece.side() == position.side_to_move());
    is_castling.then_some(if mv.to() > mv.from() { "O-O" } else { "O-O-O" })
}

fn promotion<G: Notation>(position: &G, mv: Move) -> Option<char> {
    position.written_target(mv, Coordinates::default()).1.map(|kind| G::PIECES[kind.index()].0)
}

/// The legal move `mv`. As on pychess.org, ranks count from 1 and a pawn has its letter.
pub(super) fn write<G: Notation>(position: &G, mv: Move, is_pychess: bool) -> String {
    let mut text =
        castling(position, mv).map_or_else(|| describe(position, mv, is_pychess), String::from);
    if position.gives_check(mv) {
        let mut after = position.clone();
        after.make(mv);
        text.push(if after.legal_moves().is_empty() { '#' } else { '+' });
    }
    text
}

fn describe<G: Notation>(position: &G, mv: Move, is_pychess: bool) -> String {
    let (from, piece) = (mv.from(), mover(position, mv));
    // Two chess pawns that can reach a square stand on different files, which a capture names anyway.
    let has_no_rivals = piece == 'P' && GameKind::of::<G>() == GameKind::Chess;
    let rivals = match position.mailbox()[from].filter(|_| !has_no_rivals) {
        Some(own) => plain_moves(position, own, mv.to(), |other| other.from() != from),
        None => Candidates::new(),
    };
    let shares_file = rivals.iter().any(|other| other.from().file() == from.file());
    let shares_rank = rivals.iter().any(|other| other.from().rank() == from.rank());
    let captures = position.mailbox()[mv.to()].is_some()
        || (from.file() != mv.to().file() && position.gain(mv) > 0);
    let (first_rank, is_bare) =
        (if is_pychess { 1 } else { G::FIRST_RANK }, piece == 'P' && !is_pychess);
    // Western Xiangqi programs write H and E where FEN has N and B.
    let other = G::OTHER_LETTERS.iter().find(|other| G::PIECES[other.1.index()].0 == piece);

    let mut text = String::with_capacity(LONGEST);
    text.extend((!is_bare).then(|| other.map_or(piece, |other| other.0)));
    if (is_bare && captures) || (!rivals.is_empty() && (!shares_file || shares_rank)) {
        text.push(from.file_letter());
    }
    if shares_file {
        push_rank(&mut text, from.rank() + first_rank);
    }
    text.extend(captures.then_some('x'));
    text.push(mv.to().file_letter());
    push_rank(&mut text, mv.to().rank() + first_rank);
    text.extend(promotion(position, mv).into_iter().flat_map(|letter| ['=', letter]));
    text
}

/// The `wanted` ordinary moves of a piece's like to a square. This is far quicker than listing
/// every legal move, and most of the time of reading a game goes here.
fn plain_moves<G: Notation>(
    position: &G,
    piece: Piece,
    to: Square,
    wanted: impl Fn(Move) -> bool,
) -> Candidates {
    let mut moves = Candidates::new();
    for rank in 0..G::RANKS {
        let is_here = |file: u8| {
            u16::from(position.mailbox()[Square::new(file, rank)] == Some(piece)) << file
        };
        let mut files = (0..G::FILES).fold(0, |files, file| files | is_here(file));
        while files != 0 {
            let mv = Move::new(Square::new(files.trailing_zeros() as u8, rank), to);
            if wanted(mv) && position.is_legal(mv) {
                moves.push(mv);
            }
            files &= files - 1;
        }
    }
    moves
}

fn push_rank(text: &mut String, number: u8) {
    text.extend((number >= 10).then_some('1'));
    text.push(char::from(b'0' + number % 10));
}

type Compact = smallvec::SmallVec<[u8; LONGEST]>;

/// The text without what only repeats the position: marks of check, capture and merit.
fn compact(text: &str) -> Option<Compact> {
    let bare = text.trim_end_matches(['+', '#', '!', '?']);
    let mut kept = Compact::new();
    for byte in bare.strip_suffix("e.p.").or(bare.strip_suffix("ep")).unwrap_or(bare).bytes() {
        match byte {
            b'x' | b'X' | b':' | b'-' | b'=' | b'(' | b')' | b'/' => {}
            _ if kept.len() == LONGEST => return None,
            _ => kept.push(byte),
        }
    }
    Some(kept)
}

fn wing(text: &[u8]) -> Option<&'static str> {
    let wing = ["O-O", "O-O-O"].get(text.len().checked_sub(2)?)?;
    text.iter().all(|byte| b"0oO".contains(byte)).then_some(*wing)
}

fn is_square(text: &[u8]) -> bool {
    matches!(text, [b'a'..=b'i', b'0'..=b'9'] | [b'a'..=b'i', b'1', b'0'])
}

/// The style of a word that could be a move in some position of some game.
pub(super) fn shape(word: &str) -> Option<Style> {
    let text = compact(word)?;
    if wing(&text).is_some() {
        return Some(Style::San);
    }
    let lower: Compact = text.iter().map(u8::to_ascii_lowercase).collect();
    let body = match &lower[..] {
        [body @ .., b'q' | b'r' | b'b' | b'n'] | body => body,
    };
    let (origin, target) = body.split_at(body.iter().rposition(u8::is_ascii_alphabetic)?);
    let is_upper = text[origin.len()].is_ascii_uppercase();
    let is_part =
        |part: &[u8]| matches!(part, [] | [b'a'..=b'i' | b'0'..=b'9'] | b"10") || is_square(part);
    if !is_square(target) {
        None
    } else if is_square(origin) && (is_upper || text[0].is_ascii_lowercase()) {
        Some(if is_upper || word.contains('-') { Style::Iccs } else { Style::Coordinates })
    } else {
        let names_piece = origin.first().is_some_and(|letter| b"kqrbnpache".contains(letter));
        is_part(&origin[usize::from(names_piece)..]).then_some(Style::San)
    }
}

/// The legal moves that fit the text.
pub(super) fn matching<G: Notation>(position: &G, written: &str, ranks: Coordinates) -> Candidates {
    let Some(mut text) = compact(written).filter(|text| !text.is_empty()) else {
        return Candidates::new();
    };
    let first_rank = if ranks.ranks_from_one { 1 } else { G::FIRST_RANK };
    let algebraic = |text: &[u8]| -> Candidates {
        let (wing, pattern) = (wing(text), Pattern::parse::<G>(text, first_rank));
        let plain = pattern.as_ref().map(|pattern| pattern.plain_moves(position));
        if let Some(moves) = plain.filter(|moves| !moves.is_empty()) {
            return moves;
        }
        let fits = |&mv: &Move| match (wing, &pattern) {
            (Some(_), _) => castling(position, mv) == wing,
            (None, pattern) => pattern.as_ref().is_some_and(|pattern| pattern.fits(position, mv)),
        };
        position.legal_moves().into_iter().filter(fits).collect()
    };

    let mut moves = algebraic(&text);
    // WinBoard's bare `c8` is the pawn's step forward, even if another could step there sideways.
    if is_square(&text) && moves.iter().any(|mv| mv.from().file() == mv.to().file()) {
        moves.retain(|mv| mv.from().file() == mv.to().file());
    }
    if moves.is_empty() {
        moves.extend(
            str::from_utf8(&text).ok().and_then(|text| position.parse_move(text, ranks).ok()),
        );
    }
    // `Bxc3` is a bishop's move and nothing else, but a word in one letter case says nothing by it.
    let has = |case: fn(&u8) -> bool| text.iter().any(case);
    let is_one_case = !(has(u8::is_ascii_uppercase) && has(u8::is_ascii_lowercase));
    if moves.is_empty() && is_one_case && shape(written) == Some(Style::San) {
        // An illegal `bxc3` is a pawn's move all the same.
        let is_pawns = matches!(written.as_bytes(), [from @ b'a'..=b'i', b'x', to, ..] if from.abs_diff(*to) <= 1);
        text.make_ascii_lowercase();
        moves = algebraic(&text);
        text[0].make_ascii_uppercase();
        moves.extend(algebraic(&text).into_iter().filter(|_| !is_pawns));
        moves.dedup();
    }
    moves
}

struct Pattern {
    piece: char,
    file: Option<u8>,
    rank: Option<u8>,
    target: Square,
    promotion: Option<char>,
}

impl Pattern {
    fn parse<G: Notation>(text: &[u8], first_rank: u8) -> Option<Self> {
        let piece_of =
            |byte: u8| Some(G::PIECES[G::piece_from_letter(byte.into())?.kind().index()].0);
        let (piece, text) = match text {
            [first @ b'A'..=b'Z', rest @ ..] => (piece_of(*first)?, rest),
            _ => ('P', text),
        };
        let (promotion, text) = match text {
            [rest @ .., last] if last.is_ascii_alphabetic() => (Some(piece_of(*last)?), rest),
            _ => (None, text),
        };
        let (origin, target) = text.split_at(text.iter().rposition(u8::is_ascii_lowercase)?);
        let (target, "") = Square::parse(str::from_utf8(target).ok()?, first_rank)? else {
            return None;
        };
        let (file, rank) = match origin {
            [file @ b'a'..=b'z', rank @ ..] => (Some(file - b'a'), rank),
            rank => (None, rank),
        };
        let number = || str::from_utf8(rank).ok()?.parse::<u8>().ok()?.checked_sub(first_rank);
        let rank = if rank.is_empty() { None } else { Some(number()?) };
        Some(Self { piece, file, rank, target, promotion })
    }

    fn plain_moves<G: Notation>(&self, position: &G) -> Candidates {
        let kind = G::PIECES.iter().position(|piece| piece.0 == self.piece).unwrap_or(0);
        let piece = Piece::new(position.side_to_move(), Kind::new(kind as u8));
        plain_moves(position, piece, self.target, |mv| self.fits(position, mv))
    }

    fn fits<G: Notation>(&self, position: &G, mv: Move) -> bool {
        let from = mv.from();
        // In chess, a pawn that names no file takes nothing: `d5` is never `exd5`.
        let hides_capture = || {
            self.piece == 'P'
                && self.file.is_none()
                && from.file() != mv.to().file()
                && from.rank() != mv.to().rank()
        };
        mv.to() == self.target
            && mover(position, mv) == self.piece
            && self.file.is_none_or(|file| file == from.file())
            && self.rank.is_none_or(|rank| rank == from.rank())
            && promotion(position, mv) == self.promotion
            && castling(position, mv).is_none()
            && !hides_capture()
    }
}
