//! Matches between settings of this engine and outside engines, in either game.

mod adjudication;
mod client;
mod game;
mod link;
mod openings;
mod player;
mod statistics;
mod time_control;

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use liangyi_core::Side;
use liangyi_core::search::{Memory, Signals};
use liangyi_records::{GameKind, GameRecord, Outcome, Position, book, files, with_game};

pub use self::adjudication::Adjudication;
pub use self::player::Player;
pub use self::statistics::{Decision, Elo, Sprt, Standing};
pub use self::time_control::TimeControl;
use crate::setup::{check_model, options_after, ruled};
use crate::{LabError, Setup, parallel};

/// A match that is about to be played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Match {
    /// The players. Results are given from the side of the first.
    pub players: [Player; 2],
    /// The game, unless the `openings` show it.
    pub game: GameKind,
    /// The most games to play. Each opening is played twice running, with the colours swapped.
    pub games: usize,
    /// The limits of each move, and the options of both players.
    pub setup: Setup,
    /// The clock. With neither a clock nor a limit, a default clock is used.
    pub time_control: Option<TimeControl>,
    /// Whether the players think on each other's time.
    pub ponder: bool,
    /// The positions to start from. If there are none, they are made from the seed.
    pub openings: Vec<Position>,
    /// Decides which openings are played.
    pub seed: u64,
    /// When a game is ended early.
    pub adjudication: Adjudication,
    /// Stop once this test is decided.
    pub sprt: Option<Sprt>,
    /// A file to add each game to as it ends.
    pub pgn: Option<PathBuf>,
    /// A book to teach each decided game as it ends.
    pub learn: Option<PathBuf>,
    /// How long an outside engine may take over a move that no clock limits.
    pub timeout: Option<Duration>,
}

/// A game that has ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played {
    /// Its number, from 1.
    pub number: usize,
    /// Its moves and result.
    pub record: GameRecord,
    /// Why it ended.
    pub reason: String,
    /// Whether the loser crashed, hung, overstepped the time or moved illegally.
    pub is_forfeit: bool,
}

impl Match {
    /// A match of 100 games with every default.
    pub fn new(players: [Player; 2], game: GameKind) -> Self {
        Self {
            players,
            game,
            games: 100,
            setup: Setup::default(),
            time_control: None,
            ponder: false,
            openings: Vec::new(),
            seed: 1,
            adjudication: Adjudication::default(),
            sprt: None,
            pgn: None,
            learn: None,
            timeout: None,
        }
    }

    /// Plays the match, and shows `progress` each game as it ends. Stopping the `signals` drops the
    /// games in progress and keeps the rest.
    pub fn play(
        &self,
        signals: &Signals,
        mut progress: impl FnMut(&Played, &Standing) -> io::Result<()>,
    ) -> Result<Standing, LabError> {
        let rules = self.setup.options()?;
        let mut threads = rules.settings().threads;
        for player in self.players.iter().filter(|player| player.is_self()) {
            let options = options_after(self.setup.assignments.iter().chain(&player.assignments))?;
            // In a game, a table that cannot be had would quietly be replaced by a smaller one.
            Memory::new(options.hash_megabytes())?;
            let start =
                self.openings.first().cloned().unwrap_or_else(|| Position::start(self.game));
            with_game!(&start, |game| check_model(game, &options))?;
            threads = threads.max(options.settings().threads);
        }
        self.pgn.iter().try_for_each(|path| files::append(path, ""))?;
        let openings = openings::Openings::new(self.game, &self.openings, self.seed);

        let (mut standing, mut first_halves) =
            (Standing::default(), HashMap::<usize, usize>::new());
        let decided = Signals::default();
        let is_over = || signals.is_stopped() || decided.is_stopped();
        let work = |index: usize, memory: &mut _| match is_over() {
            true => Ok(None),
            false => {
                game::play(self, index, &ruled(&openings.get(index / 2, memory)?, &rules), &is_over)
            }
        };
        let jobs = self.setup.jobs(threads * (1 + usize::from(self.ponder)));
        parallel::as_finished(jobs, self.games, work, |index, played: Option<Played>| {
            let Some(played) = played.filter(|_| !decided.is_stopped()) else { return Ok(()) };
            let half_points = match played.record.outcome {
                Outcome::Win(side) => 2 * usize::from(side == first_players_side(index)),
                _ => 1,
            };
            standing.add_game(half_points, played.is_forfeit);
            match first_halves.remove(&(index / 2)) {
                Some(other) => standing.add_pair(other + half_points),
                None => drop(first_halves.insert(index / 2, half_points)),
            }
            let saved = self.pgn.iter().try_for_each(|path| {
                files::append(path, &played.record.to_pgn(played.record.style))
            });
            let told = saved
                .map_err(LabError::from)
                .and_then(|()| self.teach(&played.record))
                .and_then(|()| Ok(progress(&played, &standing)?));
            if told.is_err() || self.sprt.is_some_and(|sprt| sprt.decide(&standing).is_some()) {
                decided.stop();
            }
            told
        })?;
        Ok(standing)
    }

    fn teach(&self, record: &GameRecord) -> Result<(), LabError> {
        for path in self.learn.iter().filter(|_| matches!(record.outcome, Outcome::Win(_))) {
            book::learn(path, std::slice::from_ref(record), book::LEARNED_PLIES)?;
        }
        Ok(())
    }
}

fn first_players_side(game_index: usize) -> Side {
    Side::BOTH[game_index % 2]
}
