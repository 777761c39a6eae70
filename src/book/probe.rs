//! `liangyi book probe`

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use liangyi_core::Game;
use liangyi_engine::say;
use liangyi_engine::words::Words;
use liangyi_lab::table::Table;
use liangyi_records::book::{Book, BookMove, Results};
use liangyi_records::notation::Style;
use liangyi_records::{Position, with_game};
use serde_json::{Value, json};

use crate::arguments::Start;
use crate::language::Lang;
use crate::moves;

#[derive(clap::Args)]
pub struct Arguments {
    /// A book of Liangyi's, Polyglot's or ElephantEye's, or an OBK or XQB book
    book: PathBuf,

    /// Moves to play first, in any notation
    #[arg(value_name = "MOVE")]
    moves: Vec<OsString>,

    #[command(flatten)]
    start: Start,

    /// How moves are written, as for `convert` [default: san for chess; wxf for Xiangqi, or chinese in Chinese]
    #[arg(long)]
    notation: Option<Style>,

    #[command(flatten)]
    lang: Lang,

    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

pub fn run(mut arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    let (book, language) = (Book::open(&arguments.book)?, arguments.lang.language());
    arguments.start.game =
        arguments.start.game.or(arguments.start.fen.is_none().then(|| book.game()));
    let position = moves::game(&arguments.moves, &arguments.start, language)?.end();
    let (entries, words) = (book.probe(&position)?, Words::new(language, position.game()));
    let is_for_a_person =
        io::stdout().is_terminal() || arguments.notation.is_some() || arguments.lang.lang.is_some();
    if arguments.json {
        let entries = entries.iter().map(|entry| to_json(&position, entry, arguments.notation));
        writeln!(out, "{}", entries.collect::<Value>())?;
    } else if entries.is_empty() {
        writeln!(out, "{}", say!(words, "probe-nothing"))?;
    } else if is_for_a_person {
        let style = arguments.notation.unwrap_or(words.style());
        write!(out, "{}", table(&position, &entries, words, style))?;
    } else {
        entries.iter().try_for_each(|entry| writeln!(out, "{}", row(&position, entry)))?;
    }
    Ok(())
}

fn write(position: &Position, entry: &BookMove, style: Style) -> String {
    position.write_line(&[entry.mv], style).concat()
}

fn percent(part: f64, whole: f64) -> String {
    if whole > 0.0 { format!("{:.1}%", 100.0 * part / whole) } else { "-".into() }
}

/// If the book has the games of every move, the share is of those, and otherwise of the weights.
fn table(position: &Position, entries: &[BookMove], words: Words, style: Style) -> Table {
    let has_games = entries.iter().all(|entry| entry.results.is_some());
    let amount =
        |entry: &BookMove| entry.results.filter(|_| has_games).map_or(entry.weight, Results::games);
    let total: f64 = entries.iter().map(|entry| f64::from(amount(entry))).sum();
    let mut entries = entries.to_vec();
    entries.sort_by_key(|entry| std::cmp::Reverse(amount(entry)));

    let has_results = entries.iter().any(|entry| entry.results.is_some());
    let columns = ["share", "weight", "games", "wins", "draws", "losses", "score"];
    let columns = &columns[..if has_results { columns.len() } else { 2 }];
    let cells = |entry: &BookMove| {
        let results @ Results { wins, draws, losses, .. } = entry.results.unwrap_or_default();
        let points = f64::from(wins) + f64::from(draws) / 2.0;
        let counts = [entry.weight, results.games(), wins, draws, losses].map(|it| it.to_string());
        let score = percent(points, [wins, draws, losses].map(f64::from).iter().sum());
        let share = percent(amount(entry).into(), total);
        [share].into_iter().chain(counts).chain([score]).take(columns.len())
    };
    let side = words.side(with_game!(&*position, |game| game.side_to_move()));
    Table::new(
        &say!(words, "probe-move"),
        columns.iter().map(|column| say!(words, format!("probe-{column}"), side = &side)),
        entries.iter().map(|entry| (write(position, entry, style), cells(entry))),
    )
}

fn row(position: &Position, entry: &BookMove) -> String {
    let results = entry.results.map_or(String::new(), |Results { wins, draws, losses, .. }| {
        format!("  +{wins} ={draws} -{losses}")
    });
    format!("{:<6}{:>8}{results}", write(position, entry, Style::Coordinates), entry.weight)
}

fn to_json(position: &Position, entry: &BookMove, style: Option<Style>) -> Value {
    let mv = write(position, entry, Style::Coordinates);
    let mut value = json!({ "move": mv, "weight": entry.weight });
    if let Some(Results { wins, draws, losses, .. }) = entry.results {
        (value["wins"], value["draws"], value["losses"]) =
            (wins.into(), draws.into(), losses.into());
    }
    if let Some(style) = style {
        value["written"] = write(position, entry, style).into();
    }
    value
}
