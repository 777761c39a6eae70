//! The laboratory: suites, matches and studies, all run by the very search that plays.

pub mod analysis;
mod error;
pub mod learning;
pub mod matches;
mod parallel;
mod plot;
mod setup;
pub mod study;
pub mod suite;

pub use error::LabError;
pub use setup::{Assignment, Setup};
