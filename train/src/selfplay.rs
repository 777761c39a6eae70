//! Self-play: quick games from random openings, with each move's score kept.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use fastrand::Rng;
use liangyi_core::search::{Limits, Memory, Search, Signals};
use liangyi_core::{Endgames, Evaluator, Move, Prospect, Score, Side};
use liangyi_engine::Options;
use liangyi_engine::openings::{RANDOM_PLIES, random_opening};
use liangyi_engine::tablebases::HasTablebases;
use liangyi_records::{GameKind, Playable, Position, with_game};
use serde::Serialize;

use crate::endings::random_ending;
use crate::experiment::parallel;
use crate::shard::{Origin, PROVED, Ply, ShardGame, Writer};
use crate::{LabError, Setup};

/// No iteration starts after this many nodes, unless the setup has limits of its own.
const DEFAULT_NODES: u64 = 100;
/// An iteration is broken off at this many times the node limit, or this many nodes if that is more.
const HARD_LIMIT_FACTOR: u64 = 8;
const LEAST_HARD_LIMIT: u64 = 1000;
/// An opening with a greater score than this teaches little.
const MOST_IMBALANCE: i32 = 300;
/// A game is won once the scores have been this great for so many plies...
const WIN_SCORE: i16 = 1000;
const WIN_PLIES: usize = 4;
/// ...except for one game in this many, which shows how a won game is finished.
const PLAYED_OUT: u32 = 8;
/// A game is drawn once the scores have been this small for so many plies, after so many in all.
const DRAW_SCORE: i16 = 12;
const DRAW_PLIES: usize = 12;
const DRAW_AFTER_PLY: usize = 60;
/// It is also drawn with less than this score when the move limit is so many plies away.
const STAGNANT_SCORE: i16 = 250;
const STAGNANT_PLIES_LEFT: i32 = 50;
const MAX_PLIES: usize = 400;

/// A run of self-play. Its games depend on the seed and the setup, and not on the number of jobs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SelfPlay {
    /// The game.
    pub game: GameKind,
    /// The folder for the shard.
    pub folder: PathBuf,
    /// The engine's options and limits. The node limit is a soft one: only an iteration that
    /// goes far beyond it is broken off.
    pub setup: Setup,
    /// Each seed has a shard of its own.
    pub seed: u64,
    /// The share of the games, from 0 to 1, that start from a random ending instead of an opening.
    pub endings: f32,
    /// Stop once the shard has this many games.
    pub games: Option<u64>,
    /// Stop after this long.
    pub time: Option<Duration>,
}

/// The progress of a run of self-play (data generation).
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
#[doc(alias("progress", "datagen"))]
pub struct Harvest {
    /// The shard.
    pub shard: PathBuf,
    /// The games in it.
    pub games: u64,
    /// The positions in them.
    pub positions: u64,
    /// How fast this run has added positions.
    pub positions_per_second: f64,
}

impl SelfPlay {
    /// A run without end.
    pub fn new(game: GameKind, folder: PathBuf) -> Self {
        Self {
            game,
            folder,
            setup: Setup::default(),
            seed: 1,
            endings: 0.0,
            games: None,
            time: None,
        }
    }

    /// Adds games to the shard until there are enough, the time is up or it is stopped.
    pub fn run(
        &self,
        signals: &Signals,
        mut progress: impl FnMut(&Harvest),
    ) -> Result<Harvest, LabError> {
        self.run_dyn(signals, &mut progress)
    }

    fn run_dyn(
        &self,
        signals: &Signals,
        progress: &mut dyn FnMut(&Harvest),
    ) -> Result<Harvest, LabError> {
        let mut limits = self.setup.limits_or(Limits::nodes(DEFAULT_NODES));
        let nodes = limits.nodes.map_or(0, |nodes| nodes.try_into().unwrap_or(u32::MAX));
        limits.soft_nodes = limits.nodes;
        limits.nodes =
            limits.nodes.map(|nodes| nodes.saturating_mul(HARD_LIMIT_FACTOR).max(LEAST_HARD_LIMIT));
        let options = self.setup.options()?;
        let start = options.ruled(&Position::start(self.game));
        let player = with_game!(&start, |start| self.checksum(start, &options))?;
        let origin = Origin { game: self.game, seed: self.seed, nodes, player };

        let path = self.folder.join(origin.file_name());
        let mut shard = Writer::resume(&path, origin).map_err(|fault| fault.at(&path))?;
        let (first_game, earlier_positions, started) =
            (shard.games, shard.positions, Instant::now());
        let harvest = |shard: &Writer| Harvest {
            shard: path.clone(),
            games: shard.games,
            positions: shard.positions,
            positions_per_second: (shard.positions - earlier_positions) as f64
                / started.elapsed().as_secs_f64().max(1e-6),
        };
        let is_over =
            || signals.is_stopped() || self.time.is_some_and(|time| started.elapsed() >= time);
        // The games after one that was broken off would leave a gap in the shard.
        let mut has_gap = false;
        parallel::in_order_while(
            self.setup.jobs(options.settings().threads),
            |index| {
                self.games.is_none_or(|games| first_game + (index as u64) < games) && !is_over()
            },
            |index, memory| {
                memory.resize(options.hash_megabytes())?;
                let random = random_for(origin, first_game + index as u64);
                with_game!(&start, |start| play(
                    start,
                    self.endings,
                    random,
                    limits,
                    &options,
                    memory,
                    &is_over
                ))
            },
            |record: Option<ShardGame>| {
                has_gap |= record.is_none();
                let Some(record) = record.filter(|_| !has_gap) else { return Ok(()) };
                shard.add(&record).map_err(|fault| fault.at(&path))?;
                progress(&harvest(&shard));
                Ok(())
            },
        )?;
        let harvest = harvest(&shard);
        shard.finish().map_err(|fault| fault.at(&path))?;
        Ok(harvest)
    }

