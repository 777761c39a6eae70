//! Forward pruning: giving up on nodes and moves near the horizon, on the word of the evaluation.

use super::move_picker::{MovePicker, Quiets};
use super::node::{Candidate, Node, NodeType};
use super::quiet_history::HistoryIndex;
use super::time_manager::Stopped;
use super::worker::Worker;
use super::{Observer, Technique, reductions};
use crate::{Evaluator, Game, Score};

impl<G: Game, E: Evaluator<G>, O: Observer<G>> Worker<'_, G, E, O> {
    /// Reverse futility pruning (static null move): so far ahead that the few plies left will not lose the lead.
    #[inline(always)]
    pub fn prunes_by_reverse_futility(
        &self,
        node: &Node,
        estimate: Score,
        last_move_cost: Option<i32>,
    ) -> bool {
        let margins = self.margins();
        let last_move_was_weak = last_move_cost.is_some_and(|cost| cost > 0);
        let risk = margins.reverse_futility_base + margins.reverse_futility_per_ply * node.depth
            - margins.reverse_futility_improving * i32::from(node.improving)
            - margins.reverse_futility_after_weak_move * i32::from(last_move_was_weak);
        self.uses(Technique::ReverseFutility)
            && node.node_type != NodeType::Pv
            && node.depth <= margins.reverse_futility_depth
            && !node.window.beta.is_decisive()
            && estimate - risk.max(0) >= node.window.beta
    }

    /// Razoring: so far behind that only a capture can help, and quiescence finds none.
    #[inline(always)]
    pub fn razor(&mut self, node: &Node, estimate: Score) -> Result<Option<Score>, Stopped> {
        let alpha = node.window.alpha;
        let is_hopeless = self.uses(Technique::Razoring)
            && node.node_type != NodeType::Pv
            && node.depth <= self.margins().razoring_depth
            && !alpha.is_decisive()
            && estimate + self.margins().razoring_per_ply * node.depth <= alpha;
        if !is_hopeless {
            return Ok(None);
        }
        Ok(Some(self.quiesce(node.node_type, node.window, 0)?).filter(|&score| score <= alpha))
    }

    /// Whether to skip a move. Giving up on one quiet move gives up on those after it too.
    #[inline(always)]
    pub fn prunes(
        &self,
        node: &Node,
        alpha: Score,
        candidate: Candidate,
        picker: &mut MovePicker,
    ) -> bool {
        // With few pieces every move may matter; and one that is skipped may be the faster mate.
        if self.position.officers(self.position.side_to_move()) == 0 || alpha.is_decisive() {
            return false;
        }
        if candidate.is_quiet
            && (self.prunes_by_move_count(node, candidate)
                || self.prunes_by_futility(node, alpha, candidate))
        {
            let spares_checks = node.depth >= self.margins().spared_checks_depth;
            picker.keep_only(
                if spares_checks { Quiets::Checks } else { Quiets::None },
                &self.position,
            );
            if !(spares_checks && self.position.gives_check(candidate.mv)) {
                return true;
            }
        }
        self.prunes_by_history(node, candidate)
            || (!picker.has_passed_see() && self.prunes_by_see(node, candidate))
    }

    /// History pruning: a quiet move that has kept failing elsewhere will fail here too.
    #[inline(always)]
    fn prunes_by_history(&self, node: &Node, candidate: Candidate) -> bool {
        self.uses(Technique::HistoryPruning)
            && candidate.is_quiet
            && node.estimate.is_some()
            && self.history.score::<G>(HistoryIndex::new(&self.position, candidate.mv), self.keys())
                < -self.margins().history_pruning_per_ply * node.depth
            && !self.position.gives_check(candidate.mv)
    }

    /// Late move pruning (LMP): if a quiet move were good, the ordering would have put it earlier.
    #[inline(always)]
    fn prunes_by_move_count(&self, node: &Node, candidate: Candidate) -> bool {
        let allowed = self.margins().late_move_count
            + node.depth * node.depth * self.margins().late_move_growth / 100;
        self.uses(Technique::LateMovePruning)
            && node.node_type != NodeType::Pv
            && candidate.index as i32
                >= if node.improving {
                    allowed
                } else {
                    allowed * self.margins().late_move_percent / 100
                }
    }

    /// Futility pruning: no quiet move gains enough to reach `alpha` in the plies that it would get.
    #[inline(always)]
    fn prunes_by_futility(&self, node: &Node, alpha: Score, candidate: Candidate) -> bool {
        let depth =
            (node.depth - reductions::typical(self.margins(), node.depth, candidate.index)).max(0);
        let futility_value = self.margins().futility_base + self.margins().futility_per_ply * depth;
        self.uses(Technique::Futility)
            && depth <= self.margins().futility_depth
            && node.estimate.is_some_and(|estimate| estimate + futility_value <= alpha)
    }

    /// SEE pruning: a sacrifice needs depth to pay off.
    #[inline(always)]
    fn prunes_by_see(&self, node: &Node, candidate: Candidate) -> bool {
        let loss_per_ply = if candidate.is_quiet {
            self.margins().see_quiet_per_ply
        } else {
            self.margins().see_capture_per_ply
        };
        self.uses(Technique::ExchangePruning)
            && node.depth <= self.margins().see_depth
            && !self.see_ge(candidate.mv, -loss_per_ply * node.depth)
            && !(node.depth >= self.margins().see_spared_checks_depth
                && self.position.gives_check(candidate.mv))
    }
}
