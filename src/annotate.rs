//! `liangyi annotate`

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::ensure;
use liangyi_engine::say;
use liangyi_engine::words::Words;
use liangyi_lab::annotation::{self, Annotated};
use liangyi_records::files::{FileKind, has_extension};
use liangyi_records::notation::Style;

use crate::arguments::{Experiment, Tables};
use crate::games::{self, Games, Reading};
use crate::interrupt;
use crate::output::{Output, Writing};
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Arguments {
    /// Game records of any kind, or folders of them; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Also write a page with a board, the moves and a graph of the chances
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// How moves are written, as for `convert` [default: the record's own; chinese in Chinese]
    #[arg(long)]
    notation: Option<Style>,

    #[command(flatten)]
    writing: Writing,

    #[command(flatten)]
    tables: Tables,
    #[command(flatten)]
    experiment: Experiment,

    #[command(flatten)]
    reading: Reading,
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    let (mut setup, is_json) =
        (arguments.tables.add_to(arguments.experiment.setup()?)?, arguments.experiment.json);
    setup.signals = interrupt::signals();
    let (language, file) = (arguments.reading.lang.language(), arguments.writing.file());
    ensure!(
        !file.is_some_and(|path| has_extension(path, &["xqf", "ubb", "dhtmlxq", "cbr", "cbl"])),
        say!(arguments.reading.lang.words(), "review-only-pgn")
    );
    let inputs = games::files_at(&arguments.files)?;
    arguments
        .html
        .iter()
        .try_for_each(|path| arguments.writing.overwrite.check(path, FileKind::Html, &inputs))?;
    let kind = if is_json { FileKind::Json } else { FileKind::Pgn };
    let (mut games, mut output) =
        (Games::new(&arguments.reading), Output::new(&arguments.writing, kind, &inputs, out)?);
    let (mut pages, mut count) = (Vec::<Annotated>::new(), 0);
    let mut go_through = |path: &PathBuf| {
        games.read(path, |mut record| {
            count += 1;
            let words = Words::new(language, record.start.game());
            record.style =
                arguments.notation.unwrap_or(words.style_or(record.style)).or_usual(words.game());
            let bar = Progress::speaking(0, words);
            let game = annotation::annotate_in(record, language, &setup, |done, total| {
                bar.show(done, total, say!(words, "review-progress", number = count))
            })?;
            drop(bar);
            if file.is_some() && io::stdout().is_terminal() && game.review().is_complete() {
                writeln!(io::stdout(), "{}", words.summary(game.review()).join("\n"))?;
            }
            let record = game.record();
            let text = match (is_json, output.written) {
                (true, 0) => format!("[{}", game.to_json()),
                (true, _) => format!(",\n{}", game.to_json()),
                (false, _) => record.to_pgn(record.style),
            };
            pages.extend(arguments.html.is_some().then_some(game));
            let reception = output.write(&text)?;
            output.flush()?;
            Ok(reception)
        })
    };
    // Neither a full disk nor a closed pipe may cost the page the games that are done.
    let written = arguments.files.iter().try_for_each(&mut go_through);
    if let Some(path) = arguments.html.as_ref().filter(|_| !pages.is_empty()) {
        interrupt::save(path, annotation::page(&pages))?;
    }
    written?;
    if is_json {
        output.write(if output.written == 0 { "[]\n" } else { "]\n" })?;
    }
    output.finish(games)
}
