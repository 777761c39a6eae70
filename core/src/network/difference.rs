//! Which inputs go on and off between two positions.

use super::threats::ThreatMap;
use super::{Feature, InputTable, Inputs, Network, Perspective};
use crate::bitboard::Bitboard;
use crate::{Mailbox, Square};

/// All that the network sees of a position. The default is an empty board.
#[derive(Clone)]
pub(super) struct Snapshot {
    mailbox: Mailbox,
    threats: ThreatMap,
}

impl Default for Snapshot {
    fn default() -> Self {
        Self { mailbox: Mailbox::EMPTY, threats: ThreatMap::default() }
    }
}

impl Snapshot {
    #[inline(always)]
    pub fn take<G: Inputs>(&mut self, position: &G, with_threats: bool) {
        self.mailbox.clone_from(position.mailbox());
        if with_threats {
            self.threats.take(position);
        }
    }

    #[inline(always)]
    pub fn squares_unlike<G: Inputs>(&self, other: &Self) -> Bitboard<G::Layout> {
        let unlike = Square::all::<G>().filter(|&at| self.mailbox[at] != other.mailbox[at]);
        unlike.fold(Bitboard::EMPTY, |squares, square| squares | Bitboard::of(square))
    }
}

/// The inputs that go off, and those that go on: each as two perspectives number it.
#[derive(Clone)]
pub(super) struct Difference {
    lists: [Vec<[u32; 2]>; 2],
    /// How many kinds of threat the network has weights for.
    threat_kinds: usize,
}

impl Difference {
    pub fn new(table: &InputTable, network: &Network) -> Self {
        let threat_kinds = network.threat_inputs() / table.inputs_per_threat_kind();
        Self { lists: Default::default(), threat_kinds }
    }

    #[inline(always)]
    pub fn has_threats(&self) -> bool {
        self.threat_kinds > 0
    }

    /// Compares an old snapshot with a new one, whose pieces differ only on the `changed` squares.
    #[inline(always)]
    pub fn find<G: Inputs>(
        &mut self,
        snapshots: [&Snapshot; 2],
        changed: Bitboard<G::Layout>,
        views: [Perspective; 2],
        table: &InputTable,
        network: &Network,
    ) {
        for (index, inputs) in self.lists.iter_mut().enumerate() {
            let (this, other) = (snapshots[index], snapshots[1 - index]);
            inputs.clear();
            for square in changed {
                if let Some(piece) = this.mailbox[square] {
                    let input =
                        |view| table.piece_input(view, Feature::piece(piece, square)) as u32;
                    inputs.push([input(views[0]), input(views[1])]);
                }
            }
            if self.threat_kinds > 0 {
                this.threats.for_each_beyond::<G>(
                    &other.threats,
                    self.threat_kinds,
                    changed,
                    &this.mailbox,
                    #[inline(always)]
                    |threat| {
                        let input =
                            |view| (network.piece_inputs + table.threat_input(view, threat)) as u32;
                        inputs.push([input(views[0]), input(views[1])]);
                    },
                );
            }
        }
    }

    /// The inputs that go off and on in one of the two perspectives.
    #[inline(always)]
    pub fn inputs(&self, view: usize) -> [impl Iterator<Item = usize> + Clone; 2] {
        let inputs = |list: usize| self.lists[list].iter().map(move |pair| pair[view % 2] as usize);
        [inputs(0), inputs(1)]
    }
}
