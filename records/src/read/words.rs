//! The words of movetext: moves, numbers, glyphs, parentheses, results and prose.

use std::borrow::Cow;

use super::numbers::MoveNumber;
use crate::Outcome;
use crate::notation::{Style, chinese_length, fold_character, resembles_move};

pub(super) const NULL_MOVES: [&str; 5] = ["--", "Z0", "0000", "@@@@", "<>"];

/// The signs that stand for PGN's numeric glyphs.
const GLYPHS: [(&str, u8); 22] = [
    ("!", 1),
    ("?", 2),
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("□", 7),
    ("=", 10),
    ("∞", 13),
    ("+=", 14),
    ("+/=", 14),
    ("⩲", 14),
    ("=+", 15),
    ("=/+", 15),
    ("⩱", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("-+", 19),
    ("N", 146),
];

/// A word, or a look ahead, goes only this far. Or else a long line would be read again and again.
const GLANCE_BYTES: usize = 100;

pub(super) enum Word<'a> {
    /// A move in a notation that is read.
    Move(Cow<'a, str>),
    /// What only looks like one: it is mistyped, or in another language.
    NearMove(Cow<'a, str>),
    Number(MoveNumber),
    /// Dots in the place of the first player's move.
    Dots,
    Glyph(u8),
    Open,
    Close,
    Result(Outcome),
    Punctuation,
    /// Signs or figures with no letter: an arrow, a bullet, `+0.35`.
    Symbol,
    Prose,
}

impl Word<'_> {
    /// Its text, if it is a move or looks like one.
    pub fn as_move(&self) -> Option<&str> {
        match self {
            Self::Move(text) | Self::NearMove(text) => Some(text),
            _ => None,
        }
    }
}

/// Whether it only parts words: a space, a comma, a table's rule, or something invisible.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, ',' | '|' | '\0' | '\x1a' | '，' | '、' | '\u{ad}' | '\u{feff}')
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}')
}

/// Whether it is a quote or a mark of emphasis, which may stand around a move.
fn is_wrapper(c: char) -> bool {
    "\"'“”‘’«»`_*".contains(c)
}

fn is_chinese(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{9fff}')
}

/// Whether it is an emoji, or a sign that chess fonts draw as a piece.
fn may_be_figurine(c: char) -> bool {
    matches!(c, '¢'..='§' | '\u{e000}'..='\u{f8ff}' | '\u{1f000}'..)
}

fn folded(text: &str) -> Cow<'_, str> {
    match text.is_ascii() {
        true => text.into(),
        false => text.chars().filter(|c| !c.is_whitespace()).map(fold_character).collect(),
    }
}

/// The characters at the start of `text` whose ASCII twins pass the test, and the rest.
fn split_run(text: &str, is_part: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c: char| !is_part(fold_character(c))).unwrap_or(text.len()))
}

/// The first word of `text`, which is not empty and starts with no space, and the rest.
pub(super) fn split_word(text: &str) -> (Word<'_>, &str) {
    split_usual(text).or_else(|| split_marked(text)).unwrap_or_else(|| split_plain(text))
}

/// A short cut for nearly all of a program's PGN: `12.` before a letter, and `Nf3` before a space.
fn split_usual(text: &str) -> Option<(Word<'_>, &str)> {
    let length = text.bytes().take(GLANCE_BYTES).take_while(u8::is_ascii_alphanumeric).count();
    let (word, rest) = text.split_at(length);
    match (word.as_bytes(), rest.as_bytes()) {
        ([b'0'..=b'9', ..], [b'.', b'A'..=b'z', ..] | [b'.', b' ', b'A'..=b'z', ..]) => {
            let number = MoveNumber {
                value: word.parse::<u16>().ok()?.into(),
                is_second: false,
                is_bare: false,
            };
            Some((Word::Number(number), &rest[1..]))
        }
        ([b'A'..=b'z', _, ..], [] | [b' ', ..]) => {
            Style::of(word).map(|_| (Word::Move(word.into()), rest))
        }
        _ => None,
    }
}

