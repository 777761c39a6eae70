//! Positions as the network learns from them.

use liangyi_core::network::{Feature, InputTable, Perspective, output_bucket};
use liangyi_core::{Score, Side};
use liangyi_records::Playable;
use smallvec::SmallVec;

use crate::slab::Architecture;

/// A position's features and its target.
#[derive(Clone)]
pub(super) struct Sample {
    /// The pieces, and then the threats.
    features: SmallVec<[Feature; 96]>,
    pieces: u8,
    /// The mover's, and the other's.
    perspectives: [Perspective; 2],
    /// Whether each may as well be mirrored, its king being on the middle file.
    is_symmetric: [bool; 2],
    pub target: f32,
    /// The score that the network's is added to.
    pub base: i16,
}

impl Sample {
    pub fn new<G: Playable>(
        position: &G,
        architecture: Architecture,
        base: Score,
        target: f32,
    ) -> Self {
        let mut features = SmallVec::new();
        Feature::for_each_piece(position, |piece| features.push(piece));
        let pieces = features.len() as u8;
        if architecture.has_threats {
            Feature::for_each_threat(position, |threat| features.push(threat));
        }
        let sides = [position.side_to_move(), !position.side_to_move()];
        let view = |side: Side| Perspective::new(position, side, architecture.has_king_buckets);
        Self {
            features,
            pieces,
            perspectives: sides.map(view),
            is_symmetric: sides.map(|side| 2 * position.king_square(side).file() + 1 == G::FILES),
            target,
            base: (base - Score::DRAW) as i16,
        }
    }

    pub fn output_bucket(&self) -> usize {
        output_bucket(self.pieces.into())
    }

    /// Adds the inputs that are on for the mover (0) or the other (1) to `inputs`. Those of threats
    /// are numbered from `first_threat`.
    pub fn list_inputs(
        &self,
        viewer: usize,
        is_mirrored: bool,
        (table, first_threat): (&InputTable, usize),
        inputs: &mut Vec<u16>,
    ) {
        let view = self.perspectives[viewer];
        let view = if is_mirrored && self.is_symmetric[viewer] { view.mirrored() } else { view };
        let (pieces, threats) = self.features.split_at(self.pieces.into());
        inputs.extend(pieces.iter().map(|&piece| table.piece_input(view, piece) as u16));
        inputs
            .extend(threats.iter().map(|&it| (first_threat + table.threat_input(view, it)) as u16));
    }
}
