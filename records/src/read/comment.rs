//! A comment in braces, parentheses or brackets, which may run over many lines.

use crate::notation::fold_character;
use crate::wrapping;

pub(super) struct OpenComment {
    pub text: String,
    /// The line where it begins.
    pub line: usize,
    opener: char,
    /// How many more of its own kind are open within it. Braces do not nest.
    depth: usize,
    /// The whole of the line before, if it ends in a space and so may have been wrapped.
    last_line: String,
}

impl OpenComment {
    pub fn new(opener: char, line: usize) -> Self {
        Self { text: String::new(), line, opener, depth: 0, last_line: String::new() }
    }

    /// Adds its part of a line.
    pub fn extend(&mut self, inside: &str) {
        if wrapping::is_wrapped(&self.last_line, inside) {
            let has_added_space =
                wrapping::needs_space(&self.last_line[..self.last_line.len() - 1]);
            self.text.pop();
            if has_added_space {
                self.text.pop();
            }
        }
        self.text.extend([inside, "\n"]);
    }

    /// Takes note of a line at whose end it is still open.
    pub fn end_line(&mut self, line: &str) {
        self.last_line.clear();
        self.last_line.extend(line.ends_with(' ').then_some(line));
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
