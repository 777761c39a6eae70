//! Learning an evaluation from the engine's own games: [`SelfPlay`] makes the data, and a
//! [`Training`] fits a network or the linear evaluation to it.

mod calibration;
mod checkpoint;
mod corpus;
mod descent;
#[cfg(test)]
mod gradient_tests;
pub(crate) mod linear;
mod network;
mod sample;
mod selfplay;
mod shard;
mod train;

pub use selfplay::{Harvest, SelfPlay};
pub use shard::ShardError;
pub use train::{Course, Loss, Shape, Training};
