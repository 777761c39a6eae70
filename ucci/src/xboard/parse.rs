//! From a line to commands.

use std::ffi::OsString;
use std::time::Instant;

use liangyi_core::{Coordinates, Notation, Side, is_null_move};
use liangyi_records::Outcome;
use liangyi_records::book::{LEARNED_PLIES, Lesson};

use super::clock::duration;
use super::game::GameSoFar;
use super::{Purpose, Xboard};
use crate::command::{Command, GuiPosition, Urgency};
use crate::input::{Line, decode_value};
use crate::wording::{line_too_long, plain};
use crate::{GameKind, Position, with_game};

/// Commands that need nothing done.
const IGNORED: [&str; 13] = [
    "xboard", "accepted", "rejected", "random", "computer", "name", "rating", "ics", "white",
    "black", "otim", "lift", "put",
];

/// The command's word in lower case, and the rest of the line.
fn split(line: &Line) -> (String, &[u8]) {
    let word = line.first_word();
    (String::from_utf8_lossy(&word).into(), line.bytes[word.len()..].trim_ascii())
}

pub(super) fn set(name: &str, value: impl Into<OsString>) -> Vec<Command> {
    vec![Command::SetOption { name: name.into(), value: value.into() }]
}

fn say(line: String) -> Vec<Command> {
    vec![Command::Say(plain(&line))]
}

impl Xboard {
    pub(super) fn urgency_of(&self, line: &Line) -> Urgency {
        let (word, rest) = split(line);
        let is_guess = |guess| {
            self.game.as_ref().and_then(|game| game.read(&String::from_utf8_lossy(rest)))
                == Some(guess)
        };
        // With much less time than pondering counted on, the search starts again.
        let has_time = self.control.remaining >= self.assumed_time.mul_f64(0.9);
        match (word.as_str(), self.purpose) {
            ("quit", _) => Urgency::Quit,
            ("?", Some(Purpose::Move)) => Urgency::Stop,
            ("new" | "force" | "result", _) => Urgency::Cancel,
            ("usermove", Some(Purpose::Ponder(guess))) if is_guess(guess) && has_time => {
                Urgency::PonderHit
            }
            // A `ping` is answered after the move, but need not break off a search that has no end.
            (_, None | Some(Purpose::Hint)) | ("ping" | "hint", Some(Purpose::Move)) => {
                Urgency::InTurn
            }
            ("ping" | "hint" | "bk" | "time" | "post" | "nopost" | "draw" | "?" | ".", _) => {
                Urgency::Aside
            }
            (word, _) if IGNORED.contains(&word) => Urgency::Aside,
            _ => Urgency::InTurn,
        }
    }

    pub(super) fn commands_on(&mut self, line: &Line) -> Vec<Command> {
        let ((word, rest), text) = (split(line), String::from_utf8_lossy(&line.bytes));
        let outcome = match line.is_cut {
            true => Err(line_too_long()),
            false => self.obey(&word, rest, &text).map_err(String::from),
        };
        if outcome.is_err() && word == "setboard" {
            self.game = None;
        }
        outcome.unwrap_or_else(|reason| say(format!("Error ({reason}): {text}")))
    }

