//! An evaluation that is a weighted sum of counted features.
//!
//! The weights form one flat vector: material by kind, then placement by kind and square, then the
//! game's own terms.

use std::marker::PhantomData;
use std::sync::Arc;

use crate::{Change, Evaluator, Game, Kind, Piece, Score, Side, Square};

/// What a feature is worth, in hundredths of a pawn, with all pieces on the board and with none.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Weight(pub i32, pub i32);

/// Both halves of a [`Weight`] in one number, so that one instruction adds or multiplies them.
#[derive(Clone, Copy, Default)]
struct Packed(i64);

impl Packed {
    fn new(Weight(opening, ending): Weight) -> Self {
        Self((i64::from(ending) << 32) + i64::from(opening))
    }

    #[inline(always)]
    fn add(&mut self, other: Self, times: i32) {
        self.0 += other.0 * i64::from(times);
    }

    #[inline(always)]
    fn unpack(self) -> Weight {
        let opening = self.0 as i32;
        Weight(opening, ((self.0 - i64::from(opening)) >> 32) as i32)
    }
}

/// [`Features::winning_chances`] when nothing is wrong with them.
#[doc(hidden)]
pub const FULL_CHANCES: i32 = 16;

/// What a game counts for the [`Linear`] evaluation, and its own weights.
#[doc(hidden)]
pub trait Features: Game {
    /// How much each kind of piece makes a position an opening, by [`Kind::index`].
    const PHASES: [i32; Kind::COUNT];
    /// The sum of [`PHASES`](Self::PHASES) over the opening position.
    const OPENING_PHASE: i32;
    /// The weight of each kind of piece, by [`Kind::index`].
    const MATERIAL: [Weight; Kind::COUNT];
    /// The weights of the terms that [`count_terms`](Self::count_terms) counts.
    const TERMS: &'static [Weight];

    /// The weight of a piece on its own `rank`, `file` files from the nearer edge.
    fn placement(kind: Kind, file: usize, rank: usize) -> Weight;

    /// Calls `count` with a side, the index of a term and how many times it applies to that side.
    fn count_terms(&self, count: impl FnMut(Side, usize, i32));

    /// How much of its advantage `leader` can hope to turn into a win, out of [`FULL_CHANCES`].
    fn winning_chances(&self, leader: Side) -> i32;
}

