//! Castling, from any starting files. The move is the king going to its own rook.

use liangyi_core::fen::FenError;
use liangyi_core::{Move, Side, Square};

use crate::{Board, KING, ROOK, Squares, attacks};

/// Where the king and the rook end up.
#[inline(always)]
pub(crate) fn destinations(mv: Move) -> (Square, Square) {
    let (king, rook) = if mv.to() > mv.from() { (6, 5) } else { (2, 3) };
    (Square::new(king, mv.from().rank()), Square::new(rook, mv.from().rank()))
}

/// Whether a king that is not in check, and has the right to, can castle now.
#[inline(always)]
pub(crate) fn is_possible(board: &Board, side: Side, mv: Move) -> bool {
    let (king_to, rook_to) = destinations(mv);
    let others = board.occupied() ^ Squares::of(mv.from()) ^ Squares::of(mv.to());
    if others.meets(Squares::of(king_to) | Squares::of(rook_to)) {
        return false;
    }
    let mut king_path = attacks::between(mv.from(), king_to) | Squares::of(king_to);
    // The rook is lifted for the test, since it may have been shielding the king's new square.
    !others.meets(king_path | attacks::between(mv.to(), rook_to))
        && king_path.all(
            #[inline(always)]
            |square| attacks::attackers(board, !side, square, others).is_empty(),
        )
}

/// Whether the move is one that the usual opening position allows.
pub(crate) fn is_orthodox(mv: Move) -> bool {
    mv.from().file() == 4 && matches!(mv.to().file(), 0 | 7)
}

/// The rooks on a side's back rank, on one wing of its king, the outermost first.
fn wing(board: &Board, side: Side, kingside: bool) -> Vec<Square> {
    let (king, home) = (board.pieces(side, KING), attacks::rank(side, 0));
    let rooks = (board.pieces(side, ROOK) & home).filter(|_| king.meets(home));
    let mut rooks: Vec<Square> = rooks.filter(|&rook| (rook > king.first()) == kingside).collect();
    if kingside {
        rooks.reverse();
    }
    rooks
}

/// The rooks that a FEN's field lets castle: `KQkq`, X-FEN or Shredder-FEN. Stale rights are dropped.
pub(crate) fn parse_rights(board: &Board, field: &str) -> Result<Squares, FenError> {
    let letters = field.chars().filter(|&letter| letter != '-');
    let claims = letters
        .map(|letter| Ok((letter, claimed_move(board, letter, field)?)))
        .collect::<Result<Vec<(char, Option<Move>)>, FenError>>()?;
    // `K` may mean a rook of Chess960, but not in a field that is stale in part or that has the two
    // kings start on different files: there it is left over from an ordinary game.
    let king_file = |claim: &(char, Option<Move>)| claim.1.map(|mv| mv.from().file());
    let is_sound =
        claims.iter().all(|claim| claim.1.is_some() && king_file(claim) == king_file(&claims[0]));

    let mut rights = [[Squares::EMPTY; 2]; 2];
    for (letter, mv) in claims.iter().filter_map(|&(letter, mv)| Some((letter, mv?))) {
        if is_sound || is_orthodox(mv) || !"KQkq".contains(letter) {
            rights[usize::from(letter.is_ascii_lowercase())][usize::from(mv.to() > mv.from())] =
                Squares::of(mv.to());
        }
    }
    Ok(rights.into_iter().flatten().fold(Squares::EMPTY, |all, rook| all | rook))
}

/// The castling that a letter of `field` stands for, if the pieces are there.
fn claimed_move(board: &Board, letter: char, field: &str) -> Result<Option<Move>, FenError> {
    let side = Side::BOTH[usize::from(letter.is_ascii_lowercase())];
    let king = board.pieces(side, KING).first();
    let (kingside, file) = match letter.to_ascii_lowercase() {
        'k' => (true, None),
        'q' => (false, None),
        file @ 'a'..='h' => (file > king.file_letter(), Some(file)),
        _ => {
            return Err(FenError::BadField {
                text: field.into(),
                expected: "a list of castling rights",
            });
        }
    };
    let is_meant = |rook: &Square| file.is_none_or(|file| rook.file_letter() == file);
    // No opening position has the king in a corner, so there it has moved.
    let rook = wing(board, side, kingside)
        .into_iter()
        .find(is_meant)
        .filter(|_| (1..7).contains(&king.file()));
    Ok(rook.map(|rook| Move::new(king, rook)))
}

/// The field, with `KQkq` for ordinary rights and the rook's file for any other.
pub(crate) fn write_rights(board: &Board, rights: Squares) -> String {
    let mut field = String::new();
    for side in Side::BOTH {
        let king = board.pieces(side, KING).first();
        for (kingside, usual) in [(true, 'k'), (false, 'q')] {
            for rook in (rights & board.side(side)).filter(|&rook| (rook > king) == kingside) {
                let letter =
                    if is_orthodox(Move::new(king, rook)) { usual } else { rook.file_letter() };
                field.push(if side == Side::First { letter.to_ascii_uppercase() } else { letter });
            }
        }
    }
    if field.is_empty() { "-".into() } else { field }
}
