//! The window through which a laboratory watches the search, and tries ideas on it.

use super::{Report, TreeEvent};
use crate::{Game, Move, Score};

/// Watches the main thread, and may forbid its passes. Every method does nothing by default, so
/// `()`, the observer of play, compiles to no code at all.
pub trait Observer<G: Game> {
    /// The search steps down from `ply` by a move, or by a pass.
    #[inline(always)]
    fn step(&mut self, _ply: usize, _mv: Option<Move>) {}

    /// A pass was searched.
    #[inline(always)]
    fn pass(&mut self, _pass: Pass) {}

    /// An iteration is complete.
    fn iteration(&mut self, _report: &Report) {}

    /// Whether a pass that the guard allows may be tried.
    #[inline(always)]
    fn allows_pass(&self, _position: &G) -> bool {
        true
    }

    /// The quiet move `mv` cut off a search of `depth`.
    #[doc(hidden)]
    #[inline(always)]
    fn refutation(&mut self, _position: &G, _mv: Move, _depth: u32) {}

    /// A score from -16384 to 16384 by which to order a quiet move, in place of its history.
    #[doc(hidden)]
    #[inline(always)]
    fn quiet_score(&self, _position: &G, _mv: Move) -> Option<i32> {
        None
    }

    /// One more stroke of the whole tree.
    #[doc(hidden)]
    #[inline(always)]
    fn trace(&mut self, _event: TreeEvent) {}
}

impl<G: Game> Observer<G> for () {}

/// Any observer behind one type, so that all of the laboratory's share one copy of the search.
pub struct AnyObserver<'a, G>(pub &'a mut dyn Observer<G>);

impl<G: Game> Observer<G> for AnyObserver<'_, G> {
    fn step(&mut self, ply: usize, mv: Option<Move>) {
        self.0.step(ply, mv);
    }

    fn pass(&mut self, pass: Pass) {
        self.0.pass(pass);
    }

    fn iteration(&mut self, report: &Report) {
        self.0.iteration(report);
    }

    fn allows_pass(&self, position: &G) -> bool {
        self.0.allows_pass(position)
    }

    fn refutation(&mut self, position: &G, mv: Move, depth: u32) {
        self.0.refutation(position, mv, depth);
    }

    fn quiet_score(&self, position: &G, mv: Move) -> Option<i32> {
        self.0.quiet_score(position, mv)
    }

    fn trace(&mut self, event: TreeEvent) {
        self.0.trace(event);
    }
}

/// A null move that was tried.
#[doc(alias = "null move")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pass {
    /// The distance of its node from the root.
    pub ply: usize,
    /// The depth that the node was to be searched to.
    pub depth: u32,
    /// The score that the node had to reach.
    pub beta: Score,
    /// Whether it answered a pass: the second half of a double null move.
    pub is_reply: bool,
    /// What came of it.
    pub outcome: PassOutcome,
}

/// What came of a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PassOutcome {
    /// It did not reach beta.
    Failed,
    /// It did, but verification did not.
    Refuted,
    /// The node was cut off.
    Cut,
}
