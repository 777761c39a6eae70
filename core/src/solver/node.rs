//! A position's moves, and what their results add up to.

use smallvec::SmallVec;

use super::path::Grounds;
use super::status::{Disproof, EVER, Numbers, Plies, Proof, Status};
use crate::Move;

#[derive(Clone, Copy)]
pub(super) struct Child {
    pub mv: Move,
    /// With the move itself counted.
    pub status: Status,
}

/// The attacker needs one move that mates (an OR node); the defender must have no other (an AND node).
pub(super) struct Node {
    pub is_attacker: bool,
    pub plies_left: Plies,
    /// The moves that were left out do not mate within this many plies.
    pub horizon: Plies,
    pub children: SmallVec<[Child; 16]>,
}

impl Node {
    pub fn new(is_attacker: bool, plies_left: Plies) -> Self {
        Self { is_attacker, plies_left, horizon: EVER, children: SmallVec::new() }
    }

    /// Whether a move with this status is as good as any other could be.
    #[inline(always)]
    pub fn is_settled_by(&self, status: Status) -> bool {
        match status {
            Status::Mate(proof) => self.is_attacker && proof.plies == 1,
            Status::Escape(disproof) => !self.is_attacker && disproof.grounds == Grounds::NONE,
            Status::Open(_) => false,
        }
    }

    pub fn status(&self) -> Status {
        let success = match self.is_attacker {
            true => self.proofs().map(|(_, proof)| proof).min().map(Status::Mate),
            false => self.best_escape().map(|(_, disproof)| Status::Escape(disproof)),
        };
        success.or_else(|| self.numbers().map(Status::Open)).unwrap_or_else(|| self.failure())
    }

    /// The status once every move has failed.
    fn failure(&self) -> Status {
        if self.is_attacker {
            let left_out = Disproof { within: self.horizon, grounds: Grounds::NONE };
            Status::Escape(self.disproofs().map(|(_, it)| it).fold(left_out, Disproof::and))
        } else {
            self.proofs().map(|(_, it)| it).reduce(Proof::and).map_or(Status::MATED, Status::Mate)
        }
    }

    /// The side to move needs only its easiest move, and the opponent has to deal with them all.
    /// That is counted as the hardest and one for each other (weak proof numbers), since a sum would
    /// count a position again for each way to reach it.
    fn numbers(&self) -> Option<Numbers> {
        let (mut easiest, mut hardest, mut count) = (u32::MAX, 0, 0);
        for (_, (ours, theirs)) in self.open_moves() {
            (easiest, hardest, count) = (easiest.min(ours), hardest.max(theirs), count + 1);
        }
        (count > 0).then(|| {
            let theirs = hardest.saturating_add(count).min(u32::MAX - 1) - 1;
            Numbers::of(self.is_attacker, easiest, theirs)
        })
    }

    /// The move to work on, and the thresholds at which to come back and choose again.
    pub fn most_proving(&self, thresholds: Numbers) -> (usize, Numbers) {
        let (mut best, mut easiest, mut rival, mut count) = (0, u32::MAX, u32::MAX, 0);
        for (index, (ours, _)) in self.open_moves() {
            (rival, count) = (rival.min(ours.max(easiest)), count + 1);
            if ours < easiest {
                (best, easiest) = (index, ours);
            }
        }
        let (ours, theirs) = thresholds.seen_by(self.is_attacker);
        // Going well past the rival spares much switching between the two (the 1 + ε trick).
        let ours = ours.min(rival.saturating_add(rival / 2 + 1));
        (best, Numbers::of(self.is_attacker, ours, theirs - (count - 1)))
    }

    /// In a proved node: the attacker's fastest move, or the defender's slowest.
    pub fn principal(&self) -> Option<usize> {
        let best = match self.is_attacker {
            true => self.proofs().min_by_key(|&(_, proof)| proof),
            false => self.proofs().max_by_key(|&(_, proof)| proof),
        };
        best.map(|(index, _)| index)
    }

    pub fn best_escape(&self) -> Option<(usize, Disproof)> {
        self.disproofs().max_by_key(|(_, disproof)| disproof.generality())
    }

    fn proofs(&self) -> impl Iterator<Item = (usize, Proof)> {
        self.children.iter().enumerate().filter_map(|(index, child)| match child.status {
            Status::Mate(proof) => Some((index, proof)),
            _ => None,
        })
    }

    fn disproofs(&self) -> impl Iterator<Item = (usize, Disproof)> {
        self.children.iter().enumerate().filter_map(|(index, child)| match child.status {
            Status::Escape(disproof) => Some((index, disproof)),
            _ => None,
        })
    }

    /// The unsolved moves, with their numbers as the side to move sees them.
    fn open_moves(&self) -> impl Iterator<Item = (usize, (u32, u32))> {
        self.children.iter().enumerate().filter_map(|(index, child)| match child.status {
            Status::Open(numbers) => Some((index, numbers.seen_by(self.is_attacker))),
            _ => None,
        })
    }
}
