//! Chess's part in its endgame tables.

use std::sync::Arc;

use liangyi_core::tablebase::{
    Collection, Material, Precision, Retrograde, Source, Symmetry, Tablebase,
};
use liangyi_core::{Game, Kind, Move, Piece, Side, Square};

use crate::attacks;
use crate::{BISHOP, Board, Chess, KING, KNIGHT, PAWN, QUEEN, ROOK, Squares, tag};

/// With no more than this, a side that has a pawn to capture en passant with has only the one.
const MOST_PIECES: usize = 4;
const OFFICERS: [Kind; 4] = [KNIGHT, BISHOP, ROOK, QUEEN];

fn total(material: Material, kind: Kind) -> usize {
    material.count(Side::First, kind) + material.count(Side::Second, kind)
}

/// Every material of so many men, some more than once.
fn with_men(men: usize) -> Vec<Material> {
    let both = |kind: Kind| Side::BOTH.map(|side| Piece::new(side, kind));
    if men == 2 {
        return vec![both(KING).into_iter().fold(Material::default(), Material::with)];
    }
    let pieces = [PAWN].into_iter().chain(OFFICERS).flat_map(both);
    pieces
        .flat_map(|piece| with_men(men - 1).into_iter().map(move |fewer| fewer.with(piece)))
        .collect()
}

impl Retrograde for Chess {
    const LETTERS: &'static str = "KQRBNP";

    fn objection_to(material: Material) -> Option<&'static str> {
        (material.piece_count() > MOST_PIECES)
            .then_some("they go up to four men, and Syzygy's further")
    }

    #[inline]
    fn needs_no_table(material: Material) -> bool {
        [PAWN, ROOK, QUEEN].iter().all(|&kind| total(material, kind) == 0)
            && total(material, KNIGHT) + total(material, BISHOP) <= 1
    }

    #[inline]
    fn draws_are_proved(_: Material) -> bool {
        true
    }

    fn successors(material: Material) -> Vec<Material> {
        let pawns = Side::BOTH.into_iter().flat_map(|side| material.pieces(side, &[PAWN]));
        let promotions = pawns.flat_map(|pawn| {
            OFFICERS.map(|kind| material.without(pawn).with(Piece::new(pawn.side(), kind)))
        });
        material.captures::<Self>().chain(promotions).collect()
    }

    fn groups(material: Material) -> Vec<Vec<Piece>> {
        let kings = Side::BOTH.map(|side| Piece::new(side, KING)).to_vec();
        let kinds = [PAWN].into_iter().chain(OFFICERS);
        let others = kinds.flat_map(|kind| Side::BOTH.map(|side| material.pieces(side, &[kind])));
        [kings].into_iter().chain(others).filter(|group| !group.is_empty()).collect()
    }

    fn symmetries(material: Material) -> &'static [Symmetry] {
        if total(material, PAWN) > 0 { &Symmetry::MIRROR } else { &Symmetry::SQUARE }
    }

    fn has_rights(material: Material) -> bool {
        Side::BOTH.iter().all(|&side| material.count(side, PAWN) > 0)
    }

    #[inline(always)]
    fn right(&self) -> Option<bool> {
        self.now.castling.is_empty().then_some(self.now.en_passant.is_some())
    }

    #[inline(always)]
    fn board_mut(&mut self) -> &mut Board {
        &mut self.board
    }

    fn without_history(&self) -> Self {
        Self::new(self.board.clone(), self.side, self.now.castling, self.now.en_passant, 0, 0)
    }

    #[inline(always)]
    fn begin(&mut self, side_to_move: Side, has_right: bool) -> bool {
        let (board, them) = (&self.board, !side_to_move);
        let passed =
            attacks::ahead(side_to_move, board.pieces(them, PAWN)) & attacks::rank(them, 2);
        let is_clear = !(passed | attacks::ahead(side_to_move, passed)).meets(board.occupied());
        if !attacks::attackers(board, side_to_move, self.king(them), board.occupied()).is_empty() {
            return false;
        }
        (self.side, self.now.castling) = (side_to_move, Squares::EMPTY);
        self.now.en_passant = passed.into_iter().next().filter(|_| has_right && is_clear);
        self.begin_turn();
        self.now.en_passant.is_some() == has_right
    }

    #[inline(always)]
    fn changes_material(&self, mv: Move) -> bool {
        mv.tag() != tag::PLAIN || self.mailbox()[mv.to()].is_some()
    }

    #[inline(always)]
    fn unmoves(piece: Piece, square: Square, occupied: Squares) -> Squares {
        let side = piece.side();
        if piece.kind() != PAWN {
            return attacks::of(side, piece.kind(), square, occupied) & !occupied;
        }
        let single = attacks::ahead(!side, Squares::of(square)) & !occupied;
        single | (attacks::ahead(!side, single) & attacks::rank(side, 1) & !occupied)
    }

    #[inline(always)]
    fn gives_right(piece: Piece, from: Square, to: Square) -> bool {
        piece.kind() == PAWN && from.rank().abs_diff(to.rank()) == 2
    }

    fn named_sets() -> Vec<(&'static str, Vec<Material>)> {
        vec![("three-men", with_men(3)), ("four-men", with_men(4))]
    }

    fn built_in_materials() -> Vec<Material> {
        with_men(4)
    }

    /// The search wins the others by itself.
    fn built_in_precision(material: Material) -> Precision {
        match material.name::<Self>().as_str() {
            "KQvK" | "KRvK" | "KPvK" => Precision::EXACT,
            "KBNvK" | "KQvKR" => Precision(3),
            _ => Precision::RESULT,
        }
    }

    fn built_in_pack() -> &'static [u8] {
        liangyi_core::large_file!(Self, "endings.pack", "../models/endings.pack")
    }

    #[inline(never)]
    fn tablebase(
        sources: Vec<(Material, Source)>,
        cache_megabytes: usize,
    ) -> Arc<dyn Tablebase<Self>> {
        Arc::new(Collection::new(sources, cache_megabytes))
    }
}
