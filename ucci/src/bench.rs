//! Fixed searches, whose node count is the signature of a version and whose speed is its pulse.

use std::fmt;
use std::time::Duration;

use liangyi_core::linear::Linear;
use liangyi_core::search::{
    Limits, Memory, OutOfMemory, Search, Settings, Signals, nodes_per_second,
};
use liangyi_xiangqi::Rules;

use crate::{GameKind, Options, Position, with_game};

const DEPTH: u32 = 13;
/// The size of the hash table that gives the signature.
pub const HASH_MEGABYTES: usize = 16;

/// Openings, middlegames and endings from the engine's own games.
pub const POSITIONS: &[&str] = &[
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1",
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
];

/// A run of the benchmark.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Bench {
    /// Only this game's positions.
    pub game: Option<GameKind>,
    /// Other limits than the fixed depth.
    pub limits: Option<Limits>,
    settings: Settings,
    rules: Rules,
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
        let (settings, rules, hash_megabytes) =
            (options.settings(), options.rules(), options.hash_megabytes());
        Self { game: None, limits: None, settings, rules, hash_megabytes }
    }

    /// The same without the options that a GUI sets to suit its machine.
    pub(crate) fn standardised(mut self) -> Self {
        (self.settings.threads, self.settings.lines, self.hash_megabytes) = (1, 1, HASH_MEGABYTES);
        self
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
            position.set_rules(self.rules);
            memory.clear();
            let report = with_game!(&position, |game| {
                Search::new(game, &Linear::default(), limits)
                    .settings(self.settings)
                    .signals(signals)
                    .run(&mut memory, |_| ())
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
