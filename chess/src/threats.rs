//! The threats that the network sees: loose pieces, pins, safe checks and the state of the pawns.
//!
//! A threat that goes on or off costs a row of weights, so these are the ones that say most for
//! how seldom they change. Plain attacks change so often that they cost as much as they gain.

use std::hint::select_unpredictable;

use liangyi_core::bitboard::Bitboard;
use liangyi_core::{Kind, Side, Square};

use crate::attacks::{self, ahead, all_ahead, beside};
use crate::{BISHOP, Board, KING, KNIGHT, PAWN, QUEEN, ROOK, Squares};

pub(crate) const KINDS: usize = 18;

const LIGHT_SQUARES: Squares = Bitboard(0x55AA_55AA_55AA_55AA);

/// For each side, and for each kind of threat, the squares on which the side makes it.
///
/// Stored networks know the kinds by their order, so a new one goes at the end.
#[inline(always)]
pub(crate) fn of(board: &Board) -> [[Squares; KINDS]; 2] {
    let (white, black) = (Reach::of(board, Side::First), Reach::of(board, Side::Second));
    [white.threats(board, &black), black.threats(board, &white)]
}

/// What a side's pieces attack. One that is pinned attacks only along its pin.
struct Reach {
    side: Side,
    king: Square,
    by_kind: [Squares; 6],
    all: Squares,
    twice: Squares,
    /// The pieces that have few moves.
    cramped: Squares,
    /// The pieces of either side that keep the king out of check.
    shields: Squares,
}

impl Reach {
    #[inline(always)]
    fn of(board: &Board, side: Side) -> Self {
        let king = board.pieces(side, KING).first();
        let mut reach = Self {
            side,
            king,
            by_kind: [Squares::EMPTY; 6],
            all: Squares::EMPTY,
            twice: Squares::EMPTY,
            cramped: Squares::EMPTY,
            shields: shields(board, side, king),
        };
        let advanced = ahead(side, board.pieces(side, PAWN));
        reach.add(PAWN, attacks::sideways(advanced, -1));
        reach.add(PAWN, attacks::sideways(advanced, 1));
        reach.add(KING, attacks::king(king));
        reach.add_pieces(board, KNIGHT, 2);
        reach.add_pieces(board, BISHOP, 3);
        reach.add_pieces(board, ROOK, 3);
        reach.add_pieces(board, QUEEN, 5);
        reach
    }

    #[inline(always)]
    fn add(&mut self, kind: Kind, attacked: Squares) {
        self.by_kind[kind.index()] |= attacked;
        self.twice |= self.all & attacked;
        self.all |= attacked;
    }

    #[inline(always)]
    fn add_pieces(&mut self, board: &Board, kind: Kind, few_moves: i32) {
        let side = self.side;
        let unavailable = board.side(side) | attacks::pawns(!side, board.pieces(!side, PAWN));
        for square in board.pieces(side, kind) {
            let mut attacked = attacks::of(side, kind, square, board.occupied());
            if self.shields.contains(square) {
                attacked &= attacks::line_through(self.king, square);
            }
            self.cramped |= only_if((attacked & !unavailable).len() <= few_moves, square);
            self.add(kind, attacked);
        }
    }

    #[inline(always)]
    fn by(&self, kind: Kind) -> Squares {
        self.by_kind[kind.index()]
    }

