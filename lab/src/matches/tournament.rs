//! Tournaments: a match for each pairing, and ratings from all of them together.

use std::io;

use liangyi_core::search::Signals;
use serde::Serialize;

use super::ratings::{self, Pairing};
use super::{Elo, Match, Played, Player, Standing};
use crate::LabError;
use crate::state::State;

/// The pairings take turns of this many games, so that a tournament that is cut short is still even.
const GAMES_AT_A_TIME: usize = 50;

/// A tournament that is about to be played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tournament {
    /// Two or more.
    pub players: Vec<Player>,
    /// The first player meets each of the others, who do not meet. Otherwise it is a round robin.
    pub is_gauntlet: bool,
    /// The match that each pairing plays, but for its players. All have the same openings.
    pub conditions: Match,
}

/// The result of a tournament.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CrossTable {
    /// In the order in which they were entered.
    pub players: Vec<Rating>,
}

/// A player's result.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// The player.
    pub name: String,
    /// Its strength, where the players' mean is 0.
    #[serde(flatten)]
    pub elo: Elo,
    /// Its games.
    pub games: u32,
    /// Its points.
    pub points: f64,
    /// Its games against each player; `None` for one that it does not meet.
    pub against: Vec<Option<Standing>>,
}

impl Tournament {
    /// A round robin.
    pub fn new(players: Vec<Player>, conditions: Match) -> Self {
        Self { players, is_gauntlet: false, conditions }
    }

    /// How many games there are to be.
    pub fn games(&self) -> usize {
        self.pairs().count() * self.conditions.games
    }

    fn pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        let count = self.players.len();
        let firsts = 0..if self.is_gauntlet { 1 } else { count };
        firsts.flat_map(move |first| (first + 1..count).map(move |second| [first, second]))
    }

    /// Plays it, and shows `progress` each game as it ends, with the number of games so far.
    /// Stopping the `signals` drops the games in progress and keeps the rest.
    pub fn play(
        &self,
        signals: &Signals,
        mut progress: impl FnMut(&Played, usize) -> io::Result<()>,
    ) -> Result<CrossTable, LabError> {
        if self.players.len() < 2 {
            return Err(LabError::refused("a tournament needs two players or more"));
        }
        let job = self.conditions.job("tournament", &self.players)?;
        let mut state = State::open(&self.conditions.state, &job)?;
        let mut pairings: Vec<Pairing> =
            self.pairs().map(|pair| (pair, Standing::default())).collect();
        let all = self.conditions.games;
        for games in (0..all).step_by(GAMES_AT_A_TIME).chain([all]) {
            for at in 0..pairings.len() {
                let ([first, second], before) = pairings[at];
                let total: u32 = pairings.iter().map(|(_, standing)| standing.games()).sum();
                let players = [first, second].map(|player| self.players[player].clone());
                let pairing = Match { players, games, sprt: None, ..self.conditions.clone() };
                let label = format!("game {}-{}", first + 1, second + 1);
                pairings[at].1 =
                    pairing.play_in(&mut state, &label, signals, &mut |played, now| {
                        progress(played, (total - before.games() + now.games()) as usize)
                    })?;
            }
            if signals.is_stopped() {
                break;
            }
        }
        Ok(self.table(&pairings))
    }

    fn table(&self, pairings: &[Pairing]) -> CrossTable {
        let count = self.players.len();
        let mut against = vec![vec![None; count]; count];
        for &([first, second], standing) in pairings {
            (against[first][second], against[second][first]) =
                (Some(standing), Some(standing.reversed()));
        }
        let rows = self.players.iter().zip(ratings::rate(count, pairings)).zip(against);
        let rating = |((player, elo), against): ((&Player, Elo), Vec<Option<Standing>>)| Rating {
            name: player.to_string(),
            elo,
            games: against.iter().flatten().map(Standing::games).sum(),
            points: against
                .iter()
                .flatten()
                .map(|it| f64::from(2 * it.wins + it.draws) / 2.0)
                .sum(),
            against,
        };
        CrossTable { players: rows.map(rating).collect() }
    }
}
