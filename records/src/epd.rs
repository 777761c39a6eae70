//! Extended Position Description: a position on each line, with what is known about it.

use std::fmt;

use liangyi_core::fen::FenError;
use liangyi_core::{Game, MAX_GAME_PLIES, Move, Notation};
use thiserror::Error;

use crate::notation::{self, NotationError};
use crate::{GameKind, Position, files, with_game};

/// One line of EPD. A plain FEN is one with nothing known.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The position.
    pub position: Position,
    /// The number of the line in its file, from 1.
    pub line: usize,
    /// `id`
    pub id: Option<String>,
    /// `bm`: any of these is right.
    pub best_moves: Vec<Move>,
    /// `am`: none of these is.
    pub avoid_moves: Vec<Move>,
    /// `dm`: the side to move mates in so many moves.
    pub mate_in: Option<u32>,
}

/// What is wrong with a line.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum EpdError {
    #[error("skipped as a title")]
    Title,
    #[error("there is no position at the start of this line")]
    NoPosition,
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("{opcode}: {cause}")]
    #[non_exhaustive]
    Move { opcode: String, cause: NotationError },
    #[error("{opcode} needs {expected}")]
    #[non_exhaustive]
    Operand { opcode: String, expected: &'static str },
    #[error("a quote is not closed")]
    OpenQuote,
    #[error("a semicolon is missing before '{0}'")]
    MissingSemicolon(String),
    #[error("there is more than one list of moves")]
    MovesTwice,
    #[error("a game has at most {MAX_GAME_PLIES} plies")]
    TooLong,
    #[error("there is no bm, am or dm to score against")]
    NoAnswer,
    #[error("the game is already over")]
    GameOver,
}

/// A line that gave no record.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("line {line}: {error}")]
#[non_exhaustive]
pub struct BadLine {
    /// Its number, from 1.
    pub line: usize,
    /// What is wrong with it.
    pub error: EpdError,
}

/// Reads each line that is not blank or a comment. Each may be of either game.
pub fn parse(text: &str) -> impl Iterator<Item = Result<Record, BadLine>> {
    let mut game: Option<GameKind> = None;
    files::meaningful_lines(text).map(move |(text, line)| {
        let board = text.split_whitespace().next().unwrap_or_default();
        let record = match (board.matches('/').count() >= 3, game) {
            (false, None) if text.matches('/').count() < 7 => Err(EpdError::Title),
            (false, _) => Err(EpdError::NoPosition),
            (true, _) => {
                let expected = GameKind::of_fen(text).or(game).unwrap_or_default();
                Record::parse(text, line, *game.insert(expected))
            }
        };
        record.map_err(|error| BadLine { line, error })
    })
}

impl Record {
    /// A position with nothing known about it.
    pub fn new(position: Position) -> Self {
        Self {
            position,
            line: 1,
            id: None,
            best_moves: Vec::new(),
            avoid_moves: Vec::new(),
            mate_in: None,
        }
    }

    /// Its `id`, or else where it stands. It has no control characters, so it is safe to print.
    pub fn name(&self) -> String {
        let printable = |id: &String| id.replace(char::is_control, " ");
        self.id.as_ref().map_or_else(|| format!("line {}", self.line), printable)
    }

    /// Refuses a position that has no answer to score against.
    pub fn require_answer(&self) -> Result<(), BadLine> {
        self.require(self.has_answer(), EpdError::NoAnswer)
    }

    /// Refuses a position in which the game is over.
    pub fn require_ongoing(&self) -> Result<(), BadLine> {
        self.require(
            with_game!(&self.position, |game| game.verdict().is_none()),
            EpdError::GameOver,
        )
    }

    fn require(&self, holds: bool, error: EpdError) -> Result<(), BadLine> {
        holds.then_some(()).ok_or(BadLine { line: self.line, error })
    }

    /// Whether there is a `bm`, `am` or `dm`.
    pub fn has_answer(&self) -> bool {
        !self.best_moves.is_empty() || !self.avoid_moves.is_empty() || self.mate_in.is_some()
    }

