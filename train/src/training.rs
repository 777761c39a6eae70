//! A training run: from shards to an evaluation file.

use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use fastrand::Rng;
use liangyi_core::Endgames;
use liangyi_core::linear::Linear;
use liangyi_core::model::{Model, Odds};
use liangyi_core::network::{MAX_WIDTH, WIDTH_STEP};
use liangyi_core::search::Signals;
use liangyi_engine::Options;
use liangyi_engine::tablebases::HasTablebases;
use liangyi_records::{GameKind, Playable, Position, files, with_game};
use rayon::ThreadPoolBuilder;
use serde::Serialize;

use crate::checkpoint;
use crate::corpus::{Blend, Corpus, Dataset};
use crate::experiment::plot::Plot;
use crate::linear::{self, LinearLearner};
use crate::network::NetworkLearner;
use crate::optimiser::{Learner, Loss, Optimiser, Schedule};
use crate::sample::Sample;
use crate::{LabError, Setup};

/// A thousand weights learn nothing from more positions than this, and their samples are large.
const MOST_LINEAR_POSITIONS: u64 = 4_000_000;

/// A run has diverged if the loss on so many of its own positions has grown so many times.
const MONITORED_POSITIONS: usize = 1 << 16;
const DIVERGENCE_FACTOR: f64 = 2.0;

/// What is trained.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// The linear evaluation.
    Linear,
    /// A network with this many hidden units.
    Network(usize),
}

/// A training run that is about to start. With the same data and jobs it gives the same file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Training {
    /// Shards, and folders of them.
    pub data: Vec<PathBuf>,
    /// Use only this game's shards.
    pub game: Option<GameKind>,
    /// The evaluation file to write. Until then a checkpoint lies beside it.
    pub output: PathBuf,
    /// Replace the output even if it holds something other than an evaluation.
    pub force: bool,
    /// What is trained.
    pub shape: Shape,
    /// A model of the same kind to start from.
    pub start: Option<Model>,
    /// A model whose linear part the network is added to, and so need only correct.
    pub base: Option<Model>,
    /// The passes over the data.
    pub epochs: usize,
    /// The peak learning rate, if not the usual one for the shape.
    pub rate: Option<f32>,
    /// The weight decay, if not the usual one for the shape.
    pub decay: Option<f32>,
    /// The λ of TD(λ): the share of a target that the later scores of its game have, from 0 to 1.
    #[doc(alias = "lambda")]
    pub hindsight: f32,
    /// The WDL weight: the share of a target that its game's result has, from 0 to 1.
    #[doc(alias = "WDL")]
    pub result_weight: f32,
    /// Label the positions that endgame tables know with their true result. The tables are those
    /// that these options choose.
    pub exact_labels: Option<Options>,
    /// Thin the data out to this many positions or fewer.
    pub positions: Option<u64>,
    /// Decides the first weights, and the order of the samples.
    pub seed: u64,
    /// The threads; `None` is one for each core.
    pub jobs: Option<usize>,
}

/// The progress of a training run.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
#[doc(alias = "progress")]
pub struct Course {
    /// The quiet positions that are learned from.
    pub positions: usize,
    /// The quiet positions that are held out.
    pub held_out_positions: usize,
    /// Their loss before any training.
    pub first_loss: f32,
    /// The losses of each finished epoch.
    pub epochs: Vec<Loss>,
    /// How many of those came from a checkpoint.
    pub resumed_epochs: usize,
    /// The samples learned from so far, over all epochs.
    pub samples: u64,
    /// How fast this run has learned.
    pub positions_per_second: f64,
    /// Whether the evaluation file has been written.
    pub is_finished: bool,
}

impl Course {
    /// The losses by epoch, as SVG.
    pub fn plot(&self) -> Result<String, LabError> {
        let line = |name: &str, of: fn(&Loss) -> f32| {
            (
                name.into(),
                (1..).zip(self.epochs.iter().map(|loss| 1000.0 * f64::from(of(loss)))).collect(),
            )
        };
        let lines =
            vec![line("training", |loss| loss.training), line("held out", |loss| loss.held_out)];
        Plot {
            name: "loss",
            label: "loss, in thousandths",
            along: "epoch",
            is_logarithmic: false,
            lines,
        }
        .to_svg()
    }
}

