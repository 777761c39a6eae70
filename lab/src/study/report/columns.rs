//! The columns of a study's tables.

use crate::study::Measures;
use crate::table::{Table, or_dash};
use crate::text::grouped;

/// A heading, and how to get its cell.
pub(super) type Column = (&'static str, fn(&Measures) -> String);

pub(super) const DEPTH: Column = ("depth", |m| m.depth.to_string());
pub(super) const MEDIAN_DEPTH: Column = ("depth", |m| format!("{:.1}", m.median_depth));
pub(super) const NODES: Column = ("nodes", |m| grouped(m.nodes));
pub(super) const SECONDS: Column = ("seconds", |m| format!("{:.2}", m.seconds));
pub(super) const RATIO: Column =
    ("ratio [95%]", |m| with_interval([m.ratio, m.ratio_low, m.ratio_high], 3));
pub(super) const BRANCHING: Column =
    ("branching", |m| with_interval([m.branching, m.branching_low, m.branching_high], 2));
pub(super) const SOLVED: Column = ("solved", |m| m.solved.to_string());
pub(super) const SAME_MOVE: Column = ("same move", |m| or_dash(m.same_move));
pub(super) const SAME_SCORE: Column = ("same score", |m| or_dash(m.same_score));
pub(super) const SCORE: Column =
    ("mean score", |m| or_dash(m.score.map(|score| format!("{:+.2}", score / 100.0))));
pub(super) const SWING: Column = ("swing", |m| {
    with_interval([m.swing, m.swing_low, m.swing_high].map(|it| Some(it? / 100.0)), 2)
});
pub(super) const PASSES: [Column; 3] = [
    ("passes", |m| grouped(m.passes.tried)),
    ("cut", |m| grouped(m.passes.cut)),
    ("refuted", |m| grouped(m.passes.refuted)),
];

/// A line for each named set of measures.
pub(super) fn table<'a>(
    columns: &[Column],
    lines: impl Iterator<Item = (&'a str, &'a Measures)>,
) -> Table {
    Table::new(
        "row",
        columns.iter().map(|column| column.0),
        lines.map(|(name, measures)| (name, columns.iter().map(|column| column.1(measures)))),
    )
}

/// A figure, and the two ends of its interval if they differ.
pub(super) fn with_interval(figures: [Option<f64>; 3], decimals: usize) -> String {
    match figures {
        [Some(value), Some(low), Some(high)] if low < high => {
            format!("{value:.decimals$} [{low:.decimals$}, {high:.decimals$}]")
        }
        [value, ..] => or_dash(value.map(|value| format!("{value:.decimals$}"))),
    }
}
