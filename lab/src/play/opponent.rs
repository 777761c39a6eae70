//! Who the computer can be.

use std::fmt;
use std::str::FromStr;

use liangyi_core::Move;
use liangyi_core::search::{Limits, Memory, Report, Signals, Technique};
use liangyi_engine::player::{MAX_LEVEL, Remark, Request};
use liangyi_engine::words::Words;
use liangyi_engine::{Options, say};
use liangyi_records::{ParseError, Position};

use crate::analysis::USUAL_TIME;
use crate::{Assignment, LabError, Setup};

/// The teaching opponents' depth, and the plies of captures after it, unless they are given others.
const TEACHING_DEPTH: u32 = 3;
const TEACHING_QUIESCENCE: u32 = 2;

/// A way for the computer to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Opponent {
    /// The engine at a `Skill Level`.
    Level(u32),
    /// Any legal move.
    Random,
    /// Plain alpha-beta, with the moves in no order.
    AlphaBeta,
    /// The same search with its moves ordered: the same score from fewer nodes.
    Ordered,
}

pub(super) struct Thought {
    pub mv: Option<Move>,
    pub report: Report,
    pub is_from_book: bool,
    pub warnings: Vec<String>,
}

impl Opponent {
    /// The engine at its best.
    pub const FULL_STRENGTH: Self = Self::Level(MAX_LEVEL);

    pub(super) fn name(self, words: Words) -> String {
        match self {
            Self::Level(level) => say!(words, "opponent-level", level = level, most = MAX_LEVEL),
            Self::Random => say!(words, "opponent-random"),
            Self::AlphaBeta => say!(words, "opponent-alphabeta"),
            Self::Ordered => say!(words, "opponent-ordered"),
        }
    }

    pub(super) fn think(
        self,
        position: &Position,
        moves: Vec<Move>,
        setup: &Setup,
        memory: &mut Memory,
    ) -> Result<Thought, LabError> {
        let mut thought = Thought {
            mv: None,
            report: Report::default(),
            is_from_book: false,
            warnings: Vec::new(),
        };
        let level = if let Self::Level(level) = self { level } else { MAX_LEVEL };
        let options = Options::assigned(
            [Assignment::new("Skill Level", level)].iter().chain(&setup.assignments),
        )?;
        let mut request =
            Request::new(position.clone(), options, setup.limits_or(Limits::move_time(USUAL_TIME)));
        let ordering =
            [Technique::HashMove, Technique::CapturesFirst, Technique::Killers, Technique::History];
        match self {
            Self::Random => {
                thought.mv = fastrand::choice(moves);
                return Ok(thought);
            }
            Self::Level(_) => {}
            Self::AlphaBeta | Self::Ordered => {
                for technique in
                    Technique::ALL.iter().filter(|&&technique| technique != Technique::Quiescence)
                {
                    let is_on = *technique == Technique::AlphaBeta
                        || (self == Self::Ordered && ordering.contains(technique));
                    request.options.set(technique.name(), is_on.to_string())?;
                }
                let plies =
                    request.options.settings().quiescence_plies.unwrap_or(TEACHING_QUIESCENCE);
                request.options.set("BuiltInTables", "off")?;
                request.options.set("QuiescencePlies", plies.to_string())?;
                (request.limits, request.is_analysis) =
                    (setup.limits_or(Limits::depth(TEACHING_DEPTH)), true);
                memory.clear();
            }
        }
        request.candidates = Some(moves);
        thought.report = request.answer(memory, &Signals::default(), &mut |remark| match remark {
            Remark::BookMove => thought.is_from_book = true,
            Remark::Warning(warning) => thought.warnings.push(warning),
            _ => {}
        });
        thought.mv = thought.report.best_move();
        Ok(thought)
    }
}

impl Default for Opponent {
    /// One that a casual player can beat.
    fn default() -> Self {
        Self::Level(4)
    }
}

impl FromStr for Opponent {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match (text.to_ascii_lowercase().as_str(), text.parse()) {
            (_, Ok(level @ 0..=MAX_LEVEL)) => Ok(Self::Level(level)),
            ("full" | "engine", _) => Ok(Self::FULL_STRENGTH),
            ("random", _) => Ok(Self::Random),
            ("alphabeta", _) => Ok(Self::AlphaBeta),
            ("ordered", _) => Ok(Self::Ordered),
            _ => Err(ParseError::unknown(
                text,
                "a level",
                &format!("0 to {MAX_LEVEL}, random, alphabeta or ordered"),
            )),
        }
    }
}

impl fmt::Display for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name(Words::default()))
    }
}
