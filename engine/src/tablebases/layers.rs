//! Several sets of tables as one. The first that knows a position answers.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use liangyi_core::{Endgames, Knowledge, Move, Outlook, RankedMove};

static FAULTS: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

/// Each warning that any search has had from its tables, for a program that does not show them as they come.
pub fn take_faults() -> BTreeSet<String> {
    std::mem::take(&mut FAULTS.lock().unwrap_or_else(PoisonError::into_inner))
}

pub(super) struct Layers<G> {
    layers: Vec<Arc<dyn Endgames<G>>>,
    /// Why a layer was left out.
    warning: Mutex<Option<String>>,
}

impl<G> Layers<G> {
    pub fn new(layers: Vec<Arc<dyn Endgames<G>>>, warning: Option<String>) -> Self {
        Self { layers, warning: warning.into() }
    }
}

impl<G> Drop for Layers<G> {
    /// Keeps the warnings that nobody has asked for.
    fn drop(&mut self) {
        self.take_warnings();
    }
}

impl<G> Endgames<G> for Layers<G> {
    fn outlook(&self, position: &G) -> Option<Outlook> {
        self.layers.iter().find_map(|layer| layer.outlook(position))
    }

    fn most_pieces(&self) -> usize {
        self.layers.iter().map(|layer| layer.most_pieces()).max().unwrap_or(0)
    }

    fn probe(&self, position: &G, is_leaf: bool) -> Option<Knowledge> {
        self.layers.iter().find_map(|layer| layer.probe(position, is_leaf))
    }

    fn rank_moves(
        &self,
        position: &G,
        moves: &[Move],
        must_progress: bool,
    ) -> Option<Vec<RankedMove>> {
        self.layers.iter().find_map(|layer| layer.rank_moves(position, moves, must_progress))
    }

    fn line_to_mate(&self, position: &G) -> Vec<Move> {
        let mut lines = self.layers.iter().map(|layer| layer.line_to_mate(position));
        lines.find(|line| !line.is_empty()).unwrap_or_default()
    }

    fn take_warnings(&self) -> Vec<String> {
        let own = self.warning.lock().unwrap_or_else(PoisonError::into_inner).take();
        let warnings: Vec<String> =
            self.layers.iter().flat_map(|layer| layer.take_warnings()).chain(own).collect();
        FAULTS.lock().unwrap_or_else(PoisonError::into_inner).extend(warnings.iter().cloned());
        warnings
    }
}