impl Training {
    /// The usual training of a network.
    pub fn new(data: Vec<PathBuf>, output: PathBuf) -> Self {
        Self {
            data,
            game: None,
            output,
            force: false,
            shape: Shape::Network(128),
            start: None,
            base: None,
            epochs: 12,
            rate: None,
            decay: None,
            hindsight: 0.8,
            result_weight: 0.0,
            exact_labels: None,
            positions: None,
            seed: 1,
            jobs: None,
        }
    }

    /// Trains until it is finished or it is stopped, going on from a checkpoint of the same run.
    pub fn run(
        &self,
        signals: &Signals,
        mut progress: impl FnMut(&Course) + Send,
    ) -> Result<Course, LabError> {
        self.run_dyn(signals, &mut progress)
    }

    fn run_dyn(
        &self,
        signals: &Signals,
        progress: &mut (dyn FnMut(&Course) + Send),
    ) -> Result<Course, LabError> {
        let corpus = Corpus::find(&self.data, self.game)?;
        files::check_output(
            &self.output,
            (!self.force).then_some(files::FileKind::Evaluation),
            &corpus.shards,
        )?;
        let threads = Setup { jobs: self.jobs, ..Setup::default() }.jobs(1);
        let pool =
            ThreadPoolBuilder::new().num_threads(threads).build().map_err(std::io::Error::other)?;
        let mut proceed = |course: &Course| {
            progress(course);
            !signals.is_stopped()
        };
        pool.install(|| {
            with_game!(&Position::start(corpus.game), |start| self.train(
                start,
                &corpus,
                &mut proceed
            ))
        })
    }

    fn train<G: HasTablebases>(
        &self,
        _: &G,
        corpus: &Corpus,
        proceed: &mut dyn FnMut(&Course) -> bool,
    ) -> Result<Course, LabError> {
        self.check::<G>()?;
        let statistics = corpus.statistics::<G>()?;
        let (scales, blend) = (
            statistics.calibration(),
            Blend { hindsight: self.hindsight, result: self.result_weight },
        );
        let thinning = |most: u64| {
            statistics.positions.div_ceil(self.positions.unwrap_or(most).clamp(1, most)).max(1)
        };
        let tables = self.exact_labels.as_ref().map(Options::tablebases::<G>);
        let tables = tables.as_ref().map(|tables| tables as &dyn Endgames<G>);
        match self.shape {
            Shape::Linear => {
                let prior = linear_part::<G>(self.start.as_ref())?.unwrap_or_default();
                let learner = LinearLearner::<G>::new(prior.weights(), scales.spread);
                let dataset = corpus.dataset(
                    blend,
                    scales.data_spread,
                    thinning(MOST_LINEAR_POSITIONS),
                    tables,
                    linear::Sample::new::<G>,
                )?;
                self.optimise(
                    &learner,
                    Optimiser::new(learner.start()),
                    &dataset,
                    scales.odds,
                    proceed,
                )
            }
            Shape::Network(width) => {
                let mut base = linear_part::<G>(self.base.as_ref().or(self.start.as_ref()))?;
                let learner = NetworkLearner::new(width, base.clone(), scales.spread);
                let earlier = self.start.as_ref().and_then(Model::layers);
                let optimiser =
                    Optimiser::new(learner.start(earlier.as_ref(), &mut Rng::with_seed(self.seed)));
                let dataset = corpus.dataset(
                    blend,
                    scales.data_spread,
                    thinning(u32::MAX.into()),
                    tables,
                    |position, target| Sample::new(position, base.as_mut(), target),
                )?;
                self.optimise(&learner, optimiser, &dataset, scales.odds, proceed)
            }
        }
    }

