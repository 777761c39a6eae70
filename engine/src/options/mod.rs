//! The engine's options: their values, and setting them by name.

mod assignment;
mod choices;
mod evaluation;
mod interface;
mod table;

use std::ffi::OsStr;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use liangyi_chess::syzygy::Tables;
use liangyi_core::model::{Model, ModelError};
use liangyi_core::search::Margins;
use liangyi_core::search::{MAX_THREADS, NullMove, Settings, Technique, Techniques};
use liangyi_records::book::Book;
use liangyi_records::files;
use liangyi_xiangqi::{RuleSet, Rules};
use thiserror::Error;

pub use self::assignment::Assignment;
use self::choices::{Judgement, Knowledge, Pruning, Randomness, Temperament};
pub use self::interface::{DEFAULT_LOG_LEVEL, InterfaceOptions};
pub use self::table::{Audience, Control, Form, OPTIONS};
use crate::Position;
use crate::player::{BookChoice, Handicap, MAX_LEVEL, book_paths};
use crate::tablebases::TableFiles;

const DEFAULT_HASH_MEGABYTES: u32 = 32;
/// More than this would starve the thread that watches the clock.
const MOST_THREADS_PER_CORE: usize = 4;

/// Why an option was not set.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum OptionError {
    #[error("there is no option '{0}'")]
    Unknown(String),
    #[error("option {name} takes {expected}, not '{value}'")]
    #[non_exhaustive]
    BadValue { name: String, value: String, expected: String },
    #[error("{0}")]
    #[non_exhaustive]
    File(String),
    #[error("cannot use EvalFile: {0}")]
    Model(ModelError),
}

/// The value of every option. Each is kept apart, so that a GUI that sends one back at its default
/// never undoes another.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    hash_megabytes: u32,
    threads: u32,
    lines: u32,
    overhead_milliseconds: u32,
    rule_set: RuleSet,
    no_capture_plies: u32,
    pruning: Pruning,
    techniques: Techniques,
    null_move: NullMove,
    quiescence_plies: u32,
    margins: [Option<i32>; Margins::RANGES.len()],
    judgement: Judgement,
    knowledge: Knowledge,
    eval_file: Option<Model>,
    level: u32,
    limits_strength: bool,
    elo: u32,
    randomness: Randomness,
    temperament: Temperament,
    pub(crate) uses_book: bool,
    pub(crate) book_files: PathBuf,
    pub(crate) book_choice: BookChoice,
    book_learns: bool,
    pub(crate) syzygy_path: PathBuf,
    pub(crate) table_files: Option<Arc<TableFiles>>,
    pub(crate) uses_table_files: bool,
    pub(crate) uses_built_in_tables: bool,
    #[doc(hidden)]
    pub interface: InterfaceOptions,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            hash_megabytes: DEFAULT_HASH_MEGABYTES,
            threads: 1,
            lines: 1,
            overhead_milliseconds: 20,
            rule_set: RuleSet::default(),
            no_capture_plies: 0,
            pruning: Pruning::Large,
            techniques: Techniques::ALL,
            null_move: NullMove::default(),
            quiescence_plies: 0,
            margins: [None; _],
            judgement: Judgement::Network,
            knowledge: Knowledge::Large,
            eval_file: None,
            level: MAX_LEVEL,
            limits_strength: false,
            elo: 1500,
            randomness: Randomness::None,
            temperament: Temperament::Normal,
            uses_book: true,
            book_files: PathBuf::new(),
            book_choice: BookChoice::Weighted,
            book_learns: false,
            syzygy_path: PathBuf::new(),
            table_files: None,
            uses_table_files: true,
            uses_built_in_tables: true,
            interface: InterfaceOptions::default(),
        }
    }
}

impl Options {
    /// Sets an option or a technique's switch by its name in any protocol. Letter case, spaces and
    /// underscores in the name do not matter, and a number out of range is clamped.
    ///
    /// A bad value changes nothing, but for a file that cannot be opened: the evaluation or the
    /// endgame tables are then dropped, and a book's name is kept. Syzygy tables are shared by
    /// the whole process.
    pub fn set(&mut self, name: &str, value: impl AsRef<OsStr>) -> Result<(), OptionError> {
        let control = Self::control(name).ok_or_else(|| OptionError::Unknown(name.into()))?;
        let text = value.as_ref().to_string_lossy();
        let refuse = |expected: String| OptionError::BadValue {
            name: name.into(),
            value: text.to_string(),
            expected,
        };
        let as_switch = || parse_switch(&text).ok_or_else(|| refuse("true or false".into()));
        let as_path = || (!matches!(&*text, "" | "<empty>")).then(|| PathBuf::from(value.as_ref()));
        match control {
            Control::Check(field) => *field(self) = as_switch()?,
            Control::Switch(technique) => self.switch(technique, as_switch()?),
            Control::Spin(least, most, field) => {
                let number = parse_number(&text).ok_or_else(|| refuse("a number".into()))?;
                *field(self) = (number as u32).clamp(least, most);
            }
            Control::Combo(field) => {
                let field = field(self);
                field
                    .choose(text.trim())
                    .ok_or_else(|| refuse(format!("one of {}", field.names().join(", "))))?;
            }
            Control::Path(field) => *field(self) = as_path().unwrap_or_default(),
            Control::BookFiles => {
                // A book that is not there yet may be about to be learned, so its name is kept.
                self.book_files = as_path().unwrap_or_default();
                let mut paths =
                    book_paths(&self.book_files).into_iter().filter(|_| !self.book_learns);
                let opened = paths.try_for_each(|path| Book::open(&path).map(drop));
                opened.map_err(|error| OptionError::File(error.to_string()))?;
            }
            Control::SyzygyPath => {
                self.syzygy_path = PathBuf::new();
                if let Some(paths) = as_path() {
                    Tables::reopen(paths.as_os_str())
                        .map_err(|error| OptionError::File(error.to_string()))?;
                    self.syzygy_path = paths;
                }
            }
            Control::TablePath => {
                self.table_files = None;
                let files = as_path().map(|list| TableFiles::open(list.as_os_str())).transpose();
                self.table_files =
                    files.map_err(|error| OptionError::File(error.to_string()))?.map(Arc::new);
            }
            Control::EvalFile => {
                self.eval_file = None;
                let model = as_path().as_deref().map(files::read_model).transpose();
                self.eval_file = model.map_err(|error| OptionError::File(error.to_string()))?;
            }
            Control::Margin(index) => {
                let number = parse_number(&text).ok_or_else(|| refuse("a number".into()))?;
                let range = &Margins::RANGES[index].1;
                self.margins[index] =
                    Some((number.round() as i32).clamp(*range.start(), *range.end()));
            }
            Control::NewGame => {}
        }
        Ok(())
    }

