//! Which evaluation the options choose.

use liangyi_core::linear::Linear;
use liangyi_core::model::{Evaluation, Model, Odds};

use super::choices::{Judgement, Knowledge};
use super::{OptionError, Options};
use crate::{Playable, Position, with_game};

impl Options {
    /// Evaluates with this model, as if `EvalFile` had loaded it.
    pub fn set_model(&mut self, model: Model) {
        self.eval_file = Some(model);
    }

    /// The model for a game. It fails only if `EvalFile` does not suit the game.
    pub fn model<G: Playable>(&self) -> Result<Model, OptionError> {
        match &self.eval_file {
            Some(model) if self.judgement() == Judgement::Network => {
                model.check::<G>().map_err(OptionError::Model)?;
                Ok(model.clone())
            }
            _ => Ok(self.built_in_model::<G>()),
        }
    }

    /// Fails if `EvalFile` does not suit the game, where play would go on with the built-in network.
    #[doc(hidden)]
    pub fn check_model(&self, position: &Position) -> Result<(), OptionError> {
        fn check<G: Playable>(_: &G, options: &Options) -> Result<(), OptionError> {
            options.model::<G>().map(drop)
        }
        with_game!(&*position, |game| check(game, self))
    }

    /// What to tell the user of a command that goes on although `EvalFile` does not suit the game.
    #[doc(hidden)]
    pub fn model_warning(&self, position: &Position) -> Option<String> {
        self.check_model(position).err().map(|error| format!("{error}; using the built-in network"))
    }

    /// The evaluator of [`model`](Self::model).
    pub fn evaluation<G: Playable>(&self) -> Result<Evaluation<G>, OptionError> {
        self.model::<G>()?.evaluation().map_err(OptionError::Model)
    }

    /// The evaluator, with the built-in model in place of one that does not suit. The user must
    /// then get the [`model_warning`](Self::model_warning).
    #[doc(hidden)]
    pub fn usable_evaluation<G: Playable>(&self) -> Evaluation<G> {
        self.usable_model::<G>().evaluation().expect("the built-in models suit their game")
    }

    /// What the scores of the evaluation in use say of the result.
    pub fn odds<G: Playable>(&self) -> Odds {
        self.usable_model::<G>().odds()
    }

    fn usable_model<G: Playable>(&self) -> Model {
        self.model::<G>().unwrap_or_else(|_| self.built_in_model::<G>())
    }

    fn built_in_model<G: Playable>(&self) -> Model {
        match self.judgement() {
            Judgement::Network => G::network().clone(),
            Judgement::Linear => G::fitted_linear().clone(),
            Judgement::Unfitted => {
                Model::linear(&Linear::<G>::default(), G::fitted_linear().odds())
            }
        }
    }

    fn judgement(&self) -> Judgement {
        match (self.judgement, self.knowledge) {
            (Judgement::Network, Knowledge::None) => Judgement::Linear,
            (judgement, _) => judgement,
        }
    }

    /// Whether a search would score positions alike under both.
    #[doc(hidden)]
    pub fn searches_like(&self, other: &Self) -> bool {
        let tree_of =
            |options: &Self| (options.rules(), options.judgement(), options.settings().alone());
        tree_of(self) == tree_of(other)
            && self.eval_file == other.eval_file
            && self.syzygy_path == other.syzygy_path
            && self.table_files == other.table_files
            && (self.uses_table_files, self.uses_built_in_tables)
                == (other.uses_table_files, other.uses_built_in_tables)
    }
}
