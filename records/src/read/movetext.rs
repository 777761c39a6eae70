//! The words between a game's tags and its result: moves, numbers, glyphs and parentheses.

use super::Fault;
use super::draft::{Draft, Link, NodeId};
use crate::notation::{Style, chinese_length, fold_character, is_chinese_move_character};
use crate::record::extend_comment;
use crate::{MAX_NESTING, Outcome};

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

/// A message quotes no more of a word than this.
const LONGEST_WORD: usize = 40;

/// A line of play that is being read.
#[derive(Clone, Copy)]
struct Branch {
    /// Where its next move goes.
    link: Link,
    /// Its last move, and the latest alternative to that.
    last: Option<(NodeId, NodeId)>,
}

pub(super) struct Movetext {
    pub draft: Draft,
    /// Whether the result has been read.
    pub is_over: bool,
    has_begun: bool,
    branch: Branch,
    outer: Vec<Branch>,
    preface: String,
    /// A line with no move in it. It is a remark if no move follows, and otherwise a fault.
    stray: Option<(String, usize)>,
}

impl Default for Movetext {
    fn default() -> Self {
        Self {
            draft: Draft::default(),
            is_over: false,
            has_begun: false,
            branch: Branch { link: Link::First, last: None },
            outer: Vec::new(),
            preface: String::new(),
            stray: None,
        }
    }
}

impl Movetext {
    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    pub fn begin(&mut self, line: usize) {
        self.has_begun = true;
        if self.draft.line == 0 {
            self.draft.line = line;
        }
    }

    pub fn set_tag(&mut self, name: &str, value: &str, line: usize) {
        if self.draft.line == 0 {
            self.draft.line = line;
        }
        self.draft.set_tag(name, value);
    }

    pub fn starts_again_in(&self, line: &str, follows_blank: bool) -> bool {
        let is_first_move =
            line.trim_start().strip_prefix("1.").is_some_and(|rest| !rest.starts_with('.'));
        is_first_move
            && self.outer.is_empty()
            && self.draft.main_line().nth(if follows_blank { 1 } else { 2 }).is_some()
    }

    pub fn comment(&mut self, text: &str) {
        match self.branch.last {
            _ if self.draft.fault.is_some() => {}
            None if !self.outer.is_empty() => extend_comment(&mut self.preface, text),
            last => self.draft.remark(last.map(|last| last.0), text),
        }
    }

    /// The game, unless there was nothing of one.
    pub fn finish(mut self) -> Option<Draft> {
        if !self.outer.is_empty() {
            let line = self.draft.nodes.last().map_or(self.draft.line, |node| node.line);
            self.draft.fail(Fault::Syntax("a variation is not closed"), line);
        }
        match self.stray.take() {
            // It may be the moves, in a notation or an encoding that is not understood.
            Some((text, line)) if self.draft.nodes.is_empty() => self.add_move(&text, line),
            Some((text, _)) => self.comment(&text),
            None => {}
        }
        let is_game = !self.draft.tags.is_empty() || self.has_begun || self.draft.fault.is_some();
        is_game.then_some(self.draft)
    }

