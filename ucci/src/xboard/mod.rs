//! The XBoard protocol. Its GUIs leave it to the engine to keep the game and to know when to think,
//! so this parser and printer have a game of their own.

mod clock;
mod game;
mod parse;
mod print;

use std::time::{Duration, Instant};

use liangyi_core::{Move, Side};

use self::clock::TimeControl;
use self::game::GameSoFar;
use crate::command::{Command, Go, GuiPosition, Urgency};
use crate::event::Event;
use crate::input::Line;
use crate::speaker::{Situation, Speaker};
use crate::{GameKind, Options, Position};

/// Why the engine is searching.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Move,
    /// For the answer to this move, which the opponent has not made yet.
    Ponder(Move),
    Analysis,
    Hint,
}

pub(crate) struct Xboard {
    /// `None` after a position was refused.
    game: Option<GameSoFar>,
    /// The side that the engine plays; `None` in force mode.
    side: Option<Side>,
    control: TimeControl,
    is_analysing: bool,
    shows_thinking: bool,
    is_draw_offered: bool,
    /// The reply that the last search expected.
    guess: Option<Move>,
    /// The first move of the latest report.
    best_so_far: Option<String>,
    /// `None` if there is no search, or its result is not wanted.
    purpose: Option<Purpose>,
    /// The clock that the search in progress counts on.
    assumed_time: Duration,
    /// When our clock began to run.
    turn_started: Instant,
    /// The centiseconds, nodes and depth of the latest report.
    status: (u128, u64, u32),
}

impl Xboard {
    pub fn new() -> Self {
        Self {
            game: Some(GameSoFar::new(Position::start(GameKind::Chess))),
            side: Some(Side::Second),
            control: TimeControl::default(),
            is_analysing: false,
            shows_thinking: false,
            is_draw_offered: false,
            guess: None,
            best_so_far: None,
            purpose: None,
            assumed_time: Duration::ZERO,
            turn_started: Instant::now(),
            status: (0, 0, 0),
        }
    }

    fn search(&mut self, purpose: Purpose) -> Vec<Command> {
        let Some(mut game) = self.game.clone() else { return Vec::new() };
        let mut go = Go { infinite: purpose == Purpose::Analysis, ..Go::default() };
        if let Purpose::Ponder(guess) = purpose {
            game.make(guess);
            go.ponder = true;
        }
        if !go.infinite && game.ending().is_some() {
            return game
                .ending()
                .filter(|_| purpose == Purpose::Move)
                .map(Command::Say)
                .into_iter()
                .collect();
        }
        if !go.infinite && purpose != Purpose::Hint {
            (go.limits, go.draw_offered) =
                (self.control.limits(game.own_moves()), self.is_draw_offered);
        }
        (self.purpose, self.assumed_time, self.turn_started) =
            (Some(purpose), self.control.remaining, Instant::now());
        self.best_so_far = None;
        let setting = GuiPosition { position: game.position, ranks_from_one: false };
        vec![Command::SetPosition(Some(setting)), Command::Go(go.into())]
    }
}

impl Speaker for Xboard {
    fn urgency(&self, line: &Line) -> Urgency {
        self.urgency_of(line)
    }

    fn parse(&mut self, line: &Line, _: &Options, _: &mut Vec<String>) -> Vec<Command> {
        self.commands_on(line)
    }

    fn print(&mut self, event: Event) -> Vec<String> {
        self.lines_for(event)
    }

    /// Analysis and pondering start again whenever a command has broken them off.
    fn follow_up(&mut self, Situation { options, is_free, .. }: Situation<'_>) -> Vec<Command> {
        match self.guess.filter(|_| options.interface.will_ponder && self.side.is_some()) {
            // The protocol leaves no choice in the numbering.
            _ if options.interface.ranks.forced().is_some() => parse::set("Ranks", "auto"),
            _ if !is_free || self.purpose.is_some() => Vec::new(),
            _ if self.is_analysing => self.search(Purpose::Analysis),
            Some(guess) => self.search(Purpose::Ponder(guess)),
            None => Vec::new(),
        }
    }

    fn abandon_search(&mut self) {
        self.purpose = None;
    }
}
