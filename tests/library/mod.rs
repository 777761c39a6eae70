//! The rules and the search, through the crates.

pub mod conformance;
mod evaluation;
mod exchange;
mod fen;
mod forfeits;
pub mod mainland;
pub mod mates;
mod network;
mod null_move;
mod rulings;
mod search;
mod tablebases;
mod threats;
