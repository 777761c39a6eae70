//! Which pieces an ending has, and its name, such as `KRvKAABB`.

use thiserror::Error;

use super::Retrograde;
use super::indexing::MOST_PIECES;
use crate::{Kind, Piece, Side};

/// How many there are of each piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Material(u128);

/// Why a name is not that of a table.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("there is no {game} table '{name}': {reason}")]
pub struct MaterialError {
    name: String,
    game: &'static str,
    reason: &'static str,
}

impl Material {
    /// From the counts by [`Piece::index`].
    #[inline(always)]
    pub fn new(counts: [u8; Piece::COUNT]) -> Self {
        Self(u128::from_le_bytes(counts))
    }

    #[inline(always)]
    pub fn count(self, side: Side, kind: Kind) -> usize {
        self.0.to_le_bytes()[Piece::new(side, kind).index()].into()
    }

    pub fn piece_count(self) -> usize {
        self.0.to_le_bytes().into_iter().map(usize::from).sum()
    }

    /// A side's pieces of these kinds, each as often as it is there.
    pub fn pieces(self, side: Side, kinds: &[Kind]) -> Vec<Piece> {
        kinds
            .iter()
            .flat_map(|&kind| vec![Piece::new(side, kind); self.count(side, kind)])
            .collect()
    }

    #[must_use]
    pub fn with(self, piece: Piece) -> Self {
        Self(self.0 + (1 << (8 * piece.index())))
    }

    #[must_use]
    pub fn without(self, piece: Piece) -> Self {
        Self(self.0 - (1 << (8 * piece.index())))
    }

    /// With the sides exchanged.
    #[must_use]
    pub fn flipped(self) -> Self {
        let counts = self.0.to_le_bytes();
        Self::new(std::array::from_fn(|index| counts[index ^ 1]))
    }

    /// With the stronger side first, as its table has it.
    #[must_use]
    pub fn oriented<G: Retrograde>(self) -> Self {
        let force = |side: Side| kinds::<G>().map(move |kind| self.count(side, kind));
        if force(Side::First).ge(force(Side::Second)) { self } else { self.flipped() }
    }

    /// What is left after each possible capture.
    pub fn captures<G: Retrograde>(self) -> impl Iterator<Item = Self> {
        let victims =
            kinds::<G>().skip(1).flat_map(|kind| Side::BOTH.map(|side| Piece::new(side, kind)));
        victims
            .filter(move |piece| self.count(piece.side(), piece.kind()) > 0)
            .map(move |piece| self.without(piece))
    }

    /// These materials and all that they lead to, each after those that it needs.
    pub fn closure<G: Retrograde>(wanted: &[Self]) -> Vec<Self> {
        fn visit<G: Retrograde>(material: Material, order: &mut Vec<Material>) {
            let material = material.oriented::<G>();
            if !G::needs_no_table(material) && !order.contains(&material) {
                G::successors(material).into_iter().for_each(|next| visit::<G>(next, order));
                order.push(material);
            }
        }
        let mut order = Vec::new();
        wanted.iter().for_each(|&material| visit::<G>(material, &mut order));
        order
    }

    pub fn name<G: Retrograde>(self) -> String {
        let letters = |side: Side| -> String {
            let pieces = self.pieces(side, &kinds::<G>().collect::<Vec<Kind>>());
            pieces.into_iter().map(|piece| G::letter(piece).to_ascii_uppercase()).collect()
        };
        Side::BOTH.map(letters).join("v")
    }

    /// Reads `KRvKAABB`, `KR-KAABB` or `KRKAABB`, in any letter case and any order after each king.
    pub fn parse<G: Retrograde>(name: &str) -> Result<Self, MaterialError> {
        let refuse =
            |reason: &'static str| MaterialError { name: name.into(), game: G::NAME, reason };
        let letters = name.to_ascii_uppercase().replace(['V', '-'], "");
        let ["", first, second] = letters.split('K').collect::<Vec<&str>>()[..] else {
            return Err(refuse("expected each side's king and then its pieces, as in KRvKN"));
        };
        let mut material = Self::default();
        for (side, others) in Side::BOTH.into_iter().zip([first, second]) {
            for letter in ['K'].into_iter().chain(others.chars().take(32)) {
                let piece = G::piece_from_letter(letter)
                    .ok_or_else(|| refuse("a letter is not one of its pieces"))?;
                material = material.with(Piece::new(side, piece.kind()));
            }
        }
        if material.piece_count() > MOST_PIECES {
            return Err(refuse("it has over 16 pieces"));
        }
        G::objection_to(material).map_or(Ok(material), |reason| Err(refuse(reason)))
    }
}

/// The game's kinds of piece, the king first.
fn kinds<G: Retrograde>() -> impl Iterator<Item = Kind> {
    G::LETTERS.chars().filter_map(G::piece_from_letter).map(Piece::kind)
}
