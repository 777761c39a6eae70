//! `go`, in the words of both protocols.

use std::iter::Peekable;
use std::time::Duration;

use liangyi_core::search::Clock;

use super::Protocol;
use crate::command::{Command, Go};
use crate::options::parse_number;

/// The words that a number follows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quantity {
    Depth,
    Nodes,
    Mate,
    Perft,
    MoveTime,
    MovesToGo,
    Time(Owner),
    Increment(Owner),
    /// The opponent's clock under UCCI, which changes nothing.
    Unused,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    First,
    Second,
    Mover,
}

fn quantity(word: &str) -> Option<Quantity> {
    Some(match word {
        "depth" => Quantity::Depth,
        "nodes" => Quantity::Nodes,
        "mate" => Quantity::Mate,
        "perft" => Quantity::Perft,
        "movetime" => Quantity::MoveTime,
        "movestogo" => Quantity::MovesToGo,
        "time" => Quantity::Time(Owner::Mover),
        "wtime" => Quantity::Time(Owner::First),
        "btime" => Quantity::Time(Owner::Second),
        "increment" => Quantity::Increment(Owner::Mover),
        "winc" => Quantity::Increment(Owner::First),
        "binc" => Quantity::Increment(Owner::Second),
        "opptime" | "oppincrement" | "oppmovestogo" | "oppotime" | "oppoincrement"
        | "oppomovestogo" => Quantity::Unused,
        _ => return None,
    })
}

fn is_keyword(word: &str) -> bool {
    quantity(word).is_some() || matches!(word, "ponder" | "draw" | "infinite" | "searchmoves")
}

/// Reads the words after `go`. Whatever is wrong with them, the command still gets its one result.
pub(super) fn parse(
    arguments: &[&str],
    protocol: Protocol,
    counts_milliseconds: bool,
    complaints: &mut Vec<String>,
) -> Command {
    let mut words = arguments.iter().map(|word| word.to_ascii_lowercase()).peekable();
    let (mut go, mut numbers) = (Go::default(), Vec::<(Quantity, f64)>::new());
    let (mut unknown, mut says_only_which_moves) = (None::<String>, true);
    while let Some(word) = words.next() {
        says_only_which_moves &= word == "searchmoves";
        match (word.as_str(), quantity(&word)) {
            ("ponder", _) => go.ponder = true,
            ("draw", _) => go.draw_offered = true,
            ("infinite", _) => go.infinite = true,
            ("searchmoves", _) => go
                .search_moves
                .extend(std::iter::from_fn(|| words.next_if(|word| !is_keyword(word)))),
            (_, Some(_)) if words.peek().is_some_and(|next| next == "infinite") => {}
            (_, Some(quantity)) => match number(&mut words) {
                Some(number) => numbers.push((quantity, number)),
                None if complaints.is_empty() => {
                    complaints.push(format!("go {word} needs a number"))
                }
                None => {}
            },
            (_, None) => unknown = unknown.or(Some(word)),
        }
    }
    complaints.extend(unknown.map(|word| format!("go: skipping the unknown word '{word}'")));
    // By custom a `go` that says nothing of when to end is analysis.
    go.infinite |= says_only_which_moves;

    let given = |wanted: Quantity| {
        numbers.iter().rfind(|(quantity, _)| *quantity == wanted).map(|entry| entry.1)
    };
    if let Some(depth) = given(Quantity::Perft) {
        return Command::Perft(depth as u8);
    }
    if protocol == Protocol::Ucci
        && given(Quantity::Depth) == Some(0.0)
        && !go.ponder
        && !go.infinite
    {
        return Command::StaticScore;
    }
    let clock = |owner: Owner| {
        let unit = if owner == Owner::Mover && !counts_milliseconds { 1000.0 } else { 1.0 };
        let increment = given(Quantity::Increment(owner)).unwrap_or(0.0);
        let mut clock = Clock::new(
            milliseconds(given(Quantity::Time(owner))? * unit),
            milliseconds(increment * unit),
        );
        clock.moves_to_go = given(Quantity::MovesToGo).map(|moves| moves as u32);
        Some(clock)
    };
    go.clocks = [clock(Owner::First), clock(Owner::Second)];
    go.limits.clock = clock(Owner::Mover);
    go.limits.move_time = given(Quantity::MoveTime).map(milliseconds);
    go.limits.depth = given(Quantity::Depth).map(|depth| depth as u32);
    go.limits.nodes = given(Quantity::Nodes).map(|nodes| nodes as u64);
    go.limits.mate = given(Quantity::Mate).map(|moves| (moves as u32).max(1));
    Command::Go(go.into())
}

fn number(words: &mut Peekable<impl Iterator<Item = String>>) -> Option<f64> {
    parse_number(&words.next_if(|word| !is_keyword(word))?)
}

/// A negative time, which some GUIs send once a flag has fallen, is none.
fn milliseconds(count: f64) -> Duration {
    Duration::from_millis(count as u64)
}
