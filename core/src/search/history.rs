//! What a thread learns as it searches: how quiet moves fare, and how the evaluation errs.

use bytemuck::Zeroable;

use crate::{Change, Game, Move, Piece, Side, Square, zobrist};

/// A slot is a piece and the square that it goes to.
const SLOTS: usize = Piece::COUNT * 128;
const STRUCTURES: usize = 1 << 13;
/// No correction is further from 0, in sixteenths of the unit of scores.
const CORRECTION_LIMIT: i32 = 1024;

/// What the histories need to know of the line that led to a position.
#[derive(Clone, Copy, Default)]
pub(super) struct Trail {
    /// The slots of the last move and the one before it; 0 where there is none.
    moves: [u16; 2],
    /// Keys of the pawns, and of each side's other pieces.
    structures: [u16; 3],
}

impl Trail {
    pub fn start<G: Game>(position: &G) -> Self {
        let mut trail = Self::default();
        position.mailbox().pieces().for_each(|entry| trail.toggle(Some(entry)));
        trail
    }

    /// The trail after a move, or after a pass if nothing changed.
    #[inline(always)]
    pub fn after<G: Game>(mut self, change: &Change) -> Self {
        let slot = change.placed[0].map_or(0, |(piece, to)| slot::<G>(piece.index(), to));
        self.moves = [slot as u16, self.moves[0]];
        for index in 0..2 {
            self.toggle(change.lifted[index]);
            self.toggle(change.placed[index]);
        }
        self
    }

    #[inline(always)]
    fn toggle(&mut self, entry: Option<(Piece, Square)>) {
        if let Some((piece, square)) = entry {
            let (structure, key) = (
                if piece.kind().index() == 0 { 0 } else { 1 + piece.side().index() },
                zobrist::piece(piece, square) as u16,
            );
            // Every key is touched, so that all three stay in registers.
            for (index, old) in self.structures.iter_mut().enumerate() {
                *old ^= if index == structure { key } else { 0 };
            }
        }
    }
}

#[derive(Zeroable)]
pub(super) struct History {
    by_move: [i16; SLOTS],
    /// By an earlier move, and then the move that follows it up or answers it.
    by_continuation: [[i16; SLOTS]; SLOTS],
    corrections: [[[i16; 2]; STRUCTURES]; 3],
}

impl History {
    /// No score is further from 0.
    pub const LIMIT: i32 = 16_384;

    pub fn new() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    #[inline(always)]
    pub fn score<G: Game>(&self, position: &G, trail: &Trail, mv: Move) -> i32 {
        let slot = slot_of(position, mv);
        let [last, earlier] =
            trail.moves.map(|row| i32::from(self.by_continuation[usize::from(row) % SLOTS][slot]));
        (3 * (i32::from(self.by_move[slot]) + last) + 2 * earlier) >> 3
    }

    /// Rewards a move in itself and, if there is a `trail`, as a sequel to the last two.
    #[inline(always)]
    pub fn reward<G: Game>(&mut self, position: &G, trail: Option<&Trail>, mv: Move, bonus: i32) {
        let slot = slot_of(position, mv);
        nudge(&mut self.by_move[slot], bonus, Self::LIMIT);
        for row in trail.map_or([0; 2], |trail| trail.moves) {
            if row != 0 {
                nudge(
                    &mut self.by_continuation[usize::from(row) % SLOTS][slot],
                    bonus,
                    Self::LIMIT,
                );
            }
        }
    }

    /// What searches have found the evaluation to lack, in positions that share a structure.
    #[inline(always)]
    pub fn correction(&self, trail: &Trail, side: Side) -> i32 {
        let entry = |index: usize| {
            self.corrections[index][usize::from(trail.structures[index]) % STRUCTURES][side.index()]
        };
        i32::from(entry(0) + entry(1) + entry(2)) / 16
    }

    #[inline(always)]
    pub fn correct(&mut self, trail: &Trail, side: Side, error: i32) {
        let bonus = error.clamp(-CORRECTION_LIMIT / 4, CORRECTION_LIMIT / 4);
        for (table, key) in self.corrections.iter_mut().zip(trail.structures) {
            nudge(&mut table[usize::from(key) % STRUCTURES][side.index()], bonus, CORRECTION_LIMIT);
        }
    }
}

/// Adds `bonus`, less the nearer the score is to the limit, so that recent results count most.
#[inline(always)]
fn nudge(score: &mut i16, bonus: i32, limit: i32) {
    *score += (bonus - i32::from(*score) * bonus.abs() / limit) as i16;
}

#[inline(always)]
fn slot<G: Game>(piece: usize, to: Square) -> usize {
    (piece * 128 + usize::from(to.rank()) * usize::from(G::FILES) + usize::from(to.file())) % SLOTS
}

#[inline(always)]
fn slot_of<G: Game>(position: &G, mv: Move) -> usize {
    slot::<G>(position.mailbox()[mv.from()].map_or(0, Piece::index), mv.to())
}
