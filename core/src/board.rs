//! The mailbox, and the indexes that are kept in step with it.

use std::ops::Index;

use crate::bitboard::{Bitboard, Layout};
use crate::tablebase::Material;
use crate::{Kind, Piece, Side, Square, zobrist};

/// What stands on each of the 256 squares. The border is always empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mailbox([Option<Piece>; 256]);

impl Mailbox {
    pub(crate) const EMPTY: Self = Self([None; 256]);

    /// Every piece with its square, rank by rank.
    pub fn pieces(&self) -> impl Iterator<Item = (Piece, Square)> {
        let squares = (0..=u8::MAX).map(Square::from_index);
        squares.filter_map(|square| Some((self[square]?, square)))
    }
}

impl Index<Square> for Mailbox {
    type Output = Option<Piece>;

    #[inline(always)]
    fn index(&self, square: Square) -> &Option<Piece> {
        &self.0[square.index()]
    }
}

/// A mailbox with its bitboards, its counts and its key. Only [`put`](Self::put) and
/// [`remove`](Self::remove) change it, so they cannot disagree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board<L: Layout> {
    mailbox: Mailbox,
    by_piece: [Bitboard<L>; Piece::COUNT],
    by_side: [Bitboard<L>; 2],
    counts: [u8; Piece::COUNT],
    key: u64,
}

impl<L: Layout> Board<L> {
    /// A board with these pieces on it, each on a square of its own.
    pub fn new(pieces: impl IntoIterator<Item = (Piece, Square)>) -> Self {
        let mut board = Self {
            mailbox: Mailbox::EMPTY,
            by_piece: [Bitboard::EMPTY; Piece::COUNT],
            by_side: [Bitboard::EMPTY; 2],
            counts: [0; Piece::COUNT],
            key: 0,
        };
        pieces.into_iter().for_each(|(piece, square)| board.put(piece, square));
        board
    }

    /// Puts `piece` on `square`, which must be empty.
    #[inline(always)]
    pub fn put(&mut self, piece: Piece, square: Square) {
        debug_assert_eq!(self[square], None);
        self.mailbox.0[square.index()] = Some(piece);
        self.counts[piece.index()] += 1;
        self.toggle(piece, square);
    }

    /// Takes `piece` off `square`, where it must stand.
    #[inline(always)]
    pub fn remove(&mut self, piece: Piece, square: Square) {
        debug_assert_eq!(self[square], Some(piece));
        self.mailbox.0[square.index()] = None;
        self.counts[piece.index()] -= 1;
        self.toggle(piece, square);
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        let bit = Bitboard::of(square);
        self.by_piece[piece.index()] ^= bit;
        self.by_side[piece.side().index()] ^= bit;
        self.key ^= zobrist::piece(piece, square);
    }

    /// The piece on `square`.
    ///
    /// # Panics
    /// If there is none, which means that an illegal move was made.
    #[inline(always)]
    pub fn occupant(&self, square: Square) -> Piece {
        self[square].expect("a legal move starts from a piece")
    }

    /// The squares of the pieces of one side and kind.
    #[inline(always)]
    pub fn pieces(&self, side: Side, kind: Kind) -> Bitboard<L> {
        self.by_piece[Piece::new(side, kind).index()]
    }

    /// How many pieces of one kind a side has.
    #[inline(always)]
    pub fn count(&self, side: Side, kind: Kind) -> i32 {
        self.counts[Piece::new(side, kind).index()].into()
    }

    /// The squares of both sides' pieces of one kind.
    #[inline(always)]
    pub fn kind(&self, kind: Kind) -> Bitboard<L> {
        self.pieces(Side::First, kind) | self.pieces(Side::Second, kind)
    }

    /// The squares of one side's pieces.
    #[inline(always)]
    pub fn side(&self, side: Side) -> Bitboard<L> {
        self.by_side[side.index()]
    }

    /// The squares of all pieces.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard<L> {
        self.by_side[0] | self.by_side[1]
    }

    /// How many there are of each piece.
    #[doc(hidden)]
    #[inline(always)]
    pub fn material(&self) -> Material {
        Material::new(self.counts)
    }

    /// The Zobrist key of the placement alone.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The mailbox itself.
    #[inline(always)]
    pub fn mailbox(&self) -> &Mailbox {
        &self.mailbox
    }
}

impl<L: Layout> Index<Square> for Board<L> {
    type Output = Option<Piece>;

    #[inline(always)]
    fn index(&self, square: Square) -> &Option<Piece> {
        &self.mailbox[square]
    }
}
