//! `save` and `load`.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use liangyi_core::Side;
use liangyi_records::read::{Known, Reader};
use liangyi_records::{Outcome, files};

use super::Table;
use super::commands::Answer;

/// A file as this game was last saved in it.
pub(super) struct Saved {
    contents: Vec<u8>,
    /// Where the game begins.
    start: usize,
}

impl Table<'_> {
    /// Adds the game to a file's others. Only an earlier state of the same game is written over.
    pub(super) fn save(&mut self, path: &Path) -> Answer {
        let mut record = self.record.clone();
        for (side, tag) in Side::BOTH.into_iter().zip(["White", "Black"]) {
            let name = match self.play.is_computer[side.index()] {
                true => format!("Liangyi, {}", self.play.opponents[side.index()]),
                false => "Player".into(),
            };
            record.tags.extend(record.player(side).is_none().then(|| (tag.into(), name)));
        }
        let mut contents = match fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            read => read.map_err(|error| format!("cannot save in {}: {error}", path.display()))?,
        };
        files::check_appendable(path, files::FileKind::Pgn)?;
        match &self.saved {
            Some(saved) if saved.contents == contents => contents.truncate(saved.start),
            _ if contents.is_empty() => {}
            _ => contents.extend(b"\n\n"),
        }
        let start = contents.len();
        contents.extend(record.to_pgn(self.style()).bytes());
        files::write_atomically(path, &contents)?;
        self.saved = Some(Saved { contents, start });
        let others = if start > 0 { ", after the games that it had" } else { "" };
        Ok(writeln!(self.out, "Saved in {}{others}.", path.display())?)
    }

    /// Takes up the last game of a file, with the person on move.
    pub(super) fn load(&mut self, path: &Path) -> Answer {
        let record =
            Reader::new(File::open(path)?, Known::default())?.last().ok_or("it has no game")??;
        let outcome = record.outcome;
        self.begin(record)?;
        if self.play.is_computer[self.side().index()] {
            self.seat_computer(!self.side())?;
        }
        if outcome != Outcome::Unknown && !self.is_over() {
            writeln!(self.out, "The game ended {}, but you may play on.", outcome.text())?;
        }
        Ok(())
    }
}
