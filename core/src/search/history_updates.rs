//! History updates: what a node teaches the nodes after it.

use super::node::Node;
use super::quiet_history::HistoryIndex;
use super::worker::Worker;
use super::{Depth, Observer, Technique};
use crate::{Evaluator, Game, Move, Score};

impl<G: Game, E: Evaluator<G>, O: Observer<G>> Worker<'_, G, E, O> {
    /// Remembers a quiet move that cut off, and the `failed` ones that were wrongly put before it.
    #[inline(always)]
    pub fn update_quiet_histories(&mut self, mv: Move, failed: &[Move], depth: Depth) {
        if let Some(observer) = &mut self.observer {
            observer.refutation(&self.position, mv, depth as u32);
        }
        let killers = &mut self.top().killers;
        if killers[0] != Some(mv) {
            *killers = [Some(mv), killers[0]];
        }
        let bonus = self.bonus(depth);
        let malus = bonus * self.margins().history_malus_percent / 100;
        self.reward(self.ply, HistoryIndex::new(&self.position, mv), bonus);
        for &other in failed {
            self.reward(self.ply, HistoryIndex::new(&self.position, other), -malus);
        }
    }

    /// Rewards the quiet move that led to a node which should have refuted it, and could not.
    #[inline(always)]
    pub fn reward_prior_move(&mut self, depth: Depth) {
        if let Some(ply) = self.ply.checked_sub(1)
            && let Some(index) = self.stack[ply].quiet_move
        {
            self.reward(ply, index, self.bonus(depth) * self.margins().prior_move_percent / 100);
        }
    }

    /// Notes how far the evaluation was from the `score`, if that is the evaluation's fault: not
    /// if a capture made the difference, or the score is only a bound on the wrong side.
    #[inline(always)]
    pub fn update_correction_history(
        &mut self,
        node: &Node,
        score: Score,
        best_move: Option<Move>,
    ) {
        let Some(eval) = self.top().eval else { return };
        let is_proved =
            if score > eval { score > node.window.alpha } else { score < node.window.beta };
        if self.uses(Technique::Correction)
            && is_proved
            && !score.is_decisive()
            && best_move.is_none_or(|mv| self.position.gain(mv) == 0)
        {
            let error =
                (score - eval) * node.depth * self.margins().correction_update_percent / 100;
            let keys = &self.stack[self.ply].keys;
            self.corrections.update(keys, self.position.side_to_move(), error);
        }
    }

    #[inline(always)]
    fn bonus(&self, depth: Depth) -> i32 {
        (self.margins().history_bonus_per_ply * depth).min(self.margins().history_max_bonus)
    }

    #[inline(always)]
    fn reward(&mut self, ply: usize, index: HistoryIndex, bonus: i32) {
        if self.uses(Technique::History) {
            let keys = self.uses(Technique::Continuation).then_some(&self.stack[ply].keys);
            self.history.reward::<G>(index, keys, bonus);
        }
    }
}
