//! What every game shares: the 256-square mailbox, the [`Game`] trait and one [`search`].
//!
//! This crate names no game and does no I/O. A game implements [`Game`] to be searched and
//! [`Notation`] to be read and written, and brings an [`Evaluator`].
//!
//! What is documented here keeps working in later releases. Hidden items and the `tuning` feature
//! serve Liangyi's own crates, and may change in any.

pub mod bitboard;
mod board;
#[cfg(feature = "conformance")]
pub mod conformance;
mod cpu;
mod endgames;
mod evaluator;
pub mod fen;
mod game;
pub mod linear;
pub mod model;
mod moves;
#[doc(hidden)]
pub mod network;
mod notation;
mod perft;
mod piece;
mod score;
pub mod search;
mod see;
pub mod solver;
mod square;
#[doc(hidden)]
pub mod supplied;
#[doc(hidden)]
pub mod tablebase;
mod verdict;
pub mod zobrist;

pub use board::{Board, Mailbox};
#[doc(hidden)]
pub use cpu::{tuned, vectorised};
pub use endgames::{Endgames, Outlook};
#[doc(hidden)]
pub use endgames::{Knowledge, RankedMove};
pub use evaluator::Evaluator;
#[doc(hidden)]
pub use game::collect_moves;
pub use game::{Attacks, Game};
pub use moves::{Change, Move, MoveClass, MoveList};
#[doc(hidden)]
pub use notation::is_null_move;
pub use notation::{Coordinates, MAX_GAME_PLIES, MoveError, Notation};
pub use perft::{perft, perft_divided};
pub use piece::{Kind, Piece, Side};
pub use score::{Prospect, Score};
#[doc(hidden)]
pub use see::{KING_VALUE, StaticExchange};
pub use square::Square;
pub use verdict::{Reason, Verdict, repetition_span};
