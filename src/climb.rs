//! `liangyi climb`

use std::io::Write;
use std::path::PathBuf;

use liangyi_lab::climb::{Climb, ClimbProgress, Round};
use liangyi_records::{GameKind, files};

use crate::progress::Progress;
use crate::{arguments, interrupt};

#[derive(clap::Args)]
pub struct Arguments {
    /// Where the games and networks are kept; the same folder again goes on where it stopped
    #[arg(value_name = "FOLDER")]
    folder: PathBuf,
    /// xiangqi or chess
    #[arg(long, default_value_t)]
    game: GameKind,
    /// Begin with this network instead of the built-in one
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Stop once the folder has this many rounds [default: at Ctrl-C]
    #[arg(long, value_name = "N")]
    rounds: Option<usize>,
    /// The games of self-play in a round [default: 40000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// The nodes for each of their moves [default: 1000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The share of them that start from a random ending [default: 0.15]
    #[arg(long, value_name = "0..1", value_parser = arguments::share)]
    endings: Option<f32>,
    /// The peak learning rate [default: 0.0001]
    #[arg(long, value_name = "RATE", value_parser = arguments::non_negative)]
    rate: Option<f32>,
    /// The games in which a new network meets the best one [default: 600]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=1_000_000))]
    test_games: Option<u32>,
    /// The nodes for each of their moves [default: 20000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    test_nodes: Option<u64>,
    /// Decides the games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = arguments::thread_count(1))]
    jobs: Option<usize>,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments, out: &mut (impl Write + Send)) -> anyhow::Result<()> {
    let mut climb = Climb::new(arguments.game, arguments.folder);
    climb.start = arguments.start.as_deref().map(files::read_model).transpose()?;
    (climb.rounds, climb.seed, climb.jobs) = (arguments.rounds, arguments.seed, arguments.jobs);
    climb.games = arguments.games.unwrap_or(climb.games);
    climb.nodes = arguments.nodes.unwrap_or(climb.nodes);
    climb.endings = arguments.endings.unwrap_or(climb.endings);
    climb.rate = arguments.rate.unwrap_or(climb.rate);
    climb.test_games = arguments.test_games.map_or(climb.test_games, |games| games as usize);
    climb.test_nodes = arguments.test_nodes.unwrap_or(climb.test_nodes);

    let bar = Progress::new(0);
    let rounds = climb.run(&interrupt::signals(), |news| match news {
        ClimbProgress::Working { round, stage, done, total, .. } => {
            bar.show(done, total, format!("round {round}: {stage}"));
        }
        // A closed output is no reason to stop.
        ClimbProgress::Finished(round) if !arguments.json => _ = bar.print(out, describe(round)),
        _ => {}
    })?;
    drop(bar);
    match arguments.json {
        true => writeln!(
            out,
            "{}",
            serde_json::json!({ "rounds": rounds, "best": climb.best().to_string_lossy() })
        )?,
        false => writeln!(out, "the best network is {}", climb.best().display())?,
    }
    Ok(())
}

fn describe(Round { number, elo, elo_low, elo_high, is_kept, .. }: &Round) -> String {
    let fate = if *is_kept { "kept" } else { "not kept" };
    format!("round {number}: Elo {elo:+.0} [{elo_low:+.0}, {elo_high:+.0}], {fate}")
}
