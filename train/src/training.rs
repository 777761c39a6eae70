//! A training run: from shards to an evaluation file.

use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use fastrand::Rng;
use liangyi_core::linear::Linear;
use liangyi_core::model::{Model, Odds};
use liangyi_core::network::{Layers, MAX_WIDTH, WIDTH_STEP};
use liangyi_core::search::Signals;
use liangyi_core::{Endgames, Evaluator, Score};
use liangyi_engine::Options;
use liangyi_engine::tablebases::HasTablebases;
use liangyi_records::{GameKind, Playable, Position, files, with_game};
use rayon::ThreadPoolBuilder;
use serde::Serialize;

use crate::checkpoint;
use crate::corpus::Corpus;
use crate::dataset::{Dataset, Source};
use crate::experiment::plot::{Plot, Point};
use crate::labels::{Blend, Labeller};
use crate::linear::{self, LinearLearner};
use crate::network::NetworkLearner;
use crate::optimiser::{Learner, Loss, Optimiser, Schedule, error};
use crate::sample::Sample;
use crate::slab::Architecture;
use crate::{LabError, Setup};

/// A thousand weights learn nothing from more positions than this, and their samples are large.
const MOST_LINEAR_POSITIONS: u64 = 4_000_000;

/// The scale of the scores is measured on one game in this many.
const MEASURED: usize = 8;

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

/// A training run that is about to start. With the same data it gives the same file.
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
    /// Give the network king buckets, even if the one that it starts from has none.
    pub king_buckets: bool,
    /// Give the network threat inputs, even if the one that it starts from has none.
    pub threats: bool,
    /// Write the network's weights unrounded. The file is twice as large and plays the same, but a
    /// training that starts from it loses no small steps.
    pub unrounded: bool,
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
    /// The held-out loss of the file that was written, whose weights are rounded (quantised).
    pub rounded_loss: Option<f32>,
    /// Whether the evaluation file has been written.
    pub is_finished: bool,
}

impl Course {
    /// The losses by epoch, as SVG.
    pub fn plot(&self) -> Result<String, LabError> {
        let line = |name: &str, of: fn(&Loss) -> f32| {
            let point =
                |(at, loss)| Point { at, value: 1000.0 * f64::from(of(loss)), interval: None };
            (name.into(), (1..).zip(&self.epochs).map(point).collect())
        };
        let lines =
            vec![line("training", |loss| loss.training), line("held out", |loss| loss.held_out)];
        Plot::new("loss", "loss, in thousandths", "epoch", lines).to_svg()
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
            king_buckets: false,
            threats: false,
            unrounded: false,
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
        let (locations, statistics) = corpus.survey::<G>(MEASURED)?;
        let scales = statistics.calibration();
        let tables = self.exact_labels.as_ref().map(Options::tablebases_in_bulk::<G>);
        let labeller = Labeller {
            blend: Blend { hindsight: self.hindsight, result: self.result_weight },
            spread: scales.data_spread,
            tables: tables.as_ref().map(|tables| tables as &dyn Endgames<G>),
        };
        let most = if self.shape == Shape::Linear { MOST_LINEAR_POSITIONS } else { u64::MAX };
        let thinning = statistics.positions.div_ceil(self.positions.unwrap_or(most).clamp(1, most));
        let [training, held_out] = Dataset::split(corpus, &locations, labeller, thinning.max(1))?;
        let sets = [&training, &held_out, &training.beginning(MONITORED_POSITIONS)];
        let (course, model) = match self.shape {
            Shape::Linear => {
                let prior = linear_part::<G>(self.start.as_ref())?.unwrap_or_default();
                let learner = LinearLearner::<G>::new(prior.weights(), scales.spread);
                let sources = sets.map(|set| set.sampled(|| linear::Sample::new::<G>));
                self.optimise(
                    Optimiser::new(learner.start()),
                    learner,
                    &sources,
                    scales.odds,
                    proceed,
                )?
            }
            Shape::Network(width) => {
                let base = linear_part::<G>(self.base.as_ref().or(self.start.as_ref()))?;
                let earlier = self.start.as_ref().and_then(Model::layers);
                let architecture = self.architecture(width, earlier.as_ref())?;
                let learner = NetworkLearner::new(architecture, base.clone(), scales.spread);
                let parameters = learner.start(earlier.as_ref(), &mut Rng::with_seed(self.seed));
                let sampler = || {
                    let mut base = base.clone();
                    move |position: &G, target: f32| {
                        let base =
                            base.as_mut().map_or(Score::DRAW, |it| it.evaluate_afresh(position));
                        Sample::new(position, architecture, base, target)
                    }
                };
                let sources = sets.map(|set| set.sampled(sampler));
                // Those of the start may come from games of a real length, and the scale stays.
                let odds = self.start.as_ref().map_or(scales.odds, Model::odds);
                self.optimise(Optimiser::new(parameters), learner, &sources, odds, proceed)?
            }
        };
        let Some(model) = model else { return Ok(course) };
        let rounded_loss = Some(loss_of(&model, &held_out, scales.spread)?);
        let model = if self.unrounded { model } else { model.rounded() };
        files::write_atomically(&self.output, model.to_bytes())?;
        // One that is left behind does no harm.
        let _ = fs::remove_file(self.checkpoint());
        Ok(Course { rounded_loss, is_finished: true, ..course })
    }

