//! `liangyi tables build` and `pack`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use liangyi_core::search::Signals;
use liangyi_core::tablebase::{Material, Work};
use liangyi_engine::tablebases::{self, Build, Built, Step, TableError};
use liangyi_records::files::{self, FileKind};
use liangyi_records::{GameKind, Playable, Position, with_game};
use serde_json::{Value, json};

use super::names;
use crate::arguments::{self, Overwrite};
use crate::interrupt;
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Arguments {
    /// Such as KRvKAABB or KBNvK, or a set: one-attacker in Xiangqi; three-men or four-men in chess
    #[arg(value_name = "MATERIAL", required = true)]
    materials: Vec<String>,
    /// The folder for the tables; those that are there already are kept
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// xiangqi or chess; needed only for a name such as KRvKN, which both games have [default: xiangqi]
    #[arg(long)]
    game: Option<GameKind>,
    /// Refuse a table that needs more memory than this, in MiB or with a unit
    #[arg(long, value_name = "SIZE", default_value = "4GiB", value_parser = megabytes)]
    memory: u64,
    #[command(flatten)]
    common: Common,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct Pack {
    /// xiangqi or chess
    #[arg(long)]
    game: GameKind,
    /// The file to write, such as chess/models/endings.pack
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
struct Common {
    /// The threads [default: one for each core]
    #[arg(long, visible_alias = "threads", value_name = "N", value_parser = arguments::thread_count(1))]
    jobs: Option<usize>,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Common {
    fn work<'a>(&self, signals: &'a Signals) -> Work<'a> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        Work { threads: self.jobs.unwrap_or_else(cores), signals }
    }
}

fn megabytes(text: &str) -> Result<u64, &'static str> {
    let text = text.to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let factor = match unit {
        "" | "m" | "mb" | "mib" => Some(1.0),
        "g" | "gb" | "gib" => Some(1024.0),
        _ => None,
    };
    let size = arguments::non_negative(number.trim()).ok().zip(factor);
    size.map(|(number, factor)| (number * factor) as u64)
        .ok_or("expected a size such as 512MiB or 4GiB")
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    fn build_in<G: Playable>(
        _: &G,
        build: Build<'_>,
        wanted: &[Material],
        tell: &mut dyn FnMut(Step<'_>),
    ) -> Result<(), TableError> {
        build.run::<G>(wanted, tell)
    }
    let mut wanted = Vec::<(GameKind, Vec<Material>)>::new();
    for name in &arguments.materials {
        wanted.extend(names::readings(name, arguments.game)?.into_iter().next());
    }
    let (folder, signals) = (&arguments.output, interrupt::signals());
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let (force, work) = (arguments.common.overwrite.force, arguments.common.work(&signals));
    let build = Build { folder, megabytes: arguments.memory, force, work };

    let (progress, mut tables) = (Progress::new(0), Vec::<Value>::new());
    for &game in GameKind::ALL {
        let materials: Vec<Material> =
            wanted.iter().filter(|one| one.0 == game).flat_map(|one| one.1.clone()).collect();
        let tell = &mut |step: Step<'_>| match step {
            Step::Begins { name, done, total } => {
                progress.show(done as usize, total as usize, name)
            }
            Step::Ends(built) => {
                // A closed output is no reason to stop.
                let _ = (!arguments.json).then(|| progress.print(out, describe(game, &built)));
                let seconds = built.time.map(|time| time.as_secs_f64());
                tables.push(json!({ "game": game.name(), "material": built.name, "indices": built.indices, "bytes": built.bytes, "seconds": seconds }));
            }
        };
        let outcome =
            with_game!(&Position::start(game), |start| build_in(start, build, &materials, tell));
        ensure!(
            !interrupt::has_come(),
            "interrupted; the same command goes on after the last whole table"
        );
        outcome?;
    }
    drop(progress);
    match arguments.json {
        true => writeln!(out, "{}", json!({ "tables": tables }))?,
        false if tables.is_empty() => writeln!(out, "that is always a draw, and needs no table")?,
        false => writeln!(out, "{}: {} tables", folder.display(), tables.len())?,
    }
    Ok(())
}

fn describe(game: GameKind, Built { name, indices, bytes, time }: &Built) -> String {
    let made = time.map_or("there already".into(), |time| format!("{:.2} s", time.as_secs_f64()));
    format!("{game} {name:<12} {indices:>11} indices {bytes:>10} bytes  {made}")
}

pub fn pack(arguments: Pack, out: &mut impl Write) -> anyhow::Result<()> {
    fn pack_of<G: Playable>(
        _: &G,
        work: Work<'_>,
        progress: &Progress,
    ) -> Result<Vec<u8>, TableError> {
        tablebases::pack::<G>(work, &mut |done, total| progress.show(done, total, ""))
    }
    let Pack { game, output, common } = arguments;
    common.overwrite.check(&output, FileKind::EndgameTable, &[] as &[PathBuf])?;
    let signals = Signals::default();
    let bytes = with_game!(&Position::start(game), |start| pack_of(
        start,
        common.work(&signals),
        &Progress::new(0)
    ))?;
    files::write_atomically(&output, &bytes)?;
    Ok(writeln!(out, "{}: {} bytes", output.display(), bytes.len())?)
}
