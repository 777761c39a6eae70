//! `liangyi match`

use std::io::Write;

use liangyi_lab::matches::{Decision, Match, Player, Sprt, Standing};
use serde_json::{Value, json};

use crate::conditions::{self, Conditions, Contest, Warnings};
use crate::interrupt;
use crate::progress::Progress;

const SPRT_GAMES: usize = 100_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// The first player: self, ucci:COMMAND or uci:COMMAND, and then any ,NAME=VALUE for an option or for nodes, depth, movetime or tc
    #[arg(value_name = "A")]
    first: Player,
    /// The second player
    #[arg(value_name = "B")]
    second: Player,
    /// How many games; each opening is played with both colours [default: 100; with --sprt, until it is decided]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: Option<u32>,
    /// Stop once A is shown to be ELO1 stronger rather than ELO0; both chances of error default to 0.05
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    #[command(flatten)]
    contest: Contest,
    #[command(flatten)]
    conditions: Conditions,
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    let is_json = arguments.conditions.experiment.json;
    let (mut plan, openings) = arguments.conditions.plan([arguments.first, arguments.second])?;
    plan.sprt = arguments.sprt;
    let usual = if plan.sprt.is_some() { SPRT_GAMES } else { plan.games };
    arguments.contest.add_to(&mut plan, arguments.games, usual);

    let signals = interrupt::signals();
    let progress = Progress::new(plan.games);
    let (mut latest, mut warnings) = (Standing::default(), Warnings::default());
    let outcome = plan.play(&signals, |played, standing| {
        latest = *standing;
        warnings.tell(played, &progress);
        let llr =
            plan.sprt.map_or(String::new(), |sprt| format!("  LLR {:.2}", sprt.llr(standing)));
        progress.show(
            standing.games() as usize,
            plan.games,
            format!("Elo {}{llr}", standing.elo()),
        );
        let line = format!("{:<15} {}", counts(standing), conditions::describe(played));
        if is_json { Ok(()) } else { progress.print(out, line) }
    });
    drop(progress);
    // The games that were played before a failure still count.
    let standing = *outcome.as_ref().unwrap_or(&latest);
    let was_cut_short = signals.is_stopped() || outcome.is_err();
    if standing.games() == 0
        && let Err(error) = outcome
    {
        return Err(error.into());
    }

    match is_json {
        true => writeln!(out, "{}", to_json(&plan, &standing, was_cut_short))?,
        false => writeln!(out, "{}", summary(&plan, &standing, was_cut_short))?,
    }
    outcome?;
    openings.finish()
}

pub fn counts(standing: &Standing) -> String {
    format!("+{} ={} -{}", standing.wins, standing.draws, standing.losses)
}

fn summary(plan: &Match, standing: &Standing, was_interrupted: bool) -> String {
    let ([first, second], [ours, theirs]) = (&plan.players, standing.forfeits);
    let interrupted = if was_interrupted { ", interrupted" } else { "" };
    let mut lines = vec![format!(
        "\n{first} against {second}: {} games{interrupted}, forfeits {ours} and {theirs}",
        standing.games()
    )];
    lines.push(format!("pairs by points from 0 to 2: {:?}", standing.pairs));
    lines.extend(plan.sprt.map(|sprt| {
        let (llr, (lower, upper)) = (sprt.llr(standing), sprt.bounds());
        let decision = match sprt.decide(standing) {
            Some(Decision::H0) => "H0 accepted",
            Some(Decision::H1) => "H1 accepted",
            None => "undecided",
        };
        format!("SPRT: LLR {llr:.2} in [{lower:.2}, {upper:.2}], {decision}")
    }));
    lines.push(format!(
        "{}  score {:.1}%  Elo {}",
        counts(standing),
        100.0 * standing.score(),
        standing.elo()
    ));
    lines.join("\n")
}

fn to_json(plan: &Match, standing: &Standing, was_interrupted: bool) -> Value {
    let elo = standing.elo();
    json!({
        "wins": standing.wins, "draws": standing.draws, "losses": standing.losses,
        "elo": elo.elo, "elo_low": elo.elo_low, "elo_high": elo.elo_high,
        "games": standing.games(), "pairs": standing.pairs, "forfeits": standing.forfeits, "interrupted": was_interrupted,
        "sprt": plan.sprt.map(|sprt| json!({ "llr": sprt.llr(standing), "bounds": sprt.bounds(), "decision": sprt.decide(standing) })),
    })
}
