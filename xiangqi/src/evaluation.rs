//! What the linear evaluation counts in Xiangqi.

use liangyi_core::linear::{FULL_CHANCES, Features, Weight};
use liangyi_core::{Kind, Side};

use crate::attacks;
use crate::sight::{Sight, sight};
use crate::weights::{self, *};
use crate::{ADVISOR, CANNON, ELEPHANT, HORSE, PAWN, ROOK, Squares, Xiangqi, geometry};

impl Features for Xiangqi {
    const PHASES: [i32; Kind::COUNT] = [0, 0, 0, 1, 1, 2, 0, 0];
    const OPENING_PHASE: i32 = 16;
    const MATERIAL: [Weight; Kind::COUNT] = weights::MATERIAL;
    const TERMS: &'static [Weight] = weights::WEIGHTS;

    fn placement(kind: Kind, file: usize, rank: usize) -> Weight {
        weights::placement(kind, file, rank)
    }

    #[inline(always)]
    fn count_terms(&self, mut count: impl FnMut(Side, usize, i32)) {
        count(self.side, TEMPO, 1);
        self.count_side(
            Side::First,
            #[inline(always)]
            |term, times| count(Side::First, term, times),
        );
        self.count_side(
            Side::Second,
            #[inline(always)]
            |term, times| count(Side::Second, term, times),
        );
    }

    /// Guards hold off a lone attacker, and each defending officer holds off its like.
    #[inline(always)]
    fn winning_chances(&self, leader: Side) -> i32 {
        let ours = self.force(leader);
        if ours >= 7 {
            return FULL_CHANCES;
        }
        let theirs = self.force(!leader);
        let guards = self.board.count(!leader, ADVISOR) + self.board.count(!leader, ELEPHANT);
        let their_pawns = self.board.count(!leader, PAWN);
        let surplus = ours - (theirs - their_pawns) * 3 / 4 - guards;
        match (ours, surplus) {
            (0, _) => 0,
            (_, 1..) => FULL_CHANCES,
            (5.., _) => FULL_CHANCES * 5 / 8,
            _ => FULL_CHANCES / 4,
        }
    }
}

impl Xiangqi {
    /// A side's attackers, in pawns: a horse or cannon is two, a rook four.
    #[inline(always)]
    fn force(&self, side: Side) -> i32 {
        let pieces = |kind: Kind| self.board.count(side, kind);
        pieces(PAWN) + 2 * (pieces(HORSE) + pieces(CANNON)) + 4 * pieces(ROOK)
    }

    #[inline(always)]
    fn count_side(&self, us: Side, mut count: impl FnMut(usize, i32)) {
        let ours = |kind: Kind| self.board.count(us, kind);
        let (advisors_gone, elephants_gone) =
            (2 - self.board.count(!us, ADVISOR), 2 - self.board.count(!us, ELEPHANT));
        // With every guard still there, as for most of a game, these are all zero.
        if advisors_gone + elephants_gone > 0 {
            for (index, kind) in [ROOK, HORSE, CANNON].into_iter().enumerate() {
                count(MISSING_ADVISOR + index, advisors_gone * ours(kind));
                count(MISSING_ELEPHANT + index, elephants_gone * ours(kind));
            }
        }
        count(GUARD_PAIR, i32::from(ours(ADVISOR) == 2));
        count(GUARD_PAIR + 1, i32::from(ours(ELEPHANT) == 2));
        count(CANNON_SCREEN, ours(ADVISOR) * ours(CANNON));

        let invaders = self.board.side(us) & geometry::bank(!us);
        let pressure =
            invaders.len() + self.count_officers(us, &mut count) + self.count_pins(us, &mut count);
        count(KING_ATTACK + pressure.min(15) as usize, 1);
        count(ATTACK_ON_WEAKNESS, pressure * (advisors_gone + elephants_gone));
    }

    /// Counts mobility and threats, and returns the pressure on the enemy palace.
    #[inline(always)]
    fn count_officers(&self, us: Side, count: &mut impl FnMut(usize, i32)) -> i32 {
        let (board, palace) = (&self.board, geometry::palace(!us));
        let [(ahead, ..), (left, ..), (right, ..)] =
            attacks::pawn_advances(us, board.pieces(us, PAWN));
        let by_pawns = ahead | left | right;
        let mut pressure = (by_pawns & palace).len();
        count(LINKED_PAWNS, (right & board.pieces(us, PAWN)).len());

        let mut by_minors = Squares::EMPTY;
        for horse in board.pieces(us, HORSE) {
            let reach = attacks::of(board, us, HORSE, horse);
            count(HORSE_MOBILITY + (reach & !board.side(us)).len() as usize, 1);
            pressure += 2 * i32::from(reach.meets(palace));
            by_minors |= reach;
        }
        for cannon in board.pieces(us, CANNON) {
            let Sight { near, far, .. } = sight(cannon, board.occupied());
            count(CANNON_MOBILITY, (near & !board.occupied()).len());
            pressure += i32::from(far.meets(palace));
            by_minors |= far;
        }
        for rook in board.pieces(us, ROOK) {
            let reach = attacks::of(board, us, ROOK, rook);
            count(ROOK_MOBILITY + (reach & !board.side(us)).len() as usize / 2, 1);
            pressure += 2 * i32::from(reach.meets(palace));
        }
        let threatened =
            (by_pawns & self.officer_squares(!us)) | (by_minors & board.pieces(!us, ROOK));
        count(THREAT, threatened.len());
        pressure
    }

    /// Counts the pieces in line with the enemy king, and returns the pressure that they add.
    #[inline(always)]
    fn count_pins(&self, us: Side, count: &mut impl FnMut(usize, i32)) -> i32 {
        let (board, king) = (&self.board, self.king(!us));
        let mut pressure = 0;
        for slider in geometry::cross(king) & (board.pieces(us, CANNON) | board.pieces(us, ROOK)) {
            let path = geometry::between(king, slider);
            let shields = path & board.occupied();
            let on_rank = usize::from(slider.rank() == king.rank());
            match (board.pieces(us, CANNON).contains(slider), shields.len()) {
                (true, 0) if path.len() >= 2 => {
                    count([HOLLOW_CANNON, HOLLOW_CANNON_ON_RANK][on_rank], 1)
                }
                (true, 2) => count(CANNON_PIN + on_rank, 1),
                (false, 1) => {}
                _ => continue,
            }
            count(PINNED_OFFICER, (shields & self.officer_squares(!us)).len());
            pressure += 1;
        }
        pressure
    }
}
