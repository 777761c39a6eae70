//! Experiments on the search: several settings, the rows, over the same positions.

mod audit;
mod change;
mod findings;
mod golch;
mod interaction;
mod measures;
mod perceptron;
mod positions;
mod recorder;
mod report;
mod rows;
mod searching;
mod stored;
mod switch;
mod trace;
mod tree;
mod worth;

use std::collections::HashSet;
use std::path::PathBuf;

use liangyi_core::search::Limits;
use liangyi_records::epd::Record;
use liangyi_records::{GameKind, Position};

pub use self::findings::*;
pub use self::positions::{Sampler, built_in_positions, zugzwang_positions};
use self::rows::Row;
pub use self::rows::{Profile, Topic};
use self::stored::StoredRecord;
pub use self::switch::Switch;
use self::trace::Trace;
pub use self::tree::{MAX_TREE_NODES, Tree, TreeNode};
pub use self::worth::{WorthFindings, WorthRow, WorthStudy};
use crate::matches::{Match, Player};
pub use crate::provenance::Provenance;
use crate::state::{Job, State};
use crate::{LabError, Setup, provenance};

/// With more positions than this, the default depth and the default audit are smaller.
const FEW_POSITIONS: usize = 32;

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
    /// The positions that those games start from. If there are none, they are made from the seed.
    pub openings: Vec<Position>,
    /// Decides which openings are played.
    pub seed: u64,
    /// What the positions are a sample of, if they are one. Samples of one source can be merged.
    pub source: Option<String>,
    /// State files. The searches and games in them count, and are not done again. New ones are added
    /// to the first.
    pub state: Vec<PathBuf>,
}

impl Study {
    /// A study with every default.
    pub fn new(topic: Topic, positions: Vec<Record>) -> Self {
        let (profile, setup) = (Profile::default(), Setup::default());
        Self {
            topic,
            profile,
            audit_samples: if positions.len() > FEW_POSITIONS { 8 } else { 64 },
            positions,
            setup,
            max_nodes: 100_000_000,
            games: 0,
            game_nodes: 20_000,
            openings: Vec::new(),
            seed: 1,
            source: None,
            state: Vec::new(),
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
        let mut state = State::open(&self.state, &self.job(&rows)?)?;
        let mut findings = self.merged(&mut state)?.examine(&rows, &mut state, progress)?;
        if let Topic::Interaction(switches) = &self.topic {
            findings.effects = interaction::effects(switches, &findings);
        }
        Ok(findings)
    }

    fn job(&self, rows: &[Row]) -> Result<Job, LabError> {
        let facts = [
            ("command", format!("study {}", self.topic.name())),
            ("game", self.game().to_string()),
            ("limit", provenance::limits(self.limits())),
            ("positions", self.source()),
            ("most nodes", self.max_nodes.to_string()),
            ("audit", self.audit_samples.to_string()),
            ("nodes in games", self.game_nodes.to_string()),
            ("openings", provenance::openings(&self.openings)),
        ];
        let mut job: Job = facts.into_iter().map(|(name, fact)| (name.into(), fact)).collect();
        for (row, number) in rows.iter().zip(1..) {
            job.insert(format!("row {number}"), provenance::assignments(&row.assignments));
            job.insert(
                format!("evaluation {number}"),
                provenance::evaluation(&row.options, self.game())?,
            );
        }
        Ok(job)
    }

    /// The same study with the positions of the other samples in the state too.
    fn merged(&self, state: &mut State) -> Result<Self, LabError> {
        let (mut merged, mut own) = (self.clone(), HashSet::<String>::new());
        merged.setup.limits = self.limits();
        for stored in self.positions.iter().map(StoredRecord::new) {
            let key = format!("position {}", stored.key());
            if own.insert(stored.key()) && state.get::<StoredRecord>(&key)?.is_none() {
                state.keep(&key, &stored)?;
            }
        }
        let others = state.all::<StoredRecord>("position ")?.into_iter();
        merged
            .positions
            .extend(others.filter(|it| !own.contains(&it.key())).filter_map(StoredRecord::restore));
        Ok(merged)
    }

    fn examine(
        &self,
        rows: &[Row],
        state: &mut State,
        progress: &mut dyn FnMut(&str, usize, usize),
    ) -> Result<Findings, LabError> {
        let traces =
            trace::all(self, rows, state, |done, total| progress("searching", done, total))?;
        let (reference, is_stopped) = (self.topic.reference(), || self.setup.signals.is_stopped());
        if is_stopped() {
            let finished = traces.first().map(Vec::len).filter(|&finished| finished > 0);
            let positions = self.positions[..finished.ok_or(LabError::Interrupted)?].to_vec();
            return measures::summarise(
                &Self { positions, ..self.clone() },
                rows,
                &traces,
                reference,
            );
        }
        let mut findings = measures::summarise(self, rows, &traces, reference)?;
        if let Some(again) = self.at_equal_nodes(&findings) {
            let equal = trace::all(&again, rows, state, |done, total| {
                progress("at equal nodes", done, total)
            })?;
            if is_stopped() {
                return Ok(findings);
            }
            findings.equal_nodes = again.limits().nodes;
            for found in &mut findings.rows {
                found.equal_nodes =
                    measures::at_end(&self.positions, &equal[found.index], &traces[reference]);
            }
        }

        for found in findings.rows.iter_mut().filter(|it| it.index != reference && !is_stopped()) {
            let (index, row) = (found.index, &rows[found.index]);
            if let (Topic::NullMove, [record]) = (&self.topic, &self.positions[..]) {
                progress("explaining", index, rows.len());
                found.change =
                    change::explain(record, row, &traces[index][0], &traces[reference][0])?;
            }
            if self.games > 0 {
                let games =
                    self.play(rows, index, state, |done| progress(&row.name, done, self.games));
                found.games = Some(games?);
            }
        }
        Ok(findings)
    }

    fn source(&self) -> String {
        let listed = || provenance::positions(self.positions.iter().map(|record| &record.position));
        self.source.clone().unwrap_or_else(listed)
    }

    fn game(&self) -> GameKind {
        self.positions.first().map_or(GameKind::default(), |record| record.position.game())
    }

    fn limits(&self) -> Limits {
        let are_many = self.positions.len() > FEW_POSITIONS;
        self.setup.limits_or(Limits::depth(
            self.topic.default_depths(self.profile)[usize::from(are_many)],
        ))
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
        rows: &[Row],
        index: usize,
        state: &mut State,
        mut progress: impl FnMut(usize),
    ) -> Result<Games, LabError> {
        let pair = [index, self.topic.reference()].map(|index| &rows[index]);
        let mut games = Match::new(
            pair.map(|row| Player::own(&row.name, row.assignments.clone())),
            self.game(),
        );
        // With openings of its own, each row's error is independent of the others'.
        games.seed = self.seed.wrapping_mul(1000).wrapping_add(index as u64);
        games.openings = self.openings.clone();
        games.games = self.games;
        games.setup = self.setup.limited(Limits::nodes(self.game_nodes));
        let standing = games.play_in(
            state,
            &format!("games {index}"),
            &self.setup.signals,
            &mut |_, standing| {
                progress(standing.games() as usize);
                Ok(())
            },
        )?;
        Ok(Games { nodes_a_move: self.game_nodes, standing, elo: standing.elo() })
    }
}

/// The traces of one row, one for each position.
type Traces = Vec<Trace>;
