//! Writing DhtmlXQ, the block of fields that Xiangqi sites and forums show as a board.

use std::fmt::Write;

use liangyi_core::{Game, Notation, Side, Square};

use super::losses::{WriteError, Written, has_fresh_counters, listed_squares};
use super::printable;
use crate::read::dhtmlxq::TAGS;
use crate::{GameRecord, Outcome, Step};

const FORMAT: &str = "DhtmlXQ";
const OFF_THE_BOARD: &str = "99";

impl GameRecord {
    /// The game as a `[DhtmlXQ]` block, ending with the blank line that parts it from the next.
    pub fn to_dhtmlxq(&self) -> Result<Written<String>, WriteError> {
        let start = self.xiangqi_start(FORMAT)?;
        let mut block = Block { text: format!("[{FORMAT}]\n"), branches: 0 };
        // `binit` has no place for the side to move, or for the counters.
        let needs_fen = start.side_to_move() == Side::Second || !has_fresh_counters(start);
        for (field, tag) in TAGS {
            let value = match tag {
                "Result" => Some(result(self.outcome).into()),
                "FEN" => needs_fen.then(|| start.fen()),
                _ => self.field(tag),
            };
            block.words(field, &value.unwrap_or_default());
        }
        let squares = listed_squares(start).map(|at| at.map_or(OFF_THE_BOARD.into(), digits));
        block.field("binit", &squares.concat());
        block.field("length", &self.moves.len().to_string());
        block.words("comment0", &self.comment);
        block.branch(None, 1, &self.moves)?;
        let losses = self.lost_tags(FORMAT, &TAGS.map(|tag| tag.1));
        Ok(Written { contents: block.text + &format!("[/{FORMAT}]\n\n"), losses })
    }
}

fn result(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win(Side::First) => "红胜",
        Outcome::Win(Side::Second) => "黑胜",
        Outcome::Draw => "和棋",
        Outcome::Unknown => "未知",
    }
}

/// Column and then row, from Black's side.
fn digits(square: Square) -> String {
    format!("{}{}", square.file(), 9 - square.rank())
}

/// The block is pasted into pages and forums, where text must not pass for HTML or for a mark.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        let opens_mark =
            || text[at + 1..].starts_with(|c: char| c.is_ascii_alphabetic() || c == '/');
        match c {
            '\n' => escaped.push_str("||"),
            '[' if !opens_mark() => escaped.push(c),
            '[' | '|' | '&' | '<' | '>' | '"' | '\'' => _ = write!(escaped, "&#{};", u32::from(c)),
            _ => escaped.push(c),
        }
    }
    escaped
}

struct Block {
    text: String,
    /// How many have been written. The main line is branch 0.
    branches: usize,
}

impl Block {
    fn field(&mut self, name: &str, value: &str) {
        let _ = writeln!(self.text, "[{FORMAT}_{name}]{value}[/{FORMAT}_{name}]");
    }

    fn words(&mut self, name: &str, text: &str) {
        if !text.is_empty() {
            self.field(name, &escaped(&printable(text)));
        }
    }

    fn branch(
        &mut self,
        parent: Option<usize>,
        first_ply: usize,
        steps: &[Step],
    ) -> Result<(), WriteError> {
        let number = self.branches;
        self.branches += 1;
        let (name, comment) = match parent {
            None => ("movelist".into(), "comment".into()),
            Some(parent) => {
                (format!("move_{parent}_{first_ply}_{number}"), format!("comment{number}_"))
            }
        };
        let squares =
            |step: &Step| step.real_move(FORMAT).map(|mv| digits(mv.from()) + &digits(mv.to()));
        self.field(&name, &steps.iter().map(squares).collect::<Result<String, _>>()?);
        for (step, ply) in steps.iter().zip(first_ply..) {
            self.words(&format!("{comment}{ply}"), &step.remarks());
        }
        for (step, ply) in steps.iter().zip(first_ply..) {
            for line in step.alternatives() {
                self.branch(Some(number), ply, line)?;
            }
        }
        Ok(())
    }
}
