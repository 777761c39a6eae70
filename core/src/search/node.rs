//! The main search: what happens at one node of the tree.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::endings::Ruling;
use super::move_picker::{MovePicker, Quiets};
use super::quiet_history::HistoryIndex;
use super::window::Window;
use super::worker::{Searched, Worker};
use super::{Depth, Entry, Exit, Observer, Technique, TreeEvent, Visit};
use crate::{Evaluator, Game, Move, Score, cpu};

/// Only this many of the quiet moves that failed before a refutation lose history.
const MAX_FAILED_QUIETS: usize = 32;

/// Knuth and Moore's node types: what a node is expected to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NodeType {
    /// Lie on the principal variation, and get an exact score.
    Pv,
    /// Refute the move before it.
    Cut,
    /// Find that none of its moves is good enough.
    All,
}

impl NodeType {
    /// The type of the node after this one's first move.
    #[inline(always)]
    pub fn of_first_child(self) -> Self {
        match self {
            Self::Pv => Self::Pv,
            Self::Cut => Self::All,
            Self::All => Self::Cut,
        }
    }
}

/// What is known of a node before its moves are searched.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub node_type: NodeType,
    pub window: Window,
    pub depth: Depth,
    pub hash_move: Option<Move>,
    pub hash_move_captures: bool,
    /// The plies that the hash move gains or loses.
    pub hash_extension: Depth,
    /// A move to search the node without.
    pub excluded: Option<Move>,
    /// The best guess at the score without searching; `None` in check.
    pub estimate: Option<Score>,
    /// Whether the side to move stands better than on its last turn.
    pub improving: bool,
    /// Whether the position lies on the principal variation, or has done.
    pub tt_pv: bool,
    /// Whether its score must be kept from other paths to the position.
    pub depends_on_path: bool,
}

/// A move with its place in a node's order.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub mv: Move,
    /// How many moves came before it.
    pub index: usize,
    pub is_quiet: bool,
}

