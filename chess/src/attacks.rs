//! The geometry of the board: which squares a piece attacks.
//!
//! A slider's line is gathered into six bits by one multiplication, and looked up in a table of
//! 4 KiB that stays in the fastest cache ("kindergarten" bitboards).

use liangyi_core::bitboard::{Bitboard, Layout, slide};
use liangyi_core::{Kind, Side, Square, leaps, square_table};

use crate::{BISHOP, BLACK, Board, KING, KNIGHT, PAWN, QUEEN, ROOK, Squares, WHITE};

/// Bit 0 is a1, bit 7 is h1 and bit 63 is h8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EightByEight;

impl Layout for EightByEight {
    type Word = u64;

    #[inline(always)]
    fn bit(square: Square) -> u64 {
        BITS[square.index()]
    }

    #[inline(always)]
    fn square(index: u32) -> Square {
        Square::from_index((index + (index & 0b111_000)) as u8)
    }
}

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;
pub(crate) const DARK_SQUARES: Squares = Bitboard(0xAA55_AA55_AA55_AA55);

static BITS: [u64; 256] = square_table!(|s| if s.file() < 8 && s.rank() < 8 {
    1 << (8 * s.rank() + s.file())
} else {
    0
});

static KNIGHT_LEAPS: [u64; 256] = square_table!(|s| leaps!(
    BITS,
    s,
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
));

static KING_STEPS: [u64; 256] = square_table!(|s| leaps!(
    BITS,
    s,
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
));

/// The rank, the diagonal and the antidiagonal through each square, without the square.
static LINES: [[u64; 3]; 256] = square_table!(|s| [line(s, 1, 0), line(s, 1, 1), line(s, 1, -1)]);

const fn line(square: Square, files: i8, ranks: i8) -> u64 {
    ray(square, files, ranks) | ray(square, -files, -ranks)
}

const fn ray(from: Square, files: i8, ranks: i8) -> u64 {
    let next = from.step(files, ranks);
    if BITS[next.index()] == 0 { 0 } else { BITS[next.index()] | ray(next, files, ranks) }
}

/// By a slider's place in its line and the line's inner six bits: its reach as whole files, and its
/// reach up and down the a-file.
static REACH: [[[u64; 64]; 8]; 2] = {
    let mut tables = [[[0; 64]; 8]; 2];
    let mut entry = 0;
    while entry < 8 * 64 {
        let (place, inner) = (entry / 64, entry % 64);
        let reach = slide(place, inner << 1, 8) as u64;
        tables[0][place][inner] = reach * FILE_A;
        let mut rank = 0;
        while rank < 8 {
            tables[1][place][inner] |= (reach >> rank & 1) << (8 * rank);
            rank += 1;
        }
        entry += 1;
    }
    tables
};

/// The reach along one of the [`LINES`], each of which has one square on a file.
#[inline(always)]
fn across(square: Square, line: usize, occupied: Squares) -> Squares {
    let line = LINES[square.index()][line];
    let inner = (occupied.0 & line).wrapping_mul(FILE_A << 1) >> 58;
    Bitboard(REACH[0][usize::from(square.file() % 8)][inner as usize] & line)
}

#[inline(always)]
fn along_file(square: Square, occupied: Squares) -> Squares {
    /// Moves a2 to a7 into the top six bits.
    const GATHER: u64 = 1 << 50 | 1 << 43 | 1 << 36 | 1 << 29 | 1 << 22 | 1 << 15;
    let inner = (occupied.0 >> square.file() & FILE_A << 16 >> 8).wrapping_mul(GATHER) >> 58;
    Bitboard(REACH[1][usize::from(square.rank() % 8)][inner as usize] << square.file())
}

#[inline(always)]
pub(crate) fn rook(square: Square, occupied: Squares) -> Squares {
    across(square, 0, occupied) | along_file(square, occupied)
}

#[inline(always)]
pub(crate) fn bishop(square: Square, occupied: Squares) -> Squares {
    across(square, 1, occupied) | across(square, 2, occupied)
}

#[inline(always)]
pub(crate) fn knight(square: Square) -> Squares {
    Bitboard(KNIGHT_LEAPS[square.index()])
}

