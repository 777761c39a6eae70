//! What training produces: the weights of an evaluation, with the odds that its scores stand for.

mod evaluation;
mod file;
mod odds;

use std::sync::Arc;

pub use evaluation::Evaluation;
pub use odds::{Chances, Odds};
use thiserror::Error;

use crate::linear::{Features, Linear, Weight};
use crate::network::{Accumulators, Inputs, Layers, Network};
use crate::search::{Limits, Memory, Observer, Progress, Report, Search, Signals};
use crate::solver::{Answer, Solver};
use crate::{Move, Notation, Score};

/// Why a model cannot be used.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum ModelError {
    #[error("it is not an evaluation file of Liangyi's")]
    NotAModel,
    #[error("it is of version {0}, which needs a newer Liangyi")]
    Version(u16),
    #[error("it is damaged or cut short")]
    Damaged,
    #[error("it is for {found}, not {wanted}")]
    #[non_exhaustive]
    OtherGame { found: String, wanted: &'static str },
    #[error("its weights do not fit the game")]
    Shape,
    #[error("its threat inputs are those of another version of Liangyi")]
    OtherThreats,
}

/// A game that comes with trained models. It is for use in bounds, not to be implemented.
pub trait Trained: Notation + Features + Inputs {
    /// The network that it plays with.
    fn network() -> &'static Model;
    /// Its linear evaluation, fitted.
    fn fitted_linear() -> &'static Model;

    /// [`Search::run`], compiled once in the game's own crate and not again in each caller's.
    #[doc(hidden)]
    fn run_search(
        search: Search<'_, Self, Evaluation<Self>>,
        memory: &mut Memory,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Report;

    /// [`Search::run_observed`], likewise.
    #[doc(hidden)]
    fn observe_search(
        search: Search<'_, Self, Evaluation<Self>>,
        memory: &mut Memory,
        observer: &mut dyn Observer<Self>,
    ) -> Report;

    /// [`Search::test`], likewise.
    #[doc(hidden)]
    fn test_search(
        search: Search<'_, Self, Evaluation<Self>>,
        memory: &mut Memory,
        beta: Score,
    ) -> Option<Score>;

    /// [`perft_divided`](crate::perft_divided), likewise.
    #[doc(hidden)]
    fn run_perft(&self, depth: u8, signals: &Signals, divide: &mut dyn FnMut(Move, u64)) -> u64;

    /// [`Solver::solve`], likewise.
    #[doc(hidden)]
    fn run_solver(solver: &mut Solver<Self>, limits: Limits, signals: &Signals) -> Answer;
}

/// Implements [`Trained`] for a game, from the bytes of its network and its linear evaluation.
#[doc(hidden)]
#[macro_export]
macro_rules! built_in_models {
    ($game:ty, $network:expr, $linear:expr) => {
        impl $crate::model::Trained for $game {
            $crate::built_in_models!(@parse network, $network);
            $crate::built_in_models!(@parse fitted_linear, $linear);

            #[inline(never)]
            fn run_search(
                search: $crate::search::Search<'_, Self, $crate::model::Evaluation<Self>>,
                memory: &mut $crate::search::Memory,
                progress: &mut dyn FnMut($crate::search::Progress<'_>),
            ) -> $crate::search::Report {
                search.run(memory, progress)
            }

            #[inline(never)]
            fn observe_search(
                search: $crate::search::Search<'_, Self, $crate::model::Evaluation<Self>>,
                memory: &mut $crate::search::Memory,
                observer: &mut dyn $crate::search::Observer<Self>,
            ) -> $crate::search::Report {
                search.run_observed(memory, &mut $crate::search::AnyObserver(observer), |_| ())
            }

            #[inline(never)]
            fn test_search(
                search: $crate::search::Search<'_, Self, $crate::model::Evaluation<Self>>,
                memory: &mut $crate::search::Memory,
                beta: $crate::Score,
            ) -> Option<$crate::Score> {
                search.test(memory, beta)
            }

            #[inline(never)]
            fn run_perft(
                &self,
                depth: u8,
                signals: &$crate::search::Signals,
                divide: &mut dyn FnMut($crate::Move, u64),
            ) -> u64 {
                $crate::perft_divided(self, depth, signals, divide)
            }

            #[inline(never)]
            fn run_solver(
                solver: &mut $crate::solver::Solver<Self>,
                limits: $crate::search::Limits,
                signals: &$crate::search::Signals,
            ) -> $crate::solver::Answer {
                solver.solve(limits, signals)
            }
        }
    };
    (@parse $name:ident, $bytes:expr) => {
        fn $name() -> &'static $crate::model::Model {
            static MODEL: std::sync::OnceLock<$crate::model::Model> = std::sync::OnceLock::new();
            MODEL.get_or_init(|| {
                $crate::model::Model::from_bytes($bytes).expect("the built-in models are sound")
            })
        }
    };
}

/// An evaluation of one game: a linear one, a network (NNUE), or the sum of both. It is cheap to
/// clone.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "NNUE")]
pub struct Model {
    game: String,
    odds: Odds,
    linear: Option<Arc<[Weight]>>,
    network: Option<Arc<Network>>,
    /// What the network was rounded from, for training to go on with.
    unrounded: Option<Arc<Layers>>,
}

impl Model {
    /// A linear evaluation.
    pub fn linear<G: Notation + Features>(linear: &Linear<G>, odds: Odds) -> Self {
        Self {
            game: G::NAME.into(),
            odds,
            linear: Some(linear.weights().into()),
            network: None,
            unrounded: None,
        }
    }