impl<G: Game, E: Evaluator<G>, O: Observer<G>> Worker<'_, G, E, O> {
    /// The score of the position after `depth` plies. Outside `window` it is only a bound.
    #[inline(always)]
    pub fn search(&mut self, node_type: NodeType, window: Window, depth: Depth) -> Searched {
        if depth <= 0 {
            return self.quiesce(node_type, window, 0);
        }
        cpu::tuned(
            #[inline(always)]
            || {
                self.visit(
                    Visit::Search,
                    window,
                    depth,
                    #[inline(always)]
                    |this| this.search_node(node_type, window, depth),
                )
            },
        )
    }

    #[inline(always)]
    fn search_node(&mut self, node_type: NodeType, mut window: Window, depth: Depth) -> Searched {
        // The rules come before the transposition table, which knows nothing of the path.
        match self.ruling(false) {
            Ruling::Final(score) => return self.exit(Exit::Ruling, score),
            Ruling::Offending => return self.search_offence(node_type, window, depth),
            Ruling::Open => {}
        }
        if self.uses(Technique::MateDistance) {
            window.alpha = window.alpha.max(-Score::mate_in(self.ply));
            window.beta = window.beta.min(Score::mate_in(self.ply + 1));
            if window.alpha >= window.beta {
                return self.exit(Exit::MateDistance, window.alpha);
            }
        }
        // The evaluation comes first, to give the entry time to arrive in the cache.
        self.static_eval();
        let entry = self.probe();
        if node_type != NodeType::Pv
            && let Some(score) = self.tt_cutoff(entry, window, depth)
        {
            return self.exit(Exit::HashCutoff, score);
        }

        let last_move_cost = self.cost_of_last_move();
        let depth = (depth + self.hindsight_adjustment(last_move_cost)).max(1);
        let mut node = self.describe_node(node_type, window, depth, entry);
        if let Some(estimate) = node.estimate {
            if self.prunes_by_reverse_futility(&node, estimate, last_move_cost) {
                // The lead is unproved, so only half of it is claimed.
                return self
                    .exit(Exit::ReverseFutility, window.beta + (estimate - window.beta) / 2);
            }
            if let Some(score) = self.razor(&node, estimate)? {
                return self.exit(Exit::Razoring, score);
            }
            if let Some(score) = self.try_null_move(&node, estimate)? {
                return self.exit(Exit::NullMove, score);
            }
            if let Some(score) = self.probcut(&node, entry)? {
                return self.exit(Exit::ProbCut, score);
            }
        }
        node.depth -= self.internal_iterative_reduction(&node);
        match self.singular_extension(&node, entry)? {
            ControlFlow::Break(score) => self.exit(Exit::MultiCut, score),
            ControlFlow::Continue(hash_extension) => {
                self.search_moves(&Node { hash_extension, ..node })
            }
        }
    }

    /// Searches a node that is [`Ruling::Offending`], even beyond the horizon.
    #[cold]
    pub fn search_offence(
        &mut self,
        node_type: NodeType,
        window: Window,
        depth: Depth,
    ) -> Searched {
        self.static_eval();
        let node = self.describe_node(node_type, window, depth, self.probe());
        self.search_moves(&Node { depends_on_path: true, ..node })
    }

    #[inline(always)]
    pub fn describe_node(
        &mut self,
        node_type: NodeType,
        window: Window,
        depth: Depth,
        entry: Option<Entry>,
    ) -> Node {
        let eval = self.top().eval;
        // Killers are for siblings, so this node's children start without any.
        self.stack[self.ply + 1].killers = [None; 2];
        self.stack[self.ply + 2].cutoffs = 0;
        let last_turn = self.ply.checked_sub(2).and_then(|ply| self.stack[ply].eval);
        let hash_move = self.hash_move(entry);
        Node {
            node_type,
            window,
            depth,
            hash_move,
            hash_move_captures: hash_move.is_some_and(|mv| self.position.gain(mv) > 0),
            hash_extension: 0,
            excluded: None,
            depends_on_path: false,
            estimate: eval.map(|eval| self.refine(eval, entry)),
            improving: eval > last_turn || !self.uses(Technique::Improving),
            tt_pv: node_type == NodeType::Pv || entry.is_some_and(|entry| entry.tt_pv),
        }
    }

    #[inline(always)]
    pub fn candidate(&self, mv: Move, index: usize) -> Candidate {
        Candidate { mv, index, is_quiet: self.position.gain(mv) == 0 }
    }

    /// Searches a node's moves, best first, until one cuts off.
    #[inline(always)]
    pub fn search_moves(&mut self, node: &Node) -> Searched {
        cpu::tuned(
            #[inline(always)]
            || self.move_loop(node),
        )
    }

    /// Searches the moves of a node that is already being searched, to answer a question about it.
    #[inline(always)]
    pub fn search_again(&mut self, visit: Visit, node: &Node) -> Searched {
        self.visit(visit, node.window, node.depth, |this| this.search_moves(node))
    }

    #[inline(always)]
    fn move_loop(&mut self, node: &Node) -> Searched {
        let killers = self.top().killers;
        let mut picker =
            MovePicker::new(self.settings.techniques, node.hash_move, killers, Quiets::All);
        let mut failed_quiets: SmallVec<[Move; MAX_FAILED_QUIETS]> = SmallVec::new();
        let (mut window, mut best, mut best_move) = (node.window, -Score::INFINITE, None);
        let mut moves: usize = 0;

        while let Some(mv) = picker.next(self) {
            if node.excluded == Some(mv) {
                continue;
            }
            let candidate = self.candidate(mv, moves);
            moves += 1;
            self.prefetch_after(mv);
            // Until some move avoids defeat, none may be skipped.
            if !best.is_loss() && self.prunes(node, window.alpha, candidate, &mut picker) {
                self.trace(TreeEvent::Prune(mv));
                continue;
            }
            let score = self.search_move(node, window, candidate)?;
            best = best.max(score);
            if score > window.alpha {
                (window.alpha, best_move) = (score, Some(mv));
                if node.node_type == NodeType::Pv || score < window.beta {
                    self.pv.extend(self.ply, mv);
                }
            }
            if score >= window.beta {
                self.top().cutoffs = self.top().cutoffs.saturating_add(1);
                if candidate.is_quiet {
                    self.update_quiet_histories(mv, &failed_quiets, node.depth);
                }
                break;
            }
            if candidate.is_quiet && failed_quiets.len() < MAX_FAILED_QUIETS {
                failed_quiets.push(mv);
            }
        }

        if node.excluded.is_some() {
            return Ok(best);
        }
        if moves == 0 {
            return self.exit(Exit::Ruling, self.score_without_moves());
        }
        if node.depends_on_path {
            return Ok(best);
        }
        if best_move.is_none() && node.node_type == NodeType::Cut {
            self.reward_prior_move(node.depth);
        }
        self.update_correction_history(node, best, best_move);
        self.store(node.window, node.depth, best, best_move);
        Ok(best)
    }

    /// Searches one move, by the cheapest means that settle whether it is better than `alpha`.
    #[inline(always)]
    pub fn search_move(&mut self, node: &Node, window: Window, candidate: Candidate) -> Searched {
        self.top().quiet_move =
            candidate.is_quiet.then(|| HistoryIndex::new(&self.position, candidate.mv));
        self.make(candidate.mv)?;
        let depth = node.depth - 1 + self.extension(node, candidate);
        let score = if candidate.index == 0 {
            -self.search(node.node_type.of_first_child(), window.flipped(), depth)?
        } else {
            let reduction = self.late_move_reduction(node, window.alpha, candidate).min(depth - 1);
            self.search_later_move(node.node_type, window, depth, reduction)?
        };
        self.unmake();
        Ok(score)
    }

    /// A later move is probably worse. It earns the full depth, then the full window, only by
    /// beating `alpha` without them.
    #[inline(always)]
    fn search_later_move(
        &mut self,
        node_type: NodeType,
        window: Window,
        mut depth: Depth,
        reduction: Depth,
    ) -> Searched {
        let scout = Window::above(window.alpha).flipped();
        if reduction > 0 {
            self.stack[self.ply - 1].reduction = reduction as u8;
            let score = -self.search(NodeType::Cut, scout, depth - reduction)?;
            self.stack[self.ply - 1].reduction = 0;
            if score <= window.alpha {
                return Ok(score);
            }
            depth += self.research_adjustment(score - window.alpha, reduction);
        }
        let child = if node_type == NodeType::Cut { NodeType::All } else { NodeType::Cut };
        if !self.uses(Technique::PrincipalVariation) {
            return Ok(-self.search(child, window.flipped(), depth)?);
        }
        let score = -self.search(child, scout, depth)?;
        if node_type == NodeType::Pv && score > window.alpha {
            return Ok(-self.search(NodeType::Pv, window.flipped(), depth)?);
        }
        Ok(score)
    }
}
