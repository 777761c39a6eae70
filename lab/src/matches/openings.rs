//! The positions that a match's games start from.

use fastrand::Rng;
use liangyi_core::linear::Linear;
use liangyi_core::search::{Limits, Memory, Search};
use liangyi_engine::openings::{RANDOM_PLIES, random_opening};
use liangyi_records::{GameKind, Position, with_game};

use crate::LabError;

/// A random opening is kept if a search of this depth...
const VETTING_DEPTH: u32 = 6;
/// ...finds neither side this far ahead.
const MOST_IMBALANCE: i32 = 100;

pub(crate) struct Openings {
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
        memory.resize(1)?;
        let mut opening = Position::start(self.game);
        with_game!(&mut opening, |start| {
            // A judge that is neither player's network favours neither.
            let (evaluator, limits) = (Linear::default().into(), Limits::depth(VETTING_DEPTH));
            *start = random_opening(start, RANDOM_PLIES, MOST_IMBALANCE, &mut random, |position| {
                memory.clear();
                Search::new(position, &evaluator, limits).run_precompiled(memory).score()
            });
        });
        Ok(without_history(&opening))
    }
}

/// The players are not told what led to an opening, so the arbiter must not know either.
fn without_history(opening: &Position) -> Position {
    Position::from_fen(&opening.fen(), opening.game()).expect("a FEN reads back")
}
