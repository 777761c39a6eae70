//! `liangyi match`

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use liangyi_core::{MAX_GAME_PLIES, Side};
use liangyi_lab::matches::{Decision, Match, Played, Player, Sprt, Standing, TimeControl};
use liangyi_records::GameKind;
use liangyi_records::epd::Record;
use serde_json::{Value, json};

use crate::arguments::{Experiment, Tables};
use crate::interrupt;
use crate::positions::Positions;
use crate::progress::Progress;

const SPRT_GAMES: usize = 100_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// The first player: self, ucci:COMMAND or uci:COMMAND, and then any ,NAME=VALUE
    #[arg(value_name = "A")]
    first: Player,
    /// The second player
    #[arg(value_name = "B")]
    second: Player,
    /// xiangqi or chess; needed only without --openings [default: xiangqi]
    #[arg(long)]
    game: Option<GameKind>,
    /// How many games; each opening is played with both colours [default: 100; with --sprt, until it is decided]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: Option<u32>,
    /// The clock, as [MOVES/]SECONDS[+INCREMENT] [default: 2+0.02, if there is no other limit]
    #[arg(long)]
    tc: Option<TimeControl>,
    /// Let the players think on each other's time
    #[arg(long)]
    ponder: bool,
    /// Start from the FEN or EPD lines of this file, instead of from random openings
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Decides which openings are played
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Add each game to this file as it ends
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Teach this opening book each game as it ends
    #[arg(long, value_name = "BOOK")]
    learn: Option<PathBuf>,

    /// Stop once A is shown to be ELO1 stronger rather than ELO0; both chances of error default to 0.05
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Call a win once both players' scores have been this great for three moves
    #[arg(long, value_name = "CENTIPAWNS", value_parser = clap::value_parser!(u32).range(1..))]
    win_score: Option<u32>,
    /// Call a draw after move 40 once both players' scores have been this small for eight moves
    #[arg(long, value_name = "CENTIPAWNS")]
    draw_score: Option<u32>,
    /// Call a draw after this many plies
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = clap::value_parser!(u16).range(1..=MAX_GAME_PLIES as i64))]
    max_plies: u16,
    /// With no clock, how long an outside engine may take over a move [default: by the limit]
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<u64>,
    #[command(flatten)]
    tables: Tables,
    #[command(flatten)]
    experiment: Experiment,
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    let is_json = arguments.experiment.json;
    let openings = arguments.openings.as_deref().map_or(Ok(Positions::default()), |path| {
        Positions::read(path, arguments.game, Record::require_ongoing)
    })?;
    let plan = plan(arguments, &openings)?;

    let signals = interrupt::signals();
    let progress = Progress::new(plan.games);
    let (mut latest, mut warned) = (Standing::default(), HashSet::<String>::new());
    let outcome = plan.play(&signals, |played, standing| {
        latest = *standing;
        for warning in played.warnings.iter().filter(|&warning| warned.insert(warning.clone())) {
            let _ = progress.print(&mut io::stderr(), format!("liangyi: {warning}"));
        }
        let llr =
            plan.sprt.map_or(String::new(), |sprt| format!("  LLR {:.2}", sprt.llr(standing)));
        progress.show(
            standing.games() as usize,
            plan.games,
            format!("Elo {}{llr}", standing.elo()),
        );
        if is_json { Ok(()) } else { progress.print(out, describe(played, standing)) }
    });
    drop(progress);
    // The games that were played before a failure still count.
    let (standing, was_cut_short) = (latest, signals.is_stopped() || outcome.is_err());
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

fn plan(arguments: Arguments, openings: &Positions) -> anyhow::Result<Match> {
    let mut plan =
        Match::new([arguments.first, arguments.second], arguments.game.unwrap_or_default());
    plan.openings = openings.records.iter().map(|record| record.position.clone()).collect();
    plan.setup = arguments.tables.add_to(arguments.experiment.setup()?)?;
    (plan.time_control, plan.ponder, plan.timeout) =
        (arguments.tc, arguments.ponder, arguments.timeout.map(Duration::from_secs));
    (plan.seed, plan.sprt, plan.pgn) = (arguments.seed, arguments.sprt, arguments.pgn);
    (plan.adjudication.win_score, plan.adjudication.draw_score) =
        (arguments.win_score, arguments.draw_score);
    plan.learn = arguments.learn;
    plan.adjudication.max_plies = arguments.max_plies.into();

    let distinct = plan.distinct_games().unwrap_or(usize::MAX);
    let usual = if plan.sprt.is_some() { SPRT_GAMES } else { plan.games };
    plan.games = arguments.games.map_or(usual.min(distinct), |games| games as usize);
    if plan.games > distinct {
        let _ = writeln!(
            io::stderr(),
            "liangyi: without a clock the games after number {distinct} may only repeat earlier ones, and the interval is then too narrow"
        );
    }
    Ok(plan)
}

fn counts(standing: &Standing) -> String {
    format!("+{} ={} -{}", standing.wins, standing.draws, standing.losses)
}

fn describe(played: &Played, standing: &Standing) -> String {
    let [first, second] = Side::BOTH.map(|side| played.record.player(side).unwrap_or_default());
    let result = played.record.outcome.text();
    format!(
        "{:<15} game {}: {first} vs {second}, {result} ({})",
        counts(standing),
        played.number,
        played.reason
    )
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
