//! A position as the network learns from it.

use liangyi_core::linear::Linear;
use liangyi_core::network::{InputTable, Perspective};
use liangyi_core::{Evaluator, Kind, Piece, Score, Side, Square};
use liangyi_records::Playable;

const MOST_PIECES: usize = 32;

/// A position and its target in 36 bytes, so that a hundred million fit in memory.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    /// A bit for each square, rank by rank.
    occupied: [u32; 3],
    /// Four bits for each of those squares' pieces.
    pieces: [u32; 4],
    pub target: f32,
    /// The score of the base.
    pub base: i16,
    /// The file of each side's king.
    king_files: u8,
    side_to_move: Side,
}

/// The inputs that a position switches on.
pub(super) struct Active {
    /// In the mover's perspective, and in the other's.
    inputs: [[u16; MOST_PIECES]; 2],
    pub pieces: usize,
}

impl Active {
    #[inline(always)]
    pub fn in_perspective(&self, perspective: usize) -> impl Iterator<Item = usize> {
        self.inputs[perspective][..self.pieces].iter().map(|&input| input.into())
    }
}

impl Sample {
    pub fn new<G: Playable>(position: &G, base: Option<&mut Linear<G>>, target: f32) -> Self {
        let (mut occupied, mut pieces) = (0u128, 0u128);
        for square in position.occupied_squares() {
            occupied |= 1 << square.place::<G>();
        }
        for (count, square) in squares::<G>(occupied).enumerate() {
            pieces |= (position.mailbox()[square].map_or(0, Piece::index) as u128) << (4 * count);
        }
        let [first, second] = Side::BOTH.map(|side| position.king_square(side).file());
        Self {
            occupied: std::array::from_fn(|word| (occupied >> (32 * word)) as u32),
            pieces: std::array::from_fn(|word| (pieces >> (32 * word)) as u32),
            target,
            base: base.map_or(0, |base| base.evaluate_afresh(position) - Score::DRAW) as i16,
            king_files: first | second << 4,
            side_to_move: position.side_to_move(),
        }
    }

    #[inline(always)]
    pub fn active<G: Playable>(&self, table: &InputTable, is_mirrored: bool) -> Active {
        let perspectives = [self.side_to_move, !self.side_to_move].map(|side| {
            let file = self.king_files >> (4 * side.index()) & 15;
            match is_mirrored {
                true => Perspective::new::<G>(side, G::FILES - 1 - file).mirrored(),
                false => Perspective::new::<G>(side, file),
            }
        });
        let join = |words: &[u32]| {
            words.iter().rev().fold(0u128, |bits, &word| bits << 32 | u128::from(word))
        };
        let (mut active, mut pieces) =
            (Active { inputs: [[0; _]; 2], pieces: 0 }, join(&self.pieces));
        for square in squares::<G>(join(&self.occupied)) {
            let piece = Piece::new(Side::BOTH[pieces as usize & 1], Kind::new(pieces as u8 >> 1));
            for (inputs, perspective) in active.inputs.iter_mut().zip(perspectives) {
                inputs[active.pieces] = table.number(perspective, piece, square) as u16;
            }
            (active.pieces, pieces) = (active.pieces + 1, pieces >> 4);
        }
        active
    }
}

#[inline(always)]
fn squares<G: Playable>(mut bits: u128) -> impl Iterator<Item = Square> {
    (0..(bits.count_ones() as usize).min(MOST_PIECES)).map(move |_| {
        let place = bits.trailing_zeros() as u8;
        bits &= bits - 1;
        Square::from_place::<G>(place)
    })
}
