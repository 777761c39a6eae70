//! What a node teaches the nodes after it.

use super::history::Mark;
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
        let bonus = self.bonus(depth);
        let penalty = bonus * self.margins().penalty_percent / 100;
        self.reward(self.ply, Mark::new(&self.position, mv), bonus);
        for &other in failed {
            self.reward(self.ply, Mark::new(&self.position, other), -penalty);
        }
    }

    /// Rewards the quiet move that led to a node which should have refuted it, and could not.
    #[inline(always)]
    pub fn learn_surprise(&mut self, depth: Depth) {
        if let Some(ply) = self.ply.checked_sub(1)
            && let Some(mark) = self.frames[ply].quiet_move
        {
            self.reward(ply, mark, self.bonus(depth) * self.margins().surprise_percent / 100);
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
            let error = (score - eval) * node.depth * self.margins().error_percent / 100;
            let trail = &self.frames[self.ply].trail;
            self.corrections.learn(trail, self.position.side_to_move(), error);
        }
    }

    #[inline(always)]
    fn bonus(&self, depth: Depth) -> i32 {
        (self.margins().history_per_ply * depth).min(self.margins().history_most)
    }

    #[inline(always)]
    fn reward(&mut self, ply: usize, mark: Mark, bonus: i32) {
        if self.uses(Technique::History) {
            let trail = self.uses(Technique::Continuation).then_some(&self.frames[ply].trail);
            self.history.reward::<G>(mark, trail, bonus);
        }
    }
}
