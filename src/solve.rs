//! `liangyi solve`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use liangyi_core::solver::{MAX_MOVES, Scope};
use liangyi_engine::say;
use liangyi_engine::words::{Language, Words};
use liangyi_lab::solving::{self, Outcome, Solution};
use liangyi_lab::{Assignment, Setup};
use liangyi_records::epd::Record;
use liangyi_records::notation::Style;
use liangyi_records::{GameKind, files, read};
use serde_json::json;

use crate::arguments::{Start, thread_count};
use crate::games::{Games, Reception};
use crate::language::Lang;
use crate::positions::{PositionFile, Positions};
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Arguments {
    /// A FEN or EPD on each line, or - for standard input; or game records, whose first positions are solved
    #[arg(conflicts_with = "fen", required_unless_present = "fen")]
    file: Option<PathBuf>,
    #[command(flatten)]
    start: Start,
    /// Only mates in which every move gives check
    #[arg(long)]
    checks: bool,
    /// Only mates in at most this many moves
    #[arg(long, value_name = "MOVES", value_parser = clap::value_parser!(u32).range(1..=MAX_MOVES.into()))]
    within: Option<u32>,
    /// Give up a position after this many nodes
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Give up a position after this many milliseconds
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// The most memory for each position
    #[arg(long, value_name = "MB", default_value_t = 256)]
    hash: usize,
    /// How moves are written, as for `convert` [default: san for chess; iccs for Xiangqi, or chinese in Chinese]
    #[arg(long)]
    notation: Option<Style>,
    /// How many positions to solve at once [default: as many as the cores allow]
    #[arg(long, visible_alias = "concurrency", value_name = "N", value_parser = thread_count(1))]
    jobs: Option<usize>,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    lang: Lang,
}

impl Arguments {
    fn scope(&self) -> Scope {
        let mut scope = Scope::default();
        (scope.checks_only, scope.within) = (self.checks, self.within);
        scope
    }

    fn setup(&self) -> Setup {
        let mut setup = Setup::default();
        (setup.limits.nodes, setup.jobs) = (self.nodes, self.jobs);
        setup.limits.move_time = self.movetime.map(Duration::from_millis);
        setup.assignments.push(Assignment::new("Hash", self.hash));
        setup
    }
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    let (language, words) = (arguments.lang.language(), arguments.lang.words());
    let mut games = Games::of(arguments.start.game, &arguments.lang);
    let style = arguments.notation.unwrap_or(words.style_or(Style::Iccs));
    let positions = match &arguments.file {
        Some(path) if is_records(path) => Positions::of(problems(path, &mut games)?),
        Some(path) => PositionFile::read(path, arguments.start.game, |_| Ok(()), words)?.into(),
        None => Positions::of(vec![Record::new(arguments.start.position_in(language)?)]),
    };
    let (records, is_file) = (&positions.records, arguments.file.is_some());

    let (progress, mut all) = (Progress::speaking(records.len(), words), Vec::<Solution>::new());
    solving::run(records, arguments.scope(), Some(style), &arguments.setup(), |solution| {
        if !arguments.json {
            progress.print(out, describe(&solution, is_file, language))?;
        }
        all.push(solution);
        progress.show(all.len(), records.len(), "");
        Ok(())
    })?;
    drop(progress);
    if arguments.json {
        writeln!(out, "{}", json!({ "positions": all }))?;
    } else if is_file {
        let [mates, none, open] = [Outcome::Mate, Outcome::NoMate, Outcome::NotProved]
            .map(|result| all.iter().filter(|solution| solution.result == result).count());
        writeln!(out, "{}", say!(words, "solve-totals", mates = mates, none = none, open = open))?;
    }
    positions.finish().and(games.finish())
}

fn is_records(path: &Path) -> bool {
    path.is_dir() || files::has_extension(path, read::EXTENSIONS)
}

/// The first position of each game, named by its title or else by its number.
fn problems(path: &Path, games: &mut Games) -> anyhow::Result<Vec<Record>> {
    let mut problems = Vec::<Record>::new();
    games.read(path, |game| {
        let title =
            ["Title", "Event"].into_iter().find_map(|name| game.tag(name).filter(|&it| it != "?"));
        let mut problem = Record::new(game.start.clone());
        problem.id = Some(title.map_or((problems.len() + 1).to_string(), String::from));
        problems.push(problem);
        Ok(Reception::Taken)
    })?;
    Ok(problems)
}

fn describe(solution: &Solution, is_named: bool, language: Language) -> String {
    let name = if is_named { format!("{}: ", solution.id) } else { String::new() };
    let Solution { fen, nodes, seconds, written, .. } = solution;
    let words = Words::new(language, GameKind::of_fen(fen).unwrap_or_default());
    let (answer, seconds) = (solution.result_in(words), format!("{seconds:.2}"));
    let answer = say!(words, "solve-effort", answer = answer, nodes = nodes, seconds = seconds);
    let mut text = format!("{name}{fen}\n  {answer}");
    if !written.is_empty() {
        text += &format!("\n  {}", written.join(" "));
    }
    text
}