#[inline(always)]
pub(crate) fn king(square: Square) -> Squares {
    Bitboard(KING_STEPS[square.index()])
}

/// The squares that any of a side's `pawns` attacks.
#[inline(always)]
pub(crate) fn pawns(side: Side, pawns: Squares) -> Squares {
    beside(ahead(side, pawns))
}

/// The squares that a piece attacks.
#[inline(always)]
pub(crate) fn of(side: Side, kind: Kind, square: Square, occupied: Squares) -> Squares {
    match kind {
        PAWN => pawns(side, Squares::of(square)),
        KNIGHT => knight(square),
        BISHOP => bishop(square, occupied),
        ROOK => rook(square, occupied),
        QUEEN => bishop(square, occupied) | rook(square, occupied),
        _ => king(square),
    }
}

/// The pieces of `side` that attack `square` if only the `occupied` squares hold pieces.
#[inline(always)]
pub(crate) fn attackers(board: &Board, side: Side, square: Square, occupied: Squares) -> Squares {
    let leapers = (pawns(!side, Squares::of(square)) & board.pieces(side, PAWN))
        | (knight(square) & board.pieces(side, KNIGHT))
        | (king(square) & board.pieces(side, KING));
    (leapers | sliders(board, side, square, occupied)) & occupied
}

/// The bishops, rooks and queens of `side` that see `square` past the `occupied` squares.
#[inline(always)]
pub(crate) fn sliders(board: &Board, side: Side, square: Square, occupied: Squares) -> Squares {
    let queens = board.pieces(side, QUEEN);
    (bishop(square, occupied) & (board.pieces(side, BISHOP) | queens))
        | (rook(square, occupied) & (board.pieces(side, ROOK) | queens))
}

/// The whole line through two squares, or none if they are not in line.
#[inline(always)]
pub(crate) fn line_through(from: Square, to: Square) -> Squares {
    let [rank, diagonal, antidiagonal] = LINES[from.index()].map(Bitboard);
    let if_on = |line: Squares| if line.contains(to) { line } else { Squares::EMPTY };
    if_on(rank) | if_on(diagonal) | if_on(antidiagonal) | if_on(file(from.file()))
}

/// The squares strictly between two squares, or none if they are not in line.
#[inline(always)]
pub(crate) fn between(from: Square, to: Square) -> Squares {
    let (one, other) = (Squares::of(from), Squares::of(to));
    line_through(from, to)
        & Bitboard(one.0.wrapping_sub(1) ^ other.0.wrapping_sub(1))
        & !(one | other)
}

#[inline(always)]
pub(crate) fn file(file: u8) -> Squares {
    Bitboard(FILE_A << file)
}

/// The rank that `side` counts as `own_rank`, from 0.
#[inline(always)]
pub(crate) fn rank(side: Side, own_rank: u8) -> Squares {
    Bitboard(0xFF << (8 * side.own_rank(own_rank, 8)))
}

/// The squares one step forward for `side`.
#[inline(always)]
pub(crate) fn ahead(side: Side, squares: Squares) -> Squares {
    match side {
        WHITE => Bitboard(squares.0 << 8),
        BLACK => Bitboard(squares.0 >> 8),
    }
}

/// The squares any number of steps forward for `side`.
#[inline(always)]
pub(crate) fn all_ahead(side: Side, squares: Squares) -> Squares {
    let spread =
        |word: u64, bits: u32| word | if side == WHITE { word << bits } else { word >> bits };
    Bitboard(spread(spread(spread(ahead(side, squares).0, 8), 16), 32))
}

/// The squares one file towards the a-file (-1) or the h-file (1).
#[inline(always)]
pub(crate) fn sideways(squares: Squares, files: i8) -> Squares {
    Bitboard(if files < 0 { (squares.0 & !FILE_A) >> 1 } else { (squares.0 & !FILE_H) << 1 })
}

/// The squares one file to either side.
#[inline(always)]
pub(crate) fn beside(squares: Squares) -> Squares {
    sideways(squares, -1) | sideways(squares, 1)
}
