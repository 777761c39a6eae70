//! Null-move pruning.
//!
//! If the side to move could pass (make a null move) and a shallow search still puts it above beta, a real move would
//! do at least as well, and the node is cut off. That is wrong in zugzwang, where every move is
//! worse than none, and wherever the shallow search misses a threat. The guard avoids the risk, the
//! reduction sets it, and verification checks for it.

use super::node::{Node, NodeType};
use super::time_manager::Stopped;
use super::window::Window;
use super::worker::{Searched, Worker};
use super::{Depth, Observer, Pass, PassOutcome, Technique, Visit};
use crate::{Evaluator, Game, Score, Side};

/// Heinz's thresholds: see [`Reduction::Adaptive`].
const ADAPTIVE_DEPTH: Depth = 6;
const ADAPTIVE_ENDING_DEPTH: Depth = 8;
const ADAPTIVE_OFFICERS: u32 = 3;

/// The independent settings of null-move pruning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct NullMove {
    /// When a pass is tried.
    pub guard: Guard,
    /// How much less deeply it is searched.
    pub reduction: Reduction,
    /// What is done before trusting it.
    pub verification: Verification,
    /// Whether a pass is also tried on the principal variation.
    pub at_pv_nodes: bool,
    /// Whether its cut-off is stored in the transposition table.
    pub stores_cutoff: bool,
}

/// When a pass is tried. It never is in check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Guard {
    /// Always.
    None,
    /// When the side to move has an [officer](Game::officers).
    Material,
    /// When it has one, and the evaluation is already at beta.
    #[default]
    Evaluation,
}

/// R, where a pass is searched to depth - 1 - R.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reduction {
    /// Always the same.
    Fixed(u8),
    /// Heinz: 3 above depth 6, otherwise 2; above depth 8 when neither side has three officers.
    Adaptive,
    /// Growing with the depth and with the evaluation's surplus over beta.
    #[default]
    Dynamic,
}

/// What is done when a pass fails high.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verification {
    /// The node is cut off.
    None,
    /// Tabibi and Netanyahu: the real moves are searched a ply less deeply, and below them passes
    /// cut off at once. If that fails, the node is searched in full.
    Verified,
    /// Diepeveen: the opponent may pass in reply, which searches the same position again, less
    /// deeply and with real moves.
    Double,
    /// At great depth only, the real moves are searched as deeply as the pass was, with no passes
    /// for most of the way.
    #[default]
    Deep,
}

/// What a verification in progress asks of the nodes below it.
#[derive(Clone, Copy, Default)]
pub(super) struct NullMoveState {
    is_verifying: bool,
    banned_before_ply: usize,
}

impl<G: Game, E: Evaluator<G>, O: Observer<G>> Worker<'_, G, E, O> {
    /// The score to cut off with, if a pass shows that the node needs no full search.
    #[inline(always)]
    pub fn try_null_move(
        &mut self,
        node: &Node,
        estimate: Score,
    ) -> Result<Option<Score>, Stopped> {
        if !self.allows_null_move(node, estimate)
            || self.observer.as_ref().is_some_and(|observer| !observer.allows_pass(&self.position))
        {
            return Ok(None);
        }
        let beta = node.window.beta;
        let depth = node.depth - 1 - self.null_move_reduction(node, estimate);
        self.make_null_move()?;
        let score = -self.search(NodeType::All, Window::above(-beta), depth)?;
        self.unmake_null_move();

        let (outcome, cutoff) = if score < beta {
            (PassOutcome::Failed, None)
        } else {
            // A win that starts with a pass is no proof of one.
            let score = self.verify(node, depth, if score.is_decisive() { beta } else { score })?;
            if score < beta {
                (PassOutcome::Refuted, None)
            } else {
                (PassOutcome::Cut, Some(score))
            }
        };
        if let Some(score) = cutoff.filter(|_| self.settings.null_move.stores_cutoff) {
            self.store(node.window, node.depth, score, node.hash_move);
        }
        let is_reply = self.top().passes > 0;
        if let Some(observer) = &mut self.observer {
            observer.pass(Pass {
                ply: self.ply,
                depth: node.depth as u32,
                beta,
                is_reply,
                outcome,
            });
        }
        Ok(cutoff)
    }

    #[inline(always)]
    fn allows_null_move(&mut self, node: &Node, estimate: Score) -> bool {
        let NullMove { guard, verification, at_pv_nodes, .. } = self.settings.null_move;
        let cannot_verify = node.depth == 1 && self.verifies(Verification::Verified);
        let is_banned = self.ply < self.null_move_state.banned_before_ply;
        if !self.uses(Technique::NullMove)
            || (node.node_type == NodeType::Pv && !at_pv_nodes)
            || node.window.beta.is_decisive()
            || cannot_verify
            || is_banned
        {
            return false;
        }
        let has_officer = self.position.officers(self.position.side_to_move()) > 0;
        match (self.top().passes, guard) {
            (0, Guard::None) => true,
            (0, Guard::Material) => has_officer,
            (0, Guard::Evaluation) => has_officer && estimate >= node.window.beta,
            // The second pass is the test of the first, so no guard may hold it back.
            (1, _) => verification == Verification::Double,
            _ => false,
        }
    }

    #[inline(always)]
    fn null_move_reduction(&self, node: &Node, estimate: Score) -> Depth {
        match self.settings.null_move.reduction {
            Reduction::Fixed(plies) => plies.into(),
            Reduction::Adaptive => {
                let is_thin = |&side: &Side| self.position.officers(side) < ADAPTIVE_OFFICERS;
                let threshold = if Side::BOTH.iter().all(is_thin) {
                    ADAPTIVE_ENDING_DEPTH
                } else {
                    ADAPTIVE_DEPTH
                };
                if node.depth > threshold { 3 } else { 2 }
            }
            Reduction::Dynamic => {
                let margins = self.margins();
                let surplus = (estimate - node.window.beta) / margins.null_move_surplus_per_ply;
                margins.null_move_reduction
                    + node.depth / margins.null_move_depth_per_ply
                    + surplus.clamp(0, margins.null_move_surplus_plies)
            }
        }
    }

    #[inline(always)]
    fn verifies(&self, method: Verification) -> bool {
        self.settings.null_move.verification == method && !self.null_move_state.is_verifying
    }

    /// The score of the real moves if they have to be consulted, otherwise that of the pass.
    #[inline(always)]
    fn verify(&mut self, node: &Node, pass_depth: Depth, pass_score: Score) -> Searched {
        let (depth, plies_without_pass) = if self.verifies(Verification::Verified) {
            (node.depth - 1, 0)
        } else if self.verifies(Verification::Deep)
            && node.depth >= self.margins().null_move_verification_depth
        {
            (
                pass_depth.max(1),
                (pass_depth.max(1) * self.margins().null_move_ban_percent / 100) as usize,
            )
        } else {
            return Ok(pass_score);
        };
        self.null_move_state =
            NullMoveState { is_verifying: true, banned_before_ply: self.ply + plies_without_pass };
        let score = self.search_again(Visit::Verification, &Node { depth, ..*node })?;
        self.null_move_state = NullMoveState::default();
        Ok(score)
    }
}
