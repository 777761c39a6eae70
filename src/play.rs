//! `liangyi play`

use std::io::{self, BufRead, IsTerminal, Write};
use std::path::PathBuf;

use liangyi_engine::words::Words;
use liangyi_lab::Assignment;
use liangyi_lab::play::{self, Look, Opponent, Play};
use liangyi_records::notation::Style;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::arguments::{Searching, Start, Tables};
use crate::language::Lang;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Sides {
    #[value(aliases = ["white", "first", "红", "白"])]
    Red,
    #[value(aliases = ["second", "黑"])]
    Black,
    Both,
    #[value(alias = "none")]
    Neither,
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    start: Start,

    /// The side that the computer takes; white is the same as red
    #[arg(long, value_name = "SIDE", default_value = "black", ignore_case = true)]
    computer: Sides,

    /// 0 (a beginner) to 20 (full strength), or a teaching opponent: random, alphabeta or ordered [default: 4]
    #[arg(long)]
    level: Option<Opponent>,

    /// The level for the side that moves first
    #[arg(long, visible_alias = "white-level", value_name = "LEVEL")]
    red_level: Option<Opponent>,

    /// The level for Black
    #[arg(long, value_name = "LEVEL")]
    black_level: Option<Opponent>,

    /// What the computer gives: two-moves, three-moves, horse, cannon, two-horses, nine-pieces or rook; in chess pawn, knight, rook or queen
    #[arg(long, visible_alias = "odds", value_name = "NAME", conflicts_with = "fen")]
    handicap: Option<String>,

    /// Follow captures this far beyond the depth; 0 is not at all [default: to their end; teaching opponents 2]
    #[arg(long, value_name = "PLIES")]
    quiescence: Option<u8>,

    /// Let the computer play from this opening book
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,

    /// Teach that book each game; it is made if it is not there
    #[arg(long, requires = "book")]
    learn: bool,

    /// How moves are shown: san, chinese, traditional, wxf, iccs or coordinates
    #[arg(long)]
    notation: Option<Style>,

    /// Draw the board in plain ASCII, as is done in English for NO_COLOR and in a pipe
    #[arg(long)]
    ascii: bool,

    #[command(flatten)]
    lang: Lang,
    #[command(flatten)]
    tables: Tables,
    #[command(flatten)]
    searching: Searching,
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> anyhow::Result<()> {
    let language = arguments.lang.language();
    let mut play = Play::new(arguments.start.position_in(language)?);
    let words = Words::new(language, play.start.game());
    let handicap = arguments.handicap.map(|name| play::handicap_named(&name, words));
    (play.language, play.handicap) = (language, handicap.transpose().map_err(anyhow::Error::msg)?);
    play.setup = arguments.tables.add_to(arguments.searching.setup()?)?;
    let mut flags = Vec::from_iter(arguments.quiescence.map(|plies| match plies {
        0 => Assignment::new("quiescence", "off"),
        _ => Assignment::new("QuiescencePlies", plies),
    }));
    if let Some(book) = &arguments.book {
        flags.push(Assignment::new("BookLearning", arguments.learn));
        flags.push(Assignment::new("BookFile", book.display()));
    }
    // `--set` has the last word.
    play.setup.assignments.splice(..0, flags);
    play.is_computer = match arguments.computer {
        Sides::Red => [true, false],
        Sides::Black => [false, true],
        Sides::Both => [true, true],
        Sides::Neither => [false, false],
    };
    play.opponents = [arguments.red_level, arguments.black_level]
        .map(|own| own.or(arguments.level).unwrap_or_default());
    (play.learn, play.style) = (arguments.book.filter(|_| arguments.learn), arguments.notation);
    let has_colour = console::colors_enabled()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    play.look = match (arguments.ascii, has_colour) {
        (false, true) => Look::Colour,
        (false, false) if words.style() == Style::Chinese => Look::Characters,
        _ => Look::Plain,
    };

    if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
        let mut lines = io::stdin().lock().split(b'\n');
        return Ok(play.run(out, |_| {
            Ok(lines.next().transpose()?.map(|bytes| liangyi_records::files::decode(&bytes)))
        })?);
    }
    let mut editor =
        DefaultEditor::with_config(rustyline::Config::builder().auto_add_history(true).build())?;
    let mut was_interrupted = false;
    Ok(play.run(out, |prompt| {
        let read = editor.readline(prompt);
        let is_again = std::mem::replace(
            &mut was_interrupted,
            matches!(read, Err(ReadlineError::Interrupted)),
        );
        match read {
            Ok(line) => Ok(Some(line)),
            // The first Ctrl-C only clears the line, since the game may not have been saved.
            Err(ReadlineError::Interrupted) if !is_again => Ok(Some(String::new())),
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            Err(error) => Err(io::Error::other(error)),
        }
    })?)
}
