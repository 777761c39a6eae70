//! What the network sees: a piece on a square, from one side's point of view.

use crate::{Game, Kind, Piece, Side, Square};

/// What a game tells the network about itself. It must be symmetric from left to right, or nearly.
pub trait Inputs: Game {
    /// Whether the game has a piece, and it can ever stand on a square.
    /// The others get no weights.
    fn may_stand(piece: Piece, square: Square) -> bool;

    /// The square of the piece that a side's play turns on.
    fn king_square(&self, side: Side) -> Square;

    /// The squares that hold a piece.
    fn occupied_squares(&self) -> impl Iterator<Item = Square>;
}

/// How a side looks at the board: from its own edge, and mirrored if that puts its king on the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Perspective(u8);

impl Perspective {
    /// The perspective of a side whose king is on this file.
    #[inline(always)]
    pub fn new<G: Game>(side: Side, king_file: u8) -> Self {
        Self(side as u8 | u8::from(2 * king_file >= G::FILES) << 1)
    }

    /// The perspective in a mirror.
    #[must_use]
    pub fn mirrored(self) -> Self {
        Self(self.0 ^ 2)
    }

    /// What a piece on a square looks like: the viewer's own are the first player's.
    fn turn<G: Game>(self, piece: Piece, square: Square) -> (Piece, Square) {
        let viewer = Side::BOTH[usize::from(self.0 & 1)];
        let owner = if piece.side() == viewer { Side::First } else { Side::Second };
        let file = if self.0 & 2 == 0 { square.file() } else { G::FILES - 1 - square.file() };
        (
            Piece::new(owner, piece.kind()),
            Square::new(file, viewer.own_rank(square.rank(), G::RANKS)),
        )
    }
}

/// Numbers the inputs: by side, kind, rank and file, leaving out what cannot occur.
pub struct InputTable {
    inputs: Vec<(Piece, Square)>,
    numbers: Box<[[[u16; 256]; Piece::COUNT]; 4]>,
}

impl InputTable {
    /// The inputs of a game.
    pub fn new<G: Inputs>() -> Self {
        let inputs: Vec<(Piece, Square)> = Self::inputs_of::<G>().collect();
        let mut numbers = Box::new([[[0; 256]; Piece::COUNT]; 4]);
        for (perspective, numbers) in (0..).map(Perspective).zip(numbers.iter_mut()) {
            for (number, &(piece, square)) in (0..).zip(&inputs) {
                // A perspective is its own inverse.
                let (piece, square) = perspective.turn::<G>(piece, square);
                numbers[piece.index()][square.index()] = number;
            }
        }
        Self { inputs, numbers }
    }

    pub(crate) fn inputs_of<G: Inputs>() -> impl Iterator<Item = (Piece, Square)> {
        let pieces = |side: Side| Kind::all().map(move |kind| Piece::new(side, kind));
        let places = |piece: Piece| Square::all::<G>().map(move |square| (piece, square));
        let all = Side::BOTH.into_iter().flat_map(pieces).flat_map(places);
        all.filter(|&(piece, square)| G::may_stand(piece, square))
    }

    /// What each input stands for, as the first player sees it.
    pub fn inputs(&self) -> &[(Piece, Square)] {
        &self.inputs
    }

    /// The input that a piece on a square switches on.
    #[inline(always)]
    pub fn number(&self, perspective: Perspective, piece: Piece, square: Square) -> usize {
        self.numbers[usize::from(perspective.0 % 4)][piece.index()][square.index()].into()
    }
}
