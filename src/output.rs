//! Where a command writes game records.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use liangyi_records::Encoding;
use liangyi_records::files::{FileKind, Replacement};

use crate::arguments::Overwrite;
use crate::games::{Games, Reception};
use crate::interrupt;

#[derive(clap::Args)]
pub struct Writing {
    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The encoding written, such as gbk for old Xiangqi programs [default: utf-8; gbk in XQF]
    #[arg(long, value_name = "ENCODING")]
    pub output_encoding: Option<Encoding>,

    #[command(flatten)]
    pub overwrite: Overwrite,
}

impl Writing {
    /// The file, unless standard output is meant.
    pub fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }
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
    /// None of the `inputs` may be replaced: a file can hold more than its games.
    pub fn new(
        writing: &'a Writing,
        kind: FileKind,
        inputs: &[PathBuf],
        out: &'a mut dyn Write,
    ) -> anyhow::Result<Self> {
        ensure!(
            writing.output_encoding.is_none_or(Encoding::is_writable),
            "that encoding can be read but not written"
        );
        writing.file().iter().try_for_each(|path| writing.overwrite.check(path, kind, inputs))?;
        let file = writing.file().map(Replacement::begin).transpose()?;
        Ok(Self { writing, file, written: 0, out: BufWriter::with_capacity(1 << 16, out) })
    }

    /// Writes a game, or says why it cannot be.
    pub fn write(&mut self, text: &str) -> anyhow::Result<Reception> {
        match self.writing.output_encoding.unwrap_or(Encoding::UTF_8).encode_all(text) {
            Ok(bytes) => self.write_bytes(&bytes).map(|()| Reception::Taken),
            Err(error) => Ok(Reception::Refused(error.to_string())),
        }
    }

    pub fn write_bytes(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        self.written += 1;
        match self.file.as_mut().zip(self.writing.file()) {
            Some((file, path)) => {
                file.write_all(bytes).with_context(|| format!("cannot write {}", path.display()))?
            }
            None => self.out.write_all(bytes)?,
        }
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    pub fn finish(mut self, games: Games) -> anyhow::Result<()> {
        self.flush()?;
        if interrupt::has_come() {
            let place = match self.file.filter(|_| self.written > 0) {
                Some(file) => format!("what was done is in {}", file.finish_partial()?.display()),
                None if self.written > 0 => "what was done has been printed".into(),
                None => "no game was written".into(),
            };
            bail!("interrupted; {place}");
        }
        if let Some((file, path)) = self.file.zip(self.writing.file()) {
            ensure!(
                self.written > 0 || !games.has_faults(),
                "{} is not written, since there is no game to put in it",
                path.display()
            );
            file.finish()?;
        }
        games.finish()
    }
}
