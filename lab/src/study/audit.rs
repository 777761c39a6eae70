//! Searching cut-offs again without passing, to see which were false and why.

use std::collections::BTreeSet;

use liangyi_core::model::Evaluation;
use liangyi_core::search::{Limits, Memory, Search, Settings, Technique, Verification};
use liangyi_core::{Coordinates, Score};
use liangyi_records::Playable;
use liangyi_records::epd::Record;
use serde::{Deserialize, Serialize};

use super::recorder::Cutoff;
use super::rows::Row;
use super::trace::Trace;
use super::{Audit, Cause, FalseCutoff, Sample, Size};
use crate::{LabError, resampling};

/// A cut-off that takes more nodes than this to check is left out of the sample.
const MAX_NODES: u64 = 5_000_000;
const HASH_MEGABYTES: usize = 1;
/// Material is told apart up to this many officers.
pub(super) const MOST_OFFICERS: u32 = 3;

/// The least shortfall of each size but the slightest.
const SHORTFALLS: [(Size, i32); 3] =
    [(Size::Moderate, 25), (Size::Serious, 100), (Size::Decisive, i32::MAX / 2)];

/// A cut-off that has been checked.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Audited {
    depth: u32,
    officers: u32,
    /// How many cut-offs it stands for.
    weight: f64,
    pub fault: Option<FalseCutoff>,
}

/// Checks the cut-offs of one search, with a hash table and histories of its own.
pub(super) struct Auditor<'a, G> {
    record: &'a Record,
    root: &'a G,
    row: &'a Row,
    settings: Settings,
    evaluator: Evaluation<G>,
    memory: Memory,
}

impl<'a, G: Playable> Auditor<'a, G> {
    pub fn new(record: &'a Record, root: &'a G, row: &'a Row) -> Result<Self, LabError> {
        let mut settings = row.options.settings();
        settings.techniques = settings.techniques.with(Technique::NullMove, false);
        Ok(Self {
            record,
            root,
            row,
            settings,
            evaluator: row.options.evaluation()?,
            memory: Memory::default(),
        })
    }

    /// `None` if it was too costly to tell.
    pub fn audit(&mut self, cutoff: &Cutoff, weight: f64) -> Result<Option<Audited>, LabError> {
        self.memory.resize(HASH_MEGABYTES)?;
        let position = cutoff.position(self.root);
        let officers = position.officers(position.side_to_move()).min(MOST_OFFICERS);
        Ok(self.fault(cutoff, position).map(|fault| Audited {
            depth: cutoff.depth,
            officers,
            weight,
            fault,
        }))
    }

    fn fault(&mut self, cutoff: &Cutoff, mut position: G) -> Option<Option<FalseCutoff>> {
        let mut score = self.test(&position, cutoff.depth, cutoff.beta)?;
        if score >= cutoff.beta {
            return Some(None);
        }
        // A failed test only bounds the score, so each size takes a test of its own.
        let mut size = Size::Slight;
        for (greater, shortfall) in SHORTFALLS {
            let bar = Score::estimate(cutoff.beta - Score::DRAW - shortfall + 1);
            if score >= bar {
                match self.test(&position, cutoff.depth, bar)? {
                    bound if bound < bar => score = bound,
                    _ => break,
                }
            }
            size = greater;
        }
        // If a pass still reaches beta when searched as deeply as the moves, it really is better.
        let fen = position.fen();
        position.pass();
        let pass_holds = -self.test(&position, cutoff.depth - 1, -cutoff.beta + 1)? >= cutoff.beta;
        Some(Some(FalseCutoff {
            row: self.row.name.clone(),
            from: self.record.name(),
            path: self.path(cutoff),
            fen,
            depth: cutoff.depth,
            beta: cutoff.beta.into(),
            at_most: score.into(),
            cause: if pass_holds { Cause::Zugzwang } else { Cause::LostDepth },
            size,
        }))
    }

