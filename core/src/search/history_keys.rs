//! What the continuation and correction histories are indexed by.

use crate::{Change, Game, Piece, Square, zobrist};

/// The last two moves, and keys of the structures on the board.
#[derive(Clone, Copy, Default)]
pub(super) struct HistoryKeys {
    /// The [`piece_to`]s of the last move and the one before it; 0 where there is none.
    pub continuations: [u16; 2],
    /// Keys of the pawns, and of each side's other pieces.
    pub structures: [u16; 3],
}

impl HistoryKeys {
    pub fn start<G: Game>(position: &G) -> Self {
        let mut keys = Self::default();
        position.mailbox().pieces().for_each(|entry| keys.toggle(Some(entry)));
        keys
    }

    /// The keys after a move, or after a pass if nothing changed.
    #[inline(always)]
    pub fn after<G: Game>(mut self, change: &Change) -> Self {
        let last = change.placed[0].map_or(0, |(piece, to)| piece_to::<G>(piece.index(), to));
        self.continuations = [last as u16, self.continuations[0]];
        for index in 0..2 {
            self.toggle(change.lifted[index]);
            self.toggle(change.placed[index]);
        }
        self
    }

    #[inline(always)]
    fn toggle(&mut self, entry: Option<(Piece, Square)>) {
        if let Some((piece, square)) = entry {
            let structure = if piece.kind().index() == 0 { 0 } else { 1 + piece.side().index() };
            let key = zobrist::piece(piece, square) as u16;
            // Every key is touched, so that all three stay in registers.
            for (index, old) in self.structures.iter_mut().enumerate() {
                *old ^= if index == structure { key } else { 0 };
            }
        }
    }
}

pub(super) const fn squares<G: Game>() -> usize {
    G::FILES as usize * G::RANKS as usize
}

/// Numbers a piece together with the square that it goes to. No move has 0, which would be the
/// first player's pawn on its own back rank.
#[inline(always)]
pub(super) fn piece_to<G: Game>(piece: usize, to: Square) -> usize {
    piece * squares::<G>() + to.place::<G>()
}
