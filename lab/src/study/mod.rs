//! Experiments on the search: several settings, the rows, over the same positions.

mod audit;
mod change;
mod findings;
mod golch;
mod measures;
mod perceptron;
mod recorder;
mod report;
mod rows;
mod searching;
mod trace;

use liangyi_core::search::Limits;
use liangyi_records::GameKind;
use liangyi_records::epd::{self, Record};

pub use self::findings::*;
use self::rows::Row;
pub use self::rows::{Profile, Topic};
use self::trace::Trace;
use crate::matches::{Match, Player};
use crate::{LabError, Setup};

/// A study that is about to be run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Study {
    /// What is varied.
    pub topic: Topic,
    /// What is not.
    pub profile: Profile,
    /// The positions, each with a legal move. With only one, the study goes into it depth by depth.
    pub positions: Vec<Record>,
    /// The limits of each search, and options for every row.
    pub setup: Setup,
    /// A row that needs more nodes than this to reach the depth in some position is left out.
    pub max_nodes: u64,
    /// How many cut-offs of depth 1 are audited for each row and position; half as many for each
    /// further ply, but at least one. 0 is no audit.
    pub audit_samples: u32,
    /// How many games each row plays against the row that it is compared with.
    pub games: usize,
    /// The nodes for each move of those games.
    pub game_nodes: u64,
}

/// Positions of our own: openings, middlegames, endings and zugzwangs.
pub fn built_in_positions(game: GameKind) -> Vec<Record> {
    let text = if game == GameKind::Chess {
        include_str!("../../positions/chess.epd")
    } else {
        include_str!("../../positions/xiangqi.epd")
    };
    epd::parse(text).map(|record| record.expect("the built-in positions are sound")).collect()
}

impl Study {
    /// A study with every default.
    pub fn new(topic: Topic, positions: Vec<Record>) -> Self {
        let (profile, setup) = (Profile::default(), Setup::default());
        Self {
            topic,
            profile,
            positions,
            setup,
            max_nodes: 100_000_000,
            audit_samples: 64,
            games: 0,
            game_nodes: 20_000,
        }
    }

    /// Runs it, and tells `progress` the stage, how much of it is done, and how much there is.
    pub fn run(&self, mut progress: impl FnMut(&str, usize, usize)) -> Result<Findings, LabError> {
        self.run_dyn(&mut progress)
    }

    fn run_dyn(&self, progress: &mut dyn FnMut(&str, usize, usize)) -> Result<Findings, LabError> {
        if self.topic == Topic::Perceptron {
            return perceptron::run(self, progress);
        }
        let rows = rows::of(self)?;
        let traces = trace::all(self, &rows, |done, total| progress("searching", done, total))?;
        let reference = self.topic.reference();
        if self.setup.signals.is_stopped() {
            let finished = traces.first().map(Vec::len).filter(|&finished| finished > 0);
            let positions = self.positions[..finished.ok_or(LabError::Interrupted)?].to_vec();
            return Ok(measures::summarise(
                &Self { positions, ..self.clone() },
                &rows,
                &traces,
                reference,
            ));
        }
        let mut findings = measures::summarise(self, &rows, &traces, reference);
        if let Some(again) = self.at_equal_nodes(&findings) {
            let equal =
                trace::all(&again, &rows, |done, total| progress("at equal nodes", done, total))?;
            if self.setup.signals.is_stopped() {
                return Ok(findings);
            }
            findings.equal_nodes = again.limits().nodes;
            for found in &mut findings.rows {
                found.equal_nodes =
                    measures::at_end(&self.positions, &equal[found.index], &traces[reference]);
            }
        }

        for (index, row) in rows.iter().enumerate().filter(|&(index, _)| index != reference) {
            let Some(found) = findings
                .rows
                .iter_mut()
                .find(|found| found.index == index && !self.setup.signals.is_stopped())
            else {
                continue;
            };
            if let (Topic::NullMove, [record]) = (&self.topic, &self.positions[..]) {
                progress("explaining", index, rows.len());
                found.change =
                    change::explain(record, row, &traces[index][0], &traces[reference][0])?;
            }
            if self.games > 0 {
                found.games =
                    Some(self.play(row, &rows[reference], |done| {
                        progress(&row.name, done, self.games)
                    })?);
            }
        }
        Ok(findings)
    }

    fn game(&self) -> GameKind {
        self.positions.first().map_or(GameKind::default(), |record| record.position.game())
    }

    fn limits(&self) -> Limits {
        self.setup.limits_or(Limits::depth(self.topic.default_depth(self.profile)))
    }

    /// The same study with a node limit: what the cheapest row took for a position, on average.
    fn at_equal_nodes(&self, findings: &Findings) -> Option<Self> {
        let is_wanted = matches!(self.topic, Topic::NullMove | Topic::Compare(_))
            && self.limits().nodes.is_none();
        let cheapest =
            findings.rows.iter().map(|row| row.at_limit.nodes).min().filter(|_| is_wanted)?;
        let setup = self.setup.limited(Limits::nodes(cheapest / self.positions.len() as u64));
        Some(Self { setup, audit_samples: 0, ..self.clone() })
    }

    /// A match at equal nodes, which unlike one on the clock repeats exactly.
    fn play(
        &self,
        row: &Row,
        reference: &Row,
        mut progress: impl FnMut(usize),
    ) -> Result<Games, LabError> {
        let mut games = Match::new(
            [row, reference].map(|row| Player::own(&row.name, row.assignments.clone())),
            self.game(),
        );
        games.games = self.games;
        games.setup = self.setup.limited(Limits::nodes(self.game_nodes));
        let standing = games.play(&self.setup.signals, |_, standing| {
            progress(standing.games() as usize);
            Ok(())
        })?;
        Ok(Games { nodes_a_move: self.game_nodes, standing, elo: standing.elo() })
    }
}

/// The traces of one row, one for each position.
type Traces = Vec<Trace>;
