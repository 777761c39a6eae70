//! Searching cut-offs again without passing, to see which were false and why.

use std::collections::BTreeMap;

use liangyi_core::model::Evaluation;
use liangyi_core::search::{Limits, Memory, Search, Settings, Technique};
use liangyi_core::{Coordinates, Score};
use liangyi_records::Playable;
use liangyi_records::epd::Record;

use super::recorder::Cutoff;
use super::rows::Row;
use super::{Audit, Cause, FalseCutoff, Sample};
use crate::LabError;

/// A cut-off that takes more nodes than this to check is left out of the sample.
const MAX_NODES: u64 = 5_000_000;
const HASH_MEGABYTES: usize = 1;
/// Material is told apart up to this many officers.
pub(super) const MOST_OFFICERS: u32 = 3;

/// A cut-off that has been checked.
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
        let score = self.test(&position, cutoff.depth, cutoff.beta)?;
        if score >= cutoff.beta {
            return Some(None);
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
        }))
    }

    fn test(&mut self, position: &G, depth: u32, beta: Score) -> Option<Score> {
        let mut limits = Limits::depth(depth);
        limits.nodes = Some(MAX_NODES);
        self.memory.clear();
        let search = Search::new(position, &self.evaluator, limits).settings(self.settings);
        G::test_search(search, &mut self.memory, beta)
    }

    fn path(&self, cutoff: &Cutoff) -> Vec<String> {
        // A move's text depends on no position, but for the mark that the move itself carries.
        let write = |mv| self.root.write_move(mv, Coordinates::default());
        cutoff.path.iter().map(|step| step.map_or("pass".into(), write)).collect()
    }
}

/// Sums up a row's audits.
pub(super) fn summarise<'a>(audited: impl Iterator<Item = &'a Audited> + Clone) -> Audit {
    let grouped = |key: fn(&Audited) -> u32| {
        let mut groups = BTreeMap::<u32, Vec<&Audited>>::new();
        audited.clone().for_each(|one| groups.entry(key(one)).or_default().push(one));
        groups.into_iter().map(|(key, group)| (key, sample(&group))).collect()
    };
    Audit {
        all: sample(&audited.clone().collect::<Vec<&Audited>>()),
        by_depth: grouped(|one| one.depth),
        by_officers: grouped(|one| one.officers),
    }
}

fn sample(audited: &[&Audited]) -> Sample {
    let faulty = || audited.iter().filter_map(|one| Some((one.fault.as_ref()?.cause, one.weight)));
    let count = |cause: Cause| faulty().filter(|fault| fault.0 == cause).count();
    let weight: f64 = audited.iter().map(|one| one.weight).sum();
    Sample {
        audited: audited.len(),
        wrong: faulty().count(),
        zugzwang: count(Cause::Zugzwang),
        lost_depth: count(Cause::LostDepth),
        share: faulty().fold(0.0, |share, fault| share + fault.1 / weight),
    }
}
