//! How good a position is for the side to move.

use std::ops::{Add, Neg, Sub};

/// The worth of a position to the side to move.
///
/// From the top: mates, nearest first; wins by the opponent's forfeit; tablebase wins of unknown
/// length; then estimates, in hundredths of a pawn. Losses mirror them. A forfeit has a band of its
/// own because it depends on the path to the position, and must not be announced as a mate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i32);

/// What a [`Score`] means: centipawns, or a distance to mate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias("mate score", "centipawns"))]
pub enum Prospect {
    /// An advantage in hundredths of a pawn. A tablebase win of unknown length is given as 15,000,
    /// less the plies until the tables are reached.
    Estimate(i32),
    /// One side is left without a move.
    Mate {
        /// Whether the side to move is the winner.
        winning: bool,
        /// The plies until then.
        plies: u32,
    },
    /// One side loses by the rules on repetition.
    Forfeit {
        /// Whether the side to move is the winner.
        winning: bool,
        /// The plies until then.
        plies: u32,
    },
}

const MATE: i32 = 32_000;
const FORFEIT: i32 = 30_000;
const TABLE_WIN: i32 = 28_000;
const TABLE_WIN_CENTIPAWNS: i32 = 15_000;
/// Wider than any search is deep.
const BAND: i32 = 1_000;
const MAX_ESTIMATE: i32 = 16_000;

impl Score {
    /// The score of a drawn game.
    pub const DRAW: Self = Self(0);
    pub(crate) const TABLE_WIN: Self = Self(TABLE_WIN);
    pub(crate) const INFINITE: Self = Self(MATE + 1);

    /// An advantage in hundredths of a pawn, capped well below any win.
    #[inline(always)]
    pub fn estimate(centipawns: i32) -> Self {
        Self(centipawns.clamp(-MAX_ESTIMATE, MAX_ESTIMATE))
    }

    /// A win by mate after so many plies. Negate it for the loss.
    #[inline(always)]
    pub const fn mate_in(plies: usize) -> Self {
        Self(MATE - plies as i32)
    }

    /// A win by the opponent's forfeit after so many plies. Negate it for the loss.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn forfeit_in(plies: usize) -> Self {
        Self(FORFEIT - plies as i32)
    }

    /// What the score means.
    pub fn prospect(self) -> Prospect {
        let winning = self.0 > 0;
        if self.is_forfeit() {
            Prospect::Forfeit { winning, plies: FORFEIT.abs_diff(self.0.abs()) }
        } else if self.is_mate() {
            Prospect::Mate { winning, plies: MATE.abs_diff(self.0.abs()) }
        } else if self.is_decisive() {
            Prospect::Estimate(self.0 - self.0.signum() * (TABLE_WIN - TABLE_WIN_CENTIPAWNS))
        } else {
            Prospect::Estimate(self.0)
        }
    }

    /// Whether this is a win or a loss, and no estimate.
    #[inline(always)]
    pub const fn is_decisive(self) -> bool {
        self.0.abs() > TABLE_WIN - BAND
    }

    #[inline(always)]
    pub(crate) const fn is_loss(self) -> bool {
        self.0 < BAND - TABLE_WIN
    }

    #[inline(always)]
    pub(crate) const fn is_forfeit(self) -> bool {
        self.0.abs() > FORFEIT - BAND && !self.is_mate()
    }

    #[inline(always)]
    pub(crate) const fn is_mate(self) -> bool {
        self.0.abs() > MATE - BAND
    }

    /// The same result, `plies` further away. An estimate has no distance.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn delayed(self, plies: i32) -> Self {
        if self.is_decisive() { Self(self.0 - self.0.signum() * plies) } else { self }
    }

    #[inline(always)]
    pub(crate) const fn from_raw(raw: i32) -> Self {
        Self(raw)
    }

    #[inline(always)]
    pub(crate) const fn raw(self) -> i32 {
        self.0
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn add(self, margin: i32) -> Self {
        Self(self.0 + margin)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn sub(self, margin: i32) -> Self {
        Self(self.0 - margin)
    }
}

impl Sub for Score {
    type Output = i32;

    #[inline(always)]
    fn sub(self, other: Self) -> i32 {
        self.0 - other.0
    }
}
