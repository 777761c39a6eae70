//! The game records that a command reads, and where it writes them.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use liangyi_records::files::{self, Replacement};
use liangyi_records::notation::Style;
use liangyi_records::read::{EXTENSIONS, Format, Known, OTHER_EXTENSIONS, Reader};
use liangyi_records::{Encoding, GameKind, GameRecord};

#[derive(clap::Args)]
#[command(next_help_heading = "Overruling what is worked out from each file")]
pub struct Reading {
    /// xiangqi or chess
    #[arg(long)]
    pub game: Option<GameKind>,

    /// pgn, xqf, dhtmlxq or wxf
    #[arg(long, value_name = "FORMAT")]
    from: Option<Format>,

    /// The notation read, such as san or pychess, where that decides how the ranks are counted
    #[arg(long, value_name = "NOTATION")]
    input_notation: Option<Style>,

    /// The encoding read: utf-8, utf-16, gbk, big5, latin-1 or another
    #[arg(long, visible_alias = "input-encoding")]
    encoding: Option<Encoding>,
}

/// Reads records, and tells of each fault as it is met.
pub struct Games {
    known: Known,
    faults: usize,
    files_read: Vec<PathBuf>,
    skipped: Vec<PathBuf>,
}

impl Games {
    pub fn new(reading: &Reading) -> Self {
        let mut known = Known::default();
        (known.game, known.format) = (reading.game, reading.from);
        (known.style, known.encoding) = (reading.input_notation, reading.encoding);
        Self { known, faults: 0, files_read: Vec::new(), skipped: Vec::new() }
    }

    /// Passes over a file that holds no games, and has been dealt with.
    pub fn skip(&mut self, file: &Path) {
        self.skipped.push(file.into());
    }

    fn has_read(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.files_read.contains(&path))
    }

    /// Refuses to put something that is no record in the place of one.
    pub fn check_not_read(&self, path: &Path) -> anyhow::Result<()> {
        ensure!(
            !self.has_read(path),
            "{} holds games that would be lost; choose another name",
            path.display()
        );
        Ok(())
    }

    fn complain(&mut self, fault: impl std::fmt::Display) {
        self.faults += 1;
        let _ =
            writeln!(io::stderr(), "liangyi: {}", fault.to_string().replace(char::is_control, " "));
    }

    /// Gives `visit` each good game of a file, a folder or `-`. It may refuse one, with the reason.
    pub fn read(
        &mut self,
        path: &Path,
        mut visit: impl FnMut(GameRecord) -> anyhow::Result<Result<(), String>>,
    ) -> anyhow::Result<()> {
        let (faults_before, mut games) = (self.faults, 0);
        for file in files::list(path, &[EXTENSIONS, OTHER_EXTENSIONS].concat())? {
            if self.skipped.contains(&file) {
                games += 1;
                continue;
            }
            let (name, source): (String, io::Result<Box<dyn Read>>) = match file == Path::new("-") {
                true => ("standard input".into(), Ok(Box::new(io::stdin()))),
                false => {
                    (file.display().to_string(), File::open(&file).map(|file| Box::new(file) as _))
                }
            };
            let mut reader = match source.and_then(|source| Reader::new(source, self.known)) {
                Ok(reader) => reader,
                Err(error) => {
                    self.complain(format!("cannot read {name}: {error}"));
                    continue;
                }
            };
            while let Some(read) = reader.next() {
                match read {
                    Ok(record) => visit(record)?.unwrap_or_else(|reason| {
                        self.complain(format!("{name}: game {}: {reason}", reader.games()))
                    }),
                    Err(error) => self.complain(format!("{name}: {error}")),
                }
            }
            games += reader.games();
            if reader.games() == 0 && (file == path || files::has_extension(&file, EXTENSIONS)) {
                self.complain(format!("{name}: no game was found"));
            }
            self.files_read.extend(file.canonicalize());
        }
        if games == 0 && self.faults == faults_before {
            self.complain(format!("{}: no game was found", path.display()));
        }
        Ok(())
    }

    /// Fails if anything was complained of.
    pub fn finish(self) -> anyhow::Result<()> {
        ensure!(
            self.faults == 0,
            "{} {} reported; everything else was read",
            self.faults,
            if self.faults == 1 { "fault was" } else { "faults were" }
        );
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct Writing {
    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The encoding written, such as gbk for old Xiangqi programs
    #[arg(long, value_name = "ENCODING", default_value = "utf-8")]
    output_encoding: Encoding,
}

/// Standard output, or a file that is replaced only once all of it is written.
pub struct Output<'a> {
    writing: &'a Writing,
    file: Option<Replacement>,
    out: BufWriter<&'a mut dyn Write>,
    /// How many texts have been written.
    pub written: usize,
}

impl<'a> Output<'a> {
    pub fn new(writing: &'a Writing, out: &'a mut dyn Write) -> anyhow::Result<Self> {
        ensure!(
            writing.output_encoding.encode("").is_some(),
            "that encoding can be read but not written"
        );
        let file = writing.output.as_deref().map(Replacement::begin).transpose()?;
        Ok(Self { writing, file, written: 0, out: BufWriter::with_capacity(1 << 16, out) })
    }

    /// Writes a game, or says why it cannot be.
    pub fn write(&mut self, text: &str) -> anyhow::Result<Result<(), String>> {
        let Some(bytes) = self.writing.output_encoding.encode(text) else {
            return Ok(Err("it has a character that the output's encoding lacks".into()));
        };
        self.written += 1;
        match self.file.as_mut().zip(self.writing.output.as_ref()) {
            Some((file, path)) => file
                .write_all(&bytes)
                .with_context(|| format!("cannot write {}", path.display()))?,
            None => self.out.write_all(&bytes)?,
        }
        Ok(Ok(()))
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    pub fn finish(mut self, games: Games) -> anyhow::Result<()> {
        self.flush()?;
        if let Some((file, path)) = self.file.zip(self.writing.output.as_ref()) {
            let would_lose = games.faults > 0 && (games.has_read(path) || self.written == 0);
            ensure!(
                !would_lose,
                "{} is left as it was, since not everything could be read",
                path.display()
            );
            file.finish()?;
        }
        games.finish()
    }
}
