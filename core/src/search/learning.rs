//! What a finished node teaches the nodes after it.

use super::node::Node;
use super::worker::Worker;
use super::{Depth, Observer, Technique};
use crate::{Evaluator, Game, Move, Score};

impl<G: Game, E: Evaluator<G>, O: Observer<G>> Worker<'_, G, E, O> {
    /// Remembers a quiet move that cut off, and the `failed` ones that were wrongly put before it.
    #[inline(always)]
    pub fn learn_refutation(&mut self, mv: Move, failed: &[Move], depth: Depth) {
        self.observer.refutation(&self.position, mv, depth as u32);
        let killers = &mut self.frame().killers;
        if killers[0] != Some(mv) {
            *killers = [Some(mv), killers[0]];
        }
        if self.uses(Technique::History) {
            let bonus = (self.margins().history_per_ply * depth).min(self.margins().history_most);
            let trail = self.uses(Technique::Continuation).then_some(*self.trail());
            self.history.reward(&self.position, trail.as_ref(), mv, bonus);
            for &other in failed {
                self.history.reward(&self.position, trail.as_ref(), other, -bonus);
            }
        }
    }

    /// Notes how far the evaluation was from the `score`, if that is the evaluation's fault: not
    /// if a capture made the difference, or the score is only a bound on the wrong side.
    #[inline(always)]
    pub fn learn_error(&mut self, node: &Node, score: Score, best_move: Option<Move>) {
        let Some(eval) = self.frame().eval else { return };
        let is_proved =
            if score > eval { score > node.window.alpha } else { score < node.window.beta };
        if self.uses(Technique::Correction)
            && is_proved
            && !score.is_decisive()
            && best_move.is_none_or(|mv| self.position.gain(mv) == 0)
        {
            let error = (score - eval) * node.depth * self.margins().correction_percent / 100;
            self.history.correct(&self.frames[self.ply].trail, self.position.side_to_move(), error);
        }
    }
}
