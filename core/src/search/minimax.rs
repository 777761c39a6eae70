//! The search without alpha-beta: what all the rest is measured against.

use super::endings::Ruling;
use super::node::NodeType;
use super::window::Window;
use super::worker::{Searched, Worker};
use super::{Depth, Exit, Observer, Visit};
use crate::{Evaluator, Game, Move};

impl<G: Game, E: Evaluator<G>, O: Observer<G>> Worker<'_, G, E, O> {
    /// The exact score of `mv`, with every move searched to `depth`.
    pub fn minimax_move(&mut self, mv: Move, depth: Depth) -> Searched {
        self.make(mv)?;
        let score = -self.minimax(depth - 1)?;
        self.unmake();
        Ok(score)
    }

    fn minimax(&mut self, depth: Depth) -> Searched {
        if depth == 0 {
            return self.quiesce(NodeType::Pv, Window::FULL, 0);
        }
        self.visit(Visit::Search, Window::FULL, depth, |this| this.minimax_node(depth))
    }

    fn minimax_node(&mut self, depth: Depth) -> Searched {
        if let Ruling::Final(score) = self.ruling(false) {
            return self.exit(Exit::Ruling, score);
        }
        let mut best = None;
        for mv in self.position.legal_moves() {
            let score = Some(self.minimax_move(mv, depth)?);
            if score > best {
                best = score;
                self.pv.extend(self.ply, mv);
            }
        }
        Ok(best.unwrap_or_else(|| self.score_without_moves()))
    }
}
