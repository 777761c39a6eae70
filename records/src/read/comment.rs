//! A comment in braces, parentheses or brackets, which may run over many lines.

use crate::notation::fold_character;

pub(super) struct OpenComment {
    pub text: String,
    /// The line where it begins.
    pub line: usize,
    opener: char,
    /// How many more of its own kind are open within it. Braces do not nest.
    depth: usize,
}

impl OpenComment {
    pub fn new(opener: char, line: usize) -> Self {
        Self { text: String::new(), line, opener, depth: 0 }
    }

    /// The text up to the comment's end and that after it, if it ends in `text`.
    pub fn split<'t>(&mut self, text: &'t str) -> Option<(&'t str, &'t str)> {
        let (opener, closer) = match fold_character(self.opener) {
            '(' => ('(', ')'),
            '[' => ('[', ']'),
            _ => return text.split_once(if self.opener == '{' { '}' } else { '｝' }),
        };
        text.split_once(|c: char| {
            let c = fold_character(c);
            let is_end = c == closer && self.depth == 0;
            self.depth =
                (self.depth + usize::from(c == opener)).saturating_sub(usize::from(c == closer));
            is_end
        })
    }
}
