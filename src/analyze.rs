//! `liangyi analyze`

use std::ffi::OsString;
use std::io::Write;

use console::Alignment;
use liangyi_engine::say;
use liangyi_engine::words::{Language, Words};
use liangyi_lab::Assignment;
use liangyi_lab::analysis::{self, Analysis};
use liangyi_records::GameKind;
use liangyi_records::epd::Record;
use liangyi_records::notation::Style;
use serde_json::json;

use crate::arguments::{Experiment, Start, Tables};
use crate::language::Lang;
use crate::moves;
use crate::positions::PositionFile;
use crate::progress::Progress;

/// Only so many positions are held at once.
const BATCH: usize = 1024;

#[derive(clap::Args)]
pub struct Arguments {
    /// Moves to play first, in any notation; or a file with a FEN or EPD on each line, or - for standard input
    #[arg(value_name = "MOVE|FILE")]
    given: Vec<OsString>,
    #[command(flatten)]
    start: Start,
    /// How many of the best moves to show [default: 1]
    #[arg(long, visible_alias = "multipv", value_name = "N", value_parser = clap::value_parser!(u32).range(1..=256))]
    lines: Option<u32>,
    /// How moves are written, as for `convert` [default: coordinates; in Chinese, chinese or san]
    #[arg(long)]
    notation: Option<Style>,
    #[command(flatten)]
    lang: Lang,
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
    let (language, words) = (arguments.lang.language(), arguments.lang.words());
    let style = arguments.notation.or(language.notation());
    let (file, single) = match moves::file_among(&arguments.given, &arguments.start, language)? {
        Some(path) => {
            (Some(PositionFile::read(path, arguments.start.game, |_| Ok(()), words)?), None)
        }
        None => {
            let game = moves::game(&arguments.given, &arguments.start, language)?;
            (None, Some(Record::new(game.end())))
        }
    };
    let mut records = single.into_iter().chain(file.iter().flat_map(PositionFile::records));

    let total = file.as_ref().map_or(1, |file| file.count);
    let (progress, mut done) = (Progress::speaking(total, words), 0);
    while done < total {
        let batch: Vec<Record> = records.by_ref().take(BATCH).collect();
        analysis::run_in(&batch, style, &setup, |analysis| {
            match is_json {
                true => write!(
                    out,
                    "{}{}",
                    if done == 0 { r#"{"positions":["# } else { "," },
                    json!(analysis)
                )?,
                false => progress.print(out, describe(&analysis, file.is_some(), language))?,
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

fn describe(analysis: &Analysis, is_named: bool, language: Language) -> String {
    let Analysis { id, fen, depth, nodes, seconds, .. } = analysis;
    let words = Words::new(language, GameKind::of_fen(fen).unwrap_or_default());
    let mut lines = vec![if is_named { format!("{id}: {fen}") } else { fen.clone() }];
    if let Some(reason) = &analysis.ended {
        lines.push(say!(words, "game-is-over", reason = words.reason_named(reason)));
    }
    if !analysis.lines.is_empty() {
        let seconds = format!("{seconds:.2}");
        lines.push(say!(words, "analyze-effort", depth = depth, nodes = nodes, seconds = seconds));
    }
    lines.extend(analysis.lines.iter().map(|line| {
        let (score, moves) =
            (words.score(line.score), line.written.as_ref().unwrap_or(&line.moves));
        format!("{}  {}", console::pad_str(&score, 8, Alignment::Right, None), moves.join(" "))
    }));
    lines.join("\n  ")
}
