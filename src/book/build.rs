//! `liangyi book build`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use liangyi_lab::blunders;
use liangyi_records::book::{Book, BookFormat, Repertoire};
use liangyi_records::files;
use serde_json::json;

use crate::arguments::Experiment;
use crate::games::{Games, Reading};
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Arguments {
    /// Game records, folders of them, or books; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// The book to write
    #[arg(long, short, value_name = "BOOK")]
    output: PathBuf,

    /// liangyi, text, full-text or polyglot [default: liangyi; text for .txt; polyglot for chess in .bin]
    #[arg(long, visible_alias = "to")]
    format: Option<BookFormat>,

    /// Add to the book that is there, instead of replacing it
    #[arg(long, visible_alias = "append")]
    add: bool,

    /// Take this much of each game
    #[arg(long, visible_alias = "max-ply", value_name = "N", default_value_t = 30)]
    plies: usize,

    /// Leave out a move that fewer of these games have
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u32,

    /// Search each move, 20000 nodes unless told otherwise, and leave out the blunders
    #[arg(long)]
    verify: bool,

    /// How far below the engine's own move a blunder is
    #[arg(long, value_name = "CENTIPAWNS", default_value_t = 150, requires = "verify")]
    margin: u16,

    #[command(flatten)]
    experiment: Experiment,

    #[command(flatten)]
    reading: Reading,
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    let setup = arguments.experiment.setup()?;
    files::check_writable(&arguments.output)?;
    let (mut games, mut count) = (Games::new(&arguments.reading), 0);
    let mut book = arguments.reading.game.map(Repertoire::new);
    for path in &arguments.files {
        for file in files::list(path, &["txt"])?.iter().filter(|file| Book::is_book(file)) {
            let other = Repertoire::of(Book::open(file)?)?;
            book.get_or_insert_with(|| Repertoire::new(other.game()))
                .add_book(other)
                .with_context(|| file.display().to_string())?;
            games.skip(file);
        }
        games.read(path, |record| {
            let added = book
                .get_or_insert_with(|| Repertoire::new(record.start.game()))
                .add_game(&record, arguments.plies);
            count += usize::from(added.is_ok());
            Ok(added.map_err(|error| error.to_string()))
        })?;
    }
    let mut book = book.unwrap_or(Repertoire::new(Default::default()));
    games.check_not_read(&arguments.output)?;
    book.keep_common(arguments.min_games);
    let format = arguments
        .format
        .or(BookFormat::by_name(&arguments.output, book.game()))
        .unwrap_or(BookFormat::Liangyi);
    ensure!(
        !arguments.add || format == BookFormat::Liangyi,
        "only a book in Liangyi's own format can be added to; name the old book among the files instead"
    );
    Repertoire::new(book.game()).to_bytes(format)?;

    let mut left_out = 0;
    if arguments.verify {
        let bar = Progress::new(0);
        left_out =
            blunders::remove_from(&mut book, &setup, arguments.margin.into(), |done, total| {
                bar.show(done, total, "")
            })?;
    }
    ensure!(book.size().0 > 0, "there are no moves to make a book of");
    match arguments.add {
        true => book = book.add_to_file(&arguments.output)?,
        false => files::write_atomically(&arguments.output, book.to_bytes(format)?)?,
    }
    let (positions, moves) = book.size();
    if arguments.experiment.json {
        writeln!(
            out,
            "{}",
            json!({ "games": count, "positions": positions, "moves": moves, "blunders": left_out })
        )?;
    } else {
        let verified = if arguments.verify {
            format!(", {left_out} blunders left out")
        } else {
            String::new()
        };
        writeln!(
            out,
            "{}: {count} games read, {positions} positions, {moves} moves{verified}",
            arguments.output.display()
        )?;
    }
    games.finish()
}
