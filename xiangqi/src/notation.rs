//! FEN and coordinates.

use liangyi_core::fen::{self, FenError, Setup};
use liangyi_core::{Kind, Notation};

use crate::position::is_in_check;
use crate::{Board, ELEPHANT, HORSE, KING, PAWN, Xiangqi, geometry};

impl Notation for Xiangqi {
    const NAME: &'static str = "xiangqi";
    const SIDE_NAMES: [&'static str; 2] = ["red", "black"];
    const PIECES: &'static [(char, &'static str)] = &[
        ('P', "pawn"),
        ('A', "advisor"),
        ('B', "elephant"),
        ('N', "horse"),
        ('C', "cannon"),
        ('R', "rook"),
        ('K', "king"),
    ];
    const OTHER_LETTERS: &'static [(char, Kind)] = &[('E', ELEPHANT), ('H', HORSE)];
    const FIRST_RANK: u8 = 0;
    const START_FEN: &'static str =
        "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";

    fn from_fen(fen: &str) -> Result<Self, FenError> {
        let setup = Setup::parse::<Self>(fen)?;
        setup.check_pieces::<Self>(KING, most_of, geometry::may_stand)?;
        let (board, side) = (Board::new(setup.pieces), setup.side_to_move);
        if is_in_check(&board, !side) {
            return Err(FenError::OpponentInCheck { side: Self::SIDE_NAMES[(!side).index()] });
        }
        Ok(Self::new(board, side, setup.idle_plies, setup.game_plies))
    }

    fn fen(&self) -> String {
        fen::write(self, ["-"; 2], self.now.halfmove_clock, self.game_plies())
    }
}

pub(crate) fn most_of(kind: Kind) -> usize {
    match kind {
        KING => 1,
        PAWN => 5,
        _ => 2,
    }
}
