//! Scoring positions whose answers are known.

use std::io;

use liangyi_core::search::{Limits, Memory};
use liangyi_core::{Coordinates, Move, Notation, Score};
use liangyi_records::epd::Record;
use liangyi_records::with_game;
use serde::Serialize;

use crate::analysis::{self, Analysis, Worth};
use crate::{LabError, Setup, parallel};

/// The score so far.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// The positions that were answered rightly.
    pub solved: usize,
    /// The positions that were tried.
    pub total: usize,
    /// The positions in which the search saw a mate for the side to move.
    pub mates: usize,
    /// Each of them, in order.
    pub positions: Vec<Attempt>,
}

/// The engine's answer to one position.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Attempt {
    /// Whether it was right.
    pub solved: bool,
    /// The move chosen, in coordinates.
    #[serde(rename = "move")]
    pub chosen: Option<String>,
    /// What would have been right, in EPD's words.
    pub expected: String,
    /// The search.
    #[serde(flatten)]
    pub analysis: Analysis,
}

/// Whether choosing `mv` with this score answers a record. Any move that mates as fast as `dm` does.
pub(crate) fn solves(record: &Record, mv: Move, score: Score) -> bool {
    let mates_in_time = record.mate_in.is_some_and(
        |wanted| matches!(score.into(), Worth::Mate(moves @ 1..) if moves as u32 <= wanted),
    );
    let only_avoids = record.best_moves.is_empty() && record.mate_in.is_none();
    record.has_answer()
        && !record.avoid_moves.contains(&mv)
        && (only_avoids || mates_in_time || record.best_moves.contains(&mv))
}

/// Searches each position, and shows `progress` the tally after each, in order.
pub fn run(
    records: &[Record],
    setup: &Setup,
    mut progress: impl FnMut(&Tally) -> io::Result<()>,
) -> Result<Tally, LabError> {
    let options = setup.options()?;
    let attempt = |index: usize, memory: &mut Memory| {
        let (record, mut limits) =
            (&records[index], setup.limits_or(Limits::move_time(analysis::USUAL_TIME)));
        // Once the mate is found, no more time could change the mark.
        limits.mate = record.mate_in;
        let (analysis, report) = analysis::analyse(record, limits, &options, memory)?;
        Ok(Attempt {
            solved: report
                .lines
                .first()
                .is_some_and(|line| solves(record, line.moves[0], line.score)),
            chosen: analysis.lines.first().map(|line| line.moves[0].clone()),
            expected: expectation(record),
            analysis,
        })
    };
    let mut tally = Tally::default();
    parallel::in_order(
        setup.jobs(options.settings().threads),
        records.len(),
        attempt,
        |attempt: Attempt| {
            tally.total += 1;
            tally.solved += usize::from(attempt.solved);
            tally.mates += usize::from(
                attempt
                    .analysis
                    .lines
                    .first()
                    .is_some_and(|line| matches!(line.score, Worth::Mate(1..))),
            );
            tally.positions.push(attempt);
            Ok(progress(&tally)?)
        },
    )?;
    Ok(tally)
}

fn expectation(record: &Record) -> String {
    let write = |&mv: &Move| {
        with_game!(&record.position, |game| game.write_move(mv, Coordinates::default()))
    };
    let lists = [("bm", &record.best_moves), ("am", &record.avoid_moves)]
        .into_iter()
        .filter(|(_, moves)| !moves.is_empty());
    let lists = lists.map(|(opcode, moves)| {
        format!("{opcode} {}", moves.iter().map(write).collect::<Vec<String>>().join(" "))
    });
    lists
        .chain(record.mate_in.map(|moves| format!("dm {moves}")))
        .collect::<Vec<String>>()
        .join("; ")
}
