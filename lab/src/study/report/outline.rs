//! What a report says, and in what order.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::Block::{self, Heading, Paragraph};
use super::table::{self, Column, Table, or_dash};
use crate::plot::Plot;
use crate::study::audit::MOST_OFFICERS;
use crate::study::{Audit, Cause, Change, FalseCutoff, Findings, Measures, Sample};
use crate::text::grouped;

/// The diagrams shown for each cause.
const EXAMPLES: usize = 6;

impl Findings {
    pub(super) fn outline(&self) -> Vec<Block<'_>> {
        [
            self.at_the_limit(),
            self.by_depth(),
            self.at_equal_nodes(),
            self.games(),
            self.audit(),
            self.changes(),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    /// The columns that say something in this study.
    fn columns(&self, depth: Column) -> Vec<Column> {
        let mut columns = vec![depth, table::NODES, table::SECONDS, table::BRANCHING];
        columns.extend((self.answers > 0).then_some(table::SOLVED));
        columns.extend([table::SAME_MOVE, table::SAME_SCORE]);
        match self.study {
            "quiescence" => columns.extend([table::SCORE, table::SWING]),
            "ordering" | "perceptron" => {}
            _ => columns.extend(table::PASSES),
        }
        columns
    }

    fn at_the_limit(&self) -> Vec<Block<'_>> {
        let mut table = Table::of(
            &self.columns(table::MEDIAN_DEPTH),
            self.rows.iter().map(|row| (row.name.as_str(), &row.at_limit)),
        );
        let reference = self
            .rows
            .iter()
            .find(|row| row.name == self.reference)
            .map(|row| row.at_limit.nodes.max(1) as f64);
        let ratios = self.rows.iter().map(|row| {
            or_dash(reference.map(|nodes| format!("{:.3}", row.at_limit.nodes as f64 / nodes)))
        });
        if self.study == "perceptron" {
            let (taught, held_out) = (self.positions.div_ceil(2), self.positions / 2);
            let key = format!(
                "The evaluation is taught the best moves of {taught} positions. The held-out rows are for the other {held_out}. The move and the score are compared with those before."
            );
            return vec![
                Heading(format!("At {}", self.limit)),
                Paragraph(key),
                Block::Table(table),
            ];
        }
        table.insert_column(3, "ratio", ratios);

        let answers = if self.answers > 0 {
            format!(
                " Of the {} positions, {} have an answer to solve.",
                self.positions, self.answers
            )
        } else {
            String::new()
        };
        let key = format!(
            "Totals over the positions. The ratio of nodes, the move and the score are compared with '{}'.{answers}",
            self.reference
        );
        let left_out = self.left_out.iter().map(|row| {
            let (nodes, depth) = (grouped(row.max_nodes), row.by_depth.len());
            Paragraph(format!(
                "'{}' is left out: {nodes} nodes a position take it only to depth {depth}.",
                row.name
            ))
        });
        [Heading(format!("At {}", self.limit)), Paragraph(key), Block::Table(table)]
            .into_iter()
            .chain(left_out)
            .collect()
    }

