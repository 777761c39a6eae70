//! A position with its history, and how moves change it.

use liangyi_core::search::Margins;
use liangyi_core::{
    Attacks, Change, Game, Kind, Mailbox, Move, MoveClass, MoveList, Piece, Side, Square, Verdict,
    collect_moves, repetition_span, zobrist,
};

use crate::repetition::{self, Care, Ruling};
use crate::{Board, CANNON, HORSE, KING, PAWN, ROOK, Rules, Squares, attacks, see};

/// Only this many of a side's checks, and the replies to them, count towards the no-capture limit.
const COUNTED_CHECKS: u8 = 10;

/// A game of Xiangqi: the position, and the moves that led to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Xiangqi {
    pub(crate) board: Board,
    pub(crate) side: Side,
    pub(crate) now: State,
    past: Vec<State>,
    /// The plies played before the first position of the history.
    earlier_plies: u32,
    rules: Rules,
}

/// What cannot be worked out again when a move is taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State {
    key: u64,
    /// What led here; `None` for a pass.
    pub last_move: Option<Move>,
    captured: Option<Piece>,
    pub in_check: bool,
    /// The plies since a capture that count towards the limit.
    pub halfmove_clock: u16,
    /// How far back a repetition could lie.
    reversible_plies: u16,
    /// The checks that each side has given since a capture.
    checks: [u8; 2],
}

impl Xiangqi {
    pub(crate) fn new(board: Board, side: Side, halfmove_clock: u16, earlier_plies: u32) -> Self {
        let now = State {
            key: board.key() ^ zobrist::turn(side),
            last_move: None,
            captured: None,
            in_check: is_in_check(&board, side),
            halfmove_clock,
            reversible_plies: 0,
            checks: [0; 2],
        };
        Self { board, side, now, past: Vec::new(), earlier_plies, rules: Rules::default() }
    }

    /// Changes the rules that the game is judged by, and keeps its history.
    pub fn set_rules(&mut self, rules: Rules) {
        self.rules = rules;
    }

    /// The rules that the game is judged by.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// If the position stands for the third time: who must vary, and what each move of the loop does.
    pub fn explain_repetition(&self) -> Option<Ruling> {
        Some(repetition::explain(&self.board, self.side, self.cycle(0)?, self.rules.set))
    }

    pub(crate) fn game_plies(&self) -> u32 {
        self.earlier_plies + self.past.len() as u32
    }

    #[inline(always)]
    pub(crate) fn king(&self, side: Side) -> Square {
        self.board.pieces(side, KING).first()
    }

    #[inline(always)]
    pub(crate) fn officer_squares(&self, side: Side) -> Squares {
        self.board.pieces(side, ROOK)
            | self.board.pieces(side, CANNON)
            | self.board.pieces(side, HORSE)
    }

    /// The cycle that this position closes, from its end backwards: see [`repetition_span`].
    #[inline(always)]
    fn cycle(&self, searched: usize) -> Option<impl Iterator<Item = &State> + Clone> {
        let same_as = |plies: usize| self.past[self.past.len() - plies].key == self.now.key;
        let span = repetition_span(self.now.reversible_plies.into(), searched, same_as)?;
        Some([&self.now].into_iter().chain(self.past.iter().rev()).take(span))
    }

    /// The counts towards the no-capture limit after a quiet move.
    #[inline(always)]
    fn counts_after_quiet_move(&self, gives_check: bool) -> (u16, [u8; 2]) {
        let (us, them, mut checks) = (self.side.index(), (!self.side).index(), self.now.checks);
        checks[us] = checks[us].saturating_add(gives_check.into());
        let is_left_out = (gives_check && checks[us] > COUNTED_CHECKS)
            || (self.now.in_check && checks[them] > COUNTED_CHECKS);
        (self.now.halfmove_clock.saturating_add((!is_left_out).into()), checks)
    }

    #[inline(always)]
    fn hand_over(&mut self, next: State) {
        self.side = !self.side;
        let key = self.board.key() ^ zobrist::turn(self.side);
        self.past.push(std::mem::replace(&mut self.now, State { key, ..next }));
    }
}

#[inline(always)]
pub(crate) fn is_in_check(board: &Board, side: Side) -> bool {
    !attacks::checkers(board, !side, board.pieces(side, KING).first(), board.occupied()).is_empty()
}

/// Moves the piece on `from` to `to`, and returns it with what it captured.
#[inline(always)]
pub(crate) fn move_piece(board: &mut Board, from: Square, to: Square) -> (Piece, Option<Piece>) {
    let (piece, captured) = (board.occupant(from), board[to]);
    if let Some(victim) = captured {
        board.remove(victim, to);
    }
    board.remove(piece, from);
    board.put(piece, to);
    (piece, captured)
}

