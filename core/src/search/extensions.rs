//! Spending more depth on the moves that a line depends on.

use std::ops::ControlFlow;

use super::node::{Candidate, Node, NodeType};
use super::time_manager::Stopped;
use super::window::Window;
use super::worker::Worker;
use super::{Bound, Depth, Entry, Observer, Technique, Visit};
use crate::{Evaluator, Game, Score};

impl<G: Game, E: Evaluator<G>, O: Observer<G>> Worker<'_, G, E, O> {
    /// The plies to add for the move just made. Checks have few answers, so they are cheap to follow.
    #[inline(always)]
    pub fn extension(&self, node: &Node, candidate: Candidate) -> Depth {
        if node.hash_extension != 0 && node.hash_move == Some(candidate.mv) {
            return node.hash_extension;
        }
        Depth::from(
            self.uses(Technique::CheckExtension)
                && self.position.in_check()
                && (candidate.index as i32) < self.margins().extended_moves
                && self.may_extend(),
        )
    }

    /// The plies to add to the re-search of a move that has beaten alpha by a `surplus` in spite of its `reduction`.
    #[inline(always)]
    pub fn research_adjustment(&self, surplus: i32, reduction: Depth) -> Depth {
        Depth::from(surplus > self.margins().deeper_research_margin && self.may_extend())
            - Depth::from(surplus < self.margins().shallower_research_margin && reduction > 1)
    }

    /// A run of extensions must not grow without end.
    #[inline(always)]
    fn may_extend(&self) -> bool {
        (self.ply as Depth) < self.margins().extension_reach * self.root_depth
    }

    /// Searches a node without its hash move, at half the depth. If no other move comes near, the
    /// hash move is singular, and gets more plies. If another reaches beta too, the node is cut off
    /// (multi-cut).
    #[inline(always)]
    pub fn singular_extension(
        &mut self,
        node: &Node,
        entry: Option<Entry>,
    ) -> Result<ControlFlow<Score, Depth>, Stopped> {
        let margins = *self.margins();
        let is_due = node.depth >= margins.singular_depth
            && self.uses(Technique::Singular)
            && self.may_extend();
        let Some(entry) = entry.filter(|entry| {
            is_due
                && entry.best_move.is_some()
                && entry.bound != Bound::Upper
                && !entry.score.is_decisive()
                && Depth::from(entry.depth) >= node.depth - margins.singular_staleness
        }) else {
            return Ok(ControlFlow::Continue(0));
        };
        let bar = entry.score - margins.singular_percent * node.depth / 100;
        let others = Node {
            node_type: if node.node_type == NodeType::Cut { NodeType::Cut } else { NodeType::All },
            window: Window::above(bar - 1),
            depth: node.depth / 2,
            hash_move: None,
            excluded: entry.best_move,
            ..*node
        };
        let rival = self.search_again(Visit::Singular, &others)?;
        let is_pv = node.node_type == NodeType::Pv;
        Ok(if rival < bar {
            ControlFlow::Continue(
                1 + Depth::from(!is_pv && rival < bar - margins.double_extension_margin),
            )
        } else if bar >= node.window.beta && !is_pv {
            ControlFlow::Break(bar)
        } else if entry.score >= node.window.beta || node.node_type == NodeType::Cut {
            ControlFlow::Continue(-margins.negative_extension)
        } else {
            ControlFlow::Continue(0)
        })
    }
}
