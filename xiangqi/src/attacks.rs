//! Which squares a piece attacks, and which pieces attack a square.

use liangyi_core::bitboard::Bitboard;
use liangyi_core::{Kind, Move, Side, Square, leaps, square_table};

use crate::geometry::{self, BANKS, BITS, DIAGONALS, HORSE_LEAPS, PALACES};
use crate::sight::{Sight, sight};
use crate::{ADVISOR, Board, CANNON, ELEPHANT, HORSE, KING, PAWN, ROOK, Squares};

const ORTHOGONALS: [(i8, i8); 4] = [(0, -1), (-1, 0), (1, 0), (0, 1)];
/// Where the elephant goes when the matching one of the `DIAGONALS` is free.
const ELEPHANT_LEAPS: [(i8, i8); 4] = [(-2, -2), (2, -2), (-2, 2), (2, 2)];

/// The region of each side that `square` lies in.
const fn region(regions: [u128; 2], square: Square) -> u128 {
    regions[(square.rank() >= 5) as usize]
}

static KING_STEPS: [u128; 256] =
    square_table!(|s| leaps!(BITS, s, ORTHOGONALS) & region(PALACES, s));
static ADVISOR_STEPS: [u128; 256] =
    square_table!(|s| leaps!(BITS, s, DIAGONALS) & region(PALACES, s));
static HORSE_REACH: [u128; 256] = square_table!(|s| leaps!(BITS, s, HORSE_LEAPS));
static ELEPHANT_REACH: [u128; 256] =
    square_table!(|s| leaps!(BITS, s, ELEPHANT_LEAPS) & region(BANKS, s));

/// By side: where a pawn goes from each square, and from where one comes to it.
static PAWN_STEPS: [[u128; 256]; 2] =
    [square_table!(|s| pawn_steps(0, s, 1)), square_table!(|s| pawn_steps(1, s, -1))];
static PAWN_SOURCES: [[u128; 256]; 2] =
    [square_table!(|s| pawn_steps(0, s, -1)), square_table!(|s| pawn_steps(1, s, 1))];

const fn pawn_steps(side: usize, square: Square, ranks: i8) -> u128 {
    BITS[square.step(0, ranks).index()] | leaps!(BITS, square, [(-1, 0), (1, 0)]) & !BANKS[side]
}

/// By square and by which of four neighbours are occupied: the leaps that they do not block.
static HORSE_MOVES: [[u128; 16]; 256] = square_table!(|s| unblocked(s, &HORSE_LEAPS, !0));
static ELEPHANT_MOVES: [[u128; 16]; 256] =
    square_table!(|s| unblocked(s, &ELEPHANT_LEAPS, region(BANKS, s)));

/// `leaps` lists those behind the first neighbour, then those behind the second, and so on.
const fn unblocked(square: Square, leaps: &[(i8, i8)], within: u128) -> [u128; 16] {
    let mut moves = [0; 16];
    let mut entry = 0;
    while entry < 16 * leaps.len() {
        let (blocked, leap) = (entry % 16, entry / 16);
        if blocked >> (4 * leap / leaps.len()) & 1 == 0 {
            moves[blocked] |= BITS[square.step(leaps[leap].0, leaps[leap].1).index()] & within;
        }
        entry += 1;
    }
    moves
}

/// Which of four neighbours in the mailbox are occupied, one bit each.
#[inline(always)]
fn neighbours(board: &Board, square: Square, steps: [(i8, i8); 4]) -> usize {
    let bit = |index: usize| {
        usize::from(board[square.step(steps[index].0, steps[index].1)].is_some()) << index
    };
    bit(0) | bit(1) | bit(2) | bit(3)
}

/// The squares where a piece could capture, or, but for a cannon, move to.
#[inline(always)]
pub(crate) fn of(board: &Board, side: Side, kind: Kind, square: Square) -> Squares {
    match kind {
        PAWN => Bitboard(PAWN_STEPS[side.index()][square.index()]),
        ADVISOR => Bitboard(ADVISOR_STEPS[square.index()]),
        ELEPHANT => Bitboard(ELEPHANT_MOVES[square.index()][neighbours(board, square, DIAGONALS)]),
        HORSE => Bitboard(HORSE_MOVES[square.index()][neighbours(board, square, ORTHOGONALS)]),
        CANNON => sight(square, board.occupied()).far,
        ROOK => sight(square, board.occupied()).near,
        _ => Bitboard(KING_STEPS[square.index()]),
    }
}

/// The squares that a piece could move to or capture on.
#[inline(always)]
pub(crate) fn moves(board: &Board, side: Side, kind: Kind, square: Square) -> Squares {
    if kind == CANNON {
        let Sight { near, far, .. } = sight(square, board.occupied());
        (near & !board.occupied()) | far
    } else {
        of(board, side, kind, square)
    }
}

/// Where a side's `pawns` go forward, to the a-file's side and to the i-file's, each with its step
/// in files and ranks.
#[inline(always)]
pub(crate) fn pawn_advances(side: Side, pawns: Squares) -> [(Squares, i8, i8); 3] {
    let crossed = pawns & geometry::bank(!side);
    let left = Bitboard((crossed & !geometry::file(0)).0 >> 1);
    let right = Bitboard((crossed & !geometry::file(8)).0 << 1);
    [(geometry::ahead(side, pawns), 0, side.forward()), (left, -1, 0), (right, 1, 0)]
}

