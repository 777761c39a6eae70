//! Xiangqi's part in its endgame tables. An attacker is a rook, horse, cannon or pawn, a guard is
//! an advisor or elephant, and a side with an attacker is armed.

use std::sync::Arc;

use liangyi_core::tablebase::{
    Collection, Material, Precision, Retrograde, Source, Symmetry, Tablebase,
};
use liangyi_core::{Kind, Piece, Side, Square};

use crate::notation::most_of;
use crate::position::is_in_check;
use crate::{ADVISOR, Board, CANNON, ELEPHANT, HORSE, KING, PAWN, ROOK, Squares, Xiangqi, attacks};

/// Those whose moves change a result least come last, which makes a table compress best.
const ATTACKERS: [Kind; 4] = [PAWN, CANNON, HORSE, ROOK];
const GUARDS: [&str; 9] = ["", "A", "B", "AA", "AB", "BB", "AAB", "ABB", "AABB"];
/// The attacking sides of the built-in tables, each against any guards.
const BUILT_IN: [&str; 12] = ["R", "N", "C", "P", "RA", "NA", "CA", "CB", "CAB", "NP", "CP", "PP"];

fn is_armed(material: Material, side: Side) -> bool {
    ATTACKERS.iter().any(|&kind| material.count(side, kind) > 0)
}

fn against_any_guards(attackers: impl Iterator<Item = String>) -> Vec<Material> {
    let names =
        attackers.flat_map(|attackers| GUARDS.map(|guards| format!("K{attackers}vK{guards}")));
    names.filter_map(|name| Material::parse::<Xiangqi>(&name).ok()).collect()
}

impl Retrograde for Xiangqi {
    const LETTERS: &'static str = "KRNCPAB";

    fn objection_to(material: Material) -> Option<&'static str> {
        let is_over =
            |kind: Kind| Side::BOTH.iter().any(|&side| material.count(side, kind) > most_of(kind));
        Kind::all().any(is_over).then_some("a side has more of a piece than the game allows")
    }

    #[inline]
    fn needs_no_table(material: Material) -> bool {
        !is_armed(material, Side::First) && !is_armed(material, Side::Second)
    }

    /// With both sides armed, one may be holding on only by perpetual check or chase.
    #[inline]
    fn draws_are_proved(material: Material) -> bool {
        !is_armed(material, Side::First) || !is_armed(material, Side::Second)
    }

    /// A king and its guards have few placements together. A lone pawn joins the first group, so
    /// that fewer of its placements are their own mirror image.
    fn groups(material: Material) -> Vec<Vec<Piece>> {
        let mut groups =
            Side::BOTH.map(|side| material.pieces(side, &[KING, ADVISOR, ELEPHANT])).to_vec();
        groups.extend(
            ATTACKERS
                .iter()
                .flat_map(|&kind| Side::BOTH.map(|side| material.pieces(side, &[kind]))),
        );
        groups.retain(|group| !group.is_empty());
        if material.count(Side::First, PAWN) == 1 && groups.len() > 3 {
            let pawn = groups.remove(2);
            groups[0].splice(..0, pawn);
        }
        groups
    }

    fn symmetries(_: Material) -> &'static [Symmetry] {
        &Symmetry::MIRROR
    }

    #[inline(always)]
    fn board_mut(&mut self) -> &mut Board {
        &mut self.board
    }

    fn without_history(&self) -> Self {
        Self::new(self.board.clone(), self.side, 0, 0)
    }

    #[inline(always)]
    fn begin(&mut self, side_to_move: Side, _: bool) -> bool {
        self.side = side_to_move;
        self.now.in_check = is_in_check(&self.board, side_to_move);
        !is_in_check(&self.board, !side_to_move)
    }

    #[inline(always)]
    fn unmoves(piece: Piece, square: Square, occupied: Squares) -> Squares {
        // When it does not capture, a cannon moves as a rook does.
        let kind = if piece.kind() == CANNON { ROOK } else { piece.kind() };
        attacks::sources(piece.side(), kind, square, occupied, !occupied)
    }

    fn named_sets() -> Vec<(&'static str, Vec<Material>)> {
        let with_guards = |attacker: char| GUARDS.map(|guards| format!("{attacker}{guards}"));
        vec![("one-attacker", against_any_guards("RNCP".chars().flat_map(with_guards)))]
    }

    fn built_in_materials() -> Vec<Material> {
        against_any_guards(BUILT_IN.into_iter().map(String::from))
    }

    /// A lone attacker's wins are few and often hard, so their distances are worth their room.
    fn built_in_precision(material: Material) -> Precision {
        let attackers = material.pieces(Side::First, &Kind::all().collect::<Vec<Kind>>()).len() - 1;
        if attackers == 1 { Precision::EXACT } else { Precision::RESULT }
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
