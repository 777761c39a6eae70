//! `liangyi convert`

mod xqf;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;
use liangyi_records::files::{FileKind, has_extension};
use liangyi_records::notation::Style;
use liangyi_records::{Encoding, GameKind, GameRecord, Loss, WriteError, Written};

use self::xqf::XqfOutput;
use crate::games::{self, Games, Reading, Reception};
use crate::output::{Output, Writing};
use crate::selection::{Choosing, Selection};
use crate::{interrupt, progress};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Target {
    Pgn,
    /// For Chinese GUIs: one game, or a file for each if the output is a folder
    Xqf,
    /// For Chinese sites and forums
    #[value(alias = "ubb")]
    Dhtmlxq,
    /// A game on each line
    #[value(alias = "json")]
    Jsonl,
    /// A position on each line
    Epd,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// PGN, XQF, DhtmlXQ, WXF, CBR or CBL files, or folders of them; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,

    /// What to write [default: pgn; xqf for .xqf; dhtmlxq for .ubb and .dhtmlxq]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Target>,

    /// san or coordinates; for Xiangqi also chinese, traditional, wxf, iccs, pychess or coordinates-1-10 [default: the record's own]
    #[arg(long)]
    notation: Option<Style>,

    /// Only read the games, and report the bad ones
    #[arg(long, conflicts_with_all = ["to", "notation", "output"])]
    check: bool,

    #[command(flatten)]
    writing: Writing,

    #[command(flatten)]
    choosing: Choosing,

    #[command(flatten)]
    reading: Reading,
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    let (target, style, writing) = (arguments.target()?, arguments.notation, &arguments.writing);
    let inputs = games::files_at(&arguments.files)?;
    let (mut losses, mut number) = (Losses::default(), 0usize);
    if target == Target::Xqf {
        let mut output = XqfOutput::new(writing, &inputs, out)?;
        let encoding = writing.output_encoding.unwrap_or(Encoding::GBK);
        let games = arguments.read(|record| {
            losses.pass_on(record.to_xqf(encoding), |bytes| {
                output.write(bytes).map(|()| Reception::Taken)
            })
        })?;
        losses.tell();
        return output.finish(games);
    }
    let mut output = Output::new(writing, target.kind(), &inputs, out)?;
    let games = arguments.read(|record| {
        let game = record.start.game();
        if let Some(style) = style.filter(|style| !style.suits(game)) {
            return Ok(Reception::Refused(format!("{style} is not a notation for {game}")));
        }
        number += 1;
        match target {
            Target::Dhtmlxq => losses.pass_on(record.to_dhtmlxq(), |text| output.write(&text)),
            Target::Jsonl => output.write(&(record.to_json(style) + "\n")),
            Target::Epd => {
                let usual = if game == GameKind::Chess { Style::San } else { Style::Coordinates };
                output.write(&record.to_epd(&format!("game {number}"), style.unwrap_or(usual)))
            }
            _ => output.write(&record.to_pgn(style.unwrap_or(pgn_style(record)))),
        }
    })?;
    losses.tell();
    output.finish(games)
}

/// Few programs read PGN in bare coordinates.
fn pgn_style(record: &GameRecord) -> Style {
    let is_bare = matches!(record.style, Style::Coordinates | Style::CoordinatesFromOne);
    if is_bare { Style::usual(record.start.game()) } else { record.style }
}

impl Arguments {
    fn target(&self) -> anyhow::Result<Target> {
        let is_named = |extensions: &[&str]| {
            self.writing.file().is_some_and(|path| has_extension(path, extensions))
        };
        ensure!(
            self.to.is_some() || !is_named(&["cbr", "cbl"]),
            "CCBridge's files are read but not written; write XQF or PGN instead"
        );
        let target = match self.to {
            Some(target) => target,
            None if is_named(&["xqf"]) => Target::Xqf,
            None if is_named(&["ubb", "dhtmlxq"]) => Target::Dhtmlxq,
            None => Target::Pgn,
        };
        ensure!(
            self.notation.is_none() || !matches!(target, Target::Xqf | Target::Dhtmlxq),
            "{} stores squares, and has no use for --notation",
            target.kind()
        );
        Ok(target)
    }

    /// Gives `write` each game that is to be written.
    fn read(
        &self,
        mut write: impl FnMut(&GameRecord) -> anyhow::Result<Reception>,
    ) -> anyhow::Result<Games> {
        let mut selection = Selection::new(&self.choosing, &self.reading)?;
        let mut games = Games::new(&self.reading);
        interrupt::stop_in_good_order();
        for path in &self.files {
            games.read(path, |record| match selection.takes(&record) && !self.check {
                true => write(&record),
                false => Ok(Reception::Taken),
            })?;
        }
        selection.finish().map(|()| games)
    }
}

impl Target {
    fn kind(self) -> FileKind {
        match self {
            Self::Pgn => FileKind::Pgn,
            Self::Xqf => FileKind::Xqf,
            Self::Dhtmlxq => FileKind::DhtmlXq,
            Self::Jsonl => FileKind::Json,
            Self::Epd => FileKind::Epd,
        }
    }
}

/// Each loss, and the number of games that had it. A library's games mostly have the same ones.
#[derive(Default)]
struct Losses(BTreeMap<Loss, usize>);

impl Losses {
    /// Gives `write` the contents, or refuses a game that the format cannot hold.
    fn pass_on<T>(
        &mut self,
        written: Result<Written<T>, WriteError>,
        write: impl FnOnce(T) -> anyhow::Result<Reception>,
    ) -> anyhow::Result<Reception> {
        let Written { contents, losses, .. } = match written {
            Ok(written) => written,
            Err(error) => return Ok(Reception::Refused(error.to_string())),
        };
        losses.into_iter().for_each(|loss| *self.0.entry(loss).or_default() += 1);
        write(contents)
    }

    fn tell(self) {
        for (loss, games) in self.0 {
            let count = if games > 1 { format!(" ({games} games)") } else { String::new() };
            progress::complain(format!("{loss}{count}"));
        }
    }
}
