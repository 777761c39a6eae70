//! Western chess, with Chess960 castling.
//!
//! ```
//! use liangyi_chess::Chess;
//! use liangyi_core::{Notation, perft};
//!
//! assert_eq!(perft(&Chess::start(), 3), 8_902);
//! ```

mod attacks;
mod castling;
mod evaluation;
mod inputs;
mod models;
mod movegen;
mod notation;
mod position;
mod retrograde;
mod see;
pub mod syzygy;
mod threats;
mod weights;

use liangyi_core::{Kind, Side};
pub use position::Chess;

const WHITE: Side = Side::First;
const BLACK: Side = Side::Second;

const PAWN: Kind = Kind::new(0);
const KNIGHT: Kind = Kind::new(1);
const BISHOP: Kind = Kind::new(2);
const ROOK: Kind = Kind::new(3);
const QUEEN: Kind = Kind::new(4);
const KING: Kind = Kind::new(5);

/// The tags of special moves. Those in between are promotions, and hold the index of the new kind.
mod tag {
    pub const PLAIN: u8 = 0;
    /// The king moves to its own rook.
    pub const CASTLING: u8 = 5;
    pub const EN_PASSANT: u8 = 6;
}

type Board = liangyi_core::Board<attacks::EightByEight>;
type Squares = liangyi_core::bitboard::Bitboard<attacks::EightByEight>;