    /// What is asked for, with all that the `earlier` network has.
    fn architecture(
        &self,
        width: usize,
        earlier: Option<&Layers>,
    ) -> Result<Architecture, LabError> {
        let asked =
            Architecture { width, has_king_buckets: self.king_buckets, has_threats: self.threats };
        earlier.map_or(Ok(asked), |layers| {
            asked.including(Architecture::of(layers)).ok_or(LabError::StartingShape)
        })
    }

    fn checkpoint(&self) -> PathBuf {
        self.output.with_added_extension("checkpoint")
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
        let is_same_kind = start.width().is_none() == (self.shape == Shape::Linear);
        is_same_kind.then_some(()).ok_or(LabError::StartingShape)
    }

    /// Learns from the first source, validates on the second and watches the third for divergence.
    /// There is no model if it was stopped.
    fn optimise<L: Learner>(
        &self,
        mut optimiser: Optimiser,
        mut learner: L,
        [training, held_out, monitored]: &[impl Source<L::Sample>; 3],
        odds: Odds,
        proceed: &mut dyn FnMut(&Course) -> bool,
    ) -> Result<(Course, Option<Model>), LabError> {
        let learner = &mut learner;
        let schedule = Schedule {
            epochs: self.epochs,
            rate: self.rate.unwrap_or(L::RATE),
            decay: self.decay.unwrap_or(L::DECAY),
            seed: self.seed,
            samples: training.len(),
        };
        let (positions, first_loss) = (training.len(), optimiser.test(learner, held_out)? as f32);
        let divergence_limit = DIVERGENCE_FACTOR * optimiser.test(learner, monitored)?;
        // The first loss stands for the data, its targets and the first weights.
        let Schedule { epochs, rate, decay, seed, .. } = schedule;
        let blocks = optimiser.parameters.len();
        let plan = format!(
            "{positions} positions, {blocks} blocks, loss {first_loss:.3e}, {epochs} epochs, rate {rate}, decay {decay}, seed {seed}"
        );
        let path = self.checkpoint();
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
            })?;
            let Some(loss) = loss else { return Ok((course, None)) };
            if !loss.is_finite() {
                return Err(LabError::Diverged);
            }
            course.epochs.push(Loss {
                training: loss as f32,
                held_out: optimiser.test(learner, held_out)? as f32,
            });
            files::write_atomically(&path, checkpoint::encode(&plan, &optimiser, &course.epochs))?;
            proceed(&course);
        }
        let has_learned = optimiser.test(learner, monitored)? <= divergence_limit;
        let Some(model) = learner.model(&optimiser.parameters, odds).ok().filter(|_| has_learned)
        else {
            let _ = fs::remove_file(&path);
            return Err(LabError::Diverged);
        };
        Ok((course, Some(model)))
    }
}

/// The mean loss of a model as the search would use it.
fn loss_of<G: Playable>(
    model: &Model,
    dataset: &Dataset<'_, G>,
    spread: f32,
) -> Result<f32, LabError> {
    let evaluation = model.evaluation::<G>().map_err(|_| LabError::Diverged)?;
    let losses = dataset.sampled(|| {
        let mut evaluation = evaluation.clone();
        move |position: &G, target: f32| {
            error((evaluation.evaluate_afresh(position) - Score::DRAW) as f32 / spread, target).0
        }
    });
    let sum = |window: Vec<Vec<f32>>| window.into_iter().flatten().map(f64::from).sum::<f64>();
    let total =
        losses.windows(None).map(|window| window.map(sum)).sum::<Result<f64, LabError>>()?;
    Ok((total / losses.len() as f64) as f32)
}

fn linear_part<G: Playable>(model: Option<&Model>) -> Result<Option<Linear<G>>, LabError> {
    model.map_or(Ok(None), Model::linear_part).map_err(LabError::StartingModel)
}
