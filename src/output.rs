//! Where a command writes game records.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use liangyi_records::Encoding;
use liangyi_records::files::Replacement;

use crate::games::{Games, Reception};

#[derive(clap::Args)]
pub struct Writing {
    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The encoding written, such as gbk for old Xiangqi programs
    #[arg(long, value_name = "ENCODING", default_value = "utf-8")]
    output_encoding: Encoding,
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
    pub fn new(writing: &'a Writing, out: &'a mut dyn Write) -> anyhow::Result<Self> {
        ensure!(writing.output_encoding.is_writable(), "that encoding can be read but not written");
        let file = writing.file().map(Replacement::begin).transpose()?;
        Ok(Self { writing, file, written: 0, out: BufWriter::with_capacity(1 << 16, out) })
    }

    /// Writes a game, or says why it cannot be.
    pub fn write(&mut self, text: &str) -> anyhow::Result<Reception> {
        let Some(bytes) = self.writing.output_encoding.encode(text) else {
            return Ok(Reception::Refused(
                "it has a character that the output's encoding lacks".into(),
            ));
        };
        self.written += 1;
        match self.file.as_mut().zip(self.writing.file()) {
            Some((file, path)) => file
                .write_all(&bytes)
                .with_context(|| format!("cannot write {}", path.display()))?,
            None => self.out.write_all(&bytes)?,
        }
        Ok(Reception::Taken)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    pub fn finish(mut self, games: Games) -> anyhow::Result<()> {
        self.flush()?;
        if let Some((file, path)) = self.file.zip(self.writing.file()) {
            let would_lose = games.has_faults() && (games.has_read(path) || self.written == 0);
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
