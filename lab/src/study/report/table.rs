//! Tables of figures.

use crate::study::Measures;
use crate::text::grouped;

/// Cells as text. The first column names the row.
pub(super) struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// A heading, and how to get its cell.
pub(super) type Column = (&'static str, fn(&Measures) -> String);

pub(super) const DEPTH: Column = ("depth", |m| m.depth.to_string());
pub(super) const MEDIAN_DEPTH: Column = ("depth", |m| format!("{:.1}", m.median_depth));
pub(super) const NODES: Column = ("nodes", |m| grouped(m.nodes));
pub(super) const SECONDS: Column = ("seconds", |m| format!("{:.2}", m.seconds));
pub(super) const BRANCHING: Column =
    ("branching", |m| or_dash(m.branching.map(|factor| format!("{factor:.2}"))));
pub(super) const SOLVED: Column = ("solved", |m| m.solved.to_string());
pub(super) const SAME_MOVE: Column = ("same move", |m| or_dash(m.same_move));
pub(super) const SAME_SCORE: Column = ("same score", |m| or_dash(m.same_score));
pub(super) const SCORE: Column =
    ("mean score", |m| or_dash(m.score.map(|score| format!("{:+.2}", score / 100.0))));
pub(super) const SWING: Column =
    ("swing", |m| or_dash(m.swing.map(|swing| format!("{:.2}", swing / 100.0))));
pub(super) const PASSES: [Column; 3] = [
    ("passes", |m| grouped(m.passes.tried)),
    ("cut", |m| grouped(m.passes.cut)),
    ("refuted", |m| grouped(m.passes.refuted)),
];

impl Table {
    /// A line for each named set of measures.
    pub fn of<'a>(
        columns: &[Column],
        lines: impl Iterator<Item = (&'a str, &'a Measures)>,
    ) -> Self {
        Self::new(
            "row",
            columns.iter().map(|column| column.0),
            lines.map(|(name, measures)| (name, columns.iter().map(|column| column.1(measures)))),
        )
    }

    pub fn new(
        corner: &str,
        header: impl IntoIterator<Item: ToString>,
        lines: impl IntoIterator<Item = (impl ToString, impl IntoIterator<Item = String>)>,
    ) -> Self {
        Self {
            header: [corner.into()]
                .into_iter()
                .chain(header.into_iter().map(|heading| heading.to_string()))
                .collect(),
            rows: lines
                .into_iter()
                .map(|(name, cells)| [name.to_string()].into_iter().chain(cells).collect())
                .collect(),
        }
    }

    pub fn insert_column(
        &mut self,
        index: usize,
        heading: &str,
        cells: impl Iterator<Item = String>,
    ) {
        self.header.insert(index, heading.into());
        self.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.insert(index, cell));
    }
}

pub(super) fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or("-".into(), |value| value.to_string())
}
