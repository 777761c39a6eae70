//! Searching each position with each row.

use std::sync::atomic::{AtomicU32, Ordering};

use liangyi_core::search::{Limits, MAX_DEPTH, Memory};
use liangyi_records::epd::Record;
use liangyi_records::{Playable, with_game};
use serde::{Deserialize, Serialize};

use super::audit::{Audited, Auditor};
use super::recorder::{Keep, Recorder, Snapshot};
use super::rows::Row;
use super::searching::search_afresh;
use super::stored::StoredRecord;
use super::{Study, Topic, Traces};
use crate::state::State;
use crate::{LabError, parallel, provenance};

/// What one row did in one position.
#[derive(Deserialize, Serialize)]
pub(super) struct Trace {
    /// The end of each complete iteration.
    pub by_depth: Vec<Snapshot>,
    /// The end of the search; `None` if the row was too costly to get there.
    pub last: Option<Snapshot>,
    pub audited: Vec<Audited>,
}

/// The traces of each row. If the study is stopped, they are of the first positions that all finished.
pub(super) fn all(
    study: &Study,
    rows: &[Row],
    state: &mut State,
    mut progress: impl FnMut(usize, usize),
) -> Result<Vec<Traces>, LabError> {
    let (asked, count) = (study.limits(), rows.len() * study.positions.len());
    let only_depth = asked
        .depth
        .map(|depth| depth.clamp(1, MAX_DEPTH))
        .filter(|_| asked.nodes.is_none() && asked.move_time.is_none());
    // Once a row has run out of nodes in one position, there is no use in going deeper in another.
    let affordable: Vec<AtomicU32> = rows.iter().map(|_| AtomicU32::new(MAX_DEPTH)).collect();

    let key = |number: usize| {
        let position = StoredRecord::new(&study.positions[number / rows.len()]).key();
        format!("search {} to {} of {position}", number % rows.len(), provenance::limits(asked))
    };
    let mut traces = (0..count)
        .map(|number| state.get(&key(number)))
        .collect::<Result<Vec<Option<Trace>>, LabError>>()?;
    let missing: Vec<usize> = (0..count).filter(|&number| traces[number].is_none()).collect();

    let work = |index: usize, memory: &mut Memory| {
        let number = missing[index];
        let (record, row, affordable) = (
            &study.positions[number / rows.len()],
            &rows[number % rows.len()],
            &affordable[number % rows.len()],
        );
        if study.setup.signals.is_stopped() {
            return Ok(None);
        }
        let mut limits = asked;
        if let Some(depth) = only_depth {
            (limits.depth, limits.nodes) =
                (Some(depth.min(affordable.load(Ordering::Relaxed))), Some(row.max_nodes));
        }
        let mut trace = with_game!(&row.options.ruled(&record.position), |position| one(
            study, record, position, row, limits, memory
        ))?;
        if only_depth.is_some_and(|depth| trace.by_depth.len() < depth as usize) {
            affordable.fetch_min(trace.by_depth.len() as u32, Ordering::Relaxed);
            trace.last = None;
        }
        Ok((!study.setup.signals.is_stopped()).then_some(trace))
    };

    let threads = rows.iter().map(|row| row.options.settings().threads).max().unwrap_or(1);
    let mut done = count - missing.len();
    parallel::as_finished(study.setup.jobs(threads), missing.len(), work, |index, trace| {
        trace.iter().try_for_each(|trace| state.keep(&key(missing[index]), trace))?;
        (traces[missing[index]], done) = (trace, done + 1);
        progress(done, count);
        Ok(())
    })?;
    let finished = traces.iter().take_while(|trace| trace.is_some()).count();
    traces.truncate(finished - finished % rows.len().max(1));
    Ok((0..rows.len())
        .map(|row| {
            traces.iter_mut().skip(row).step_by(rows.len()).filter_map(Option::take).collect()
        })
        .collect())
}

fn one<G: Playable>(
    study: &Study,
    record: &Record,
    position: &G,
    row: &Row,
    limits: Limits,
    memory: &mut Memory,
) -> Result<Trace, LabError> {
    let mut recorder = Recorder::new(row);
    if matches!(study.topic, Topic::NullMove | Topic::Compare(_)) && study.audit_samples > 0 {
        recorder.keep = Keep::ByDepth(study.audit_samples);
    }
    let report =
        search_afresh(position, limits, &row.options, memory, &mut recorder, &study.setup.signals)?;

    // The search is over, so the audit cannot disturb it.
    let (mut auditor, mut audited) = (Auditor::new(record, position, row)?, Vec::new());
    for reservoir in recorder.reservoirs.values() {
        let weight = reservoir.seen as f64 / reservoir.kept.len() as f64;
        for cutoff in reservoir.kept.iter().take_while(|_| !study.setup.signals.is_stopped()) {
            audited.extend(auditor.audit(cutoff, weight)?);
        }
    }
    let (mut last, mut by_depth) = (recorder.snapshot(&report), recorder.snapshots);
    for reply in recorder.replies.iter().take_while(|_| !study.setup.signals.is_stopped()) {
        if auditor.is_refutation(reply)? {
            let later = by_depth.iter_mut().skip(reply.iteration as usize - 1).chain(&mut last);
            later.for_each(|snapshot| snapshot.passes.refuted += 1);
        }
    }
    Ok(Trace { last, by_depth, audited })
}
