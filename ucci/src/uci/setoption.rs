//! `setoption`, with UCI's keywords or without them.

use crate::Options;
use crate::command::Command;
use crate::input::decode_value;
use crate::options::{Control, simplify};

/// The most words in the name of an option of ours.
const NAME_WORDS: usize = 2;

/// Options that GUIs set whether or not they were declared. A message for each would be noise.
const SENT_UNASKED: &[&str] = &[
    "drawmoves",
    "evalapi",
    "guiname",
    "idle",
    "promotion",
    "repetition",
    "selectivity",
    "uciopponent",
];

pub(super) fn parse(line: &[u8], complaints: &mut Vec<String>) -> Option<Command> {
    let (_, mut rest) = split_word(line);
    let has_keywords = split_word(rest).0.eq_ignore_ascii_case("name");
    if has_keywords {
        rest = split_word(rest).1;
    }
    let (name, value) = split_name(rest, has_keywords);
    if name.is_empty() {
        complaints.push("setoption needs the name of an option".into());
        return None;
    }
    match Options::control(&name) {
        Some(Control::NewGame) => Some(Command::NewGame),
        // Books are opened at each move, so an old GUI's button has nothing to do without a name.
        None if simplify(&name) == "loadbook" => (!value.is_empty())
            .then(|| Command::SetOption { name: "bookfiles".into(), value: decode_value(value) }),
        None if SENT_UNASKED.contains(&simplify(&name).as_str()) => None,
        _ => Some(Command::SetOption { name, value: decode_value(value) }),
    }
}

/// The name ends at `value`; failing that, as soon as it is a known one.
fn split_name(text: &[u8], has_keywords: bool) -> (String, &[u8]) {
    let (mut name, mut rest) = (Vec::<String>::new(), text);
    let mut known = None;
    while !rest.is_empty() {
        let (word, after) = split_word(rest);
        if word.eq_ignore_ascii_case("value")
            && (has_keywords || Options::control(&name.join(" ")).is_some())
        {
            return (name.join(" "), after);
        }
        name.push(word);
        rest = after;
        if name.len() <= NAME_WORDS && Options::control(&name.join(" ")).is_some() {
            known = Some((name.join(" "), rest));
        }
        if name.len() > NAME_WORDS && !has_keywords {
            break;
        }
    }
    known.unwrap_or_else(|| if has_keywords { (name.join(" "), rest) } else { split_word(text) })
}

/// The first word, and what follows it with its inner spaces.
fn split_word(text: &[u8]) -> (String, &[u8]) {
    let text = text.trim_ascii();
    let (word, rest) =
        text.split_at(text.iter().position(u8::is_ascii_whitespace).unwrap_or(text.len()));
    (String::from_utf8_lossy(word).into(), rest.trim_ascii())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_syntax_gives_the_name_and_the_whole_value() {
        for (line, expected) in [
            ("setoption hashsize 64", ("hashsize", "64")),
            ("setoption name Hash value 64", ("Hash", "64")),
            ("setoption NAME Hash 64", ("Hash", "64")),
            ("setoption Hash value 64", ("Hash", "64")),
            ("setoption name Move  Overhead value 5 ", ("Move Overhead", "5")),
            ("setoption Move Overhead 5", ("Move Overhead", "5")),
            ("setoption logfile my  value log.txt", ("logfile", "my  value log.txt")),
            ("setoption name LogFile value value of it.txt", ("LogFile", "value of it.txt")),
            ("setoption name Use NNUE Now value false", ("Use NNUE Now", "false")),
            ("setoption colour dark red and blue", ("colour", "dark red and blue")),
        ] {
            let Some(Command::SetOption { name, value }) = parse(line.as_bytes(), &mut Vec::new())
            else {
                panic!("{line}")
            };
            assert_eq!((name.as_str(), value.to_str().unwrap()), expected, "{line}");
        }
    }
}
