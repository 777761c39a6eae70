//! The laboratory: suites, matches, studies and annotation, all run by the very search that plays.

pub mod analysis;
pub mod annotation;
pub mod blunders;
mod diagram;
mod html;
pub mod matches;
#[doc(hidden)]
pub mod play;
pub mod solving;
pub mod study;
pub mod suite;

/// Self-play and training, from the crate `liangyi-train`.
pub mod learning {
    pub use liangyi_train::{Course, Harvest, Loss, SelfPlay, Shape, ShardError, Training};
}

pub use liangyi_engine::Assignment;
use liangyi_train::experiment::{parallel, plot, text};
pub use liangyi_train::{LabError, Setup};
