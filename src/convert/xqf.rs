//! Where `convert` puts XQF, which holds one game to a file.

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, ensure};
use liangyi_records::files::{self, FileKind};

use crate::games::Games;
use crate::interrupt;
use crate::output::{Output, Writing};

pub enum XqfOutput<'a> {
    /// The game waits until it is known to be the only one.
    File { output: Output<'a>, game: Option<Vec<u8>> },
    /// Each game takes the next number that is free.
    Folder { path: &'a Path, number: usize },
}

fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(path::is_separator)
}

impl<'a> XqfOutput<'a> {
    pub fn new(
        writing: &'a Writing,
        inputs: &[PathBuf],
        out: &'a mut dyn Write,
    ) -> anyhow::Result<Self> {
        if let Some(path) = writing.file().filter(|path| is_folder(path)) {
            fs::create_dir_all(path).with_context(|| format!("cannot make {}", path.display()))?;
            return Ok(Self::Folder { path, number: 1 });
        }
        ensure!(
            writing.file().is_some() || !io::stdout().is_terminal(),
            "XQF is not text; name a file with --output"
        );
        Ok(Self::File { output: Output::new(writing, FileKind::Xqf, inputs, out)?, game: None })
    }

    pub fn write(&mut self, bytes: Vec<u8>) -> anyhow::Result<()> {
        match self {
            Self::File { game, .. } => ensure!(
                game.replace(bytes).is_none(),
                "an XQF file holds one game, but there are more, so nothing is written; \
                 for a file each, name a folder: --to xqf --output FOLDER/"
            ),
            Self::Folder { path, number } => {
                let file = |number: usize| path.join(format!("{number:04}.xqf"));
                while file(*number).symlink_metadata().is_ok() {
                    *number += 1;
                }
                files::write_atomically(&file(*number), bytes)?;
            }
        }
        Ok(())
    }

    pub fn finish(self, games: Games) -> anyhow::Result<()> {
        match self {
            Self::File { mut output, game } => {
                game.iter().try_for_each(|bytes| output.write_bytes(bytes))?;
                output.finish(games)
            }
            Self::Folder { path, .. } => {
                ensure!(
                    !interrupt::has_come(),
                    "interrupted; what was done is in {}",
                    path.display()
                );
                games.finish()
            }
        }
    }
}
