//! The training loop: play, train, test, and keep the better network.
//!
//! Everything lies in one folder, and every stage goes on from what it finds there.

use std::fs::{self, File};
use std::path::PathBuf;

use liangyi_core::model::Model;
use liangyi_core::search::{Limits, Signals};
use liangyi_engine::Options;
use liangyi_records::files::{self, FileKind};
use liangyi_records::read::{Known, Reader};
use liangyi_records::{GameKind, Playable, Position, with_game};
use liangyi_train::{OddsSample, SelfPlay, Shape, Training};
use serde::{Deserialize, Serialize};

use crate::matches::{Match, Player};
use crate::state::{Job, State};
use crate::{Assignment, LabError, Setup};

/// The searches of self-play are so short that a table which stays in the processor's cache is best.
const SELFPLAY_HASH_MEGABYTES: usize = 1;
const TEST_HASH_MEGABYTES: usize = 4;
/// A test's games are adjudicated only far beyond the scores that the odds are fitted on.
const TEST_WIN_SCORE: u32 = 1200;

/// The weight decay, and the λ of TD(λ).
const DECAY: f32 = 0.03;
const HINDSIGHT: f32 = 0.85;

/// A climb that is about to start, or to go on. The defaults are the project's own recipe.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Climb {
    /// The game.
    pub game: GameKind,
    /// Where the games, the networks and the state are kept. `best.eval` is the result.
    pub folder: PathBuf,
    /// The network to begin with, if not the built-in one.
    pub start: Option<Model>,
    /// Stop once the folder has this many rounds.
    pub rounds: Option<usize>,
    /// The games of self-play in a round.
    pub games: u64,
    /// The nodes for each of their moves.
    pub nodes: u64,
    /// The share of them that start from an ending.
    pub endings: f32,
    /// The peak learning rate.
    pub rate: f32,
    /// The games in which a new network meets the best one.
    pub test_games: usize,
    /// The nodes for each of their moves.
    pub test_nodes: u64,
    /// Decides the games.
    pub seed: u64,
    /// The threads; `None` is one for each core.
    pub jobs: Option<usize>,
}

/// A round that is over.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Round {
    /// Its number, from 1.
    pub number: usize,
    /// The new network's Elo against the best one before it.
    pub elo: f64,
    /// The lower end of its 95% interval.
    pub elo_low: f64,
    /// The upper end.
    pub elo_high: f64,
    /// Whether the new network became the best.
    pub is_kept: bool,
}

