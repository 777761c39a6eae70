//! The error of every type that is parsed from a word or a short phrase.

use thiserror::Error;

/// Why a name or a value, as typed on a command line, was not understood.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{0}")]
pub struct ParseError(String);

impl ParseError {
    /// An error that says what was expected.
    #[doc(hidden)]
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    /// `name` is not `a_kind` of thing, whose names are those `expected`.
    #[doc(hidden)]
    pub fn unknown(name: &str, a_kind: &str, expected: &str) -> Self {
        Self(format!("'{name}' is not {a_kind}: expected {expected}"))
    }
}