    fn by_depth(&self) -> Vec<Block<'_>> {
        let series = self.series();
        let plot = |name, label, is_logarithmic, value: fn(&Measures) -> Option<f64>| {
            let points = |by_depth: &[Measures]| {
                by_depth.iter().filter_map(|one| Some((one.depth, value(one)?))).collect()
            };
            let lines =
                series.iter().map(|&(row, by_depth)| (row.into(), points(by_depth))).collect();
            Block::Plot(Plot { name, label, along: "depth", is_logarithmic, lines })
        };
        let mut blocks = vec![
            Heading("By depth".into()),
            plot("nodes", "nodes", true, |one| Some(one.nodes as f64)),
        ];
        if self.study == "quiescence" {
            blocks
                .push(plot("score", "mean score in pawns", false, |one| Some(one.score? / 100.0)));
        } else if self.answers > 0 {
            blocks.push(plot("solved", "positions solved", false, |one| Some(one.solved as f64)));
        }
        let lines =
            series.iter().flat_map(|&(name, by_depth)| by_depth.iter().map(move |one| (name, one)));
        blocks.push(Block::Details(
            "Every figure by depth",
            Table::of(&self.columns(table::DEPTH), lines),
        ));
        blocks
    }

    fn at_equal_nodes(&self) -> Vec<Block<'_>> {
        let lines =
            self.rows.iter().filter_map(|row| Some((row.name.as_str(), row.equal_nodes.as_ref()?)));
        let columns = [table::MEDIAN_DEPTH, table::SOLVED, table::SAME_MOVE];
        let key = format!(
            "Every row searches each position again with {} nodes, the mean of the cheapest row above. \
             The move is compared with that of '{}' at {}.",
            grouped(self.equal_nodes.unwrap_or(0)),
            self.reference,
            self.limit
        );
        section("At equal nodes", key, Table::of(&columns, lines))
    }

    fn games(&self) -> Vec<Block<'_>> {
        let played = self.rows.iter().filter_map(|row| Some((&row.name, row.games?)));
        let nodes = played.clone().next().map_or(0, |(_, games)| games.nodes_a_move);
        let lines = played.map(|(name, games)| {
            let counts = [games.standing.wins, games.standing.draws, games.standing.losses]
                .map(|count| count.to_string());
            (name, counts.into_iter().chain([games.elo.to_string()]))
        });
        let key =
            format!("Each row against '{}', at {} nodes a move.", self.reference, grouped(nodes));
        section("In games", key, Table::new("row", ["wins", "draws", "losses", "Elo [95%]"], lines))
    }

    fn audit(&self) -> Vec<Block<'_>> {
        let audits: Vec<(&String, &Audit)> =
            self.rows.iter().filter_map(|row| Some((&row.name, row.audit.as_ref()?))).collect();
        let totals = audits.iter().map(|(name, Audit { all, .. })| {
            let counts = [all.audited, all.wrong, all.zugzwang, all.lost_depth]
                .map(|count| count.to_string());
            (name, counts.into_iter().chain([percent(all)]))
        });
        let key = "A sample of the cut-offs, searched again with no passes. A false one is due to zugzwang if the pass still holds at the \
                   full depth, and otherwise to lost depth. Deep cut-offs are sampled more often; the share of all corrects for that.";
        let mut blocks = section(
            "Audit",
            key.into(),
            Table::new(
                "row",
                ["audited", "false", "zugzwang", "lost depth", "share of all"],
                totals,
            ),
        );
        if blocks.is_empty() {
            return blocks;
        }

        let matrix = |corner: &str,
                      samples: fn(&Audit) -> &BTreeMap<u32, Sample>,
                      label: fn(u32) -> String| {
            let keys: BTreeSet<u32> =
                audits.iter().flat_map(|(_, audit)| samples(audit).keys().copied()).collect();
            let cell = |sample: &Sample| format!("{} ({})", percent(sample), sample.audited);
            let lines = keys.iter().map(|key| {
                (
                    label(*key),
                    audits.iter().map(|(_, audit)| or_dash(samples(audit).get(key).map(cell))),
                )
            });
            Block::Table(Table::new(corner, audits.iter().map(|(name, _)| name), lines))
        };
        blocks.extend([
            Paragraph("The share that is false, and the size of the sample, by the depth of the node:".into()),
            matrix("depth", |audit| &audit.by_depth, |depth| depth.to_string()),
            Paragraph("The same by the officers of the side that passed: its pieces other than king, pawns, advisors and elephants.".into()),
            matrix("officers", |audit| &audit.by_officers, |count| format!("{count}{}", if count == MOST_OFFICERS { "+" } else { "" })),
            Block::Gallery([Cause::Zugzwang, Cause::LostDepth].into_iter().flat_map(|cause| self.examples(cause)).collect()),
        ]);
        blocks
    }

    /// The deepest false cut-offs of a cause, from as many different positions as can be.
    fn examples(&self, cause: Cause) -> Vec<&FalseCutoff> {
        let mut examples: Vec<&FalseCutoff> =
            self.false_cutoffs.iter().filter(|cutoff| cutoff.cause == cause).collect();
        examples.sort_by_key(|cutoff| {
            (cutoff.path.iter().any(|step| step == "pass"), Reverse(cutoff.depth))
        });
        let mut seen = HashSet::<&str>::new();
        examples.retain(|cutoff| seen.insert(&cutoff.fen));
        examples.sort_by_cached_key(|cutoff| !seen.insert(&cutoff.from));
        examples.truncate(EXAMPLES);
        examples
    }

    fn changes(&self) -> Vec<Block<'_>> {
        if self.positions != 1 {
            return Vec::new();
        }
        let series = self.series();
        let depths = series.iter().map(|(_, by_depth)| by_depth.len()).max().unwrap_or(0);
        let cell = |one: &Measures| {
            one.best.as_ref().map(|best| {
                format!(
                    "{} {}{}",
                    best.mv,
                    best.score,
                    if one.same_move == Some(0) { "*" } else { " " }
                )
            })
        };
        let lines = (0..depths).map(|index| {
            (
                index + 1,
                series.iter().map(move |(_, by_depth)| or_dash(by_depth.get(index).and_then(cell))),
            )
        });
        let key = format!("A star marks a move that is not that of '{}'.", self.reference);
        let mut blocks = section(
            "The best move by depth",
            key,
            Table::new("depth", series.iter().map(|(name, _)| name), lines),
        );

        let mut shown = HashSet::<&str>::new();
        for row in
            self.rows.iter().filter(|row| self.study == "null-move" && row.name != self.reference)
        {
            let compared = row.by_depth.iter().filter(|one| one.same_move.is_some()).count();
            blocks.push(Paragraph(match &row.change {
                Some(change) => explain(&row.name, change),
                None => format!("'{}' keeps the move through depth {compared}.", row.name),
            }));
            let cutoff = row.change.as_ref().and_then(|change| change.cutoff.as_ref());
            blocks.extend(cutoff.filter(|cutoff| shown.insert(&cutoff.fen)).map(Block::Diagram));
        }
        blocks
    }
}

/// A heading, a key and a table; or nothing, if the table is empty.
fn section(heading: &str, key: String, table: Table) -> Vec<Block<'static>> {
    if table.rows.is_empty() {
        Vec::new()
    } else {
        vec![Heading(heading.into()), Paragraph(key), Block::Table(table)]
    }
}

fn percent(sample: &Sample) -> String {
    format!("{:.2}%", 100.0 * sample.share)
}

fn explain(row: &str, change: &Change) -> String {
    let Change { depth, with, without, .. } = change;
    let why = match &change.cutoff {
        None if change.is_tie => "The two have one score, so only the order of the moves has changed.".into(),
        None => "No false cut-off was found below either move: the passes changed what the hash table and the move order held.".into(),
        Some(cutoff) if change.is_confirmed => format!("{} Forbidding a pass in that one position brings {} back.", cutoff.account(), without.mv),
        Some(cutoff) => format!("{} It is not alone: forbidding that one pass does not bring {} back.", cutoff.account(), without.mv),
    };
    format!(
        "'{row}' first changes the move at depth {depth}, from {} ({}) to {} ({}). {why}",
        without.mv, without.score, with.mv, with.score
    )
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
