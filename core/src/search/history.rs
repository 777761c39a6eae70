//! How quiet moves have fared so far, by piece and destination.

use crate::{Mailbox, Move, Piece};

pub(super) struct History(Box<[[i16; 256]; Piece::COUNT]>);

impl Default for History {
    fn default() -> Self {
        Self(Box::new([[0; 256]; Piece::COUNT]))
    }
}

impl History {
    /// No score is further from 0.
    pub const LIMIT: i32 = 16_384;

    #[inline(always)]
    pub fn score(&self, mailbox: &Mailbox, mv: Move) -> i32 {
        i32::from(self.0[mover(mailbox, mv)][mv.to().index()])
    }

    /// Adds `bonus`, less the nearer the score is to the limit, so that recent results count most.
    #[inline(always)]
    pub fn reward(&mut self, mailbox: &Mailbox, mv: Move, bonus: i32) {
        let score = &mut self.0[mover(mailbox, mv)][mv.to().index()];
        *score += (bonus - i32::from(*score) * bonus.abs() / Self::LIMIT) as i16;
    }
}

#[inline(always)]
fn mover(mailbox: &Mailbox, mv: Move) -> usize {
    mailbox[mv.from()].map_or(0, Piece::index)
}
