//! From the words between a game's tags and its result to a tree of moves.

use liangyi_core::MAX_GAME_PLIES;

use super::Fault;
use super::draft::{Draft, Link, NodeId};
use super::words::{Word, glance, has_moves, split_word, starts_with_moves};
use crate::MAX_NESTING;
use crate::record::extend_comment;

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
    main_plies: usize,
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
            main_plies: 0,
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
        let line = line.trim_start();
        let is_first_move = match line.as_bytes() {
            [b'1', b'.', rest @ ..] => !rest.starts_with(b"."),
            [b'1', b' ' | b')', ..] => {
                !glance(line).contains("..") && starts_with_moves(line, true)
            }
            _ => false,
        };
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
        let (word, mut rest) = split_word(text);
        match &word {
            Word::Other(_) if text.starts_with('[') && !self.has_begun => {
                self.draft.fail(Fault::Syntax("a tag is malformed"), line);
                return None;
            }
            Word::Other(_) if starts_line && !has_moves(text) && self.outer.is_empty() => {
                if self.draft.fault.is_none() {
                    extend_comment(&mut self.stray.get_or_insert((String::new(), line)).0, text);
                }
                return None;
            }
            Word::Move(text) | Word::Other(text) => self.add_move(text, line),
            // In the main line a parenthesis can only be that of "1) e4".
            Word::Number if self.outer.is_empty() => rest = rest.strip_prefix(')').unwrap_or(rest),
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
        self.main_plies += usize::from(self.outer.is_empty());
        if self.main_plies > MAX_GAME_PLIES {
            self.draft.fail(Fault::TooLong, line);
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
