//! `liangyi judge`

use std::io::Write;

use anyhow::{Context, ensure};
use liangyi_core::{Coordinates, MAX_GAME_PLIES, MoveError, Notation};
use liangyi_engine::Options;
use liangyi_records::{notation, with_game};
use serde_json::json;

use crate::arguments::Start;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    start: Start,
    /// How repetitions in Xiangqi are judged
    #[arg(long, default_value = "asian", value_parser = ["asian", "computer", "cxa"], ignore_case = true)]
    rules: String,
    /// The plies without a capture that draw in Xiangqi [default: 100, or 120 by the computer and cxa rules]
    #[arg(long, value_name = "PLIES", value_parser = clap::value_parser!(u16).range(1..=1000))]
    no_capture_limit: Option<u16>,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
    /// The moves, in any notation: h2e2, C2.5, e7e8q or Nf3
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    let mut options = Options::default();
    options.set("rules", &arguments.rules)?;
    options.set("nocapturelimit", arguments.no_capture_limit.unwrap_or(0).to_string())?;
    let mut position = arguments.start.position()?;
    position.set_rules(options.rules());

    let moves: Vec<&str> =
        arguments.moves.iter().flat_map(|text| text.split_whitespace()).collect();
    let (verdict, reason, ply) = with_game!(&mut position, |game| judge(game, &moves))?;
    if arguments.json {
        writeln!(out, "{}", json!({ "verdict": verdict, "reason": reason, "ply": ply }))?;
    } else if ply < moves.len() {
        writeln!(out, "{verdict} {reason} (after ply {ply} of {})", moves.len())?;
    } else {
        writeln!(out, "{verdict} {reason}")?;
    }
    Ok(())
}

/// The verdict, its reason, and the ply after which it is given.
fn judge<G: Notation>(position: &mut G, moves: &[&str]) -> anyhow::Result<(String, String, usize)> {
    let mut verdicts = vec![position.verdict()];
    ensure!(moves.len() <= MAX_GAME_PLIES, MoveError::GameTooLong);
    for (text, number) in moves.iter().zip(1..) {
        // Coordinates come first, since their errors say more.
        let mv = position.parse_move(text, Coordinates::default()).or_else(|error| match error {
            MoveError::Malformed(_) => notation::parse(position, text).map_err(anyhow::Error::from),
            _ => Err(error.into()),
        });
        position.make(mv.with_context(|| format!("move {number}"))?);
        verdicts.push(position.verdict());
    }
    let first_ending = verdicts.iter().zip(0..).find_map(|(&verdict, ply)| Some((verdict?, ply)));
    let Some((verdict, ply)) = first_ending else {
        return Ok((
            "ongoing".into(),
            format!("{} to move", G::SIDE_NAMES[position.side_to_move().index()]),
            moves.len(),
        ));
    };
    let result = verdict
        .winner
        .map_or("draw".into(), |winner| format!("{}-wins", G::SIDE_NAMES[winner.index()]));
    Ok((result, verdict.reason.to_string(), ply))
}
