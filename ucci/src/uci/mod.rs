//! UCCI and UCI. GUIs mix their words freely, so one parser reads both; the latest handshake
//! decides how the answers are printed.

mod go;
mod parse;
mod position;
mod print;
mod setoption;

use crate::command::{Command, GuiPosition, Urgency};
use crate::event::Event;
use crate::input::Line;
use crate::speaker::{Situation, Speaker};
use crate::{GameKind, Options, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Protocol {
    Ucci,
    Uci,
}

/// How the GUI at the other end speaks.
pub(crate) struct Dialect {
    protocol: Protocol,
    /// The game that the executable is named for.
    home_game: GameKind,
    /// The game that `startpos` meant after the last command.
    known_start_game: Option<GameKind>,
}

impl Dialect {
    pub fn new(home_game: GameKind) -> Self {
        Self {
            protocol: if home_game == GameKind::Xiangqi { Protocol::Ucci } else { Protocol::Uci },
            home_game,
            known_start_game: None,
        }
    }

    /// The game that `startpos` means.
    pub fn start_game(&self, options: &Options) -> GameKind {
        if self.has_variants() { options.interface.variant } else { GameKind::Xiangqi }
    }

    /// Whether the GUI was offered `UCI_Variant`.
    fn has_variants(&self) -> bool {
        self.protocol == Protocol::Uci && self.home_game == GameKind::Chess
    }

    /// Only the GUIs that ask for Xiangqi by `UCI_Variant` number its ranks from one.
    pub fn ranks_from_one(&self, options: &Options) -> bool {
        self.has_variants() && options.interface.variant == GameKind::Xiangqi
    }
}

impl Speaker for Dialect {
    fn urgency(&self, line: &Line) -> Urgency {
        parse::urgency(line)
    }

    fn parse(
        &mut self,
        line: &Line,
        options: &Options,
        complaints: &mut Vec<String>,
    ) -> Vec<Command> {
        self.command_on(line, options, complaints).into_iter().collect()
    }

    fn print(&mut self, event: Event) -> Vec<String> {
        self.lines_for(event)
    }

    /// A handshake or an option that changes the game also sets up its opening position, unless
    /// the last position was of that game already, or was refused.
    fn follow_up(&mut self, Situation { options, game, .. }: Situation<'_>) -> Vec<Command> {
        let start_game = self.start_game(options);
        let is_due = match self.known_start_game.replace(start_game) {
            None => true,
            Some(old) => old != start_game && game.is_some_and(|set| set != start_game),
        };
        let setting = || GuiPosition {
            position: Position::start(start_game),
            ranks_from_one: self.ranks_from_one(options),
        };
        is_due.then(|| Command::SetPosition(Some(setting()))).into_iter().collect()
    }
}
