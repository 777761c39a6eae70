//! Correction history: how far searches have found the static evaluation to be out, in positions
//! with the same pawns, the same other pieces of one side, or the same last two moves.

use super::histories::gravity_update;
use super::history_keys::HistoryKeys;
use super::worker::Worker;
use super::{Observer, Technique};
use crate::{Evaluator, Game, Score, Side};

/// The pawn, the two non-pawn and the continuation correction histories.
const TABLES: usize = 4;
const KEYS: usize = 1 << 13;
/// No entry is further from 0.
const LIMIT: i32 = 1024;
/// Any large odd number spreads pairs of moves over the keys.
const SCRAMBLER: u16 = 1447;

pub(super) struct CorrectionHistory(Box<[[[i16; 2]; KEYS]; TABLES]>);

impl Default for CorrectionHistory {
    fn default() -> Self {
        Self(bytemuck::zeroed_box())
    }
}

impl CorrectionHistory {
    /// The sum of a position's entries.
    #[inline(always)]
    fn sum(&self, keys: &HistoryKeys, side: Side) -> i32 {
        let entries = self.0.iter().zip(slots(keys));
        entries.map(|(table, key)| i32::from(table[key][side.index()])).sum()
    }

    #[inline(always)]
    pub fn update(&mut self, keys: &HistoryKeys, side: Side, error: i32) {
        for (table, key) in self.0.iter_mut().zip(slots(keys)) {
            gravity_update(&mut table[key][side.index()], error, LIMIT);
        }
    }
}

#[inline(always)]
fn slots(keys: &HistoryKeys) -> [usize; TABLES] {
    let HistoryKeys { structures: [pawns, first, second], continuations: [last, earlier] } = *keys;
    let moves = last.wrapping_mul(SCRAMBLER).wrapping_add(earlier);
    [pawns, first, second, moves].map(|key| usize::from(key) % KEYS)
}

impl<G: Game, E: Evaluator<G>, O: Observer<G>> Worker<'_, G, E, O> {
    /// Notes the corrected static evaluation, which a position in check does not have. Doing this before
    /// [`probe`](Self::probe) gives the table entry time to arrive from memory.
    #[inline(always)]
    pub fn static_eval(&mut self) -> Option<Score> {
        let (mut eval, mut correction) = (None, 0);
        if !self.position.in_check() {
            let mut score = self.evaluate();
            if self.uses(Technique::Correction) {
                let sum = self.corrections.sum(self.keys(), self.position.side_to_move());
                correction = sum * self.margins().correction_permille / 1000;
                score = self.faded(score) + correction;
            }
            eval = Some(score);
        }
        (self.top().eval, self.top().correction) = (eval, correction);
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
