//! What can be typed at the prompt.

use std::error::Error;
use std::ops::ControlFlow;
use std::path::PathBuf;

use liangyi_core::{Game, Notation, Score, Side};
use liangyi_engine::player::MAX_LEVEL;
use liangyi_engine::words::Words;
use liangyi_engine::{Options, say};
use liangyi_records::notation::{self, NotationError, Style};
use liangyi_records::{GameKind, GameRecord, Playable, Position, with_game};

use super::{Opponent, Table, handicap_named};
use crate::LabError;

/// The catalogues list what may be typed for each.
const COMMANDS: [&str; 16] = [
    "help", "board", "flip", "fen", "new", "handicap", "level", "save", "load", "undo", "moves",
    "hint", "go", "draw", "resign", "quit",
];
/// The computer agrees to a draw if its chance of winning is less than this.
const LEAST_WINNING_CHANCE: f32 = 0.15;

pub(super) type Answer = Result<(), Box<dyn Error>>;

impl Table<'_> {
    /// A command that fails says why, and the game goes on.
    pub(super) fn obey(&mut self, line: &str) -> Result<ControlFlow<()>, LabError> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (word, rest) = (word.to_lowercase(), rest.trim().trim_matches(['"', '“', '”']));
        let is_meant = |command: &&str| Words::is_word_for(&word, &format!("command-{command}"));
        let answer = match COMMANDS.into_iter().find(is_meant) {
            Some("quit") => return Ok(ControlFlow::Break(())),
            _ if line.is_empty() => Ok(()),
            command => self.execute(command.unwrap_or_default(), rest, line),
        };
        if let Err(reason) = answer {
            self.tell(reason.to_string())?;
        }
        Ok(ControlFlow::Continue(()))
    }

    fn execute(&mut self, command: &str, rest: &str, line: &str) -> Answer {
        let words = self.words();
        match (command, rest) {
            ("help", _) => self.tell(say!(words, "play-help"))?,
            ("board", _) => self.show()?,
            ("flip", _) => {
                self.is_flipped ^= true;
                self.show()?;
            }
            ("fen", "") => self.tell(self.position.fen())?,
            ("fen", fen) => self.begin(GameRecord::new(words.read_fen(fen)?))?,
            ("new", "") => self.begin(GameRecord::new(Position::start(words.game())))?,
            ("new", name) => {
                let is_meant = |game: &&GameKind| {
                    Words::is_word_for(&name.to_lowercase(), &format!("game-{game}"))
                };
                let game = GameKind::ALL.iter().find(is_meant);
                let game = game.ok_or(say!(words, "play-bad-game", text = name))?;
                self.begin(GameRecord::new(Position::start(*game)))?;
            }
            ("handicap", name) => self.begin_with(handicap_named(name, words)?)?,
            ("level", _) => {
                if !rest.is_empty() {
                    let refusal = say!(words, "play-bad-level", text = rest, most = MAX_LEVEL);
                    self.play.opponents = [rest.parse().or(Err(refusal))?; 2];
                }
                self.tell(say!(words, "play-level", opponent = self.opponent(!self.side())))?;
            }
            ("save" | "load", "") => Err(say!(words, "play-needs-file", command = line))?,
            ("save", path) => self.save(&expand(path))?,
            ("load", path) => self.load(&expand(path)).map_err(|error| {
                words.because(say!(words, "play-cannot-load", file = path), error)
            })?,
            ("undo", _) => self.undo()?,
            _ if self.is_over() => Err(say!(words, "play-over"))?,
            ("moves", _) => {
                let write = |mv| self.position.write_line(&[mv], self.style());
                let moves: Vec<String> = self.allowed_moves().into_iter().flat_map(write).collect();
                moves.chunks(8).try_for_each(|row| self.tell(row.join("  ")))?;
            }
            ("hint", _) => {
                let (mv, why) = self.think(Opponent::FULL_STRENGTH)?.expect("the game is not over");
                self.tell(say!(words, "play-hint", move = self.spell(mv), why = why))?;
            }
            ("go", _) => self.seat_computer(self.side())?,
            ("draw", _) if self.declines_draw()? => self.tell(say!(words, "play-declined"))?,
            ("draw", _) => self.give_result(None, "agreement")?,
            ("resign", _) => self.give_result(Some(!self.side()), "resignation")?,
            _ => self.make_typed(line)?,
        }
        Ok(())
    }

    fn give_result(&mut self, winner: Option<Side>, reason: &str) -> Answer {
        self.end(winner, reason)?;
        Ok(self.teach_book()?)
    }

    fn make_typed(&mut self, text: &str) -> Answer {
        let words = self.words();
        let mv = words.read_move(&self.position, text).map_err(|why| {
            match with_game!(&self.position, |game| looks_like_move(game, text)) {
                true => say!(words, "play-illegal", why = why),
                false => say!(words, "play-unknown", text = text),
            }
        })?;
        if !self.allowed_moves().contains(&mv) {
            Err(say!(words, "play-free-move"))?;
        }
        Ok(self.make(mv, None)?)
    }

    /// Whether the opponent is the computer, and still hopes to win.
    fn declines_draw(&mut self) -> Result<bool, LabError> {
        fn chance_of_losing<G: Playable>(position: &G, score: Score, options: &Options) -> f32 {
            options.odds::<G>().chances(score, position.occupied_squares().count()).loss
        }
        if !self.play.is_computer[(!self.side()).index()] {
            return Ok(false);
        }
        let (setup, moves) = (&self.play.setup, self.allowed_moves());
        let thought =
            Opponent::FULL_STRENGTH.think(&self.position, moves, setup, &mut self.memory)?;
        let (score, options) = (thought.report.score().unwrap_or(Score::DRAW), setup.options()?);
        let chance = with_game!(&self.position, |game| chance_of_losing(game, score, &options));
        Ok(chance >= LEAST_WINNING_CHANCE)
    }

    /// Goes back to the last turn of a person's, or takes back a resignation or an agreed draw.
    fn undo(&mut self) -> Answer {
        let mut record = self.record.clone();
        if !self.is_over() || with_game!(&self.position, |game| game.verdict()).is_some() {
            let first_mover = with_game!(&record.start, |start| start.side_to_move()).index();
            let is_persons = |&ply: &usize| {
                record.moves[ply].mv.is_some() && !self.play.is_computer[(first_mover + ply) % 2]
            };
            let last = (0..record.moves.len()).rfind(is_persons);
            record.moves.truncate(last.ok_or(say!(self.words(), "play-no-undo"))?);
        }
        Ok(self.take_up(record)?)
    }
}

/// No shell stands between the prompt and the file to do this.
fn expand(path: &str) -> PathBuf {
    path.strip_prefix("~/")
        .zip(std::env::home_dir())
        .map_or(path.into(), |(rest, home)| home.join(rest))
}

fn looks_like_move<G: Notation>(position: &G, text: &str) -> bool {
    let has_reason =
        |error: NotationError| notation::why(position, &error, Style::Coordinates).is_some();
    notation::parse(position, text).is_err_and(has_reason)
}
