//! What a protocol is to the rest of the engine: a parser and a printer, which may keep what
//! state the protocol asks of an engine.

use crate::command::{Command, Urgency};
use crate::event::Event;
use crate::input::Line;
use crate::{GameKind, Options};

/// What a protocol may know of the engine.
pub(crate) struct Situation<'a> {
    pub options: &'a Options,
    /// The game of the position, if there is one.
    pub game: Option<GameKind>,
    /// Whether there is neither work in progress nor a line waiting.
    pub is_free: bool,
}

pub(crate) trait Speaker {
    /// How a line behaves if it comes during a search.
    fn urgency(&self, line: &Line) -> Urgency;

    /// The commands on a line. What is wrong with it is added to `complaints`.
    fn parse(
        &mut self,
        line: &Line,
        options: &Options,
        complaints: &mut Vec<String>,
    ) -> Vec<Command>;

    /// The lines that tell of an event.
    fn print(&mut self, event: Event) -> Vec<String>;

    /// The commands that the protocol implies with no line asking for them.
    fn follow_up(&mut self, situation: Situation<'_>) -> Vec<Command>;

    /// The search in progress is being ended for a line of [`Urgency::Cancel`].
    fn abandon_search(&mut self) {}
}