    /// Whether the first pass of a double null move would have cut off, if the second had not: that
    /// is, whether the real moves in answer to it fail.
    pub fn is_refutation(&mut self, reply: &Cutoff) -> Result<bool, LabError> {
        self.memory.resize(HASH_MEGABYTES)?;
        let mut settings = self.row.options.settings();
        settings.null_move.verification = Verification::None;
        let score = self.test_with(settings, &reply.position(self.root), reply.depth, reply.beta);
        Ok(score.is_some_and(|score| score < reply.beta))
    }

    fn test(&mut self, position: &G, depth: u32, beta: Score) -> Option<Score> {
        self.memory.clear();
        self.test_with(self.settings, position, depth, beta)
    }

    fn test_with(
        &mut self,
        settings: Settings,
        position: &G,
        depth: u32,
        beta: Score,
    ) -> Option<Score> {
        let mut limits = Limits::depth(depth);
        limits.nodes = Some(MAX_NODES);
        let search = Search::new(position, &self.evaluator, limits).settings(settings);
        G::test_search(search, &mut self.memory, beta)
    }

    fn path(&self, cutoff: &Cutoff) -> Vec<String> {
        // A move's text depends on no position, but for the mark that the move itself carries.
        let write = |mv| self.root.write_move(mv, Coordinates::default());
        cutoff.path.iter().map(|step| step.map_or("pass".into(), write)).collect()
    }
}

/// Sums up a row's audits, if it has any.
pub(super) fn summarise(traces: &[Trace]) -> Option<Audit> {
    let grouped = |key: fn(&Audited) -> u32| {
        let keys: BTreeSet<u32> = traces.iter().flat_map(|trace| &trace.audited).map(key).collect();
        keys.into_iter().map(|wanted| (wanted, sample(traces, |one| key(one) == wanted))).collect()
    };
    let all = Some(sample(traces, |_| true)).filter(|all| all.audited > 0)?;
    Some(Audit {
        all,
        by_depth: grouped(|one| one.depth),
        by_officers: grouped(|one| one.officers),
    })
}

fn sample(traces: &[Trace], belongs: impl Fn(&Audited) -> bool) -> Sample {
    let by_position: Vec<Vec<&Audited>> = traces
        .iter()
        .map(|trace| trace.audited.iter().filter(|one| belongs(one)).collect())
        .collect();
    let audited = by_position.iter().map(Vec::len).sum();
    let faults = || by_position.iter().flatten().filter_map(|one| one.fault.as_ref());
    let weights = |counts: &dyn Fn(&Audited) -> bool| -> Vec<f64> {
        let total = |all: &Vec<&Audited>| {
            all.iter().filter(|one| counts(one)).fold(0.0, |sum, one| sum + one.weight)
        };
        by_position.iter().map(total).collect()
    };
    let share = |least: Size| {
        let wrong = weights(&|one| one.fault.as_ref().is_some_and(|fault| fault.size >= least));
        match resampling::figures(resampling::ratio(wrong, weights(&|_| true))) {
            [Some(share), low, high] if share > 0.0 => (share, low, high),
            // Resampling cannot show what was never seen, so this is Clopper and Pearson's bound.
            _ => (0.0, Some(0.0), Some(1.0 - 0.025f64.powf(1.0 / audited as f64))),
        }
    };
    let ((share, share_low, share_high), serious) = (share(Size::Slight), share(Size::Serious));
    let of_size = |size: Size| faults().filter(|fault| fault.size == size).count();
    Sample {
        audited,
        wrong: faults().count(),
        zugzwang: faults().filter(|fault| fault.cause == Cause::Zugzwang).count(),
        lost_depth: faults().filter(|fault| fault.cause == Cause::LostDepth).count(),
        slight: of_size(Size::Slight),
        moderate: of_size(Size::Moderate),
        serious: of_size(Size::Serious),
        decisive: of_size(Size::Decisive),
        share,
        share_low,
        share_high,
        serious_share: serious.0,
        serious_share_low: serious.1,
        serious_share_high: serious.2,
    }
}
