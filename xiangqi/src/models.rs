//! What the network sees of Xiangqi, and the models that are built in.

use liangyi_core::network::Inputs;
use liangyi_core::{Piece, Side, Square, built_in_models};

use crate::{Xiangqi, geometry};

impl Inputs for Xiangqi {
    fn may_stand(piece: Piece, square: Square) -> bool {
        piece.kind().index() <= crate::KING.index() && geometry::may_stand(piece, square)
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
    Xiangqi,
    include_bytes!("../models/network.eval"),
    include_bytes!("../models/linear.eval")
);
