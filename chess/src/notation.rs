//! FEN and coordinates.

use liangyi_core::fen::{self, FenError, Setup};
use liangyi_core::network::Inputs;
use liangyi_core::{Coordinates, Kind, Move, Notation, Piece, Side, Square};

use crate::{BISHOP, Board, Chess, KING, KNIGHT, PAWN, QUEEN, ROOK, attacks, castling, tag};

impl Notation for Chess {
    const NAME: &'static str = "chess";
    const SIDE_NAMES: [&'static str; 2] = ["white", "black"];
    const PIECES: &'static [(char, &'static str)] = &[
        ('P', "pawn"),
        ('N', "knight"),
        ('B', "bishop"),
        ('R', "rook"),
        ('Q', "queen"),
        ('K', "king"),
    ];
    const FIRST_RANK: u8 = 1;
    const START_FEN: &'static str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

    fn from_fen(fen: &str) -> Result<Self, FenError> {
        let setup = Setup::parse::<Self>(fen)?;
        setup.check_pieces::<Self>(
            KING,
            |kind| usual_count(kind) + if is_promotable(kind) { 8 } else { 0 },
            Self::may_stand,
        )?;
        let (board, side) = (Board::new(setup.pieces), setup.side_to_move);
        Side::BOTH.into_iter().try_for_each(|side| check_promotions(&board, side))?;
        let their_king = board.pieces(!side, KING).first();
        if !attacks::attackers(&board, side, their_king, board.occupied()).is_empty() {
            return Err(FenError::OpponentInCheck { side: Self::SIDE_NAMES[(!side).index()] });
        }
        let castling = castling::parse_rights(&board, setup.rights[0])?;
        let en_passant = parse_en_passant(&board, side, setup.rights[1])?;
        Ok(Self::new(board, side, castling, en_passant, setup.idle_plies, setup.game_plies))
    }

    fn fen(&self) -> String {
        let castling = castling::write_rights(&self.board, self.now.castling);
        let en_passant =
            self.now.en_passant.map_or("-".into(), |square| square.name(Self::FIRST_RANK));
        fen::write(self, [&castling, &en_passant], self.now.halfmove_clock, self.game_plies())
    }

    fn pseudo_legal_en_passant(&self) -> Option<Square> {
        self.passed_square()
    }

    fn is_orthodox(&self) -> bool {
        let rights = |side: Side| {
            (self.now.castling & self.board.side(side))
                .map(move |rook| Move::new(self.king(side), rook))
        };
        Side::BOTH.into_iter().flat_map(rights).all(castling::is_orthodox)
    }

    /// Castling from other files than the usual is always written as the king taking its rook:
    /// the king's own destination could be an ordinary step.
    fn written_target(&self, mv: Move, style: Coordinates) -> (Square, Option<Kind>) {
        match mv.tag() {
            tag::CASTLING if castling::is_orthodox(mv) && !style.king_takes_rook => {
                (castling::destinations(mv).0, None)
            }
            tag::PLAIN | tag::CASTLING | tag::EN_PASSANT => (mv.to(), None),
            promotion => (mv.to(), Some(Kind::new(promotion))),
        }
    }
}

fn usual_count(kind: Kind) -> usize {
    match kind {
        PAWN => 8,
        QUEEN | KING => 1,
        _ => 2,
    }
}

fn is_promotable(kind: Kind) -> bool {
    kind != PAWN && kind != KING
}

/// Each piece beyond the usual number must have cost a pawn.
fn check_promotions(board: &Board, side: Side) -> Result<(), FenError> {
    let count = |kind: Kind| board.pieces(side, kind).count();
    let extras =
        [KNIGHT, BISHOP, ROOK, QUEEN].map(|kind| count(kind).saturating_sub(usual_count(kind)));
    if count(PAWN) + extras.iter().sum::<usize>() > usual_count(PAWN) {
        let side = Chess::SIDE_NAMES[side.index()];
        return Err(FenError::TooMany { side, pieces: "pawns and promoted pieces".into() });
    }
    Ok(())
}

/// The square, unless it is stale: no pawn can just have stepped over it.
fn parse_en_passant(board: &Board, side: Side, field: &str) -> Result<Option<Square>, FenError> {
    if field == "-" {
        return Ok(None);
    }
    let square = match Square::parse(&field.to_ascii_lowercase(), Chess::FIRST_RANK) {
        Some((square, "")) => square,
        _ => {
            return Err(FenError::BadField {
                text: field.into(),
                expected: "an en passant square",
            });
        }
    };
    let is_fresh = attacks::rank(side, 5).contains(square)
        && board[square.step(0, -side.forward())] == Some(Piece::new(!side, PAWN))
        && board[square].or(board[square.step(0, side.forward())]).is_none();
    Ok(is_fresh.then_some(square))
}
