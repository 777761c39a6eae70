//! `liangyi analyze`

use std::io::Write;
use std::path::PathBuf;

use liangyi_lab::Assignment;
use liangyi_lab::analysis::{self, Analysis};
use liangyi_records::epd::Record;
use serde_json::json;

use crate::arguments::{Experiment, Start};
use crate::positions::Positions;
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Arguments {
    /// A FEN or EPD on each line; - is standard input
    #[arg(conflicts_with = "fen")]
    file: Option<PathBuf>,
    #[command(flatten)]
    start: Start,
    /// How many of the best moves to show [default: 1]
    #[arg(long, visible_alias = "multipv", value_name = "N", value_parser = clap::value_parser!(u32).range(1..=256))]
    lines: Option<u32>,
    #[command(flatten)]
    experiment: Experiment,
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    let (mut setup, is_json) = (arguments.experiment.setup()?, arguments.experiment.json);
    // `--set` has the last word.
    setup.assignments.splice(..0, arguments.lines.map(|lines| Assignment::new("multipv", lines)));
    let positions = match &arguments.file {
        Some(path) => Positions::read(path, arguments.start.game, |_| Ok(()))?,
        None => Positions::of(vec![Record::new(arguments.start.position()?)]),
    };

    let (total, progress, mut all) =
        (positions.records.len(), Progress::new(positions.records.len()), Vec::<Analysis>::new());
    analysis::run(&positions.records, &setup, |analysis| {
        if !is_json {
            progress.print(out, describe(&analysis, arguments.file.is_some()))?;
        }
        all.push(analysis);
        progress.show(all.len(), total, "");
        Ok(())
    })?;
    drop(progress);
    if is_json {
        writeln!(out, "{}", json!({ "positions": all }))?;
    }
    positions.finish()
}

fn describe(analysis: &Analysis, is_named: bool) -> String {
    let name = if is_named { format!("{}: ", analysis.id) } else { String::new() };
    let mut lines = vec![format!("{name}{}", analysis.fen)];
    lines.extend(analysis.ended.as_ref().map(|reason| format!("  the game is over: {reason}")));
    if !analysis.lines.is_empty() {
        lines.push(format!(
            "  depth {}, {} nodes, {:.2} s",
            analysis.depth, analysis.nodes, analysis.seconds
        ));
    }
    lines.extend(
        analysis.lines.iter().map(|line| format!("  {:>8}  {}", line.score, line.moves.join(" "))),
    );
    lines.join("\n")
}
