//! PGN: where one game ends and the next begins, and its comments.

use std::collections::VecDeque;

use super::comment::OpenComment;
use super::draft::Draft;
use super::heading::{Heading, bare_fen};
use super::lines::Lines;
use super::movetext::Movetext;
use super::tags::{OPENING_TAGS, is_broken_tag, tag, unquoted_tag};
use super::words::{self, Word};
use super::{Fault, MAX_RECORD_BYTES, dhtmlxq, wxf};
use crate::notation::fold_character;
use crate::record::extend_comment;

pub(super) struct Games<'a> {
    lines: Lines<'a>,
    translator: Option<wxf::Translator>,
    game: Movetext,
    bytes: usize,
    comment: Option<OpenComment>,
    follows_blank: bool,
    /// Once a blank line has followed a result: the comments since, which introduce the next game.
    introduction: Option<String>,
    heading: Heading,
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
            heading: Heading::default(),
            finished,
        }
    }

    fn finish_game(&mut self) {
        if let Some(comment) = self.comment.take() {
            self.game.draft().fail(Fault::Syntax("a comment is not closed"), comment.line);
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

    /// The labelled lines before it are its tags, and the paragraph that leads into it a comment.
    fn begin_untagged_game(&mut self) {
        self.leave_finished_game();
        let mut heading = std::mem::take(&mut self.heading);
        self.game.comment(&heading.take_paragraph().unwrap_or_default());
        self.game.doubt = heading.doubt;
        for (name, value) in heading.labels {
            self.game.set_tag(name, &value, self.lines.number);
        }
    }

    /// A title or an advert is skipped, unless it mentions a move.
    fn end_paragraph(&mut self) {
        let is_kept = self.heading.mentions_move();
        if let Some(text) = self.heading.take_paragraph().filter(|_| is_kept) {
            self.remark(&text);
        }
    }

    fn is_between_games(&self) -> bool {
        self.game.is_over || (!self.game.has_tags() && !self.game.has_begun())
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
        if is_blank {
            self.end_paragraph();
        }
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
        self.game.start_line();
        self.heading.start_line();
        let was_over = self.game.is_over;
        let mut rest = if self.comment.is_none() && line.starts_with('%') { "" } else { line };
        self.bytes += 1;
        while let Some(after) = self.read_part(rest, rest.len() == line.len(), follows_blank) {
            self.bytes += rest.len() - after.len();
            rest = after;
        }
        self.comment.iter_mut().for_each(|comment| comment.end_line(line));
        // Words on the line of the result say how the game ended.
        if self.game.is_over && !was_over {
            let ending = self.heading.take_paragraph().unwrap_or_default();
            self.remark(&ending);
            self.heading.doubt = None;
        }
        // What lies between games is no part of any.
        if self.game.has_begun() || self.comment.is_some() || self.game.has_tags() {
            self.bytes += rest.len();
        } else {
            self.bytes = self.game.draft().comment.len();
        }
        if self.bytes > MAX_RECORD_BYTES {
            let draft = self.game.draft();
            draft.fail(Fault::TooLarge, draft.line);
        }
    }

    /// Reads the comment, tag or word that `text` begins with, and gives the rest of the line.
    fn read_part<'t>(
        &mut self,
        text: &'t str,
        starts_line: bool,
        follows_blank: bool,
    ) -> Option<&'t str> {
        if let Some(comment) = self.comment.take() {
            return self.read_comment(comment, text);
        }
        let is_attached = !starts_line && !text.starts_with(words::is_space);
        let text = text.trim_start_matches(words::is_space);
        let (first, line) = (text.chars().next()?, self.lines.number);
        let after = &text[first.len_utf8()..];
        let opens_comment = match fold_character(first) {
            '[' if first == '[' => return self.read_bracket(text, starts_line, follows_blank),
            '{' => true,
            '(' => !self.game.is_over && !self.heading.is_in_sentence() && words::is_prose(after),
            _ => false,
        };
        if opens_comment {
            self.comment = Some(OpenComment::new(first, line));
            Some(after)
        } else if first == ';'
            && (self.is_between_games() || !self.game.goes_on_in(after, is_attached))
        {
            self.remark(after);
            None
        } else if (starts_line || self.is_between_games())
            && let Some((fen, moves)) = bare_fen(text)
        {
            self.set_up(fen);
            moves
        } else if self.is_between_games() {
            self.read_between_games(text, starts_line)
        } else {
            Some(self.game.read_word(text, line))
        }
    }

    fn read_comment<'t>(&mut self, mut comment: OpenComment, text: &'t str) -> Option<&'t str> {
        let (inside, after) = comment.split(text).unzip();
        if self.game.draft().fault.is_none() {
            comment.extend(inside.unwrap_or(text));
        }
        match after {
            Some(_) => self.remark(&comment.text),
            None => self.comment = Some(comment),
        }
        after
    }

    /// A bracket opens a tag. Among the moves it may also open a remark.
    fn read_bracket<'t>(
        &mut self,
        text: &'t str,
        starts_line: bool,
        follows_blank: bool,
    ) -> Option<&'t str> {
        let (line, has_begun) = (self.lines.number, self.game.has_begun());
        let is_among_moves = has_begun && !self.game.is_over;
        let is_among_tags = self.game.has_tags() && !has_begun;
        let may_be_unquoted =
            !is_among_moves || (starts_line && (follows_blank || text.starts_with("[Event")));
        let unquoted = || unquoted_tag(text, is_among_tags).filter(|_| may_be_unquoted);
        if let Some((name, value, after)) = tag(text).or_else(unquoted) {
            self.end_paragraph();
            self.heading = Heading::default();
            // Tags that were broken off must not take the next game with them.
            let draft = self.game.draft();
            let is_stale = draft.tag(name).is_some() || draft.fault.is_some();
            if has_begun || (follows_blank && starts_line && is_stale) {
                self.finish_game();
            }
            self.game.set_tag(name, &value, line);
            return Some(after);
        }
        let is_remark = is_among_moves && !starts_line && !words::glance(text).contains('"');
        let fault = bracket_fault(text).filter(|_| !is_remark);
        if let Some(reason) = fault.or(is_among_tags.then_some("a tag is malformed")) {
            if has_begun && starts_line {
                self.finish_game();
            }
            self.game.draft().fail(Fault::Syntax(reason), line);
            None
        } else if is_among_moves {
            self.comment = Some(OpenComment::new('[', line));
            Some(&text[1..])
        } else {
            Some(self.heading.read_word(text, line))
        }
    }

    /// A FEN with no tag around it begins a game, unless tags have just begun one.
    fn set_up(&mut self, fen: &str) {
        if self.game.has_begun() {
            self.finish_game();
        }
        self.begin_untagged_game();
        self.game.set_tag("FEN", fen, self.lines.number);
    }

    fn read_between_games<'t>(&mut self, text: &'t str, starts_line: bool) -> Option<&'t str> {
        let line = self.lines.number;
        if starts_line && self.heading.read_label(text) {
            return None;
        }
        if !self.heading.is_ended_by(text) {
            return Some(self.heading.read_word(text, line));
        }
        self.begin_untagged_game();
        self.game.begin(line);
        if matches!(words::split_word(text).0, Word::Number(number) if number.value > 1) {
            self.game.draft().fail(Fault::Syntax("these moves have no game to belong to"), line);
        }
        Some(self.game.read_word(text, line))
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
                    self.game.draft().fail(fault, self.lines.number);
                }
                None => {
                    self.end_paragraph();
                    self.give_introduction();
                    self.finish_game();
                    break;
                }
            }
        }
        self.finished.pop_front()
    }
}
