//! `liangyi perft`

use std::io::Write;

use liangyi_core::model::Trained;
use liangyi_core::search::Signals;
use liangyi_core::{Coordinates, Notation};
use liangyi_records::with_game;
use serde_json::{Map, Value, json};

use crate::arguments::Start;

#[derive(clap::Args)]
pub struct Arguments {
    /// The length of the sequences
    #[arg(long, value_name = "PLIES")]
    depth: u8,
    #[command(flatten)]
    start: Start,
    /// Also give the count after each first move
    #[arg(long)]
    divide: bool,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    let mut by_move = Map::<String, Value>::new();
    let nodes = with_game!(&arguments.start.position()?, |game| {
        game.run_perft(arguments.depth, &Signals::default(), &mut |mv, paths| {
            by_move.insert(game.write_move(mv, Coordinates::default()), paths.into());
        })
    });
    by_move.sort_keys();
    if arguments.json {
        let mut value = json!({ "depth": arguments.depth, "nodes": nodes });
        if arguments.divide {
            value["moves"] = by_move.into();
        }
        return Ok(writeln!(out, "{value}")?);
    }
    for (mv, paths) in by_move.iter().filter(|_| arguments.divide) {
        writeln!(out, "{mv}: {paths}")?;
    }
    Ok(writeln!(out, "{nodes}")?)
}
