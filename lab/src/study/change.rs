//! Why null move changed the best move: finding the false cut-off behind it.

use std::cmp::Reverse;

use liangyi_core::search::{Limits, Memory, Signals};
use liangyi_records::epd::Record;
use liangyi_records::{Playable, with_game};

use super::audit::Auditor;
use super::measures::choice;
use super::recorder::{Cutoff, Keep, Recorder, Snapshot};
use super::rows::Row;
use super::searching::search_afresh;
use super::trace::Trace;
use super::{Change, FalseCutoff};
use crate::LabError;

/// The cut-offs kept for each ply of each iteration, and the most that are audited.
const KEPT_FOR_EACH_PLY: u32 = 400;
const MOST_AUDITS: usize = 3_000;
/// For how many false cut-offs the whole search is tried again without that pass.
const MOST_TRIALS: usize = 6;

/// The first depth at which a row's move differs from the move `without` null move, if any does.
pub(super) fn explain(
    record: &Record,
    row: &Row,
    with: &Trace,
    without: &Trace,
) -> Result<Option<Change>, LabError> {
    let mut pairs = with.by_depth.iter().zip(&without.by_depth);
    let Some((with, without)) = pairs.find(|(with, without)| with.best_move != without.best_move)
    else {
        return Ok(None);
    };
    let is_tie = with.score == without.score;
    let culprit = match is_tie {
        true => None,
        false => with_game!(&row.options.ruled(&record.position), |root| find_culprit(
            record, root, row, with, without
        ))?,
    };
    Ok(Some(Change {
        depth: with.depth,
        without: choice(record, without),
        with: choice(record, with),
        is_tie,
        is_confirmed: culprit.as_ref().is_some_and(|culprit| culprit.1),
        cutoff: culprit.map(|culprit| culprit.0),
    }))
}

/// A false cut-off, and whether forbidding that one pass brings the move back.
fn find_culprit<G: Playable>(
    record: &Record,
    root: &G,
    row: &Row,
    with: &Snapshot,
    without: &Snapshot,
) -> Result<Option<(FalseCutoff, bool)>, LabError> {
    let mut memory = Memory::default();
    let mut search = |recorder: &mut Recorder| {
        search_afresh(
            root,
            Limits::depth(with.depth),
            &row.options,
            &mut memory,
            recorder,
            &Signals::default(),
        )
    };
    let mut recorder = Recorder::new(row);
    recorder.keep = Keep::Below([with.best_move, without.best_move], KEPT_FOR_EACH_PLY);
    search(&mut recorder)?;

    // A false cut-off flatters the side that passed: the mover below the new move, the opponent
    // below the old. Of those, the latest and the nearest to the root matter most.
    let flatters = |cutoff: &Cutoff| {
        cutoff.path.len().is_multiple_of(2) == (cutoff.path[0] == Some(with.best_move))
    };
    let mut suspects: Vec<Cutoff> =
        recorder.reservoirs.into_values().flat_map(|reservoir| reservoir.kept).collect();
    suspects.sort_by_key(|cutoff| {
        (
            !flatters(cutoff),
            Reverse(cutoff.iteration),
            cutoff.path.contains(&None),
            cutoff.path.len(),
        )
    });

    let (mut auditor, mut first, mut tried) =
        (Auditor::new(record, root, row)?, None, Vec::<u64>::new());
    for suspect in suspects.iter().take(MOST_AUDITS) {
        let key = suspect.position(root).key();
        if tried.len() == MOST_TRIALS || tried.contains(&key) {
            continue;
        }
        let Some(fault) = auditor.audit(suspect, 1.0)?.and_then(|audited| audited.fault) else {
            continue;
        };
        let mut trial = Recorder::new(row);
        trial.forbidden = Some(key);
        if search(&mut trial)?.best_move() == Some(without.best_move) {
            return Ok(Some((fault, true)));
        }
        tried.push(key);
        first = first.or(Some((fault, false)));
    }
    Ok(first)
}
