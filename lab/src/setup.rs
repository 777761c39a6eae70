//! How the searches of an experiment are set up.

use std::str::FromStr;

use liangyi_core::search::{Limits, Memory, Observer, Report, Search};
use liangyi_records::{ParseError, Playable, Position};
use liangyi_ucci::Options;

use crate::LabError;

/// `NAME=VALUE`: an option and what it is set to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assignment {
    /// The option.
    pub name: String,
    /// Its value.
    pub value: String,
}

impl Assignment {
    /// Sets `name` to `value`.
    pub fn new(name: &str, value: impl ToString) -> Self {
        Self { name: name.into(), value: value.to_string() }
    }
}

impl FromStr for Assignment {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (name, value) = text
            .split_once('=')
            .ok_or_else(|| ParseError::new(format!("expected NAME=VALUE, not '{text}'")))?;
        Ok(Self::new(name.trim(), value.trim()))
    }
}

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
}

impl Setup {
    /// The options after the assignments.
    pub fn options(&self) -> Result<Options, LabError> {
        options_after(&self.assignments)
    }

    /// How many things to run at once, if each keeps so many `threads` busy.
    pub(crate) fn jobs(&self, threads: usize) -> usize {
        self.jobs
            .unwrap_or_else(|| {
                std::thread::available_parallelism().map_or(1, usize::from) / threads
            })
            .max(1)
    }

    pub(crate) fn limits_or(&self, default: Limits) -> Limits {
        if self.limits.is_unbounded() { default } else { self.limits }
    }
}

pub(crate) fn options_after<'a>(
    assignments: impl IntoIterator<Item = &'a Assignment>,
) -> Result<Options, LabError> {
    let mut options = Options::default();
    assignments
        .into_iter()
        .try_for_each(|assignment| options.set(&assignment.name, &assignment.value))?;
    Ok(options)
}

/// The position under the rules that the options choose.
pub(crate) fn ruled(position: &Position, options: &Options) -> Position {
    let mut position = position.clone();
    position.set_rules(options.rules());
    position
}

/// A search that owes nothing to the one before, so that the order of the work changes no result.
/// Unlike `analysis::consider`, it is the bare search, with no endgame tables.
pub(crate) fn search_afresh<G: Playable>(
    position: &G,
    limits: Limits,
    options: &Options,
    memory: &mut Memory,
    observer: &mut impl Observer<G>,
) -> Result<Report, LabError> {
    memory.resize(options.hash_megabytes())?;
    memory.clear();
    let evaluator = options.evaluation()?;
    Ok(Search::new(position, &evaluator, limits).settings(options.settings()).run_observed(
        memory,
        observer,
        |_| (),
    ))
}

/// In play, an `EvalFile` that does not suit would be replaced by the built-in network.
pub(crate) fn check_model<G: Playable>(_: &G, options: &Options) -> Result<(), LabError> {
    Ok(options.model::<G>().map(drop)?)
}
