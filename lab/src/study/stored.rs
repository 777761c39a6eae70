//! How a study's positions, moves and scores are kept in a state file.

use liangyi_core::{Move, Square};
use liangyi_records::epd::Record;
use liangyi_records::{GameKind, Position};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Its two squares and its tag.
type StoredMove = [u8; 3];

fn store(mv: Move) -> StoredMove {
    [mv.from().index() as u8, mv.to().index() as u8, mv.tag()]
}

fn restore([from, to, tag]: StoredMove) -> Move {
    Move::tagged(Square::from_index(from), Square::from_index(to), tag)
}

pub(super) mod mv {
    use super::*;

    pub fn serialize<S: Serializer>(mv: &Move, out: S) -> Result<S::Ok, S::Error> {
        store(*mv).serialize(out)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(input: D) -> Result<Move, D::Error> {
        StoredMove::deserialize(input).map(restore)
    }
}

pub(super) mod score {
    use liangyi_core::Score;

    use super::*;

    pub fn serialize<S: Serializer>(score: &Score, out: S) -> Result<S::Ok, S::Error> {
        (*score - Score::DRAW).serialize(out)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(input: D) -> Result<Score, D::Error> {
        i16::deserialize(input).map(|raw| Score::DRAW + i32::from(raw))
    }
}

#[derive(Deserialize, Serialize)]
pub(super) struct StoredRecord {
    fen: String,
    id: String,
    best_moves: Vec<StoredMove>,
    avoid_moves: Vec<StoredMove>,
    mate_in: Option<u32>,
}

impl StoredRecord {
    pub fn new(record: &Record) -> Self {
        let [best_moves, avoid_moves] = [&record.best_moves, &record.avoid_moves]
            .map(|moves| moves.iter().copied().map(store).collect());
        Self {
            fen: record.position.fen(),
            id: record.name(),
            best_moves,
            avoid_moves,
            mate_in: record.mate_in,
        }
    }

    /// Tells it from the other positions of any run.
    pub fn key(&self) -> String {
        format!("{} {}", self.fen, self.id)
    }

    pub fn restore(self) -> Option<Record> {
        let mut record = Record::new(Position::from_fen(&self.fen, GameKind::default()).ok()?);
        (record.id, record.mate_in) = (Some(self.id), self.mate_in);
        [record.best_moves, record.avoid_moves] = [self.best_moves, self.avoid_moves]
            .map(|moves| moves.into_iter().map(restore).collect());
        record.require_ongoing().ok().map(|()| record)
    }
}
