//! The one place where a study runs the search.

use liangyi_core::search::{Limits, Memory, Observer, Report, Search, Signals};
use liangyi_engine::Options;
use liangyi_records::Playable;

use crate::LabError;

/// A search that owes nothing to the one before, so that the order of the work changes no result.
/// Unlike `analysis::consider`, it is the bare search, with no endgame tables.
pub(super) fn search_afresh<G: Playable>(
    position: &G,
    limits: Limits,
    options: &Options,
    memory: &mut Memory,
    observer: &mut dyn Observer<G>,
    signals: &Signals,
) -> Result<Report, LabError> {
    memory.resize(options.hash_megabytes())?;
    memory.clear();
    let evaluator = options.evaluation()?;
    let search =
        Search::new(position, &evaluator, limits).settings(options.settings()).signals(signals);
    Ok(G::observe_search(search, memory, observer))
}
