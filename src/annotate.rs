//! `liangyi annotate`

use std::io::Write;
use std::path::PathBuf;

use liangyi_lab::annotation::{self, Annotated};
use liangyi_records::files;

use crate::arguments::Experiment;
use crate::games::{Games, Output, Reading, Writing};
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Arguments {
    /// Game records of any kind, or folders of them; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Also write a page with a board, the moves and a graph of the chances
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    #[command(flatten)]
    writing: Writing,

    #[command(flatten)]
    experiment: Experiment,

    #[command(flatten)]
    reading: Reading,
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    let (setup, is_json) = (arguments.experiment.setup()?, arguments.experiment.json);
    arguments.html.iter().try_for_each(|path| files::check_writable(path))?;
    let (mut games, mut output) =
        (Games::new(&arguments.reading), Output::new(&arguments.writing, out)?);
    let (mut pages, mut count) = (Vec::<Annotated>::new(), 0);
    for path in &arguments.files {
        games.read(path, |record| {
            count += 1;
            let bar = Progress::new(0);
            let game = annotation::annotate(record, &setup, |done, total| {
                bar.show(done, total, format!("game {count}"))
            })?;
            drop(bar);
            let written = output.write(&match is_json {
                true => format!(
                    "{}{}",
                    if output.written == 0 { "[" } else { ",\n" },
                    game.record.to_json(Some(game.record.style))
                ),
                false => game.record.to_pgn(game.record.style),
            });
            output.flush()?;
            pages.extend(arguments.html.is_some().then_some(game));
            written
        })?;
    }
    if is_json {
        output
            .write(if output.written == 0 { "[]\n" } else { "]\n" })?
            .map_err(anyhow::Error::msg)?;
    }
    if let Some(path) = arguments.html.as_ref().filter(|_| !pages.is_empty()) {
        games.check_not_read(path)?;
        files::write_atomically(path, annotation::page(&pages))?;
    }
    output.finish(games)
}
