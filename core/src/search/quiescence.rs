//! Beyond the horizon: playing out captures and checks' answers until the position is quiet.

use super::node::Role;
use super::picker::{Picker, Quiets};
use super::window::Window;
use super::worker::{Searched, Worker};
use super::{Observer, Technique};
use crate::{Evaluator, Game, Move, Score, cpu};

impl<G: Game, E: Evaluator<G>, O: Observer<G>> Worker<'_, G, E, O> {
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
        // Out of check, the side to move need not capture: it can stand on the evaluation.
        let eval = self.note_evaluation();
        if let Some(eval) = eval.filter(|&eval| eval >= window.beta) {
            return Ok(eval);
        }
        let entry = self.probe();
        if role != Role::Pv
            && let Some(score) = self.hash_cutoff(entry, window, 0)
        {
            return Ok(score);
        }

        let stand = eval.map(|eval| self.refine(eval, entry));
        let mut best = stand.unwrap_or(-Score::mate_in(self.ply));
        let (mut best_move, mut searched) = (None, 0);

        let quiets = if stand.is_some() { Quiets::None } else { Quiets::All };
        let hash_move = entry.and_then(|entry| entry.best_move);
        // Captures that lose need no place in the order if they are going to be skipped.
        let sorts_losers =
            self.uses(Technique::ExchangeOrder) && !self.uses(Technique::ExchangePruning);
        let techniques = self.settings.techniques.with(Technique::ExchangeOrder, sorts_losers);
        let mut picker = Picker::new(techniques, hash_move, [None; 2], quiets);
        while best < window.beta
            && let Some(mv) = picker.next(self)
        {
            self.anticipate(mv);
            let alpha = window.alpha.max(best);
            let hope = stand.map(|stand| stand + self.position.gain(mv) + self.margins().delta);
            if !best.is_loss() && self.is_not_worth_playing_out(mv, searched, hope, alpha) {
                // The bound has to allow for what the skipped move might have gained.
                best = hope.filter(|&hope| hope <= alpha).map_or(best, |hope| best.max(hope));
                continue;
            }
            searched += 1;
            self.make(mv)?;
            let score = -self.quiesce(role, Window { alpha, ..window }.flipped(), beyond + 1)?;
            self.unmake();
            best = best.max(score);
            if score > alpha {
                best_move = Some(mv);
                if role == Role::Pv {
                    self.variations.extend(self.ply, mv);
                }
            }
        }
        self.store(window, 0, best, best_move);
        Ok(best)
    }

    /// `hope` is the most that the move is expected to score; there is none in check.
    #[inline(always)]
    fn is_not_worth_playing_out(
        &self,
        mv: Move,
        searched: i32,
        hope: Option<Score>,
        alpha: Score,
    ) -> bool {
        let is_futile = match hope {
            Some(hope) => {
                let is_late = searched >= self.margins().quiescence_moves;
                (is_late || hope <= alpha) && !self.position.gives_check(mv)
            }
            // One way out of check is known, so the other quiet ones add little.
            None => self.position.gain(mv) == 0,
        };
        (self.uses(Technique::DeltaPruning) && is_futile)
            || (self.uses(Technique::ExchangePruning) && !self.exchange_reaches(mv, 0))
    }
}
