//! `liangyi suite`

use std::io::Write;
use std::path::PathBuf;

use liangyi_lab::suite::{self, Tally};
use liangyi_records::GameKind;
use liangyi_records::epd::Record;

use crate::arguments::{Experiment, Tables};
use crate::positions::Positions;
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Arguments {
    /// EPD with bm, am or dm; - is standard input
    file: PathBuf,
    /// xiangqi or chess; the file shows it
    #[arg(long)]
    game: Option<GameKind>,
    #[command(flatten)]
    tables: Tables,
    #[command(flatten)]
    experiment: Experiment,
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    let (setup, is_json) =
        (arguments.tables.add_to(arguments.experiment.setup()?)?, arguments.experiment.json);
    let positions = Positions::read(&arguments.file, arguments.game, Record::require_answer)?;

    let (total, progress) = (positions.records.len(), Progress::new(positions.records.len()));
    let tally = suite::run(&positions.records, &setup, |tally| {
        progress.show(tally.total, total, format!("solved {}", tally.solved));
        if is_json { Ok(()) } else { progress.print(out, latest(tally)) }
    })?;
    drop(progress);
    match is_json {
        true => writeln!(out, "{}", serde_json::to_string(&tally)?)?,
        false => {
            writeln!(out, "solved {} of {}, mates {}", tally.solved, tally.total, tally.mates)?
        }
    }
    positions.finish()
}

/// The latest attempt, after the running count.
fn latest(tally: &Tally) -> String {
    let Some(attempt) = tally.positions.last() else { return String::new() };
    let analysis = &attempt.analysis;
    let choice = analysis
        .lines
        .first()
        .map_or("no move".into(), |line| format!("{:<5} {:>8}", line.moves[0], line.score));
    let mark =
        if attempt.solved { "solved".into() } else { format!("MISSED ({})", attempt.expected) };
    format!(
        "{:>4}/{:<4} mates {:<4} {:<14} {choice}  depth {:<3} {mark}",
        tally.solved, tally.total, tally.mates, analysis.id, analysis.depth
    )
}