/// A word whose first character shows what it is.
fn split_marked(text: &str) -> Option<(Word<'_>, &str)> {
    let first = text.chars().next()?;
    let after = &text[first.len_utf8()..];
    match fold_character(first) {
        '(' => split_number(text).or(Some((Word::Open, after))),
        ')' => Some((Word::Close, after)),
        '$' => {
            let (digits, rest) = split_run(after, |c| c.is_ascii_digit());
            Some((Word::Glyph(digits.parse().ok()?), rest))
        }
        '!' | '?' => {
            let (marks, rest) = split_run(text, |c| c == '!' || c == '?');
            Some((glyph(&folded(marks)).unwrap_or(Word::Punctuation), rest))
        }
        '.' => {
            let (dots, rest) = split_run(text, |c| c == '.');
            Some((if matches!(dots, "." | "。") { Word::Punctuation } else { Word::Dots }, rest))
        }
        '0'..='9' | '½' | 'O' | '第' => split_spaced_score(text).or_else(|| split_number(text)),
        '*' if !after.starts_with(|c: char| c == '*' || c.is_alphanumeric()) => None,
        ':' | ';' | '[' | ']' => Some((Word::Punctuation, after)),
        c if is_wrapper(c) => Some((Word::Punctuation, split_run(text, is_wrapper).1)),
        c if is_chinese(c) => {
            let (mv, rest) = text.split_at(chinese_length(text)?);
            Some((Word::Move(folded(mv)), rest))
        }
        _ => None,
    }
}

/// A move number. One that runs into more figures or letters, as in `1.5` or `2nd`, is none.
fn split_number(text: &str) -> Option<(Word<'_>, &str)> {
    let (number, rest) = MoveNumber::split(text)?;
    let stands_apart = match rest.chars().next().map(fold_character) {
        Some(next) if number.is_bare => is_space(next) || "(){".contains(next),
        next => !next.is_some_and(|next| next.is_ascii_digit()),
    };
    let has_space = text[..text.len() - rest.len()].ends_with(char::is_whitespace);
    let has_move =
        || chinese_length(rest).is_some() || matches!(split_plain(rest).0, Word::Move(_));
    (stands_apart || has_space || has_move()).then_some((Word::Number(number), rest))
}

/// A result or a castling with spaces around its dashes: `1 - 0`, `O - O - O`.
fn split_spaced_score(text: &str) -> Option<(Word<'_>, &str)> {
    let is_figure = |c: char| c.is_ascii_digit() || "½/O".contains(c);
    let (first, mut rest) = split_run(text, is_figure);
    let (mut joined, mut found) = (folded(first), None);
    for _ in 0..2 {
        let (gap, after) = split_run(rest, |c| " -:".contains(c));
        let (figure, after) = split_run(after, is_figure);
        if !matches!(gap, " - " | " -" | "- " | " : " | " – " | " — ") || figure.is_empty() {
            break;
        }
        (joined, rest) = (format!("{joined}-{}", folded(figure)).into(), after);
        if let word @ (Word::Move(_) | Word::Result(_)) = classify(joined.clone()) {
            found = Some((word, rest));
        }
    }
    found
}

/// The text up to a space, a mark of PGN's or a change of script, and the rest.
fn split_token(text: &str) -> (&str, &str) {
    let in_chinese = text.starts_with(is_chinese);
    let is_end = |&(at, c): &(usize, char)| match fold_character(c) {
        _ if at >= GLANCE_BYTES => true,
        '0'..='9' if in_chinese => MoveNumber::split(&text[at..]).is_some_and(|n| !n.0.is_bare),
        c if in_chinese => !is_chinese(c) || starts_unspaced_move(&text[at..]),
        c if c.is_ascii_alphanumeric() => false,
        // A label ends at its colon, but `B:c6` is a capture.
        ':' => at > 2 && text[..at].chars().all(char::is_alphabetic),
        c => is_space(c) || is_chinese(c) || "{}[]();$!?".contains(c),
    };
    text.split_at(text.char_indices().skip(1).find(is_end).map_or(text.len(), |end| end.0))
}

fn starts_unspaced_move(text: &str) -> bool {
    chinese_length(text).is_some_and(|length| !text[..length].contains(char::is_whitespace))
}

