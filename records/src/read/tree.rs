//! Growing a draft's tree from moves, comments and parentheses in the order that PGN gives them.

use liangyi_core::MAX_GAME_PLIES;

use super::Fault;
use super::draft::{Draft, Link, NodeId};
use super::numbers::MoveNumber;
use crate::MAX_NESTING;
use crate::record::extend_comment;

/// A message quotes no more of a word than this.
const LONGEST_WORD: usize = 40;

/// A line of play that is being read.
#[derive(Clone, Copy, Default)]
struct Branch {
    /// Where its next move goes.
    link: Link,
    /// Its last move, and the latest alternative to that.
    last: Option<(NodeId, NodeId)>,
    /// The ply of its next move, counting on from its last number.
    next_ply: i64,
}

#[derive(Default)]
pub(super) struct Tree {
    pub draft: Draft,
    pub main_plies: usize,
    branch: Branch,
    outer: Vec<Branch>,
    preface: String,
}

impl Tree {
    pub fn is_in_variation(&self) -> bool {
        !self.outer.is_empty()
    }

    pub fn next_ply(&self) -> i64 {
        self.branch.next_ply
    }

    pub fn comment(&mut self, text: &str) {
        match self.branch.last {
            _ if self.draft.fault.is_some() => {}
            None if self.is_in_variation() => extend_comment(&mut self.preface, text),
            last => self.draft.remark(last.map(|last| last.0), text),
        }
    }

    pub fn glyph(&mut self, glyph: u8) {
        if let Some((id, _)) = self.branch.last.filter(|_| self.draft.fault.is_none()) {
            self.draft.notes(id).glyphs.push(glyph);
        }
    }

    pub fn add_move(&mut self, word: &str, number: Option<MoveNumber>, line: usize) {
        self.main_plies += usize::from(!self.is_in_variation());
        if self.main_plies > MAX_GAME_PLIES {
            self.draft.fail(Fault::TooLong, line);
        }
        if self.draft.fault.is_some() {
            return;
        }
        let id =
            self.draft.add(self.branch.link, &word[..word.floor_char_boundary(LONGEST_WORD)], line);
        self.draft.nodes[id as usize].number = number;
        if let (Link::Instead(_), Some(Branch { last: Some((_, latest)), .. })) =
            (self.branch.link, self.outer.last_mut())
        {
            *latest = id;
        }
        // A number may be repeated before the second player's move.
        let next_ply = self.branch.next_ply;
        let ply = number.map(MoveNumber::ply).filter(|ply| ply / 2 != next_ply / 2 || ply % 2 == 1);
        let next_ply = ply.unwrap_or(next_ply) + 1;
        self.branch = Branch { link: Link::After(id), last: Some((id, id)), next_ply };
        if !self.preface.is_empty() {
            self.draft.notes(id).preface = std::mem::take(&mut self.preface);
        }
    }

    pub fn open(&mut self, line: usize) {
        let Some((_, latest)) = self.branch.last.or(self.outer.last().and_then(|outer| outer.last))
        else {
            return self.draft.fail(Fault::Syntax("a variation has no move to replace"), line);
        };
        if self.outer.len() >= MAX_NESTING {
            return self.draft.fail(Fault::TooDeep, line);
        }
        let next_ply = self.branch.next_ply - i64::from(self.branch.last.is_some());
        let variation = Branch { link: Link::Instead(latest), last: None, next_ply };
        self.outer.push(std::mem::replace(&mut self.branch, variation));
    }

    pub fn close(&mut self, line: usize) {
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
