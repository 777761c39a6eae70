//! Reading a file of positions for a command: a bad line is reported, and the rest are used.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::ensure;
use liangyi_records::epd::{self, BadLine, EpdError, Record};
use liangyi_records::read::{Known, Reader};
use liangyi_records::{GameKind, files};

/// A file with no position is of some other kind, which a few of its lines are enough to show.
const FAULTS_OF_A_USELESS_FILE: usize = 10;

#[derive(Default)]
pub struct Positions {
    pub records: Vec<Record>,
    /// What to fail with once the good lines have been run.
    complaint: Option<String>,
}

impl Positions {
    pub fn of(records: Vec<Record>) -> Self {
        Self { records, complaint: None }
    }

    /// The lines that can be read and that `check` accepts. `game` is what `--game` said.
    pub fn read(
        path: &Path,
        game: Option<GameKind>,
        check: fn(&Record) -> Result<(), BadLine>,
    ) -> anyhow::Result<Self> {
        let (mut records, mut skipped) = (Vec::<Record>::new(), Vec::<BadLine>::new());
        for parsed in epd::parse(&files::read_text(path)?) {
            match parsed.and_then(|record| check(&record).map(|()| record)) {
                Ok(record) => records.push(record),
                Err(bad) => skipped.push(bad),
            }
        }
        let bad_lines = skipped.iter().filter(|bad| bad.error != EpdError::Title).count();
        if records.is_empty() {
            ensure!(
                !holds_games(path),
                "{} holds games, not positions; `liangyi convert --to epd` lists their positions",
                path.display()
            );
            skipped.truncate(FAULTS_OF_A_USELESS_FILE);
        }
        for bad in skipped {
            let _ = writeln!(io::stderr(), "liangyi: {}: {bad}", path.display());
        }
        ensure!(!records.is_empty(), "{} has no position that can be used", path.display());
        if let Some((game, other)) = game.and_then(|game| {
            Some((game, records.iter().find(|record| record.position.game() != game)?))
        }) {
            anyhow::bail!(
                "{}: line {} is of {}, but --game says {game}",
                path.display(),
                other.line,
                other.position.game()
            );
        }
        let plural = if bad_lines == 1 { "line was" } else { "lines were" };
        Ok(Self {
            records,
            complaint: (bad_lines > 0)
                .then(|| format!("{}: {bad_lines} bad {plural} skipped", path.display())),
        })
    }

    /// Fails if a line was bad, so that the exit status says so.
    pub fn finish(self) -> anyhow::Result<()> {
        self.complaint.map_or(Ok(()), |complaint| Err(anyhow::Error::msg(complaint)))
    }
}

fn holds_games(path: &Path) -> bool {
    // Opening a pipe again would wait for ever.
    let file = path.is_file().then(|| File::open(path).ok()).flatten();
    let first = file.and_then(|file| Reader::new(file, Known::default()).ok()?.next()?.ok());
    first.is_some_and(|record| !record.moves.is_empty())
}
