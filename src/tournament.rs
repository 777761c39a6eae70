//! `liangyi tournament`

use std::io::Write;

use liangyi_lab::matches::{CrossTable, Player, Tournament};
use liangyi_lab::table::Table;
use serde_json::json;

use crate::conditions::{self, Conditions, Contest, Warnings};
use crate::progress::Progress;
use crate::{interrupt, matches};

#[derive(clap::Args)]
pub struct Arguments {
    /// self, ucci:COMMAND or uci:COMMAND, and then any ,NAME=VALUE for an option or for nodes, depth, movetime or tc
    #[arg(value_name = "PLAYER", num_args = 2.., required = true)]
    players: Vec<Player>,
    /// Let the first player meet each of the others, instead of a round robin
    #[arg(long)]
    gauntlet: bool,
    /// How many games each pairing plays [default: 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: Option<u32>,
    #[command(flatten)]
    contest: Contest,
    #[command(flatten)]
    conditions: Conditions,
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    let is_json = arguments.conditions.experiment.json;
    let first_pairing = [0, 1].map(|player| arguments.players[player].clone());
    let (mut plan, openings) = arguments.conditions.plan(first_pairing)?;
    let usual = plan.games;
    arguments.contest.add_to(&mut plan, arguments.games, usual);
    let mut tournament = Tournament::new(arguments.players, plan);
    tournament.is_gauntlet = arguments.gauntlet;

    let (progress, mut warnings) = (Progress::new(tournament.games()), Warnings::default());
    let table = tournament.play(&interrupt::signals(), |played, done| {
        warnings.tell(played, &progress);
        progress.show(done, tournament.games(), "");
        if is_json { Ok(()) } else { progress.print(out, conditions::describe(played)) }
    })?;
    drop(progress);
    if is_json {
        writeln!(
            out,
            "{}",
            json!({ "players": table.players, "interrupted": interrupt::has_come() })
        )?;
    } else {
        let ending = if interrupt::has_come() { "Interrupted. " } else { "" };
        writeln!(out, "{}\n{ending}The ratings have a mean of 0.", ranked(&table))?;
    }
    openings.finish()
}

fn ranked(table: &CrossTable) -> Table {
    let mut order: Vec<usize> = (0..table.players.len()).collect();
    order.sort_by(|&a, &b| table.players[b].elo.elo.total_cmp(&table.players[a].elo.elo));
    let line = |(&player, place): (&usize, usize)| {
        let rating = &table.players[player];
        let cell =
            |&other: &usize| rating.against[other].as_ref().map_or("-".into(), matches::counts);
        let figures = [rating.elo.to_string(), rating.games.to_string(), rating.points.to_string()];
        (format!("{place}. {}", rating.name), figures.into_iter().chain(order.iter().map(cell)))
    };
    let opponents = (1..=order.len()).map(|place| format!("against {place}"));
    let header = ["Elo [95%]", "games", "points"].map(String::from).into_iter().chain(opponents);
    Table::new("player", header, order.iter().zip(1..).map(line))
}
