//! A game record as PGN, as a line of JSON, or as EPD.

mod epd;
mod json;
mod pgn;

/// Any text as a string of PGN or EPD.
pub(crate) fn quoted(text: &str) -> String {
    let line = text.replace(char::is_control, " ");
    format!("\"{}\"", line.replace('\\', "\\\\").replace('"', "\\\""))
}
