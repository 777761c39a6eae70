//! The threats that the network sees: attacks, loose pieces, pins and safe checks.
//!
//! A threat that goes on or off costs a row of weights, so these are the ones that say most for
//! how seldom they change.

use liangyi_core::{Side, Square};

use crate::geometry::{self, between, cross};
use crate::sight::sight;
use crate::{Board, CANNON, HORSE, KING, PAWN, ROOK, Squares, attacks};

pub(crate) const KINDS: usize = 14;

/// For each side, and for each kind of threat, the squares on which the side makes it.
///
/// Stored networks know the kinds by their order, so a new one goes at the end.
#[inline(always)]
pub(crate) fn of(board: &Board) -> [[Squares; KINDS]; 2] {
    let (first, second) = (Reach::of(board, Side::First), Reach::of(board, Side::Second));
    [first.threats(board, &second), second.threats(board, &first)]
}

/// Where a side's pieces of each kind could capture, and what else they see.
struct Reach {
    side: Side,
    king: Square,
    pawns: Squares,
    horses: Squares,
    cannons: Squares,
    rooks: Squares,
    guards: Squares,
    /// Where the cannons slide to, and their screens.
    cannon_slides: Squares,
    /// What stands second on a rook's line.
    x_rays: Squares,
    /// The pieces that have few moves.
    cramped: Squares,
    /// The pieces of either side that keep the king out of check.
    shields: Squares,
    /// Where any piece could capture, but for the horses and guards that are pinned.
    cover: Squares,
}

impl Reach {
    #[inline(always)]
    fn of(board: &Board, side: Side) -> Self {
        let (occupied, king) = (board.occupied(), board.pieces(side, KING).first());
        let shields = shields(board, side, king);
        let [mut horses, mut cannons, mut rooks] = [Squares::EMPTY; 3];
        let [mut free_horses, mut cannon_slides, mut x_rays, mut cramped] = [Squares::EMPTY; 4];
        let mut note_moves = |square: Square, moves: Squares, few: i32| {
            cramped |= if moves.len() <= few { Squares::of(square) } else { Squares::EMPTY };
        };
        for square in board.pieces(side, HORSE) {
            let reach = attacks::of(board, side, HORSE, square);
            horses |= reach;
            free_horses |= if shields.contains(square) { Squares::EMPTY } else { reach };
            note_moves(square, reach & !board.side(side), 2);
        }
        for square in board.pieces(side, CANNON) {
            let sight = sight(square, occupied);
            (cannons, cannon_slides) = (cannons | sight.beyond, cannon_slides | sight.near);
            note_moves(square, sight.near & !occupied, 4);
        }
        for square in board.pieces(side, ROOK) {
            let sight = sight(square, occupied);
            (rooks, x_rays) = (rooks | sight.near, x_rays | sight.far);
            note_moves(square, sight.near & !board.side(side), 6);
        }
        let [(ahead, ..), (left, ..), (right, ..)] =
            attacks::pawn_advances(side, board.pieces(side, PAWN));
        let pawns = ahead | left | right;
        let guards = attacks::of_guards(board, side, occupied);
        let cover =
            pawns | free_horses | cannons | rooks | attacks::of_guards(board, side, !shields);
        Self {
            side,
            king,
            pawns,
            horses,
            cannons,
            rooks,
            guards,
            cannon_slides,
            x_rays,
            cramped,
            shields,
            cover,
        }
    }

    #[inline(always)]
    fn threats(&self, board: &Board, enemy: &Self) -> [Squares; KINDS] {
        let (side, occupied) = (self.side, board.occupied());
        let targets = occupied | geometry::palace(!side);
        let safe = !board.side(side) & !enemy.cover;
        let king_lines = sight(enemy.king, occupied);
        let barred = occupied | self.cover | sight(self.king, occupied).near;

        let hanging = self.cover & safe & occupied;
        let rook_checks = self.rooks & safe & king_lines.near;
        let horse_checks = attacks::sources(side, HORSE, enemy.king, occupied, self.horses & safe);
        let cannon_checks = self.cannon_slides & !occupied & safe & king_lines.beyond;
        let flights = attacks::of(board, !side, KING, enemy.king) & !barred;
        let horse_posts = self.horses & !occupied & safe & geometry::bank(!side);
        [
            self.pawns & targets,
            self.horses & targets,
            self.cannons & occupied,
            self.rooks & targets,
            self.cannon_slides & occupied,
            self.x_rays,
            self.guards & occupied,
            self.cramped,
            hanging,
            rook_checks,
            horse_checks,
            cannon_checks,
            enemy.shields | flights,
            horse_posts,
        ]
    }
}

/// What stands alone between a side's `king` and an enemy rook or king, or as one of two before a
/// cannon.
#[inline(always)]
fn shields(board: &Board, side: Side, king: Square) -> Squares {
    let cannons = board.pieces(!side, CANNON);
    let mut shields = Squares::EMPTY;
    for slider in cross(king) & (cannons | board.pieces(!side, ROOK) | board.pieces(!side, KING)) {
        let pieces = between(king, slider) & board.occupied();
        let pins = pieces.len() == 1 + i32::from(cannons.contains(slider));
        shields |= if pins { pieces } else { Squares::EMPTY };
    }
    shields
}
