//! `liangyi analyze`

use std::io::Write;
use std::path::PathBuf;

use liangyi_lab::Assignment;
use liangyi_lab::analysis::{self, Analysis};
use liangyi_records::epd::Record;
use serde_json::json;

use crate::arguments::{Experiment, Start, Tables};
use crate::positions::PositionFile;
use crate::progress::Progress;

/// Only so many positions are held at once.
const BATCH: usize = 1024;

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
    tables: Tables,
    #[command(flatten)]
    experiment: Experiment,
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    let (mut setup, is_json) =
        (arguments.tables.add_to(arguments.experiment.setup()?)?, arguments.experiment.json);
    // `--set` has the last word.
    setup.assignments.splice(..0, arguments.lines.map(|lines| Assignment::new("multipv", lines)));
    let file = arguments
        .file
        .as_deref()
        .map(|path| PositionFile::read(path, arguments.start.game, |_| Ok(())))
        .transpose()?;
    let single = file.is_none().then(|| arguments.start.position().map(Record::new)).transpose()?;
    let mut records = single.into_iter().chain(file.iter().flat_map(PositionFile::records));

    let total = file.as_ref().map_or(1, |file| file.count);
    let (progress, mut done) = (Progress::new(total), 0);
    while done < total {
        let batch: Vec<Record> = records.by_ref().take(BATCH).collect();
        analysis::run(&batch, &setup, |analysis| {
            match is_json {
                true => write!(
                    out,
                    "{}{}",
                    if done == 0 { r#"{"positions":["# } else { "," },
                    json!(analysis)
                )?,
                false => progress.print(out, describe(&analysis, file.is_some()))?,
            }
            done += 1;
            progress.show(done, total, "");
            Ok(())
        })?;
    }
    drop((progress, records));
    if is_json {
        writeln!(out, "]}}")?;
    }
    file.map_or(Ok(()), PositionFile::finish)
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
