//! One iteration at the root: aspiration windows and several best lines.

use std::cmp::Reverse;
use std::time::Duration;

use super::node::NodeType;
use super::root_moves::RootMove;
use super::time_manager::Stopped;
use super::window::Window;
use super::worker::{Searched, Worker, probed_pieces};
use super::{Depth, Line, Observer, Progress, Technique, Visit};
use crate::{Evaluator, Game, Score};

/// Before this, news of each root move would only be noise.
const EXAMINING_AFTER: Duration = Duration::from_secs(3);
/// How a move that forfeits is ranked. A mate, after all, the opponent still has to find.
const WORSE_THAN_MATE: Score = Score::from_raw(-Score::mate_in(1).raw());

pub(super) type Listener<'a> = &'a mut dyn FnMut(Progress<'_>);

impl<G: Game, E: Evaluator<G>, O: Observer<G>> Worker<'_, G, E, O> {
    pub fn wanted_lines(&self) -> usize {
        self.settings.lines.max(1)
    }

    /// One iteration: finds the best move, then the best of the others, for as many lines as wanted.
    pub fn iterate(
        &mut self,
        moves: &mut [RootMove],
        depth: u32,
        last: &[Line],
        progress: Listener<'_>,
    ) -> Result<(), Stopped> {
        self.root_depth = depth as Depth;
        if !self.uses(Technique::HashMove) {
            moves.sort_by_key(|root_move| root_move.first_place);
        }
        for settled in 0..self.wanted_lines().min(moves.len()) {
            let rank = moves[settled].rank();
            let end = moves.partition_point(|root_move| root_move.rank() >= rank);
            let expected =
                last.get(settled).map(|line| line.score).filter(|_| self.ranks.is_empty());
            self.aspiration_search(&mut moves[..end], settled, expected, progress)?;
            self.complete_line(&mut moves[settled]);
            moves[..=settled].sort_by_key(|root_move| Reverse((root_move.rank(), root_move.score)));
        }
        Ok(())
    }

    /// Searches with a narrow window around the `expected` score, and widens it until it holds.
    fn aspiration_search(
        &mut self,
        moves: &mut [RootMove],
        settled: usize,
        expected: Option<Score>,
        progress: Listener<'_>,
    ) -> Result<(), Stopped> {
        let mut width = self.margins().aspiration_window;
        let aspires =
            self.uses(Technique::Aspiration) && self.root_depth >= self.margins().aspiration_depth;
        let around = |score: Score, width: i32| match score.is_decisive() {
            true => Window::FULL,
            false => Window {
                alpha: (score - width).max(Window::FULL.alpha),
                beta: (score + width).min(Window::FULL.beta),
            },
        };
        let mut window =
            expected.filter(|_| aspires).map_or(Window::FULL, |score| around(score, width));
        let mut depth = self.root_depth;
        loop {
            let score = self.visit(Visit::Search, window, depth, |this| {
                this.search_root(moves, settled, window, depth, progress)
            })?;
            width += width * self.margins().aspiration_percent / 100 + 1;
            if score <= window.alpha {
                (window.alpha, depth) = (around(score, width).alpha, self.root_depth);
            } else if score >= window.beta {
                window.beta = around(score, width).beta;
                // The move is good at any rate, and how good can be found out more cheaply.
                if self.uses(Technique::LateMoveReductions) && !score.is_decisive() {
                    depth = (depth - 1)
                        .max(self.root_depth - self.margins().aspiration_reduction)
                        .max(1);
                }
            } else {
                return Ok(());
            }
        }
    }

    /// Searches the moves after the `settled` ones, and brings the best to their front.
    fn search_root(
        &mut self,
        moves: &mut [RootMove],
        settled: usize,
        mut window: Window,
        depth: Depth,
        progress: Listener<'_>,
    ) -> Searched {
        self.static_eval();
        let node = self.describe_node(NodeType::Pv, window, depth, None);
        self.stack[1].cutoffs = 0;
        let moves = &mut moves[settled..];
        let mut best = -Score::INFINITE;
        for index in 0..moves.len() {
            let mv = moves[index].mv;
            if self.time.has_run_for(EXAMINING_AFTER) {
                progress(Progress::Examining {
                    depth: self.root_depth as u32,
                    mv,
                    number: settled + index + 1,
                });
            }
            let keeps_probing = moves[index].ranked.as_ref().is_none_or(|it| it.keeps_probing);
            self.probed_pieces = probed_pieces(self.endgames.filter(|_| keeps_probing));
            let nodes_before = self.time.nodes;
            let mut score = match self.uses(Technique::AlphaBeta) {
                true => self.search_move(&node, window, self.candidate(mv, index))?,
                false => self.minimax_move(mv, node.depth)?,
            };
            if score > window.alpha && self.forfeits(&moves[index]) {
                score = WORSE_THAN_MATE;
                self.pv.clear(1);
            }
            best = best.max(score);

            let root_move = &mut moves[index];
            root_move.nodes += self.time.nodes - nodes_before;
            root_move.score = (score > window.alpha).then_some(score);
            if score > window.alpha {
                root_move.is_lower_bound = score >= window.beta;
                if !root_move.is_solved() {
                    root_move.pv_tail.splice(.., self.pv.starting_at(1));
                }
                moves[..=index].rotate_right(1);
                window.alpha = score;
            }
            if score >= window.beta {
                break;
            }
        }
        if settled == 0 && self.candidates.is_none() && best != WORSE_THAN_MATE {
            self.store(node.window, node.depth, best, Some(moves[0].mv));
        }
        Ok(best)
    }
}
