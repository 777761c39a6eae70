//! What the linear evaluation counts in chess.

use liangyi_core::linear::{FULL_CHANCES, Features, Weight};
use liangyi_core::{Game, Kind, Side, Square};

use crate::weights::{self, *};
use crate::{BISHOP, BLACK, Chess, KING, KNIGHT, PAWN, QUEEN, ROOK, Squares, WHITE, attacks};

impl Features for Chess {
    const PHASES: [i32; Kind::COUNT] = [0, 1, 1, 2, 4, 0, 0, 0];
    const OPENING_PHASE: i32 = 24;
    const MATERIAL: [Weight; Kind::COUNT] = weights::MATERIAL;
    const TERMS: &'static [Weight] = weights::WEIGHTS;

    fn placement(kind: Kind, file: usize, rank: usize) -> Weight {
        weights::placement(kind, file, rank)
    }

    #[inline(always)]
    fn count_terms(&self, mut count: impl FnMut(Side, usize, i32)) {
        count(self.side, TEMPO, 1);
        let white = self.survey(
            WHITE,
            #[inline(always)]
            |term, times| count(WHITE, term, times),
        );
        let black = self.survey(
            BLACK,
            #[inline(always)]
            |term, times| count(BLACK, term, times),
        );
        self.count_side(
            WHITE,
            &white,
            &black,
            #[inline(always)]
            |term, times| count(WHITE, term, times),
        );
        self.count_side(
            BLACK,
            &black,
            &white,
            #[inline(always)]
            |term, times| count(BLACK, term, times),
        );
    }

    #[inline(always)]
    fn winning_chances(&self, leader: Side) -> i32 {
        let pawns = self.board.count(leader, PAWN);
        if pawns == 0 {
            let (ours, theirs) = (self.force(leader), self.force(!leader));
            let only_knights = ours == 3 * self.board.count(leader, KNIGHT) && ours <= 6;
            return match (only_knights || ours <= 3, ours - theirs <= 3) {
                (true, _) => 0,
                (_, true) => FULL_CHANCES / 4,
                _ => FULL_CHANCES,
            };
        }
        let bishops = self.board.kind(BISHOP);
        let are_opposite = Side::BOTH.map(|side| self.force(side)) == [3, 3]
            && (bishops & attacks::DARK_SQUARES).len() == 1
            && bishops.len() == 2;
        if are_opposite {
            FULL_CHANCES / 2
        } else {
            (FULL_CHANCES * (5 + pawns) / 8).min(FULL_CHANCES)
        }
    }
}

/// The squares that one side attacks, by [`Kind::index`] and in all.
struct Reach {
    by_kind: [Squares; 5],
    all: Squares,
    /// How hard its pieces press on the enemy king.
    pressure: i32,
}

impl Chess {
    /// A side's pieces, in pawns.
    #[inline(always)]
    fn force(&self, side: Side) -> i32 {
        let count = |kind: Kind| self.board.count(side, kind);
        3 * (count(KNIGHT) + count(BISHOP)) + 5 * count(ROOK) + 9 * count(QUEEN)
    }

    /// Finds what a side attacks, and counts its mobility on the way.
    #[inline(always)]
    fn survey(&self, us: Side, mut count: impl FnMut(usize, i32)) -> Reach {
        let mut reach =
            Reach { by_kind: [Squares::EMPTY; 5], all: attacks::king(self.king(us)), pressure: 0 };
        reach.by_kind[PAWN.index()] = attacks::pawns(us, self.board.pieces(us, PAWN));
        reach.all |= reach.by_kind[PAWN.index()];
        self.survey_kind(us, KNIGHT, &mut reach, |squares| count(KNIGHT_MOBILITY + squares, 1));
        self.survey_kind(us, BISHOP, &mut reach, |squares| count(BISHOP_MOBILITY + squares / 2, 1));
        self.survey_kind(us, ROOK, &mut reach, |squares| count(ROOK_MOBILITY + squares / 2, 1));
        self.survey_kind(us, QUEEN, &mut reach, |squares| count(QUEEN_MOBILITY + squares / 4, 1));
        reach
    }

    #[inline(always)]
    fn survey_kind(
        &self,
        us: Side,
        kind: Kind,
        reach: &mut Reach,
        mut count_mobility: impl FnMut(usize),
    ) {
        let board = &self.board;
        let stuck_pawns =
            board.pieces(us, PAWN) & (attacks::ahead(!us, board.occupied()) | attacks::rank(us, 1));
        let roomy =
            !(attacks::pawns(!us, board.pieces(!us, PAWN)) | stuck_pawns | board.pieces(us, KING));
        let king_ring = attacks::king(self.king(!us));
        let king_zone = king_ring | attacks::ahead(!us, king_ring);
        // Pieces work through their own queen, and through their own kind.
        let solid = board.occupied() & !(board.pieces(us, QUEEN) | board.pieces(us, kind));
        for square in board.pieces(us, kind) {
            let attacked = attacks::of(us, kind, square, solid);
            reach.by_kind[kind.index()] |= attacked;
            reach.all |= attacked;
            reach.pressure += (attacked & king_ring).len() + i32::from(attacked.meets(king_zone));
            count_mobility((attacked & roomy).len() as usize);
        }
    }

