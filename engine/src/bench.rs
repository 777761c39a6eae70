//! Fixed searches, whose node count is the signature of a version and whose speed is its pulse.

use std::fmt;
use std::time::Duration;

use liangyi_core::search::{
    Limits, Memory, OutOfMemory, Search, Settings, Signals, nodes_per_second,
};

use crate::{GameKind, Options, Position, with_game};

const DEPTH: u32 = 13;
/// The size of the hash table that gives the signature.
pub const HASH_MEGABYTES: usize = 16;

/// Openings, middlegames and endings from the engine's own games.
#[doc(hidden)]
pub const POSITIONS: &[&str] = &[
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1",
    "r2akabr1/9/2n1b1nc1/p1c1p1pRp/2p6/6P2/P1P1P3P/1CN1C1N2/R8/2BAKAB2 w - - 14 8",
    "r2akab2/9/1cncb1n2/p3p1p1p/2p4r1/6PC1/P1P1P3P/1CN1B1N2/3R5/R2AKAB2 w - - 14 8",
    "1r1akabr1/4n2c1/3Rb4/pC2p1pRp/1nc6/6P2/P1p1P3P/1C4N2/N8/2BAKAB2 b - - 13 17",
    "3a1kb2/3na4/1r2brc1n/2p3pR1/p7p/1NP1C1P2/P3P3P/3R2N2/4A4/2BAK1B2 b - - 1 17",
    "3akabr1/9/2n2C1c1/pr4NRp/2b1p4/6P2/n1p1P3P/9/N2R5/2BAKAB2 w - - 1 29",
    "3nkab2/4a4/4bc3/8p/R8/1C1NN4/P1r5P/4B1nC1/8c/3AKAB2 w - - 3 29",
    "CR1n1k1C1/4a4/4ba3/8p/6b2/2N6/r3c4/4B1n2/4A4/3AK1B2 b - - 11 43",
    "3aka3/9/b1n6/2R6/4P3p/p8/4P3P/4B4/9/2BAKA3 b - - 0 43",
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r2qkb1r/pp1n1ppp/3p1n2/4p3/3NP3/2N5/PPP2PPP/R1BQK2R w KQkq - 0 8",
    "r1bq1rk1/ppppbppp/2n2n2/1B6/3PP3/5N2/PP3PPP/RNBQ1RK1 w - - 1 8",
    "r1b1qrk1/pp1n4/2p1p2p/3p1pp1/2PP4/3BPNP1/PPQ2PP1/R1R3K1 b - - 2 17",
    "r1bqr1k1/npp3pp/p4b2/3P1p2/P7/5N2/1PQBBPPP/R3R1K1 b - - 2 17",
    "8/p2q2kp/2rp1ppb/3Np3/1P2PP2/P2Q2P1/7P/4R1K1 w - - 0 29",
    "r4r2/pp4k1/2p1Rq2/7p/1n1P2pN/6P1/PPQ2PP1/4R1K1 w - - 4 29",
    "3r4/5k2/1ppP1p2/p2n1N1P/P5P1/6K1/1P6/4R3 b - - 3 43",
    "8/5k2/2R5/p4r1p/7P/1K6/8/8 w - - 4 61",
];

/// A run of the benchmark.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bench {
    /// Only this game's positions.
    pub game: Option<GameKind>,
    /// Other limits than the fixed depth.
    pub limits: Option<Limits>,
    settings: Settings,
    options: Options,
    hash_megabytes: usize,
}

/// Nodes, and the time that they took. It prints as `N nodes N nps`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Tally {
    /// The nodes searched.
    pub nodes: u64,
    /// The time spent searching.
    pub elapsed: Duration,
}

impl Tally {
    /// The speed.
    pub fn nodes_per_second(&self) -> u64 {
        nodes_per_second(self.nodes, self.elapsed)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} nodes {} nps", self.nodes, self.nodes_per_second())
    }
}

impl Bench {
    /// Both games' positions to the fixed depth, searched with these options.
    pub fn new(options: &Options) -> Self {
        let (settings, hash_megabytes) = (options.settings(), options.hash_megabytes());
        Self { game: None, limits: None, settings, options: options.clone(), hash_megabytes }
    }

    /// The same without the options that a GUI sets to suit its machine.
    #[doc(hidden)]
    pub fn standardised(mut self) -> Self {
        (self.settings, self.hash_megabytes) = (self.settings.alone(), HASH_MEGABYTES);
        self
    }

    /// A warning for each game to be searched that `EvalFile` does not suit.
    #[doc(hidden)]
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let games = GameKind::ALL.iter().filter(|&&game| self.game.is_none_or(|only| only == game));
        games.filter_map(|&game| self.options.model_warning(&Position::start(game)))
    }

    /// Searches each position, tells `progress` its FEN and its tally, and returns the total.
    pub fn run(
        &self,
        signals: &Signals,
        mut progress: impl FnMut(&str, Tally),
    ) -> Result<Tally, OutOfMemory> {
        let mut memory = Memory::new(self.hash_megabytes)?;
        let limits = self.limits.unwrap_or(Limits::depth(DEPTH));
        let mut total = Tally::default();
        for fen in
            POSITIONS.iter().filter(|fen| self.game.is_none() || GameKind::of_fen(fen) == self.game)
        {
            let mut position =
                Position::from_fen(fen, GameKind::default()).expect("the positions are legal");
            position.set_rules(self.options.rules());
            memory.clear();
            let report = with_game!(&position, |game| {
                Search::new(game, &self.options.usable_evaluation(), limits)
                    .settings(self.settings)
                    .signals(signals)
                    .run_precompiled(&mut memory)
            });
            if signals.is_stopped() {
                break;
            }
            progress(fen, Tally { nodes: report.nodes, elapsed: report.elapsed });
            total = Tally {
                nodes: total.nodes + report.nodes,
                elapsed: total.elapsed + report.elapsed,
            };
        }
        Ok(total)
    }
}