impl Game for Xiangqi {
    const FILES: u8 = 9;
    const RANKS: u8 = 10;
    const STALEMATE_LOSES: bool = true;
    const MARGINS: Margins = crate::margins::MARGINS;

    #[inline(always)]
    fn mailbox(&self) -> &Mailbox {
        self.board.mailbox()
    }

    #[inline(always)]
    fn side_to_move(&self) -> Side {
        self.side
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.now.key
    }

    #[inline(always)]
    fn in_check(&self) -> bool {
        self.now.in_check
    }

    #[inline(always)]
    fn generate(&self, class: MoveClass, visit: impl FnMut(Move)) {
        self.generate_moves(class, visit);
    }

    fn legal_moves(&self) -> MoveList {
        collect_moves(self)
    }

    #[inline(always)]
    fn is_legal(&self, mv: Move) -> bool {
        self.allows(mv)
    }

    #[inline(always)]
    fn gives_check(&self, mv: Move) -> bool {
        attacks::gives_check(&self.board, self.side, mv)
    }

    #[inline(always)]
    fn gain(&self, mv: Move) -> i32 {
        see::gain(&self.board, mv)
    }

    #[inline(always)]
    fn exchange_reaches(&self, mv: Move, threshold: i32) -> bool {
        see::reaches(&self.board, mv, threshold)
    }

    #[inline(always)]
    fn make(&mut self, mv: Move) -> Change {
        let (from, to) = (mv.from(), mv.to());
        let (piece, captured) = move_piece(&mut self.board, from, to);
        let in_check = attacks::could_check(&self.board, self.side, mv)
            && is_in_check(&self.board, !self.side);
        let (halfmove_clock, checks) =
            if captured.is_some() { (0, [0; 2]) } else { self.counts_after_quiet_move(in_check) };
        let is_irreversible =
            captured.is_some() || (piece.kind() == PAWN && from.rank() != to.rank());
        let reversible_plies =
            if is_irreversible { 0 } else { self.now.reversible_plies.saturating_add(1) };
        self.hand_over(State {
            last_move: Some(mv),
            captured,
            in_check,
            halfmove_clock,
            reversible_plies,
            checks,
            ..self.now
        });
        Change {
            lifted: [Some((piece, from)), captured.map(|victim| (victim, to))],
            placed: [Some((piece, to)), None],
        }
    }

    #[inline(always)]
    fn pass(&mut self) {
        self.hand_over(State { last_move: None, captured: None, reversible_plies: 0, ..self.now });
    }

    #[inline(always)]
    fn unmake(&mut self) {
        if let Some(mv) = self.now.last_move {
            let piece = self.board.occupant(mv.to());
            self.board.remove(piece, mv.to());
            self.board.put(piece, mv.from());
            if let Some(victim) = self.now.captured {
                self.board.put(victim, mv.to());
            }
        }
        self.now = self.past.pop().expect("there is a move to take back");
        self.side = !self.side;
    }

    #[inline(always)]
    fn officers(&self, side: Side) -> u32 {
        (self.board.count(side, ROOK)
            + self.board.count(side, CANNON)
            + self.board.count(side, HORSE)) as u32
    }

    #[inline(always)]
    fn repetition(&self, searched: usize) -> Option<Verdict> {
        let cycle = self.cycle(searched)?;
        Some(repetition::judge(&self.board, self.side, cycle, self.rules.set, Care::Full))
    }

    #[inline(always)]
    fn quick_repetition(&self, searched: usize) -> Option<Verdict> {
        let cycle = self.cycle(searched)?;
        Some(repetition::judge(&self.board, self.side, cycle, self.rules.set, Care::Quick))
    }

    #[inline(always)]
    fn is_dead(&self) -> bool {
        Side::BOTH.iter().all(|&side| self.officers(side) == 0 && self.board.count(side, PAWN) == 0)
    }

    #[inline(always)]
    fn idle_plies(&self) -> i32 {
        self.now.halfmove_clock.into()
    }

    #[inline(always)]
    fn move_limit(&self) -> i32 {
        self.rules.no_capture_limit().into()
    }
}

impl Attacks for Xiangqi {
    fn is_attacked_by(&self, square: Square, side: Side, kind: Kind) -> bool {
        !attacks::sources(side, kind, square, self.board.occupied(), self.board.pieces(side, kind))
            .is_empty()
    }
}