/// News from a climb.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum ClimbProgress<'a> {
    /// A stage of a round has done so much of so much.
    #[allow(missing_docs, reason = "the names say it all")]
    #[non_exhaustive]
    Working { round: usize, stage: &'static str, done: usize, total: usize },
    /// A round is over, now or in an earlier run.
    Finished(&'a Round),
}

type Listener<'a> = &'a mut (dyn FnMut(ClimbProgress<'_>) + Send);

impl Climb {
    /// A climb without end.
    pub fn new(game: GameKind, folder: PathBuf) -> Self {
        Self {
            game,
            folder,
            start: None,
            rounds: None,
            games: 40_000,
            nodes: 1_000,
            endings: 0.15,
            rate: 0.0001,
            test_games: 600,
            test_nodes: 20_000,
            seed: 1,
            jobs: None,
        }
    }

    /// The best network so far, ready for `EvalFile` or to be built in.
    pub fn best(&self) -> PathBuf {
        self.folder.join("best.eval")
    }

    /// The unrounded network of a round; round 0 is the start.
    fn network(&self, round: usize) -> PathBuf {
        self.folder.join(format!("round{round}.eval"))
    }

    fn shards(&self, round: usize) -> PathBuf {
        self.folder.join(format!("round{round}"))
    }

    /// Runs rounds until there are enough or it is stopped, and gives all that are over.
    pub fn run(
        &self,
        signals: &Signals,
        mut progress: impl FnMut(ClimbProgress<'_>) + Send,
    ) -> Result<Vec<Round>, LabError> {
        fs::create_dir_all(&self.folder)?;
        let job = Job::from(
            [("command", "climb"), ("game", self.game.name())].map(|(a, b)| (a.into(), b.into())),
        );
        let mut state = State::open(&[self.folder.join("climb.state")], &job)?;
        files::check_output(&self.best(), Some(FileKind::Evaluation), &[""; 0])?;
        self.keep_start()?;
        let (mut rounds, mut best) = (Vec::<Round>::new(), 0);
        for number in 1..=self.rounds.unwrap_or(usize::MAX) {
            let key = format!("round {number}");
            let round = match state.get::<Round>(&key)? {
                Some(round) => round,
                None => {
                    self.publish(best)?;
                    let round = self.round(number, best, &mut state, signals, &mut progress)?;
                    let Some(round) = round else { return Ok(rounds) };
                    state.add(key, &round).map(|()| round)?
                }
            };
            best = if round.is_kept { number } else { best };
            progress(ClimbProgress::Finished(&round));
            rounds.push(round);
        }
        // With fewer rounds asked for than there are, the best may be a later one.
        let kept = state.all::<Round>("round ")?.into_iter().filter(|round| round.is_kept);
        self.publish(kept.map(|round| round.number).max().unwrap_or(0)).map(|()| rounds)
    }

    fn keep_start(&self) -> Result<(), LabError> {
        fn usable<G: Playable>(_: &G, start: Option<&Model>) -> Result<Model, LabError> {
            let model = start.unwrap_or(G::network());
            model.check::<G>().map_err(LabError::StartingModel)?;
            model.width().map(|_| model.clone()).ok_or(LabError::StartingShape)
        }
        let start = with_game!(&Position::start(self.game), |it| usable(it, self.start.as_ref()))?;
        if !self.network(0).exists() {
            return Ok(files::write_atomically(&self.network(0), start.to_bytes())?);
        }
        let is_same = self.start.is_none() || files::read_model(&self.network(0))? == start;
        is_same
            .then_some(())
            .ok_or(LabError::refused("this folder's climb began with another network"))
    }

    fn publish(&self, round: usize) -> Result<(), LabError> {
        let model = files::read_model(&self.network(round))?.rounded();
        Ok(files::write_atomically(&self.best(), model.to_bytes())?)
    }

    /// `None` if it was stopped.
    fn round(
        &self,
        number: usize,
        best: usize,
        state: &mut State,
        signals: &Signals,
        progress: Listener<'_>,
    ) -> Result<Option<Round>, LabError> {
        let mut tell = |stage: &'static str, done: usize, total: usize| {
            progress(ClimbProgress::Working { round: number, stage, done, total });
        };
        if !self.network(number).exists() {
            self.self_play(number, best).run(signals, |harvest| {
                tell("playing", harvest.games as usize, self.games as usize);
            })?;
            if signals.is_stopped() {
                return Ok(None);
            }
            self.training(number, best)?.run(signals, |course| {
                tell("training", course.samples as usize, course.positions);
            })?;
        }
        if signals.is_stopped() {
            return Ok(None);
        }
        let test = self.test(number, best);
        let standing =
            test.play_in(state, &format!("test {number}"), signals, &mut |_, standing| {
                tell("testing", standing.games() as usize, self.test_games);
                Ok(())
            })?;
        if signals.is_stopped() {
            return Ok(None);
        }
        test.pgn.iter().try_for_each(|games| self.calibrate(number, File::open(games)?))?;
        let elo = standing.elo();
        Ok(Some(Round {
            number,
            elo: elo.elo,
            elo_low: elo.elo_low,
            elo_high: elo.elo_high,
            is_kept: elo.elo > 0.0,
        }))
    }

    fn setup(&self, nodes: u64, hash_megabytes: usize) -> Setup {
        let mut setup = Setup::default();
        (setup.limits, setup.jobs) = (Limits::nodes(nodes), self.jobs);
        setup.assignments.push(Assignment::new("Hash", hash_megabytes));
        setup
    }

    fn seed_of(&self, round: usize) -> u64 {
        self.seed.wrapping_mul(1000).wrapping_add(round as u64)
    }

    fn player(&self, round: usize) -> Assignment {
        Assignment::new("EvalFile", self.network(round).display())
    }

    fn self_play(&self, round: usize, best: usize) -> SelfPlay {
        let mut run = SelfPlay::new(self.game, self.shards(round));
        run.setup = self.setup(self.nodes, SELFPLAY_HASH_MEGABYTES);
        run.setup.assignments.push(self.player(best));
        (run.seed, run.games, run.endings) = (self.seed_of(round), Some(self.games), self.endings);
        run
    }

    /// The best network learns from all the games that it has not yet learned from. A round that
    /// gained nothing thus gives its games to the next.
    fn training(&self, round: usize, best: usize) -> Result<Training, LabError> {
        let data = (best + 1..=round).map(|round| self.shards(round)).collect();
        let mut training = Training::new(data, self.network(round));
        let start = files::read_model(&self.network(best))?;
        training.shape = start.width().map_or(training.shape, Shape::Network);
        (training.start, training.unrounded) = (Some(start), true);
        (training.epochs, training.rate, training.decay) = (1, Some(self.rate), Some(DECAY));
        (training.hindsight, training.exact_labels) = (HINDSIGHT, Some(Options::default()));
        (training.seed, training.jobs) = (self.seed_of(round), self.jobs);
        Ok(training)
    }

    fn test(&self, round: usize, best: usize) -> Match {
        let player =
            |round: usize| Player::own(&format!("round {round}"), vec![self.player(round)]);
        let mut test = Match::new([player(round), player(best)], self.game);
        test.setup = self.setup(self.test_nodes, TEST_HASH_MEGABYTES);
        (test.games, test.seed) = (self.test_games, self.seed_of(round));
        test.pgn = Some(self.folder.join(format!("round{round}.pgn")));
        test.adjudication.win_score = Some(TEST_WIN_SCORE);
        test
    }

    /// Fits the new network's odds to the games of its test, if there are enough of them.
    fn calibrate(&self, round: usize, games: File) -> Result<(), LabError> {
        let mut sample = OddsSample::default();
        Reader::new(games, Known::default())?.flatten().for_each(|record| sample.add(&record));
        let Ok(model) = sample.calibrate(files::read_model(&self.network(round))?) else {
            return Ok(());
        };
        Ok(files::write_atomically(&self.network(round), model.to_bytes())?)
    }
}
