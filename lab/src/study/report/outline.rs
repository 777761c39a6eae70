//! What a report says, and in what order.

use std::collections::HashSet;
use std::fmt::{self, Formatter};

use super::Block::{self, Heading, Paragraph};
use super::columns::{self, Column, with_interval};
use super::{Outline, section};
use crate::LabError;
use crate::plot::{Plot, Point};
use crate::study::{Change, Findings, Measures};
use crate::table::{Table, or_dash};
use crate::text::grouped;

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.outline().fmt(f)
    }
}

impl Findings {
    /// The page, with its plots and diagrams inside it.
    pub fn to_html(&self) -> Result<String, LabError> {
        self.outline().to_html()
    }

    /// Each plot of the page, as a name for its file and the SVG.
    pub fn plots(&self) -> Result<Vec<(String, String)>, LabError> {
        self.outline().plots()
    }

    fn outline(&self) -> Outline<'_> {
        let parts = [
            self.effects(),
            self.at_the_limit(),
            self.by_depth(),
            self.at_equal_nodes(),
            self.games(),
            self.audit(),
            self.changes(),
            self.settings(),
        ];
        let plural = if self.positions == 1 { "" } else { "s" };
        let Self { game, positions, limit, profile, .. } = self;
        let study = self.study.replace("compare", "settings");
        Outline {
            title: format!(
                "Study of {study}: {game}, {positions} position{plural}, {limit}, {profile} profile"
            ),
            stem: format!("{}-{game}", self.study),
            blocks: parts.into_iter().flatten().collect(),
        }
    }

    /// Every row's figures by depth, in the study's order, with those of the rows left out.
    pub(super) fn series(&self) -> Vec<(&str, &[Measures])> {
        let complete = self.rows.iter().map(|row| (row.index, &row.name, &row.by_depth));
        let left_out = self.left_out.iter().map(|row| (row.index, &row.name, &row.by_depth));
        let mut all: Vec<(usize, &String, &Vec<Measures>)> = complete.chain(left_out).collect();
        all.sort_by_key(|row| row.0);
        all.into_iter().map(|(_, name, by_depth)| (name.as_str(), &by_depth[..])).collect()
    }

    fn effects(&self) -> Vec<Block<'_>> {
        let has_games = self.effects.iter().any(|effect| effect.elo.is_some());
        let lines = self.effects.iter().map(|effect| {
            let ratio = with_interval([effect.ratio, effect.ratio_low, effect.ratio_high], 3);
            let elo = has_games.then(|| or_dash(effect.elo));
            (effect.switches.join(" with "), [ratio].into_iter().chain(elo))
        });
        let key = "A switch's effect is what turning it on does, on average over every setting of the others: it multiplies \
                   the nodes by the ratio. A pair's is how much the one's effect changes when the other is on. A pair's \
                   ratio above 1, or its Elo below 0, means that the two do part of the same work.";
        let header = ["ratio [95%]"].into_iter().chain(has_games.then_some("Elo [95%]"));
        section("Effects", key.into(), Table::new("switch", header, lines))
    }

    fn settings(&self) -> Vec<Block<'_>> {
        let changes = self.rows.iter().filter(|row| !row.settings.is_empty());
        let changes = changes.filter(|row| !row.name.contains('=')).map(|row| {
            format!("'{}' has {}.", row.name, crate::provenance::in_words(&row.settings))
        });
        let changes = Some(changes.collect::<Vec<String>>().join(" ")).filter(|it| !it.is_empty());
        [Heading("Setup".into()), Block::Setup(&self.setup)]
            .into_iter()
            .chain(changes.map(Paragraph))
            .collect()
    }

    /// The columns that say something in this study.
    fn columns(&self, depth: Column) -> Vec<Column> {
        let mut all =
            vec![depth, columns::NODES, columns::RATIO, columns::SECONDS, columns::BRANCHING];
        all.extend((self.answers > 0).then_some(columns::SOLVED));
        all.extend([columns::SAME_MOVE, columns::SAME_SCORE]);
        match self.study {
            "quiescence" => all.extend([columns::SCORE, columns::SWING]),
            "ordering" | "perceptron" => {}
            _ => all.extend(columns::PASSES),
        }
        all
    }

    fn at_the_limit(&self) -> Vec<Block<'_>> {
        let lines = self.rows.iter().map(|row| (row.name.as_str(), &row.at_limit));
        let table = columns::table(&self.columns(columns::MEDIAN_DEPTH), lines);
        let Self { positions, answers, reference, .. } = self;
        let mut key = format!(
            "Totals over the positions. The ratio of nodes, the move and the score are compared with '{reference}'."
        );
        if self.study == "perceptron" {
            let (taught, held_out) = (positions.div_ceil(2), positions / 2);
            key += &format!(
                " The evaluation is taught the best moves of {taught} positions. The held-out rows are for the other {held_out}."
            );
        } else if *answers > 0 {
            key += &format!(" Of the {positions} positions, {answers} have an answer to solve.");
        }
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
        let plot = |name, label, is_logarithmic, figures: fn(&Measures) -> [Option<f64>; 3]| {
            let point = |one: &Measures| {
                let [value, low, high] = figures(one);
                Some(Point {
                    at: one.depth.into(),
                    value: value?,
                    interval: low.zip(high).map(Into::into),
                })
            };
            let line = |&(row, by_depth): &(&str, &[Measures])| {
                (row.into(), by_depth.iter().filter_map(point).collect())
            };
            Block::Plot(Plot {
                is_logarithmic,
                ..Plot::new(name, label, "depth", series.iter().map(line).collect())
            })
        };
        let mut blocks = vec![
            Heading("By depth".into()),
            plot("nodes", "nodes", true, |one| [Some(one.nodes as f64), None, None]),
        ];
        if self.study == "quiescence" {
            let score = |one: &Measures| [one.score.map(|score| score / 100.0), None, None];
            blocks.push(plot("score", "mean score in pawns", false, score));
        } else if self.answers > 0 {
            let solved = |one: &Measures| [Some(one.solved as f64), None, None];
            blocks.push(plot("solved", "positions solved", false, solved));
        }
        if self.study == "null-move" {
            let ratio = |one: &Measures| [one.ratio, one.ratio_low, one.ratio_high];
            blocks.push(plot(
                "ratio",
                "nodes, as a share of those without null move",
                false,
                ratio,
            ));
        }
        let lines =
            series.iter().flat_map(|&(name, by_depth)| by_depth.iter().map(move |one| (name, one)));
        blocks.push(Block::Details(
            "Every figure by depth",
            columns::table(&self.columns(columns::DEPTH), lines),
        ));
        blocks
    }

    fn at_equal_nodes(&self) -> Vec<Block<'_>> {
        let lines =
            self.rows.iter().filter_map(|row| Some((row.name.as_str(), row.equal_nodes.as_ref()?)));
        let shown = [columns::MEDIAN_DEPTH, columns::SOLVED, columns::SAME_MOVE];
        let key = format!(
            "Every row searches each position again with {} nodes, the mean of the cheapest row above. \
             The move is compared with that of '{}' at {}.",
            grouped(self.equal_nodes.unwrap_or(0)),
            self.reference,
            self.limit
        );
        section("At equal nodes", key, columns::table(&shown, lines))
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
