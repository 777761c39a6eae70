//! Xiangqi, with the rules on perpetual check and chase.
//!
//! ```
//! use liangyi_core::{Notation, perft};
//! use liangyi_xiangqi::Xiangqi;
//!
//! assert_eq!(perft(&Xiangqi::start(), 3), 79_666);
//! ```
//!
//! The code says king, rook and pawn for general, chariot and soldier, as FEN does.

mod attacks;
mod chase;
mod evaluation;
mod geometry;
mod inputs;
mod margins;
mod models;
mod movegen;
mod notation;
mod position;
mod repetition;
mod retrograde;
mod rules;
mod see;
mod sight;
mod threats;
mod weights;

use liangyi_core::Kind;
pub use position::Xiangqi;
pub use repetition::{Ground, Label, LabelledMove, Ruling};
pub use rules::{RuleSet, Rules};

const PAWN: Kind = Kind::new(0);
const ADVISOR: Kind = Kind::new(1);
const ELEPHANT: Kind = Kind::new(2);
const HORSE: Kind = Kind::new(3);
const CANNON: Kind = Kind::new(4);
const ROOK: Kind = Kind::new(5);
const KING: Kind = Kind::new(6);

type Board = liangyi_core::Board<geometry::TwoBanks>;
type Squares = liangyi_core::bitboard::Bitboard<geometry::TwoBanks>;
