//! `liangyi book`

mod build;
mod probe;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use liangyi_engine::say;
use liangyi_records::book::{self, Book, BookFormat, Lesson, Repertoire};
use liangyi_records::{GameKind, files};
use serde_json::json;

use crate::arguments::Overwrite;
use crate::games::{Games, Reading, Reception};

#[derive(clap::Subcommand)]
pub enum Arguments {
    /// Make a book from game records, or from other books
    Build(build::Arguments),
    /// List a book's moves for a position
    Probe(probe::Arguments),
    /// Teach a book the results of some games
    Learn(Learn),
    /// Write a book as text to edit, or in another format
    Export(Export),
}

#[derive(clap::Args)]
pub struct Learn {
    /// Game records, or folders of them; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// The book, which is made if it is not there
    #[arg(long, short, visible_alias = "output", short_alias = 'o')]
    book: PathBuf,

    /// Learn no further into a game than this
    #[arg(long, visible_alias = "max-ply", value_name = "N", default_value_t = book::LEARNED_PLIES)]
    plies: usize,

    /// Print one JSON value
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    reading: Reading,
}

#[derive(clap::Args)]
pub struct Export {
    /// A book of any kind
    book: PathBuf,

    /// text, full-text (with wins, draws and losses), polyglot or liangyi [default: text; polyglot for a .bin file]
    #[arg(long, visible_alias = "format", value_name = "FORMAT")]
    to: Option<BookFormat>,

    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    match arguments {
        Arguments::Build(arguments) => build::run(arguments, out),
        Arguments::Probe(arguments) => probe::run(arguments, out),
        Arguments::Learn(arguments) => learn(arguments, out),
        Arguments::Export(arguments) => export(arguments, out),
    }
}

fn learn(arguments: Learn, out: &mut impl Write) -> anyhow::Result<()> {
    let (mut games, mut lessons) = (Games::new(&arguments.reading), Vec::<Lesson>::new());
    let (mut game, mut unfinished) = (Book::open(&arguments.book).ok().map(|book| book.game()), 0);
    for path in &arguments.files {
        games.read(path, |record| {
            let wanted = *game.get_or_insert(record.start.game());
            if record.start.game() != wanted {
                return Ok(Reception::Refused(format!("the book is for {wanted}")));
            }
            match Lesson::of(&record, arguments.plies) {
                Some(lesson) => lessons.push(lesson),
                None => unfinished += 1,
            }
            Ok(Reception::Taken)
        })?;
    }
    book::learn(&arguments.book, &lessons)?;
    match arguments.json {
        true => writeln!(out, "{}", json!({ "games": lessons.len() }))?,
        false => {
            let (words, file) =
                (arguments.reading.lang.words(), arguments.book.display().to_string());
            let mut news = vec![say!(words, "book-learned", file = file, count = lessons.len())];
            news.extend(
                (unfinished > 0).then(|| say!(words, "book-not-learned", count = unfinished)),
            );
            writeln!(out, "{}", words.list(&news))?;
        }
    }
    games.finish()
}

fn export(arguments: Export, out: &mut impl Write) -> anyhow::Result<()> {
    let output = arguments.output.as_deref().filter(|&path| path != Path::new("-"));
    let repertoire = Repertoire::of(Book::open(&arguments.book)?)?;
    let format = match output {
        Some(path) => format_for(path, arguments.to, repertoire.game())?,
        None => arguments.to,
    };
    let format = format.unwrap_or(BookFormat::Text);
    if let Some(path) = output {
        arguments.overwrite.check(path, files::FileKind::Book(format), &[&arguments.book])?;
    }
    let bytes = repertoire.to_bytes(format).context("cannot export")?;
    match output {
        Some(path) => files::write_atomically(path, bytes)?,
        None => out.write_all(&bytes)?,
    }
    Ok(())
}

/// The format that is asked for, or else that the file's name promises.
fn format_for(
    path: &Path,
    asked: Option<BookFormat>,
    game: GameKind,
) -> anyhow::Result<Option<BookFormat>> {
    ensure!(
        asked.is_some() || !files::has_extension(path, &["dat", "obk", "pfbook", "xqb"]),
        "{} is named as a kind of book that can be read but not written; choose another name",
        path.display()
    );
    Ok(asked.or(BookFormat::by_name(path, game)))
}