    /// Tells apart the players that a shard's name does not.
    fn checksum<G: Playable>(&self, _: &G, options: &Options) -> Result<u32, LabError> {
        let Limits { depth, move_time, .. } = self.setup.limits;
        let mut bytes = options.model::<G>()?.to_bytes();
        // The model's own checksum would cancel all that comes before it.
        bytes.reverse();
        bytes.extend(depth.unwrap_or(0).to_le_bytes());
        bytes.extend(move_time.unwrap_or_default().as_millis().to_le_bytes());
        bytes
            .extend((self.endings > 0.0).then(|| self.endings.to_le_bytes()).into_iter().flatten());
        Ok(crc32fast::hash(&bytes))
    }
}

fn random_for(origin: Origin, game: u64) -> Rng {
    let mix = |mixed: u64, part: u64| Rng::with_seed(mixed ^ part).u64(..);
    Rng::with_seed([origin.seed, origin.nodes.into(), game].into_iter().fold(0, mix))
}

/// A game, unless the run `is_over` first.
fn play<G: HasTablebases>(
    start: &G,
    endings: f32,
    mut random: Rng,
    limits: Limits,
    options: &Options,
    memory: &mut Memory,
    is_over: &impl Fn() -> bool,
) -> Result<Option<ShardGame>, LabError> {
    let (evaluator, settings) = (options.evaluation()?, options.settings());
    let tables = options.tablebases_in_bulk::<G>();
    memory.clear();
    let mut think = |position: &G| -> Option<(Move, Score)> {
        let ranks = tables.rank_moves(position, &position.legal_moves(), true).unwrap_or_default();
        let search = Search::new(position, &evaluator, limits).settings(settings);
        let report = search.endgames(&tables).ranked(&ranks).run_precompiled(memory);
        report.best_move().zip(report.score())
    };
    let mut position = if endings > 0.0 && random.f32() < endings {
        let mut judge = evaluator.clone();
        random_ending(&mut random, |position| judge.evaluate_afresh(position))
    } else {
        let plies = RANDOM_PLIES + random.usize(..2);
        random_opening(start, plies, MOST_IMBALANCE, &mut random, |position| {
            Some(think(position)?.1)
        })
    };

    let is_played_out = random.u32(..PLAYED_OUT) == 0;
    let (fen, mut plies) = (position.fen(), Vec::<Ply>::new());
    let winner = loop {
        if is_over() {
            return Ok(None);
        }
        if let Some(verdict) = position.verdict() {
            break verdict.winner;
        }
        let Some((mv, score)) = think(&position) else { break None };
        plies.push(Ply::new::<G>(mv, stored(score)));
        if let Some(winner) = clear_winner(&plies, position.side_to_move()) {
            if !is_played_out || plies.len() >= MAX_PLIES {
                break Some(winner);
            }
        } else if is_drawn(&plies, position.plies_to_move_limit()) {
            break None;
        }
        position.make(mv);
    };
    Ok(Some(ShardGame { fen, plies, winner }))
}

fn stored(score: Score) -> i16 {
    match score.prospect() {
        Prospect::Estimate(centipawns) => centipawns as i16,
        _ if score > Score::DRAW => PROVED,
        _ => -PROVED,
    }
}

/// The side that both players' latest scores call the winner. The last is from `mover`'s side.
fn clear_winner(plies: &[Ply], mover: Side) -> Option<Side> {
    let latest = plies.last_chunk::<WIN_PLIES>()?;
    let wins = |sign: i16| {
        let signs = [sign, -sign].into_iter().cycle();
        latest.iter().rev().zip(signs).all(|(ply, sign)| ply.score() * sign >= WIN_SCORE)
    };
    [(mover, 1), (!mover, -1)].into_iter().find(|&(_, sign)| wins(sign)).map(|(side, _)| side)
}

fn is_drawn(plies: &[Ply], plies_to_move_limit: i32) -> bool {
    let within = |most: i16, latest: usize| {
        plies.iter().rev().take(latest).all(|ply| ply.score().abs() <= most)
    };
    plies.len() >= MAX_PLIES
        || (plies.len() >= DRAW_AFTER_PLY && within(DRAW_SCORE, DRAW_PLIES))
        || (plies_to_move_limit <= STAGNANT_PLIES_LEFT && within(STAGNANT_SCORE, 2))
}
