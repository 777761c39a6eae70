//! Who plays, as it is written on the command line.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use liangyi_records::ParseError;

use crate::Assignment;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Protocol {
    Ucci,
    Uci,
}

/// `self`, `ucci:COMMAND` or `uci:COMMAND`, and then any `,NAME=VALUE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    name: String,
    pub(super) protocol: Protocol,
    /// The program and its arguments; empty for this engine.
    pub(super) command: Vec<String>,
    pub(crate) assignments: Vec<Assignment>,
}

impl Player {
    /// This engine with these options.
    pub(crate) fn own(name: &str, assignments: Vec<Assignment>) -> Self {
        Self { name: name.into(), protocol: Protocol::Uci, command: Vec::new(), assignments }
    }

    pub(crate) fn is_self(&self) -> bool {
        self.command.is_empty()
    }
}

impl FromStr for Player {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        // A comma may also be part of the command: only those before an assignment divide.
        let mut parts: Vec<&str> = text.split(',').collect();
        let first_assignment = parts
            .iter()
            .skip(1)
            .position(|part| part.contains('='))
            .map_or(parts.len(), |index| index + 1);
        let assignments = parts
            .split_off(first_assignment)
            .into_iter()
            .map(str::parse)
            .collect::<Result<Vec<Assignment>, _>>()?;
        let head = parts.join(",");
        let (kind, command) = head.split_once(':').unwrap_or((&head, ""));
        let protocol = match (kind.trim().to_ascii_lowercase().as_str(), command.trim()) {
            ("self", "") => return Ok(Self::own(text, assignments)),
            ("ucci", _) => Protocol::Ucci,
            ("uci", _) => Protocol::Uci,
            _ => {
                return Err(ParseError::new(
                    "expected self, ucci:COMMAND or uci:COMMAND, and then any ,NAME=VALUE",
                ));
            }
        };
        // A path needs no quotes for its spaces or backslashes.
        let command = if Path::new(command).is_file() {
            Some(vec![command.into()])
        } else {
            shlex::split(command)
        };
        let command = command
            .filter(|words| !words.is_empty())
            .ok_or_else(|| ParseError::new("the command is empty, or has an unclosed quote"))?;
        Ok(Self { name: text.into(), protocol, command, assignments })
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
