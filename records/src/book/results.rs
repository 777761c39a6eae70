//! How the games with a move ended.

use liangyi_core::Side;

use crate::Outcome;

/// The games in which a move was played, from the side that played it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Results {
    /// Those that it won.
    pub wins: u32,
    /// Those that were drawn.
    pub draws: u32,
    /// Those that it lost.
    pub losses: u32,
    /// Those with no result.
    pub unfinished: u32,
}

impl Results {
    /// One game, as a side sees it.
    pub(super) fn of(outcome: Outcome, side: Side) -> Self {
        let outcomes = [Outcome::Win(side), Outcome::Draw, Outcome::Win(!side), Outcome::Unknown];
        Self::from_counts(outcomes.map(|one| u32::from(one == outcome)))
    }

    pub(super) fn from_counts([wins, draws, losses, unfinished]: [u32; 4]) -> Self {
        Self { wins, draws, losses, unfinished }
    }

    pub(super) fn counts(self) -> [u32; 4] {
        [self.wins, self.draws, self.losses, self.unfinished]
    }

    /// All of them.
    pub fn games(self) -> u32 {
        self.counts().into_iter().fold(0, u32::saturating_add)
    }

    pub(super) fn plus(self, other: Self) -> Self {
        let (own, more) = (self.counts(), other.counts());
        Self::from_counts(std::array::from_fn(|at| own[at].saturating_add(more[at])))
    }
}
