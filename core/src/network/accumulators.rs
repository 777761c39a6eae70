//! The accumulators (hidden layers) along the line being searched, brought up to date only when one is needed.

use std::sync::Arc;

use super::difference::{Difference, Snapshot};
use super::lanes::{self, Lanes};
use super::{InputTable, Inputs, Network, Perspective, output_bucket};
use crate::bitboard::Bitboard;
use crate::model::ModelError;
use crate::{Change, Evaluator, Score, Side};

/// Room for this many plies is set aside at once, so that a search does not allocate.
const USUAL_PLIES: usize = 128;

/// A position on the line.
#[derive(Clone, Copy)]
struct Step {
    /// What led to it.
    change: Change,
    /// Each side's perspective, once the accumulators have been worked out.
    perspectives: Option<[Perspective; 2]>,
}

/// Accumulators, with the positions that they stand for.
#[derive(Clone, Default)]
struct Store {
    snapshots: Vec<Snapshot>,
    values: Vec<Lanes>,
}

/// The network evaluator.
#[derive(Clone)]
pub(crate) struct Accumulators {
    network: Arc<Network>,
    table: &'static InputTable,
    steps: Vec<Step>,
    /// For each step, one snapshot and both sides' accumulators.
    line: Store,
    /// The refresh cache (Finny table): for each perspective, the last position that was turned to
    /// it. That is nearer to the next one than an empty board is.
    cache: Store,
    difference: Difference,
}

impl Accumulators {
    /// Fails if the network has other inputs than the game.
    pub fn new<G: Inputs>(network: Arc<Network>) -> Result<Self, ModelError> {
        network.check::<G>()?;
        Ok(Self {
            difference: Difference::new(G::input_table(), &network),
            network,
            table: G::input_table(),
            steps: Vec::new(),
            line: Store::default(),
            cache: Store::default(),
        })
    }

    /// Works out the last step's accumulators, from those of the latest step that has any.
    #[inline(always)]
    fn update<G: Inputs>(&mut self, position: &G) {
        let (network, last) = (&*self.network, self.steps.len() - 1);
        let length = network.biases.len();
        if self.line.snapshots.len() <= last {
            self.line.snapshots.resize_with(last + 1, Snapshot::default);
            self.line.values.resize(2 * (last + 1) * length, Lanes::default());
        }
        let view = |side: Side| Perspective::new(position, side, network.has_king_buckets());
        let views = [view(Side::First), view(Side::Second)];
        self.line.snapshots[last].take(position, self.difference.has_threats());

        let known = self.steps.iter().rposition(|step| step.perspectives.is_some());
        let old_views = known.and_then(|known| self.steps[known].perspectives);
        let follows = [0, 1].map(|side| old_views.is_some_and(|old| old[side] == views[side]));
        if let Some(known) = known {
            let mut changed = Bitboard::<G::Layout>::EMPTY;
            for step in &self.steps[known + 1..] {
                for (_, square) in
                    [step.change.lifted, step.change.placed].into_iter().flatten().flatten()
                {
                    changed |= Bitboard::of(square);
                }
            }
            let snapshots = [&self.line.snapshots[known], &self.line.snapshots[last]];
            self.difference.find::<G>(snapshots, changed, views, self.table, network);
            let (earlier, after) = self.line.values.split_at_mut(2 * last * length);
            for side in (0..2).filter(|&side| follows[side]) {
                let before = &earlier[(2 * known + side) * length..][..length];
                let after = &mut after[side * length..][..length];
                lanes::update(after, before, &network.weights, self.difference.inputs(side));
            }
        }
        for side in (0..2).filter(|&side| !follows[side]) {
            crate::tuned(
                #[inline(always)]
                || self.refresh::<G>(side, views[side]),
            );
        }
        self.steps[last].perspectives = Some(views);
    }

    /// Works out a side's last accumulator from the cache.
    #[inline(always)]
    fn refresh<G: Inputs>(&mut self, side: usize, view: Perspective) {
        let (network, last) = (&*self.network, self.steps.len() - 1);
        let length = network.biases.len();
        while self.cache.snapshots.len() <= view.index() {
            self.cache.snapshots.push(Snapshot::default());
            self.cache.values.extend_from_slice(&network.biases);
        }
        let (old, new) = (&mut self.cache.snapshots[view.index()], &self.line.snapshots[last]);
        let changed = old.squares_unlike::<G>(new);
        self.difference.find::<G>([old, new], changed, [view; 2], self.table, network);
        let cached = &mut self.cache.values[view.index() * length..][..length];
        let after = &mut self.line.values[(2 * last + side) * length..][..length];
        lanes::update(after, cached, &network.weights, self.difference.inputs(side));
        cached.copy_from_slice(after);
        old.clone_from(new);
    }
}

impl<G: Inputs> Evaluator<G> for Accumulators {
    fn reset(&mut self, _: &G) {
        self.steps.clear();
        self.steps.reserve(USUAL_PLIES);
        self.steps.push(Step { change: Change::default(), perspectives: None });
        self.line.snapshots.clear();
        self.line.snapshots.reserve(USUAL_PLIES);
        self.line.values.clear();
        self.line.values.reserve(USUAL_PLIES * 2 * self.network.biases.len());
    }

    #[inline(always)]
    fn push(&mut self, change: &Change) {
        self.steps.push(Step { change: *change, perspectives: None });
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.steps.pop();
    }

    #[inline(always)]
    fn catch_up(&mut self, position: &G) {
        if self.steps.last().is_some_and(|step| step.perspectives.is_none()) {
            crate::vectorised(
                #[inline(always)]
                || self.update(position),
            );
        }
    }

    #[inline(always)]
    fn evaluate(&mut self, position: &G) -> Score {
        self.catch_up(position);
        let (steps, length) = (self.steps.len(), self.network.biases.len());
        let of =
            |side: Side| &self.line.values[(2 * (steps - 1) + side.index()) * length..][..length];
        let (us, pieces) = (position.side_to_move(), position.board().occupied().len());
        Score::estimate(self.network.output(output_bucket(pieces as usize), of(us), of(!us)))
    }
}
