//! Why an experiment could not be run.

use std::io;
use std::path::{Path, PathBuf};

use liangyi_core::model::ModelError;
use liangyi_core::network::{MAX_WIDTH, WIDTH_STEP};
use liangyi_core::search::OutOfMemory;
use liangyi_engine::OptionError;
use liangyi_records::book::BookError;
use liangyi_records::files::FileError;
use thiserror::Error;

use crate::ShardError;

/// Why an experiment could not be run, or could not go on.
#[derive(Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum LabError {
    #[error(transparent)]
    Option(#[from] OptionError),
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Shard(#[from] ShardError),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Book(#[from] BookError),
    #[error("cannot start {command}: {cause}")]
    #[non_exhaustive]
    Start { command: String, cause: io::Error },
    #[error("a study compares settings of this engine, so it cannot run '{0}'; a match can")]
    OutsideEngine(String),
    #[error("the openings are of both games")]
    OpeningsOfBothGames,
    #[error("there are no shards of the game there; `liangyi selfplay` makes them")]
    NoShards,
    #[error("the shards are of both games, so one has to be chosen")]
    BothGames,
    #[error("there are too few games to train on and to hold some out")]
    TooLittleData,
    #[error("the hidden units are a multiple of {WIDTH_STEP} up to {MAX_WIDTH}, not {0}")]
    Width(usize),
    #[error("cannot start from that file: {0}")]
    StartingModel(ModelError),
    #[error("the file to start from must be of the kind that is trained, and no wider")]
    StartingShape,
    #[error("the file for a base has no linear evaluation")]
    NoBase,
    #[error("there must be an epoch, and hindsight and the result's weight are from 0 to 1")]
    Schedule,
    #[error("{} is of other data or settings; delete it to start afresh", .0.display())]
    OtherCheckpoint(PathBuf),
    #[error("the training diverged; lower its rate")]
    Diverged,
    #[error("the perceptron needs two positions with a bm: one to learn from, and one to hold out")]
    TooFewBestMoves,
    #[error("interrupted before any position was finished")]
    Interrupted,
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    State { path: PathBuf, cause: String },
    #[error("{0}")]
    #[non_exhaustive]
    Refused(String),
    #[error("cannot draw a plot: {0}")]
    Plot(String),
}

impl LabError {
    #[doc(hidden)]
    pub fn bad_state(path: &Path, cause: impl Into<String>) -> Self {
        Self::State { path: path.into(), cause: cause.into() }
    }

    /// For work that cannot be done as it was asked for.
    #[doc(hidden)]
    pub fn refused(reason: impl Into<String>) -> Self {
        Self::Refused(reason.into())
    }

    #[doc(hidden)]
    pub fn cannot_start(command: &str, cause: io::Error) -> Self {
        Self::Start { command: command.into(), cause }
    }
}
