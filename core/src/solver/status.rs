//! What is known of a position: a proof, a disproof, or how far it seems from each.

use super::path::Grounds;

/// A number of plies.
pub(super) type Plies = u8;

/// As a horizon: none.
pub(super) const EVER: Plies = Plies::MAX;

/// Whether the attacker mates within the plies that are left.
#[derive(Clone, Copy, Debug)]
pub(super) enum Status {
    Mate(Proof),
    Escape(Disproof),
    Open(Numbers),
}

/// The attacker mates. The distance falls with every move of the proof, so the attacker never has
/// to repeat a position, and the proof holds whatever path led to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Proof {
    /// The longest that the defender can hold out.
    pub plies: Plies,
    /// The longest that it can take until the mate or progress. The move limit must leave that many.
    pub idle_plies: Plies,
}

/// The attacker does not mate.
#[derive(Clone, Copy, Debug)]
pub(super) struct Disproof {
    /// For how many plies the defender is safe.
    pub within: Plies,
    pub grounds: Grounds,
}

/// Proof and disproof numbers: the work that seems to be left to show a mate, and to refute it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Numbers {
    pub proof: u32,
    pub disproof: u32,
}

impl Status {
    pub const MATED: Self = Self::Mate(Proof { plies: 0, idle_plies: 0 });

    /// An escape that holds on any path.
    pub const fn safe_for(within: Plies) -> Self {
        Self::Escape(Disproof { within, grounds: Grounds::NONE })
    }

    /// What it means for the position one move earlier.
    #[inline(always)]
    pub fn before_move(self, is_progress: bool) -> Self {
        match self {
            Self::Mate(Proof { plies, idle_plies }) => Self::Mate(Proof {
                plies: plies + 1,
                idle_plies: if is_progress { 1 } else { idle_plies + 1 },
            }),
            Self::Escape(Disproof { within, grounds }) => Self::Escape(Disproof {
                within: if within < EVER - 1 { within + 1 } else { within },
                grounds: if is_progress { Grounds::NONE } else { grounds },
            }),
            Self::Open(_) => self,
        }
    }
}

impl Proof {
    /// The proof of a position in which the defender may choose either.
    pub fn and(self, other: Self) -> Self {
        Self {
            plies: self.plies.max(other.plies),
            idle_plies: self.idle_plies.max(other.idle_plies),
        }
    }
}

impl Disproof {
    /// The disproof of a position in which the attacker may choose either.
    pub fn and(self, other: Self) -> Self {
        Self { within: self.within.min(other.within), grounds: self.grounds.and(other.grounds) }
    }

    /// How widely it can be used again.
    pub fn generality(self) -> impl Ord {
        (std::cmp::Reverse(self.grounds), self.within)
    }
}

impl Numbers {
    /// As thresholds: none. No position's numbers get so high.
    pub const INFINITE: Self = Self { proof: u32::MAX, disproof: u32::MAX };

    /// The work that a side needs to get its way, and the work that its opponent needs.
    #[inline(always)]
    pub fn seen_by(self, is_attacker: bool) -> (u32, u32) {
        if is_attacker { (self.proof, self.disproof) } else { (self.disproof, self.proof) }
    }

    /// The reverse of [`seen_by`](Self::seen_by).
    #[inline(always)]
    pub fn of(is_attacker: bool, ours: u32, theirs: u32) -> Self {
        let (proof, disproof) = if is_attacker { (ours, theirs) } else { (theirs, ours) };
        Self { proof, disproof }
    }

    pub fn are_below(self, thresholds: Self) -> bool {
        self.proof < thresholds.proof && self.disproof < thresholds.disproof
    }
}
