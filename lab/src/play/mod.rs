//! A game in the terminal: a board, a prompt, and the computer on either side, both or neither.

mod board;
mod commands;
mod handicaps;
mod opponent;
mod saving;

use std::io::{self, Write};
use std::path::PathBuf;

use liangyi_core::search::Memory;
use liangyi_core::{Game, Move, Side};
use liangyi_engine::handicap::Handicap;
use liangyi_engine::say;
use liangyi_engine::words::{Language, Words};
use liangyi_records::notation::{self, Style};
use liangyi_records::{GameKind, GameRecord, Outcome, Position, Step, book, with_game};

pub use self::board::Look;
pub use self::handicaps::handicap_named;
pub use self::opponent::Opponent;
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
    /// The language spoken.
    pub language: Language,
    /// What the computer gives, or else the first player. It stands in place of `start`.
    pub handicap: Option<Handicap>,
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
            language: Language::default(),
            handicap: None,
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
            free_moves: 0,
            play: self,
            out,
        };
        table.welcome()?;
        match table.play.handicap {
            Some(handicap) => table.begin_with(handicap)?,
            None => table.begin(table.record.clone())?,
        }
        loop {
            while !table.is_over() && table.play.is_computer[table.side().index()] {
                table.computer_moves()?;
            }
            let prompt = match table.is_over() {
                true => say!(table.words(), "play-prompt-over"),
                false => table.words().side(table.side()),
            } + "> ";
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
    /// How many times Black passes at the start of this game.
    free_moves: usize,
    out: &'a mut dyn Write,
}

impl Table<'_> {
    fn side(&self) -> Side {
        with_game!(&self.position, |game| game.side_to_move())
    }

    fn words(&self) -> Words {
        Words::new(self.play.language, self.position.game())
    }

    fn tell(&mut self, news: String) -> io::Result<()> {
        writeln!(self.out, "{news}")
    }

    fn opponent(&self, side: Side) -> String {
        self.play.opponents[side.index()].name(self.words())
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
        self.play.style.unwrap_or(self.words().style_or(usual))
    }

    /// Whether the player thinks in files' numbers, and has no use for coordinates.
    fn counts_files(&self) -> bool {
        self.words().style_or(Style::Iccs) == Style::Chinese
            && matches!(self.style(), Style::Chinese | Style::Traditional | Style::Wxf)
    }

    /// A legal move in the chosen notation, and in coordinates for those who do not read that.
    fn spell(&self, mv: Move) -> String {
        let [own, plain] = [self.style(), Style::Coordinates]
            .map(|style| with_game!(&self.position, |game| notation::write(game, mv, style)));
        if own == plain || self.counts_files() { own } else { format!("{own} ({plain})") }
    }

    fn welcome(&mut self) -> io::Result<()> {
        let words = self.words();
        let players = Side::BOTH.map(|side| {
            let who =
                if self.play.is_computer[side.index()] { "play-computer" } else { "play-you" };
            say!(words, who, side = words.side(side), opponent = self.opponent(side))
        });
        self.tell(words.paragraph(&players))?;
        self.tell(say!(words, "play-invitation"))
    }

    /// Gives the computer one side, at the level that it had.
    fn seat_computer(&mut self, side: Side) -> io::Result<()> {
        if self.play.is_computer[(!side).index()] {
            self.play.opponents.reverse();
        }
        self.play.is_computer = Side::BOTH.map(|other| other == side);
        self.tell(say!(self.words(), "play-takes", side = self.words().side(side)))
    }

    fn begin(&mut self, record: GameRecord) -> Result<(), LabError> {
        (self.saved, self.has_taught, self.free_moves) = (None, false, 0);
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
        let (look, has_numbers) = (self.play.look, self.counts_files());
        writeln!(
            self.out,
            "\n{}",
            board::draw(&self.position, last, self.is_flipped, look, has_numbers)
        )
    }

    /// The move, and the grounds for it.
    fn think(&mut self, opponent: Opponent) -> Result<Option<(Move, String)>, LabError> {
        let (words, moves) = (self.words(), self.allowed_moves());
        let thought = opponent.think(&self.position, moves, &self.play.setup, &mut self.memory)?;
        thought.warnings.into_iter().try_for_each(|warning| self.tell(warning))?;
        let grounds = match thought.report.score() {
            _ if thought.is_from_book => say!(words, "play-from-book"),
            None => say!(words, "play-at-random"),
            Some(score) => say!(
                words,
                "play-searched",
                score = words.score(score),
                depth = thought.report.depth,
                nodes = grouped(thought.report.nodes)
            ),
        };
        Ok(thought.mv.map(|mv| (mv, grounds)))
    }

    fn computer_moves(&mut self) -> Result<(), LabError> {
        let (words, side) = (self.words(), self.side());
        let (mv, why) =
            self.think(self.play.opponents[side.index()])?.expect("the game is not over");
        let news =
            say!(words, "play-move", side = words.side(side), move = self.spell(mv), why = why);
        self.make(mv, Some(news))
    }

    fn make(&mut self, mv: Move, news: Option<String>) -> Result<(), LabError> {
        let is_free = self.is_free_move();
        with_game!(&mut self.position, |game| game.make(mv));
        self.record.moves.push(Step::new(mv));
        self.show()?;
        news.into_iter().try_for_each(|news| self.tell(news))?;
        if is_free {
            self.pass()?;
        }
        self.announce_end()?;
        self.teach_book()
    }

    fn announce_end(&mut self) -> io::Result<()> {
        match with_game!(&self.position, |game| (game.verdict(), game.in_check())) {
            (Some(verdict), _) => self.end(verdict.winner, &verdict.reason.to_string()),
            (None, true) => self.tell(say!(self.words(), "play-check")),
            (None, false) => Ok(()),
        }
    }

    fn end(&mut self, winner: Option<Side>, reason: &str) -> io::Result<()> {
        self.record.outcome = winner.map_or(Outcome::Draw, Outcome::Win);
        let words = self.words();
        self.tell(words.because(words.ending(winner, reason), self.record.outcome.text()))
    }

    /// A book that cannot be written is no reason to lose the game, which may yet be saved.
    fn teach_book(&mut self) -> Result<(), LabError> {
        if let Some(path) = &self.play.learn
            && !self.record.moves.is_empty()
            && let Some(lesson) = book::Lesson::of(&self.record, book::LEARNED_PLIES)
            && !std::mem::replace(&mut self.has_taught, true)
        {
            self.tell(match book::learn(path, &[lesson]) {
                Ok(()) => say!(self.words(), "play-learned", file = path.display().to_string()),
                Err(error) => error.to_string(),
            })?;
        }
        Ok(())
    }
}
