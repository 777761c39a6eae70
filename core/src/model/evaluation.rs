//! Every kind of model behind one type, so that the search is compiled once for each game.

use super::Trained;
use crate::linear::{Features, Linear};
use crate::network::{Accumulators, Inputs};
use crate::search::{Memory, Report, Search};
use crate::{Change, Evaluator, Score};

/// The evaluator of a [`Model`](super::Model).
#[derive(Clone)]
pub struct Evaluation<G> {
    pub(super) linear: Option<Linear<G>>,
    pub(super) network: Option<Accumulators>,
}

impl<G> From<Linear<G>> for Evaluation<G> {
    fn from(linear: Linear<G>) -> Self {
        Self { linear: Some(linear), network: None }
    }
}

impl<G: Trained> Search<'_, G, Evaluation<G>> {
    /// [`run`](Self::run) by the one copy of the search that the game's crate holds.
    #[doc(hidden)]
    pub fn run_precompiled(self, memory: &mut Memory) -> Report {
        G::run_search(self, memory, &mut |_| ())
    }
}

/// Calls a method on each part that is there.
macro_rules! each_part {
    ($self:ident, |$part:ident| $call:expr) => {{
        if let Some($part) = &mut $self.linear {
            $call;
        }
        if let Some($part) = &mut $self.network {
            $call;
        }
    }};
}

impl<G: Features + Inputs> Evaluator<G> for Evaluation<G> {
    fn reset(&mut self, position: &G) {
        each_part!(self, |part| part.reset(position));
    }

    #[inline(always)]
    fn push(&mut self, change: &Change) {
        each_part!(self, |part| Evaluator::<G>::push(part, change));
    }

    #[inline(always)]
    fn pop(&mut self) {
        each_part!(self, |part| Evaluator::<G>::pop(part));
    }

    #[inline(always)]
    fn catch_up(&mut self, position: &G) {
        each_part!(self, |part| part.catch_up(position));
    }

    #[inline(always)]
    fn evaluate(&mut self, position: &G) -> Score {
        let mut sum = 0;
        each_part!(self, |part| sum += part.evaluate(position) - Score::DRAW);
        Score::estimate(sum)
    }
}