    /// What to tell the user after this option has been set, if it opened tablebases.
    #[doc(hidden)]
    pub fn what_was_loaded(&self, name: &str) -> Option<String> {
        match Self::control(name)? {
            Control::SyzygyPath => {
                let (wdl, dtz) = Tables::open(self.syzygy_path.as_os_str()).ok()?.counts();
                Some(format!("loaded {wdl} WDL and {dtz} DTZ Syzygy tables"))
            }
            Control::TablePath => {
                Some(format!("loaded {} endgame tables", self.table_files.as_ref()?.count()))
            }
            _ => None,
        }
    }

    /// How the option of this name is set, if there is one.
    #[doc(hidden)]
    pub fn control(name: &str) -> Option<Control> {
        let name = simplify(name);
        if let Some(index) = Margins::RANGES.iter().position(|margin| simplify(margin.0) == name) {
            return Some(Control::Margin(index));
        }
        let declared = OPTIONS
            .iter()
            .find(|option| simplify(option.name) == name)
            .map(|option| option.control);
        let technique = Technique::ALL.iter().find(|technique| technique.name() == name);
        declared.or(technique.copied().map(Control::Switch))
    }

    /// The value of a switch, number or choice, as [`set`](Self::set) takes it.
    #[doc(hidden)]
    pub fn value(&self, name: &str) -> Option<String> {
        let (options, switch) = (&mut self.clone(), |is_on: bool| if is_on { "on" } else { "off" });
        match Self::control(name)? {
            Control::Check(field) => Some(switch(*field(options)).into()),
            Control::Switch(technique) => Some(switch(self.is_on(technique)).into()),
            Control::Spin(_, _, field) => Some(field(options).to_string()),
            Control::Combo(field) => Some(field(options).name().into()),
            _ => None,
        }
    }

    /// The size of the hash table.
    pub fn hash_megabytes(&self) -> usize {
        (if self.hash_megabytes == 0 { DEFAULT_HASH_MEGABYTES } else { self.hash_megabytes })
            as usize
    }

    /// The time that a move loses on its way to the clock.
    #[doc(hidden)]
    pub fn overhead(&self) -> Duration {
        Duration::from_millis(self.overhead_milliseconds.into())
    }

    /// The book that learns from each game, if one does.
    #[doc(hidden)]
    pub fn learning_book(&self) -> Option<PathBuf> {
        book_paths(&self.book_files).into_iter().next().filter(|_| self.book_learns)
    }

    /// The rules of Xiangqi.
    pub fn rules(&self) -> Rules {
        let mut rules = Rules::new(self.rule_set);
        rules.no_capture_plies = Some(self.no_capture_plies as u16).filter(|&plies| plies > 0);
        rules
    }

    /// The position under those rules.
    #[doc(hidden)]
    pub fn ruled(&self, position: &Position) -> Position {
        let mut position = position.clone();
        position.set_rules(self.rules());
        position
    }

    /// The settings of the search.
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.techniques = self.techniques.minus(self.pruning.forbidden());
        settings.null_move = self.null_move;
        settings.quiescence_plies = Some(self.quiescence_plies).filter(|&plies| plies > 0);
        settings.margins = self.margins;
        settings.lines = self.lines as usize;
        settings.contempt = self.temperament.contempt();
        settings.threads = self.running_threads();
        settings
    }

    fn running_threads(&self) -> usize {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        match self.threads {
            0 => CORES.min(MAX_THREADS),
            threads => (threads as usize).min(*CORES * MOST_THREADS_PER_CORE),
        }
    }

    /// What keeps the engine from playing its best, if anything does. The weaker of two limits holds.
    pub(crate) fn handicap(&self) -> Option<Handicap> {
        Handicap::new(
            self.level,
            self.limits_strength.then_some(self.elo),
            self.randomness.spread(),
        )
    }

    #[doc(hidden)]
    pub fn switch(&mut self, technique: Technique, is_on: bool) {
        self.techniques = self.techniques.with(technique, is_on);
    }

    #[doc(hidden)]
    pub fn prune_nothing(&mut self) {
        self.pruning = Pruning::None;
    }

    pub(crate) fn is_on(&self, technique: Technique) -> bool {
        self.techniques.has(technique)
    }
}

/// A name without what GUIs spell differently.
pub fn simplify(name: &str) -> String {
    name.to_ascii_lowercase().replace([' ', '_', '-'], "")
}

fn parse_switch(text: &str) -> Option<bool> {
    match text.trim().to_ascii_lowercase().as_str() {
        "true" | "on" | "1" | "yes" => Some(true),
        "false" | "off" | "0" | "no" => Some(false),
        _ => None,
    }
}

/// A number with any sign, size or fraction. Casting it saturates.
pub fn parse_number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}
