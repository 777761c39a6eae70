//! `liangyi study tree`

use std::io::Write;
use std::path::PathBuf;

use liangyi_core::search::MAX_DEPTH;
use liangyi_lab::study::{Profile, Tree};
use liangyi_lab::{Assignment, Setup};
use liangyi_records::epd::Record;
use liangyi_records::files::{self, FileKind};

use crate::arguments::{Overwrite, Start};

#[derive(clap::Args)]
#[group(id = "tree")]
pub struct Arguments {
    #[command(flatten)]
    start: Start,
    /// Search to this depth [default: 3]
    #[arg(long, value_name = "PLIES", value_parser = clap::value_parser!(u32).range(1..=MAX_DEPTH.into()))]
    depth: Option<u32>,
    /// classical has no other pruning, reductions or extensions; modern has all of them
    #[arg(long, default_value = "classical")]
    profile: Profile,
    /// Set an engine option, such as nullreduction=r2; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<Assignment>,
    /// Print only so many levels below the root [default: all]
    #[arg(long, value_name = "N", conflicts_with = "json")]
    levels: Option<u16>,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
    /// Write a page on which the tree folds, and print no text
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    let root = Record::new(arguments.start.position()?);
    root.require_ongoing().map_err(|bad| bad.error)?;
    arguments
        .html
        .iter()
        .try_for_each(|path| arguments.overwrite.check(path, FileKind::Html, &[""; 0]))?;
    let mut setup = Setup::default();
    (setup.limits.depth, setup.assignments) = (arguments.depth, arguments.set);
    let tree = Tree::search(&root.position, arguments.profile, &setup)?;
    arguments.html.iter().try_for_each(|path| files::write_atomically(path, tree.to_html()))?;
    if arguments.json {
        writeln!(out, "{}", serde_json::to_string(&tree)?)?;
    } else if arguments.html.is_none() || arguments.levels.is_some() {
        let text = format!("{tree:.0$}", arguments.levels.unwrap_or(u16::MAX).into());
        out.write_all(text.as_bytes())?;
    }
    Ok(())
}
