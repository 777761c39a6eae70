//! From shards to a data set: quiet positions, each with the score that it should have had.

use std::collections::HashSet;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use liangyi_core::linear::Linear;
use liangyi_core::{Endgames, Evaluator, Outlook, Prospect, Side};
use liangyi_records::{GameKind, Playable, files};

use crate::LabError;
use crate::calibration::{ScoreStatistics, sigmoid};
use crate::shard::{EXTENSION, Fault, Ply, Reader, ShardGame};

/// One game in this many is held out, by its checksum: so it still is when more are added.
const HELD_OUT: u32 = 40;
/// A greater score says nothing that a smaller one does not.
const MOST_SCORE: i16 = 3000;
/// Nearer than this to the move limit, the score depends on more than the pieces.
const LEAST_PLIES_TO_MOVE_LIMIT: i32 = 50;
/// The scale of the scores is measured on one game in this many.
const MEASURED: u64 = 8;

/// What goes into a position's target, besides its own score.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blend {
    /// The weight of what the game went on to show, ply upon ply: the lambda of TD(lambda).
    pub hindsight: f32,
    /// The weight of the game's result.
    pub result: f32,
}

/// The training set, and a validation set from other games.
pub(super) struct Dataset<S> {
    pub training: Vec<S>,
    pub held_out: Vec<S>,
}

/// The shards of one game.
pub(super) struct Corpus {
    pub game: GameKind,
    pub shards: Vec<PathBuf>,
}

impl Corpus {
    /// The shards that are named, or lie in a folder that is. With a `wanted` game, only its own.
    pub fn find(paths: &[PathBuf], wanted: Option<GameKind>) -> Result<Self, LabError> {
        let lists = paths.iter().map(|path| files::list(path, &[EXTENSION]));
        let files = lists.collect::<Result<Vec<Vec<PathBuf>>, _>>()?.concat();
        let (mut game, mut shards) = (wanted, Vec::new());
        for path in files {
            let Some(reader) = open(&path).map_err(|fault| fault.at(&path))? else { continue };
            if *game.get_or_insert(reader.origin.game) == reader.origin.game {
                shards.push(path);
            } else if wanted.is_none() {
                return Err(LabError::BothGames);
            }
        }
        game.filter(|_| !shards.is_empty())
            .map(|game| Self { game, shards })
            .ok_or(LabError::NoShards)
    }

    /// Visits each game once, even if two machines were given the same seed.
    fn for_each_game(
        &self,
        mut visit: impl FnMut(u64, &ShardGame) -> Option<()>,
    ) -> Result<(), LabError> {
        let mut seen = HashSet::<u64>::new();
        for path in &self.shards {
            let mut read = || {
                let Some(mut reader) = open(path)? else { return Ok(()) };
                while let Some(record) = reader.next()? {
                    let (mut hasher, number) = (DefaultHasher::new(), seen.len() as u64);
                    record.hash(&mut hasher);
                    if seen.insert(hasher.finish()) {
                        visit(number, &record).ok_or(Fault::Damaged(reader.games))?;
                    }
                }
                Ok(())
            };
            read().map_err(|fault: Fault| fault.at(path))?;
        }
        Ok(())
    }

    /// Counts how the scores go with the results, and with the unfitted evaluation.
    pub fn statistics<G: Playable>(&self) -> Result<ScoreStatistics, LabError> {
        let (mut statistics, mut baseline) = (ScoreStatistics::default(), Linear::<G>::default());
        self.for_each_game(|number, record| {
            statistics.positions += record.plies.len() as u64;
            if number % MEASURED != 0 {
                return Some(());
            }
            replay(record, |position: &G, index| {
                if !is_quiet(position, record.plies[index]) || !is_moderate(record.plies[index]) {
                    return;
                }
                let (score, side) = (record.plies[index].score(), position.side_to_move());
                let pieces = position.occupied_squares().count();
                statistics.add_result(score, pieces, record.winner.map(|winner| winner == side));
                if let Prospect::Estimate(plain) = baseline.evaluate_afresh(position).prospect() {
                    statistics.add_comparison(score, plain);
                }
            })
        })?;
        Ok(statistics)
    }