    fn parse(text: &str, line: usize, game: GameKind) -> Result<Self, EpdError> {
        let mut operations = split_operations(text).ok_or(EpdError::OpenQuote)?;
        let length = fen_length(&operations[0]);
        let mut fen: Vec<String> = operations[0].drain(..length).collect();
        operations.retain(|words| !words.is_empty());
        let operand = |opcode: &str| {
            operations.iter().find(|words| words[0].eq_ignore_ascii_case(opcode))?.get(1).cloned()
        };
        if fen.len() >= 2 && (operand("hmvc").is_some() || operand("fmvn").is_some()) {
            fen.retain(|field| field.parse::<i64>().is_err());
            fen.extend([
                operand("hmvc").unwrap_or("0".into()),
                operand("fmvn").unwrap_or("1".into()),
            ]);
        }

        let mut record = Self { line, ..Self::new(Position::from_fen(&fen.join(" "), game)?) };
        // The other operations are about the position after the moves.
        let is_moves = |words: &Vec<String>| words[0].eq_ignore_ascii_case("moves");
        operations.sort_by_key(|words| !is_moves(words));
        if operations.get(1).is_some_and(is_moves) {
            return Err(EpdError::MovesTwice);
        }
        for words in &operations {
            let (opcode, operands) = (words[0].to_ascii_lowercase(), &words[1..]);
            let is_answer =
                |word: &&String| ["bm", "am", "dm"].contains(&word.to_ascii_lowercase().as_str());
            if let Some(word) = operands.iter().rev().skip(1).find(is_answer) {
                return Err(EpdError::MissingSemicolon(word.clone()));
            }
            match opcode.as_str() {
                // Not EPD, but how GUIs and their logs give a position.
                "moves" => with_game!(&mut record.position, |game| play(game, operands))?,
                "id" => record.id = Some(operands.join(" ")),
                "bm" => record.best_moves.extend(parse_moves(&record.position, opcode, operands)?),
                "am" => record.avoid_moves.extend(parse_moves(&record.position, opcode, operands)?),
                "dm" => {
                    let moves = operands.concat().parse().ok().filter(|&moves: &u32| moves > 0);
                    record.mate_in = Some(
                        moves.ok_or(EpdError::Operand { opcode, expected: "a number of moves" })?,
                    );
                }
                _ => {}
            }
        }
        Ok(record)
    }
}

fn play(position: &mut impl Notation, moves: &[String]) -> Result<(), EpdError> {
    if moves.len() > MAX_GAME_PLIES {
        return Err(EpdError::TooLong);
    }
    for text in moves {
        let parsed = notation::parse(position, text);
        position.make(parsed.map_err(|cause| EpdError::Move { opcode: "moves".into(), cause })?);
    }
    Ok(())
}

fn parse_moves(
    position: &Position,
    opcode: String,
    operands: &[String],
) -> Result<Vec<Move>, EpdError> {
    let texts = operands
        .iter()
        .flat_map(|operand| operand.split([',', ' ']))
        .filter(|text| !text.is_empty());
    match texts
        .map(|text| with_game!(&*position, |game| notation::parse(game, text)))
        .collect::<Result<Vec<Move>, _>>()
    {
        Ok(moves) if moves.is_empty() => Err(EpdError::Operand { opcode, expected: "a move" }),
        moves => moves.map_err(|cause| EpdError::Move { opcode, cause }),
    }
}

/// The words between semicolons. Quotes, straight or curly, make one word of what they hold;
/// `None` if one is left open.
fn split_operations(text: &str) -> Option<Vec<Vec<String>>> {
    let (mut operations, mut words, mut word) = (Vec::new(), Vec::new(), None::<String>);
    let (mut is_quoted, mut chars) = (false, text.chars().peekable());
    while let Some(c) = chars.next() {
        match c {
            '"' | '“' | '”' => is_quoted = !is_quoted,
            '\\' if is_quoted => word
                .get_or_insert_default()
                .push(chars.next_if(|next| "\"\\".contains(*next)).unwrap_or(c)),
            ';' | '；' if !is_quoted => {
                words.extend(word.take());
                operations.push(std::mem::take(&mut words));
            }
            _ if c.is_whitespace() && !is_quoted => words.extend(word.take()),
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    operations.push(words);
    (!is_quoted).then_some(operations)
}

/// How many of a line's first words are its FEN, which may stop after any field.
fn fen_length(words: &[String]) -> usize {
    // `c0` is an opcode; any other letter and digit is a square, if perhaps a wrong one.
    let is_en_passant = |word: &str| {
        matches!(word.to_ascii_lowercase().as_bytes(), b"-" | [b'a'..=b'h', b'1'..=b'9'])
    };
    // A field before a dash is the castling field even if it is mistyped.
    let precedes_dash = words.get(3).is_some_and(|word| word == "-");
    let is_castling = |word: &str| {
        precedes_dash || word.chars().all(|c| "-kqabcdefgh".contains(c.to_ascii_lowercase()))
    };
    let is_counter = |word: &str| word.parse::<i64>().is_ok();
    let fields: [&dyn Fn(&str) -> bool; 4] =
        [&is_castling, &is_en_passant, &is_counter, &is_counter];
    fields.iter().fold(words.len().min(2), |length, fits| {
        length + usize::from(words.get(length).is_some_and(|word| fits(word)))
    })
}

/// A line of EPD being written: a FEN's first four fields, and then operations.
pub struct Writer(String);

impl Writer {
    /// Starts the line for a position.
    pub fn new(position: &impl Notation) -> Self {
        Self(position.fen().split(' ').take(4).collect::<Vec<&str>>().join(" "))
    }

    /// Adds an operation whose operand is a number or a move.
    #[must_use]
    pub fn value(self, opcode: &str, operand: impl fmt::Display) -> Self {
        Self(format!("{} {opcode} {operand};", self.0))
    }

    /// Adds an operation whose operand is any text.
    #[must_use]
    pub fn text(self, opcode: &str, text: &str) -> Self {
        self.value(opcode, crate::write::quoted(&text.replace(['“', '”'], "\"")))
    }

    /// The line, without its end.
    pub fn finish(self) -> String {
        self.0
    }
}
