//! What searches have found the evaluation to lack, in positions that have something in common.

use super::experience::nudge;
use super::trail::Trail;
use super::worker::Worker;
use super::{Observer, Technique};
use crate::{Evaluator, Game, Score, Side};

/// A table for each of a trail's structures, and one for its last two moves.
const TABLES: usize = 4;
const KEYS: usize = 1 << 13;
/// No entry is further from 0.
const LIMIT: i32 = 1024;
/// Any large odd number spreads pairs of moves over the keys.
const SCRAMBLER: u16 = 1447;

pub(super) struct Corrections(Box<[[[i16; 2]; KEYS]; TABLES]>);

impl Default for Corrections {
    fn default() -> Self {
        Self(bytemuck::zeroed_box())
    }
}

impl Corrections {
    /// The sum of a position's entries.
    #[inline(always)]
    fn sum(&self, trail: &Trail, side: Side) -> i32 {
        let entries = self.0.iter().zip(keys(trail));
        entries.map(|(table, key)| i32::from(table[key][side.index()])).sum()
    }

    #[inline(always)]
    pub fn learn(&mut self, trail: &Trail, side: Side, error: i32) {
        for (table, key) in self.0.iter_mut().zip(keys(trail)) {
            nudge(&mut table[key][side.index()], error, LIMIT);
        }
    }
}

#[inline(always)]
fn keys(trail: &Trail) -> [usize; TABLES] {
    let Trail { structures: [pawns, first, second], arrivals: [last, earlier] } = *trail;
    let moves = last.wrapping_mul(SCRAMBLER).wrapping_add(earlier);
    [pawns, first, second, moves].map(|key| usize::from(key) % KEYS)
}

impl<G: Game, E: Evaluator<G>, O: Observer<G>> Worker<'_, G, E, O> {
    /// Notes the corrected evaluation, which a position in check does not have. Doing this before
    /// [`probe`](Self::probe) gives the hash entry time to arrive from memory.
    #[inline(always)]
    pub fn note_evaluation(&mut self) -> Option<Score> {
        let (mut eval, mut correction) = (None, 0);
        if !self.position.in_check() {
            let mut score = self.evaluate();
            if self.uses(Technique::Correction) {
                let sum = self.corrections.sum(self.trail(), self.position.side_to_move());
                correction = sum * self.margins().correction_permille / 1000;
                score = self.faded(score) + correction;
            }
            eval = Some(score);
        }
        (self.frame().eval, self.frame().correction) = (eval, correction);
        eval
    }

    /// A lead is worth less as the move limit nears, so the side that has it makes progress.
    #[inline(always)]
    fn faded(&self, eval: Score) -> Score {
        let wasted = self.position.idle_plies() - self.margins().fading_plies;
        if wasted <= 0 || self.ignores_move_limit {
            return eval;
        }
        let percent = self.margins().fading_percent * wasted / self.position.move_limit();
        eval - (eval - Score::DRAW) * percent / 100
    }
}
