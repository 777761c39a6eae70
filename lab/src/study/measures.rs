//! From the traces of single searches to the figures of each row.

use liangyi_core::{Coordinates, Notation, Prospect};
use liangyi_records::epd::Record;
use liangyi_records::with_game;

use super::recorder::Snapshot;
use super::rows::Row;
use super::trace::Trace;
use super::{
    Choice, Findings, LeftOut, Measures, Passes, PositionFigures, Provenance, RowFindings, Study,
    Traces, audit,
};
use crate::suite::solves;
use crate::{LabError, provenance, resampling};

/// One snapshot from each position, if each has the one that is `wanted`.
fn across(
    traces: &[Trace],
    wanted: impl Fn(usize, &Trace) -> Option<&Snapshot>,
) -> Option<Vec<Snapshot>> {
    traces
        .iter()
        .enumerate()
        .map(|(position, trace)| wanted(position, trace).copied())
        .collect::<Option<Vec<Snapshot>>>()
        .filter(|all| !all.is_empty())
}

fn at_depth(traces: &[Trace], depth: u32) -> Option<Vec<Snapshot>> {
    across(traces, |_, trace| trace.by_depth.get(depth.checked_sub(1)? as usize))
}

fn at_limit(traces: &[Trace]) -> Option<Vec<Snapshot>> {
    across(traces, |_, trace| trace.last.as_ref())
}

pub(super) fn summarise(
    study: &Study,
    rows: &[Row],
    traces: &[Traces],
    reference: usize,
) -> Result<Findings, LabError> {
    let usual = &rows[reference].options;
    let mut findings = Findings {
        study: study.topic.name(),
        profile: study.profile,
        game: study.game().name(),
        limit: provenance::limits(study.limits()),
        positions: study.positions.len(),
        answers: study.positions.iter().filter(|record| record.has_answer()).count(),
        reference: rows[reference].name.clone(),
        setup: Provenance::new(usual, study.game(), study.source(), study.seed)?,
        effects: Vec::new(),
        equal_nodes: None,
        rows: Vec::new(),
        left_out: Vec::new(),
        false_cutoffs: Vec::new(),
    };

    for (index, (row, own)) in rows.iter().zip(traces).enumerate() {
        let measure_depth = |depth: u32| {
            Some(measure(
                &study.positions,
                own,
                &at_depth(own, depth)?,
                at_depth(&traces[reference], depth).as_deref(),
            ))
        };
        let by_depth = (1..).map_while(measure_depth).collect();
        let name = row.name.clone();
        let Some(at_limit) = at_end(&study.positions, own, &traces[reference]) else {
            findings.left_out.push(LeftOut { name, index, max_nodes: row.max_nodes, by_depth });
            continue;
        };
        let audited = own.iter().flat_map(|trace| &trace.audited);
        findings.false_cutoffs.extend(audited.filter_map(|one| one.fault.clone()));
        findings.rows.push(RowFindings {
            name,
            index,
            settings: provenance::changes(usual, &row.options, study.game())?,
            at_limit,
            by_depth,
            by_position: study.positions.iter().zip(own).filter_map(in_position).collect(),
            equal_nodes: None,
            audit: audit::summarise(own),
            games: None,
            change: None,
        });
    }
    Ok(findings)
}

fn in_position((record, trace): (&Record, &Trace)) -> Option<PositionFigures> {
    let last = trace.last.as_ref()?;
    Some(PositionFigures {
        id: record.name(),
        fen: record.position.fen(),
        depth: last.depth,
        nodes: last.nodes,
        seconds: last.elapsed.as_secs_f64(),
        best: choice(record, last),
        solved: record.has_answer().then(|| solves(record, last.best_move, last.score)),
        passes: last.passes,
        audited: trace.audited.len(),
        wrong: trace.audited.iter().filter(|one| one.fault.is_some()).count(),
    })
}

/// A row's figures at the end of its searches, if it got there in every position.
pub(super) fn at_end(records: &[Record], own: &[Trace], reference: &[Trace]) -> Option<Measures> {
    Some(measure(records, own, &at_limit(own)?, at_limit(reference).as_deref()))
}

fn measure(
    records: &[Record],
    traces: &[Trace],
    snapshots: &[Snapshot],
    reference: Option<&[Snapshot]>,
) -> Measures {
    let total = |of: fn(&Snapshot) -> u64| snapshots.iter().map(of).sum::<u64>();
    let agreeing = |same: fn(&Snapshot, &Snapshot) -> bool| {
        reference.map(|theirs| snapshots.iter().zip(theirs).filter(|(a, b)| same(a, b)).count())
    };
    // So many plies before the last iteration that was complete at each snapshot.
    let earlier = |plies: usize| {
        across(traces, |position, trace| {
            let complete = trace.by_depth.len().min(snapshots[position].depth as usize);
            trace.by_depth.get(complete.checked_sub(plies + 1)?)
        })
    };
    let mut depths: Vec<u32> = snapshots.iter().map(|one| one.depth).collect();
    depths.sort_unstable();
    let nodes = |snapshots: &[Snapshot]| snapshots.iter().map(|one| one.nodes as f64).collect();
    let ratio = reference.and_then(|theirs| resampling::ratio(nodes(snapshots), nodes(theirs)));
    let branching = earlier(0).zip(earlier(2)).and_then(|(now, before)| {
        resampling::of_totals(&[nodes(&now), nodes(&before)], |totals| {
            (totals[0] / totals[1]).sqrt()
        })
    });
    let scores: Vec<f64> = snapshots.iter().filter_map(centipawns).collect();
    let swing = earlier(1).and_then(|before| {
        let step = |(now, before)| Some((centipawns(now)? - centipawns(before)?).abs());
        resampling::mean(snapshots.iter().zip(&before).filter_map(step).collect())
    });
    let [ratio, ratio_low, ratio_high] = resampling::figures(ratio);
    let [branching, branching_low, branching_high] = resampling::figures(branching);
    let [swing, swing_low, swing_high] = resampling::figures(swing);
    Measures {
        depth: depths[0],
        median_depth: f64::from(depths[(depths.len() - 1) / 2] + depths[depths.len() / 2]) / 2.0,
        nodes: total(|one| one.nodes),
        ratio,
        ratio_low,
        ratio_high,
        solved: records
            .iter()
            .zip(snapshots)
            .filter(|(record, one)| solves(record, one.best_move, one.score))
            .count(),
        seconds: snapshots.iter().map(|one| one.elapsed.as_secs_f64()).sum(),
        branching,
        branching_low,
        branching_high,
        same_move: agreeing(|a, b| a.best_move == b.best_move),
        same_score: agreeing(|a, b| a.score == b.score),
        score: (!scores.is_empty()).then(|| scores.iter().sum::<f64>() / scores.len() as f64),
        swing,
        swing_low,
        swing_high,
        passes: Passes {
            tried: total(|one| one.passes.tried),
            cut: total(|one| one.passes.cut),
            refuted: total(|one| one.passes.refuted),
        },
        best: (records.len() == 1).then(|| choice(&records[0], &snapshots[0])),
    }
}

pub(super) fn choice(record: &Record, snapshot: &Snapshot) -> Choice {
    Choice {
        mv: with_game!(&record.position, |game| game
            .write_move(snapshot.best_move, Coordinates::default())),
        score: snapshot.score.into(),
    }
}

fn centipawns(snapshot: &Snapshot) -> Option<f64> {
    if let Prospect::Estimate(centipawns) = snapshot.score.prospect() {
        Some(centipawns.into())
    } else {
        None
    }
}
