//! Why an experiment could not be run.

use std::io;

use liangyi_core::search::OutOfMemory;
use liangyi_records::files::FileError;
use liangyi_ucci::OptionError;
use thiserror::Error;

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
    Io(#[from] io::Error),
    #[error("cannot start {command}: {cause}")]
    Start { command: String, cause: io::Error },
    #[error("a study compares settings of this engine, so it cannot run '{0}'; a match can")]
    OutsideEngine(String),
    #[error("cannot draw a plot: {0}")]
    Plot(String),
}
