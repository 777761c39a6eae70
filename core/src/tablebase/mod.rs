//! Endgame tablebases of our own: distance to mate (DTM), by retrograde analysis, for any game.
//!
//! A game's [`Retrograde`] says how to number its positions and how to take a move back.
//! `indexing.rs` numbers them, `generator.rs` solves them, `codec.rs` and `file.rs` store them,
//! `collection.rs` looks them up, and `play.rs` tells the search what that means in a game.

mod cache;
mod codec;
mod collection;
mod file;
mod generator;
mod indexing;
mod material;
mod play;
mod range_coder;
mod value;

use std::sync::Arc;

pub use collection::{Collection, Tablebase};
pub use file::{Counts, Header, MAGIC, Source, Storage, TableFault, split_pack};
pub use generator::{Work, memory_needed};
pub use indexing::{Symmetry, homes, index_count};
pub use material::{Material, MaterialError};
pub use value::{Precision, Value};

use crate::bitboard::Bitboard;
use crate::network::Inputs;
use crate::{Board, Move, Notation, Piece, Side, Square};

/// What a game supplies for its tables to be made and probed.
pub trait Retrograde: Notation + Inputs {
    /// The pieces' letters in the order in which a material is written, which is from the strongest.
    const LETTERS: &'static str;

    /// Why there can be no table of this material, if there cannot.
    fn objection_to(material: Material) -> Option<&'static str>;

    /// Whether it is a draw wherever the pieces stand.
    fn needs_no_table(material: Material) -> bool;

    /// Whether a position that neither side can mate from is a draw. It may not be, if the rules
    /// punish some ways of repeating.
    fn draws_are_proved(material: Material) -> bool;

    /// The materials that one capture or promotion leads to.
    fn successors(material: Material) -> Vec<Material> {
        material.captures::<Self>().collect()
    }

    /// The pieces, in groups that are each one digit of an index, the last changing fastest. Like
    /// pieces share a group. The first group's placement decides how a position is reflected, and
    /// may be left as it is by one reflection at most.
    fn groups(material: Material) -> Vec<Vec<Piece>>;

    /// The reflections that change no result, the identity first.
    fn symmetries(material: Material) -> &'static [Symmetry];

    /// Whether a placement can come with or without a right that the last move gave: en passant.
    fn has_rights(_material: Material) -> bool {
        false
    }

    /// Whether the position has that right; `None` if it has one that no table knows of.
    fn right(&self) -> Option<bool> {
        Some(false)
    }

    /// The board, to be rearranged. The position is then of no use until [`begin`](Self::begin).
    fn board_mut(&mut self) -> &mut Board<Self::Layout>;

    /// A copy that is cheap to make however long the game has been.
    #[must_use]
    fn without_history(&self) -> Self;

    /// Starts a game from the pieces as they stand, and gives whether the position is legal.
    fn begin(&mut self, side_to_move: Side, has_right: bool) -> bool;

    /// Whether the legal move `mv` leads to another table.
    #[inline(always)]
    fn changes_material(&self, mv: Move) -> bool {
        self.gain(mv) > 0
    }

    /// The moves backwards: where a piece could have come from with no capture or promotion. The
    /// move need not have been legal.
    fn unmoves(
        piece: Piece,
        square: Square,
        occupied: Bitboard<Self::Layout>,
    ) -> Bitboard<Self::Layout>;

    /// Whether such a move may give the right.
    #[inline(always)]
    fn gives_right(_piece: Piece, _from: Square, _to: Square) -> bool {
        false
    }

    /// The materials that a name such as `one-attacker` stands for.
    fn named_sets() -> Vec<(&'static str, Vec<Material>)>;

    /// The materials whose tables are built in, with all that they lead to.
    fn built_in_materials() -> Vec<Material>;

    /// How finely a built-in table keeps its distances.
    fn built_in_precision(material: Material) -> Precision;

    /// The built-in tables' files, end to end.
    fn built_in_pack() -> &'static [u8];

    /// `Arc::new(Collection::new(..))`, so that all the code for tables is compiled in the game's crate.
    fn tablebase(
        sources: Vec<(Material, Source)>,
        cache_megabytes: usize,
    ) -> Arc<dyn Tablebase<Self>>;
}
