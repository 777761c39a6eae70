//! Which techniques a search uses.

use super::{Margins, NullMove};
use crate::Game;

/// How a search goes about its work. The default is how the engine plays.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The techniques that are switched on.
    pub techniques: Techniques,
    /// How [`Technique::NullMove`] works when it is on.
    pub null_move: NullMove,
    /// The most plies that [`Technique::Quiescence`] adds; `None` plays out every capture.
    pub quiescence_plies: Option<u32>,
    /// MultiPV: how many of the best moves get a line and an exact score.
    #[doc(alias = "MultiPV")]
    pub lines: usize,
    /// How many threads search, from 1 to [`MAX_THREADS`](super::MAX_THREADS).
    pub threads: usize,
    /// How much worse than level a draw is for the side at the root, in hundredths of a pawn.
    pub contempt: i32,
    /// Other margins than the game's own, in the order of [`RANGES`](Margins::RANGES).
    #[doc(hidden)]
    pub margins: [Option<i32>; Margins::RANGES.len()],
}

impl Default for Settings {
    fn default() -> Self {
        let (techniques, null_move) = (Techniques::ALL, NullMove::default());
        Self {
            techniques,
            null_move,
            quiescence_plies: None,
            lines: 1,
            threads: 1,
            contempt: 0,
            margins: [None; _],
        }
    }
}

impl Settings {
    /// The same search of one line on one thread.
    #[must_use]
    pub fn alone(self) -> Self {
        Self { lines: 1, threads: 1, ..self }
    }

    /// The margins of a search in a game.
    #[doc(hidden)]
    pub fn margins_of<G: Game>(&self) -> Margins {
        let mut margins = G::MARGINS;
        for (margin, other) in margins.values_mut().zip(self.margins) {
            *margin = other.unwrap_or(*margin);
        }
        margins
    }
}

