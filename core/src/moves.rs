//! Moves, and what they do to the board.

use std::fmt;
use std::num::NonZeroU32;

use smallvec::SmallVec;

use crate::{Piece, Square};

/// Two squares, and a tag from 0 to 7 with which a game marks its special moves.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU32);

/// Moves kept on the stack. No position has more legal moves than fit, and no line is longer.
pub type MoveList = SmallVec<[Move; 256]>;

impl Move {
    /// How many bits [`Move::bits`] uses.
    pub(crate) const BITS: u32 = 19;
    const PRESENT: u32 = 1 << Self::BITS;

    /// An ordinary move, whose tag is 0.
    #[inline(always)]
    pub const fn new(from: Square, to: Square) -> Self {
        Self::tagged(from, to, 0)
    }

    /// A special move.
    #[inline(always)]
    pub const fn tagged(from: Square, to: Square, tag: u8) -> Self {
        Self::from_bits((tag as u32) << 16 | (to.index() as u32) << 8 | from.index() as u32)
    }

    /// The square that the piece leaves.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_index(self.0.get() as u8)
    }

    /// The square that the piece aims at. In castling it is the rook's, and
    /// [`written_target`](crate::Notation::written_target) is the one that people name.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_index((self.0.get() >> 8) as u8)
    }

    /// The game's mark.
    #[inline(always)]
    pub const fn tag(self) -> u8 {
        (self.0.get() >> 16) as u8 & 7
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u32 {
        self.0.get() % Self::PRESENT
    }

    #[inline(always)]
    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self(NonZeroU32::new((bits % Self::PRESENT) | Self::PRESENT).expect("one bit is set"))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}{:?}/{}", self.from(), self.to(), self.tag())
    }
}

/// Which of the legal moves to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveClass {
    /// Those that win material at once: see [`Game::gain`](crate::Game::gain).
    Noisy,
    /// The others.
    Quiet,
    /// Both.
    All,
}

/// The dirty pieces: those that a move lifted and placed, which is all that an incremental
/// evaluator needs to follow it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(alias = "dirty pieces")]
pub struct Change {
    /// The piece that moved, then one that was captured or moved with it.
    pub lifted: [Option<(Piece, Square)>; 2],
    /// The piece that arrived, then one that moved with it.
    pub placed: [Option<(Piece, Square)>; 2],
}
