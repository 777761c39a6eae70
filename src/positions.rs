//! Reading a file of positions for a command: a bad line is reported, and the rest are used.

use std::fs::File;
use std::path::Path;

use anyhow::ensure;
use liangyi_engine::say;
use liangyi_engine::words::Words;
use liangyi_records::epd::{self, BadLine, EpdError, Record};
use liangyi_records::read::{Known, Reader};
use liangyi_records::{GameKind, files};

use crate::progress;

/// A file with no position is of some other kind, which a few of its lines are enough to show.
const FAULTS_OF_A_USELESS_FILE: usize = 10;

#[derive(Default)]
pub struct Positions {
    pub records: Vec<Record>,
    /// What to fail with once the good lines have been run.
    pub complaint: Option<String>,
}

impl Positions {
    pub fn of(records: Vec<Record>) -> Self {
        Self { records, complaint: None }
    }

    /// The lines that can be read and that `check` accepts. `game` is what `--game` said.
    pub fn read(path: &Path, game: Option<GameKind>, check: Check) -> anyhow::Result<Self> {
        Ok(PositionFile::read(path, game, check, Words::default())?.into())
    }

    pub fn read_if_any(
        path: Option<&Path>,
        game: Option<GameKind>,
        check: Check,
    ) -> anyhow::Result<Self> {
        path.map_or(Ok(Self::default()), |path| Self::read(path, game, check))
    }

    /// Fails if a line was bad, so that the exit status says so.
    pub fn finish(self) -> anyhow::Result<()> {
        fail_with(self.complaint)
    }
}

fn fail_with(complaint: Option<String>) -> anyhow::Result<()> {
    complaint.map_or(Ok(()), |complaint| Err(anyhow::Error::msg(complaint)))
}

type Check = fn(&Record) -> Result<(), BadLine>;

/// A file that has been checked, and is kept as text: a position takes far more room than its line.
pub struct PositionFile {
    text: String,
    check: Check,
    /// How many lines are good.
    pub count: usize,
    complaint: Option<String>,
}

impl From<PositionFile> for Positions {
    fn from(file: PositionFile) -> Self {
        Self { records: file.records().collect(), complaint: file.complaint }
    }
}

impl PositionFile {
    pub fn read(
        path: &Path,
        game: Option<GameKind>,
        check: Check,
        words: Words,
    ) -> anyhow::Result<Self> {
        let file = path.display().to_string();
        let (text, mut count, mut skipped) = (files::read_text(path)?, 0, Vec::<BadLine>::new());
        for parsed in epd::parse(&text) {
            match parsed.and_then(|record| check(&record).map(|()| record)) {
                Ok(Record { position, line, .. }) => {
                    let (shown, said) = (position.game(), game.unwrap_or(position.game()));
                    ensure!(
                        shown == said,
                        "{}: line {line} is of {shown}, but --game says {said}",
                        path.display()
                    );
                    count += 1;
                }
                Err(bad) => skipped.push(bad),
            }
        }
        let bad_lines = skipped.iter().filter(|bad| bad.error != EpdError::Title).count();
        if count == 0 {
            ensure!(!holds_games(path), say!(words, "holds-games", file = &file));
            skipped.truncate(FAULTS_OF_A_USELESS_FILE);
        }
        for bad in skipped {
            progress::complain(words.because(&file, words.bad_line(&bad)));
        }
        ensure!(count > 0, say!(words, "no-position", file = &file));
        Ok(Self {
            text,
            check,
            count,
            complaint: (bad_lines > 0)
                .then(|| say!(words, "lines-skipped", file = file, count = bad_lines)),
        })
    }

    pub fn records(&self) -> impl Iterator<Item = Record> {
        epd::parse(&self.text).flatten().filter(|record| (self.check)(record).is_ok())
    }

    /// As [`Positions::finish`].
    pub fn finish(self) -> anyhow::Result<()> {
        fail_with(self.complaint)
    }
}

pub fn holds_games(path: &Path) -> bool {
    // Opening a pipe again would wait for ever.
    let file = path.is_file().then(|| File::open(path).ok()).flatten();
    let first = file.and_then(|file| Reader::new(file, Known::default()).ok()?.next()?.ok());
    first.is_some_and(|record| !record.moves.is_empty())
}
