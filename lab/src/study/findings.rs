//! What a study found. Serialised, this is its JSON.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Profile, Provenance};
use crate::analysis::Worth;
use crate::matches::{Elo, Standing};

/// The result of a study.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Findings {
    /// The topic.
    pub study: &'static str,
    /// The profile.
    pub profile: Profile,
    /// The game of the first position.
    pub game: &'static str,
    /// The limit of each search, in words.
    pub limit: String,
    /// How many positions were searched.
    pub positions: usize,
    /// How many of them have an answer to solve.
    pub answers: usize,
    /// The row that the others are compared with.
    pub reference: String,
    /// The nodes for each position in the comparison at equal nodes, if there is one.
    pub equal_nodes: Option<u64>,
    /// What the reference row was made with.
    pub setup: Provenance,
    /// In a study of interaction, each switch's effect and then each pair's.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Effect>,
    /// The rows that reached the limit.
    pub rows: Vec<RowFindings>,
    /// The rows that were too costly to run that far.
    pub left_out: Vec<LeftOut>,
    /// Every cut-off that the audit found false.
    pub false_cutoffs: Vec<FalseCutoff>,
}

/// One row's results.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RowFindings {
    /// The row.
    pub name: String,
    #[serde(skip)]
    pub(super) index: usize,
    /// The settings in which it differs from the reference row.
    pub settings: BTreeMap<String, String>,
    /// At the limit.
    #[serde(flatten)]
    pub at_limit: Measures,
    /// At each depth that it completed in every position.
    pub by_depth: Vec<Measures>,
    /// At the limit in each position.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub by_position: Vec<PositionFigures>,
    /// At equal nodes. The move and the score are compared with the reference row's at the limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub equal_nodes: Option<Measures>,
    /// How many of its cut-offs were false.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub audit: Option<Audit>,
    /// Its match against the reference row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub games: Option<Games>,
    /// In a study of one position, where it first chose another move than the reference row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<Change>,
}

/// A row that was too costly to run to the limit.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LeftOut {
    /// The row.
    pub name: String,
    #[serde(skip)]
    pub(super) index: usize,
    /// The nodes that it was allowed in each position.
    pub max_nodes: u64,
    /// The depths that it could afford.
    pub by_depth: Vec<Measures>,
}

/// A row's totals over the positions at some point. Counts include the earlier iterations.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Measures {
    /// The depth; the least over the positions if they differ.
    pub depth: u32,
    /// The median depth. A mean would be swamped by mates, beyond which depth costs nothing.
    pub median_depth: f64,
    /// The nodes.
    pub nodes: u64,
    /// Their ratio to the reference row's.
    pub ratio: Option<f64>,
    /// The lower end of its 95% interval.
    pub ratio_low: Option<f64>,
    /// The upper end.
    pub ratio_high: Option<f64>,
    /// The positions solved.
    pub solved: usize,
    /// The time. It is the only figure that does not repeat.
    pub seconds: f64,
    /// The growth in nodes for each ply, over the last two.
    pub branching: Option<f64>,
    /// The lower end of its 95% interval.
    pub branching_low: Option<f64>,
    /// The upper end.
    pub branching_high: Option<f64>,
    /// The positions in which the move is the reference row's.
    pub same_move: Option<usize>,
    /// The positions in which the score is.
    pub same_score: Option<usize>,
    /// The mean of the scores that are estimates, in hundredths of a pawn.
    pub score: Option<f64>,
    /// How far such a score is, on average, from that of the depth before.
    pub swing: Option<f64>,
    /// The lower end of its 95% interval.
    pub swing_low: Option<f64>,
    /// The upper end.
    pub swing_high: Option<f64>,
    /// What came of the passes.
    #[serde(flatten)]
    pub passes: Passes,
    /// In a study of one position, the move and its score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<Choice>,
}

/// What a row did in one position.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PositionFigures {
    /// The position's name.
    pub id: String,
    /// The position.
    pub fen: String,
    /// The depth.
    pub depth: u32,
    /// The nodes.
    pub nodes: u64,
    /// The time.
    pub seconds: f64,
    /// The move and its score.
    #[serde(flatten)]
    pub best: Choice,
    /// Whether that is the answer, if the position has one.
    pub solved: Option<bool>,
    /// What came of the passes.
    #[serde(flatten)]
    pub passes: Passes,
    /// The cut-offs that were audited.
    pub audited: usize,
    /// How many of them were false.
    #[serde(rename = "false")]
    pub wrong: usize,
}