/// Declares a game's terms: a constant for the index of each, and `WEIGHTS` for all of them.
#[doc(hidden)]
#[macro_export]
macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident: $(($opening:expr, $ending:expr)),+;)+) => {
        $crate::terms!(@index 0; $($(#[$doc])* $name [$($opening),+])+);
        pub(crate) const WEIGHTS: &[$crate::linear::Weight] =
            &[$($($crate::linear::Weight($opening, $ending)),+),+];
    };
    (@index $next:expr; $(#[$doc:meta])* $name:ident $entries:tt $($rest:tt)*) => {
        $(#[$doc])* pub(crate) const $name: usize = $next;
        $crate::terms!(@index $name + $entries.len(); $($rest)*);
    };
    (@index $next:expr;) => {};
}

/// The part of the sum that moves change piece by piece, from the first player's side.
#[derive(Clone, Copy, Default)]
struct Running {
    sum: Packed,
    phase: i32,
}

/// The linear evaluator.
#[derive(Clone)]
pub struct Linear<G> {
    weights: Arc<[Weight]>,
    /// Material plus placement, negated for the second player.
    pieces: Arc<[[Packed; 256]; Piece::COUNT]>,
    terms: Arc<[Packed]>,
    now: Running,
    before: Vec<Running>,
    game: PhantomData<G>,
}

impl<G: Features> Linear<G> {
    /// Both games are taken as symmetric from left to right, which halves the placement weights.
    const HALF_FILES: usize = G::FILES.div_ceil(2) as usize;
    const PLACES: usize = Self::HALF_FILES * G::RANKS as usize;
    const FIRST_TERM: usize = Kind::COUNT * (1 + Self::PLACES);

    /// An evaluator with other weights, or `None` if they are not as many as the features.
    #[doc(hidden)]
    pub fn with_weights(weights: &[Weight]) -> Option<Self> {
        if weights.len() != Self::FIRST_TERM + G::TERMS.len() {
            return None;
        }
        let mut pieces = [[Packed::default(); 256]; Piece::COUNT];
        for (side, kind) in
            Side::BOTH.into_iter().flat_map(|side| Kind::all().map(move |k| (side, k)))
        {
            let piece = Piece::new(side, kind);
            for square in Square::all::<G>() {
                for index in [kind.index(), Self::placement_index(piece, square)] {
                    pieces[piece.index()][square.index()]
                        .add(Packed::new(weights[index]), side.forward().into());
                }
            }
        }
        let (now, before) = (Running::default(), Vec::new());
        Some(Self {
            weights: weights.into(),
            pieces: pieces.into(),
            terms: weights[Self::FIRST_TERM..].iter().copied().map(Packed::new).collect(),
            now,
            before,
            game: PhantomData,
        })
    }

    /// The weights, in the order that [`features`](Self::features) indexes them.
    #[doc(hidden)]
    pub fn weights(&self) -> &[Weight] {
        &self.weights
    }

    /// Calls `count` with the index and count of each feature; the second player's are negative.
    #[doc(hidden)]
    pub fn features(position: &G, mut count: impl FnMut(usize, i32)) {
        for (piece, square) in position.mailbox().pieces() {
            let sign = i32::from(piece.side().forward());
            count(piece.kind().index(), sign);
            count(Self::placement_index(piece, square), sign);
        }
        position.count_terms(|side, term, times| {
            count(Self::FIRST_TERM + term, i32::from(side.forward()) * times)
        });
    }

    fn placement_index(piece: Piece, square: Square) -> usize {
        let file = usize::from(square.file().min(G::FILES - 1 - square.file()));
        let rank = usize::from(piece.side().own_rank(square.rank(), G::RANKS));
        Kind::COUNT + piece.kind().index() * Self::PLACES + rank * Self::HALF_FILES + file
    }

    #[inline(always)]
    fn account(&mut self, entry: Option<(Piece, Square)>, sign: i32) {
        if let Some((piece, square)) = entry {
            self.now.sum.add(self.pieces[piece.index()][square.index()], sign);
            self.now.phase += G::PHASES[piece.kind().index()] * sign;
        }
    }
}

impl<G: Features> Default for Linear<G> {
    /// The evaluator with the game's unfitted weights: the guess that fitting starts from.
    fn default() -> Self {
        let placements = Kind::all().flat_map(|kind| {
            let weight =
                move |at: usize| G::placement(kind, at % Self::HALF_FILES, at / Self::HALF_FILES);
            (0..Self::PLACES).map(weight)
        });
        let weights: Vec<Weight> =
            G::MATERIAL.into_iter().chain(placements).chain(G::TERMS.iter().copied()).collect();
        Self::with_weights(&weights).expect("there is a weight for each feature")
    }
}

impl<G: Features> Evaluator<G> for Linear<G> {
    fn reset(&mut self, position: &G) {
        self.now = Running::default();
        self.before.clear();
        position.mailbox().pieces().for_each(|entry| self.account(Some(entry), 1));
    }

    #[inline(always)]
    fn push(&mut self, change: &Change) {
        self.before.push(self.now);
        for index in 0..2 {
            self.account(change.lifted[index], -1);
            self.account(change.placed[index], 1);
        }
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.now = self.before.pop().expect("each pop follows a push");
    }

    #[inline(always)]
    fn evaluate(&mut self, position: &G) -> Score {
        let (terms, mut sum) = (&self.terms[..G::TERMS.len()], self.now.sum);
        position.count_terms(
            #[inline(always)]
            |side, term, times| sum.add(terms[term], i32::from(side.forward()) * times),
        );
        let Weight(opening, ending) = sum.unpack();
        let phase = self.now.phase.min(G::OPENING_PHASE);
        let blended = (opening * phase + ending * (G::OPENING_PHASE - phase)) / G::OPENING_PHASE;
        let leader = if blended > 0 { Side::First } else { Side::Second };
        let scaled = blended * position.winning_chances(leader) / FULL_CHANCES;
        Score::estimate(scaled * i32::from(position.side_to_move().forward()))
    }
}
