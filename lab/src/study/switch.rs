//! A setting that a study turns on and off.

use std::str::FromStr;

use liangyi_engine::Options;
use liangyi_records::ParseError;

use crate::Assignment;

/// `NAME` is on against off. `NAME=VALUE` is that value against the default, and `NAME=ONE/OTHER`
/// the one against the other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Switch {
    pub(super) label: String,
    /// Off, and on.
    pub(super) positions: [Vec<Assignment>; 2],
}

impl Default for Switch {
    fn default() -> Self {
        "nullmove".parse().expect("null move has a switch")
    }
}

impl Switch {
    /// One of its positions in words.
    pub(super) fn describe(&self, is_on: bool) -> String {
        let words = crate::provenance::assignments(&self.positions[usize::from(is_on)]);
        if words.is_empty() { "the default".into() } else { words }
    }
}

impl FromStr for Switch {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (name, values) = text.split_once('=').unwrap_or((text, "on/off"));
        let is_path = Options::control(name).is_some_and(|control| control.is_path());
        let (on, off) = match values.split_once('/').filter(|_| !is_path) {
            Some((on, off)) => (on, Some(off)),
            None => (values, None),
        };
        let assign =
            |value: Option<&str>| Vec::from_iter(value.map(|it| Assignment::new(name, it)));
        let positions = [assign(off), assign(Some(on))];
        for position in &positions {
            Options::assigned(position).map_err(|error| ParseError::new(error.to_string()))?;
        }
        Ok(Self { label: text.into(), positions })
    }
}