/// What turning a switch on does, or how much that changes with a second switch.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Effect {
    /// The one switch, or the two.
    pub switches: Vec<String>,
    /// The factor on the nodes.
    pub ratio: Option<f64>,
    /// The lower end of its 95% interval.
    pub ratio_low: Option<f64>,
    /// The upper end.
    pub ratio_high: Option<f64>,
    /// The gain in games, if any were played.
    #[serde(flatten)]
    pub elo: Option<Elo>,
}

/// Counts of passes.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Passes {
    /// Those that were searched, not counting the second of a double null move.
    pub tried: u64,
    /// Those that cut their node off.
    pub cut: u64,
    /// Those that would have, but for verification or a second pass.
    pub refuted: u64,
}

/// A move and its score.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// The move, in coordinates.
    #[serde(rename = "move")]
    pub mv: String,
    /// Its score.
    pub score: Worth,
}

/// The audit of a row.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// The whole sample.
    #[serde(flatten)]
    pub all: Sample,
    /// By the depth of the node that was cut off.
    pub by_depth: BTreeMap<u32, Sample>,
    /// By the officers of the side that passed; the last stands for that many or more.
    pub by_officers: BTreeMap<u32, Sample>,
}

/// Some cut-offs that were searched again.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Sample {
    /// How many.
    pub audited: usize,
    /// How many of them were false.
    #[serde(rename = "false")]
    pub wrong: usize,
    /// How many of those were due to zugzwang.
    pub zugzwang: usize,
    /// How many were due to lost depth.
    pub lost_depth: usize,
    /// How many of the false ones were [`Size::Slight`].
    pub slight: usize,
    /// How many were [`Size::Moderate`].
    pub moderate: usize,
    /// How many were [`Size::Serious`].
    pub serious: usize,
    /// How many were [`Size::Decisive`].
    pub decisive: usize,
    /// The share of all cut-offs that is false. Each sample is weighted by how many it stands for.
    pub share: f64,
    /// The lower end of its 95% interval.
    pub share_low: Option<f64>,
    /// The upper end.
    pub share_high: Option<f64>,
    /// The share that is serious or decisive.
    pub serious_share: f64,
    /// The lower end of its 95% interval.
    pub serious_share_low: Option<f64>,
    /// The upper end.
    pub serious_share_high: Option<f64>,
}

/// A cut-off that the real moves do not bear out.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[non_exhaustive]
pub struct FalseCutoff {
    /// The row that made it.
    pub row: String,
    /// The position that was being searched.
    pub from: String,
    /// The moves and passes from there.
    pub path: Vec<String>,
    /// The position that was cut off.
    pub fen: String,
    /// The depth that it should have been searched to.
    pub depth: u32,
    /// The score that the pass promised.
    pub beta: Worth,
    /// What the real moves are worth at most.
    pub at_most: Worth,
    /// Why the pass was wrong.
    pub cause: Cause,
    /// How wrong.
    pub size: Size,
}

/// How far the real moves fall short of what a pass promised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Size {
    /// By less than a quarter of a pawn.
    Slight,
    /// By less than a pawn.
    Moderate,
    /// By a pawn or more.
    Serious,
    /// They lose by force.
    Decisive,
}

/// Why a cut-off was false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// Even searched to the full depth, the pass is better than every move.
    Zugzwang,
    /// Searched to the full depth, the pass fails too.
    LostDepth,
}

/// The first depth at which null move changed the best move.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The depth.
    pub depth: u32,
    /// The choice without null move.
    pub without: Choice,
    /// The choice with it.
    pub with: Choice,
    /// The two have one score, so the order of the moves decided.
    pub is_tie: bool,
    /// A false cut-off below one of the two moves.
    pub cutoff: Option<FalseCutoff>,
    /// Forbidding a pass in that one position brings the move back.
    pub is_confirmed: bool,
}

/// A row's match against the reference row.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Games {
    /// The nodes that each side had for a move.
    pub nodes_a_move: u64,
    /// The results.
    #[serde(flatten)]
    pub standing: Standing,
    /// What they come to.
    #[serde(flatten)]
    pub elo: Elo,
}
