//! Matches between settings of this engine and outside engines, in either game.

mod adjudication;
mod client;
mod game;
mod ledger;
mod link;
mod openings;
mod player;
mod ratings;
mod statistics;
mod time_control;
mod tournament;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use liangyi_core::Side;
use liangyi_core::search::{Memory, Signals};
use liangyi_engine::Options;
use liangyi_records::book::{self, Lesson};
use liangyi_records::{GameKind, GameRecord, Outcome, Position, files};

pub use self::adjudication::Adjudication;
use self::ledger::{GameResult, Ledger};
pub(crate) use self::openings::Openings;
use self::player::Allowance;
pub use self::player::Player;
pub use self::statistics::{Decision, Elo, Sprt, Standing};
pub use self::time_control::TimeControl;
pub use self::tournament::{CrossTable, Rating, Tournament};
use crate::state::{Job, State};
use crate::{Assignment, LabError, Setup, parallel, provenance};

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
    /// State files. The games in them count, whatever their seed, and are not played again. New
    /// games are added to the first.
    pub state: Vec<PathBuf>,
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

impl Played {
    /// For the first player of the match.
    fn half_points(&self) -> usize {
        match self.record.outcome {
            Outcome::Win(side) => 2 * usize::from(side == first_players_side(self.number - 1)),
            _ => 1,
        }
    }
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
            state: Vec::new(),
        }
    }

    /// Plays the match, and shows `progress` each game as it ends. Stopping the `signals` drops the
    /// games in progress and keeps the rest.
    pub fn play(
        &self,
        signals: &Signals,
        mut progress: impl FnMut(&Played, &Standing) -> io::Result<()>,
    ) -> Result<Standing, LabError> {
        let mut state = State::open(&self.state, &self.job("match", &self.players)?)?;
        self.play_in(&mut state, "game", signals, &mut progress)
    }

    /// What the games of these players depend on.
    pub(crate) fn job(&self, command: &str, players: &[Player]) -> Result<Job, LabError> {
        let game = self.start().game();
        let Adjudication { win_score, draw_score, max_plies } = self.adjudication;
        let number = |score: Option<u32>| score.map_or("none".into(), |score| score.to_string());
        let facts = [
            ("command", command.into()),
            ("game", game.to_string()),
            ("limit", provenance::limits(self.setup.limits)),
            ("clock", self.time_control.map_or(String::new(), |control| control.to_string())),
            ("options", provenance::assignments(&self.setup.assignments)),
            ("pondering", self.ponder.to_string()),
            ("openings", provenance::openings(&self.openings)),
            ("adjudication", format!("{} {} {max_plies}", number(win_score), number(draw_score))),
        ];
        let mut job: Job = facts.into_iter().map(|(name, fact)| (name.into(), fact)).collect();
        for (player, number) in players.iter().zip(1..) {
            job.insert(format!("player {number}"), player.to_string());
            if let Some(options) = self.entrant(player)?.options {
                job.insert(format!("evaluation {number}"), provenance::evaluation(&options, game)?);
            }
        }
        Ok(job)
    }

    /// Plays the games that `state` does not have under this `label`.
    pub(crate) fn play_in(
        &self,
        state: &mut State,
        label: &str,
        signals: &Signals,
        progress: &mut dyn FnMut(&Played, &Standing) -> io::Result<()>,
    ) -> Result<Standing, LabError> {
        let entrants = [self.entrant(&self.players[0])?, self.entrant(&self.players[1])?];
        let common = self.setup.options()?;
        let all_options =
            entrants.iter().filter_map(|entrant| entrant.options.as_ref()).chain([&common]);
        let threads = all_options.map(|options| options.settings().threads).max().unwrap_or(1);
        self.check_files()?;
        let openings = Openings::new(self.game, &self.openings, self.seed);

        let mut ledger = Ledger::new(!self.is_timed());
        state
            .all::<GameResult>(&format!("{label} "))?
            .into_iter()
            .for_each(|game| ledger.add(game));
        let (finished, decided) = (ledger.games_of(self.seed), Signals::default());
        let is_decided =
            |standing: &Standing| self.sprt.is_some_and(|it| it.decide(standing).is_some());
        let is_over = || signals.is_stopped() || decided.is_stopped();
        let work = |index: usize, memory: &mut _| match is_over() || finished.contains(&index) {
            true => Ok(None),
            false => {
                let opening = common.ruled(&openings.get(index / 2, memory)?);
                game::play(self, &entrants, index, &opening, &is_over)
            }
        };
        let jobs = self.setup.jobs(threads * (1 + usize::from(self.ponder)));
        let games = if is_decided(&ledger.standing) { 0 } else { self.games };
        parallel::as_finished(jobs, games, work, |index, played: Option<Played>| {
            let Some(played) = played.filter(|_| !decided.is_stopped()) else { return Ok(()) };
            let result = GameResult {
                seed: self.seed,
                index,
                opening: played.record.start.fen(),
                half_points: played.half_points(),
                is_forfeit: played.is_forfeit,
            };
            let noted = state.add(format!("{label} {} {index}", self.seed), &result);
            ledger.add(result);
            let told = noted
                .and_then(|()| self.keep(&played))
                .and_then(|()| Ok(progress(&played, &ledger.standing)?));
            if told.is_err() || is_decided(&ledger.standing) {
                decided.stop();
            }
            told
        })?;
        Ok(ledger.standing)
    }

    /// The half points of the first player in the pair of games of this number, unless it is stopped.
    pub(crate) fn play_pair(
        &self,
        openings: &Openings,
        pair: usize,
        memory: &mut Memory,
        signals: &Signals,
    ) -> Result<Option<usize>, LabError> {
        let entrants = [self.entrant(&self.players[0])?, self.entrant(&self.players[1])?];
        let opening = self.setup.options()?.ruled(&openings.get(pair, memory)?);
        let play =
            |index: usize| game::play(self, &entrants, index, &opening, &|| signals.is_stopped());
        let games = play(2 * pair)?.zip(play(2 * pair + 1)?);
        Ok(games.map(|(first, second)| first.half_points() + second.half_points()))
    }

    /// What limits a player's moves: its own limits if it has any, or else those of the match.
    fn allowance(&self, player: &Player) -> Allowance {
        let (limits, time_control) = (self.setup.limits, self.time_control);
        let usual = time_control.or(limits.is_unbounded().then(TimeControl::default));
        player.allowance.unwrap_or(Allowance { limits, time_control: usual })
    }

    fn is_timed(&self) -> bool {
        let allowances = self.players.each_ref().map(|player| self.allowance(player));
        allowances.iter().any(|it| it.time_control.is_some() || it.limits.move_time.is_some())
    }

    /// How many games there can be before one repeats another, if only the openings make them differ.
    pub fn distinct_games(&self) -> Option<usize> {
        (!self.is_timed() && !self.openings.is_empty()).then_some(2 * self.openings.len())
    }

    pub(crate) fn start(&self) -> Position {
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

    fn keep(&self, played: &Played) -> Result<(), LabError> {
        if let Some(path) = &self.pgn {
            files::append(path, &played.record.to_pgn(played.record.style))?;
        }
        let lesson = Lesson::of(&played.record, book::LEARNED_PLIES).filter(|_| !played.is_forfeit);
        Ok(self.learn.iter().try_for_each(|path| book::learn(path, lesson.as_slice()))?)
    }
}

fn first_players_side(game_index: usize) -> Side {
    Side::BOTH[game_index % 2]
}
