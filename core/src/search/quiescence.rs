//! Quiescence search: beyond the horizon, playing out captures and checks' answers until the position is quiet.

use super::endings::Ruling;
use super::move_picker::{MovePicker, Quiets};
use super::node::NodeType;
use super::window::Window;
use super::worker::{Searched, Worker};
use super::{Exit, Observer, Technique, TreeEvent, Visit};
use crate::{Evaluator, Game, Move, Score, cpu};

impl<G: Game, E: Evaluator<G>, O: Observer<G>> Worker<'_, G, E, O> {
    /// The score of a position that lies `beyond` plies past the horizon.
    #[inline(always)]
    pub fn quiesce(&mut self, node_type: NodeType, window: Window, beyond: u32) -> Searched {
        cpu::tuned(
            #[inline(always)]
            || {
                self.visit(
                    Visit::Quiescence,
                    window,
                    0,
                    #[inline(always)]
                    |this| this.quiescence_node(node_type, window, beyond),
                )
            },
        )
    }

    #[inline(always)]
    fn quiescence_node(&mut self, node_type: NodeType, window: Window, beyond: u32) -> Searched {
        match self.ruling(true) {
            Ruling::Final(score) => return self.exit(Exit::Ruling, score),
            Ruling::Offending => return self.search_offence(node_type, window, 1),
            Ruling::Open => {}
        }
        if !self.uses(Technique::Quiescence) || self.settings.quiescence_plies == Some(beyond) {
            let eval = self.evaluate();
            return self.exit(Exit::Horizon, eval);
        }
        // Out of check, the side to move need not capture: it can stand pat on the evaluation.
        let eval = self.static_eval();
        if let Some(eval) = eval.filter(|&eval| eval >= window.beta) {
            return self.exit(Exit::StandPat, eval);
        }
        let entry = self.probe();
        if node_type != NodeType::Pv
            && let Some(score) = self.tt_cutoff(entry, window, 0)
        {
            return self.exit(Exit::HashCutoff, score);
        }

        let stand_pat = eval.map(|eval| self.refine(eval, entry));
        let mut best = stand_pat.unwrap_or(-Score::mate_in(self.ply));
        let (mut best_move, mut searched) = (None, 0);

        let quiets = if stand_pat.is_some() { Quiets::None } else { Quiets::All };
        let hash_move = self.hash_move(entry);
        // Captures that lose need no place in the order if they are going to be skipped.
        let sorts_losers =
            self.uses(Technique::ExchangeOrder) && !self.uses(Technique::ExchangePruning);
        let techniques = self.settings.techniques.with(Technique::ExchangeOrder, sorts_losers);
        let mut picker = MovePicker::new(techniques, hash_move, [None; 2], quiets);
        while best < window.beta
            && let Some(mv) = picker.next(self)
        {
            self.prefetch_after(mv);
            let alpha = window.alpha.max(best);
            let futility_value = stand_pat
                .map(|stand_pat| stand_pat + self.position.gain(mv) + self.margins().delta);
            if !best.is_loss() && self.prunes_in_quiescence(mv, searched, futility_value, alpha) {
                // The bound has to allow for what the skipped move might have gained.
                best = futility_value
                    .filter(|&futility_value| futility_value <= alpha)
                    .map_or(best, |futility_value| best.max(futility_value));
                self.trace(TreeEvent::Prune(mv));
                continue;
            }
            searched += 1;
            self.make(mv)?;
            let score =
                -self.quiesce(node_type, Window { alpha, ..window }.flipped(), beyond + 1)?;
            self.unmake();
            best = best.max(score);
            if score > alpha {
                best_move = Some(mv);
                if node_type == NodeType::Pv {
                    self.pv.extend(self.ply, mv);
                }
            }
        }
        self.store(window, 0, best, best_move);
        Ok(best)
    }

    /// `futility_value` is the most that the move is expected to score; there is none in check.
    #[inline(always)]
    fn prunes_in_quiescence(
        &self,
        mv: Move,
        searched: i32,
        futility_value: Option<Score>,
        alpha: Score,
    ) -> bool {
        let is_futile = match futility_value {
            Some(futility_value) => {
                let is_late = searched >= self.margins().quiescence_moves;
                let recaptures = self.stack[self.ply].last_target == Some(mv.to());
                (is_late || futility_value <= alpha)
                    && !recaptures
                    && !self.position.gives_check(mv)
            }
            // One way out of check is known, so the other quiet ones add little.
            None => self.position.gain(mv) == 0,
        };
        (self.uses(Technique::DeltaPruning) && is_futile)
            || (self.uses(Technique::ExchangePruning) && !self.see_ge(mv, 0))
    }
}
