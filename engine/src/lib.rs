//! The engine without a protocol: its [`Options`], and the [`player`] that chooses a move as they ask.
//!
//! ```
//! use liangyi_core::search::{Limits, Memory, Signals};
//! use liangyi_engine::Options;
//! use liangyi_engine::player::Request;
//! use liangyi_records::{GameKind, Position};
//!
//! let start = Position::start(GameKind::Xiangqi);
//! let request = Request::new(start, Options::default(), Limits::depth(3));
//! let report = request.answer(&mut Memory::new(1)?, &Signals::default(), &mut |_| ());
//! assert!(report.best_move().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod bench;
pub mod handicap;
#[doc(hidden)]
pub mod openings;
#[doc(hidden)]
pub mod options;
pub mod player;
pub mod review;
#[doc(hidden)]
pub mod tablebases;
pub mod words;
mod worth;

use liangyi_records::{GameKind, Playable, Position, with_game};
#[doc(inline)]
pub use options::{Assignment, OptionError, Options};
pub use worth::Worth;
