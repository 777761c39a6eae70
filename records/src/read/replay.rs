//! Playing a draft's words through, under the rules.

use liangyi_core::{MAX_GAME_PLIES, Move, Notation};

use super::draft::{Draft, Node, NodeId};
use super::numbers::Numbering;
use super::words::NULL_MOVES;
use super::{Fault, RecordError};
use crate::notation::{self, NotationError, Style, side_by_numerals};
use crate::record::extend_comment;
use crate::{MAX_NESTING, Step};

/// A fault, and how many moves of its line were read before it.
type Failure = (usize, RecordError);

/// How far ahead a move that could be either of two is looked at.
const PLIES_TO_SETTLE: usize = 60;
/// How many moves may be tried for that, in all.
const TRIES_TO_SETTLE: u32 = 20_000;

/// Whether the record keeps Chinese numerals for Red and digits for Black.
pub(super) fn tells_sides_apart(draft: &Draft) -> bool {
    let mut sides = draft.main_line().take(2).map(side_by_numerals);
    sides.next() != sides.next()
}

/// How many of the first moves are legal, up to `most`.
pub(super) fn plies_read<G: Notation>(
    draft: &Draft,
    start: &G,
    style: Style,
    most: usize,
) -> usize {
    let mut position = start.clone();
    let mut play = |word: &str| {
        let is_null = NULL_MOVES.contains(&word) && !position.in_check();
        let mv =
            if is_null { None } else { Some(notation::parse_as(&position, word, style).ok()?) };
        Step { mv, ..Step::default() }.play(&mut position);
        Some(())
    };
    draft.main_line().take(most).map_while(&mut play).count()
}

/// The main line, with the first warning and the first fault in a variation.
pub(super) fn run<G: Notation>(
    draft: &Draft,
    start: &G,
    first_ply: u32,
    style: Style,
) -> Result<(Vec<Step>, Vec<RecordError>), Failure> {
    let checks_sides = tells_sides_apart(draft);
    let mut replay = Replay {
        draft,
        position: start.clone(),
        first_ply,
        style,
        checks_sides,
        tries_left: TRIES_TO_SETTLE,
        numbering: Numbering::new(draft.tag("FEN").is_some()),
        warning: None,
        variation_fault: draft.variation_fault.clone(),
    };
    let (steps, error) = replay.line((!draft.nodes.is_empty()).then_some(0), 0, 0);
    let warning = replay.warning.or(draft.warning.clone());
    match error {
        Some(error) => Err((steps.len(), with_likely_cause(error, warning))),
        None => {
            let warning = warning.map(|warning| RecordError { is_warning: true, ..warning });
            Ok((steps, warning.into_iter().chain(replay.variation_fault).collect()))
        }
    }
}

/// A move is often illegal only because of what an earlier warning is about.
fn with_likely_cause(error: RecordError, warning: Option<RecordError>) -> RecordError {
    let Some(RecordError { line: Some(line), fault, .. }) =
        warning.filter(|warning| warning.line <= error.line)
    else {
        return error;
    };
    let reason = error.reason.map_or(String::new(), |reason| format!("{reason}; "));
    RecordError { reason: Some(format!("{reason}in line {line}, {fault}").into()), ..error }
}

struct Replay<'a, G> {
    draft: &'a Draft,
    position: G,
    first_ply: u32,
    style: Style,
    checks_sides: bool,
    tries_left: u32,
    numbering: Numbering,
    warning: Option<RecordError>,
    variation_fault: Option<RecordError>,
}

