//! The arguments that several commands share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::ensure;
use clap::builder::RangedU64ValueParser;
use liangyi_core::search::{Limits, MAX_THREADS};
use liangyi_engine::words::{Language, Words};
use liangyi_engine::{bench, say};
use liangyi_lab::{Assignment, Setup};
use liangyi_records::files::{self, FileError, FileKind};
use liangyi_records::{GameKind, Position};

#[derive(clap::Args)]
pub struct Start {
    /// The position, of either game
    #[arg(long)]
    pub fen: Option<String>,
    /// xiangqi or chess; needed only without a FEN [default: xiangqi]
    #[arg(long)]
    pub game: Option<GameKind>,
}

impl Start {
    pub fn position(&self) -> anyhow::Result<Position> {
        self.position_in(Language::English)
    }

    /// The same, with its faults in a language.
    pub fn position_in(&self, language: Language) -> anyhow::Result<Position> {
        let game = self.game.unwrap_or_default();
        let Some(fen) = &self.fen else { return Ok(Position::start(game)) };
        let words = Words::new(language, game);
        let position = words.read_fen(fen).map_err(anyhow::Error::msg)?;
        let shown = position.game();
        ensure!(
            self.game.is_none_or(|game| game == shown),
            say!(words, "fen-of-other-game", shown = shown.name(), said = game.name())
        );
        Ok(position)
    }
}

#[derive(clap::Args)]
pub struct Searching {
    /// Search to this depth
    #[arg(long, value_name = "PLIES", value_parser = clap::value_parser!(u32).range(1..=liangyi_core::search::MAX_DEPTH.into()))]
    depth: Option<u32>,
    /// Search this many nodes
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Search for this many milliseconds
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// Threads for each search; 0 is one for each core [default: 1]
    #[arg(long, value_name = "N", value_parser = thread_count(0))]
    threads: Option<usize>,
    /// The size of the hash table [default: 16; in self-play 1]
    #[arg(long, value_name = "MB")]
    hash: Option<usize>,
    /// Set an engine option, such as nullmove=off; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<Assignment>,
}

impl Searching {
    /// The limits, if any was given.
    pub fn limits(&self) -> Option<Limits> {
        let mut limits = Limits::default();
        (limits.depth, limits.nodes) = (self.depth, self.nodes);
        limits.move_time = self.movetime.map(Duration::from_millis);
        (!limits.is_unbounded()).then_some(limits)
    }

    pub fn setup(&self) -> anyhow::Result<Setup> {
        self.setup_with_hash(bench::HASH_MEGABYTES)
    }

    fn setup_with_hash(&self, default_megabytes: usize) -> anyhow::Result<Setup> {
        let mut setup = Setup::default();
        setup.limits = self.limits().unwrap_or_default();
        setup.assignments.push(Assignment::new("Hash", self.hash.unwrap_or(default_megabytes)));
        setup.assignments.push(Assignment::new("Threads", self.threads.unwrap_or(1)));
        setup.assignments.extend(self.set.iter().cloned());
        setup.options()?;
        Ok(setup)
    }
}

#[derive(clap::Args)]
pub struct Experiment {
    #[command(flatten)]
    searching: Searching,
    /// How many searches or games to run at once [default: as many as the cores allow]
    #[arg(long, visible_alias = "concurrency", value_name = "N", value_parser = thread_count(1))]
    jobs: Option<usize>,
    /// Print one JSON value
    #[arg(long)]
    pub json: bool,
}

impl Experiment {
    pub fn setup(&self) -> anyhow::Result<Setup> {
        self.setup_with_hash(bench::HASH_MEGABYTES)
    }

    pub fn setup_with_hash(&self, default_megabytes: usize) -> anyhow::Result<Setup> {
        let mut setup = self.searching.setup_with_hash(default_megabytes)?;
        setup.jobs = self.jobs;
        Ok(setup)
    }
}

#[derive(clap::Args)]
pub struct Tables {
    /// Use the endgame tables in this folder, which `tables build` makes
    #[arg(long, value_name = "DIR")]
    tables: Option<String>,
}

impl Tables {
    /// The setup with the tables. `--set` has the last word.
    pub fn add_to(&self, mut setup: Setup) -> anyhow::Result<Setup> {
        setup
            .assignments
            .splice(..0, self.tables.iter().map(|list| Assignment::new("TablePath", list)));
        setup.options()?;
        Ok(setup)
    }
}

#[derive(clap::Args)]
pub struct StateFiles {
    /// Keep finished work in this file, and go on from it; may be repeated, to merge in the work of other seeds
    #[arg(long, value_name = "FILE")]
    pub state: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub struct Overwrite {
    /// Replace an output file even if it holds something of another kind
    #[arg(long)]
    pub force: bool,
}

impl Overwrite {
    /// Fails if writing a file of this kind would fail, or would lose something.
    pub fn check(
        &self,
        path: &Path,
        kind: FileKind,
        inputs: &[impl AsRef<Path>],
    ) -> Result<(), FileError> {
        files::check_output(path, (!self.force).then_some(kind), inputs)
    }
}

pub fn minutes(text: &str) -> Result<Duration, &'static str> {
    let time =
        text.parse().ok().and_then(|minutes: f64| Duration::try_from_secs_f64(minutes * 60.0).ok());
    time.ok_or("expected a number of minutes")
}

pub fn non_negative(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|number| (0.0..f32::INFINITY).contains(number))
        .ok_or("expected a number, 0 or more")
}

pub fn share(text: &str) -> Result<f32, &'static str> {
    non_negative(text).ok().filter(|&number| number <= 1.0).ok_or("expected a number from 0 to 1")
}

pub fn thread_count(least: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least..=MAX_THREADS as u64)
}
