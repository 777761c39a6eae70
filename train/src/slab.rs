//! Where a network's parameters lie.
//!
//! The hidden units are taken a [`Block`](crate::optimiser::Block) at a time, and all the parameters
//! of one block lie together in a slab, which one thread works on. A slab's rows are, in order: one
//! for each piece on each square, the biases, two for each bucket of each output head, one that in
//! the first slab begins with the heads' biases, and then all the others.
//!
//! An input's weight is the sum of several rows (a factorisation). Besides its own it has some that
//! it shares with similar inputs, through which a rare input learns from the common ones.

use std::collections::HashMap;

use liangyi_core::Piece;
use liangyi_core::network::{InputTable, Inputs, Layers, OUTPUT_BUCKETS, WIDTH_STEP};
use smallvec::{SmallVec, smallvec};

/// The lead and the gate.
pub(super) const HEADS: usize = 2;

/// The shape of a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Architecture {
    pub width: usize,
    pub has_king_buckets: bool,
    pub has_threats: bool,
}

impl Architecture {
    pub fn of(layers: &Layers) -> Self {
        Self {
            width: layers.biases.len(),
            has_king_buckets: layers.has_king_buckets,
            has_threats: !layers.threat_weights.is_empty(),
        }
    }

    /// This shape with the inputs of `other` too; `None` if that is wider.
    pub fn including(self, other: Self) -> Option<Self> {
        (self.width >= other.width).then_some(Self {
            width: self.width,
            has_king_buckets: self.has_king_buckets || other.has_king_buckets,
            has_threats: self.has_threats || other.has_threats,
        })
    }
}

/// What a row behind those of the output heads belongs to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Owner {
    /// A piece on a file, on a rank, or anywhere.
    Piece(Option<Piece>, Option<u8>, Option<u8>),
    /// A kind of threat against an occupant, anywhere.
    Threat(usize, Option<Piece>),
    Input(usize),
}

/// The rows of a slab.
pub(super) struct Rows {
    /// For each input, the rows that its weight is the sum of. The first is its own.
    pub sources: Vec<SmallVec<[u32; 5]>>,
    /// The number of the first threat input: the piece inputs come before it.
    pub first_threat: usize,
    pub biases: usize,
    pub count: usize,
    pub slabs: usize,
}

impl Rows {
    pub fn new<G: Inputs>(table: &InputTable, architecture: Architecture) -> Self {
        let biases = table.pieces().len();
        let first_other = biases + 2 + 2 * HEADS * OUTPUT_BUCKETS;
        let mut others = HashMap::<Owner, u32>::new();
        let mut row = |owner: Owner| {
            let next = (first_other + others.len()) as u32;
            *others.entry(owner).or_insert(next)
        };
        let mut sources: Vec<SmallVec<[u32; 5]>> = Vec::new();
        let buckets = if architecture.has_king_buckets { G::KING_BUCKETS } else { 1 };
        for (own, &(piece, square)) in (0..buckets).flat_map(|_| (0..).zip(table.pieces())) {
            let lines = [(None, None), (Some(square.file()), None), (None, Some(square.rank()))];
            let in_bucket = (buckets > 1).then(|| row(Owner::Input(sources.len())));
            let shared = lines.map(|(file, rank)| row(Owner::Piece(piece, file, rank)));
            sources.push(in_bucket.into_iter().chain([own]).chain(shared).collect());
        }
        let first_threat = sources.len();
        let threats = table.threats().filter(|_| architecture.has_threats);
        for (input, (threat, (occupant, _))) in (first_threat..).zip(threats) {
            sources.push(smallvec![row(Owner::Input(input)), row(Owner::Threat(threat, occupant))]);
        }
        let (count, slabs) = (first_other + others.len(), architecture.width / WIDTH_STEP);
        Self { sources, first_threat, biases, count, slabs }
    }

    /// A head's weights for the mover's units. Those for the other's are in the next row.
    #[inline(always)]
    pub fn head(&self, head: usize, bucket: usize) -> usize {
        self.biases + 1 + 2 * (head * OUTPUT_BUCKETS + bucket)
    }

    pub fn head_biases(&self) -> usize {
        self.biases + 1 + 2 * HEADS * OUTPUT_BUCKETS
    }
}