macro_rules! techniques {
    ($($(#[$doc:meta])* $technique:ident = $name:literal,)+) => {
        /// Something that the search can do without.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Technique {
            $($(#[$doc])* $technique,)+
        }

        impl Technique {
            /// Every technique.
            pub const ALL: &[Self] = &[$(Self::$technique),+];

            /// The name of its switch.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$technique => $name,)+
                }
            }
        }
    };
}

techniques! {
    /// Stop at a move that refutes the line. Without it the search is plain minimax.
    AlphaBeta = "alphabeta",
    /// Principal variation search: search all moves but the first with a zero window, and again only if one is better.
    #[doc(alias = "PVS")]
    PrincipalVariation = "pvs",
    /// Aspiration windows: start an iteration with a narrow window around the last score.
    Aspiration = "aspiration",
    /// Mate distance pruning: skip lines that cannot beat a mate already found.
    MateDistance = "matedistance",
    /// Quiescence search: play out captures beyond the horizon.
    #[doc(alias = "qsearch")]
    Quiescence = "quiescence",
    /// The transposition table's move: try first the move that was best here before.
    #[doc(alias = "TT move")]
    HashMove = "hashmove",
    /// MVV-LVA: try captures before quiet moves, the greatest victim first, by the least attacker.
    #[doc(alias = "MVV-LVA")]
    CapturesFirst = "capturesfirst",
    /// SEE ordering: try captures that lose material last.
    #[doc(alias = "SEE")]
    ExchangeOrder = "exchangeorder",
    /// The killer heuristic: try early the quiet moves that refuted other lines at this ply.
    Killers = "killers",
    /// Butterfly history: order and reduce quiet moves by how they have fared elsewhere.
    #[doc(alias = "butterfly history")]
    History = "history",
    /// Continuation history: order them also by how they have fared after the last two moves.
    #[doc(alias = "continuation history")]
    Continuation = "continuation",
    /// Staged move generation: generate quiet moves only once the captures have failed.
    StagedGeneration = "staged",
    /// Think longer when the best move took a small share of the nodes.
    NodeShare = "nodeshare",
    /// Think longer when the best move has just changed, or its score has fallen.
    Stability = "stability",
    /// Expect less of a node whose evaluation is no higher than two plies ago.
    Improving = "improving",
    /// Transposition cut-offs: take a score from the hash table instead of searching.
    #[doc(alias = "TT cutoff")]
    HashCutoffs = "hashcutoffs",
    /// Search a ply deeper after a check.
    CheckExtension = "checkextension",
    /// Singular extensions: search the hash move more deeply if no other comes near it.
    Singular = "singular",
    /// Correction history: correct the evaluation by how it has erred in similar positions, and
    /// for the move limit.
    #[doc(alias = "correction history")]
    Correction = "correction",
    /// Null-move pruning: cut off if the position is too good even after a pass.
    #[doc(alias = "NMP")]
    NullMove = "nullmove",
    /// Late move reductions: search late moves less deeply at first, and again if they beat alpha.
    /// An iteration that fails high is repeated less deeply too.
    #[doc(alias = "LMR")]
    LateMoveReductions = "lmr",
    /// Internal iterative reduction: search less deeply where the hash table has no move.
    #[doc(alias = "IIR")]
    NoHashMoveReduction = "iir",
    /// Reverse futility pruning: cut off near the horizon if the evaluation is far above beta.
    #[doc(alias = "RFP")]
    ReverseFutility = "reversefutility",
    /// Trust quiescence near the horizon if the evaluation is far below alpha.
    Razoring = "razoring",
    /// Skip quiet moves near the horizon if the evaluation is far below alpha.
    Futility = "futility",
    /// Late move pruning: skip the last quiet moves near the horizon.
    #[doc(alias = "LMP")]
    LateMovePruning = "lmp",
    /// SEE pruning: skip moves that lose too much in the exchange on their square.
    #[doc(alias = "SEE pruning")]
    ExchangePruning = "exchangepruning",
    /// In quiescence, skip captures that come late or cannot reach alpha, and further ways out of check.
    DeltaPruning = "deltapruning",
    /// History pruning: near the horizon, skip quiet moves that have kept failing elsewhere.
    HistoryPruning = "historypruning",
    /// ProbCut: cut off if a capture is far above beta in a much shallower search.
    ProbCut = "probcut",
}

/// A set of techniques.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Techniques(u64);

impl Techniques {
    /// Plain minimax.
    pub const NONE: Self = Self(0);
    /// Everything.
    pub const ALL: Self = Self::of(Technique::ALL);
    /// Those that skip moves near the horizon on the word of the evaluation.
    pub const FORWARD_PRUNING: Self = Self::of(&[
        Technique::ReverseFutility,
        Technique::Razoring,
        Technique::Futility,
        Technique::LateMovePruning,
        Technique::ExchangePruning,
        Technique::DeltaPruning,
        Technique::HistoryPruning,
        Technique::ProbCut,
    ]);
    /// Those that search some moves less deeply.
    pub const REDUCTIONS: Self =
        Self::of(&[Technique::LateMoveReductions, Technique::NoHashMoveReduction]);
    /// With only these, a search scores as minimax does over the same leaves.
    pub const EXACT: Self = Self::of(&[
        Technique::AlphaBeta,
        Technique::PrincipalVariation,
        Technique::Aspiration,
        Technique::MateDistance,
        Technique::Quiescence,
        Technique::HashMove,
        Technique::CapturesFirst,
        Technique::ExchangeOrder,
        Technique::Killers,
        Technique::History,
        Technique::Continuation,
        Technique::StagedGeneration,
        Technique::NodeShare,
        Technique::Stability,
        Technique::Improving,
    ]);

    /// The set of these techniques.
    pub const fn of(techniques: &[Technique]) -> Self {
        match techniques {
            [] => Self::NONE,
            [first, rest @ ..] => Self::of(rest).with(*first, true),
        }
    }

    /// The set with one technique switched on or off.
    #[must_use]
    pub const fn with(self, technique: Technique, on: bool) -> Self {
        Self(self.0 & !(1 << technique as u32) | (on as u64) << technique as u32)
    }

    /// The set with all of `others`.
    #[must_use]
    pub const fn plus(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    /// The set without any of `others`.
    #[must_use]
    pub const fn minus(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// Whether `technique` is on.
    #[inline(always)]
    pub const fn has(self, technique: Technique) -> bool {
        self.0 & 1 << technique as u32 != 0
    }
}
