//! Changing a book's file, safely beside other programs that change it too.

use std::fs::{self, File};
use std::path::Path;

use liangyi_core::Game;

use super::{Book, BookError, BookFault, BookFormat, BookMove, Repertoire, Source};
use crate::{GameKind, GameRecord, Outcome, files, with_game};

/// How far into a game a book learns, unless it is told otherwise.
pub const LEARNED_PLIES: usize = 20;

/// What a win adds to each of the winner's moves: the quicker, the more the opening had to do with it.
fn reward(game_plies: usize) -> u32 {
    match game_plies {
        ..=40 => 3,
        41..=80 => 2,
        _ => 1,
    }
}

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

/// Teaches the book at `path`, which is made if need be, the decided ones of these games, and gives
/// their number. The winner's known moves gain weight, and its first new one within `plies` is added.
pub fn learn(path: &Path, games: &[GameRecord], plies: usize) -> Result<usize, BookError> {
    let Some(first) = games.first() else { return Ok(0) };
    let _lock = lock(path)?;
    let mut repertoire = to_change(path, first.start.game())?;
    let mut decided = 0;
    for record in games {
        repertoire.check_game(record.start.game())?;
        let Outcome::Win(winner) = record.outcome else { continue };
        decided += 1;
        with_game!(&mut record.start.clone(), |position| {
            for mv in record.moves.iter().take(plies).map_while(|step| step.mv) {
                let lesson = BookMove {
                    results: Some([1, 0, 0]),
                    ..BookMove::new(mv, reward(record.moves.len()))
                };
                if position.side_to_move() == winner && repertoire.add_move(position, lesson) {
                    break;
                }
                position.make(mv);
            }
        });
    }
    files::write_atomically(path, repertoire.to_bytes(BookFormat::Liangyi)?)?;
    Ok(decided)
}

impl Repertoire {
    /// Adds itself to the book at `path`, which is made if need be, and gives the sum.
    pub fn add_to_file(self, path: &Path) -> Result<Self, BookError> {
        let _lock = lock(path)?;
        let mut sum = to_change(path, self.game())?;
        sum.add_book(self)?;
        files::write_atomically(path, sum.to_bytes(BookFormat::Liangyi)?)?;
        Ok(sum)
    }
}

/// Any other kind of book holds things that writing it again would lose.
fn to_change(path: &Path, game: GameKind) -> Result<Repertoire, BookError> {
    match path.exists().then(|| Book::open(path)).transpose()? {
        None => Ok(Repertoire::new(game)),
        Some(book @ Book { source: Source::Own(_), .. }) => Repertoire::of(book),
        Some(_) => Err(BookFault::CannotChange.at(path)),
    }
}
