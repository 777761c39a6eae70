//! Playing from opening books.

use std::path::{Path, PathBuf};

use liangyi_core::{Game, Move};
use liangyi_records::book::{Book, BookMove};

use super::Request;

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

/// One of the `allowed` moves from the first book that has any. Each book is opened afresh, which
/// lets other programs change it meanwhile.
pub(super) fn choose<G: Game>(
    request: &Request,
    position: &G,
    allowed: &[Move],
    warn: &mut impl FnMut(String),
) -> Option<Move> {
    let options = &request.options;
    if !options.uses_book || request.is_analysis || options.settings().lines > 1 {
        return None;
    }
    let repeats = |mv: Move| {
        let mut after = position.clone();
        after.make(mv);
        after.repetition(usize::MAX).is_some()
    };
    // A book that is missing was complained of when it was named.
    paths(&options.book_files).into_iter().filter(|path| path.exists()).find_map(|path| {
        let found =
            Book::open(&path).and_then(|book| match book.game() == request.position.game() {
                true => book.probe(&request.position),
                false => Ok(Vec::new()),
            });
        let mut moves = found.map_err(|error| warn(error.to_string())).ok()?;
        moves
            .retain(|entry| entry.is_playable && allowed.contains(&entry.mv) && !repeats(entry.mv));
        options.book_choice.among(&moves)
    })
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
