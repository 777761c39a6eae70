//! The laboratory: suites, matches, studies and annotation, all run by the very search that plays.

pub mod analysis;
pub mod annotation;
pub mod blunders;
pub mod climb;
mod diagram;
mod html;
pub mod matches;
#[doc(hidden)]
pub mod play;
mod provenance;
mod resampling;
pub mod solving;
mod state;
pub mod study;
pub mod suite;
#[doc(hidden)]
pub mod table;
pub mod tuning;

/// Self-play and training, from the crate `liangyi-train`.
pub mod learning {
    pub use liangyi_train::{Course, Harvest, Loss, SelfPlay, Shape, ShardError, Training};
}

pub use liangyi_engine::Assignment;
use liangyi_train::experiment::{parallel, plot, text};
pub use liangyi_train::{LabError, Setup};
