//! `liangyi train`

use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;
use liangyi_core::model::Model;
use liangyi_engine::Options;
use liangyi_records::files::FileKind;
use liangyi_records::{GameKind, files};
use liangyi_train::{Course, Shape, Training};

use crate::arguments::Overwrite;
use crate::progress::Progress;
use crate::{arguments, interrupt};

#[derive(clap::Args)]
pub struct Arguments {
    /// Shards from `selfplay`, or folders of them
    #[arg(value_name = "DATA", default_value = "selfplay")]
    data: Vec<PathBuf>,
    /// The evaluation file to write, for the EvalFile option
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// xiangqi or chess; needed only if there are shards of both
    #[arg(long)]
    game: Option<GameKind>,
    /// Fit the linear evaluation instead of a network
    #[arg(long, conflicts_with = "hidden")]
    linear: bool,
    /// The network's hidden units, a multiple of 32 [default: those of --start, or 128]
    #[arg(long, value_name = "N")]
    hidden: Option<usize>,
    /// Give the network a set of piece weights for each place of its own king [default: if --start has them]
    #[arg(long, conflicts_with = "linear")]
    king_buckets: bool,
    /// Give the network inputs for threats, such as pins and safe checks [default: if --start has them]
    #[arg(long, conflicts_with = "linear")]
    threats: bool,
    /// Keep the weights unrounded in the file, for a later --start
    #[arg(long, conflicts_with = "linear")]
    unrounded: bool,
    /// Start from this evaluation file; a network may be widened
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Let the network correct the linear evaluation in this file [default: that in --start, or none]
    #[arg(long, value_name = "FILE", conflicts_with = "linear")]
    base: Option<PathBuf>,
    /// The passes over the data [default: 12]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    epochs: Option<u16>,
    /// The peak learning rate [default: 0.002; linear 0.5]
    #[arg(long, value_name = "RATE", value_parser = arguments::non_negative)]
    rate: Option<f32>,
    /// The weight decay [default: 0.05; linear 0.001]
    #[arg(long, value_name = "RATE", value_parser = arguments::non_negative)]
    decay: Option<f32>,
    /// The share of a target that the game's later scores have, ply upon ply [default: 0.8]
    #[arg(long, value_name = "0..1", value_parser = arguments::share)]
    hindsight: Option<f32>,
    /// The share of a target that the game's result has [default: 0]
    #[arg(long, value_name = "0..1", value_parser = arguments::share)]
    result_weight: Option<f32>,
    /// Label the positions that the built-in endgame tables know with their true result
    #[arg(long)]
    exact_labels: bool,
    /// The same, with the tables in this folder too
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Thin the data out to this many positions or fewer
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    positions: Option<u64>,
    /// Decides the first weights and the order of the positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The threads [default: one for each core]
    #[arg(long, visible_alias = "threads", value_name = "N", value_parser = arguments::thread_count(1))]
    jobs: Option<usize>,
    /// Draw the losses by epoch into this SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments, out: &mut (impl Write + Send)) -> anyhow::Result<()> {
    let training = arguments.training()?;
    arguments
        .plot
        .iter()
        .try_for_each(|path| arguments.overwrite.check(path, FileKind::Svg, &arguments.data))?;
    let (bar, mut told) = (Progress::new(0), None::<usize>);
    let course = training.run(&interrupt::signals(), |course| {
        let speed = format!("{:.0} positions a second", course.positions_per_second);
        bar.show(course.samples as usize, course.positions * training.epochs, speed);
        if !arguments.json && told.replace(course.epochs.len()) != Some(course.epochs.len()) {
            // A closed output is no reason to lose the training.
            let _ = bar.print(out, news(course));
        }
    })?;
    drop(bar);
    if let Some(path) = &arguments.plot {
        files::write_atomically(path, course.plot()?)?;
    }
    if arguments.json {
        writeln!(out, "{}", serde_json::to_string(&course)?)?;
    } else if let Some(loss) = course.rounded_loss {
        writeln!(
            out,
            "wrote {}, at {:.0} positions a second; held out, with rounded weights, {loss:.6}",
            training.output.display(),
            course.positions_per_second
        )?;
    }
    ensure!(
        course.is_finished,
        "interrupted; the same command goes on after epoch {}",
        course.epochs.len()
    );
    Ok(())
}

impl Arguments {
    fn training(&self) -> anyhow::Result<Training> {
        let mut training = Training::new(self.data.clone(), self.output.clone());
        if self.exact_labels || self.tables.is_some() {
            let options = training.exact_labels.insert(Options::default());
            options.set("TablePath", self.tables.as_deref().unwrap_or("".as_ref()))?;
        }
        training.force = self.overwrite.force;
        training.start = self.start.as_deref().map(files::read_model).transpose()?;
        training.base = self.base.as_deref().map(files::read_model).transpose()?;
        let earlier_width = training.start.as_ref().and_then(Model::width);
        let network = self.hidden.or(earlier_width).map_or(training.shape, Shape::Network);
        training.shape = if self.linear { Shape::Linear } else { network };
        (training.king_buckets, training.threats) = (self.king_buckets, self.threats);
        training.unrounded = self.unrounded;
        training.epochs = self.epochs.map_or(training.epochs, usize::from);
        training.hindsight = self.hindsight.unwrap_or(training.hindsight);
        training.result_weight = self.result_weight.unwrap_or(training.result_weight);
        (training.game, training.rate, training.decay) = (self.game, self.rate, self.decay);
        (training.positions, training.seed, training.jobs) = (self.positions, self.seed, self.jobs);
        Ok(training)
    }
}

fn news(course: &Course) -> String {
    let Course { positions, held_out_positions, first_loss, resumed_epochs, .. } = course;
    match course.epochs.last().filter(|_| course.epochs.len() > *resumed_epochs) {
        Some(loss) => format!(
            "epoch {:>3}: loss {:.6}, held out {:.6}",
            course.epochs.len(),
            loss.training,
            loss.held_out
        ),
        None if *resumed_epochs > 0 => {
            format!("{positions} positions; going on after epoch {resumed_epochs}")
        }
        None => format!(
            "{positions} positions, and {held_out_positions} held out with a loss of {first_loss:.6}"
        ),
    }
}
