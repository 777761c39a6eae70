//! `liangyi tune`

use std::io::Write;

use anyhow::ensure;
use liangyi_lab::matches::Player;
use liangyi_lab::table::Table;
use liangyi_lab::tuning::{self, Tuning};

use crate::conditions::Conditions;
use crate::progress::Progress;
use crate::{arguments, interrupt};

#[derive(clap::Args)]
pub struct Arguments {
    /// A margin, the beginning of several names, or all; NAME=STEP says how far to vary it
    #[arg(value_name = "NAME", required_unless_present = "list")]
    names: Vec<String>,
    /// Print each margin's name and value, and tune nothing
    #[arg(long, conflicts_with = "names")]
    list: bool,
    /// How many games to learn from
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..=100_000_000))]
    games: u32,
    /// The pairs of games between two steps; raise it to use more cores than that
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = arguments::thread_count(1))]
    batch: usize,
    /// The part of its step that a margin moves for each game won [default: smaller with more games]
    #[arg(long, value_name = "RATE", value_parser = arguments::non_negative)]
    rate: Option<f32>,
    #[command(flatten)]
    conditions: Conditions,
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    let (is_json, own) = (arguments.conditions.experiment.json, "self".parse::<Player>()?);
    let (mut plan, openings) = arguments.conditions.plan([own.clone(), own])?;
    if arguments.list {
        let game = plan.openings.first().map_or(plan.game, |opening| opening.game());
        let margins = tuning::margins(game, &plan.setup.options()?);
        if is_json {
            let margins = margins
                .iter()
                .map(|(name, value)| serde_json::json!({ "name": name, "value": value }));
            return Ok(writeln!(
                out,
                "{}",
                serde_json::json!({ "margins": Vec::from_iter(margins) })
            )?);
        }
        return Ok(margins.iter().try_for_each(|(name, value)| writeln!(out, "{name}={value}"))?);
    }
    plan.games = arguments.games as usize;
    let mut tuning = Tuning::new(arguments.names, plan);
    (tuning.batch, tuning.rate) = (arguments.batch, arguments.rate.map(f64::from));

    let progress = Progress::new(tuning.conditions.games);
    let tuned = tuning.run(&interrupt::signals(), |tuned| {
        progress.show(tuned.games, tuning.conditions.games, "")
    })?;
    drop(progress);
    if is_json {
        writeln!(out, "{}", serde_json::to_string(&tuned)?)?;
    } else {
        let lines = tuned
            .margins
            .iter()
            .map(|it| (it.name, [it.start, it.value].map(|value| value.to_string())));
        let player: String =
            tuned.margins.iter().map(|it| format!(",{}={}", it.name, it.value)).collect();
        writeln!(
            out,
            "After {} games:\n{}",
            tuned.games,
            Table::new("margin", ["before", "after"], lines)
        )?;
        writeln!(
            out,
            "A tuning can lose strength by chance, so test it in a match against self:\nself{player}"
        )?;
    }
    ensure!(!interrupt::has_come(), "interrupted after {} games", tuned.games);
    openings.finish()
}
