//! The best lines of positions.

use std::io;
use std::time::Duration;

use liangyi_core::search::{Limits, Memory, Report, Signals};
use liangyi_core::{Coordinates, Move};
use liangyi_engine::Options;
pub use liangyi_engine::Worth;
use liangyi_engine::player::Request;
use liangyi_records::epd::Record;
use liangyi_records::notation::Style;
use liangyi_records::{Playable, Position, with_game};
use serde::Serialize;

use crate::{LabError, Setup, parallel};

/// What a search made of a position.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// The position's `id`, or its line.
    pub id: String,
    /// The position.
    pub fen: String,
    /// The depth reached.
    pub depth: u32,
    /// The nodes searched.
    pub nodes: u64,
    /// The time taken.
    pub seconds: f64,
    /// The best lines, best first.
    pub lines: Vec<Variation>,
    /// The rule by which the game is already over, if it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended: Option<String>,
}

/// A line of play.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Variation {
    /// Where it leads.
    pub score: Worth,
    /// Its moves, in coordinates.
    pub moves: Vec<String>,
    /// The same in a notation, if one was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub written: Option<Vec<String>>,
}

/// The limit when none is given.
pub(crate) const USUAL_TIME: Duration = Duration::from_secs(1);

/// Searches each position, and gives `collect` the results in order.
pub fn run(
    records: &[Record],
    setup: &Setup,
    collect: impl FnMut(Analysis) -> io::Result<()>,
) -> Result<(), LabError> {
    run_in(records, None, setup, collect)
}

/// [`run`], with the lines also written in a `style`, or in the game's usual one if it does not suit.
pub fn run_in(
    records: &[Record],
    style: Option<Style>,
    setup: &Setup,
    mut collect: impl FnMut(Analysis) -> io::Result<()>,
) -> Result<(), LabError> {
    let (options, limits) = (setup.options()?, setup.limits_or(Limits::move_time(USUAL_TIME)));
    let work = |index: usize, memory: &mut Memory| {
        let record = &records[index];
        let (mut analysis, report) = analyse(record, limits, &options, memory)?;
        for (shown, line) in analysis.lines.iter_mut().zip(&report.lines) {
            shown.written = style.map(|style| record.position.write_line(&line.moves, style));
        }
        Ok(analysis)
    };
    parallel::in_order(setup.jobs(options.settings().threads), records.len(), work, |analysis| {
        Ok(collect(analysis)?)
    })
}

pub(crate) fn analyse(
    record: &Record,
    limits: Limits,
    options: &Options,
    memory: &mut Memory,
) -> Result<(Analysis, Report), LabError> {
    let report = consider(&record.position, None, limits, options, memory, &Signals::default())?;
    with_game!(&options.ruled(&record.position), |position| Ok((
        describe(record, position, &report),
        report
    )))
}

/// The engine's honest opinion of a position's `candidates`, owing nothing to the search before.
pub(crate) fn consider(
    position: &Position,
    candidates: Option<Vec<Move>>,
    limits: Limits,
    options: &Options,
    memory: &mut Memory,
    signals: &Signals,
) -> Result<Report, LabError> {
    options.check_model(position)?;
    memory.resize(options.hash_megabytes())?;
    memory.clear();
    let mut request = Request::new(options.ruled(position), options.clone(), limits);
    (request.candidates, request.is_analysis) = (candidates, true);
    Ok(request.answer(memory, signals, &mut |_| ()))
}

fn describe<G: Playable>(record: &Record, position: &G, report: &Report) -> Analysis {
    let lines = report.lines.iter().map(|line| Variation {
        score: line.score.into(),
        moves: position.write_line(&line.moves, Coordinates::default()),
        written: None,
    });
    Analysis {
        id: record.name(),
        fen: position.fen(),
        depth: report.depth,
        nodes: report.nodes,
        seconds: report.elapsed.as_secs_f64(),
        lines: lines.collect(),
        ended: position.verdict().map(|verdict| verdict.reason.to_string()),
    }
}
