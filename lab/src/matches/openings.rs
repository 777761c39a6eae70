//! The positions that a match's games start from.

use fastrand::Rng;
use liangyi_core::search::{Limits, Memory};
use liangyi_core::{Game, Notation, Score};
use liangyi_records::{GameKind, Position, with_game};

use crate::setup::{options_after, search_afresh};
use crate::{Assignment, LabError};

const RANDOM_PLIES: usize = 8;
/// A random opening is kept if a search of this depth...
const VETTING_DEPTH: u32 = 6;
/// ...finds neither side this far ahead.
const MOST_IMBALANCE: i32 = 100;

pub(super) struct Openings {
    game: GameKind,
    given: Vec<Position>,
    seed: u64,
}

impl Openings {
    pub fn new(game: GameKind, given: &[Position], seed: u64) -> Self {
        let mut given: Vec<Position> = given.iter().map(without_history).collect();
        Rng::with_seed(seed).shuffle(&mut given);
        Self { game, given, seed }
    }

    /// The opening of a pair of games. It depends on nothing but the seed and the number.
    pub fn get(&self, pair: usize, memory: &mut Memory) -> Result<Position, LabError> {
        if !self.given.is_empty() {
            return Ok(self.given[pair % self.given.len()].clone());
        }
        let mut random = Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ pair as u64).fork();
        let options = options_after(&[Assignment::new("hash", 1)])?;
        let is_level = |score: Score| {
            (Score::estimate(-MOST_IMBALANCE)..Score::estimate(MOST_IMBALANCE)).contains(&score)
        };
        loop {
            let mut opening = Position::start(self.game);
            let report = with_game!(&mut opening, |position| {
                for _ in 0..RANDOM_PLIES {
                    let Some(mv) = random.choice(position.legal_moves()) else { break };
                    position.make(mv);
                }
                search_afresh(position, Limits::depth(VETTING_DEPTH), &options, memory, &mut ())?
            });
            if report.score().is_some_and(is_level) {
                return Ok(without_history(&opening));
            }
        }
    }
}

/// The players are not told what led to an opening, so the arbiter must not know either.
fn without_history(opening: &Position) -> Position {
    Position::from_fen(&with_game!(&*opening, |game| game.fen()), opening.game())
        .expect("a FEN reads back")
}
