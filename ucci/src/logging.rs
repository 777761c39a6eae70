//! The log file: each line in and out with its time, and decisions about the clock at debug level.

use std::fs::{File, OpenOptions};
use std::io::{self, LineWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use liangyi_engine::options::DEFAULT_LOG_LEVEL as DEFAULT_LEVEL;
use liangyi_records::files::FileKind;
pub use log::LevelFilter;
use simplelog::{ConfigBuilder, WriteLogger};
use thiserror::Error;

/// The log could not be opened or written.
#[derive(Debug, Error)]
#[error("cannot write the log {}: {cause}", path.display())]
pub struct LogError {
    path: PathBuf,
    cause: io::Error,
}

struct State {
    file: Option<(PathBuf, File)>,
    level: LevelFilter,
    failure: Option<LogError>,
}

static STATE: Mutex<State> = Mutex::new(State { file: None, level: DEFAULT_LEVEL, failure: None });

/// Changes the state, and lets no record be formatted while there is no file.
fn change(change: impl FnOnce(&mut State)) {
    let mut state: MutexGuard<'_, State> = STATE.lock().unwrap_or_else(PoisonError::into_inner);
    change(&mut state);
    if LOGGER_IS_OURS.get() == Some(&true) {
        log::set_max_level(if state.file.is_some() { state.level } else { LevelFilter::Off });
    }
}

/// A program that embeds the engine may have installed a logger of its own, which is left alone.
static LOGGER_IS_OURS: std::sync::OnceLock<bool> = std::sync::OnceLock::new();

/// A process gets one logger for good, so it writes to whichever file is current.
struct CurrentFile;

impl Write for CurrentFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        change(|state| {
            if let Some((path, mut file)) = state.file.take() {
                match file.write_all(bytes) {
                    Ok(()) => state.file = Some((path, file)),
                    Err(cause) => state.failure = Some(LogError { path, cause }),
                }
            }
        });
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Appends the log to the file at `path` from now on. On failure the old log goes on.
pub fn open(path: &Path) -> Result<(), LogError> {
    let opened = match FileKind::Log.may_replace(path) {
        Ok(false) => Err(io::Error::other("it holds something else; choose another name")),
        _ => OpenOptions::new().create(true).append(true).open(path),
    };
    let file = opened.map_err(|cause| LogError { path: path.into(), cause })?;
    LOGGER_IS_OURS.get_or_init(|| {
        let mut config = ConfigBuilder::new();
        config
            .set_time_format_rfc3339()
            .set_thread_level(LevelFilter::Off)
            .set_target_level(LevelFilter::Off);
        WriteLogger::init(LevelFilter::Trace, config.build(), LineWriter::new(CurrentFile)).is_ok()
    });
    change(|state| state.file = Some((path.into(), file)));
    Ok(())
}

/// Sets how much is logged.
pub fn set_level(level: LevelFilter) {
    change(|state| state.level = level);
}

pub(crate) fn close() {
    change(|state| state.file = None);
}

/// Why the log has closed itself, if it has since the last call.
pub(crate) fn take_failure() -> Option<LogError> {
    let mut failure = None;
    change(|state| failure = state.failure.take());
    failure
}