    /// Makes a sample of one in every `thinning` quiet positions. Its target is the points that the
    /// side to move should expect, where a score of `spread` multiplies the odds by e. Where the
    /// `tables` know the result, it is that.
    pub fn dataset<G: Playable, S>(
        &self,
        blend: Blend,
        spread: f32,
        thinning: u64,
        tables: Option<&dyn Endgames<G>>,
        mut sample: impl FnMut(&G, f32) -> S,
    ) -> Result<Dataset<S>, LabError> {
        let (mut dataset, mut seen) = (Dataset { training: Vec::new(), held_out: Vec::new() }, 0);
        self.for_each_game(|_, record| {
            let samples = if record.checksum() % HELD_OUT == 0 {
                &mut dataset.held_out
            } else {
                &mut dataset.training
            };
            let mut exact = vec![None; record.plies.len()];
            if let Some(tables) = tables {
                replay(record, |position: &G, index| {
                    exact[index] = tables.outlook(position).map(points)
                })?;
            }
            let mut targets = Vec::new();
            replay(record, |position: &G, index| {
                if index == 0 {
                    targets = targets_of(record, position.side_to_move(), &exact, blend, spread);
                }
                let ply = record.plies[index];
                if !is_quiet(position, ply) || !(is_moderate(ply) || exact[index].is_some()) {
                    return;
                }
                seen += 1;
                // The golden ratio spreads the picks evenly, and over both sides.
                if u64::wrapping_mul(seen, 0x9E37_79B9_7F4A_7C15) <= u64::MAX / thinning {
                    samples.push(sample(position, targets[index]));
                }
            })
        })?;
        if dataset.training.is_empty() || dataset.held_out.is_empty() {
            return Err(LabError::TooLittleData);
        }
        Ok(dataset)
    }
}

fn open(path: &Path) -> Result<Option<Reader<File>>, Fault> {
    Reader::new(File::open(path)?)
}

/// Visits each position with its ply's index. `None` if the game breaks the rules.
fn replay<G: Playable>(record: &ShardGame, mut visit: impl FnMut(&G, usize)) -> Option<()> {
    let mut position = G::from_fen(&record.fen).ok()?;
    for (index, ply) in record.plies.iter().enumerate() {
        let mv = Some(ply.mv::<G>()).filter(|&mv| position.is_legal(mv))?;
        visit(&position, index);
        position.make(mv);
    }
    Some(())
}

/// Whether an evaluation can be expected to get the position right.
fn is_quiet<G: Playable>(position: &G, ply: Ply) -> bool {
    !position.in_check()
        && position.gain(ply.mv::<G>()) == 0
        && position.plies_to_move_limit() >= LEAST_PLIES_TO_MOVE_LIMIT
}

fn is_moderate(ply: Ply) -> bool {
    ply.score().abs() <= MOST_SCORE
}

fn points(outlook: Outlook) -> f32 {
    match outlook {
        Outlook::Win => 1.0,
        Outlook::Loss => 0.0,
        _ => 0.5,
    }
}

/// Each ply's target for the side that made it. The scores that follow come from searches that
/// started further on, so together they see deeper than any one of them.
fn targets_of(
    record: &ShardGame,
    opener: Side,
    exact: &[Option<f32>],
    blend: Blend,
    spread: f32,
) -> Vec<f32> {
    let result = |index: usize| {
        record.winner.map_or(0.5, |winner| f32::from((winner == opener) == index.is_multiple_of(2)))
    };
    let mix = |one: f32, other: f32, weight: f32| one + (other - one) * weight;
    let mut later = result(record.plies.len());
    let mut target = |(index, ply): (usize, &Ply)| {
        let searched = sigmoid(f32::from(ply.score()) / spread);
        later = exact[index].unwrap_or(mix(searched, 1.0 - later, blend.hindsight));
        exact[index].unwrap_or(mix(later, result(index), blend.result))
    };
    let mut targets: Vec<f32> = record.plies.iter().enumerate().rev().map(&mut target).collect();
    targets.reverse();
    targets
}

#[cfg(test)]
mod tests {
    use liangyi_core::{Move, Square};
    use liangyi_xiangqi::Xiangqi;

    use super::*;

    #[test]
    fn targets_are_from_each_movers_side() {
        let mv = Move::new(Square::new(0, 0), Square::new(0, 1));
        let plies = [0, 0, 10_000].map(|score| Ply::new::<Xiangqi>(mv, score)).to_vec();
        let record = ShardGame { fen: String::new(), plies, winner: Some(Side::Second) };
        let targets = |hindsight, result| {
            targets_of(&record, Side::Second, &[None; 3], Blend { hindsight, result }, 100.0)
        };
        assert_eq!(targets(0.0, 0.0), [0.5, 0.5, 1.0]);
        assert_eq!(targets(0.0, 1.0), [1.0, 0.0, 1.0]);
        assert_eq!(targets(1.0, 0.0), [1.0, 0.0, 1.0]);
        assert_eq!(targets(0.5, 0.0), [0.625, 0.25, 1.0]);

        let (exact, blend) = ([None, Some(0.0), Some(0.5)], Blend { hindsight: 0.5, result: 0.0 });
        assert_eq!(targets_of(&record, Side::Second, &exact, blend, 100.0), [0.75, 0.0, 0.5]);
    }
}
