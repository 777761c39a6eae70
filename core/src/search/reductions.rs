//! Spending less depth where it is unlikely to matter.

use super::node::{Candidate, Node, NodeType};
use super::quiet_history::QuietHistory;
use super::worker::Worker;
use super::{Depth, Margins, Observer, Technique};
use crate::{Evaluator, Game, Score};

/// Reductions are summed in fractions of a ply.
const PLY: i32 = 1024;
/// With more refutations than this at a ply, the next move there is probably refuted too.
const FEW_CUTOFFS: u8 = 2;
/// An evaluation that is further above or below alpha than this says no more about a late move.
const MOST_SURPLUS: i32 = 100;
const MOST_SHORTFALL: i32 = 150;

/// Sixteen times the binary logarithm. Integers give the same tree on every platform.
const LOG: [i32; 64] = {
    let mut logs = [0; 64];
    let mut number = 1;
    while number < logs.len() {
        logs[number] = (number as u128).pow(16).ilog2() as i32;
        number += 1;
    }
    logs
};

#[inline(always)]
fn by_lateness(margins: &Margins, depth: Depth, index: usize) -> i32 {
    let logs = LOG[(depth as usize).min(63)] * LOG[(index + 1).min(63)];
    margins.lmr_base + margins.lmr_growth * logs / 256
}

/// The plies by which an unremarkable move is reduced when `index` moves came before it.
#[inline(always)]
pub(super) fn typical(margins: &Margins, depth: Depth, index: usize) -> Depth {
    by_lateness(margins, depth, index) / PLY
}

impl<G: Game, E: Evaluator<G>, O: Observer<G>> Worker<'_, G, E, O> {
    /// IIR: a node that should have a good move but has none stored is new, and badly ordered. A
    /// shallower search finds one for the next iteration.
    #[inline(always)]
    pub fn internal_iterative_reduction(&self, node: &Node) -> Depth {
        Depth::from(
            self.uses(Technique::NoHashMoveReduction)
                && node.hash_move.is_none()
                && node.node_type != NodeType::All
                && node.depth >= self.margins().iir_depth,
        )
    }

    /// The plies to add to a node that was reduced before its evaluation was known.
    #[inline(always)]
    pub fn hindsight_adjustment(&self, last_move_cost: Option<i32>) -> Depth {
        let margins = self.margins();
        let reduction = Depth::from(self.stack[self.ply - 1].reduction);
        match last_move_cost {
            Some(cost) if cost < 0 => Depth::from(reduction >= margins.hindsight_extension_plies),
            Some(cost) if cost > margins.hindsight_cost => {
                -Depth::from(reduction >= margins.hindsight_reduction_plies)
            }
            _ => 0,
        }
    }

    /// LMR: the plies to take off the move just made, more the later it comes and the less it
    /// promises.
    #[inline(always)]
    pub fn late_move_reduction(&self, node: &Node, alpha: Score, candidate: Candidate) -> Depth {
        let margins = self.margins();
        if !self.uses(Technique::LateMoveReductions) || node.depth < margins.lmr_depth {
            return 0;
        }
        let parent = &self.stack[self.ply - 1];
        let history =
            parent.quiet_move.map_or(0, |index| self.history.score::<G>(index, &parent.keys));
        let shortfall = node.estimate.map_or(0, |estimate| alpha - estimate);
        let when = |applies: bool, amount: i32| if applies { amount } else { 0 };
        let reduction = by_lateness(margins, node.depth, candidate.index)
            + margins.lmr_for_shortfall * shortfall.clamp(-MOST_SURPLUS, MOST_SHORTFALL)
            + when(node.node_type == NodeType::Cut, margins.lmr_at_cut_node)
            + when(candidate.is_quiet && node.hash_move_captures, margins.lmr_beside_capture)
            + when(!node.improving, margins.lmr_not_improving)
            + when(self.stack[self.ply].cutoffs > FEW_CUTOFFS, margins.lmr_after_cutoffs)
            - when(node.node_type == NodeType::Pv, margins.lmr_less_on_pv)
            - when(node.tt_pv, margins.lmr_less_on_tt_pv)
            - when(self.position.in_check(), margins.lmr_less_for_check)
            - when(!candidate.is_quiet, margins.lmr_less_for_capture)
            - margins.lmr_less_for_history * history / QuietHistory::LIMIT
            - margins.lmr_less_for_correction * parent.correction.abs();
        reduction / PLY
    }
}
