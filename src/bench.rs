//! `liangyi bench`

use std::io::{self, Write};

use liangyi_core::search::Signals;
use liangyi_engine::bench::Bench;
use liangyi_records::GameKind;
use serde_json::{Value, json};

use crate::arguments::Searching;
use crate::progress::complain;

#[derive(clap::Args)]
pub struct Arguments {
    /// Only this game: xiangqi or chess
    #[arg(long)]
    game: Option<GameKind>,
    /// The same as --game
    #[arg(value_name = "GAME", conflicts_with = "game")]
    named_game: Option<GameKind>,
    #[command(flatten)]
    searching: Searching,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    let mut bench = Bench::new(&arguments.searching.setup()?.options()?);
    (bench.game, bench.limits) =
        (arguments.game.or(arguments.named_game), arguments.searching.limits());
    bench.warnings().for_each(complain);

    let (signals, mut positions) = (Signals::default(), Vec::<Value>::new());
    let mut written: io::Result<()> = Ok(());
    let total = bench.run(&signals, |fen, tally| {
        if arguments.json {
            positions.push(json!({ "fen": fen, "nodes": tally.nodes }));
        } else {
            written = writeln!(out, "{:>9}  {fen}", tally.nodes).inspect_err(|_| signals.stop());
        }
    })?;
    written?;
    if arguments.json {
        let value = json!({ "nodes": total.nodes, "nps": total.nodes_per_second(), "positions": positions });
        return Ok(writeln!(out, "{value}")?);
    }
    Ok(writeln!(out, "{total}")?)
}
