//! The laboratory's observer: counts passes, notes each iteration, and keeps some cut-offs.

use std::collections::BTreeMap;
use std::time::Duration;

use fastrand::Rng;
use liangyi_core::search::{Observer, Pass, PassOutcome, Report};
use liangyi_core::{Game, Move, Score};
use liangyi_records::Playable;
use serde::{Deserialize, Serialize};

use super::Passes;
use super::golch::CountingHistory;
use super::rows::Row;

/// The state of a search at some moment.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub(super) struct Snapshot {
    pub depth: u32,
    pub nodes: u64,
    pub elapsed: Duration,
    #[serde(with = "super::stored::mv")]
    pub best_move: Move,
    #[serde(with = "super::stored::score")]
    pub score: Score,
    pub passes: Passes,
}

/// A node that a pass cut off.
#[derive(Clone)]
pub(super) struct Cutoff {
    /// The way there from the root; `None` is a pass.
    pub path: Vec<Option<Move>>,
    pub depth: u32,
    pub beta: Score,
    pub iteration: u32,
}

impl Cutoff {
    fn new(pass: Pass, path: &[Option<Move>], iteration: u32) -> Self {
        Self { path: path[..pass.ply].to_vec(), depth: pass.depth, beta: pass.beta, iteration }
    }

    pub fn position<G: Game>(&self, root: &G) -> G {
        let mut position = root.clone();
        for step in &self.path {
            match *step {
                Some(mv) => _ = position.make(mv),
                None => position.pass(),
            }
        }
        position
    }
}

/// A fair sample of the cut-offs of one class.
#[derive(Default)]
pub(super) struct Reservoir {
    pub kept: Vec<Cutoff>,
    /// How many the sample stands for.
    pub seen: u64,
}

/// Which cut-offs are kept.
#[derive(Default)]
pub(super) enum Keep {
    #[default]
    None,
    /// A sample for each depth: this many at depth 1, and half as many for each further ply.
    ByDepth(u32),
    /// A sample of this many for each ply, of those below one of two moves at the root.
    Below([Move; 2], u32),
}

pub(super) struct Recorder {
    pub snapshots: Vec<Snapshot>,
    pub keep: Keep,
    pub reservoirs: BTreeMap<(u32, usize), Reservoir>,
    /// The second passes of double null moves that cut off. Only some of them refute the first.
    pub replies: Vec<Cutoff>,
    /// The key of a position in which no pass is tried.
    pub forbidden: Option<u64>,
    history: Option<CountingHistory>,
    passes: Passes,
    path: Vec<Option<Move>>,
    random: Rng,
}

impl Recorder {
    pub fn new(row: &Row) -> Self {
        Self {
            snapshots: Vec::new(),
            keep: Keep::None,
            reservoirs: BTreeMap::new(),
            replies: Vec::new(),
            forbidden: None,
            history: row.history.map(CountingHistory::new),
            passes: Passes::default(),
            path: Vec::new(),
            random: Rng::with_seed(1),
        }
    }

    /// `None` if there was no move to search.
    pub fn snapshot(&self, report: &Report) -> Option<Snapshot> {
        let Report { depth, nodes, elapsed, .. } = *report;
        Some(Snapshot {
            depth,
            nodes,
            elapsed,
            best_move: report.best_move()?,
            score: report.score()?,
            passes: self.passes,
        })
    }

    fn consider_keeping(&mut self, pass: Pass) {
        let iteration = self.snapshots.len() as u32 + 1;
        let (class, room) = match self.keep {
            Keep::ByDepth(most) => ((pass.depth, 0), most.unbounded_shr(pass.depth - 1).max(1)),
            Keep::Below(moves, room) if self.path[0].is_some_and(|mv| moves.contains(&mv)) => {
                ((iteration, pass.ply), room)
            }
            _ => return,
        };
        let reservoir = self.reservoirs.entry(class).or_default();
        reservoir.seen += 1;
        let cutoff = || Cutoff::new(pass, &self.path, iteration);
        if reservoir.kept.len() < room as usize {
            reservoir.kept.push(cutoff());
        } else if let Some(replaced) =
            reservoir.kept.get_mut(self.random.u64(..reservoir.seen) as usize)
        {
            *replaced = cutoff();
        }
    }
}

impl<G: Playable> Observer<G> for Recorder {
    #[inline(always)]
    fn step(&mut self, ply: usize, mv: Option<Move>) {
        self.path.truncate(ply);
        self.path.push(mv);
    }

    fn pass(&mut self, pass: Pass) {
        self.passes.tried += u64::from(!pass.is_reply);
        match (pass.outcome, pass.is_reply) {
            (PassOutcome::Cut, false) => {
                self.passes.cut += 1;
                self.consider_keeping(pass);
            }
            (PassOutcome::Cut, true) => {
                self.replies.push(Cutoff::new(pass, &self.path, self.snapshots.len() as u32 + 1));
            }
            (PassOutcome::Refuted, _) => self.passes.refuted += 1,
            _ => {}
        }
    }

    fn iteration(&mut self, report: &Report) {
        self.snapshots.extend(self.snapshot(report));
    }

    fn allows_pass(&self, position: &G) -> bool {
        self.forbidden != Some(position.key())
    }

    fn refutation(&mut self, position: &G, mv: Move, depth: u32) {
        self.history.iter_mut().for_each(|history| history.reward(position, mv, depth));
    }

    #[inline(always)]
    fn quiet_score(&self, position: &G, mv: Move) -> Option<i32> {
        Some(self.history.as_ref()?.score(position, mv))
    }
}
