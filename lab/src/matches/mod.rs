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
use liangyi_engine::Options;
use liangyi_records::book::{self, Lesson};
use liangyi_records::{GameKind, GameRecord, Outcome, Position, files};

pub use self::adjudication::Adjudication;
pub use self::player::Player;
pub use self::statistics::{Decision, Elo, Sprt, Standing};
pub use self::time_control::TimeControl;
use crate::{Assignment, LabError, Setup, parallel};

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
    /// A book to teach each game as it ends, unless it is a forfeit.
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
    /// Why the players may not have been what was meant.
    pub warnings: Vec<String>,
}

/// A player that is ready to play.
struct Entrant<'a> {
    player: &'a Player,
    /// This engine's options, with their files read once and for all; `None` for an outside engine.
    options: Option<Options>,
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
        self.play_dyn(signals, &mut progress)
    }

    fn play_dyn(
        &self,
        signals: &Signals,
        progress: &mut dyn FnMut(&Played, &Standing) -> io::Result<()>,
    ) -> Result<Standing, LabError> {
        let entrants = [self.entrant(&self.players[0])?, self.entrant(&self.players[1])?];
        let common = self.setup.options()?;
        let all_options =
            entrants.iter().filter_map(|entrant| entrant.options.as_ref()).chain([&common]);
        let threads = all_options.map(|options| options.settings().threads).max().unwrap_or(1);
        self.check_files()?;
        let openings = openings::Openings::new(self.game, &self.openings, self.seed);

        let (mut standing, mut first_halves) =
            (Standing::default(), HashMap::<usize, usize>::new());
        let decided = Signals::default();
        let is_over = || signals.is_stopped() || decided.is_stopped();
        let work = |index: usize, memory: &mut _| match is_over() {
            true => Ok(None),
            false => game::play(
                self,
                &entrants,
                index,
                &common.ruled(&openings.get(index / 2, memory)?),
                &is_over,
            ),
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
                .and_then(|()| self.teach(&played))
                .and_then(|()| Ok(progress(&played, &standing)?));
            if told.is_err() || self.sprt.is_some_and(|sprt| sprt.decide(&standing).is_some()) {
                decided.stop();
            }
            told
        })?;
        Ok(standing)
    }

    /// How many games there can be before one repeats another, if only the openings make them differ.
    pub fn distinct_games(&self) -> Option<usize> {
        let limits = self.setup.limits;
        let is_timed =
            self.time_control.is_some() || limits.move_time.is_some() || limits.is_unbounded();
        (!is_timed && !self.openings.is_empty()).then_some(2 * self.openings.len())
    }

    fn start(&self) -> Position {
        self.openings.first().cloned().unwrap_or_else(|| Position::start(self.game))
    }

    fn entrant<'a>(&self, player: &'a Player) -> Result<Entrant<'a>, LabError> {
        if !player.is_self() {
            return Ok(Entrant { player, options: None });
        }
        let usual = [Assignment::new("OwnBook", false), Assignment::new("Ponder", self.ponder)];
        let options = Options::assigned(
            usual.iter().chain(&self.setup.assignments).chain(&player.assignments),
        )?;
        // In a game, a table that cannot be had would quietly be replaced by a smaller one.
        Memory::new(options.hash_megabytes())?;
        options.check_model(&self.start())?;
        Ok(Entrant { player, options: Some(options) })
    }

    fn check_files(&self) -> Result<(), LabError> {
        let game = self.start().game();
        if self.openings.iter().any(|opening| opening.game() != game) {
            return Err(LabError::OpeningsOfBothGames);
        }
        if let Some(path) = &self.pgn {
            files::check_appendable(path, files::FileKind::Pgn)?;
            files::append(path, "")?;
        }
        Ok(self.learn.iter().try_for_each(|path| book::check_teachable(path, game))?)
    }

    fn teach(&self, played: &Played) -> Result<(), LabError> {
        let lesson = Lesson::of(&played.record, book::LEARNED_PLIES).filter(|_| !played.is_forfeit);
        Ok(self.learn.iter().try_for_each(|path| book::learn(path, lesson.as_slice()))?)
    }
}

fn first_players_side(game_index: usize) -> Side {
    Side::BOTH[game_index % 2]
}
