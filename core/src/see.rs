//! Static exchange evaluation (SEE): playing out the captures on one square.

use crate::bitboard::{Bitboard, Layout};
use crate::{Side, Square};

/// What a king is worth in a [`StaticExchange`]: more than it could ever capture.
pub const KING_VALUE: i32 = 20_000;

/// The state of a square just after a piece has moved to it.
#[derive(Clone, Copy, Debug)]
pub struct StaticExchange<L: Layout> {
    /// Who moved.
    pub mover: Side,
    /// By how much the mover exceeds its goal if nothing is recaptured.
    pub surplus: i32,
    /// The value of the piece that now stands on the square.
    pub at_risk: i32,
    /// The pieces that are still on the board.
    pub occupied: Bitboard<L>,
}

impl<L: Layout> StaticExchange<L> {
    /// Whether the mover keeps its goal when each side recaptures cheapest first, or stops.
    ///
    /// `cheapest_reply` gives the square and value of the other side's least attacker. It is asked
    /// afresh after every capture, because a piece that leaves can open a line or close one.
    #[inline(always)]
    pub fn holds(mut self, cheapest_reply: impl Fn(&Self) -> Option<(Square, i32)>) -> bool {
        if self.surplus < 0 {
            return false;
        }
        let first_mover = self.mover;
        while self.surplus < self.at_risk {
            let Some((from, value)) = cheapest_reply(&self) else { break };
            self.mover = !self.mover;
            self.surplus = self.at_risk - self.surplus - 1;
            self.at_risk = if self.at_risk == KING_VALUE { 0 } else { value };
            self.occupied ^= Bitboard::of(from);
        }
        self.mover == first_mover
    }
}
