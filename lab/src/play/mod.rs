//! A game in the terminal: a board, a prompt, and the computer on either side, both or neither.

mod board;
mod commands;
mod opponent;
mod saving;

use std::io::{self, Write};
use std::path::PathBuf;

use liangyi_core::search::Memory;
use liangyi_core::{Game, Move, Notation, Side};
use liangyi_records::notation::{self, Style};
use liangyi_records::{GameKind, GameRecord, Outcome, Position, Step, book, with_game};

pub use self::board::Look;
pub use self::opponent::Opponent;
use crate::analysis::Worth;
use crate::text::grouped;
use crate::{LabError, Setup};

/// How a game in the terminal is set up. Arrays are by side.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Play {
    /// The position to start from.
    pub start: Position,
    /// Which sides the computer plays.
    pub is_computer: [bool; 2],
    /// How it plays each.
    pub opponents: [Opponent; 2],
    /// The engine's limits and options.
    pub setup: Setup,
    /// A book to teach each decided game.
    pub learn: Option<PathBuf>,
    /// How the board is drawn.
    pub look: Look,
    /// How moves are shown, if not in the way that suits the game and the look.
    pub style: Option<Style>,
}

impl Play {
    /// A game with the computer as the second player.
    pub fn new(start: Position) -> Self {
        let (opponents, setup) = ([Opponent::default(); 2], Setup::default());
        Self {
            start,
            is_computer: [false, true],
            opponents,
            setup,
            learn: None,
            look: Look::Plain,
            style: None,
        }
    }

    /// Plays until `quit`. `ask` shows a prompt and gives the line typed, or `None` at the end.
    pub fn run(
        self,
        out: &mut dyn Write,
        mut ask: impl FnMut(&str) -> io::Result<Option<String>>,
    ) -> Result<(), LabError> {
        let options = self.setup.options()?;
        options.check_model(&self.start)?;
        let mut table = Table {
            record: GameRecord::new(self.start.clone()),
            position: self.start.clone(),
            is_flipped: self.is_computer == [true, false],
            memory: Memory::new(options.hash_megabytes())?,
            saved: None,
            has_taught: false,
            play: self,
            out,
        };
        writeln!(table.out, "{}", table.welcome())?;
        table.begin(table.record.clone())?;
        loop {
            while !table.is_over() && table.play.is_computer[table.side().index()] {
                table.computer_moves()?;
            }
            let prompt = if table.is_over() {
                "game over> ".into()
            } else {
                format!("{}> ", table.name(table.side()))
            };
            let is_watching = table.play.is_computer == [true; 2];
            match if is_watching { None } else { ask(&prompt)? } {
                Some(line)
                    if table
                        .obey(line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'))?
                        .is_continue() => {}
                _ => return Ok(()),
            }
        }
    }
}

/// A game in progress.
struct Table<'a> {
    play: Play,
    record: GameRecord,
    position: Position,
    is_flipped: bool,
    memory: Memory,
    saved: Option<saving::Saved>,
    /// Whether the book has learned this game, which is not done again after an `undo`.
    has_taught: bool,
    out: &'a mut dyn Write,
}

