//! The accumulators (hidden layers) along the line being searched, brought up to date only when one is needed.

use std::sync::Arc;

use super::lanes::{self, Lanes};
use super::{InputTable, Inputs, Network, Perspective, output_bucket};
use crate::{Change, Evaluator, Piece, Score, Side, Square};

/// Room for this many plies is set aside at once, so that a search does not allocate.
const USUAL_PLIES: usize = 128;

/// A position on the line.
#[derive(Clone, Copy)]
struct Step {
    /// What led to it.
    change: Change,
    pieces: u8,
    /// The perspective that each side's accumulator has been worked out in, if it has.
    perspectives: [Option<Perspective>; 2],
}

/// The network evaluator.
#[derive(Clone)]
pub(crate) struct Accumulators {
    network: Arc<Network>,
    table: Arc<InputTable>,
    steps: Vec<Step>,
    /// For each side, an accumulator for each step.
    values: [Vec<Lanes>; 2],
}

impl Accumulators {
    /// `None` if the network has other inputs than the game.
    pub fn new<G: Inputs>(network: Arc<Network>) -> Option<Self> {
        let table = Arc::new(InputTable::new::<G>());
        let fits = table.inputs().len() == network.inputs();
        fits.then(|| Self { network, table, steps: Vec::new(), values: Default::default() })
    }

    /// Works out a side's accumulator for the last step, from the latest one that is known.
    #[inline(always)]
    fn update_lazily<G: Inputs>(&mut self, position: &G, side: Side) {
        let perspective = Perspective::new::<G>(side, position.king_square(side).file());
        let known = self.steps.iter().rposition(|step| step.perspectives[side.index()].is_some());
        match known
            .filter(|&known| self.steps[known].perspectives[side.index()] == Some(perspective))
        {
            Some(known) => {
                for step in known + 1..self.steps.len() {
                    self.follow(step, side, perspective);
                }
            }
            None => self.refresh(position, side, perspective),
        }
    }

    #[inline(always)]
    fn follow(&mut self, step: usize, side: Side, perspective: Perspective) {
        let (network, table, length) = (&*self.network, &*self.table, self.network.biases.len());
        let (before, after) =
            self.values[side.index()][(step - 1) * length..][..2 * length].split_at_mut(length);
        let row = |(piece, square): (Piece, Square)| {
            network.row(table.number(perspective, piece, square))
        };
        let Change { lifted, placed } = self.steps[step].change;
        match (placed, lifted) {
            ([Some(a), None], [Some(b), None]) => lanes::update(after, before, [row(a)], [row(b)]),
            ([Some(a), None], [Some(b), Some(c)]) => {
                lanes::update(after, before, [row(a)], [row(b), row(c)])
            }
            _ => {
                let rows = |entries: [Option<_>; 2]| entries.map(|entry| entry.map(row));
                unusual_update(after, before, rows(placed), rows(lifted));
            }
        }
        self.steps[step].perspectives[side.index()] = Some(perspective);
    }

    #[inline(always)]
    fn refresh<G: Inputs>(&mut self, position: &G, side: Side, perspective: Perspective) {
        let (last, length) = (self.steps.len() - 1, self.network.biases.len());
        let accumulator = &mut self.values[side.index()][last * length..][..length];
        accumulator.copy_from_slice(&self.network.biases);
        for square in position.occupied_squares() {
            if let Some(piece) = position.mailbox()[square] {
                lanes::add(
                    accumulator,
                    self.network.row(self.table.number(perspective, piece, square)),
                );
            }
        }
        self.steps[last].perspectives[side.index()] = Some(perspective);
    }

    #[inline(always)]
    fn last_accumulator(&self, side: Side) -> &[Lanes] {
        let length = self.network.biases.len();
        &self.values[side.index()][(self.steps.len() - 1) * length..][..length]
    }
}

#[cold]
fn unusual_update(
    after: &mut [Lanes],
    before: &[Lanes],
    added: [Option<&[Lanes]>; 2],
    removed: [Option<&[Lanes]>; 2],
) {
    after.copy_from_slice(before);
    added.into_iter().flatten().for_each(|row| lanes::add(after, row));
    removed.into_iter().flatten().for_each(|row| lanes::subtract(after, row));
}

impl<G: Inputs> Evaluator<G> for Accumulators {
    fn reset(&mut self, position: &G) {
        let pieces = position.occupied_squares().count() as u8;
        self.steps.clear();
        self.steps.reserve(USUAL_PLIES);
        self.steps.push(Step { change: Change::default(), pieces, perspectives: [None; 2] });
        for values in &mut self.values {
            values.clear();
            values.reserve(USUAL_PLIES * self.network.biases.len());
        }
        // Without this, a root that is in check would leave each of its children to start afresh.
        crate::vectorised(
            #[inline(always)]
            || self.evaluate(position),
        );
    }

    #[inline(always)]
    fn push(&mut self, change: &Change) {
        let pieces = self.steps[self.steps.len() - 1].pieces + u8::from(change.placed[1].is_some())
            - u8::from(change.lifted[1].is_some());
        self.steps.push(Step { change: *change, pieces, perspectives: [None; 2] });
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.steps.pop();
    }

    #[inline(always)]
    fn evaluate(&mut self, position: &G) -> Score {
        let needed = self.steps.len() * self.network.biases.len();
        if self.values[0].len() < needed {
            self.values.iter_mut().for_each(|values| values.resize(needed, Lanes::default()));
        }
        for side in Side::BOTH {
            self.update_lazily(position, side);
        }
        let (us, pieces) = (position.side_to_move(), self.steps[self.steps.len() - 1].pieces);
        Score::estimate(self.network.output(
            output_bucket(pieces.into()),
            self.last_accumulator(us),
            self.last_accumulator(!us),
        ))
    }
}
