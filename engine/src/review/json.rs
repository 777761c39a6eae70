//! A review as JSON. `docs/reviews.md` gives the keys.

use liangyi_core::{Move, Side};
use liangyi_records::notation::Style;
use serde_json::{Map, Value, json};

use super::{Mark, Review};
use crate::Worth;
use crate::words::Words;

impl Review {
    /// All that has been found so far. Only `note` and `summary` are in the language of the `words`.
    pub fn to_json(&self, words: Words) -> Value {
        let moves = (0..self.record().moves.len()).map_while(|ply| self.move_to_json(words, ply));
        json!({
            "start": self.opinion(0).map(|opinion| {
                json!({ "score": Worth::from(opinion.score), "points": rounded(opinion.points) })
            }),
            "moves": moves.collect::<Value>(),
            "players": Side::BOTH.map(|side| self.side_to_json(side)),
            "losing_ply": self.losing_move().map(|ply| ply + 1),
            "summary": words.summary(self),
        })
    }

    fn move_to_json(&self, words: Words, ply: usize) -> Option<Value> {
        let (assessment, after) = (self.assessment(ply)?, self.opinion(ply + 1)?);
        let line = |ply: usize, moves: &[Move]| match moves {
            [] => Vec::new(),
            _ => self.position(ply).write_line(moves, Style::Coordinates),
        };
        Some(json!({
            "ply": ply + 1,
            "score": Worth::from(after.score),
            "points": rounded(after.points),
            "loss": rounded(assessment.loss),
            "mark": assessment.mark.map(Mark::key),
            "only_move": assessment.is_only_move,
            "better": line(ply, &assessment.better),
            "punishment": line(ply + 1, &assessment.punishment),
            "note": words.note(self, ply),
        }))
    }

    fn side_to_json(&self, side: Side) -> Value {
        let summary = self.summary(side);
        let marks = Mark::ALL.iter().map(|&mark| (mark.key().into(), summary.count(mark).into()));
        json!({
            "accuracy": summary.accuracy.map(rounded),
            "marks": marks.collect::<Map<String, Value>>(),
            "only_moves": summary.only_moves,
        })
    }
}

fn rounded(number: f32) -> f64 {
    (f64::from(number) * 1000.0).round() / 1000.0
}
