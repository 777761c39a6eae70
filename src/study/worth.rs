//! `liangyi study worth`

use std::io::Write;

use anyhow::ensure;
use liangyi_lab::matches::Player;
use liangyi_lab::study::{Switch, WorthStudy};

use super::outputs::Outputs;
use crate::conditions::{self, Conditions};
use crate::interrupt;
use crate::progress::Progress;

#[derive(clap::Args)]
#[group(id = "worth")]
#[command(
    mut_arg("profile", |arg| arg.help("Only this profile: classical or modern [default: both]")),
    mut_args(|arg| if ["depth", "nodes", "movetime", "tc"].contains(&arg.get_id().as_str()) { arg.hide(true) } else { arg }),
)]
pub struct Arguments {
    /// NAME for on against off, NAME=VALUE against the default, or NAME=ONE/OTHER
    #[arg(value_name = "SWITCH", default_value = "nullmove")]
    switch: Switch,
    /// The nodes for a move, with commas between them [default: 250,1000,2500]
    #[arg(long, value_name = "NODES", value_delimiter = ',', value_parser = clap::value_parser!(u64).range(1..))]
    budgets: Vec<u64>,
    /// How many games for each budget and profile [default: 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: Option<u32>,
    /// End a match before --games once its 95% interval is within this many Elo of its result
    #[arg(long, value_name = "ELO", value_parser = clap::value_parser!(u16).range(1..))]
    precision: Option<u16>,
    #[command(flatten)]
    conditions: Conditions,
    #[command(flatten)]
    outputs: Outputs,
}

pub fn run(mut arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    let (profile, own) = (arguments.conditions.profile.take(), "self".parse::<Player>()?);
    let (mut plan, openings) = arguments.conditions.plan([own.clone(), own])?;
    ensure!(
        plan.setup.limits.is_unbounded() && plan.time_control.is_none(),
        "a study of worth takes its limits from --budgets"
    );
    plan.setup.signals = interrupt::signals();
    let distinct = Some(2 * plan.openings.len()).filter(|&games| games > 0);
    plan.games = conditions::count_games(arguments.games, plan.games, distinct);
    let mut study = WorthStudy::new(plan);
    study.switch = arguments.switch;
    study.precision = arguments.precision.map(f64::from);
    study.profiles.retain(|&it| profile.is_none_or(|wanted| it == wanted));
    if !arguments.budgets.is_empty() {
        study.budgets = arguments.budgets;
    }
    arguments.outputs.check(&[])?;

    let progress = Progress::new(0);
    let findings = study.run(|done, total| progress.show(done, total, "games"))?;
    drop(progress);
    let printed = match (arguments.conditions.experiment.json, arguments.outputs.csv) {
        (true, _) => writeln!(out, "{}", serde_json::to_string(&findings)?),
        (_, true) => findings.write_csv(out),
        _ => write!(out, "{findings}"),
    };
    arguments.outputs.save(|| findings.to_html(), || findings.plots(), &[])?;
    printed?;
    ensure!(!interrupt::has_come(), "interrupted; the report is of the games that were finished");
    openings.finish()
}
