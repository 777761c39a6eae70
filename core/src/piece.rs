//! Sides and pieces. What a kind of piece can do is for the game to say.

use std::num::NonZeroU8;
use std::ops::Not;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The player who opens the game.
    First,
    /// The other player.
    Second,
}

impl Side {
    /// Both sides, in the order of their indexes.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// 0 or 1.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The direction of this side's advance, in ranks: 1 or -1.
    #[inline(always)]
    pub const fn forward(self) -> i8 {
        1 - 2 * self as i8
    }

    /// `rank` as this side counts it, from its own edge of a board with `ranks` ranks.
    #[inline(always)]
    pub const fn own_rank(self, rank: u8, ranks: u8) -> u8 {
        match self {
            Self::First => rank,
            Self::Second => (ranks - 1).wrapping_sub(rank),
        }
    }
}

impl Not for Side {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// A kind of piece. Each game names its own, and numbers them from the least valuable up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kind(u8);

impl Kind {
    /// The length of a table indexed by kind.
    pub const COUNT: usize = 8;

    /// The kind with this index, which must be below [`Kind::COUNT`].
    #[inline(always)]
    pub const fn new(index: u8) -> Self {
        Self(index % Self::COUNT as u8)
    }

    /// Every kind that a game could have.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    /// The index given to [`Kind::new`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }
}

/// A kind of piece and its owner. An `Option<Piece>` takes one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece(NonZeroU8);

impl Piece {
    /// The length of a table indexed by piece.
    pub const COUNT: usize = 2 * Kind::COUNT;

    /// A piece of `kind` that belongs to `side`.
    #[inline(always)]
    pub const fn new(side: Side, kind: Kind) -> Self {
        let byte = Self::COUNT as u8 | kind.0 << 1 | side as u8;
        Self(NonZeroU8::new(byte).expect("the bit above the index is set"))
    }

    /// The owner.
    #[inline(always)]
    pub const fn side(self) -> Side {
        if self.0.get() & 1 == 0 { Side::First } else { Side::Second }
    }

    /// The kind.
    #[inline(always)]
    pub const fn kind(self) -> Kind {
        Kind::new(self.0.get() >> 1)
    }

    /// Always below [`Piece::COUNT`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0.get() as usize % Self::COUNT
    }
}
