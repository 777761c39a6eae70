//! What comes with every request: the user's settings, and usually a place in a game.

use liangyi_core::{Coordinates, Move, Notation};
use liangyi_engine::Options;
use liangyi_engine::words::{Language, Words};
use liangyi_records::notation::Style;
use liangyi_records::{GameKind, GameRecord, Position, Step, with_game};
use serde::Deserialize;
use serde_json::Value;

use crate::{Refusal, refusal};

/// A position with the history that its rules depend on.
#[derive(Deserialize)]
pub struct Place {
    fen: String,
    pub moves: Vec<String>,
}

#[derive(Deserialize)]
struct Settings {
    game: String,
    language: String,
    notation: String,
    rules: String,
}

pub struct Context {
    /// The game on the board. A FEN or a file may be of the other.
    pub game: GameKind,
    pub style: Style,
    pub options: Options,
    language: Language,
}

impl Context {
    pub fn parse(json: &str) -> Result<Self, Refusal> {
        let settings: Settings = serde_json::from_str(json).map_err(refusal)?;
        let mut options = Options::default();
        options.set("Rules", settings.rules).map_err(refusal)?;
        Ok(Self {
            game: settings.game.parse().map_err(refusal)?,
            style: settings.notation.parse().map_err(refusal)?,
            language: settings.language.parse().map_err(refusal)?,
            options,
        })
    }

    pub fn words(&self, game: GameKind) -> Words {
        Words::new(self.language, game)
    }

    pub fn read_fen(&self, fen: &str) -> Result<Position, Refusal> {
        let words = self.words(GameKind::of_fen(fen).unwrap_or(self.game));
        let position = Position::from_fen(fen, self.game).map_err(|error| words.bad_fen(&error))?;
        Ok(self.options.ruled(&position))
    }

    pub fn reach(&self, place: &Place) -> Result<Position, Refusal> {
        let mut position = self.read_fen(&place.fen)?;
        with_game!(&mut position, |game| game.play_all(
            &place.moves,
            Coordinates::default(),
            |_| ()
        ))
        .map_err(refusal)?;
        Ok(position)
    }

    /// The nodes that legal moves lead through.
    pub fn steps(&self, position: &Position, moves: &[Move]) -> Vec<Value> {
        let mut record = GameRecord::new(position.clone());
        record.moves = moves.iter().copied().map(Step::new).collect();
        let mut tree = record.to_tree(self.style);
        let nodes = tree["nodes"].as_array_mut().into_iter().flatten();
        nodes.skip(1).map(Value::take).collect()
    }
}