/// The squares that a side's advisors, elephants and king cover, if they are `among` those given.
/// They never leave their own bank, so they all step at once, by shifts of that one word.
#[inline(always)]
pub(crate) fn of_guards(board: &Board, side: Side, among: Squares) -> Squares {
    let start = u64::BITS * side as u32;
    let home = |squares: Squares| (squares.0 >> start) as u64;
    let of = |kind: Kind| home(board.pieces(side, kind) & among);
    let steps = |from: u64, [one, other]: [u32; 2]| {
        from << one | from >> one | from << other | from >> other
    };
    let (eyes, elephants) = (!home(board.occupied()), of(ELEPHANT));
    let leaps = |step: u32| (elephants << step & eyes) << step | (elephants >> step & eyes) >> step;
    // A step off one edge comes in at the other, but never onto a guard's post.
    let covered = (steps(of(ADVISOR), [8, 10]) | steps(of(KING), [1, 9]))
        & home(geometry::palace(side))
        | (leaps(8) | leaps(10)) & home(geometry::guarded(side));
    Bitboard(u128::from(covered) << start)
}

/// The squares a horse's leap away, blocked or not.
#[inline(always)]
pub(crate) fn horse_reach(square: Square) -> Squares {
    Bitboard(HORSE_REACH[square.index()])
}

/// The square that blocks a horse's or an elephant's leap: diagonally next to where it lands.
#[inline(always)]
pub(crate) fn leg(from: Square, to: Square) -> Square {
    let towards = |from: u8, to: u8| if from > to { 1 } else { -1 };
    to.step(towards(from.file(), to.file()), towards(from.rank(), to.rank()))
}

/// Those of the `leapers`, each a leap from `target`, whose legs are free.
#[inline(always)]
pub(crate) fn unblocked_leapers(
    mut leapers: Squares,
    target: Square,
    occupied: Squares,
) -> Squares {
    for from in leapers {
        if occupied.contains(leg(from, target)) {
            leapers ^= Squares::of(from);
        }
    }
    leapers
}

/// The squares from which a piece attacks `target` if only the `occupied` squares hold pieces,
/// as far as they are `among` those given.
#[inline(always)]
pub(crate) fn sources(
    side: Side,
    kind: Kind,
    target: Square,
    occupied: Squares,
    among: Squares,
) -> Squares {
    let in_palace = |steps: &[u128; 256]| {
        if geometry::palace(side).contains(target) {
            Bitboard(steps[target.index()])
        } else {
            Squares::EMPTY
        }
    };
    match kind {
        PAWN => among & Bitboard(PAWN_SOURCES[side.index()][target.index()]),
        ADVISOR => among & in_palace(&ADVISOR_STEPS),
        ELEPHANT => {
            unblocked_leapers(among & Bitboard(ELEPHANT_REACH[target.index()]), target, occupied)
        }
        HORSE => unblocked_leapers(among & horse_reach(target), target, occupied),
        CANNON => among & sight(target, occupied).far,
        ROOK => among & sight(target, occupied).near,
        _ => among & in_palace(&KING_STEPS),
    }
}

/// The pieces of `side` that would check a king on `square` if only the `occupied` squares held
/// pieces. Kings may not face each other, so one counts as a rook here.
#[inline(always)]
pub(crate) fn checkers(board: &Board, side: Side, square: Square, occupied: Squares) -> Squares {
    let Sight { near, far, .. } = sight(square, occupied);
    (near & (board.pieces(side, ROOK) | board.pieces(side, KING)))
        | (far & board.pieces(side, CANNON))
        | sources(side, PAWN, square, occupied, board.pieces(side, PAWN))
        | sources(side, HORSE, square, occupied, board.pieces(side, HORSE))
}

/// The enemy pieces that would check the king of `side` once it has moved from `from` to `to`.
#[inline(always)]
pub(crate) fn checkers_after(board: &Board, side: Side, from: Square, to: Square) -> Squares {
    let king = board.pieces(side, KING).first();
    let occupied = (board.occupied() ^ Squares::of(from)) | Squares::of(to);
    checkers(board, !side, if from == king { to } else { king }, occupied) & !Squares::of(to)
}

/// Whether a move of `side` is near enough to the enemy king that it could give check. Most are not.
#[inline(always)]
pub(crate) fn could_check(board: &Board, side: Side, mv: Move) -> bool {
    geometry::check_zone(board.pieces(!side, KING).first())
        .meets(Squares::of(mv.from()) | Squares::of(mv.to()))
}

#[inline(always)]
pub(crate) fn gives_check(board: &Board, side: Side, mv: Move) -> bool {
    if !could_check(board, side, mv) {
        return false;
    }
    let (from, to, king) =
        (Squares::of(mv.from()), Squares::of(mv.to()), board.pieces(!side, KING).first());
    let occupied = (board.occupied() ^ from) | to;
    checkers(board, side, king, occupied).meets(!from)
        || !sources(side, board.occupant(mv.from()).kind(), king, occupied, to).is_empty()
}