    fn check<G: Playable>(&self) -> Result<(), LabError> {
        if let Shape::Network(width) = self.shape
            && !((1..=MAX_WIDTH).contains(&width) && width.is_multiple_of(WIDTH_STEP))
        {
            return Err(LabError::Width(width));
        }
        let is_share = |share: f32| (0.0..=1.0).contains(&share);
        if self.epochs == 0 || !is_share(self.hindsight) || !is_share(self.result_weight) {
            return Err(LabError::Schedule);
        }
        if self.base.is_some() && linear_part::<G>(self.base.as_ref())?.is_none() {
            return Err(LabError::NoBase);
        }
        let Some(start) = &self.start else { return Ok(()) };
        start.check::<G>().map_err(LabError::StartingModel)?;
        match (start.layers(), self.shape) {
            (None, Shape::Linear) => Ok(()),
            (Some(layers), Shape::Network(width)) if layers.biases.len() <= width => Ok(()),
            _ => Err(LabError::StartingShape),
        }
    }

    fn optimise<L: Learner>(
        &self,
        learner: &L,
        mut optimiser: Optimiser,
        Dataset { training, held_out }: &Dataset<L::Sample>,
        odds: Odds,
        proceed: &mut dyn FnMut(&Course) -> bool,
    ) -> Result<Course, LabError> {
        let schedule = Schedule {
            epochs: self.epochs,
            rate: self.rate.unwrap_or(L::RATE),
            decay: self.decay.unwrap_or(L::DECAY),
            seed: self.seed,
            threads: rayon::current_num_threads(),
        };
        let (positions, first_loss) = (training.len(), optimiser.test(learner, held_out) as f32);
        let monitored = &training[..positions.min(MONITORED_POSITIONS)];
        let divergence_limit = DIVERGENCE_FACTOR * optimiser.test(learner, monitored);
        // The first loss stands for the data, its targets and the first weights.
        let Schedule { epochs, rate, decay, seed, .. } = schedule;
        let blocks = optimiser.parameters.len();
        let plan = format!(
            "{positions} positions, {blocks} blocks, loss {first_loss:.3e}, {epochs} epochs, rate {rate}, decay {decay}, seed {seed}"
        );
        let path = self.output.with_added_extension("checkpoint");
        let epochs = match fs::read(&path) {
            Ok(bytes) => checkpoint::restore(&bytes, &plan, &mut optimiser)
                .ok_or_else(|| LabError::OtherCheckpoint(path.clone()))?,
            Err(_) => Vec::new(),
        };
        let (resumed_epochs, held_out_positions) = (epochs.len(), held_out.len());
        let earlier = (resumed_epochs * positions) as u64;
        let mut course = Course {
            positions,
            held_out_positions,
            first_loss,
            epochs,
            resumed_epochs,
            samples: earlier,
            ..Course::default()
        };

        let started = Instant::now();
        for epoch in resumed_epochs..self.epochs {
            let loss = optimiser.epoch(learner, training, schedule, epoch, |samples| {
                course.samples += samples as u64;
                course.positions_per_second =
                    (course.samples - earlier) as f64 / started.elapsed().as_secs_f64().max(1e-6);
                proceed(&course)
            });
            let Some(loss) = loss else { return Ok(course) };
            if !loss.is_finite() {
                return Err(LabError::Diverged);
            }
            course.epochs.push(Loss {
                training: loss as f32,
                held_out: optimiser.test(learner, held_out) as f32,
            });
            files::write_atomically(&path, checkpoint::encode(&plan, &optimiser, &course.epochs))?;
            proceed(&course);
        }
        let has_learned = optimiser.test(learner, monitored) <= divergence_limit;
        let model = learner.model(&optimiser.parameters, odds).ok().filter(|_| has_learned);
        model
            .iter()
            .try_for_each(|model| files::write_atomically(&self.output, model.to_bytes()))?;
        // One that is left behind does no harm.
        let _ = fs::remove_file(&path);
        model.ok_or(LabError::Diverged)?;
        Ok(Course { is_finished: true, ..course })
    }
}

fn linear_part<G: Playable>(model: Option<&Model>) -> Result<Option<Linear<G>>, LabError> {
    model.map_or(Ok(None), Model::linear_part).map_err(LabError::StartingModel)
}
