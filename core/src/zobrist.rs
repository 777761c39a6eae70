//! Random keys whose exclusive-or identifies a position.

use crate::{Piece, Side, Square, square_table};

/// SplitMix64's output for step `index`: well mixed, and the same in every build.
const fn random(index: usize) -> u64 {
    let mut bits = (index as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

/// A row for each piece, then one for the rights.
static KEYS: [[u64; 256]; Piece::COUNT + 1] = {
    let mut keys = [[0; 256]; Piece::COUNT + 1];
    let mut row = 0;
    while row < keys.len() {
        keys[row] = square_table!(|square| random(row * 256 + square.index()));
        row += 1;
    }
    keys
};

/// The key of `piece` on `square`.
#[inline(always)]
pub(crate) fn piece(piece: Piece, square: Square) -> u64 {
    KEYS[piece.index()][square.index()]
}

/// The key of a right that is tied to `square`, such as one to a special move.
#[inline(always)]
pub fn right(square: Square) -> u64 {
    KEYS[Piece::COUNT][square.index()]
}

/// The key of a stage in the approach of the move limit.
#[inline(always)]
pub(crate) fn countdown(stage: u8) -> u64 {
    random(256 * (Piece::COUNT + 2) + usize::from(stage))
}

/// The key of the side to move.
#[inline(always)]
pub fn turn(side: Side) -> u64 {
    match side {
        Side::First => 0,
        Side::Second => const { random(256 * (Piece::COUNT + 1)) },
    }
}
