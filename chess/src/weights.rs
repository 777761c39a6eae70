//! The weights of the linear evaluation, each as (opening, ending) in hundredths of a pawn.

use liangyi_core::linear::Weight;
use liangyi_core::{Kind, terms};

use crate::{BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK};

pub(crate) const MATERIAL: [Weight; Kind::COUNT] = [
    Weight(78, 104),
    Weight(318, 322),
    Weight(322, 328),
    Weight(440, 580),
    Weight(970, 1060),
    Weight(0, 0),
    Weight(0, 0),
    Weight(0, 0),
];

/// A bonus for each file, from the edge inwards, and one for each rank.
type Profile = ([i32; 4], [i32; 8]);

pub(crate) fn placement(kind: Kind, file: usize, rank: usize) -> Weight {
    let (opening, ending): (Profile, Profile) = match kind {
        PAWN => (
            ([-8, 0, 0, 2], [0, -4, -3, 0, 6, 18, 30, 0]),
            ([2, 2, 0, -2], [0, 0, -4, -2, 4, 18, 30, 0]),
        ),
        KNIGHT => (
            ([-22, -4, 2, 8], [-20, -8, 2, 12, 22, 28, 8, -50]),
            ([-20, -8, 4, 10], [-22, -10, 0, 12, 14, 6, -6, -22]),
        ),
        BISHOP => (
            ([-4, 6, 0, 0], [-8, 4, 6, 4, 6, 10, -8, -24]),
            ([-8, -2, 2, 5], [-10, -6, 2, 4, 6, 4, 0, -4]),
        ),
        ROOK => (
            ([-6, -4, 2, 8], [0, -12, -10, -8, 2, 12, 20, 16]),
            ([0, 1, 1, -1], [-6, -6, -4, 2, 8, 10, 16, 10]),
        ),
        QUEEN => (
            ([-2, -2, 0, 2], [2, 5, 2, -2, -4, 2, -8, 0]),
            ([-14, -4, 4, 10], [-28, -20, -2, 12, 20, 20, 22, 12]),
        ),
        KING => (
            ([16, 28, -2, -22], [6, -4, -32, -52, -60, -60, -60, -60]),
            ([-26, -4, 8, 14], [-36, -12, 0, 12, 24, 30, 20, -16]),
        ),
        _ => return Weight(0, 0),
    };
    let holds_centre = kind == PAWN && (3..5).contains(&rank);
    let centre = if holds_centre { [0, -2, 6, 14][file] } else { 0 };
    Weight(opening.0[file] + opening.1[rank] + centre, ending.0[file] + ending.1[rank])
}

terms! {
    /// Having the move.
    TEMPO: (16, 10);
    /// A knight, by the squares that it reaches and no enemy pawn guards.
    KNIGHT_MOBILITY: (-36, -50), (-20, -30), (-9, -12), (-3, -2), (2, 4), (6, 10), (11, 13), (16, 14), (20, 12);
    /// A bishop, by half its squares.
    BISHOP_MOBILITY: (-22, -44), (-6, -16), (5, 2), (12, 14), (16, 20), (20, 22), (24, 22);
    /// A rook, by half its squares.
    ROOK_MOBILITY: (-24, -44), (-9, -16), (-3, -2), (1, 8), (6, 16), (10, 22), (14, 26), (18, 26);
    /// A queen, by a quarter of its squares.
    QUEEN_MOBILITY: (-12, -50), (-4, -20), (0, 4), (4, 20), (6, 32), (10, 36), (14, 36);
    BISHOP_PAIR: (24, 54);
    /// A pawn of its own side on a bishop's colour.
    BISHOP_HEMMED_IN: (-2, -6);
    /// A knight on the far half, guarded by a pawn and out of the enemy pawns' reach.
    OUTPOST: (24, 14);
    /// A rook on a file with no pawn of its own, and on one with none at all.
    ROOK_FILE: (12, 8), (30, 8);
    DOUBLED_PAWN: (-8, -20);
    ISOLATED_PAWN: (-8, -12);
    GUARDED_PAWN: (10, 8);
    PAWN_ABREAST: (5, 4);
    /// A passed pawn, by rank.
    PASSED_PAWN: (0, 0), (-2, 4), (-4, 8), (-4, 22), (12, 44), (30, 84), (64, 124);
    /// Counted once for each rank beyond the third, as are the next two: the square ahead is free.
    PASSER_FREE: (3, 13);
    /// The distance of its own king from the square ahead.
    PASSER_OWN_KING: (0, -4);
    /// The distance of the enemy king.
    PASSER_ENEMY_KING: (0, 7);
    /// A pawn that shelters the king from one rank ahead, and from two.
    SHELTER: (16, -2), (10, 0);
    /// A file at the king with no pawn of its own ahead.
    OPEN_KING: (-14, 2);
    /// The force bearing on the squares around the enemy king.
    KING_ATTACK: (0, 0), (0, 0), (4, 0), (10, 0), (18, 0), (30, 2), (44, 4), (62, 6), (84, 8), (110, 10), (138, 14), (168, 18), (200, 22), (232, 26), (264, 30), (296, 34);
    /// A knight, bishop, rook or queen can check from a square that is not guarded.
    SAFE_CHECK: (44, 4), (18, 12), (50, 8), (28, 14);
    /// A piece attacked by a pawn.
    PAWN_THREAT: (48, 32);
    /// A rook or queen attacked by a lesser piece.
    PIECE_THREAT: (40, 22);
    /// An enemy piece or pawn that is attacked and not guarded.
    HANGING: (14, 18);
    /// Against a bare king: each step nearer to it, and each step that it is nearer to its doom.
    MOPPING_UP: (0, 12);
}
