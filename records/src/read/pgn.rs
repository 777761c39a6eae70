//! PGN: where one game ends and the next begins, and its comments.

use std::collections::VecDeque;

use super::draft::Draft;
use super::lines::Lines;
use super::movetext::Movetext;
use super::tags::{OPENING_TAGS, is_broken_tag, labelled, tag};
use super::{Fault, MAX_RECORD_BYTES, dhtmlxq, words, wxf};
use crate::GameKind;
use crate::notation::fold_character;
use crate::record::extend_comment;

/// A comment that runs on beyond its line.
struct OpenComment {
    text: String,
    line: usize,
    /// Its brace or parenthesis, in ASCII unless it is a full-width brace.
    opener: char,
    /// The parentheses that are open within one in parentheses.
    depth: usize,
}

impl OpenComment {
    /// The text up to the comment's end and that after it, if it ends in `text`.
    fn split<'t>(&mut self, text: &'t str) -> Option<(&'t str, &'t str)> {
        text.split_once(|c: char| match (self.opener, fold_character(c)) {
            ('(', '(') => {
                self.depth += 1;
                false
            }
            ('(', ')') if self.depth > 0 => {
                self.depth -= 1;
                false
            }
            ('(', ')') => true,
            (opener, _) => (opener, c) == ('{', '}') || (opener, c) == ('｛', '｝'),
        })
    }
}

pub(super) struct Games<'a> {
    lines: Lines<'a>,
    translator: Option<wxf::Translator>,
    game: Movetext,
    bytes: usize,
    comment: Option<OpenComment>,
    follows_blank: bool,
    /// Once a blank line has followed a result: the comments since, which introduce the next game.
    introduction: Option<String>,
    /// The labelled lines since the last game. They count only if a game with no tags follows.
    labels: Vec<(&'static str, String)>,
    finished: VecDeque<Draft>,
}

impl<'a> Games<'a> {
    pub fn new(lines: Lines<'a>, translator: Option<wxf::Translator>) -> Self {
        let (game, finished) = (Movetext::default(), VecDeque::new());
        Self {
            lines,
            translator,
            game,
            bytes: 0,
            comment: None,
            follows_blank: false,
            introduction: None,
            labels: Vec::new(),
            finished,
        }
    }

    fn finish_game(&mut self) {
        if let Some(comment) = self.comment.take() {
            self.game.draft.fail(Fault::Syntax("a comment is not closed"), comment.line);
        }
        self.finished.extend(std::mem::take(&mut self.game).finish());
        self.bytes = 0;
        self.give_introduction();
    }

    fn give_introduction(&mut self) {
        if let Some(text) = self.introduction.take() {
            self.game.comment(&text);
        }
    }

    fn remark(&mut self, text: &str) {
        match &mut self.introduction {
            _ if self.bytes > MAX_RECORD_BYTES => {}
            Some(introduction) => extend_comment(introduction, text),
            None => self.game.comment(text),
        }
    }

    fn begin_untagged_game(&mut self) {
        self.leave_finished_game();
        for (name, value) in self.labels.drain(..) {
            self.game.set_tag(name, &value, self.lines.number);
        }
    }

    /// What comes next is no part of a game that has its result.
    fn leave_finished_game(&mut self) {
        if self.game.is_over {
            self.finish_game();
        }
    }

    fn read_line(&mut self, line: &str) {
        let is_blank = line.trim().is_empty();
        let follows_blank = std::mem::replace(&mut self.follows_blank, is_blank);
        if is_blank && self.game.is_over {
            self.introduction.get_or_insert_default();
        }
        let opens_game = || tag(line).is_some_and(|tag| OPENING_TAGS.contains(&tag.0));
        if self.comment.is_some() && opens_game() {
            self.finish_game();
        }
        // With no tags and no results, only the numbering shows the next game.
        if self.comment.is_none() && self.game.starts_again_in(line, follows_blank) {
            self.finish_game();
        }
        let mut rest = if self.comment.is_none() && line.starts_with('%') { "" } else { line };
        self.bytes += 1;
        while let Some(after) = self.read_part(rest, rest.len() == line.len(), follows_blank) {
            self.bytes += rest.len() - after.len();
            rest = after;
        }
        // What lies between games is no part of any.
        if self.game.has_begun() || self.comment.is_some() || !self.game.draft.tags.is_empty() {
            self.bytes += rest.len();
        }
        if self.bytes > MAX_RECORD_BYTES {
            self.game.draft.fail(Fault::TooLarge, self.game.draft.line);
        }
    }