impl Table<'_> {
    fn side(&self) -> Side {
        with_game!(&self.position, |game| game.side_to_move())
    }

    fn name(&self, side: Side) -> String {
        fn name_in<G: Notation>(_: &G, side: Side) -> &'static str {
            G::SIDE_NAMES[side.index()]
        }
        let name = with_game!(&self.position, |game| name_in(game, side));
        name[..1].to_uppercase() + &name[1..]
    }

    fn is_over(&self) -> bool {
        self.record.outcome != Outcome::Unknown
    }

    fn style(&self) -> Style {
        let usual = match (self.position.game(), self.play.look) {
            (GameKind::Xiangqi, Look::Plain) => Style::Wxf,
            (GameKind::Xiangqi, _) => Style::Chinese,
            _ => Style::San,
        };
        self.play.style.unwrap_or(usual)
    }

    /// A legal move in the chosen notation, and in coordinates for those who do not read that.
    fn spell(&self, mv: Move) -> String {
        let [own, plain] = [self.style(), Style::Coordinates]
            .map(|style| with_game!(&self.position, |game| notation::write(game, mv, style)));
        if own == plain { own } else { format!("{own} ({plain})") }
    }

    fn welcome(&self) -> String {
        let player = |side: Side| match self.play.is_computer[side.index()] {
            true => {
                format!("{}: the computer, {}.", self.name(side), self.play.opponents[side.index()])
            }
            false => format!("{}: you.", self.name(side)),
        };
        let example =
            if self.position.game() == GameKind::Chess { "e2e4 or Nf3" } else { "h2e2 or C2.5" };
        format!(
            "{} {}\nType a move such as {example}, or help.",
            player(Side::First),
            player(Side::Second)
        )
    }

    /// Gives the computer one side, at the level that it had.
    fn seat_computer(&mut self, side: Side) -> io::Result<()> {
        if self.play.is_computer[(!side).index()] {
            self.play.opponents.reverse();
        }
        self.play.is_computer = Side::BOTH.map(|other| other == side);
        writeln!(self.out, "The computer takes {}.", self.name(side))
    }

    fn begin(&mut self, record: GameRecord) -> Result<(), LabError> {
        (self.saved, self.has_taught) = (None, false);
        self.take_up(record)
    }

    /// Goes on after the record's last move.
    fn take_up(&mut self, mut record: GameRecord) -> Result<(), LabError> {
        record.outcome = Outcome::Unknown;
        self.position = self.play.setup.options()?.ruled(&record.end());
        self.record = record;
        self.memory.clear();
        self.show()?;
        Ok(self.announce_end()?)
    }

    fn show(&mut self) -> io::Result<()> {
        let last = self.record.moves.last().and_then(|step| step.mv);
        writeln!(
            self.out,
            "\n{}",
            board::draw(&self.position, last, self.is_flipped, self.play.look)
        )
    }

    fn think(&mut self, opponent: Opponent) -> Result<Option<(Move, String)>, LabError> {
        let thought = opponent.think(&self.position, &self.play.setup, &mut self.memory)?;
        thought.warnings.iter().try_for_each(|warning| writeln!(self.out, "{warning}"))?;
        let reason = match thought.report.score() {
            _ if thought.is_from_book => "from the book".into(),
            None => "at random".into(),
            Some(score) => format!(
                "score {}, depth {}, {} nodes",
                Worth::from(score),
                thought.report.depth,
                grouped(thought.report.nodes)
            ),
        };
        Ok(thought.mv.map(|mv| (mv, reason)))
    }

    fn computer_moves(&mut self) -> Result<(), LabError> {
        let (mv, reason) =
            self.think(self.play.opponents[self.side().index()])?.expect("the game is not over");
        let news = format!("{} plays {}: {reason}", self.name(self.side()), self.spell(mv));
        self.make(mv, Some(news))
    }

    fn make(&mut self, mv: Move, news: Option<String>) -> Result<(), LabError> {
        with_game!(&mut self.position, |game| game.make(mv));
        self.record.moves.push(Step::new(mv));
        self.show()?;
        news.iter().try_for_each(|news| writeln!(self.out, "{news}"))?;
        self.announce_end()?;
        self.teach_book()
    }

    fn announce_end(&mut self) -> io::Result<()> {
        match with_game!(&self.position, |game| (game.verdict(), game.in_check())) {
            (Some(verdict), _) => self.end(verdict.winner, &verdict.reason.to_string()),
            (None, true) => writeln!(self.out, "Check!"),
            (None, false) => Ok(()),
        }
    }

    fn end(&mut self, winner: Option<Side>, reason: &str) -> io::Result<()> {
        self.record.outcome = winner.map_or(Outcome::Draw, Outcome::Win);
        let what = winner.map_or("Draw".into(), |side| format!("{} wins", self.name(side)));
        writeln!(self.out, "{what} by {reason}: {}", self.record.outcome.text())
    }

    /// A book that cannot be written is no reason to lose the game, which may yet be saved.
    fn teach_book(&mut self) -> Result<(), LabError> {
        if let Some(path) = &self.play.learn
            && !self.record.moves.is_empty()
            && let Some(lesson) = book::Lesson::of(&self.record, book::LEARNED_PLIES)
            && !std::mem::replace(&mut self.has_taught, true)
        {
            match book::learn(path, &[lesson]) {
                Ok(()) => writeln!(self.out, "{} has learned from the game.", path.display())?,
                Err(error) => writeln!(self.out, "{error}")?,
            }
        }
        Ok(())
    }
}