    #[inline(always)]
    fn count_pieces(&self, us: Side, reach: &Reach, count: &mut impl FnMut(usize, i32)) {
        let board = &self.board;
        let (our_pawns, their_pawns) = (board.pieces(us, PAWN), board.pieces(!us, PAWN));
        let bishops = board.pieces(us, BISHOP);
        let (dark, light) = (attacks::DARK_SQUARES, !attacks::DARK_SQUARES);
        count(BISHOP_PAIR, i32::from(bishops.meets(dark) && bishops.meets(light)));
        for colour in [dark, light] {
            count(BISHOP_HEMMED_IN, (bishops & colour).len() * (our_pawns & colour).len());
        }
        let far_half = attacks::rank(us, 3) | attacks::rank(us, 4) | attacks::rank(us, 5);
        let outposts = far_half
            & reach.by_kind[PAWN.index()]
            & !attacks::beside(attacks::all_ahead(!us, their_pawns));
        count(OUTPOST, (board.pieces(us, KNIGHT) & outposts).len());
        let unblocked_rooks = board.pieces(us, ROOK) & !whole_files(our_pawns);
        count(ROOK_FILE, (unblocked_rooks & whole_files(their_pawns)).len());
        count(ROOK_FILE + 1, (unblocked_rooks & !whole_files(their_pawns)).len());
    }

    #[inline(always)]
    fn count_side(
        &self,
        us: Side,
        ours: &Reach,
        theirs: &Reach,
        mut count: impl FnMut(usize, i32),
    ) {
        self.count_pieces(us, ours, &mut count);
        self.count_pawns(us, ours, theirs, &mut count);
        self.count_king_safety(us, ours, theirs, &mut count);

        let enemy = |kind: Kind| self.board.pieces(!us, kind);
        let by = |kind: Kind| ours.by_kind[kind.index()];
        count(PAWN_THREAT, (by(PAWN) & self.board.side(!us) & !enemy(PAWN)).len());
        let by_lesser =
            ((by(KNIGHT) | by(BISHOP)) & (enemy(ROOK) | enemy(QUEEN))) | (by(ROOK) & enemy(QUEEN));
        count(PIECE_THREAT, by_lesser.len());
        count(HANGING, (ours.all & self.board.side(!us) & !theirs.all).len());
        if self.board.side(!us).rest().is_empty() && self.board.pieces(us, PAWN).is_empty() {
            count(MOPPING_UP, self.mopping_up(us));
        }
    }

    #[inline(always)]
    fn count_pawns(
        &self,
        us: Side,
        ours: &Reach,
        theirs: &Reach,
        count: &mut impl FnMut(usize, i32),
    ) {
        let pawns = self.board.pieces(us, PAWN);
        let behind_own = attacks::all_ahead(!us, pawns);
        count(DOUBLED_PAWN, (pawns & behind_own).len());
        count(ISOLATED_PAWN, (pawns & !attacks::beside(whole_files(pawns))).len());
        count(GUARDED_PAWN, (pawns & ours.by_kind[PAWN.index()]).len());
        count(PAWN_ABREAST, (pawns & attacks::beside(pawns)).len());

        let opposed = attacks::all_ahead(!us, self.board.pieces(!us, PAWN));
        for pawn in pawns & !(opposed | attacks::beside(opposed) | behind_own) {
            let rank = us.own_rank(pawn.rank(), Self::RANKS);
            let (stop, advance) = (pawn.step(0, us.forward()), i32::from(rank.saturating_sub(2)));
            let is_free = !(self.board.occupied() | (theirs.all & !ours.all)).contains(stop);
            count(PASSED_PAWN + usize::from(rank), 1);
            count(PASSER_FREE, advance * i32::from(is_free));
            count(PASSER_OWN_KING, advance * i32::from(self.king(us).distance(stop).min(5)));
            count(PASSER_ENEMY_KING, advance * i32::from(self.king(!us).distance(stop).min(5)));
        }
    }

    #[inline(always)]
    fn count_king_safety(
        &self,
        us: Side,
        ours: &Reach,
        theirs: &Reach,
        count: &mut impl FnMut(usize, i32),
    ) {
        let (pawns, king) = (self.board.pieces(us, PAWN), self.king(us));
        let centre = Squares::of(Square::new(king.file().clamp(1, 6), king.rank()));
        let abreast = centre | attacks::beside(centre);
        let front = attacks::ahead(us, abreast);
        count(SHELTER, (pawns & (front | abreast)).len());
        count(SHELTER + 1, (pawns & attacks::ahead(us, front)).len());
        count(OPEN_KING, (abreast & !(pawns | attacks::all_ahead(!us, pawns))).len());

        // Without a queen an attack seldom mates.
        let has_queen = !self.board.pieces(us, QUEEN).is_empty();
        count(
            KING_ATTACK
                + (if has_queen { ours.pressure } else { ours.pressure / 2 }).min(15) as usize,
            1,
        );
        let (target, occupied) = (self.king(!us), self.board.occupied());
        let (diagonal, straight) =
            (attacks::bishop(target, occupied), attacks::rook(target, occupied));
        let safe = !(theirs.all | self.board.side(us));
        let checks = [attacks::knight(target), diagonal, straight, diagonal | straight];
        for (index, squares) in checks.into_iter().enumerate() {
            count(
                SAFE_CHECK + index,
                i32::from(safe.meets(squares & ours.by_kind[KNIGHT.index() + index])),
            );
        }
    }

    /// A bishop and a knight mate only in a corner of the bishop's colour.
    #[inline(always)]
    fn mopping_up(&self, us: Side) -> i32 {
        let (king, bishops) = (self.king(!us), self.board.pieces(us, BISHOP));
        let file = if bishops.meets(attacks::DARK_SQUARES) { 7 - king.file() } else { king.file() };
        let towards_corner = if bishops.len() == 1 { 3 * file.abs_diff(king.rank()) } else { 0 };
        i32::from(7 - self.king(us).distance(king) + towards_corner)
    }
}

/// Every square on a file that holds one of `squares`.
#[inline(always)]
fn whole_files(squares: Squares) -> Squares {
    squares | attacks::all_ahead(WHITE, squares) | attacks::all_ahead(BLACK, squares)
}