    /// Reads the comment, tag or word that `text` begins with, and gives the rest of the line.
    fn read_part<'t>(
        &mut self,
        text: &'t str,
        starts_line: bool,
        follows_blank: bool,
    ) -> Option<&'t str> {
        let line = self.lines.number;
        if let Some(mut comment) = self.comment.take() {
            let (inside, after) = comment.split(text).unzip();
            if self.game.draft.fault.is_none() {
                comment.text.extend([inside.unwrap_or(text), "\n"]);
            }
            match after {
                Some(_) => self.remark(&comment.text),
                None => self.comment = Some(comment),
            }
            return after;
        }
        let text = text.trim_start_matches(words::is_space);
        let first = text.chars().next()?;
        let after = &text[first.len_utf8()..];
        if first == '['
            && let Some((name, value, after)) = tag(text)
        {
            let repeats = follows_blank && starts_line && self.game.draft.tag(name).is_some();
            if repeats || self.game.has_begun() {
                self.finish_game();
            }
            self.labels.clear();
            self.game.set_tag(name, &value, line);
            return Some(after);
        }
        if first == '['
            && let Some(reason) = bracket_fault(text)
        {
            if self.game.has_begun() && starts_line {
                self.finish_game();
            }
            self.game.draft.fail(Fault::Syntax(reason), line);
            return None;
        }
        let opener = match fold_character(first) {
            '{' => Some(first),
            '(' if !self.game.is_over && words::is_prose(after) => Some('('),
            _ => None,
        };
        if let Some(opener) = opener {
            self.comment = Some(OpenComment { text: String::new(), line, opener, depth: 0 });
            return Some(after);
        }
        if first == ';' {
            self.bytes += if self.game.has_begun() { 0 } else { after.len() };
            self.remark(after);
            return None;
        }
        if self.game.is_over || (self.game.draft.tags.is_empty() && !self.game.has_begun()) {
            return self.read_between_games(text, starts_line);
        }
        self.game.read_word(text, starts_line, line)
    }

    /// Titles and adverts are skipped. Moves begin a game that has no tags.
    fn read_between_games<'t>(&mut self, text: &'t str, starts_line: bool) -> Option<&'t str> {
        let line = self.lines.number;
        if starts_line
            && let Some((name, value)) = labelled(text)
            && !words::holds_a_move(value)
        {
            self.labels.retain(|label| label.0 != name);
            self.labels.push((name, value.into()));
            return None;
        }
        let word = words::glance(text).split(' ').next().unwrap_or_default();
        if GameKind::of_fen(word).is_some()
            && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '/')
        {
            let (fen, moves) = text.split_once(" moves ").unzip();
            self.begin_untagged_game();
            self.game.set_tag("FEN", fen.unwrap_or(text), line);
            return moves;
        }
        if !words::starts_with_moves(text, starts_line) {
            let is_boundary = |c: char| words::is_space(c) || c == '[' || c == ':' || c == '：';
            let first = text.chars().next()?.len_utf8();
            let rest = &text[first + text[first..].find(is_boundary)?..];
            // A brace in an advert opens no comment.
            return Some(
                rest.trim_start_matches(|c: char| words::is_space(c) || "{(;".contains(c)),
            );
        }
        self.begin_untagged_game();
        self.game.begin(line);
        if text
            .split(|c: char| !c.is_ascii_digit())
            .next()
            .is_some_and(|number| number.parse::<u32>().is_ok_and(|number| number > 1))
        {
            self.game.draft.fail(Fault::Syntax("these moves have no game to belong to"), line);
        }
        Some(text)
    }
}

/// Why text that begins with a bracket, and is no tag, cannot be taken for prose.
fn bracket_fault(text: &str) -> Option<&'static str> {
    if dhtmlxq::opens_record(words::glance(text)) {
        Some("a DhtmlXQ record cannot be read from a file of PGN")
    } else {
        is_broken_tag(text).then_some("a tag is malformed")
    }
}

impl Iterator for Games<'_> {
    type Item = Draft;

    fn next(&mut self) -> Option<Draft> {
        while self.finished.is_empty() {
            match self.lines.next() {
                Some(Ok(line)) => match &mut self.translator {
                    Some(translator) => {
                        let line = translator.translate(&line);
                        self.read_line(&line);
                    }
                    None => self.read_line(&line),
                },
                Some(Err(fault)) => {
                    self.leave_finished_game();
                    self.game.draft.fail(fault, self.lines.number);
                }
                None => {
                    self.give_introduction();
                    self.finish_game();
                    break;
                }
            }
        }
        self.finished.pop_front()
    }
}
