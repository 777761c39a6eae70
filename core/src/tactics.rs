//! What a quiet move does at first sight: leaves an attack, walks into one, or gives check.

use crate::bitboard::{Bitboard, Layout};
use crate::{Kind, Mailbox, Move};

/// What [`Game::quiet_tactics`](crate::Game::quiet_tactics) says of a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tactics {
    /// The piece's value if a cheaper one attacks the square that it leaves, or else 0.
    pub escaping: i32,
    /// The same for the square that it goes to.
    pub exposed: i32,
    /// Whether it seems to attack the king from there.
    pub checks: bool,
}

/// The squares that decide the [`Tactics`] of each kind of piece of the side to move.
pub struct TacticsMap<L: Layout> {
    /// Where a cheaper enemy piece attacks.
    pub threatened: [Bitboard<L>; Kind::COUNT],
    /// From where it gives check.
    pub checking: [Bitboard<L>; Kind::COUNT],
}

impl<L: Layout> Default for TacticsMap<L> {
    #[inline(always)]
    fn default() -> Self {
        Self { threatened: [Bitboard::EMPTY; _], checking: [Bitboard::EMPTY; _] }
    }
}

impl<L: Layout> TacticsMap<L> {
    /// The tactics of a move, when the kinds of piece have these `values`.
    #[inline(always)]
    pub fn of(&self, mailbox: &Mailbox, values: &[i32; Kind::COUNT], mv: Move) -> Tactics {
        let kind = mailbox[mv.from()].map_or(0, |piece| piece.kind().index());
        Tactics {
            escaping: values[kind] * i32::from(self.threatened[kind].contains(mv.from())),
            exposed: values[kind] * i32::from(self.threatened[kind].contains(mv.to())),
            checks: self.checking[kind].contains(mv.to()),
        }
    }
}
