//! A record as its file gives it: a tree of moves that are still words.

use std::ops::Range;

use liangyi_core::Square;

use super::numbers::MoveNumber;
use super::{Fault, RecordError};
use crate::notation::Style;
use crate::record::{extend_comment, find_tag};
use crate::{Outcome, Step};

/// Tags in the letter case that the standards give them.
pub(super) const KNOWN_TAGS: [&str; 18] = [
    "Event",
    "Site",
    "Date",
    "Round",
    "White",
    "Red",
    "Black",
    "Result",
    "FEN",
    "SetUp",
    "Game",
    "Variant",
    "Format",
    "RedTeam",
    "BlackTeam",
    "Title",
    "Opening",
    "Annotator",
];

/// The pieces in the order in which XQF and DhtmlXQ list their squares.
pub(crate) const LISTED_PIECES: &[u8; 32] = b"RNBAKABNRCCPPPPPrnbakabnrccppppp";

pub(super) type NodeId = u32;

pub(super) struct Node {
    /// The move as it is read, and as the file has it. They differ if it has been respelled.
    text: Range<u32>,
    written: Range<u32>,
    pub number: Option<MoveNumber>,
    pub line: usize,
    /// Its comments and glyphs, which few moves have.
    pub notes: Option<Box<Step>>,
    pub next: Option<NodeId>,
    /// The move that could be played instead.
    pub alternative: Option<NodeId>,
}

/// Where a move goes in the tree.
#[derive(Clone, Copy, Default)]
pub(super) enum Link {
    #[default]
    First,
    After(NodeId),
    Instead(NodeId),
}

#[derive(Default)]
pub(super) struct Draft {
    /// The line where it begins.
    pub line: usize,
    pub tags: Vec<(String, String)>,
    pub comment: String,
    pub outcome: Outcome,
    /// The notation, if the words do not show it.
    pub style: Option<Style>,
    /// Whether dots stand in the place of the first player's first move.
    pub opens_with_dots: bool,
    pub fault: Option<RecordError>,
    /// A fault that costs only a variation.
    pub variation_fault: Option<RecordError>,
    /// A reason to doubt that the moves are the ones meant.
    pub warning: Option<RecordError>,
    pub nodes: Vec<Node>,
    words: String,
}

impl Draft {
    /// A record from a format that knows only Xiangqi, and has no notation of its own.
    pub fn of_xiangqi(line: usize) -> Self {
        let mut draft = Self { line, style: Some(Style::Chinese), ..Self::default() };
        draft.set_tag("Game", "Chinese Chess");
        draft
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        find_tag(&self.tags, name).map(str::trim).filter(|value| !value.is_empty())
    }

    pub fn set_tag(&mut self, name: &str, value: &str) {
        /// Looking through more would take time that grows with their square.
        const MOST_TAGS: usize = 1_000;
        let name =
            KNOWN_TAGS.iter().find(|known| known.eq_ignore_ascii_case(name)).unwrap_or(&name);
        match self.tags.iter().position(|tag| tag.0 == *name) {
            Some(index) => self.tags[index].1 = value.into(),
            None if self.tags.len() < MOST_TAGS => self.tags.push((name.to_string(), value.into())),
            None => self.fail(Fault::Syntax("a game has at most 1000 tags"), self.line),
        }
    }

    /// Sets up the position from the square of each of the 32 pieces.
    pub fn set_pieces(&mut self, squares: [Option<Square>; 32]) {
        let mut rows = [[b'1'; 9]; 10];
        for (square, &letter) in squares.iter().zip(LISTED_PIECES) {
            let Some(square) = square else { continue };
            let cell = &mut rows[9 - usize::from(square.rank())][usize::from(square.file())];
            if std::mem::replace(cell, letter) != b'1' {
                self.fail(Fault::Syntax("two pieces are set up on one square"), self.line);
            }
        }
        self.set_tag("FEN", &board_field(&rows));
    }

    /// Keeps the first fault: the later ones may only follow from it.
    pub fn fail(&mut self, fault: Fault, line: usize) {
        self.fault.get_or_insert(fault.at(line));
    }

