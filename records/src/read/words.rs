//! The words of movetext: moves, numbers, glyphs, parentheses and results.

use std::borrow::Cow;

use crate::Outcome;
use crate::notation::{Style, chinese_length, fold_character, is_chinese_move_character};

pub(super) const NULL_MOVES: [&str; 4] = ["--", "Z0", "0000", "@@@@"];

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

/// The first words of a text are sought only this far, or a long line would be read again and again.
const GLANCE_BYTES: usize = 100;

pub(super) enum Word<'a> {
    Move(Cow<'a, str>),
    Number,
    /// Dots in the place of the first player's move.
    Dots,
    Glyph(u8),
    Open,
    Close,
    Result(Outcome),
    /// Punctuation that means nothing.
    Ornament,
    Other(Cow<'a, str>),
}

pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\x1a' | '\0' | ',' | '，' | '、')
}

fn folded(text: &str) -> Cow<'_, str> {
    match text.is_ascii() {
        true => text.into(),
        false => text.chars().filter(|c| !c.is_whitespace()).map(fold_character).collect(),
    }
}

/// The first word of `text`, which is not empty and starts with no space, and the rest.
pub(super) fn split_word(text: &str) -> (Word<'_>, &str) {
    let run = |is_part: &dyn Fn(char) -> bool| {
        text.split_at(text.find(|c: char| !is_part(fold_character(c))).unwrap_or(text.len()))
    };
    let first = text.chars().next().unwrap_or_default();
    let after_first = &text[first.len_utf8()..];
    let number_in = |text: &str| text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
    match fold_character(first) {
        '(' => return (Word::Open, after_first),
        ')' => return (Word::Close, after_first),
        '$' if let Ok(glyph) = after_first[..number_in(after_first)].parse() => {
            return (Word::Glyph(glyph), &after_first[number_in(after_first)..]);
        }
        '!' | '?' => {
            let (marks, rest) = run(&|c| c == '!' || c == '?');
            return (glyph(&folded(marks)).unwrap_or(Word::Ornament), rest);
        }
        '.' => {
            let (dots, rest) = run(&|c| c == '.');
            return (if dots == "." { Word::Ornament } else { Word::Dots }, rest);
        }
        '0'..='9' => {
            let (_, rest) = run(&|c| c.is_ascii_digit());
            let dot = rest.chars().next().filter(|&c| fold_character(c) == '.');
            if let Some(dot) = dot.filter(|_| !text.starts_with("0.5-")) {
                return (Word::Number, &rest[dot.len_utf8()..]);
            }
        }
        _ if !first.is_ascii()
            && let Some(length) = chinese_length(text) =>
        {
            return (Word::Move(folded(&text[..length])), &text[length..]);
        }
        _ => {}
    }
    let (whole, rest) = match run(&|c| {
        !is_space(c) && !matches!(c, '{' | '}' | '(' | ')' | ';' | '$' | '!' | '?' | '[')
    }) {
        ("", _) => text.split_at(first.len_utf8()),
        parts => parts,
    };
    let word = classify(folded(whole));
    // A sign may cling to its move.
    let bare = |(sign, _): &(&str, u8)| {
        whole.strip_suffix(sign).filter(|bare| bare.is_ascii() && Style::of(bare).is_some())
    };
    let has_sign = matches!(word, Word::Other(_))
        || whole.ends_with(['-', '='])
        || whole.ends_with("=+")
        || whole.ends_with("-+");
    match has_sign.then(|| GLYPHS.iter().filter_map(bare).min_by_key(|bare| bare.len())).flatten() {
        Some(bare) => (Word::Move(bare.into()), &text[bare.len()..]),
        None => (word, rest),
    }
}

fn glyph(sign: &str) -> Option<Word<'static>> {
    GLYPHS.iter().find(|entry| entry.0 == sign).map(|entry| Word::Glyph(entry.1))
}

fn classify(word: Cow<'_, str>) -> Word<'_> {
    if NULL_MOVES.contains(&&*word) || Style::of(&word).is_some() {
        Word::Move(word)
    } else if let Some(known) = Outcome::parse(&word).map(Word::Result).or_else(|| glyph(&word)) {
        known
    } else if word.bytes().all(|byte| byte.is_ascii_digit()) {
        Word::Number
    } else if word == "e.p."
        || !word.contains(|c: char| c.is_alphanumeric() || "[{}\u{fffd}".contains(c))
    {
        Word::Ornament
    } else {
        Word::Other(word)
    }
}

fn words(mut text: &str) -> impl Iterator<Item = Word<'_>> {
    std::iter::from_fn(move || {
        let (word, rest) =
            split_word(Some(text.trim_start_matches(is_space)).filter(|text| !text.is_empty())?);
        text = rest;
        Some(word)
    })
}

/// Whether a word that is no move may be a damaged one, or one in another language.
fn is_move_like(word: &str) -> bool {
    let has_figure = word.contains(|c: char| c.is_numeric() || is_chinese_move_character(c));
    let length = word.chars().count();
    has_figure
        && if word.is_ascii() {
            (2..=7).contains(&length) && !word.starts_with(char::is_numeric)
        } else {
            length == 4
        }
}

/// Whether a line that starts with something else goes on with moves, or is all damaged ones.
pub(super) fn has_moves(line: &str) -> bool {
    line.split_whitespace().all(is_move_like) || holds_a_move(line)
}

pub(super) fn holds_a_move(text: &str) -> bool {
    words(text).any(|word| matches!(word, Word::Move(_)))
}

/// Whether `text` begins with a numbered move, or is a line that begins with nothing but moves.
pub(super) fn starts_with_moves(text: &str, starts_line: bool) -> bool {
    let mut words = words(glance(text)).filter(|word| !matches!(word, Word::Dots | Word::Close));
    match (words.next(), words.next()) {
        (Some(Word::Number), Some(Word::Move(_))) => true,
        (Some(Word::Number), Some(Word::Other(word))) => {
            text.starts_with("1.") && is_move_like(&word)
        }
        (Some(Word::Move(first)), None | Some(Word::Move(_))) => starts_line && first != "--",
        _ => false,
    }
}

/// Whether what follows an opening parenthesis is a comment, as ElephantEye takes it to be.
pub(super) fn is_prose(text: &str) -> bool {
    let is_comment_first = glance(text).trim_start().starts_with(['{', ';']);
    match words(glance(text)).next() {
        Some(Word::Other(word)) => !is_comment_first && (!word.is_ascii() || !has_moves(&word)),
        first => matches!(first, Some(Word::Result(_))),
    }
}

pub(super) fn glance(text: &str) -> &str {
    &text[..text.floor_char_boundary(GLANCE_BYTES)]
}
