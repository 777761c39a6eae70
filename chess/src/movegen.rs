//! Legal moves. Checks and pins become masks, so that hardly any move needs a test of its own.

use liangyi_core::{Game, Kind, Move, MoveClass, Square};

use crate::{BISHOP, Chess, KING, KNIGHT, PAWN, QUEEN, ROOK, Squares, attacks, castling, tag};

impl Chess {
    #[inline(always)]
    pub(crate) fn generate_moves(&self, class: MoveClass, mut visit: impl FnMut(Move)) {
        let (us, board) = (self.side, &self.board);
        let (king, occupied) = (self.king(us), board.occupied());
        let wanted = match class {
            MoveClass::Noisy => board.side(!us),
            MoveClass::Quiet => !occupied,
            MoveClass::All => !board.side(us),
        };

        for to in attacks::king(king) & wanted {
            if self.is_safe_for_king(to) {
                visit(Move::new(king, to));
            }
        }
        if !self.now.checkers.rest().is_empty() {
            return;
        }
        // Out of check a piece may go anywhere; in check it must take the checker or block it.
        let allowed = match self.now.checkers {
            Squares::EMPTY => !Squares::EMPTY,
            checker => checker | attacks::between(king, checker.first()),
        };
        let pinned = self.pinned(king);
        // One call for each kind, so that each is compiled for its own way of moving.
        self.piece_moves(KNIGHT, pinned, wanted & allowed, &mut visit);
        self.piece_moves(BISHOP, pinned, wanted & allowed, &mut visit);
        self.piece_moves(ROOK, pinned, wanted & allowed, &mut visit);
        self.piece_moves(QUEEN, pinned, wanted & allowed, &mut visit);

        let pawns = board.pieces(us, PAWN);
        self.pawn_moves(class, pawns & !pinned, allowed, &mut visit);
        for from in pawns & pinned {
            self.pawn_moves(
                class,
                Squares::of(from),
                allowed & attacks::line_through(king, from),
                &mut visit,
            );
        }
        if class != MoveClass::Quiet
            && let Some(to) = self.now.en_passant
        {
            for from in self.en_passant_capturers(to) {
                visit(Move::tagged(from, to, tag::EN_PASSANT));
            }
        }
        if class != MoveClass::Noisy && !self.in_check() {
            for rook in self.now.castling & board.side(us) {
                let mv = Move::tagged(king, rook, tag::CASTLING);
                if castling::is_possible(board, us, mv) {
                    visit(mv);
                }
            }
        }
    }

    #[inline(always)]
    fn piece_moves(
        &self,
        kind: Kind,
        pinned: Squares,
        targets: Squares,
        visit: &mut impl FnMut(Move),
    ) {
        for from in self.board.pieces(self.side, kind) {
            let mut reach = attacks::of(self.side, kind, from, self.board.occupied()) & targets;
            if pinned.contains(from) {
                reach &= attacks::line_through(self.king(self.side), from);
            }
            for to in reach {
                visit(Move::new(from, to));
            }
        }
    }

    /// The moves of `pawns` to `allowed` squares, but for en passant.
    #[inline(always)]
    fn pawn_moves(
        &self,
        class: MoveClass,
        pawns: Squares,
        allowed: Squares,
        visit: &mut impl FnMut(Move),
    ) {
        let (us, back) = (self.side, -self.side.forward());
        let (empty, last_rank) = (!self.board.occupied(), attacks::rank(us, 7));
        let (noisy, quiet) = (class != MoveClass::Quiet, class != MoveClass::Noisy);
        let ahead = attacks::ahead(us, pawns);
        let steps = ahead & empty;

        if quiet {
            for to in steps & allowed & !last_rank {
                visit(Move::new(to.step(0, back), to));
            }
            for to in attacks::ahead(us, steps) & attacks::rank(us, 3) & empty & allowed {
                visit(Move::new(to.step(0, 2 * back), to));
            }
        }
        for to in steps & allowed & last_rank {
            for kind in PROMOTIONS {
                let is_wanted = if kind == QUEEN { noisy } else { quiet };
                if is_wanted {
                    visit(promotion(to.step(0, back), to, kind));
                }
            }
        }
        if noisy {
            for files in [-1, 1] {
                let captures = attacks::sideways(ahead, files) & self.board.side(!us) & allowed;
                for to in captures & !last_rank {
                    visit(Move::new(to.step(-files, back), to));
                }
                for to in captures & last_rank {
                    for kind in PROMOTIONS {
                        visit(promotion(to.step(-files, back), to, kind));
                    }
                }
            }
        }
    }

    /// The pawns that may capture en passant. Two pieces leave a rank, so it is simply played out.
    #[inline(always)]
    pub(crate) fn en_passant_capturers(&self, target: Square) -> Squares {
        let (us, target) = (self.side, Squares::of(target));
        let victim = attacks::ahead(!us, target);
        let mut capturers = attacks::beside(victim) & self.board.pieces(us, PAWN);
        for from in capturers {
            let occupied = self.board.occupied() ^ Squares::of(from) ^ victim ^ target;
            if !attacks::attackers(&self.board, !us, self.king(us), occupied).is_empty() {
                capturers ^= Squares::of(from);
            }
        }
        capturers
    }

    /// Our pieces that alone shield our king from a slider.
    #[inline(always)]
    fn pinned(&self, king: Square) -> Squares {
        let mut pinned = Squares::EMPTY;
        for slider in attacks::sliders(&self.board, !self.side, king, self.board.side(!self.side)) {
            let shields = attacks::between(king, slider) & self.board.occupied();
            if shields.rest().is_empty() {
                pinned |= shields;
            }
        }
        pinned
    }

    #[inline(always)]
    fn is_safe_for_king(&self, square: Square) -> bool {
        let occupied = self.board.occupied() ^ self.board.pieces(self.side, KING);
        attacks::attackers(&self.board, !self.side, square, occupied).is_empty()
    }

    /// Whether any move at all is legal, without generating the others unless it is special.
    #[inline(always)]
    pub(crate) fn allows(&self, mv: Move) -> bool {
        let (us, board, from, to) = (self.side, &self.board, mv.from(), Squares::of(mv.to()));
        let Some(piece) = board[from].filter(|piece| piece.side() == us) else { return false };
        if mv.tag() != tag::PLAIN {
            return self.legal_moves().contains(&mv);
        }
        let reach = if piece.kind() == PAWN {
            let step = attacks::ahead(us, Squares::of(from)) & !board.occupied();
            let double_step = attacks::ahead(us, step) & attacks::rank(us, 3) & !board.occupied();
            let captures = attacks::pawns(us, Squares::of(from)) & board.side(!us);
            (step | double_step | captures) & !attacks::rank(us, 7)
        } else {
            attacks::of(us, piece.kind(), from, board.occupied()) & !board.side(us)
        };
        let king = if piece.kind() == KING { mv.to() } else { self.king(us) };
        let occupied = (board.occupied() ^ Squares::of(from)) | to;
        reach.meets(to) && !attacks::attackers(board, !us, king, occupied).meets(!to)
    }
}

const PROMOTIONS: [Kind; 4] = [QUEEN, KNIGHT, ROOK, BISHOP];

#[inline(always)]
fn promotion(from: Square, to: Square, kind: Kind) -> Move {
    Move::tagged(from, to, kind.index() as u8)
}
