//! The game records that a command reads.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use liangyi_engine::say;
use liangyi_engine::words::Words;
use liangyi_records::book::Book;
use liangyi_records::files;
use liangyi_records::notation::Style;
use liangyi_records::read::{EXTENSIONS, Format, Known, OTHER_EXTENSIONS, Reader};
use liangyi_records::{Encoding, GameKind, GameRecord};

use crate::interrupt::{self, Interruptible};
use crate::language::Lang;
use crate::progress;

#[derive(clap::Args)]
#[command(next_help_heading = "Overruling what is worked out from each file")]
pub struct Reading {
    /// xiangqi or chess
    #[arg(long)]
    pub game: Option<GameKind>,

    /// pgn, xqf, dhtmlxq, wxf or ccbridge
    #[arg(long, value_name = "FORMAT")]
    from: Option<Format>,

    /// The notation read, such as san or pychess, where that decides how the ranks are counted
    #[arg(long, value_name = "NOTATION")]
    input_notation: Option<Style>,

    /// The encoding read: utf-8, utf-16, gbk, big5, latin-1 or another
    #[arg(long, visible_alias = "encoding", value_name = "ENCODING")]
    input_encoding: Option<Encoding>,

    #[command(flatten)]
    pub lang: Lang,
}

/// What a command has made of a game.
pub enum Reception {
    Taken,
    Refused(String),
}

/// The files at these paths that games are sought in.
pub fn files_at(paths: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    let lists =
        paths.iter().map(|path| files::list(path, &[EXTENSIONS, OTHER_EXTENSIONS].concat()));
    Ok(lists.collect::<Result<Vec<Vec<PathBuf>>, _>>()?.concat())
}

fn open(file: &Path) -> io::Result<Box<dyn Read>> {
    Ok(match file {
        _ if file == Path::new("-") => Box::new(Interruptible::new(io::stdin())?),
        _ if file.is_file() => Box::new(File::open(file)?),
        _ => Box::new(Interruptible::new(File::open(file)?)?),
    })
}

/// Names the files in a folder whose format is not read. Books and their locks hold no games.
fn name_other_formats(path: &Path) -> anyhow::Result<()> {
    for file in files::list_others(path, &[EXTENSIONS, OTHER_EXTENSIONS, &["lock"]].concat())? {
        if let Some(extension) = file.extension().filter(|_| !Book::is_book(&file)) {
            progress::complain(format!(
                "skipped {}: games are not read from .{} files",
                file.display(),
                extension.display()
            ));
        }
    }
    Ok(())
}

/// Reads records, and tells of each fault as it is met.
#[derive(Default)]
pub struct Games {
    words: Words,
    known: Known,
    faults: usize,
    skipped: Vec<PathBuf>,
}

impl Games {
    pub fn new(reading: &Reading) -> Self {
        let mut games = Self::of(reading.game, &reading.lang);
        let Known { format, style, encoding, .. } = &mut games.known;
        (*format, *style, *encoding) =
            (reading.from, reading.input_notation, reading.input_encoding);
        games
    }

    /// For a command that has none of the flags of [`Reading`] but `--game`.
    pub fn of(game: Option<GameKind>, lang: &Lang) -> Self {
        let mut games = Self { words: lang.words(), ..Self::default() };
        games.known.game = game;
        games
    }

    /// Passes over a file that holds no games, and has been dealt with.
    pub fn skip(&mut self, file: &Path) {
        self.skipped.push(file.into());
    }

    pub fn has_faults(&self) -> bool {
        self.faults > 0
    }

    fn complain(&mut self, fault: impl std::fmt::Display) {
        self.faults += 1;
        progress::complain(fault);
    }

    /// Gives `visit` each good game of a file, a folder or `-`.
    pub fn read(
        &mut self,
        path: &Path,
        mut visit: impl FnMut(GameRecord) -> anyhow::Result<Reception>,
    ) -> anyhow::Result<()> {
        let (faults_before, mut games, words) = (self.faults, 0, self.words);
        name_other_formats(path)?;
        for file in files_at(&[path.into()])? {
            if self.skipped.contains(&file) {
                games += 1;
                continue;
            }
            if interrupt::has_come() {
                return Ok(());
            }
            let name = if file == Path::new("-") {
                "standard input".into()
            } else {
                file.display().to_string()
            };
            let source = open(&file);
            let mut reader =
                match source.and_then(|source| Reader::new(source, self.known)) {
                    Ok(reader) => reader,
                    Err(error) => {
                        self.complain(words.because(
                            say!(words, "cannot-read", file = &name),
                            words.bad_io(&error),
                        ));
                        continue;
                    }
                };
            while let Some(read) = reader.next() {
                // Ctrl-C may have cut this game short.
                if interrupt::has_come() {
                    return Ok(());
                }
                match read {
                    Ok(record) => {
                        if let Reception::Refused(reason) = visit(record)? {
                            self.complain(format!("{name}: game {}: {reason}", reader.games()));
                        }
                    }
                    Err(error) => self.complain(words.because(&name, words.bad_record(&error))),
                }
            }
            games += reader.games();
            if reader.games() == 0
                && !interrupt::has_come()
                && (file == path || files::has_extension(&file, EXTENSIONS))
            {
                self.complain(say!(words, "no-game", file = name));
            }
        }
        if games == 0 && self.faults == faults_before && !interrupt::has_come() {
            self.complain(say!(words, "no-game", file = path.display().to_string()));
        }
        Ok(())
    }

    /// Fails if anything was complained of.
    pub fn finish(self) -> anyhow::Result<()> {
        ensure!(self.faults == 0, say!(self.words, "faults-reported", count = self.faults));
        Ok(())
    }
}
