//! Findings for people and for other programs: a table, a page, CSV and EPD.

mod audit;
mod columns;
mod export;
mod html;
mod outline;
mod text;
mod worth;

use super::{FalseCutoff, Provenance};
use crate::LabError;
use crate::plot::Plot;
use crate::table::Table;

/// A report, which each medium shows in its own way.
struct Outline<'a> {
    title: String,
    /// How the names of its plots' files begin.
    stem: String,
    blocks: Vec<Block<'a>>,
}

enum Block<'a> {
    Heading(String),
    Paragraph(String),
    Table(Table),
    /// A long table, which a page folds away.
    Details(&'static str, Table),
    Plot(Plot),
    /// The one position that a paragraph is about.
    Diagram(&'a FalseCutoff),
    /// Examples, which only a page has room for.
    Gallery(Vec<&'a FalseCutoff>),
    Setup(&'a Provenance),
}

impl Outline<'_> {
    fn plots(&self) -> Result<Vec<(String, String)>, LabError> {
        let file = |block: &Block<'_>| match block {
            Block::Plot(plot) => {
                Some(plot.to_svg().map(|svg| (format!("{}-{}.svg", self.stem, plot.name), svg)))
            }
            _ => None,
        };
        self.blocks.iter().filter_map(file).collect()
    }
}

/// A heading, a key and a table; or nothing, if the table is empty.
fn section(heading: &str, key: String, table: Table) -> Vec<Block<'static>> {
    if table.rows.is_empty() {
        Vec::new()
    } else {
        vec![Block::Heading(heading.into()), Block::Paragraph(key), Block::Table(table)]
    }
}
