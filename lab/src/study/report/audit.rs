//! The part of a report that tells of the audit.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::Block::{self, Paragraph};
use super::columns::with_interval;
use super::section;
use crate::study::audit::MOST_OFFICERS;
use crate::study::{Audit, Cause, FalseCutoff, Findings, Sample};
use crate::table::{Table, or_dash};

/// The diagrams shown for each cause.
const EXAMPLES: usize = 6;

const KEY: &str = "A sample of the cut-offs, searched again with no passes. A false one is due to zugzwang if the pass still \
    holds at the full depth, and otherwise to lost depth. It is slight if the real moves fall short by less than a quarter \
    of a pawn, serious if by a pawn or more, and decisive if they lose by force. Deep cut-offs are sampled more often; \
    the shares of all cut-offs correct for that, and the last counts the serious and the decisive.";
const HEADER: [&str; 10] = [
    "audited",
    "false",
    "zugzwang",
    "lost depth",
    "slight",
    "moderate",
    "serious",
    "decisive",
    "% false [95%]",
    "% serious [95%]",
];

impl Findings {
    pub(super) fn audit(&self) -> Vec<Block<'_>> {
        let audits: Vec<(&String, &Audit)> =
            self.rows.iter().filter_map(|row| Some((&row.name, row.audit.as_ref()?))).collect();
        let totals = audits.iter().map(|(name, Audit { all, .. })| {
            let Sample {
                audited,
                wrong,
                zugzwang,
                lost_depth,
                slight,
                moderate,
                serious,
                decisive,
                ..
            } = *all;
            let counts =
                [audited, wrong, zugzwang, lost_depth, slight, moderate, serious, decisive];
            let shares = [all.false_share(), all.serious_share()].map(percent);
            (name, counts.map(|count| count.to_string()).into_iter().chain(shares))
        });
        let mut blocks = section("Audit", KEY.into(), Table::new("row", HEADER, totals));
        if blocks.is_empty() {
            return blocks;
        }

        let matrix = |samples: fn(&Audit) -> &BTreeMap<u32, Sample>, label: fn(u32) -> String| {
            let keys: BTreeSet<u32> =
                audits.iter().flat_map(|(_, audit)| samples(audit).keys().copied()).collect();
            let cell =
                |it: &Sample| format!("{} {}/{}", percent(it.false_share()), it.wrong, it.audited);
            let lines = audits.iter().map(|(name, audit)| {
                (name, keys.iter().map(|key| or_dash(samples(audit).get(key).map(cell))))
            });
            Block::Table(Table::new("row", keys.iter().copied().map(label), lines))
        };
        blocks.extend([
            Paragraph("The percentage that is false, its interval, and the false among the audited, by the depth of the node:".into()),
            matrix(|audit| &audit.by_depth, |depth| format!("depth {depth}")),
            Paragraph("The same by the officers of the side that passed: its pieces other than king, pawns, advisors and elephants.".into()),
            matrix(|audit| &audit.by_officers, |count| format!("{count}{}", if count == MOST_OFFICERS { " or more" } else { "" })),
            Block::Gallery([Cause::Zugzwang, Cause::LostDepth].into_iter().flat_map(|cause| self.examples(cause)).collect()),
        ]);
        blocks
    }

    /// The gravest false cut-offs of a cause, from as many different positions as can be.
    fn examples(&self, cause: Cause) -> Vec<&FalseCutoff> {
        let mut examples: Vec<&FalseCutoff> =
            self.false_cutoffs.iter().filter(|cutoff| cutoff.cause == cause).collect();
        examples.sort_by_key(|cutoff| {
            (cutoff.path.iter().any(|step| step == "pass"), Reverse((cutoff.size, cutoff.depth)))
        });
        let mut seen = HashSet::<&str>::new();
        examples.retain(|cutoff| seen.insert(&cutoff.fen));
        examples.sort_by_cached_key(|cutoff| !seen.insert(&cutoff.from));
        examples.truncate(EXAMPLES);
        examples
    }
}

fn percent(shares: [Option<f64>; 3]) -> String {
    with_interval(shares.map(|share| Some(100.0 * share?)), 2)
}

impl Sample {
    pub(super) fn false_share(&self) -> [Option<f64>; 3] {
        [Some(self.share), self.share_low, self.share_high]
    }

    pub(super) fn serious_share(&self) -> [Option<f64>; 3] {
        [Some(self.serious_share), self.serious_share_low, self.serious_share_high]
    }
}

impl FalseCutoff {
    /// What went wrong, in words.
    pub(super) fn account(&self) -> String {
        let why = match self.cause {
            Cause::Zugzwang => "That is zugzwang: the pass is better than any move.",
            Cause::LostDepth => {
                "That is lost depth: the pass fails too when it is searched in full."
            }
        };
        let (path, Self { depth, beta, at_most, .. }) = (self.path.join(" "), self);
        format!(
            "After {path}, at depth {depth}, a pass promised the side to move {beta}, but its moves are worth {at_most} at most. {why}"
        )
    }
}
