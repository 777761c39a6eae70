//! Wrapping PGN comments, so that reading can undo it.
//!
//! A line that was broken only because it was full ends in a space, as in flowed e-mail. Any other
//! line break is the author's, and is kept.

/// The standard's length for a line.
pub(crate) const LINE_BYTES: usize = 79;
/// Even a single word is broken here, to keep its line within the standard's limit of 255.
const LONGEST_PIECE: usize = 250;

/// Chinese has no spaces, and may be broken after any character.
fn is_chinese(c: char) -> bool {
    matches!(c, '\u{2e80}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}')
}

/// The text up to the first place where a line may be broken. No line may begin with `[` or `%`,
/// which other programs would take for a tag or an escape, and they read a command such as
/// `[%eval 0.25]` only on one line.
pub(crate) fn first_piece(text: &str) -> &str {
    let mut pairs = text.chars().zip(text.char_indices().skip(1));
    let end = pairs.find(|&(before, (at, c))| {
        let may_break = (before == ' ' || is_chinese(before)) && !" [%".contains(c);
        let is_in_command = || text[..at].rsplit_once("[%").is_some_and(|it| !it.1.contains(']'));
        (may_break && !is_in_command()) || at + c.len_utf8() > LONGEST_PIECE
    });
    end.map_or(text, |(_, (at, _))| &text[..at])
}

/// Whether the line is too full for what comes `next`, with room left for a space and a brace.
pub(crate) fn is_full(line: &str, next: &str) -> bool {
    !next.is_empty() && line.len() + first_piece(next).len() + 2 > LINE_BYTES
}

/// Whether a space has to be added to a line to show that it was wrapped, and taken off again.
pub(crate) fn needs_space(line: &str) -> bool {
    line.trim_end_matches(' ').ends_with(is_chinese) || line.len() > LONGEST_PIECE - 4
}

/// Whether the break between a `line` and the comment's `next` one comes from wrapping.
pub(crate) fn is_wrapped(line: &str, next: &str) -> bool {
    // A piece that is too long has a line to itself, but for `({` and the space.
    let could_be_ours = || line.len() <= LINE_BYTES.max(first_piece(line).len() + 3);
    line.ends_with(' ') && could_be_ours() && is_full(line, next)
}
