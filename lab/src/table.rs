//! Tables of figures, for a terminal.

use std::fmt::{self, Formatter};

use unicode_width::UnicodeWidthStr;

/// Cells as text. The first column names the row.
pub struct Table {
    pub(crate) header: Vec<String>,
    pub(crate) rows: Vec<Vec<String>>,
}

impl Table {
    /// A table whose first column has the `corner` above the lines' names.
    pub fn new(
        corner: &str,
        header: impl IntoIterator<Item: ToString>,
        lines: impl IntoIterator<Item = (impl ToString, impl IntoIterator<Item = String>)>,
    ) -> Self {
        let header = header.into_iter().map(|heading| heading.to_string());
        Self {
            header: [corner.into()].into_iter().chain(header).collect(),
            rows: lines
                .into_iter()
                .map(|(name, cells)| [name.to_string()].into_iter().chain(cells).collect())
                .collect(),
        }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let lines = || [&self.header].into_iter().chain(&self.rows);
        let widths: Vec<usize> = (0..self.header.len())
            .map(|column| lines().map(|line| line[column].width()).max().unwrap_or(0))
            .collect();
        for line in lines() {
            let padding = |column: usize| " ".repeat(widths[column] - line[column].width());
            let figures: String = (1..line.len())
                .map(|column| format!("  {}{}", padding(column), line[column]))
                .collect();
            writeln!(f, "{}{}{}", line[0], padding(0), figures.trim_end())?;
        }
        Ok(())
    }
}

pub(crate) fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or("-".into(), |value| value.to_string())
}
