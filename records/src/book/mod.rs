//! Opening books: ours, and those that people own.
//!
//! A [`Book`] is a file that is probed where it lies. A [`Repertoire`] is a book in memory, which
//! can be added to and saved.

mod changing;
mod elephanteye;
mod entry;
mod learning;
mod mirror;
mod own;
mod polyglot;
mod polyglot_keys;
mod repertoire;
mod results;
mod sorted;
#[cfg_attr(target_family = "wasm", path = "no_sqlite.rs")]
mod sqlite;
mod text;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use liangyi_core::fen::FenError;
use liangyi_core::{Move, Notation};
use thiserror::Error;

#[doc(hidden)]
pub use self::changing::check_teachable;
pub use self::learning::{LEARNED_PLIES, Lesson, learn};
pub use self::repertoire::{BookFormat, Repertoire};
pub use self::results::Results;
use crate::files::{self, FileError};
use crate::notation::NotationError;
use crate::{GameKind, Position, read, with_game};

const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";

/// A move in a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookMove {
    /// A legal move.
    pub mv: Move,
    /// How much it is liked, beside the position's other moves.
    pub weight: u32,
    /// Whether it may be played. With weight 0 it may not, except in the formats that have scores
    /// in place of weights.
    pub is_playable: bool,
    /// How its games ended, if the book keeps that.
    pub results: Option<Results>,
}

impl BookMove {
    fn new(mv: Move, weight: u32) -> Self {
        Self { mv, weight, is_playable: weight > 0, results: None }
    }
}

/// A book could not be used.
#[derive(Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum BookError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}: {fault}", path.display())]
    #[non_exhaustive]
    Contents { path: PathBuf, fault: BookFault },
    #[error("the book is for {book}, not {given}")]
    #[non_exhaustive]
    OtherGame { book: GameKind, given: GameKind },
    #[error("a Polyglot book holds only chess")]
    PolyglotIsChess,
}

/// What is wrong with a book's file.
#[derive(Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum BookFault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this is not an opening book of a known kind, or it is damaged")]
    NotABook,
    #[error("the book is of version {0}, which needs a newer Liangyi")]
    Version(u16),
    #[error("the book is damaged or cut short")]
    Damaged,
    #[error("the book's database cannot be read: {0}")]
    Database(String),
    #[error(
        "only a book in Liangyi's own format can learn or be added to; `book build` makes one from this"
    )]
    CannotChange,
    #[error("line {0}: bad FEN: {1}")]
    Fen(usize, FenError),
    #[error("line {0}: {1}")]
    Move(usize, NotationError),
    #[error("line {0}: {1}")]
    Syntax(usize, &'static str),
}

impl BookFault {
    fn at(self, path: &Path) -> BookError {
        BookError::Contents { path: path.into(), fault: self }
    }
}

enum Source {
    Own(own::Table),
    Text(Repertoire),
    Polyglot(sorted::Records),
    ElephantEye(sorted::Records),
    Database(sqlite::Database),
}

/// An opening book of any kind. Except for the text form, opening one reads next to none of it.
pub struct Book {
    path: PathBuf,
    source: Source,
}

impl Book {
    /// Opens a book, whose kind is told by its contents.
    pub fn open(path: &Path) -> Result<Self, BookError> {
        let (file, start) = open_with_start(path)?;
        let source = if start.starts_with(&own::MAGIC) {
            own::Table::open(file).map(Source::Own)
        } else if start.starts_with(SQLITE_MAGIC) {
            sqlite::Database::open(path).map(Source::Database)
        } else if text::is_text(&start) {
            text::parse(&files::read_text(path)?).map(Source::Text)
        } else if polyglot::is_start(&start) && !elephanteye::is_start(&start) {
            sorted::Records::new(file, polyglot::RECORD_BYTES).map(Source::Polyglot)
        } else if elephanteye::is_start(&start) {
            sorted::Records::new(file, elephanteye::RECORD_BYTES).map(Source::ElephantEye)
        } else {
            Err(BookFault::NotABook)
        };
        Ok(Self { path: path.into(), source: source.map_err(|fault| fault.at(path))? })
    }

    /// Whether a file looks like a book, and not like a record of games.
    pub fn is_book(path: &Path) -> bool {
        let has_book_name = files::has_extension(path, &["bin", "dat", "obk", "xqb", "pfbook"]);
        path.is_file()
            && open_with_start(path).is_ok_and(|(_, start)| {
                start.starts_with(&own::MAGIC)
                    || start.starts_with(SQLITE_MAGIC)
                    || (text::is_text(&start) && !files::has_extension(path, read::EXTENSIONS))
                    || has_book_name
            })
    }

    /// Whether it can learn or be added to. Any kind but our own holds things that writing it again
    /// would lose.
    pub fn can_change(&self) -> bool {
        matches!(self.source, Source::Own(_))
    }

    /// Whether it is a book as this format writes one. A bare list of FENs is not.
    pub(crate) fn is_in(&self, format: BookFormat) -> bool {
        match (&self.source, format) {
            (Source::Own(_), BookFormat::Liangyi) | (Source::Polyglot(_), BookFormat::Polyglot) => {
                true
            }
            (Source::Text(book), BookFormat::Text | BookFormat::FullText) => book.move_count() > 0,
            _ => false,
        }
    }

    /// The game that it is for.
    pub fn game(&self) -> GameKind {
        match &self.source {
            Source::Own(table) => table.game,
            Source::Text(repertoire) => repertoire.game(),
            Source::Polyglot(_) => GameKind::Chess,
            Source::ElephantEye(_) | Source::Database(_) => GameKind::Xiangqi,
        }
    }

    /// The legal moves that the book has for a position, the heaviest first.
    pub fn probe(&self, position: &Position) -> Result<Vec<BookMove>, BookError> {
        if position.game() != self.game() {
            return Err(BookError::OtherGame { book: self.game(), given: position.game() });
        }
        let mut moves = with_game!(&*position, |game| self.look_up(game))
            .map_err(|fault| fault.at(&self.path))?;
        moves.sort_by_key(|entry| std::cmp::Reverse(entry.weight));
        Ok(moves)
    }

    fn look_up<G: Notation>(&self, position: &G) -> Result<Vec<BookMove>, BookFault> {
        let found = match &self.source {
            Source::Own(table) => table.probe(position)?,
            Source::Text(repertoire) => repertoire.probe(position),
            Source::Polyglot(records) => polyglot::probe(records, position)?,
            Source::ElephantEye(records) => elephanteye::probe(records, position)?,
            Source::Database(database) => database.probe(position)?,
        };
        let (mut unseen, mut moves) = (position.legal_moves(), found);
        moves.retain(|entry| {
            unseen.iter().position(|&mv| mv == entry.mv).map(|at| unseen.swap_remove(at)).is_some()
        });
        Ok(moves)
    }
}

fn open_with_start(path: &Path) -> Result<(File, Vec<u8>), FileError> {
    const START_BYTES: u64 = 4096;
    let open = || {
        let (file, mut start) = (File::open(path)?, Vec::new());
        (&file).take(START_BYTES).read_to_end(&mut start)?;
        Ok((file, start))
    };
    open().map_err(files::failing("read", path))
}
