//! `liangyi selfplay`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use liangyi_records::GameKind;
use liangyi_train::{Harvest, SelfPlay};

use crate::arguments::{self, Experiment, Tables};
use crate::interrupt;
use crate::progress::Progress;

/// The searches are so short that a table which stays in the processor's cache is best.
const HASH_MEGABYTES: usize = 1;

#[derive(clap::Args)]
pub struct Arguments {
    /// xiangqi or chess
    #[arg(long, default_value_t)]
    game: GameKind,
    /// The folder for the shard, which is named for the game, the node limit and the seed
    #[arg(long, short, value_name = "FOLDER", default_value = "selfplay")]
    output: PathBuf,
    /// Each seed gives other games; the same seed again goes on where it stopped
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The share of the games that start from a random ending
    #[arg(long, value_name = "0..1", default_value_t = 0.0, value_parser = arguments::share)]
    endings: f32,
    /// Stop once the shard has this many games [default: at Ctrl-C]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Stop after this long
    #[arg(long, value_name = "MINUTES", value_parser = arguments::minutes)]
    minutes: Option<Duration>,
    #[command(flatten)]
    tables: Tables,
    #[command(flatten)]
    experiment: Experiment,
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    let mut run = SelfPlay::new(arguments.game, arguments.output);
    run.setup = arguments.tables.add_to(arguments.experiment.setup_with_hash(HASH_MEGABYTES)?)?;
    (run.seed, run.games, run.time) = (arguments.seed, arguments.games, arguments.minutes);
    run.endings = arguments.endings;

    let bar = run.games.map_or_else(Progress::endless, |games| Progress::new(games as usize));
    let harvest = run.run(&interrupt::signals(), |harvest| {
        bar.show(harvest.games as usize, run.games.unwrap_or(0) as usize, describe(harvest));
    })?;
    drop(bar);
    match arguments.experiment.json {
        true => writeln!(out, "{}", serde_json::to_string(&harvest)?)?,
        false => writeln!(out, "{}: {}", harvest.shard.display(), describe(&harvest))?,
    }
    Ok(())
}

fn describe(harvest: &Harvest) -> String {
    let Harvest { games, positions, positions_per_second: speed, .. } = harvest;
    format!("{games} games, {positions} positions, {speed:.0} positions a second")
}
