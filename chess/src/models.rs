//! What the network sees of chess, and the models that are built in.

use liangyi_core::network::Inputs;
use liangyi_core::{Piece, Side, Square, built_in_models};

use crate::{Chess, KING, PAWN};

impl Inputs for Chess {
    fn may_stand(piece: Piece, square: Square) -> bool {
        piece.kind().index() <= KING.index()
            && (piece.kind() != PAWN || (1..7).contains(&square.rank()))
    }

    #[inline(always)]
    fn king_square(&self, side: Side) -> Square {
        self.king(side)
    }

    #[inline(always)]
    fn occupied_squares(&self) -> impl Iterator<Item = Square> {
        self.board.occupied().into_iter()
    }
}

built_in_models!(
    Chess,
    include_bytes!(env!("CHESS_NETWORK")),
    include_bytes!("../models/linear.eval")
);