    fn obey(&mut self, word: &str, bytes: &[u8], line: &str) -> Result<Vec<Command>, &'static str> {
        const BAD_NUMBER: &str = "bad number";
        let rest = &*String::from_utf8_lossy(bytes);
        match word {
            "protover" => return Ok(vec![Command::Introduce]),
            "quit" => return Ok(vec![Command::Quit]),
            "ping" => return Ok(say(format!("pong {rest}"))),
            "?" if self.purpose == Some(Purpose::Move) => return Ok(vec![Command::Stop]),
            "." => {
                return Ok(say(format!(
                    "stat01: {} {} {} 0 0",
                    self.status.0, self.status.1, self.status.2
                )));
            }
            "hard" | "easy" => return Ok(set("Ponder", (word == "hard").to_string())),
            "memory" => return Ok(set("Hash", rest)),
            "cores" => return Ok(set("Threads", rest)),
            "option" | "egtpath" => return option(word, bytes),
            "new" => {
                self.set_up(Some(Position::start(GameKind::Chess)));
                self.control.start_game();
                self.side = Some(Side::Second);
                return Ok(vec![Command::NewGame, Command::Prepare]);
            }
            "variant" => {
                let game = if rest.eq_ignore_ascii_case("normal") {
                    Some(GameKind::Chess)
                } else {
                    rest.parse().ok()
                };
                self.set_up(game.map(Position::start));
                game.ok_or("unsupported variant")?;
            }
            "setboard" => {
                let expected =
                    self.game.as_ref().map_or(GameKind::Chess, |game| game.position.game());
                let position = Position::from_fen(rest, expected);
                self.set_up(position.clone().ok());
                if let Err(error) = position {
                    return Ok(say(format!("tellusererror Illegal position: {error}")));
                }
            }
            "usermove" => return Ok(self.opponent_moves(rest)),
            "go" => {
                (self.side, self.guess) =
                    (Some(self.game.as_ref().ok_or("no position")?.side_to_move()), None);
                self.is_analysing = false;
                return Ok(self.search(Purpose::Move));
            }
            "playother" => {
                self.side = Some(!self.game.as_ref().ok_or("no position")?.side_to_move())
            }
            "force" => (self.side, self.guess) = (None, None),
            "undo" | "remove" => {
                self.guess = None;
                self.game
                    .as_mut()
                    .and_then(|game| game.undo(1 + usize::from(word == "remove")))
                    .ok_or("no move to take back")?;
            }
            "result" => return Ok(self.end(rest)),
            "analyze" | "exit" => (self.is_analysing, self.side) = (word == "analyze", None),
            "post" | "nopost" => self.shows_thinking = word == "post",
            "draw" => {
                self.is_draw_offered = true;
                return Ok(vec![Command::OfferDraw]);
            }
            "level" => {
                self.control.set_level(rest).ok_or(BAD_NUMBER)?;
                self.control.moves_before = self.game.as_ref().map_or(0, GameSoFar::own_moves);
            }
            "st" => self.control.move_time = Some(duration(rest, 1.0).ok_or(BAD_NUMBER)?),
            "sd" => self.control.depth = Some(rest.parse().map_err(|_| BAD_NUMBER)?),
            "time" => self.control.remaining = duration(rest, 0.01).ok_or(BAD_NUMBER)?,
            "hint" => return Ok(self.hint()),
            "bk" => {
                let game = self.game.as_ref().ok_or("no position")?;
                return Ok(vec![Command::ListBook(game.position.clone())]);
            }
            "d" => {
                let setting = self.game.as_ref().map(|game| GuiPosition {
                    position: game.position.clone(),
                    ranks_from_one: false,
                });
                return Ok(vec![Command::SetPosition(setting), Command::Show]);
            }
            _ if word == "?" || IGNORED.contains(&word) || word.starts_with('#') => {}
            _ if rest.is_empty()
                && (word.contains(char::is_numeric)
                    || word.starts_with("o-o")
                    || is_null_move(word)) =>
            {
                return Ok(self.opponent_moves(line.trim()));
            }
            _ => return Err("unknown command"),
        }
        Ok(Vec::new())
    }

    /// The move that the engine expects or is analysing, or else that of a short search.
    fn hint(&mut self) -> Vec<Command> {
        let guess = self.guess.zip(self.game.as_ref()).map(|(guess, game)| {
            with_game!(&game.position, |position| position
                .write_move(guess, Coordinates::default()))
        });
        match (self.purpose, guess) {
            (Some(Purpose::Analysis), _) => {
                self.best_so_far.iter().flat_map(|mv| say(format!("Hint: {mv}"))).collect()
            }
            (_, Some(guess)) => say(format!("Hint: {guess}")),
            (None, None) => self.search(Purpose::Hint),
            (Some(_), None) => Vec::new(),
        }
    }

    fn set_up(&mut self, position: Option<Position>) {
        self.control.moves_before = 0;
        (self.game, self.guess, self.is_draw_offered) = (position.map(GameSoFar::new), None, false);
    }

    fn opponent_moves(&mut self, text: &str) -> Vec<Command> {
        let mv = self.game.as_ref().and_then(|game| game.read(text));
        let played = self.game.as_mut().and_then(|game| {
            mv.map(|mv| game.make(mv)).or_else(|| game.pass(text)).map(|()| &*game)
        });
        let Some(game) = played else { return say(format!("Illegal move: {text}")) };
        self.guess = None;
        if mv.is_some_and(|mv| self.purpose == Some(Purpose::Ponder(mv))) {
            (self.purpose, self.turn_started) = (Some(Purpose::Move), Instant::now());
            return vec![Command::PonderHit { draw_offered: self.is_draw_offered }];
        }
        let is_our_turn = self.side == Some(game.side_to_move()) && !self.is_analysing;
        if is_our_turn { self.search(Purpose::Move) } else { Vec::new() }
    }

    fn end(&mut self, result: &str) -> Vec<Command> {
        (self.side, self.guess) = (None, None);
        let outcome = [Outcome::Win(Side::First), Outcome::Win(Side::Second), Outcome::Draw]
            .into_iter()
            .find(|outcome| result.starts_with(outcome.text()));
        let Some((outcome, game)) = outcome.zip(self.game.as_mut()) else { return Vec::new() };
        let is_news = std::mem::replace(&mut game.record.outcome, outcome) == Outcome::Unknown;
        Lesson::of(&game.record, LEARNED_PLIES)
            .filter(|_| is_news)
            .map(Command::Learn)
            .into_iter()
            .collect()
    }
}

/// `option NAME[=VALUE]`, or `egtpath syzygy PATH`.
fn option(word: &str, bytes: &[u8]) -> Result<Vec<Command>, &'static str> {
    if word == "egtpath" {
        let path = bytes.strip_prefix(b"syzygy").ok_or("unsupported tables")?;
        let path = decode_value(path.trim_ascii());
        // XBoard names a folder whether or not there is one, and a warning would open a window.
        return Ok(match std::env::split_paths(&path).any(|folder| folder.exists()) {
            true => set("SyzygyPath", path),
            false => say(format!("# there is no folder {}", path.display())),
        });
    }
    let mut parts = bytes.splitn(2, |&byte| byte == b'=').map(<[u8]>::trim_ascii);
    let name = String::from_utf8_lossy(parts.next().unwrap_or_default());
    Ok(set(&name, decode_value(parts.next().unwrap_or_default())))
}
