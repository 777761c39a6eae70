//! The engine as GUIs see it.
//!
//! A command flows one way: line, typed command, controller, search, typed event, line. A protocol
//! is a parser and a printer, and nothing behind it knows which one is speaking.

pub mod bench;
mod command;
mod controller;
mod conversation;
mod event;
mod input;
#[doc(hidden)]
pub mod logging;
#[doc(hidden)]
pub mod openings;
mod options;
pub mod player;
mod speaker;
mod uci;
mod wording;
mod xboard;

pub use conversation::Engine;
use liangyi_records::{GameKind, Playable, Position, with_game};
pub use options::{OptionError, Options};
