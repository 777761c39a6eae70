//! Learning an evaluation from the engine's own games: [`SelfPlay`] makes the data, and a
//! [`Training`] fits a network or the linear evaluation to it.

mod batch;
mod calibration;
mod checkpoint;
mod corpus;
mod dataset;
mod endings;
#[doc(hidden)]
pub mod experiment;
#[cfg(test)]
mod gradient_tests;
mod labels;
#[doc(hidden)]
pub mod linear;
mod network;
mod odds;
mod optimiser;
mod sample;
mod selfplay;
mod shard;
mod slab;
mod training;

#[doc(inline)]
pub use experiment::{LabError, Setup};
pub use odds::OddsSample;
pub use optimiser::Loss;
pub use selfplay::{Harvest, SelfPlay};
pub use shard::ShardError;
pub use training::{Course, Shape, Training};