    #[inline(always)]
    fn threats(&self, board: &Board, enemy: &Self) -> [Squares; KINDS] {
        let (side, occupied) = (self.side, board.occupied());
        let (targets, pawns) = (board.side(!side), board.pieces(side, PAWN));
        let theirs = |kind: Kind| board.pieces(!side, kind);

        let outranked = (self.by(PAWN) & targets & !theirs(PAWN))
            | ((self.by(KNIGHT) | self.by(BISHOP)) & (theirs(ROOK) | theirs(QUEEN)))
            | (self.by(ROOK) & theirs(QUEEN));
        let hanging = targets & self.all & !enemy.all;
        let outnumbered = self.twice & enemy.all & !enemy.twice;
        let safe =
            !board.side(side) & (!enemy.all | (outnumbered & (enemy.by(KING) | enemy.by(QUEEN))));
        let diagonal_checks = attacks::bishop(enemy.king, occupied) & safe;
        let straight_checks = attacks::rook(enemy.king, occupied) & safe;
        let safe_pushes =
            ahead(side, pawns) & !occupied & !enemy.by(PAWN) & (self.all | !enemy.all);

        let [passed, free_passers, by_structure, runaways, escorted] = self.pawns(board, enemy);
        let unopposed_bishops = board.pieces(side, BISHOP) & !colours(theirs(BISHOP));
        [
            outranked,
            hanging,
            outnumbered & targets & !enemy.by(PAWN),
            attacks::pawns(side, safe_pushes) & targets & !theirs(PAWN),
            self.cramped,
            enemy.shields,
            self.by(KNIGHT) & attacks::knight(enemy.king) & safe,
            self.by(BISHOP) & diagonal_checks,
            self.by(ROOK) & straight_checks,
            self.by(QUEEN) & (diagonal_checks | straight_checks) & !enemy.by(QUEEN),
            enemy.by(KING) & self.all,
            enemy.by(KING) & outnumbered,
            passed,
            free_passers,
            by_structure,
            runaways,
            escorted,
            unopposed_bishops,
        ]
    }

    /// The kinds that follow from where the pawns stand.
    #[inline(always)]
    fn pawns(&self, board: &Board, enemy: &Self) -> [Squares; 5] {
        let side = self.side;
        let (pawns, their_pawns) = (board.pieces(side, PAWN), board.pieces(!side, PAWN));
        let contested = all_ahead(!side, beside(their_pawns));
        let passed = pawns & !contested & !all_ahead(!side, their_pawns);
        let obstacles = board.occupied() | (enemy.all & !self.all);
        let free_passers = passed & !all_ahead(!side, obstacles);
        let pawn_files = pawns | all_ahead(side, pawns) | all_ahead(!side, pawns);
        let isolated = pawns & !beside(pawn_files);
        let open_rooks = board.pieces(side, ROOK) & !pawn_files;
        let minors = board.pieces(side, KNIGHT) | board.pieces(side, BISHOP);
        let outposts = minors & self.by(PAWN) & !contested;
        let (mut runaways, mut escorted) = (Squares::EMPTY, Squares::EMPTY);
        for pawn in passed {
            let goal = Square::new(pawn.file(), side.own_rank(7, 8));
            let stop = pawn.step(0, side.forward());
            runaways |= only_if(enemy.king.distance(goal) > pawn.distance(goal), pawn);
            escorted |= only_if(self.king.distance(stop) < enemy.king.distance(stop), pawn);
        }
        [passed, free_passers, isolated | open_rooks | outposts, runaways, escorted]
    }
}

/// All the squares of each colour that any of the `bishops` is on.
#[inline(always)]
fn colours(bishops: Squares) -> Squares {
    let if_used = |colour: Squares| if bishops.meets(colour) { colour } else { Squares::EMPTY };
    if_used(LIGHT_SQUARES) | if_used(!LIGHT_SQUARES)
}

#[inline(always)]
fn only_if(applies: bool, square: Square) -> Squares {
    select_unpredictable(applies, Squares::of(square), Squares::EMPTY)
}

/// What stands alone between a side's `king` and an enemy bishop, rook or queen.
#[inline(always)]
fn shields(board: &Board, side: Side, king: Square) -> Squares {
    let mut shields = Squares::EMPTY;
    for slider in attacks::sliders(board, !side, king, Squares::EMPTY) {
        let pieces = attacks::between(king, slider) & board.occupied();
        shields |= select_unpredictable(pieces.len() == 1, pieces, Squares::EMPTY);
    }
    shields
}
