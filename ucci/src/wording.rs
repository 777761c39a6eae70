//! What the protocols say alike.

use crate::input::MAX_LINE_BYTES;

/// UCI and XBoard have no word for a win by forfeit, so it is a score that no evaluation reaches.
const FORFEIT: i32 = 20_000;
/// A message quotes what it was sent, which could be a megabyte. Some GUIs take 8 KiB at most.
const MAX_MESSAGE_CHARS: usize = 400;

/// XBoard takes a line with one of these phrases, even from behind an adapter, for a shell's
/// failure to start the engine, and gives up. Each has a harmless twin.
const FATAL_TO_XBOARD: [(&str, &str); 6] = [
    ("No such file", "no such file"),
    ("Permission denied", "permission denied"),
    ("not found", "missing"),
    ("unknown host", "unknown-host"),
    ("No remote directory", "no remote directory"),
    ("can't alloc", "cannot alloc"),
];

pub(crate) fn signed(winning: bool, size: i32) -> i32 {
    if winning { size } else { -size }
}

pub(crate) fn forfeit_score(winning: bool, plies: u32) -> i32 {
    signed(winning, FORFEIT - plies as i32)
}

pub(crate) fn line_too_long() -> String {
    format!("a line is over the limit of {} MiB", MAX_LINE_BYTES >> 20)
}

/// Text as one short line of printable ASCII. A long one keeps both ends: the reason may be at either.
pub(crate) fn plain(text: &str) -> String {
    let printable = |c: char| if c == ' ' || c.is_ascii_graphic() { c } else { '?' };
    let text: String = text.chars().map(printable).collect();
    let mut text =
        FATAL_TO_XBOARD.iter().fold(text, |text, (phrase, instead)| text.replace(phrase, instead));
    if text.len() > MAX_MESSAGE_CHARS {
        text.replace_range(MAX_MESSAGE_CHARS / 2..text.len() - MAX_MESSAGE_CHARS / 2, "...");
    }
    text
}
