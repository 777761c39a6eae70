//! The one place where a study runs the search, and so the one copy of it with an observer.

use liangyi_core::search::{Limits, Memory, Report, Search};
use liangyi_engine::Options;
use liangyi_records::Playable;

use super::recorder::Recorder;
use crate::LabError;

/// A search that owes nothing to the one before, so that the order of the work changes no result.
/// Unlike `analysis::consider`, it is the bare search, with no endgame tables.
pub(super) fn search_afresh<G: Playable>(
    position: &G,
    limits: Limits,
    options: &Options,
    memory: &mut Memory,
    observer: &mut Recorder,
) -> Result<Report, LabError> {
    memory.resize(options.hash_megabytes())?;
    memory.clear();
    let evaluator = options.evaluation()?;
    Ok(Search::new(position, &evaluator, limits).settings(options.settings()).run_observed(
        memory,
        observer,
        |_| (),
    ))
}
