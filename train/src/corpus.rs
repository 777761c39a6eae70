//! The shards of one game, and where each of their games lies.

use std::collections::HashSet;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use liangyi_core::linear::Linear;
use liangyi_core::{Evaluator, Prospect};
use liangyi_records::{GameKind, Playable, files};

use crate::LabError;
use crate::calibration::ScoreStatistics;
use crate::labels::{is_moderate, is_quiet, replay};
use crate::shard::{Bookmark, EXTENSION, Fault, Reader, ShardGame};

/// One game in this many is held out, by its checksum: so it still is when more are added.
const HELD_OUT: u32 = 40;

/// Where a game lies.
#[derive(Clone, Copy)]
pub(super) struct Location {
    shard: u32,
    bookmark: Bookmark,
    pub is_held_out: bool,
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

    /// Finds each game, once even if two machines were given the same seed. In one of every
    /// `stride`, it counts how the scores go with the results and with the unfitted evaluation.
    pub fn survey<G: Playable>(
        &self,
        stride: usize,
    ) -> Result<(Vec<Location>, ScoreStatistics), LabError> {
        let (mut games, mut statistics) = (Vec::<Location>::new(), ScoreStatistics::default());
        let (mut seen, mut baseline) = (HashSet::<u64>::new(), Linear::<G>::default());
        for (shard, path) in (0..).zip(&self.shards) {
            let mut read = || {
                let Some(mut reader) = open(path)? else { return Ok(()) };
                while let (bookmark, Some(record)) = (reader.bookmark(), reader.next()?) {
                    let mut hasher = DefaultHasher::new();
                    record.hash(&mut hasher);
                    if !seen.insert(hasher.finish()) {
                        continue;
                    }
                    statistics.positions += record.plies.len() as u64;
                    if games.len().is_multiple_of(stride) {
                        measure(&record, &mut baseline, &mut statistics)
                            .ok_or(bookmark.damaged())?;
                    }
                    games.push(Location {
                        shard,
                        bookmark,
                        is_held_out: record.checksum() % HELD_OUT == 0,
                    });
                }
                Ok(())
            };
            read().map_err(|fault: Fault| fault.at(path))?;
        }
        Ok((games, statistics))
    }

    /// Reads one game, and gives what `work` makes of it. `None` from that means that it is damaged.
    pub fn with_game<T>(
        &self,
        Location { shard, bookmark, .. }: Location,
        work: impl FnOnce(&ShardGame) -> Option<T>,
    ) -> Result<T, LabError> {
        let path = &self.shards[shard as usize];
        let made = bookmark.read(path).and_then(|record| work(&record).ok_or(bookmark.damaged()));
        Ok(made.map_err(|fault| fault.at(path))?)
    }
}

fn open(path: &Path) -> Result<Option<Reader<File>>, Fault> {
    Reader::new(File::open(path)?)
}

fn measure<G: Playable>(
    record: &ShardGame,
    baseline: &mut Linear<G>,
    statistics: &mut ScoreStatistics,
) -> Option<()> {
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
}
