//! The finished games of a match, from this run and from others, and what they add up to.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::Standing;

/// What is kept of a game.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct GameResult {
    pub seed: u64,
    /// Its number among the seed's games, from 0.
    pub index: usize,
    pub opening: String,
    /// For the first player of the match.
    pub half_points: usize,
    pub is_forfeit: bool,
}

#[derive(Default)]
pub(super) struct Ledger {
    pub standing: Standing,
    /// Without a clock, two seeds that draw one opening play the very same games.
    repeats_exactly: bool,
    seeds_by_opening: HashMap<String, u64>,
    known: HashSet<(u64, usize)>,
    first_halves: HashMap<(u64, usize), usize>,
}

impl Ledger {
    pub fn new(repeats_exactly: bool) -> Self {
        Self { repeats_exactly, ..Self::default() }
    }

    pub fn games_of(&self, seed: u64) -> HashSet<usize> {
        self.known.iter().filter(|game| game.0 == seed).map(|game| game.1).collect()
    }

    pub fn add(&mut self, game: GameResult) {
        let GameResult { seed, index, opening, half_points, is_forfeit } = game;
        let is_copy = *self.seeds_by_opening.entry(opening).or_insert(seed) != seed;
        if !self.known.insert((seed, index)) || (is_copy && self.repeats_exactly) {
            return;
        }
        let half_points = half_points.min(2);
        self.standing.add_game(half_points, is_forfeit);
        match self.first_halves.remove(&(seed, index / 2)) {
            Some(other) => self.standing.add_pair(other + half_points),
            None => drop(self.first_halves.insert((seed, index / 2), half_points)),
        }
    }
}
