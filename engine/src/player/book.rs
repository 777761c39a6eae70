//! Playing from opening books.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use liangyi_core::{Game, Move};
use liangyi_records::book::{Book, BookError, BookMove};

use super::Request;
use crate::{Options, Position};

/// Which of a book's moves is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BookChoice {
    Best,
    /// By chance, in proportion to the weights.
    Weighted,
    Random,
    Worst,
}

/// The books in a list that semicolons divide.
pub(crate) fn paths(list: &Path) -> Vec<PathBuf> {
    match list.to_str().filter(|_| !list.exists()) {
        Some(text) => text
            .split(';')
            .map(str::trim)
            .filter(|path| !path.is_empty())
            .map(PathBuf::from)
            .collect(),
        None => vec![list.into()],
    }
}

/// The moves of each book. Each is opened afresh, which lets other programs change it
/// meanwhile.
fn probe_all(position: &Position, list: &Path) -> Vec<Result<Vec<BookMove>, BookError>> {
    let probe = |path: PathBuf| {
        let book = Book::open(&path)?;
        if book.game() == position.game() { book.probe(position) } else { Ok(Vec::new()) }
    };
    // A book that is missing was complained of when it was named.
    paths(list).into_iter().filter(|path| path.exists()).map(probe).collect()
}

/// The moves of the first book that has any, the heaviest first.
pub fn book_moves(
    position: &Position,
    options: &Options,
    warn: &mut dyn FnMut(String),
) -> Vec<BookMove> {
    let books = probe_all(position, &options.book_files).into_iter();
    let mut readable =
        books.filter_map(|moves| moves.map_err(|error| warn(error.to_string())).ok());
    readable.find(|moves| !moves.is_empty()).unwrap_or_default()
}

/// One of the `allowed` moves from the first book that has any.
pub(super) fn choose<G: Game>(
    request: &Request,
    position: &G,
    allowed: &[Move],
    warn: &mut impl FnMut(String),
) -> Option<Move> {
    let options = &request.options;
    let has_book = options.uses_book && !options.book_files.as_os_str().is_empty();
    if !has_book || request.is_analysis || options.settings().lines > 1 {
        return None;
    }
    let repeats = |mv: Move| {
        let mut after = position.clone();
        after.make(mv);
        after.quick_repetition(usize::MAX).is_some()
    };
    let Some(books) = probe_in_time(request) else {
        warn("the book is too slow to read on this clock, so this move is searched".into());
        return None;
    };
    books.into_iter().find_map(|found| {
        let mut moves = found.map_err(|error| warn(error.to_string())).ok()?;
        moves
            .retain(|entry| entry.is_playable && allowed.contains(&entry.mv) && !repeats(entry.mv));
        options.book_choice.among(&moves)
    })
}

/// A book may be huge, or on a disk that does not answer, so it is read on a thread of its own.
fn probe_in_time(request: &Request) -> Option<Vec<Result<Vec<BookMove>, BookError>>> {
    let (position, list) = (request.position.clone(), request.options.book_files.clone());
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(probe_all(&position, &list))).ok()?;
    receiver.recv_timeout(request.limits.patience().unwrap_or(Duration::MAX)).ok()
}

impl BookChoice {
    /// The moves come heaviest first.
    fn among(self, moves: &[BookMove]) -> Option<Move> {
        let weight = |entry: &BookMove| u64::from(entry.weight.max(1));
        let chosen = match self {
            Self::Best => moves.first(),
            Self::Worst => moves.last(),
            Self::Random => fastrand::choice(moves),
            Self::Weighted => {
                let lot = fastrand::u64(..moves.iter().map(weight).sum::<u64>().max(1));
                let mut sum = 0;
                let is_drawn = |entry: &&BookMove| {
                    sum += weight(entry);
                    sum > lot
                };
                moves.iter().find(is_drawn)
            }
        };
        chosen.map(|entry| entry.mv)
    }
}
