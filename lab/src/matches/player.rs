//! Who plays, as it is written on the command line.

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use liangyi_core::search::{Limits, MAX_DEPTH};
use liangyi_records::ParseError;

use super::TimeControl;
use crate::Assignment;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Protocol {
    Ucci,
    Uci,
}

/// What limits a player's moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Allowance {
    pub limits: Limits,
    pub time_control: Option<TimeControl>,
}

impl Allowance {
    /// Takes those of the assignments that are limits out of them.
    fn take_from(assignments: &mut Vec<Assignment>) -> Result<Option<Self>, ParseError> {
        let (mut allowance, mut options) = (Self::default(), Vec::new());
        for assignment in assignments.drain(..) {
            let (name, value) = (assignment.name.to_ascii_lowercase(), &assignment.value);
            let refusal =
                || ParseError::new(format!("{name} takes a number above 0, not '{value}'"));
            let number = || value.parse().ok().filter(|&it: &u64| it > 0).ok_or_else(refusal);
            match name.as_str() {
                "nodes" => allowance.limits.nodes = Some(number()?),
                "depth" => allowance.limits.depth = Some(number()?.min(MAX_DEPTH.into()) as u32),
                "movetime" => allowance.limits.move_time = Some(Duration::from_millis(number()?)),
                "tc" => allowance.time_control = Some(value.parse()?),
                _ => options.push(assignment),
            }
        }
        *assignments = options;
        Ok(Some(allowance).filter(|&allowance| allowance != Self::default()))
    }
}

/// `self`, `ucci:COMMAND` or `uci:COMMAND`, and then any `,NAME=VALUE`. The names `nodes`, `depth`,
/// `movetime` and `tc` are limits of its own, which take the place of all those of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    name: String,
    pub(super) protocol: Protocol,
    /// The program and its arguments; empty for this engine.
    pub(super) command: Vec<String>,
    pub(crate) assignments: Vec<Assignment>,
    pub(super) allowance: Option<Allowance>,
}

impl Player {
    /// This engine with these options.
    pub(crate) fn own(name: &str, assignments: Vec<Assignment>) -> Self {
        Self {
            name: name.into(),
            protocol: Protocol::Uci,
            command: Vec::new(),
            assignments,
            allowance: None,
        }
    }

    pub(crate) fn has_limits(&self) -> bool {
        self.allowance.is_some()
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
        let mut assignments = parts
            .split_off(first_assignment)
            .into_iter()
            .map(str::parse)
            .collect::<Result<Vec<Assignment>, _>>()?;
        let allowance = Allowance::take_from(&mut assignments)?;
        let head = parts.join(",");
        let (kind, command) = head.split_once(':').unwrap_or((&head, ""));
        let protocol = match (kind.trim().to_ascii_lowercase().as_str(), command.trim()) {
            ("self", "") => return Ok(Self { allowance, ..Self::own(text, assignments) }),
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
        Ok(Self { name: text.into(), protocol, command, assignments, allowance })
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
