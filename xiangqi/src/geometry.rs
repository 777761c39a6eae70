//! The board's shape: its two banks, its palaces and its lines.

use liangyi_core::bitboard::{Bitboard, Layout};
use liangyi_core::{Piece, Side, Square, leaps, square_table};

use crate::{ADVISOR, ELEPHANT, KING, PAWN, Squares};

/// Each bank of the river has one half of the word, nine bits to a rank, so that no rank and no
/// shift along a file straddles the two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TwoBanks;

impl Layout for TwoBanks {
    type Word = u128;

    #[inline(always)]
    fn bit(square: Square) -> u128 {
        BITS[square.index()]
    }

    #[inline(always)]
    fn square(index: u32) -> Square {
        SQUARES[index as usize]
    }
}

/// The index of the first bit of a rank.
#[inline(always)]
pub(crate) const fn rank_start(rank: u8) -> u32 {
    9 * rank as u32 + if rank < 5 { 0 } else { 64 - 45 }
}

pub(crate) static BITS: [u128; 256] = square_table!(|s| if s.file() < 9 && s.rank() < 10 {
    1 << (rank_start(s.rank()) + s.file() as u32)
} else {
    0
});

/// The square of each bit. The last entry answers for an empty set.
static SQUARES: [Square; 129] = {
    let mut squares = [Square::from_index(u8::MAX); 129];
    let mut index = 0;
    while index < 256 {
        if BITS[index] != 0 {
            squares[BITS[index].trailing_zeros() as usize] = Square::from_index(index as u8);
        }
        index += 1;
    }
    squares
};

/// The a-file of one bank.
pub(crate) const BANK_FILE: u64 = 1 | 1 << 9 | 1 << 18 | 1 << 27 | 1 << 36;
const BANK: u128 = (1 << 45) - 1;
pub(crate) const BANKS: [u128; 2] = [BANK, BANK << 64];
const PALACE: u128 = 0b000_111_000 * (1 | 1 << 9 | 1 << 18);
pub(crate) const PALACES: [u128; 2] = [PALACE, PALACE << rank_start(7)];

/// The rank and the file through each square, without the square.
static CROSSES: [u128; 256] =
    square_table!(|s| if BITS[s.index()] == 0 { 0 } else { rank(s.rank()).0 ^ file(s.file()).0 });

pub(crate) const DIAGONALS: [(i8, i8); 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];
pub(crate) const HORSE_LEAPS: [(i8, i8); 8] =
    [(-1, -2), (1, -2), (-2, -1), (-2, 1), (2, -1), (2, 1), (-1, 2), (1, 2)];

/// The squares where a piece that comes or goes can affect a check on a king at each square.
static CHECK_ZONES: [u128; 256] = square_table!(|s| CROSSES[s.index()]
    | leaps!(BITS, s, DIAGONALS)
    | leaps!(BITS, s, HORSE_LEAPS));

#[inline(always)]
pub(crate) const fn file(file: u8) -> Squares {
    Bitboard(on_both_banks(BANK_FILE << file))
}

#[inline(always)]
pub(crate) const fn rank(rank: u8) -> Squares {
    Bitboard(0x1FF << rank_start(rank))
}

#[inline(always)]
pub(crate) const fn on_both_banks(bank: u64) -> u128 {
    (bank as u128) << 64 | bank as u128
}

/// The squares one step forward for `side`.
#[inline(always)]
pub(crate) fn ahead(side: Side, squares: Squares) -> Squares {
    const RIVER: u32 = rank_start(5) - rank_start(4);
    Bitboard(match side {
        Side::First => (squares & !rank(4) & !rank(9)).0 << 9 | (squares & rank(4)).0 << RIVER,
        Side::Second => (squares & !rank(5)).0 >> 9 | (squares & rank(5)).0 >> RIVER,
    })
}

/// A side's own half of the board.
#[inline(always)]
pub(crate) fn bank(side: Side) -> Squares {
    Bitboard(BANKS[side.index()])
}

#[inline(always)]
pub(crate) fn palace(side: Side) -> Squares {
    Bitboard(PALACES[side.index()])
}

/// The squares that a side's advisors and elephants can get to.
#[inline(always)]
pub(crate) fn guarded(side: Side) -> Squares {
    const fn posts(side: Side) -> u128 {
        let (mut posts, mut index) = (0, 0);
        while index < 256 {
            let square = Square::from_index(index as u8);
            if is_advisor_post(side, square) || is_elephant_post(side, square) {
                posts |= BITS[index];
            }
            index += 1;
        }
        posts
    }
    static POSTS: [u128; 2] = [posts(Side::First), posts(Side::Second)];
    Bitboard(POSTS[side.index()])
}

const fn is_advisor_post(side: Side, square: Square) -> bool {
    matches!((square.file(), side.own_rank(square.rank(), 10)), (3 | 5, 0 | 2) | (4, 1))
}

const fn is_elephant_post(side: Side, square: Square) -> bool {
    matches!((square.file(), side.own_rank(square.rank(), 10)), (2 | 6, 0 | 4) | (0 | 4 | 8, 2))
}

#[inline(always)]
pub(crate) fn cross(square: Square) -> Squares {
    Bitboard(CROSSES[square.index()])
}

#[inline(always)]
pub(crate) fn check_zone(king: Square) -> Squares {
    Bitboard(CHECK_ZONES[king.index()])
}

/// The squares strictly between two squares of one rank or file.
#[inline(always)]
pub(crate) fn between(one: Square, other: Square) -> Squares {
    let below = |square: Square| Squares::of(square).0.wrapping_sub(1);
    cross(one) & cross(other) & Bitboard(below(one) ^ below(other))
}

/// Whether a piece could ever get to a square.
pub(crate) fn may_stand(piece: Piece, square: Square) -> bool {
    let (file, rank) = (square.file(), piece.side().own_rank(square.rank(), 10));
    match piece.kind() {
        KING => palace(piece.side()).contains(square),
        ADVISOR => is_advisor_post(piece.side(), square),
        ELEPHANT => is_elephant_post(piece.side(), square),
        PAWN => rank >= 5 || (rank >= 3 && file % 2 == 0),
        _ => true,
    }
}
