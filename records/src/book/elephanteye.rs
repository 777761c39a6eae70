//! ElephantEye's `BOOK.DAT`: little-endian records of a key, a move and a weight.

use std::sync::LazyLock;

use liangyi_core::{Move, Notation, Side, Square};

use super::mirror::Mirror;
use super::sorted::Records;
use super::{BookFault, BookMove};

pub(super) const RECORD_BYTES: usize = 8;

/// A key for each of 14 pieces on each of 256 squares.
pub(super) const PIECE_KEYS: usize = 14 * 256;

/// The side's key and then the pieces': every third word of RC4's stream for a key of zeros.
static KEYS: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let mut state: [u8; 256] = std::array::from_fn(|index| index as u8);
    let mut j: u8 = 0;
    for i in 0..state.len() {
        j = j.wrapping_add(state[i]);
        state.swap(i, j.into());
    }
    let (mut i, mut j): (u8, u8) = (0, 0);
    let mut next_byte = || {
        i = i.wrapping_add(1);
        j = j.wrapping_add(state[usize::from(i)]);
        state.swap(i.into(), j.into());
        state[usize::from(state[usize::from(i)].wrapping_add(state[usize::from(j)]))]
    };
    let mut next_word = || u32::from_le_bytes(std::array::from_fn(|_| next_byte()));
    (0..=PIECE_KEYS).map(|_| [next_word(), next_word(), next_word()][2]).collect()
});

fn key_of(record: &[u8]) -> u64 {
    record.first_chunk().copied().map_or(0, u32::from_le_bytes).into()
}

/// Whether a file's first records are in order, and hold moves.
pub(super) fn is_start(bytes: &[u8]) -> bool {
    let mut records = bytes.chunks_exact(RECORD_BYTES);
    let has_move = |record: &[u8]| square(record[4]).and(square(record[5])).is_some();
    records.len() > 0 && records.clone().map(key_of).is_sorted() && records.all(has_move)
}

/// The board lies in the middle of a 16x16 array, with Black's side first.
pub(super) fn square(number: u8) -> Option<Square> {
    let (file, row) = (number % 16, number / 16);
    ((3..12).contains(&file) && (3..13).contains(&row)).then(|| Square::new(file - 3, 12 - row))
}

/// The place of each piece's key in a table of [`PIECE_KEYS`].
pub(super) fn key_indexes<G: Notation>(
    position: &G,
    mirror: Mirror,
) -> impl Iterator<Item = usize> {
    position.mailbox().pieces().map(move |(piece, square)| {
        let square = mirror.square(square);
        let piece = "KABNRCPkabnrcp".find(G::letter(piece)).unwrap_or(0);
        256 * piece + usize::from(16 * (12 - square.rank()) + 3 + square.file())
    })
}

pub(super) fn probe<G: Notation>(
    records: &Records,
    position: &G,
) -> Result<Vec<BookMove>, BookFault> {
    let turn = if position.side_to_move() == Side::Second { KEYS[0] } else { 0 };
    for mirror in Mirror::BOTH {
        let key = key_indexes(position, mirror).fold(turn, |key, index| key ^ KEYS[1 + index]);
        let read = |record: Vec<u8>| {
            let mv = mirror.mv(Move::new(square(record[4])?, square(record[5])?));
            Some(BookMove::new(mv, u16::from_le_bytes([record[6], record[7]]).into()))
        };
        let moves: Vec<BookMove> =
            records.with_key(key.into(), key_of)?.into_iter().filter_map(read).collect();
        if !moves.is_empty() {
            return Ok(moves);
        }
    }
    Ok(Vec::new())
}
