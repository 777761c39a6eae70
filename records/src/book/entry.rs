//! A book's move as it is kept, in memory and in our own files.

use liangyi_core::{Coordinates, Move, Notation};

use super::mirror::{self, Mirror};
use super::{BookMove, Results};

/// A move of the position as its key gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    /// In coordinates, padded with spaces.
    pub mv: [u8; 5],
    pub weight: u32,
    pub results: Results,
}

fn spelling<G: Notation>(position: &G, mirror: Mirror, mv: Move) -> [u8; 5] {
    let text = position.write_move(mirror.mv(mv), Coordinates::default());
    std::array::from_fn(|at| text.as_bytes().get(at).copied().unwrap_or(b' '))
}

/// The key of a position, and a move of it as an [`Entry`] has it.
pub(super) fn locate<G: Notation>(position: &G, mv: Move) -> (String, [u8; 5]) {
    let (key, mirror) = mirror::key(position);
    (key, spelling(position, mirror, mv))
}

pub(super) fn moves_of<G: Notation>(
    position: &G,
    mirror: Mirror,
    entries: &[Entry],
) -> Vec<BookMove> {
    let legal = position.legal_moves();
    let resolve = |entry: &Entry| {
        let starts_there = |mv: &&Move| mirror.square(mv.from()).file_letter() as u8 == entry.mv[0];
        let &mv = legal
            .iter()
            .filter(starts_there)
            .find(|&&mv| spelling(position, mirror, mv) == entry.mv)?;
        Some(BookMove {
            results: (entry.results.games() > 0).then_some(entry.results),
            ..BookMove::new(mv, entry.weight)
        })
    };
    let mut moves: Vec<BookMove> = entries.iter().filter_map(resolve).collect();
    moves.sort_by_key(|entry| std::cmp::Reverse(entry.weight));
    moves
}