    /// A network, which plays with these weights rounded to integers. With a `base`, its output is added to that evaluation's.
    #[doc(hidden)]
    pub fn network<G: Notation + Features>(
        layers: &Layers,
        base: Option<&Linear<G>>,
        odds: Odds,
    ) -> Result<Self, ModelError> {
        let network = Some(Network::quantise(layers).ok_or(ModelError::Shape)?.into());
        Ok(Self {
            game: G::NAME.into(),
            odds,
            linear: base.map(|base| base.weights().into()),
            network,
            unrounded: Some(layers.clone().into()),
        })
    }

    /// The same evaluation without the unrounded weights, which only training needs.
    #[doc(hidden)]
    #[must_use]
    pub fn rounded(self) -> Self {
        Self { unrounded: None, ..self }
    }

    /// The same evaluation with another WDL model.
    #[doc(hidden)]
    #[must_use]
    pub fn with_odds(self, odds: Odds) -> Self {
        Self { odds, ..self }
    }

    /// The [name](Notation::NAME) of its game.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// What its scores say of the result.
    pub fn odds(&self) -> Odds {
        self.odds
    }

    /// The number of hidden units of its network, if it has one.
    pub fn width(&self) -> Option<usize> {
        self.network.as_deref().map(Network::width)
    }

    /// The weights of its network, if it has one.
    #[doc(hidden)]
    pub fn layers(&self) -> Option<Layers> {
        self.unrounded.as_deref().cloned().or_else(|| self.network.as_deref().map(Network::layers))
    }

    /// Its linear evaluation, if it has one.
    pub fn linear_part<G: Notation + Features>(&self) -> Result<Option<Linear<G>>, ModelError> {
        if self.game != G::NAME {
            return Err(ModelError::OtherGame { found: self.game.clone(), wanted: G::NAME });
        }
        self.linear
            .as_deref()
            .map(|weights| Linear::with_weights(weights).ok_or(ModelError::Shape))
            .transpose()
    }

    /// Fails if it is not for this game. It costs less than making an evaluator.
    pub fn check<G: Notation + Features + Inputs>(&self) -> Result<(), ModelError> {
        self.linear_part::<G>()?;
        self.network.as_deref().map_or(Ok(()), Network::check::<G>)
    }

    /// An evaluator to search with.
    pub fn evaluation<G: Notation + Features + Inputs>(&self) -> Result<Evaluation<G>, ModelError> {
        Ok(Evaluation {
            linear: self.linear_part()?,
            network: self.network.clone().map(Accumulators::new::<G>).transpose()?,
        })
    }
}
