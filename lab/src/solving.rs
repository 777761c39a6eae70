//! Proving the mates of positions.

use std::time::{Duration, Instant};
use std::{fmt, io};

use liangyi_core::Coordinates;
use liangyi_core::search::{Limits, Signals};
use liangyi_core::solver::{Answer, Scope, Solver};
use liangyi_engine::say;
use liangyi_engine::words::{Solved, Words};
use liangyi_records::epd::Record;
use liangyi_records::notation::Style;
use liangyi_records::{Playable, Position, with_game};
use serde::Serialize;

use crate::{LabError, Setup, parallel};

/// The limit when none is given.
const USUAL_TIME: Duration = Duration::from_secs(5);

/// How an attempt to prove a mate ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Outcome {
    /// There is a mate.
    #[serde(rename = "mate")]
    Mate,
    /// Every try in the scope is refuted.
    #[serde(rename = "no mate")]
    NoMate,
    /// A limit was reached first.
    #[serde(rename = "not proved")]
    NotProved,
}

/// What the solver made of a position. It is displayed as its result in words.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// The position's `id`, or its line.
    pub id: String,
    /// The position.
    pub fen: String,
    /// What was shown.
    pub result: Outcome,
    /// Whether all that is said here is only of mates by unbroken checks.
    pub checks: bool,
    /// The moves that the mate takes.
    pub mate: Option<u32>,
    /// Whether there is a mate, and it is proved that none is faster.
    pub shortest: bool,
    /// There is no mate in this many moves or fewer; `None` if there is none at all.
    pub none_within: Option<u32>,
    /// The play up to the mate, in coordinates.
    pub line: Vec<String>,
    /// The same in the notation that was asked for.
    pub written: Vec<String>,
    /// The moves made.
    pub nodes: u64,
    /// The time taken.
    pub seconds: f64,
    /// The rule by which the game is already over, if it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended: Option<String>,
}

/// Solves each position, and gives `collect` the results in order. A game that `style` does not
/// suit is written in its usual one.
pub fn run(
    records: &[Record],
    scope: Scope,
    style: Option<Style>,
    setup: &Setup,
    mut collect: impl FnMut(Solution) -> io::Result<()>,
) -> Result<(), LabError> {
    let options = setup.options()?;
    let limits = setup.limits_or(Limits::move_time(USUAL_TIME));
    let work = |index: usize, _: &mut _| {
        let record = &records[index];
        let style = style.unwrap_or(Style::usual(record.position.game()));
        let task = Task { id: record.name(), start: &record.position, scope, limits, style };
        Ok(with_game!(&options.ruled(&record.position), |position| {
            task.solve(position, options.hash_megabytes())
        }))
    };
    parallel::in_order(setup.jobs(1), records.len(), work, |solution| Ok(collect(solution)?))
}

struct Task<'a> {
    id: String,
    start: &'a Position,
    scope: Scope,
    limits: Limits,
    style: Style,
}

impl Task<'_> {
    fn solve<G: Playable>(self, position: &G, megabytes: usize) -> Solution {
        let started = Instant::now();
        let mut solver = Solver::new(position, self.scope, megabytes);
        let (result, mate) = match G::run_solver(&mut solver, self.limits, &Signals::default()) {
            Answer::Mate(mate) => (Outcome::Mate, Some(mate)),
            Answer::NoMate => (Outcome::NoMate, None),
            _ => (Outcome::NotProved, None),
        };
        let line = mate.as_ref().map_or(&[][..], |mate| &mate.line);
        Solution {
            id: self.id,
            fen: position.fen(),
            result,
            checks: self.scope.checks_only,
            mate: mate.as_ref().map(|mate| mate.moves()),
            shortest: mate.as_ref().is_some_and(|mate| mate.is_shortest),
            none_within: solver.none_within(),
            line: position.write_line(line, Coordinates::default()),
            written: self.start.write_line(line, self.style),
            nodes: solver.nodes(),
            seconds: started.elapsed().as_secs_f64(),
            ended: position.verdict().map(|verdict| verdict.reason.to_string()),
        }
    }
}

impl Solution {
    /// Its result, in these words.
    pub fn result_in(&self, words: Words) -> String {
        if let Some(reason) = &self.ended {
            return say!(words, "game-is-over", reason = words.reason_named(reason));
        }
        let solved = match (self.result, self.mate) {
            (_, Some(moves)) => Solved::Mate { moves, is_shortest: self.shortest },
            (Outcome::NoMate, _) => Solved::NoMate { within: self.none_within },
            _ => Solved::NotProved { none_within: self.none_within.unwrap_or(0) },
        };
        words.solved(solved, self.checks)
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.result_in(Words::default()))
    }
}