    /// Reads the word that `text` begins with, and gives the rest of the line.
    pub fn read_word<'t>(
        &mut self,
        text: &'t str,
        starts_line: bool,
        line: usize,
    ) -> Option<&'t str> {
        let (word, rest) = split_word(text);
        match &word {
            Word::Other(_) if text.starts_with('[') && !self.has_begun => {
                self.draft.fail(Fault::Syntax("a tag is malformed"), line);
                return None;
            }
            Word::Other(_) if starts_line && !has_moves(text) && self.outer.is_empty() => {
                extend_comment(&mut self.stray.get_or_insert((String::new(), line)).0, text);
                return None;
            }
            Word::Move(text) | Word::Other(text) => self.add_move(text, line),
            Word::Number => {}
            Word::Dots => self.draft.opens_with_dots |= self.draft.nodes.is_empty(),
            &Word::Glyph(glyph) => {
                if let Some((id, _)) = self.branch.last.filter(|_| self.draft.fault.is_none()) {
                    self.draft.notes(id).glyphs.push(glyph);
                }
            }
            Word::Open => self.open(line),
            Word::Close => self.close(line),
            // A result may end a variation too, where it says nothing of the game.
            &Word::Result(outcome) if self.outer.is_empty() => {
                (self.draft.outcome, self.is_over) = (outcome, true)
            }
            Word::Result(outcome) => self.comment(outcome.text()),
            Word::Ornament => return Some(rest),
        }
        self.begin(line);
        Some(rest)
    }

    fn add_move(&mut self, word: &str, line: usize) {
        match self.stray.take() {
            Some((text, _)) if self.draft.nodes.is_empty() => self.comment(&text),
            Some((text, line)) => self.add_move(&text, line),
            None => {}
        }
        if self.draft.fault.is_some() {
            return;
        }
        let id =
            self.draft.add(self.branch.link, &word[..word.floor_char_boundary(LONGEST_WORD)], line);
        if let (Link::Instead(_), Some(Branch { last: Some((_, latest)), .. })) =
            (self.branch.link, self.outer.last_mut())
        {
            *latest = id;
        }
        self.branch = Branch { link: Link::After(id), last: Some((id, id)) };
        if !self.preface.is_empty() {
            self.draft.notes(id).preface = std::mem::take(&mut self.preface);
        }
    }

    fn open(&mut self, line: usize) {
        let Some((_, latest)) = self.branch.last.or(self.outer.last().and_then(|outer| outer.last))
        else {
            return self.draft.fail(Fault::Syntax("a variation has no move to replace"), line);
        };
        if self.outer.len() >= MAX_NESTING {
            return self.draft.fail(Fault::TooDeep, line);
        }
        self.outer.push(std::mem::replace(
            &mut self.branch,
            Branch { link: Link::Instead(latest), last: None },
        ));
    }

    fn close(&mut self, line: usize) {
        let Some(mut outer) = self.outer.pop() else {
            return self.draft.fail(Fault::Syntax("a parenthesis closes no variation"), line);
        };
        // The variation's first move may have had alternatives of its own.
        while let Some((_, latest)) = &mut outer.last
            && let Some(later) = self.draft.node(*latest).alternative
        {
            *latest = later;
        }
        self.branch = outer;
        let unused = std::mem::take(&mut self.preface);
        self.comment(&unused);
    }
}

enum Word<'a> {
    Move(std::borrow::Cow<'a, str>),
    Number,
    /// Dots in the place of the first player's move.
    Dots,
    Glyph(u8),
    Open,
    Close,
    Result(Outcome),
    /// Punctuation that means nothing.
    Ornament,
    Other(std::borrow::Cow<'a, str>),
}

pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\x1a' | '\0' | ',' | '，' | '、')
}

fn folded(text: &str) -> std::borrow::Cow<'_, str> {
    match text.is_ascii() {
        true => text.into(),
        false => text.chars().filter(|c| !c.is_whitespace()).map(fold_character).collect(),
    }
}

/// The first word of `text`, which is not empty and starts with no space, and the rest.
fn split_word(text: &str) -> (Word<'_>, &str) {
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

fn classify(word: std::borrow::Cow<'_, str>) -> Word<'_> {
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
fn has_moves(line: &str) -> bool {
    line.split_whitespace().all(is_move_like)
        || words(line).any(|word| matches!(word, Word::Move(_)))
}

/// Whether `text` begins with a numbered move, or is a line that begins with nothing but moves.
pub(super) fn starts_with_moves(text: &str, starts_line: bool) -> bool {
    let mut words = words(text).filter(|word| !matches!(word, Word::Dots)).take(2);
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
    let is_comment_first = text.trim_start().starts_with(['{', ';']);
    match words(text).next() {
        Some(Word::Other(word)) => !is_comment_first && (!word.is_ascii() || !has_moves(&word)),
        first => matches!(first, Some(Word::Result(_))),
    }
}
