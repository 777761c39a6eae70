//! The report of what a switch is worth.

use std::fmt::{self, Formatter};
use std::io::{self, Write};

use super::export::{Cells, elo_cells, figures, write_csv};
use super::{Block, Outline};
use crate::LabError;
use crate::plot::{Plot, Point};
use crate::study::{WorthFindings, WorthRow};
use crate::table::Table;
use crate::text::grouped;

impl fmt::Display for WorthFindings {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.outline().fmt(f)
    }
}

impl WorthFindings {
    /// The page, with its plot inside it.
    pub fn to_html(&self) -> Result<String, LabError> {
        self.outline().to_html()
    }

    /// The plot, as a name for its file and the SVG.
    pub fn plots(&self) -> Result<Vec<(String, String)>, LabError> {
        self.outline().plots()
    }

    /// A line for each profile and budget.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let line = |WorthRow { profile, budget, standing, elo }: &WorthRow| -> Cells {
            let counts = [standing.wins, standing.draws, standing.losses].map(f64::from);
            let conditions = vec![("profile", profile.to_string()), ("budget", budget.to_string())];
            [conditions, figures("wins draws losses", counts), elo_cells(*elo)].concat()
        };
        let header = "profile budget wins draws losses elo elo_low elo_high";
        write_csv(out, header, self.rows.iter().map(line).collect(), &self.setup)
    }

    fn outline(&self) -> Outline<'_> {
        let lines = self.rows.iter().map(|WorthRow { profile, budget, standing, elo }| {
            let counts = [standing.wins, standing.draws, standing.losses].map(|it| it.to_string());
            (profile, [grouped(*budget)].into_iter().chain(counts).chain([elo.to_string()]))
        });
        let table =
            Table::new("profile", ["nodes a move", "wins", "draws", "losses", "Elo [95%]"], lines);
        let point = |WorthRow { budget, elo, .. }: &WorthRow| Point {
            at: *budget,
            value: elo.elo,
            interval: Some([elo.elo_low, elo.elo_high]),
        };
        let by_profile = self.rows.chunk_by(|one, next| one.profile == next.profile);
        let lines =
            by_profile.map(|rows| (rows[0].profile.to_string(), rows.iter().map(point).collect()));
        let plot = Plot::new("elo", "Elo, with its 95% interval", "nodes a move", lines.collect());
        let key = format!(
            "The engine with {} against the same with {}, on the same number of nodes a move.",
            self.with, self.without
        );
        Outline {
            title: format!("Study of worth: {}, {}", self.with, self.game),
            stem: format!("worth-{}", self.game),
            blocks: vec![
                Block::Paragraph(key),
                Block::Table(table),
                Block::Plot(Plot { is_along_logarithmic: true, ..plot }),
                Block::Setup(&self.setup),
            ],
        }
    }
}
