//! What can be typed at the prompt.

use std::error::Error;
use std::ops::ControlFlow;
use std::path::PathBuf;

use liangyi_core::{Game, Move, Notation};
use liangyi_records::notation::{self, Style};
use liangyi_records::{GameKind, GameRecord, Position, with_game};

use super::{Opponent, Table};
use crate::LabError;

const HELP: &str = "\
A move may be in any notation: e2e4, Nf3, O-O, e7e8q; h2e2, C2.5, or Chinese.
  moves       list the legal moves      hint        suggest one
  undo        take back your move       go          let the computer play this side
  flip        turn the board            board       show it again
  new [GAME]  start again               fen [FEN]   show or set the position
  save FILE   write the game as PGN     load FILE   take up a saved game
  level [N]   0 to 20, random, alphabeta or ordered
  resign      give up                   quit        leave";

pub(super) type Answer = Result<(), Box<dyn Error>>;

impl Table<'_> {
    /// A command that fails says why, and the game goes on.
    pub(super) fn obey(&mut self, line: &str) -> Result<ControlFlow<()>, LabError> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (word, rest) = (word.to_lowercase(), rest.trim().trim_matches('"'));
        if ["quit", "exit", "q"].contains(&word.as_str()) {
            return Ok(ControlFlow::Break(()));
        }
        if let Err(reason) = self.execute(&word, rest, line) {
            writeln!(self.out, "{reason}")?;
        }
        Ok(ControlFlow::Continue(()))
    }

    fn execute(&mut self, word: &str, rest: &str, line: &str) -> Answer {
        match (word, rest) {
            ("", _) => {}
            ("help" | "?", _) => writeln!(self.out, "{HELP}")?,
            ("board", _) => self.show()?,
            ("flip", _) => {
                self.is_flipped ^= true;
                self.show()?;
            }
            ("fen", "") => writeln!(self.out, "{}", self.position.fen())?,
            ("fen", fen) => {
                let start = Position::from_fen(fen, self.position.game())
                    .map_err(|error| format!("bad FEN: {error}"))?;
                self.begin(GameRecord::new(start))?;
            }
            ("new", "") => self.begin(GameRecord::new(Position::start(self.position.game())))?,
            ("new", game) => {
                self.begin(GameRecord::new(Position::start(game.parse::<GameKind>()?)))?
            }
            ("level", _) => {
                if !rest.is_empty() {
                    self.play.opponents = [rest.parse()?; 2];
                }
                writeln!(
                    self.out,
                    "The computer plays as {}.",
                    self.play.opponents[(!self.side()).index()]
                )?;
            }
            ("save" | "load", "") => return Err(format!("{word} needs the name of a file").into()),
            ("save", path) => self.save(&expand(path))?,
            ("load", path) => {
                self.load(&expand(path)).map_err(|error| format!("cannot load {path}: {error}"))?
            }
            ("undo", _) => self.undo()?,
            _ if self.is_over() => {
                return Err("The game is over. Try new, undo, save or quit.".into());
            }
            ("moves", _) => {
                let style = self.style();
                let moves: Vec<String> = with_game!(&self.position, |game| game
                    .legal_moves()
                    .iter()
                    .map(|&mv| notation::write(game, mv, style))
                    .collect());
                moves.chunks(8).try_for_each(|row| writeln!(self.out, "{}", row.join("  ")))?;
            }
            ("hint", _) => {
                let (mv, reason) =
                    self.think(Opponent::FULL_STRENGTH)?.ok_or("there is no move")?;
                writeln!(self.out, "Try {}: {reason}", self.spell(mv))?;
            }
            ("go", _) => self.seat_computer(self.side())?,
            ("resign", _) => {
                self.end(Some(!self.side()), "resignation")?;
                self.teach_book()?;
            }
            _ => self.make(with_game!(&self.position, |game| read_move(game, line))?, None)?,
        }
        Ok(())
    }

    /// Goes back to the last turn of a person's.
    fn undo(&mut self) -> Answer {
        let has_resigned =
            self.is_over() && with_game!(&self.position, |game| game.verdict()).is_none();
        let plies = if has_resigned {
            0
        } else {
            1 + usize::from(self.play.is_computer[(!self.side()).index()])
        };
        let mut record = self.record.clone();
        record.moves.truncate(
            record.moves.len().checked_sub(plies).ok_or("There is no move to take back.")?,
        );
        Ok(self.take_up(record)?)
    }
}

/// No shell stands between the prompt and the file to do this.
fn expand(path: &str) -> PathBuf {
    path.strip_prefix("~/")
        .zip(std::env::home_dir())
        .map_or(path.into(), |(rest, home)| home.join(rest))
}

fn read_move<G: Notation>(position: &G, text: &str) -> Result<Move, String> {
    let explain = |error| match notation::reason(position, &error, Style::Coordinates) {
        Some(reason) => format!("{error}: {reason}. Try moves."),
        None => format!("'{text}' is neither a move nor a command. Try help."),
    };
    notation::parse(position, text)
        .or_else(|error| notation::parse(position, &text.to_uppercase()).or(Err(error)))
        .map_err(explain)
}
