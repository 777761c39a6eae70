//! Findings for people and for other programs: a table, a page, CSV and EPD.

mod export;
mod html;
mod outline;
mod table;
mod text;

use self::table::Table;
use super::{FalseCutoff, Findings, Measures};
use crate::LabError;
use crate::plot::Plot;

/// A part of a report, which each medium shows in its own way.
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
}

impl Findings {
    /// Every row's figures by depth, in the study's order, with those of the rows left out.
    fn series(&self) -> Vec<(&str, &[Measures])> {
        let complete =
            self.rows.iter().map(|row| (row.index, row.name.as_str(), &row.by_depth[..]));
        let mut all: Vec<_> = complete
            .chain(
                self.left_out.iter().map(|row| (row.index, row.name.as_str(), &row.by_depth[..])),
            )
            .collect();
        all.sort_by_key(|row| row.0);
        all.into_iter().map(|(_, name, by_depth)| (name, by_depth)).collect()
    }

    fn title(&self) -> String {
        let positions = if self.positions == 1 {
            "1 position".into()
        } else {
            format!("{} positions", self.positions)
        };
        let profile = format!("{:?}", self.profile).to_lowercase();
        format!(
            "Study of {}: {}, {positions}, {}, {profile} profile",
            self.study.replace("compare", "settings"),
            self.game,
            self.limit
        )
    }
}

impl Findings {
    /// Each plot of the page, as a name for its file and the SVG.
    pub fn plots(&self) -> Result<Vec<(String, String)>, LabError> {
        let plots = self
            .outline()
            .into_iter()
            .filter_map(|block| if let Block::Plot(plot) = block { Some(plot) } else { None });
        plots
            .map(|plot| {
                Ok((format!("{}-{}-{}.svg", self.study, self.game, plot.name), plot.to_svg()?))
            })
            .collect()
    }
}
