//! The weights of the linear evaluation, each as (opening, ending). A horse is worth about 400.

use liangyi_core::linear::Weight;
use liangyi_core::{Kind, terms};

use crate::{ADVISOR, CANNON, ELEPHANT, HORSE, KING, PAWN, ROOK};

pub(crate) const MATERIAL: [Weight; Kind::COUNT] = [
    Weight(50, 110),
    Weight(130, 130),
    Weight(130, 120),
    Weight(390, 450),
    Weight(440, 410),
    Weight(920, 960),
    Weight(0, 0),
    Weight(0, 0),
];

/// A placement is mostly a bonus for the file, from the edge inwards, plus one for the rank.
pub(crate) fn placement(kind: Kind, file: usize, rank: usize) -> Weight {
    let sum = |files: [i32; 5], ranks: [i32; 10]| files[file] + ranks[rank];
    match (kind, file, rank) {
        // Before the river a pawn guards the centre, or steps up to free its horse.
        (PAWN, 4, ..5) => Weight(34, 20),
        (PAWN, 2, 4) => Weight(22, 12),
        (PAWN, _, 4) => Weight(4, 8),
        (PAWN, _, ..5) => Weight(-4, 0),
        // Beyond it a pawn grows towards the palace, and is spent on the last rank.
        (PAWN, ..) => Weight(
            sum([-26, -4, 16, 38, 46], [0, 0, 0, 0, 0, 54, 74, 84, 84, -30]),
            sum([-16, -2, 12, 26, 30], [0, 0, 0, 0, 0, 66, 80, 74, 54, -70]),
        ),
        (ADVISOR, 4, _) => Weight(10, 8),
        (ADVISOR, _, 2) => Weight(-14, 0),
        (ELEPHANT, 4, _) => Weight(22, 14),
        (ELEPHANT, 0, _) => Weight(-16, -10),
        (ELEPHANT, _, 4) => Weight(-8, 0),
        // In the middle of its own palace a horse smothers the king.
        (HORSE, 4, 1) => Weight(-50, -20),
        // From here it checks a king at home.
        (HORSE, 2, 8) | (HORSE, 3, 7) => Weight(64, 44),
        (HORSE, ..) => Weight(
            sum([-16, -2, 8, 8, 4], [-22, -14, 0, 4, 14, 24, 34, 32, 24, -6]),
            sum([-22, -6, 6, 10, 10], [-24, -14, -4, 4, 14, 22, 28, 26, 16, -6]),
        ),
        (CANNON, 4, 1..7) => Weight(26, 16),
        (CANNON, ..2, 9) => Weight(22, 4),
        (CANNON, ..) => Weight(
            sum([-2, 0, 2, 6, 4], [-4, 0, 4, 0, 0, 0, 4, -2, -2, -4]),
            sum([-2, -2, 0, 6, 10], [6, 6, 4, 0, 0, 0, 0, -2, -2, -2]),
        ),
        (ROOK, 0, 0) => Weight(-34, -8),
        (ROOK, ..) => Weight(
            sum([-8, 4, 2, 12, 6], [-10, 0, -2, 4, 16, 16, 20, 10, 14, 8]),
            sum([-4, 0, 0, 6, 12], [-4, -2, -2, 2, 6, 6, 8, 4, 4, 2]),
        ),
        (KING, ..) => Weight(
            sum([0, 0, 0, -18, 0], [0, -50, -84, 0, 0, 0, 0, 0, 0, 0]),
            sum([0, 0, 0, -6, 4], [0, -8, -18, 0, 0, 0, 0, 0, 0, 0]),
        ),
        _ => Weight(0, 0),
    }
}

terms! {
    /// Having the move.
    TEMPO: (14, 8);
    /// A horse, by the squares that it can go to.
    HORSE_MOBILITY: (-52, -64), (-26, -36), (-8, -16), (2, -4), (10, 6), (16, 14), (20, 20), (24, 24), (26, 26);
    /// A rook, by half its squares.
    ROOK_MOBILITY: (-40, -40), (-22, -24), (-10, -12), (0, -4), (8, 2), (15, 8), (21, 12), (25, 15), (28, 16);
    /// Each square that a cannon can go to.
    CANNON_MOBILITY: (2, 1);
    /// Both advisors are left, and both elephants.
    GUARD_PAIR: (20, 20), (20, 20);
    /// Each enemy advisor that is gone, for each rook, horse and cannon.
    MISSING_ADVISOR: (16, 14), (12, 10), (2, -2);
    /// Each enemy elephant that is gone, for each rook, horse and cannon.
    MISSING_ELEPHANT: (4, 4), (2, 2), (18, 12);
    /// Each advisor of its own that a cannon has for a screen.
    CANNON_SCREEN: (0, 12);
    /// A cannon on the enemy king's file with nothing between, and room to put something there.
    HOLLOW_CANNON: (130, 40);
    /// The same along the king's rank.
    HOLLOW_CANNON_ON_RANK: (44, 16);
    /// A cannon that pins two pieces to the enemy king along its file, and along its rank.
    CANNON_PIN: (30, 14), (24, 8);
    /// A rook, horse or cannon among the pieces so pinned, or pinned by a rook.
    PINNED_OFFICER: (28, 24);
    /// The force that has crossed the river or bears on the enemy palace.
    KING_ATTACK: (0, 0), (0, 0), (3, 1), (7, 3), (13, 6), (22, 10), (34, 16), (49, 23), (67, 31), (88, 40), (112, 50), (138, 60), (166, 70), (194, 80), (222, 90), (250, 100);
    /// Each enemy guard that is gone, for each unit of that force.
    ATTACK_ON_WEAKNESS: (3, 2);
    /// A rook, horse or cannon attacked by a lesser piece.
    THREAT: (34, 30);
    /// Two pawns side by side beyond the river.
    LINKED_PAWNS: (12, 18);
}
