//! The files that people keep, for either game: game records, EPD and opening books.
//!
//! ```
//! use liangyi_records::notation::Style;
//! use liangyi_records::read::Reader;
//!
//! let mut games = Reader::new("1. 炮二平五 马8进7".as_bytes(), Default::default())?;
//! let game = games.next().expect("there is a game")?;
//! assert!(game.to_pgn(Style::Iccs).contains("1. H2-E2 H9-G7"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod book;
mod encoding;
pub mod epd;
pub mod files;
// The table of Chinese scripts comes from a crate that does not compile for the browser.
#[cfg(not(target_family = "wasm"))]
pub mod filter;
pub mod notation;
mod parse_error;
mod position;
pub mod read;
mod record;
mod wrapping;
mod write;

pub use encoding::Encoding;
pub use parse_error::ParseError;
pub use position::{GameKind, Playable, Position};
pub use record::{GameRecord, MAX_NESTING, Outcome, Step};
pub use write::{Loss, WriteError, Written};
