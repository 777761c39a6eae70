//! A game record as PGN, XQF, DhtmlXQ, a line of JSON, or EPD.

mod dhtmlxq;
mod epd;
mod json;
mod losses;
mod pgn;
mod tree;
mod xqf;

pub use self::losses::{Loss, WriteError, Written};

/// Any text as a string of PGN or EPD.
pub(crate) fn quoted(text: &str) -> String {
    let line = text.replace(char::is_control, " ");
    format!("\"{}\"", line.replace('\\', "\\\\").replace('"', "\\\""))
}

/// A comment with a space for each control character but line breaks and tabs.
fn printable(comment: &str) -> String {
    comment.replace(|c: char| c.is_control() && !"\n\t".contains(c), " ")
}