impl<G: Notation> Replay<'_, G> {
    /// The moves up to the line's end or its first fault. The position is left as it was.
    fn line(
        &mut self,
        mut next: Option<NodeId>,
        first_ply: usize,
        depth: usize,
    ) -> (Vec<Step>, Option<RecordError>) {
        let (mut steps, mut error) = (Vec::<Step>::new(), None);
        while let Some(node) = next.map(|id| self.draft.node(id)) {
            let ply = first_ply + steps.len();
            let mut step = node.notes.as_deref().cloned().unwrap_or_default();
            self.check_number(node, ply, depth);
            match self.read(node, ply, depth) {
                Ok(mv) => step.mv = mv,
                Err(fault) => {
                    error = Some(self.error(fault, node, ply, depth));
                    break;
                }
            }
            // The alternatives to a variation's first move are those of the move that it replaces.
            if depth == 0 || !steps.is_empty() {
                self.add_variations(node, &mut step, ply, depth);
            }
            step.play(&mut self.position);
            steps.push(step);
            next = node.next;
        }
        steps.iter().for_each(|_| self.position.unmake());
        steps.shrink_to_fit();
        (steps, error)
    }

    fn check_number(&mut self, node: &Node, ply: usize, depth: usize) {
        if let Some(number) = node.number.filter(|_| self.warning.is_none())
            && let Err(fault) = self.numbering.check(number, self.first_ply + ply as u32)
        {
            self.warning = Some(self.error(fault, node, ply, depth));
        }
    }

    /// A fault at a move of the present position, with its place and its reason.
    fn error(&self, mut fault: Fault, node: &Node, ply: usize, depth: usize) -> RecordError {
        let mut reason = None;
        if let Fault::Move(error) = &mut fault {
            reason =
                notation::reason(&self.position, error, self.style).map(String::into_boxed_str);
            let (NotationError::Malformed(text)
            | NotationError::Illegal(text)
            | NotationError::Ambiguous(text)) = error;
            *text = self.draft.written(node).into();
        }
        let move_number = Some((self.first_ply + ply as u32) / 2 + 1);
        RecordError { move_number, is_in_variation: depth > 0, reason, ..fault.at(node.line) }
    }

    fn add_variations(&mut self, node: &Node, step: &mut Step, ply: usize, depth: usize) {
        let draft = self.draft;
        for id in std::iter::successors(node.alternative, |&id| draft.node(id).alternative) {
            let (mut variation, error) = self.line(Some(id), ply, depth + 1);
            if let Some(error) = error {
                let first =
                    std::iter::successors(Some(id), |&id| draft.node(id).next).nth(variation.len());
                let words = first
                    .map(|first| draft.as_words(first, !variation.is_empty()))
                    .unwrap_or_default();
                let kept = variation.last_mut().map_or(&mut step.comment, |last| &mut last.comment);
                extend_comment(kept, &format!("Unplayable: {words}"));
                self.variation_fault.get_or_insert(error);
            }
            step.variations.extend((!variation.is_empty()).then_some(variation));
        }
    }

    fn read(&mut self, node: &Node, ply: usize, depth: usize) -> Result<Option<Move>, Fault> {
        let (word, side) = (self.draft.word(node), self.position.side_to_move());
        // One wrong numeral is a slip of the pen. Two running show that the sides have been swapped.
        let is_written_for =
            |node: &Node, side| side_by_numerals(self.draft.word(node)) == Some(side);
        let is_swapped = || {
            is_written_for(node, !side)
                && node.next.is_some_and(|next| is_written_for(self.draft.node(next), side))
        };
        if ply >= MAX_GAME_PLIES {
            Err(Fault::TooLong)
        } else if depth > MAX_NESTING {
            Err(Fault::TooDeep)
        } else if NULL_MOVES.contains(&word) {
            if self.position.in_check() { Err(Fault::NullInCheck) } else { Ok(None) }
        } else if self.checks_sides && is_swapped() {
            Err(Fault::OtherSide(word.into()))
        } else {
            match notation::parse_as(&self.position, word, self.style) {
                Err(error @ NotationError::Ambiguous(_)) => {
                    self.settle(node).ok_or(error.into()).map(Some)
                }
                parsed => Ok(Some(parsed?)),
            }
        }
    }

    /// Of the moves that a word could mean, the only one after which the game goes on legally.
    fn settle(&mut self, node: &Node) -> Option<Move> {
        let mut moves = notation::candidates(&self.position, self.draft.word(node), self.style);
        moves.retain(|&mut mv| self.goes_on(mv, node.next, PLIES_TO_SETTLE));
        moves.first().copied().filter(|_| moves.len() == 1 && self.tries_left > 0)
    }

    fn goes_on(&mut self, mv: Move, next: Option<NodeId>, plies: usize) -> bool {
        let Some(node) =
            next.map(|id| self.draft.node(id)).filter(|_| plies > 0 && self.tries_left > 0)
        else {
            return true;
        };
        self.tries_left -= 1;
        self.position.make(mv);
        let moves = notation::candidates(&self.position, self.draft.word(node), self.style);
        let goes_on = moves.into_iter().any(|mv| self.goes_on(mv, node.next, plies - 1));
        self.position.unmake();
        goes_on
    }
}
