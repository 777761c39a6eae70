//! How the searches of an experiment are set up.

use std::sync::Arc;

use liangyi_core::search::{Limits, Signals};
use liangyi_engine::{Assignment, Options};

use crate::LabError;

/// What every search of an experiment has in common.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Setup {
    /// When a search ends. Unbounded stands for the experiment's own default.
    pub limits: Limits,
    /// The engine's options, in the order in which they are set.
    pub assignments: Vec<Assignment>,
    /// How many searches or games run at once; `None` is as many as the cores allow.
    pub jobs: Option<usize>,
    /// Stopping these ends an annotation or a study early, with the work that is finished.
    pub signals: Arc<Signals>,
}

impl Setup {
    /// The options after the assignments.
    pub fn options(&self) -> Result<Options, LabError> {
        Ok(Options::assigned(&self.assignments)?)
    }

    /// The same with other limits.
    #[doc(hidden)]
    pub fn limited(&self, limits: Limits) -> Self {
        Self { limits, ..self.clone() }
    }

    /// How many things to run at once, if each keeps so many `threads` busy.
    #[doc(hidden)]
    pub fn jobs(&self, threads: usize) -> usize {
        self.jobs
            .unwrap_or_else(|| {
                std::thread::available_parallelism().map_or(1, usize::from) / threads
            })
            .max(1)
    }

    #[doc(hidden)]
    pub fn limits_or(&self, default: Limits) -> Limits {
        if self.limits.is_unbounded() { default } else { self.limits }
    }
}
