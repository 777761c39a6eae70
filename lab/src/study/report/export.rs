//! The findings for other programs.

use std::collections::HashSet;
use std::io::{self, Write};

use liangyi_records::files::FileKind;
use liangyi_records::{GameKind, Position, epd, with_game};

use crate::matches::Elo;
use crate::provenance::in_words;
use crate::study::{Findings, Measures, Provenance, RowFindings};

const HEADER: &str = "name at median_depth nodes solved seconds branching same_move same_score score swing tried cut refuted \
    false_share elo ratio ratio_low ratio_high branching_low branching_high swing_low swing_high audited false \
    false_share_low false_share_high serious_share serious_share_low serious_share_high elo_low elo_high settings";
const POSITION_HEADER: &str =
    "name position fen depth nodes seconds move score solved tried cut refuted audited false";

/// A line's cells, by the names of their columns. The others stay empty.
pub(super) type Cells = Vec<(&'static str, String)>;

/// Writes the lines, each with what they were all made with.
pub(super) fn write_csv(
    out: impl Write,
    header: &str,
    lines: Vec<Cells>,
    setup: &Provenance,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(header.split(' ').chain(["version", "evaluation", "setup"]))?;
    let made_with = [setup.version, &setup.evaluation, &in_words(&setup.changed)];
    for cells in lines {
        let cell = |name: &str| cells.iter().find(|cell| cell.0 == name).map_or("", |cell| &cell.1);
        writer.write_record(header.split(' ').map(cell).chain(made_with))?;
    }
    writer.flush()
}

/// The figures, in the columns of these `names`.
pub(super) fn figures(
    names: &'static str,
    figures: impl IntoIterator<Item: Into<Option<f64>>>,
) -> Cells {
    let text = |figure: Option<f64>| {
        figure.map_or(String::new(), |it| ((it * 1e6).round() / 1e6).to_string())
    };
    names.split(' ').zip(figures.into_iter().map(|figure| text(figure.into()))).collect()
}

/// A spreadsheet would take some texts for formulas.
pub(super) fn inert(text: &str) -> String {
    let mark = if text.trim().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{mark}{}", text.trim())
}

impl Findings {
    /// A line for each row at the limit, at equal nodes and at each depth, and for each effect; `at`
    /// says which.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut lines: Vec<Cells> = self.rows.iter().map(at_limit).collect();
        let equal =
            |row: &RowFindings| Some(cells(&row.name, "equal_nodes", row.equal_nodes.as_ref()?));
        lines.extend(self.rows.iter().filter_map(equal));
        for (name, by_depth) in self.series() {
            lines.extend(by_depth.iter().map(|measures| cells(name, "depth", measures)));
        }
        for effect in &self.effects {
            let mut line =
                vec![("name", inert(&effect.switches.join(" with "))), ("at", "effect".into())];
            line.extend(figures(
                "ratio ratio_low ratio_high",
                [effect.ratio, effect.ratio_low, effect.ratio_high],
            ));
            line.extend(effect.elo.into_iter().flat_map(elo_cells));
            lines.push(line);
        }
        write_csv(out, HEADER, lines, &self.setup)
    }

    /// A line for each row in each position.
    pub fn write_csv_by_position(&self, out: impl Write) -> io::Result<()> {
        let mut lines = Vec::<Cells>::new();
        for (row, one) in
            self.rows.iter().flat_map(|row| row.by_position.iter().map(move |one| (row, one)))
        {
            let mut line = vec![
                ("name", inert(&row.name)),
                ("position", inert(&one.id)),
                ("fen", one.fen.clone()),
            ];
            line.extend([("move", one.best.mv.clone()), ("score", one.best.score.to_string())]);
            let counts =
                [one.depth.into(), one.nodes, one.passes.tried, one.passes.cut, one.passes.refuted];
            line.extend(figures("depth nodes tried cut refuted", counts.map(|count| count as f64)));
            line.extend(figures(
                "audited false seconds",
                [one.audited as f64, one.wrong as f64, one.seconds],
            ));
            line.extend(figures("solved", [one.solved.map(f64::from)]));
            lines.push(line);
        }
        write_csv(out, POSITION_HEADER, lines, &self.setup)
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

pub(super) fn elo_cells(Elo { elo, elo_low, elo_high, .. }: Elo) -> Cells {
    figures("elo elo_low elo_high", [elo, elo_low, elo_high])
}

fn at_limit(row: &RowFindings) -> Cells {
    let mut line = cells(&row.name, "limit", &row.at_limit);
    line.push(("settings", in_words(&row.settings)));
    line.extend(row.games.into_iter().flat_map(|games| elo_cells(games.elo)));
    if let Some(sample) = row.audit.as_ref().map(|audit| audit.all) {
        line.extend(figures("audited false", [sample.audited as f64, sample.wrong as f64]));
        line.extend(figures("false_share false_share_low false_share_high", sample.false_share()));
        line.extend(figures(
            "serious_share serious_share_low serious_share_high",
            sample.serious_share(),
        ));
    }
    line
}

fn cells(name: &str, at: &str, of: &Measures) -> Cells {
    let counts = [of.nodes, of.solved as u64, of.passes.tried, of.passes.cut, of.passes.refuted];
    let agreements = [of.same_move, of.same_score].map(|count| Some(count? as f64));
    let parts = [
        vec![("name", inert(name)), ("at", at.into())],
        figures("median_depth seconds", [of.median_depth, of.seconds]),
        figures("nodes solved tried cut refuted", counts.map(|count| count as f64)),
        figures("same_move same_score", agreements),
        figures(
            "score swing swing_low swing_high",
            [of.score, of.swing, of.swing_low, of.swing_high],
        ),
        figures("ratio ratio_low ratio_high", [of.ratio, of.ratio_low, of.ratio_high]),
        figures(
            "branching branching_low branching_high",
            [of.branching, of.branching_low, of.branching_high],
        ),
    ];
    parts.concat()
}