    pub fn add(&mut self, link: Link, word: &str, line: usize) -> NodeId {
        let (id, text) = (self.nodes.len() as NodeId, self.store(word));
        let (written, number, notes) = (text.clone(), None, None);
        self.nodes.push(Node { text, written, number, line, notes, next: None, alternative: None });
        match link {
            Link::First => {}
            Link::After(other) => self.nodes[other as usize].next = Some(id),
            Link::Instead(other) => {
                let later = self.nodes[other as usize].alternative.replace(id);
                self.nodes[id as usize].alternative = later;
            }
        }
        id
    }

    fn store(&mut self, word: &str) -> Range<u32> {
        let start = self.words.len() as u32;
        self.words.push_str(word);
        start..self.words.len() as u32
    }

    /// Has each move read as `spell` gives it, if that gives anything.
    pub fn respell(&mut self, spell: impl Fn(&str) -> Option<String>) {
        for index in 0..self.nodes.len() {
            if let Some(word) = spell(self.word(&self.nodes[index])) {
                self.nodes[index].text = self.store(&word);
            }
        }
    }

    /// Takes off a last move that only repeats the `Result` tag: `0-0` is also a double forfeit.
    pub fn remove_result_move(&mut self) {
        let is_result =
            |node: &Node| node.number.is_none() && self.tag("Result") == Some(self.word(node));
        if !self.nodes.last().is_some_and(is_result) {
            return;
        }
        let last = self.nodes.len() as NodeId - 1;
        let before = self.nodes.iter().position(|node| node.next == Some(last));
        if before.is_some() || last == 0 {
            let notes = self.nodes.pop().and_then(|node| node.notes).unwrap_or_default();
            before.into_iter().for_each(|before| self.nodes[before].next = None);
            self.remark(before.map(|before| before as NodeId), &notes.comment);
        }
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn word(&self, node: &Node) -> &str {
        &self.words[node.text.start as usize..node.text.end as usize]
    }

    pub fn written(&self, node: &Node) -> &str {
        &self.words[node.written.start as usize..node.written.end as usize]
    }

    pub fn notes(&mut self, id: NodeId) -> &mut Step {
        self.nodes[id as usize].notes.get_or_insert_default()
    }

    /// Adds a comment after a move, or before all of them.
    pub fn remark(&mut self, after: Option<NodeId>, text: &str) {
        match after {
            _ if text.trim().is_empty() => {}
            Some(id) => extend_comment(&mut self.notes(id).comment, text),
            None => extend_comment(&mut self.comment, text),
        }
    }

    /// A move and all that hangs from it, as text: line after line, with their comments.
    pub fn as_words(&self, first: NodeId, with_its_alternatives: bool) -> String {
        let (mut text, mut due) = (String::new(), vec![first]);
        while let Some(start) = due.pop() {
            extend_comment(&mut text, if start == first { "" } else { "or" });
            for id in std::iter::successors(Some(start), |&id| self.node(id).next) {
                let (node, nothing) = (self.node(id), Step::default());
                let notes = node.notes.as_deref().unwrap_or(&nothing);
                let glyphs: String =
                    notes.glyphs.iter().map(|glyph| format!(" ${glyph}")).collect();
                [&notes.preface, self.written(node), &glyphs, &notes.comment]
                    .into_iter()
                    .for_each(|part| extend_comment(&mut text, part));
                due.extend(node.alternative.filter(|_| id != first || with_its_alternatives));
            }
        }
        text
    }

    /// The words of the main line.
    pub fn main_line(&self) -> impl Iterator<Item = &str> + Clone {
        let nodes = std::iter::successors(self.nodes.first(), |node| Some(self.node(node.next?)));
        nodes.map(|node| self.word(node))
    }
}

/// The first field of a Xiangqi FEN, from rows that have a letter for a piece and `1` for none.
pub(super) fn board_field(rows: &[[u8; 9]]) -> String {
    let board = String::from_utf8_lossy(&rows.join(&b'/')).into_owned();
    (2..=9).rev().fold(board, |board, run| board.replace(&"1".repeat(run), &run.to_string()))
}
