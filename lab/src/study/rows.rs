//! The settings that each study compares, as engine options.

use std::fmt;
use std::str::FromStr;

use liangyi_core::search::{Technique, Techniques};
use liangyi_engine::Options;
use liangyi_records::ParseError;
use serde::Serialize;

use super::golch::Indexing;
use super::{Study, Switch, interaction};
use crate::matches::Player;
use crate::{Assignment, LabError};

/// Minimax is run only as deep as this many nodes a position take it.
const MINIMAX_NODES: u64 = 8_000_000;

/// What a study varies.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// The kinds of null-move pruning.
    NullMove,
    /// The order of the moves, one idea after another.
    Ordering,
    /// How far captures are played out beyond the horizon.
    Quiescence,
    /// The linear evaluation, before and after it is taught the best moves of half the positions.
    Perceptron,
    /// Any settings, each against the first.
    Compare(Vec<Player>),
    /// Every setting of some switches, for each one's effect and each pair's.
    Interaction(Vec<Switch>),
}

/// The techniques that a study does not vary.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Profile {
    /// No other pruning, and no reductions or extensions, as in the papers.
    #[default]
    Classical,
    /// All that the engine plays with.
    Modern,
}

impl Profile {
    /// The options that make this profile of a fresh engine.
    pub fn assignments(self) -> Vec<Assignment> {
        self.assignments_for(&Topic::NullMove)
    }

    fn assignments_for(self, topic: &Topic) -> Vec<Assignment> {
        let on = if self == Self::Classical { topic.classical() } else { Techniques::ALL };
        let off = Technique::ALL.iter().filter(|&&technique| !on.has(technique));
        off.map(|technique| Assignment::new(technique.name(), "off")).collect()
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Classical { "classical" } else { "modern" })
    }
}

impl FromStr for Profile {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        match name.to_ascii_lowercase().as_str() {
            "classical" => Ok(Self::Classical),
            "modern" => Ok(Self::Modern),
            _ => Err(ParseError::unknown(name, "a profile", "classical or modern")),
        }
    }
}

pub(super) struct Row {
    pub name: String,
    /// All that it takes to make this row of a fresh engine.
    pub assignments: Vec<Assignment>,
    pub options: Options,
    /// A history of the laboratory's own, in place of the engine's.
    pub history: Option<Indexing>,
    pub max_nodes: u64,
}

const NULL_MOVE: &[(&str, &str)] = &[
    ("off", "nullmove=off"),
    ("r1", "nullreduction=r1 nullverify=none"),
    ("r2", "nullreduction=r2 nullverify=none"),
    ("r3", "nullreduction=r3 nullverify=none"),
    ("adaptive", "nullreduction=adaptive nullverify=none"),
    ("verified", "nullreduction=r3 nullverify=verified"),
    ("double", "nullreduction=r3 nullverify=double"),
    ("dynamic", ""),
];

const ORDERING: &[(&str, &str)] = &[
    ("minimax", "alphabeta=off capturesfirst=off hashmove=off killers=off history=off"),
    ("alphabeta", "capturesfirst=off hashmove=off killers=off history=off"),
    ("captures", "hashmove=off killers=off history=off"),
    ("best-line", "killers=off history=off"),
    ("killers", "history=off"),
    ("history", ""),
    ("schaeffer", "history=off"),
    ("golch", "history=off"),
];

const QUIESCENCE: &[(&str, &str)] =
    &[("off", "quiescence=off"), ("limited", "quiescenceplies=2"), ("full", "")];

const PERCEPTRON: &[(&str, &str)] = &[("before", ""), ("after", "")];

impl Topic {
    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::NullMove => "null-move",
            Self::Ordering => "ordering",
            Self::Quiescence => "quiescence",
            Self::Perceptron => "perceptron",
            Self::Compare(_) => "compare",
            Self::Interaction(_) => "interaction",
        }
    }

    /// The index of the row that the others are compared with.
    pub(super) fn reference(&self) -> usize {
        match self {
            Self::NullMove | Self::Perceptron | Self::Compare(_) | Self::Interaction(_) => 0,
            Self::Ordering => 1,
            Self::Quiescence => 2,
        }
    }

    /// As deep as a few positions go in well under a minute, and as deep as the built-in ones do.
    pub(super) fn default_depths(&self, profile: Profile) -> [u32; 2] {
        match (self, profile) {
            (Self::Perceptron, _) => [3, 3],
            (Self::Ordering, Profile::Classical) => [5, 3],
            (Self::Ordering, Profile::Modern) => [10, 6],
            (Self::Quiescence, Profile::Classical) => [7, 5],
            (Self::Interaction(_), Profile::Modern) => [10, 7],
            (_, Profile::Classical) => [8, 6],
            (_, Profile::Modern) => [15, 9],
        }
    }

    /// The techniques that are on in the classical profile, unless a row turns them off.
    fn classical(&self) -> Techniques {
        use Technique::*;
        match self {
            // Nothing that could change the score, nor any saving that is not due to the order.
            Self::Ordering => Techniques::of(&[
                AlphaBeta,
                CapturesFirst,
                HashMove,
                Killers,
                History,
                StagedGeneration,
            ]),
            Self::Quiescence => Techniques::EXACT,
            _ => Techniques::EXACT.with(HashCutoffs, true).with(NullMove, true),
        }
    }
}

pub(super) fn of(study: &Study) -> Result<Vec<Row>, LabError> {
    let listed = |table: &[(&str, &str)]| {
        let parse = |text: &str| {
            text.split_whitespace().filter_map(|assignment| assignment.parse().ok()).collect()
        };
        table.iter().map(|(name, text)| Player::own(name, parse(text))).collect()
    };
    let players: Vec<Player> = match &study.topic {
        Topic::NullMove => listed(NULL_MOVE),
        Topic::Ordering => listed(ORDERING),
        Topic::Quiescence => listed(QUIESCENCE),
        Topic::Perceptron => listed(PERCEPTRON),
        Topic::Compare(players) => players.clone(),
        Topic::Interaction(switches) => interaction::rows(switches)?,
    };
    if players.is_empty() {
        return Err(LabError::refused("a study needs a row"));
    }
    players.into_iter().map(|player| row(study, player)).collect()
}

/// The profile comes first, then the user's options, and the row's own last.
fn row(study: &Study, player: Player) -> Result<Row, LabError> {
    let name = player.to_string();
    if !player.is_self() {
        return Err(LabError::OutsideEngine(name));
    }
    if player.has_limits() {
        return Err(LabError::refused(format!(
            "'{name}' has limits of its own, but a study's rows share theirs"
        )));
    }
    let mut assignments = study.profile.assignments_for(&study.topic);
    if study.topic == Topic::NullMove && name != "dynamic" {
        // The papers do not ask the evaluation before they pass.
        assignments.push(Assignment::new("nullguard", "material"));
    }
    if study.topic == Topic::Perceptron {
        assignments.push(Assignment::new("evaluation", "linear"));
    }
    assignments.extend(study.setup.assignments.iter().cloned().chain(player.assignments));
    let history = match name.as_str() {
        "schaeffer" => Some(Indexing::Move),
        "golch" => Some(Indexing::MoveAndAttackers),
        _ => None,
    };
    let max_nodes =
        if name == "minimax" { MINIMAX_NODES.min(study.max_nodes) } else { study.max_nodes };
    Ok(Row { options: Options::assigned(&assignments)?, name, assignments, history, max_nodes })
}
