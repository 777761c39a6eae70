//! A position with its history, and how moves change it.

use liangyi_core::search::Margins;
use liangyi_core::{
    Attacks, Change, Game, Kind, Mailbox, Move, MoveClass, MoveList, Piece, Reason, Side, Square,
    Verdict, collect_moves, repetition_span, zobrist,
};

use crate::{BISHOP, Board, KING, KNIGHT, PAWN, Squares, attacks, castling, see, tag};

const FIFTY_MOVES: i32 = 100;

/// A game of chess: the position, and the moves that led to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chess {
    pub(crate) board: Board,
    pub(crate) side: Side,
    pub(crate) now: State,
    past: Vec<State>,
    /// The plies played before the first position of the history.
    earlier_plies: u32,
    /// The en passant square of that position, even if the capture is illegal.
    first_en_passant: Option<Square>,
}

/// What cannot be worked out again when a move is taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State {
    key: u64,
    pub checkers: Squares,
    /// The rooks that may still castle.
    pub castling: Squares,
    /// Their part of the key.
    castling_key: u64,
    /// Set only if the capture is legal, so that equal positions have equal keys.
    pub en_passant: Option<Square>,
    /// What led here; nothing for a pass.
    change: Change,
    /// The plies since a capture or a pawn move.
    pub halfmove_clock: u16,
    /// How far back a repetition could lie.
    reversible_plies: u16,
}

impl Chess {
    /// A position with no history. `en_passant` must be behind a pawn that could just have advanced.
    pub(crate) fn new(
        board: Board,
        side: Side,
        castling: Squares,
        en_passant: Option<Square>,
        halfmove_clock: u16,
        earlier_plies: u32,
    ) -> Self {
        let now = State {
            key: 0,
            checkers: Squares::EMPTY,
            castling,
            castling_key: castling.fold(0, |key, rook| key ^ zobrist::right(rook)),
            en_passant,
            change: Change::default(),
            halfmove_clock,
            reversible_plies: 0,
        };
        let first_en_passant =
            en_passant.filter(|&square| has_pawn_attacking(&board, side, square));
        let mut position =
            Self { board, side, now, past: Vec::new(), earlier_plies, first_en_passant };
        position.begin_turn();
        position
    }

    /// It is worked out from the last move, so that the search need not keep it.
    pub(crate) fn passed_square(&self) -> Option<Square> {
        if self.past.is_empty() {
            return self.first_en_passant;
        }
        let ((piece, from), (_, to)) = self.now.change.lifted[0].zip(self.now.change.placed[0])?;
        let is_double_step = piece.kind() == PAWN && from.rank().abs_diff(to.rank()) == 2;
        let square = is_double_step.then(|| to.step(0, self.side.forward()))?;
        has_pawn_attacking(&self.board, self.side, square).then_some(square)
    }

    pub(crate) fn game_plies(&self) -> u32 {
        self.earlier_plies + self.past.len() as u32
    }

    #[inline(always)]
    pub(crate) fn king(&self, side: Side) -> Square {
        self.board.pieces(side, KING).first()
    }

    /// What the legal move `mv` lifts and places.
    #[inline(always)]
    pub(crate) fn change(&self, mv: Move) -> Change {
        let (from, to) = (mv.from(), mv.to());
        let piece = self.board.occupant(from);
        let at = |square: Square| self.board[square].map(|piece| (piece, square));
        let (other, placed) = match mv.tag() {
            tag::PLAIN => (at(to), [Some((piece, to)), None]),
            tag::EN_PASSANT => (at(Square::new(to.file(), from.rank())), [Some((piece, to)), None]),
            tag::CASTLING => {
                let (king_to, rook_to) = castling::destinations(mv);
                (at(to), [Some((piece, king_to)), Some((self.board.occupant(to), rook_to))])
            }
            promotion => (at(to), [Some((Piece::new(self.side, Kind::new(promotion)), to)), None]),
        };
        Change { lifted: [Some((piece, from)), other], placed }
    }

    #[inline(always)]
    fn swap_pieces(&mut self, off: [Option<(Piece, Square)>; 2], on: [Option<(Piece, Square)>; 2]) {
        for &(piece, square) in off.iter().flatten() {
            self.board.remove(piece, square);
        }
        for &(piece, square) in on.iter().flatten() {
            self.board.put(piece, square);
        }
    }

    /// Works out what follows from the board, once it is the new side's turn.
    #[inline(always)]
    pub(crate) fn begin_turn(&mut self) {
        self.now.checkers = attacks::attackers(
            &self.board,
            !self.side,
            self.king(self.side),
            self.board.occupied(),
        );
        self.now.key = self.board.key() ^ zobrist::turn(self.side) ^ self.now.castling_key;
        if let Some(square) = self.now.en_passant {
            if self.en_passant_capturers(square).is_empty() {
                self.now.en_passant = None;
            } else {
                self.now.key ^= zobrist::right(square);
            }
        }
    }

