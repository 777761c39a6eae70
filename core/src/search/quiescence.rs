//! Beyond the horizon: playing out captures and checks' answers until the position is quiet.

use super::Technique;
use super::node::Role;
use super::picker::{Picker, Quiets};
use super::worker::{Searched, Window, Worker};
use crate::{Evaluator, Game, Move, Score, cpu};

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    /// The score of a position that lies `beyond` plies past the horizon.
    #[inline(always)]
    pub fn quiesce(&mut self, role: Role, window: Window, beyond: u32) -> Searched {
        cpu::tuned(
            #[inline(always)]
            || self.quiet_node(role, window, beyond),
        )
    }

    #[inline(always)]
    fn quiet_node(&mut self, role: Role, window: Window, beyond: u32) -> Searched {
        if let Some(score) = self.final_score() {
            return Ok(score);
        }
        if !self.uses(Technique::Quiescence) || self.settings.quiescence_plies == Some(beyond) {
            return Ok(self.evaluate());
        }
        let entry = self.probe();
        if role != Role::Pv
            && let Some(score) = self.hash_cutoff(entry, window, 0)
        {
            return Ok(score);
        }

        // Out of check, the side to move need not capture: it can stand on the evaluation.
        let eval =
            if self.position.in_check() { None } else { Some(self.recall_or_evaluate(entry)) };
        self.frame().eval = eval;
        let stand = eval.map(|eval| self.refine(eval, entry));
        let mut best = stand.unwrap_or(-Score::mate_in(self.ply));
        let mut best_move = None;

        let quiets = if stand.is_some() { Quiets::None } else { Quiets::All };
        let hash_move = entry.and_then(|entry| entry.best_move);
        let mut picker = Picker::new(self.settings.techniques, hash_move, [None; 2], quiets);
        while best < window.beta
            && let Some(mv) = picker.next(self)
        {
            let alpha = window.alpha.max(best);
            if !best.is_loss() && self.is_not_worth_playing_out(mv, stand, alpha, &picker) {
                continue;
            }
            self.make(mv)?;
            let score = -self.quiesce(role, Window { alpha, ..window }.flipped(), beyond + 1)?;
            self.unmake();
            best = best.max(score);
            if score > alpha {
                best_move = Some(mv);
                if role == Role::Pv {
                    self.extend_line(mv);
                }
            }
        }
        self.store(window, 0, best, best_move);
        Ok(best)
    }

    #[inline(always)]
    fn is_not_worth_playing_out(
        &self,
        mv: Move,
        stand: Option<Score>,
        alpha: Score,
        picker: &Picker,
    ) -> bool {
        let gain = self.position.gain(mv);
        let is_futile = match stand {
            Some(stand) => {
                stand + gain + G::MARGINS.delta <= alpha && !self.position.gives_check(mv)
            }
            // One way out of check is known, so the other quiet ones add little.
            None => gain == 0,
        };
        (self.uses(Technique::DeltaPruning) && is_futile)
            || (self.uses(Technique::ExchangePruning)
                && !picker.vouches_for_exchange()
                && !self.exchange_reaches(mv, 0))
    }
}
