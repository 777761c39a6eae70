//! Changing a book's file, safely beside other programs that change it too.

use std::fs::{self, File};
use std::path::Path;

use super::{Book, BookError, BookFault, BookFormat, Repertoire};
use crate::{GameKind, files};

/// Waits until no other process is changing the book. The lock is on a file beside it, because the
/// book itself is replaced; it lasts until it is dropped or the process dies.
fn lock(path: &Path) -> Result<File, BookError> {
    let beside = fs::canonicalize(path).unwrap_or(path.into()).with_added_extension("lock");
    let open = || {
        let file = File::options().create(true).append(true).read(true).open(&beside)?;
        file.lock().map(|()| file)
    };
    Ok(open().map_err(files::failing("lock", path))?)
}

/// Lets `edit` at the book, or at an empty one, and saves it if `edit` says that it has changed.
pub(super) fn change(
    path: &Path,
    game: GameKind,
    edit: impl FnOnce(&mut Repertoire) -> Result<bool, BookError>,
) -> Result<Repertoire, BookError> {
    let _lock = lock(path)?;
    let mut repertoire = match path.exists().then(|| Book::open(path)).transpose()? {
        None => Repertoire::new(game),
        Some(book) if book.can_change() => Repertoire::of(book)?,
        Some(_) => return Err(BookFault::CannotChange.at(path)),
    };
    repertoire.check_game(game)?;
    if edit(&mut repertoire)? {
        files::write_atomically(path, repertoire.to_bytes(BookFormat::Liangyi)?)?;
    }
    Ok(repertoire)
}

/// Fails if the book at `path` could not learn from a game, so that none is played in vain.
pub fn check_teachable(path: &Path, game: GameKind) -> Result<(), BookError> {
    change(path, game, |_| Ok(false)).map(drop)
}

impl Repertoire {
    /// Adds itself to the book at `path`, which is made if need be, and gives the sum.
    pub fn add_to_file(self, path: &Path) -> Result<Self, BookError> {
        change(path, self.game(), |book| book.add_book(self).map(|()| true))
    }
}
