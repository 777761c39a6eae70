//! An option with a value for it, as the command line gives them.

use std::str::FromStr;

use liangyi_records::ParseError;

use super::{OptionError, Options};

/// `NAME=VALUE`: an option and what it is set to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assignment {
    /// The option.
    pub name: String,
    /// Its value.
    pub value: String,
}

impl Assignment {
    /// Sets `name` to `value`.
    pub fn new(name: &str, value: impl ToString) -> Self {
        Self { name: name.into(), value: value.to_string() }
    }
}

impl FromStr for Assignment {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (name, value) = text
            .split_once('=')
            .ok_or_else(|| ParseError::new(format!("expected NAME=VALUE, not '{text}'")))?;
        Ok(Self::new(name.trim(), value.trim()))
    }
}

impl Options {
    /// The defaults, with these assignments made in order.
    #[doc(hidden)]
    pub fn assigned<'a>(
        assignments: impl IntoIterator<Item = &'a Assignment>,
    ) -> Result<Self, OptionError> {
        let mut options = Self::default();
        assignments
            .into_iter()
            .try_for_each(|assignment| options.set(&assignment.name, &assignment.value))?;
        Ok(options)
    }
}
