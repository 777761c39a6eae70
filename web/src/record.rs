//! A game as the page sends it back, checked against the rules: it may come from a link.

use liangyi_core::{Coordinates, MAX_GAME_PLIES, MoveError, Notation, Side, is_null_move};
use liangyi_records::read::Fault;
use liangyi_records::{GameRecord, MAX_NESTING, Outcome, Step, with_game};
use serde::Deserialize;

use crate::context::Context;
use crate::{Refusal, refusal};

#[derive(Deserialize)]
pub struct FlatRecord {
    fen: String,
    #[serde(default)]
    tags: Vec<(String, String)>,
    #[serde(default)]
    result: String,
    #[serde(default)]
    comment: String,
    /// They are numbered from 1, since the root is 0.
    #[serde(default)]
    moves: Vec<FlatMove>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct FlatMove {
    parent: usize,
    #[serde(rename = "move")]
    coordinates: String,
    preface: String,
    comment: String,
    glyphs: Vec<u8>,
}

impl FlatRecord {
    pub fn checked(self, context: &Context) -> Result<GameRecord, Refusal> {
        let mut children = vec![Vec::new(); self.moves.len() + 1];
        for (flat, number) in self.moves.iter().zip(1..) {
            let siblings = children[..number].get_mut(flat.parent);
            siblings.ok_or("a move comes before its parent")?.push(number);
        }
        let tree = Tree { moves: &self.moves, children: &children };
        let mut record = GameRecord::new(context.read_fen(&self.fen)?);
        record.moves =
            with_game!(&mut record.start.clone(), |start| tree.line(start, &children[0], 0, 0))?;
        let mut outcomes = Side::BOTH.map(Outcome::Win).into_iter().chain([Outcome::Draw]);
        record.outcome = outcomes.find(|it| it.text() == self.result).unwrap_or_default();
        record.style = context.style.or_usual(record.start.game());
        (record.tags, record.comment) = (self.tags, self.comment);
        Ok(record)
    }
}

struct Tree<'a> {
    moves: &'a [FlatMove],
    children: &'a [Vec<usize>],
}

impl<'a> Tree<'a> {
    /// The line that begins with the first of the `rivals`, which has the others as variations.
    fn line<G: Notation>(
        &self,
        position: &mut G,
        mut rivals: &'a [usize],
        ply: usize,
        nesting: usize,
    ) -> Result<Vec<Step>, Refusal> {
        if nesting > MAX_NESTING {
            return Err(refusal(Fault::TooDeep));
        }
        let mut steps = Vec::new();
        while let [main, others @ ..] = rivals {
            let ply = ply + steps.len();
            if ply >= MAX_GAME_PLIES {
                return Err(refusal(MoveError::GameTooLong));
            }
            let mut step = self.moves[main - 1].step(position)?;
            for other in others.chunks(1) {
                step.variations.push(self.line(position, other, ply, nesting + 1)?);
            }
            step.play(position);
            steps.push(step);
            rivals = &self.children[*main];
        }
        steps.iter().for_each(|_| position.unmake());
        Ok(steps)
    }
}

impl FlatMove {
    fn step(&self, position: &impl Notation) -> Result<Step, Refusal> {
        let mut step = Step::default();
        if !is_null_move(&self.coordinates) {
            let mv = position.parse_move(&self.coordinates, Coordinates::default());
            step.mv = Some(mv.map_err(refusal)?);
        } else if position.in_check() {
            return Err(refusal(Fault::NullInCheck));
        }
        (step.preface, step.comment) = (self.preface.clone(), self.comment.clone());
        step.glyphs = self.glyphs.clone();
        Ok(step)
    }
}
