//! Legal moves. Only the few that could affect the safety of the king are tested one by one.

use liangyi_core::{Kind, Move, MoveClass, Square};

use crate::{
    ADVISOR, CANNON, ELEPHANT, HORSE, KING, PAWN, ROOK, Squares, Xiangqi, attacks, geometry,
};

/// What the safety of its king asks of a side's moves.
struct Constraints {
    /// The moves of these pieces have to be tested.
    suspects: Squares,
    /// The other pieces may go to any of these squares, and to no other.
    safe: Squares,
    /// In check, the only squares where a piece that is no screen can help.
    remedies: Squares,
    /// In check, the screens: they can help by leaving.
    screens: Squares,
}

impl Xiangqi {
    #[inline(always)]
    pub(crate) fn generate_moves(&self, class: MoveClass, mut visit: impl FnMut(Move)) {
        let (us, board) = (self.side, &self.board);
        let wanted = match class {
            MoveClass::Noisy => board.side(!us),
            MoveClass::Quiet => !board.occupied(),
            MoveClass::All => !board.side(us),
        };
        let Constraints { suspects, safe, remedies, screens } = self.constraints();

        // One call for each kind, so that each is compiled for its own way of moving.
        self.untested_moves(ROOK, !suspects, wanted & safe, &mut visit);
        self.untested_moves(CANNON, !suspects, wanted & safe, &mut visit);
        self.untested_moves(HORSE, !suspects, wanted & safe, &mut visit);
        if wanted.meets(geometry::guarded(us)) {
            self.untested_moves(ELEPHANT, !suspects, wanted & safe, &mut visit);
            self.untested_moves(ADVISOR, !suspects, wanted & safe, &mut visit);
        }
        for (targets, files, ranks) in
            attacks::pawn_advances(us, board.pieces(us, PAWN) & !suspects)
        {
            for to in targets & wanted & safe {
                visit(Move::new(to.step(-files, -ranks), to));
            }
        }

        let king = self.king(us);
        self.tested_moves(king, attacks::of(board, us, KING, king) & wanted, &mut visit);
        for from in suspects & board.side(us) & !Squares::of(king) {
            let reach = attacks::moves(board, us, board.occupant(from).kind(), from) & wanted;
            self.tested_moves(
                from,
                if screens.contains(from) { reach } else { reach & remedies },
                &mut visit,
            );
        }
    }

    #[inline(always)]
    fn untested_moves(
        &self,
        kind: Kind,
        among: Squares,
        targets: Squares,
        visit: &mut impl FnMut(Move),
    ) {
        for from in self.board.pieces(self.side, kind) & among {
            for to in attacks::moves(&self.board, self.side, kind, from) & targets {
                visit(Move::new(from, to));
            }
        }
    }

    #[inline(always)]
    fn tested_moves(&self, from: Square, targets: Squares, visit: &mut impl FnMut(Move)) {
        for to in targets {
            if attacks::checkers_after(&self.board, self.side, from, to).is_empty() {
                visit(Move::new(from, to));
            }
        }
    }

    #[inline(always)]
    fn constraints(&self) -> Constraints {
        let (them, board, king) = (!self.side, &self.board, self.king(self.side));
        let all = !Squares::EMPTY;
        if self.now.in_check {
            let checker = attacks::checkers(board, them, king, board.occupied()).first();
            let path = if geometry::cross(king).contains(checker) {
                geometry::between(king, checker)
            } else {
                Squares::of(attacks::leg(checker, king))
            };
            return Constraints {
                suspects: all,
                safe: all,
                remedies: path | Squares::of(checker),
                screens: path,
            };
        }

        let mut constraints =
            Constraints { suspects: Squares::EMPTY, safe: all, remedies: all, screens: all };
        let cannons = board.pieces(them, CANNON);
        for slider in
            geometry::cross(king) & (cannons | board.pieces(them, ROOK) | board.pieces(them, KING))
        {
            let path = geometry::between(king, slider);
            let shields = path & board.occupied();
            // A rook checks when its one shield leaves, a cannon when one of two does...
            if shields.len() == 1 + i32::from(cannons.contains(slider)) {
                constraints.suspects |= shields;
            }
            // ...or when it is given its first.
            if shields.is_empty() {
                constraints.safe &= !path;
            }
        }
        for horse in attacks::horse_reach(king) & board.pieces(them, HORSE) {
            constraints.suspects |= Squares::of(attacks::leg(horse, king));
        }
        constraints
    }

    /// Whether any move at all is legal, without generating the others.
    #[inline(always)]
    pub(crate) fn allows(&self, mv: Move) -> bool {
        let (us, board) = (self.side, &self.board);
        let Some(piece) = board[mv.from()].filter(|piece| piece.side() == us) else { return false };
        mv.tag() == 0
            && (attacks::moves(board, us, piece.kind(), mv.from()) & !board.side(us))
                .contains(mv.to())
            && attacks::checkers_after(board, us, mv.from(), mv.to()).is_empty()
    }
}
