//! Teaching a book what came of its moves.

use std::path::Path;

use liangyi_core::{Game, Move};

use super::{BookError, BookMove, Repertoire, Results, changing};
use crate::{GameRecord, Outcome, Position, with_game};

/// How far into a game a book learns, unless it is told otherwise.
pub const LEARNED_PLIES: usize = 20;

/// What a book can learn from a game: its opening, and how it ended.
#[derive(Clone, Debug)]
pub struct Lesson {
    start: Position,
    moves: Vec<Move>,
    outcome: Outcome,
    /// What the winner's moves gain: the quicker the win, the more the opening had to do with it.
    reward: u32,
}

impl Lesson {
    /// The lesson of a game's first `plies`, if it has a result.
    pub fn of(record: &GameRecord, plies: usize) -> Option<Self> {
        let reward = match record.moves.len() {
            ..=40 => 3,
            41..=80 => 2,
            _ => 1,
        };
        let moves = record.moves.iter().take(plies).map_while(|step| step.mv).collect();
        let (start, outcome) = (record.start.clone(), record.outcome);
        (outcome != Outcome::Unknown).then_some(Self { start, moves, outcome, reward })
    }

    /// Whether the book has changed.
    fn teach(&self, repertoire: &mut Repertoire) -> bool {
        let mut has_changed = false;
        with_game!(&mut self.start.clone(), |position| {
            for &mv in &self.moves {
                let results = Results::of(self.outcome, position.side_to_move());
                if results.wins == 0 {
                    has_changed |= repertoire.count(position, mv, results);
                } else {
                    has_changed = true;
                    let entry =
                        BookMove { results: Some(results), ..BookMove::new(mv, self.reward) };
                    let is_new = repertoire.add_move(position, entry);
                    if is_new {
                        break;
                    }
                }
                position.make(mv);
            }
        });
        has_changed
    }
}

/// Teaches the book at `path`, which is made if need be. Each result is counted for the moves that
/// the book has. The winner's also gain weight, and its first new one is added.
pub fn learn(path: &Path, lessons: &[Lesson]) -> Result<(), BookError> {
    let Some(first) = lessons.first() else { return Ok(()) };
    let teach = |repertoire: &mut Repertoire| {
        lessons.iter().try_fold(false, |has_changed, lesson| {
            repertoire.check_game(lesson.start.game())?;
            Ok(lesson.teach(repertoire) || has_changed)
        })
    };
    changing::change(path, first.start.game(), teach).map(drop)
}
