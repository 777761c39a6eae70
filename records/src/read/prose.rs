//! Prose that stands among the moves with no braces around it.
//!
//! A move in a sentence may be the game's next, as in `1. e4 best by test e5`, or only a mention,
//! as in `Better was Nc3`. So prose is held back until what follows shows which.

use std::ops::Range;

use crate::notation::fold_character;

/// A word in a sentence that is a move, or looks like one.
pub(super) struct Mention {
    pub word: String,
    pub line: usize,
    /// Its place in the prose.
    pub range: Range<usize>,
}

#[derive(Default)]
pub(super) struct Prose {
    pub text: String,
    pub mentions: Vec<Mention>,
    /// Whether the next word continues it. A line's end or a move of the game breaks it off.
    pub is_open: bool,
}

impl Prose {
    /// Adds a word as it is `written`, with the spaces after it.
    pub fn push(&mut self, written: &str, as_move: Option<&str>, line: usize) {
        if !self.is_open && !self.text.is_empty() {
            self.text.extend((!self.text.ends_with(' ')).then_some(' '));
        }
        let range = self.text.len()..self.text.len() + written.len();
        self.mentions.extend(as_move.map(|word| Mention { word: word.into(), line, range }));
        self.text.push_str(written);
        self.is_open = true;
    }

    /// The one word that stands right before the first move, and may be a part of it: `Knight f3`.
    pub fn lone_word(&self) -> Option<&str> {
        let before = self.text[..self.mentions.first()?.range.start].trim_end();
        (!before.contains(|c: char| c.is_whitespace() || fold_character(c).is_ascii_punctuation()))
            .then_some(before)
    }

    /// Whether it ends as a label does: `Moves:`, `第一回合`.
    pub fn is_label(&self) -> bool {
        self.ends_with(":") || self.text.trim_end().ends_with("回合")
    }

    /// Whether it ends in one of these marks, or a full-width twin.
    pub fn ends_with(&self, marks: &str) -> bool {
        self.text.trim_end().ends_with(|c| marks.contains(fold_character(c)))
    }
}
