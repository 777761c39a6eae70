//! `save` and `load`.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use liangyi_core::Side;
use liangyi_engine::say;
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
        let (mut record, words) = (self.record.clone(), self.words());
        let file = path.display().to_string();
        for (side, tag) in Side::BOTH.into_iter().zip(["White", "Black"]) {
            let name = match self.play.is_computer[side.index()] {
                true => say!(words, "play-engine", opponent = self.opponent(side)),
                false => say!(words, "play-player"),
            };
            record.tags.extend(record.player(side).is_none().then(|| (tag.into(), name)));
        }
        let mut contents = match fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            read => read.map_err(|error| {
                words.because(say!(words, "play-cannot-save", file = &file), words.bad_io(&error))
            })?,
        };
        files::check_appendable(path, files::FileKind::Pgn).map_err(|it| words.bad_file(&it))?;
        match &self.saved {
            Some(saved) if saved.contents == contents => contents.truncate(saved.start),
            _ if contents.is_empty() => {}
            _ => contents.extend(b"\n\n"),
        }
        let start = contents.len();
        contents.extend(record.to_pgn(self.style()).bytes());
        files::write_atomically(path, &contents).map_err(|it| words.bad_file(&it))?;
        self.saved = Some(Saved { contents, start });
        let news = if start > 0 { "play-saved-after" } else { "play-saved" };
        Ok(self.tell(say!(words, news, file = file))?)
    }

    /// Takes up the last game of a file, with the person on move.
    pub(super) fn load(&mut self, path: &Path) -> Answer {
        let words = self.words();
        let last = File::open(path)
            .and_then(|file| Reader::new(file, Known::default()))
            .map_err(|it| words.bad_io(&it))?
            .last();
        let record =
            last.ok_or(say!(words, "play-no-game"))?.map_err(|it| words.bad_record(&it))?;
        let outcome = record.outcome;
        self.begin(record)?;
        if self.play.is_computer[self.side().index()] {
            self.seat_computer(!self.side())?;
        }
        if outcome != Outcome::Unknown && !self.is_over() {
            self.tell(say!(words, "play-ended-before", result = outcome.text()))?;
        }
        Ok(())
    }
}
