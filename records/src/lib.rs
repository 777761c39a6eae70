//! The files that people keep, for either game: EPD, PGN and the move notation inside them.

pub mod epd;
pub mod files;
pub mod pgn;
mod position;
pub mod san;

pub use position::{GameKind, Playable, Position};
