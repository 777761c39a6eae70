//! What stands between games: titles, adverts and labelled lines, and the moves that begin a game
//! with no tags.

use super::prose::Prose;
use super::words::{self, NULL_MOVES, Word, ahead, split_word};
use super::{Fault, RecordError, tags};
use crate::GameKind;

/// No more of a paragraph is kept than this.
const MOST_BYTES: usize = 1 << 16;

/// The text since the last game.
#[derive(Default)]
pub(super) struct Heading {
    /// The labelled lines. They count only if a game with no tags follows.
    pub labels: Vec<(&'static str, String)>,
    /// A move in a title, which may have been the first of a game with no tags and no numbers.
    pub doubt: Option<RecordError>,
    paragraph: Prose,
    has_words: bool,
}

impl Heading {
    pub fn start_line(&mut self) {
        self.paragraph.is_open = false;
    }

    /// Takes in a line such as `Red: Xu Yinchuan`, and gives whether it was one.
    pub fn read_label(&mut self, line: &str) -> bool {
        let has_move = |value: &str| ahead(value).any(|word| matches!(word, Word::Move(_)));
        let Some((name, value)) = tags::labelled(line).filter(|label| !has_move(label.1)) else {
            return false;
        };
        self.labels.retain(|label| label.0 != name);
        self.labels.push((name, value.into()));
        true
    }

    /// Takes in the word that `text` begins with, and gives the rest of the line.
    pub fn read_word<'t>(&mut self, text: &'t str, line: usize) -> &'t str {
        let (word, rest) = split_word(text);
        // A brace in an advert opens no comment.
        let rest = rest.trim_start_matches(|c: char| words::is_space(c) || "{;".contains(c));
        let as_move = word.as_move().filter(|_| is_real_move(&word));
        if let Some(word) = as_move.filter(|_| self.doubt.is_none()) {
            self.doubt = Some(Fault::InSentence { word: word.into(), is_played: false }.at(line));
        }
        self.has_words |= matches!(word, Word::Prose) || word.as_move().is_some();
        if self.paragraph.text.len() < MOST_BYTES {
            self.paragraph.push(&text[..text.len() - rest.len()], as_move, line);
        }
        rest
    }

    pub fn is_in_sentence(&self) -> bool {
        self.paragraph.is_open
    }

    pub fn mentions_move(&self) -> bool {
        !self.paragraph.mentions.is_empty()
    }

    /// Ends the paragraph, and gives it unless it has only signs and figures.
    pub fn take_paragraph(&mut self) -> Option<String> {
        let text = std::mem::take(&mut self.paragraph).text;
        std::mem::take(&mut self.has_words).then_some(text)
    }

    /// Whether a game begins with `text`. It does with a numbered move, with two moves running, and
    /// with one that opens its line or follows a label, unless a sentence goes on from that.
    pub fn is_ended_by(&self, text: &str) -> bool {
        let opens_line = !self.has_words || !self.paragraph.is_open || self.paragraph.is_label();
        let first = split_word(text).0;
        if first.as_move().is_none() && !matches!(first, Word::Number(_)) {
            return false;
        }
        let mut words = ahead(text).skip(1).filter(|word| !matches!(word, Word::Close));
        match (&first, words.next()) {
            (Word::Number(number), Some(Word::Move(_))) => {
                !number.is_bare || !self.is_in_sentence()
            }
            (Word::Number(number), Some(Word::NearMove(_))) => number.value == 1 && !number.is_bare,
            (Word::Number(number), Some(Word::Prose)) => {
                number.value == 1
                    && !number.is_bare
                    && words.next().as_ref().is_some_and(is_real_move)
            }
            (Word::NearMove(_), next) => {
                opens_line && next.is_some_and(|next| next.as_move().is_some())
            }
            _ if !is_real_move(&first) => false,
            (_, Some(Word::Prose)) => opens_line && words.any(|word| is_real_move(&word)),
            (_, Some(Word::Move(_))) => opens_line || !matches!(words.next(), Some(Word::Prose)),
            _ => opens_line,
        }
    }
}

fn is_real_move(word: &Word<'_>) -> bool {
    matches!(word, Word::Move(text) if !NULL_MOVES.contains(&&**text))
}

/// The FEN that `text` begins with, and the moves after it on its line.
pub(super) fn bare_fen(text: &str) -> Option<(&str, Option<&str>)> {
    let board = words::glance(text).split(' ').next().filter(|word| word.contains('/'))?;
    let is_board = board.chars().all(|c| c.is_ascii_alphanumeric() || c == '/');
    GameKind::of_fen(board).filter(|_| is_board)?;
    let (fen, moves) = text.split_once(" moves ").unzip();
    Some((fen.unwrap_or(text), moves))
}
