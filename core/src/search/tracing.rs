//! Telling an observer the shape of the tree. In play all of this compiles to nothing.

use super::window::Window;
use super::worker::{Searched, Worker};
use super::{Depth, Observer};
use crate::{Evaluator, Game, Move, Score};

/// What happens in the tree. Each `Enter` has a `Leave`, unless the search is broken off.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the names are the usual ones")]
pub enum TreeEvent {
    Enter {
        visit: Visit,
        ply: usize,
        alpha: Score,
        beta: Score,
        depth: i32,
    },
    /// The node has skipped a move.
    Prune(Move),
    /// The node is about to be left for another reason than what its moves scored.
    Exit(Exit),
    Leave(Score),
}

/// Why a position is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    /// In the ordinary way.
    Search,
    /// Beyond the horizon, or for razoring.
    Quiescence,
    /// Again, to see whether the real moves bear out a pass.
    Verification,
    /// Again, without its hash move.
    Singular,
}

/// How a node gets its score without a full search of its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names are those of the techniques")]
pub enum Exit {
    /// The game is over, or a table knows its result.
    Ruling,
    MateDistance,
    HashCutoff,
    ReverseFutility,
    Razoring,
    NullMove,
    ProbCut,
    MultiCut,
    StandPat,
    Horizon,
}

impl<G: Game, E: Evaluator<G>, O: Observer<G>> Worker<'_, G, E, O> {
    #[inline(always)]
    pub fn trace(&mut self, event: TreeEvent) {
        if let Some(observer) = &mut self.observer {
            observer.trace(event);
        }
    }

    /// Runs a `search` of the present position as one node of the tree.
    #[inline(always)]
    pub fn visit(
        &mut self,
        visit: Visit,
        Window { alpha, beta }: Window,
        depth: Depth,
        search: impl FnOnce(&mut Self) -> Searched,
    ) -> Searched {
        self.trace(TreeEvent::Enter { visit, ply: self.ply, alpha, beta, depth });
        let score = search(self)?;
        self.trace(TreeEvent::Leave(score));
        Ok(score)
    }

    #[inline(always)]
    pub fn exit(&mut self, exit: Exit, score: Score) -> Searched {
        self.trace(TreeEvent::Exit(exit));
        Ok(score)
    }
}
