//! Searching each position with each row.

use std::sync::atomic::{AtomicU32, Ordering};

use liangyi_core::search::{Limits, MAX_DEPTH, Memory};
use liangyi_records::epd::Record;
use liangyi_records::{Playable, with_game};

use super::audit::{Audited, Auditor};
use super::recorder::{Keep, Recorder, Snapshot};
use super::rows::Row;
use super::searching::search_afresh;
use super::{Study, Topic, Traces};
use crate::{LabError, parallel};

/// What one row did in one position.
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
    mut progress: impl FnMut(usize, usize),
) -> Result<Vec<Traces>, LabError> {
    let (asked, count) = (study.limits(), rows.len() * study.positions.len());
    let only_depth = asked
        .depth
        .map(|depth| depth.clamp(1, MAX_DEPTH))
        .filter(|_| asked.nodes.is_none() && asked.move_time.is_none());
    // Once a row has run out of nodes in one position, there is no use in going deeper in another.
    let affordable: Vec<AtomicU32> = rows.iter().map(|_| AtomicU32::new(MAX_DEPTH)).collect();

    let work = |number: usize, memory: &mut Memory| {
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

    let mut traces: Vec<Option<Trace>> = std::iter::repeat_with(|| None).take(count).collect();
    let threads = rows.iter().map(|row| row.options.settings().threads).max().unwrap_or(1);
    let mut done = 0;
    parallel::as_finished(study.setup.jobs(threads), count, work, |number, trace| {
        (traces[number], done) = (trace, done + 1);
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
    if study.topic == Topic::NullMove && study.audit_samples > 0 {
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
    Ok(Trace { last: recorder.snapshot(&report), by_depth: recorder.snapshots, audited })
}
