//! `liangyi book build`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use liangyi_core::Side;
use liangyi_engine::say;
use liangyi_lab::blunders;
use liangyi_records::book::{Book, BookFormat, Repertoire};
use liangyi_records::files::{self, FileKind};
use serde_json::json;

use crate::arguments::{Experiment, Overwrite};
use crate::games::{self, Games, Reading, Reception};
use crate::progress::Progress;
use crate::selection::{Choosing, Selection};

#[derive(clap::Args)]
pub struct Arguments {
    /// Game records, folders of them, or books; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// The book to write
    #[arg(long, short, value_name = "BOOK")]
    output: PathBuf,

    /// liangyi, text, full-text or polyglot [default: liangyi; text for .txt; polyglot for chess in .bin]
    #[arg(long, visible_alias = "format", value_name = "FORMAT")]
    to: Option<BookFormat>,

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
    overwrite: Overwrite,

    #[command(flatten)]
    experiment: Experiment,

    #[command(flatten)]
    choosing: Choosing,

    #[command(flatten)]
    reading: Reading,
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    let setup = arguments.experiment.setup()?;
    // Before the reading, which may be long. What it may replace is known only after it.
    files::check_output(&arguments.output, None, &[] as &[PathBuf])?;
    let mut games = Games::new(&arguments.reading);
    let (mut book, count) = arguments.gather(&mut games)?;
    let format = arguments.format(&book)?;

    let mut left_out = 0;
    if arguments.verify {
        let bar = Progress::new(0);
        left_out =
            blunders::remove_from(&mut book, &setup, arguments.margin.into(), |done, total| {
                bar.show(done, total, "")
            })?;
    }
    ensure!(book.move_count() > 0, "there are no moves to make a book of");
    match arguments.add {
        true => book = book.add_to_file(&arguments.output)?,
        false => files::write_atomically(&arguments.output, book.to_bytes(format)?)?,
    }
    let (positions, moves) = (book.position_count(), book.move_count());
    if arguments.experiment.json {
        writeln!(
            out,
            "{}",
            json!({ "games": count, "positions": positions, "moves": moves, "blunders": left_out })
        )?;
    } else {
        let (words, file) =
            (arguments.reading.lang.words(), arguments.output.display().to_string());
        let mut news = vec![say!(
            words,
            "book-built",
            file = file,
            games = count,
            positions = positions,
            moves = moves
        )];
        news.extend(arguments.verify.then(|| say!(words, "book-verified", count = left_out)));
        writeln!(out, "{}", words.list(&news))?;
    }
    games.finish()
}

impl Arguments {
    /// All the books and games among the files, and the number of those games.
    fn gather(&self, games: &mut Games) -> anyhow::Result<(Repertoire, usize)> {
        let (mut game, mut books) = (self.reading.game, Vec::<(PathBuf, Repertoire)>::new());
        let (mut played, mut count) = (None::<Repertoire>, 0);
        let mut selection = Selection::new(&self.choosing, &self.reading)?;
        for path in &self.files {
            for file in files::list(path, &["txt"])?.into_iter().filter(|file| Book::is_book(file))
            {
                let book = Repertoire::of(Book::open(&file)?)?;
                game.get_or_insert(book.game());
                games.skip(&file);
                books.push((file, book));
            }
            games.read(path, |record| {
                if !selection.takes(&record) {
                    return Ok(Reception::Taken);
                }
                // A player who has both sides meets the same positions as the opponents do, and
                // their choices must not pass for the player's.
                let sides = match selection.filter.side {
                    None => selection.filter.sides(&record),
                    Some(_) => Side::BOTH.into(),
                };
                let game = *game.get_or_insert(record.start.game());
                let book = played.get_or_insert_with(|| Repertoire::new(game));
                let added = book.add_moves_of(&sides, &record, self.plies);
                count += usize::from(added.is_ok());
                Ok(added.map_or_else(
                    |error| Reception::Refused(error.to_string()),
                    |()| Reception::Taken,
                ))
            })?;
        }
        selection.finish()?;
        let mut sum = played.unwrap_or(Repertoire::new(game.unwrap_or_default()));
        sum.keep_common(self.min_games);
        for (file, book) in books {
            sum.add_book(book).with_context(|| file.display().to_string())?;
        }
        Ok((sum, count))
    }

    /// The format to write, if the output can take it and would lose nothing.
    fn format(&self, book: &Repertoire) -> anyhow::Result<BookFormat> {
        let format =
            super::format_for(&self.output, self.to, book.game())?.unwrap_or(BookFormat::Liangyi);
        format.check(book.game())?;
        let is_own = format == BookFormat::Liangyi;
        ensure!(
            is_own || !self.add,
            "only a book in Liangyi's own format can be added to; name the old book among the files instead"
        );
        let keeps_all = is_own && Book::open(&self.output).is_ok_and(|old| old.can_change());
        let inputs = if keeps_all { Vec::new() } else { games::files_at(&self.files)? };
        self.overwrite.check(&self.output, FileKind::Book(format), &inputs)?;
        Ok(format)
    }
}
