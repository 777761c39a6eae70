//! A game with its comments and variations, whatever file it came from.

use liangyi_core::{Game, Move, Notation, Side};

use crate::notation::{self, Style, fold_character};
use crate::{Position, with_game};

/// How deeply variations may be nested.
pub const MAX_NESTING: usize = 1_000;

/// A game, or a study of a position.
///
/// Its moves must be legal, as those of a [`Reader`](crate::read::Reader) are. What plays through
/// them, to write, annotate or learn from them, may panic otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameRecord {
    /// Where it began.
    pub start: Position,
    /// Names and values, in their order. Writers ignore those that the other fields speak for.
    pub tags: Vec<(String, String)>,
    /// The comment before the moves.
    pub comment: String,
    /// The main line.
    pub moves: Vec<Step>,
    /// How it ended.
    pub outcome: Outcome,
    /// How its moves were written.
    pub style: Style,
}

/// A move in a line, with what is said about it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// A legal move; `None` is a null move, which is never made in check.
    pub mv: Option<Move>,
    /// The comment before it, if it opens a variation.
    pub preface: String,
    /// PGN's numeric annotation glyphs.
    pub glyphs: Vec<u8>,
    /// The comment after it.
    pub comment: String,
    /// The lines that could be played instead of it.
    pub variations: Vec<Vec<Step>>,
}

/// The result of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    /// This side won.
    Win(Side),
    /// Neither did.
    Draw,
    /// It is not known.
    #[default]
    Unknown,
}

impl Outcome {
    /// The result as PGN gives it.
    pub fn text(self) -> &'static str {
        match self {
            Self::Win(Side::First) => "1-0",
            Self::Win(Side::Second) => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        }
    }

    /// Reads a `Result` tag, which may go on to say how the game was won.
    pub(crate) fn of_tag(text: &str) -> Option<Self> {
        let text: String =
            text.chars().filter(|c| !c.is_whitespace()).map(fold_character).collect();
        let text = text.split('(').next().unwrap_or_default();
        let side = if text.starts_with(['红', '紅']) {
            Some(Side::First)
        } else {
            text.starts_with('黑').then_some(Side::Second)
        };
        let winner = side
            .filter(|_| text.ends_with(['胜', '勝']))
            .or(side.filter(|_| text.ends_with(['负', '負'])).map(|side| !side));
        Self::parse(text).or(winner.map(Self::Win))
    }

    /// Reads a result in figures or in Chinese.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        Some(match text {
            "1-0" | "1:0" | "2-0" | "红胜" | "紅勝" | "红先胜" | "紅先勝" | "红方胜" | "紅方勝"
            | "先胜" | "先勝" | "黑负" | "黑負" => Self::Win(Side::First),
            "0-1" | "0:1" | "0-2" | "黑胜" | "黑勝" | "红先负" | "紅先負" | "黑方胜" | "黑方勝"
            | "先负" | "先負" | "红负" | "紅負" => Self::Win(Side::Second),
            "1/2-1/2" | "½-½" | "1/2" | "0.5-0.5" | "1-1" | "和" | "和棋" | "和局" | "先和"
            | "红先和" | "紅先和" => Self::Draw,
            "*" | "未知" => Self::Unknown,
            _ => return None,
        })
    }
}

impl Step {
    /// A move with nothing said about it.
    pub fn new(mv: Move) -> Self {
        Self { mv: Some(mv), ..Self::default() }
    }

    /// The move as it is written in `position`; a null move is `--`.
    pub fn text(&self, position: &impl Notation, style: Style) -> String {
        self.mv.map_or("--".into(), |mv| notation::write(position, mv, style))
    }

    /// Makes the move, or passes.
    pub fn play(&self, position: &mut impl Game) {
        match self.mv {
            Some(mv) => drop(position.make(mv)),
            None => position.pass(),
        }
    }
}

impl GameRecord {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Self {
        let (style, outcome) = (Style::usual(start.game()), Outcome::Unknown);
        Self { start, tags: Vec::new(), comment: String::new(), moves: Vec::new(), outcome, style }
    }

    /// The value of a tag, whose name may be in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        find_tag(&self.tags, name)
    }

    /// The name of a side's player.
    pub fn player(&self, side: Side) -> Option<&str> {
        match side {
            Side::First => self.tag("Red").or(self.tag("White")),
            Side::Second => self.tag("Black"),
        }
    }

    /// The position at the end of the main line, with its history.
    pub fn end(&self) -> Position {
        let mut position = self.start.clone();
        with_game!(&mut position, |game| self.moves.iter().for_each(|step| step.play(game)));
        position
    }

    /// The plies before the first move, counted from the first player's move number 1.
    pub fn first_ply(&self) -> u32 {
        with_game!(&self.start, |start| {
            let number = start.fen().rsplit(' ').next().and_then(|text| text.parse().ok());
            2 * (number.unwrap_or(1u32) - 1) + start.side_to_move().index() as u32
        })
    }
}

pub(crate) fn find_tag<'a>(tags: &'a [(String, String)], name: &str) -> Option<&'a str> {
    tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1.as_str())
}

/// Adds to a comment.
pub(crate) fn extend_comment(comment: &mut String, more: &str) {
    let more = more.trim();
    comment.extend((!comment.is_empty() && !more.is_empty()).then_some(' '));
    comment.push_str(more);
}
