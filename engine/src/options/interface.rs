//! The options that concern the talk with a GUI, and not the choice of a move.

use std::path::PathBuf;

use log::LevelFilter;

use super::choices::Ranks;
use crate::GameKind;

/// The level of a log that was given none: the lines in and out.
pub const DEFAULT_LOG_LEVEL: LevelFilter = LevelFilter::Info;

/// Each field is the option that `table.rs` ties it to.
#[derive(Clone, Debug, PartialEq)]
pub struct InterfaceOptions {
    pub is_analysing: bool,
    pub shows_chances: bool,
    pub will_ponder: bool,
    pub resigns: bool,
    pub counts_milliseconds: bool,
    pub batch: bool,
    pub debug: bool,
    pub variant: GameKind,
    pub chess960: bool,
    pub ranks: Ranks,
    pub log_file: PathBuf,
    pub log_level: LevelFilter,
}

impl Default for InterfaceOptions {
    fn default() -> Self {
        Self {
            is_analysing: false,
            shows_chances: false,
            will_ponder: false,
            resigns: true,
            counts_milliseconds: true,
            batch: false,
            debug: false,
            variant: GameKind::Chess,
            chess960: false,
            ranks: Ranks::Auto,
            log_file: PathBuf::new(),
            log_level: DEFAULT_LOG_LEVEL,
        }
    }
}
