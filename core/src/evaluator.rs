//! The seam between the search and its judgement of quiet positions.

use crate::{Change, Game, Score};

/// Estimates positions, and follows the search from move to move so as to do it cheaply.
pub trait Evaluator<G: Game>: Clone + Send + Sync {
    /// Starts afresh at `position`.
    fn reset(&mut self, position: &G);

    /// Follows a move. A pass changes no piece, and is not reported.
    fn push(&mut self, change: &Change);

    /// Takes back the last [`push`](Self::push).
    fn pop(&mut self);

    /// The worth to the side to move of `position`, the one that the pushes have led to.
    fn evaluate(&mut self, position: &G) -> Score;

    /// Says that moves are about to be tried from `position`, which may not have been evaluated.
    /// Work that was put off is best done now, once for them all.
    #[inline(always)]
    fn catch_up(&mut self, _position: &G) {}

    /// The worth of a position that has not been followed.
    fn evaluate_afresh(&mut self, position: &G) -> Score {
        self.reset(position);
        self.evaluate(position)
    }
}