fn split_plain(text: &str) -> (Word<'_>, &str) {
    let (token, rest) = split_token(text);
    // A long dash is no null move, though it folds to one.
    if NULL_MOVES.contains(&token) {
        return (Word::Move(token.into()), rest);
    }
    let word = classify(folded(token));
    let may_have_sign =
        token.ends_with(['-', '=']) || token.ends_with("=+") || token.ends_with("-+");
    if matches!(word, Word::Move(_)) && !may_have_sign {
        return (word, rest);
    }
    let signed = without_sign(token).map(|(word, length)| (word, &text[length..]));
    signed.or_else(|| split_spaced_move(token, rest)).unwrap_or((word, rest))
}

/// The move or result that a glyph, a quote or a full stop clings to, and its length.
fn without_sign(token: &str) -> Option<(Word<'_>, usize)> {
    let unwrapped =
        token.trim_end_matches(|c| is_wrapper(fold_character(c)) || fold_character(c) == '.');
    let unsigned = GLYPHS.iter().filter_map(|(sign, _)| unwrapped.strip_suffix(sign));
    let shorter = unsigned.chain([unwrapped]).filter(|bare| bare.len() < token.len());
    shorter
        .map(|bare| (classify(folded(bare)), bare.len()))
        .filter(|(word, _)| word.as_move().is_some() || matches!(word, Word::Result(_)))
        .min_by_key(|found| found.1)
}

/// A move with a space after its `piece`: `♘ f3`, `B x c6`.
fn split_spaced_move<'t>(piece: &str, rest: &'t str) -> Option<(Word<'t>, &'t str)> {
    let piece = folded(piece);
    let is_piece = match piece.as_bytes() {
        [b'A'..=b'Z' | b'a'..=b'i', b'x'] => true,
        [b'a'..=b'i'] => rest.starts_with(" x"),
        _ => piece.chars().count() == 1 && piece.starts_with(char::is_uppercase),
    };
    let (gap, rest) = is_piece.then(|| split_run(rest, |c| is_space(c) || "x:-".contains(c)))?;
    let is_square = rest.starts_with(|c: char| c.is_ascii_lowercase()) && !gap.contains(',');
    let (Word::Move(target), rest) = is_square.then(|| split_plain(rest))? else { return None };
    let capture = if gap.contains('x') { "x" } else { "" };
    Some((classify(format!("{piece}{capture}{target}").into()), rest))
}

/// A glyph as people write it, or else as PGN does.
pub(crate) fn glyph_sign(glyph: u8) -> String {
    let found = GLYPHS.iter().find(|entry| entry.1 == glyph);
    found.map_or_else(|| format!("${glyph}"), |entry| entry.0.into())
}

fn glyph(sign: &str) -> Option<Word<'static>> {
    GLYPHS.iter().find(|entry| entry.0 == sign).map(|entry| Word::Glyph(entry.1))
}

fn classify(word: Cow<'_, str>) -> Word<'_> {
    if Style::of(&word).is_some() {
        Word::Move(word)
    } else if let Some(known) = Outcome::parse(&word).map(Word::Result).or_else(|| glyph(&word)) {
        known
    } else if resembles_move(&word) || word.starts_with('}') {
        Word::NearMove(word)
    } else if word == "e.p." || word.bytes().all(|byte| byte.is_ascii_punctuation()) {
        Word::Punctuation
    } else if word.contains(|c: char| c.is_alphabetic() || may_be_figurine(c)) {
        Word::Prose
    } else {
        Word::Symbol
    }
}

/// The first few words of a text, without the marks between them.
pub(super) fn ahead(text: &str) -> impl Iterator<Item = Word<'_>> {
    let mut text = glance(text).split(['{', ';']).next().unwrap_or_default();
    let words = std::iter::from_fn(move || {
        let (word, rest) =
            split_word(Some(text.trim_start_matches(is_space)).filter(|text| !text.is_empty())?);
        text = rest;
        Some(word)
    });
    words.filter(|word| {
        !matches!(word, Word::Dots | Word::Glyph(_) | Word::Punctuation | Word::Symbol)
    })
}

/// Whether what follows an opening parenthesis is a comment, as ElephantEye takes it to be.
pub(super) fn is_prose(text: &str) -> bool {
    matches!(ahead(text).next(), Some(Word::Prose | Word::Result(_) | Word::Close))
}

pub(super) fn glance(text: &str) -> &str {
    &text[..text.floor_char_boundary(GLANCE_BYTES)]
}
