//! The positions that studies search: our own, and fair samples of anybody's games.

use std::collections::BTreeMap;

use fastrand::Rng;
use liangyi_core::Notation;
use liangyi_records::epd::{self, Record};
use liangyi_records::{GameKind, GameRecord, Position, with_game};

fn built_in([xiangqi, chess]: [&str; 2], game: GameKind) -> Vec<Record> {
    let text = if game == GameKind::Chess { chess } else { xiangqi };
    epd::parse(text).map(|record| record.expect("the built-in positions are sound")).collect()
}

/// Positions of our own games, each drawn at random from another game.
pub fn built_in_positions(game: GameKind) -> Vec<Record> {
    built_in(
        [include_str!("../../positions/xiangqi.epd"), include_str!("../../positions/chess.epd")],
        game,
    )
}

/// Positions that were picked because null move fails in them. They show how it fails, and not how often.
pub fn zugzwang_positions(game: GameKind) -> Vec<Record> {
    let files = [
        include_str!("../../positions/xiangqi-zugzwangs.epd"),
        include_str!("../../positions/chess-zugzwangs.epd"),
    ];
    built_in(files, game)
}

/// Draws positions at random from any number of games. No game gives a second until each has given
/// one, since the positions of a game are much alike.
#[derive(Clone, Debug)]
pub struct Sampler {
    wanted: usize,
    random: Rng,
    games: usize,
    /// By how many its game had given before, and by lot.
    kept: BTreeMap<(usize, u64), Record>,
}

impl Sampler {
    /// A sample of at most so many positions.
    pub fn new(wanted: usize, seed: u64) -> Self {
        Self { wanted, random: Rng::with_seed(seed), games: 0, kept: BTreeMap::new() }
    }

    /// Lets the positions in which a game's moves were made take part.
    pub fn add_game(&mut self, game: &GameRecord) {
        self.games += 1;
        let mut plies: Vec<usize> = (0..game.moves.len()).collect();
        self.random.shuffle(&mut plies);
        for (rank, ply) in plies.into_iter().enumerate() {
            let lot = (rank, self.random.u64(..));
            if self.kept.len() == self.wanted
                && self.kept.last_key_value().is_none_or(|last| *last.0 < lot)
            {
                break;
            }
            let fen = with_game!(&game.start, |start| {
                let mut position = start.clone();
                game.moves[..ply].iter().for_each(|step| step.play(&mut position));
                position.fen()
            });
            let Ok(position) = Position::from_fen(&fen, game.start.game()) else { continue };
            let mut record = Record::new(position);
            record.id = Some(format!("game {}, ply {ply}", self.games));
            self.keep(lot, record);
        }
    }

    /// Lets a position take part, as if it were a game of its own.
    pub fn add_position(&mut self, record: Record) {
        let lot = (0, self.random.u64(..));
        self.keep(lot, record);
    }

    fn keep(&mut self, lot: (usize, u64), record: Record) {
        if record.require_ongoing().is_ok() {
            self.kept.insert(lot, record);
        }
        if self.kept.len() > self.wanted {
            self.kept.pop_last();
        }
    }

    /// The sample.
    pub fn finish(self) -> Vec<Record> {
        self.kept.into_values().collect()
    }
}
