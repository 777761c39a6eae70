//! The engine as GUIs see it.
//!
//! A command flows one way: line, typed command, controller, search, typed event, line. A protocol
//! is a parser and a printer, and nothing behind it knows which one is speaking.

mod command;
mod controller;
mod conversation;
mod event;
mod input;
#[doc(hidden)]
pub mod logging;
mod speaker;
mod uci;
mod wording;
mod xboard;

pub use conversation::Engine;
use liangyi_engine::options;
pub use liangyi_engine::{OptionError, Options, bench, player};
use liangyi_records::{GameKind, Playable, Position, with_game};