    /// Whether any position has come twice since the last move that cannot be taken back.
    pub(crate) fn has_repeated(&self) -> bool {
        let mut earlier = self.past.iter().rev().take(self.now.reversible_plies.into());
        let mut seen = std::collections::HashSet::from([self.now.key]);
        earlier.any(|state| !seen.insert(state.key))
    }
}

fn has_pawn_attacking(board: &Board, side: Side, square: Square) -> bool {
    attacks::of(!side, PAWN, square, board.occupied()).meets(board.pieces(side, PAWN))
}

impl Game for Chess {
    const FILES: u8 = 8;
    const RANKS: u8 = 8;
    const STALEMATE_LOSES: bool = false;
    const MARGINS: Margins = {
        let mut margins = Margins::STANDARD;
        // Its endings are long, and time kept for them pays.
        margins.moves_ahead = 28;
        margins.correction_permille = 54;
        margins
    };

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
        !self.now.checkers.is_empty()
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
        let Change { lifted, placed } = self.change(mv);
        let squares = |entry: Option<(Piece, Square)>| {
            entry.map_or(Squares::EMPTY, |(_, square)| Squares::of(square))
        };
        let staying = self.board.occupied() ^ squares(lifted[0]) ^ squares(lifted[1]);
        let occupied = staying | squares(placed[0]) | squares(placed[1]);
        let king = self.king(!self.side);
        // After castling it is the rook that can check.
        let (piece, to) = placed[1].or(placed[0]).expect("a move places a piece");
        attacks::of(self.side, piece.kind(), to, occupied).contains(king)
            || attacks::sliders(&self.board, self.side, king, occupied).meets(staying)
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
        let (from, to, kind) = (mv.from(), mv.to(), self.board.occupant(mv.from()).kind());
        let is_progress = kind == PAWN || self.board.side(!self.side).contains(to);
        let change = self.change(mv);
        self.swap_pieces(change.lifted, change.placed);

        self.past.push(self.now);
        let now = &mut self.now;
        now.change = change;
        now.halfmove_clock = if is_progress { 0 } else { now.halfmove_clock.saturating_add(1) };
        now.reversible_plies = if is_progress { 0 } else { now.reversible_plies.saturating_add(1) };
        let is_double_step = kind == PAWN && from.rank().abs_diff(to.rank()) == 2;
        now.en_passant = is_double_step.then(|| from.step(0, self.side.forward()));
        let disturbed = if kind == KING { attacks::rank(self.side, 0) } else { Squares::of(from) };
        for rook in now.castling & (disturbed | Squares::of(to)) {
            now.castling ^= Squares::of(rook);
            now.castling_key ^= zobrist::right(rook);
        }
        self.side = !self.side;
        self.begin_turn();
        change
    }

    #[inline(always)]
    fn pass(&mut self) {
        self.past.push(self.now);
        self.now =
            State { en_passant: None, change: Change::default(), reversible_plies: 0, ..self.now };
        self.side = !self.side;
        self.begin_turn();
    }

    #[inline(always)]
    fn unmake(&mut self) {
        self.swap_pieces(self.now.change.placed, self.now.change.lifted);
        self.now = self.past.pop().expect("there is a move to take back");
        self.side = !self.side;
    }

    #[inline(always)]
    fn officers(&self, side: Side) -> u32 {
        (self.board.side(side) ^ self.board.pieces(side, PAWN) ^ self.board.pieces(side, KING))
            .len() as u32
    }

    #[inline(always)]
    fn repetition(&self, searched: usize) -> Option<Verdict> {
        let same_as = |plies: usize| self.past[self.past.len() - plies].key == self.now.key;
        repetition_span(self.now.reversible_plies.into(), searched, same_as)
            .map(|_| Verdict::draw(Reason::Repetition))
    }

    /// A lone knight cannot mate, nor can any number of bishops on one colour.
    #[inline(always)]
    fn is_dead(&self) -> bool {
        let others = self.board.occupied() ^ self.board.kind(KING);
        let on_one_colour =
            !others.meets(attacks::DARK_SQUARES) || !others.meets(!attacks::DARK_SQUARES);
        (others == self.board.kind(BISHOP) && on_one_colour)
            || (others == self.board.kind(KNIGHT) && others.rest().is_empty())
    }

    #[inline(always)]
    fn idle_plies(&self) -> i32 {
        self.now.halfmove_clock.into()
    }

    #[inline(always)]
    fn move_limit(&self) -> i32 {
        FIFTY_MOVES
    }
}

impl Attacks for Chess {
    fn is_attacked_by(&self, square: Square, side: Side, kind: Kind) -> bool {
        attacks::of(!side, kind, square, self.board.occupied()).meets(self.board.pieces(side, kind))
    }
}
