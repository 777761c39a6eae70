//! What captures are worth to the mainland rules.

use liangyi_core::{Kind, Move, Side};

use super::playout::Playout;
use crate::{ADVISOR, CANNON, ELEPHANT, HORSE, PAWN, ROOK, geometry};

/// What has been won so far, less what has been lost.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Balance {
    pieces: i32,
    crossed_pawns: i32,
}

/// Pawns are counted apart.
pub(super) fn value(kind: Kind) -> i32 {
    match kind {
        ROOK => 6,
        HORSE | CANNON => 3,
        ADVISOR | ELEPHANT => 1,
        _ => 0,
    }
}

impl Balance {
    /// The balance of `side` after a move by either side.
    pub fn after(mut self, position: &Playout, mv: Move, side: Side) -> Self {
        let Some(victim) = position.board[mv.to()] else { return self };
        let sign = if victim.side() == side { -1 } else { 1 };
        let has_crossed = victim.kind() == PAWN && !geometry::bank(victim.side()).contains(mv.to());
        self.pieces += sign * value(victim.kind());
        self.crossed_pawns += sign * i32::from(has_crossed);
        self
    }

    pub fn reversed(self) -> Self {
        Self { pieces: -self.pieces, crossed_pawns: -self.crossed_pawns }
    }

    /// 1 for a gain and -1 for a loss. A pawn's value floats: it is a fair price for anything less
    /// than a rook, and the other way round.
    pub fn sign(self) -> i32 {
        let is_rook_for_pawn = self.pieces.abs() >= value(ROOK) && self.crossed_pawns.abs() == 1;
        let pawns = if is_rook_for_pawn { 0 } else { self.crossed_pawns.signum() };
        (self.pieces.signum() + pawns).signum()
    }

    /// The capturer's balance once the captures on one square are played out.
    pub fn after_exchange(self, position: &Playout, capture: Move) -> Self {
        let balance = self.after(position, capture, position.side_at(capture.from()));
        let position = position.after(capture);
        let replies = position.captures_on(capture.to()).into_iter();
        let outcomes =
            replies.map(|it| balance.reversed().after_exchange(&position, it).reversed());
        outcomes.fold(balance, |worst, it| if it.sign() < worst.sign() { it } else { worst })
    }
}
