//! The findings for other programs.

use std::collections::HashSet;
use std::io::{self, Write};

use liangyi_records::files::FileKind;
use liangyi_records::{GameKind, Position, epd, with_game};

use crate::study::{Findings, Measures};

const HEADER: [&str; 16] = [
    "name",
    "at",
    "median_depth",
    "nodes",
    "solved",
    "seconds",
    "branching",
    "same_move",
    "same_score",
    "score",
    "swing",
    "tried",
    "cut",
    "refuted",
    "false_share",
    "elo",
];

impl Findings {
    /// A line for each row at the limit, at equal nodes and at each depth; `at` says which.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut lines: Vec<Vec<String>> = vec![HEADER.map(String::from).into()];
        for row in &self.rows {
            let extras = [
                row.audit.as_ref().map(|audit| audit.all.share),
                row.games.map(|games| games.elo.elo),
            ];
            lines.push(cells(&row.name, "limit", &row.at_limit, extras));
        }
        lines.extend(self.rows.iter().filter_map(|row| {
            Some(cells(&row.name, "equal_nodes", row.equal_nodes.as_ref()?, [None; 2]))
        }));
        for (name, by_depth) in self.series() {
            lines.extend(by_depth.iter().map(|measures| cells(name, "depth", measures, [None; 2])));
        }
        let mut writer = csv::Writer::from_writer(out);
        lines.iter().try_for_each(|line| writer.write_record(line))?;
        writer.flush()
    }

    /// Each position of a false cut-off, once, with its depth as `acd` and its story as `c0`.
    pub fn false_cutoffs_as_epd(&self) -> String {
        let behind_changes =
            self.rows.iter().filter_map(|row| row.change.as_ref()?.cutoff.as_ref());
        let mut seen = HashSet::<Vec<&str>>::new();
        let distinct = behind_changes
            .chain(&self.false_cutoffs)
            .filter(|cutoff| seen.insert(cutoff.fen.split(' ').take(4).collect()));
        let lines = distinct.zip(1..).filter_map(|(cutoff, number)| {
            let line =
                with_game!(&Position::from_fen(&cutoff.fen, GameKind::default()).ok()?, |game| {
                    epd::Writer::new(game)
                });
            let story = format!("{} in {}. {}", cutoff.row, cutoff.from, cutoff.account());
            Some(
                line.value("acd", cutoff.depth)
                    .text("id", &format!("{} {number}", FileKind::FALSE_CUTOFF_ID))
                    .text("c0", &story)
                    .finish()
                    + "\n",
            )
        });
        lines.collect()
    }
}

/// A name is one of ours or starts with `self`, so no spreadsheet can take it for a formula.
fn cells(name: &str, at: &str, measures: &Measures, extras: [Option<f64>; 2]) -> Vec<String> {
    let Measures {
        median_depth,
        nodes,
        solved,
        seconds,
        branching,
        same_move,
        same_score,
        score,
        swing,
        passes,
        ..
    } = *measures;
    let count = |count: usize| count as f64;
    let figures = [
        Some(median_depth),
        Some(nodes as f64),
        Some(count(solved)),
        Some(seconds),
        branching,
        same_move.map(count),
        same_score.map(count),
        score,
        swing,
    ];
    let figures = figures
        .into_iter()
        .chain([passes.tried, passes.cut, passes.refuted].map(|passes| Some(passes as f64)))
        .chain(extras);
    let text = |figure: Option<f64>| {
        figure.map_or(String::new(), |figure| ((figure * 1e6).round() / 1e6).to_string())
    };
    [name.trim().into(), at.into()].into_iter().chain(figures.map(text)).collect()
}
