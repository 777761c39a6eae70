//! `liangyi convert`

use std::io::Write;
use std::path::PathBuf;

use liangyi_records::files::FileKind;
use liangyi_records::notation::Style;
use liangyi_records::{GameKind, GameRecord};

use crate::games::{self, Games, Reading, Reception};
use crate::interrupt;
use crate::output::{Output, Writing};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Target {
    Pgn,
    /// A game on each line
    #[value(alias = "json")]
    Jsonl,
    /// A position on each line
    Epd,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// PGN, XQF, DhtmlXQ or WXF files, or folders of them; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,

    /// What to write
    #[arg(long, value_name = "FORMAT", default_value = "pgn", ignore_case = true)]
    to: Target,

    /// san or coordinates; for Xiangqi also chinese, traditional, wxf, iccs, pychess or coordinates-1-10 [default: the record's own]
    #[arg(long)]
    notation: Option<Style>,

    /// Only read the games, and report the bad ones
    #[arg(long, conflicts_with_all = ["to", "notation", "output"])]
    check: bool,

    #[command(flatten)]
    writing: Writing,

    #[command(flatten)]
    reading: Reading,
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    let inputs = games::files_at(&arguments.files)?;
    let (mut games, mut output) = (
        Games::new(&arguments.reading),
        Output::new(&arguments.writing, arguments.to.kind(), &inputs, out)?,
    );
    interrupt::stop_in_good_order();
    let mut number: usize = 0;
    for path in &arguments.files {
        games.read(path, |record| {
            if arguments.check {
                return Ok(Reception::Taken);
            }
            let game = record.start.game();
            if let Some(style) = arguments.notation.filter(|style| !style.suits(game)) {
                return Ok(Reception::Refused(format!("{style} is not a notation for {game}")));
            }
            number += 1;
            output.write(&arguments.to.write(&record, number, arguments.notation))
        })?;
    }
    output.finish(games)
}

impl Target {
    fn kind(self) -> FileKind {
        match self {
            Self::Pgn => FileKind::Pgn,
            Self::Jsonl => FileKind::Json,
            Self::Epd => FileKind::Epd,
        }
    }

    fn write(self, record: &GameRecord, number: usize, style: Option<Style>) -> String {
        let game = record.start.game();
        match self {
            Self::Pgn => {
                // Few programs read PGN in bare coordinates.
                let is_bare =
                    matches!(record.style, Style::Coordinates | Style::CoordinatesFromOne);
                record.to_pgn(style.unwrap_or(if is_bare {
                    Style::usual(game)
                } else {
                    record.style
                }))
            }
            Self::Jsonl => record.to_json(style) + "\n",
            Self::Epd => {
                let usual = if game == GameKind::Chess { Style::San } else { Style::Coordinates };
                record.to_epd(&format!("game {number}"), style.unwrap_or(usual))
            }
        }
    }
}
