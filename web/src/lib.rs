//! The engine as WebAssembly, for the analysis board in `site/`. The two talk in JSON.
//!
//! The page has one instance for questions that are answered at once (`answer`), and each of its
//! workers has another for what takes time (`Thinker`). An `Err` is thrown as a string: a message
//! for the user.
#![cfg(target_family = "wasm")]

mod context;
mod host;
mod library;
mod queries;
mod record;
mod thinker;

pub use queries::answer;
pub use thinker::Thinker;

/// A message for the user.
type Refusal = String;

fn refusal(error: impl ToString) -> Refusal {
    error.to_string()
}
