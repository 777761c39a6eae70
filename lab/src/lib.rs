//! The laboratory: suites, matches, studies, annotation and training, all run by the very search that plays.

pub mod analysis;
pub mod annotation;
pub mod blunders;
mod diagram;
mod error;
mod html;
pub mod learning;
pub mod matches;
mod parallel;
#[doc(hidden)]
pub mod play;
mod plot;
mod setup;
pub mod study;
pub mod suite;
mod text;

pub use error::LabError;
pub use setup::{Assignment, Setup};
