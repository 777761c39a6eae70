//! Learning an evaluation from the engine's own games: [`SelfPlay`] makes the data, and a
//! [`Training`] fits a network or the linear evaluation to it.

mod calibration;
mod checkpoint;
mod corpus;
mod endings;
#[doc(hidden)]
pub mod experiment;
#[cfg(test)]
mod gradient_tests;
#[doc(hidden)]
pub mod linear;
mod network;
mod optimiser;
mod sample;
mod selfplay;
mod shard;
mod training;

#[doc(inline)]
pub use experiment::{LabError, Setup};
pub use optimiser::Loss;
pub use selfplay::{Harvest, SelfPlay};
pub use shard::ShardError;
pub use training::{Course, Shape, Training};
