//! What a search says about its work.

use std::time::Duration;

use crate::{Move, Score};

/// A principal variation: a move at the root, the play expected after it, and where that leads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias("PV", "principal variation"))]
pub struct Line {
    /// Never empty.
    pub moves: Vec<Move>,
    /// The score for the side to move at the root.
    pub score: Score,
    /// The search stopped before it found out how much better than `score` the move is.
    pub is_lower_bound: bool,
    /// The score is that of a draw by the rules or the tablebases, and not a level estimate.
    pub is_draw: bool,
}

/// The state of a search after an iteration, or at its end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The iteration that the lines come from; 0 if the first was broken off.
    pub depth: u32,
    /// The longest line searched, in plies.
    pub selective_depth: u32,
    /// The moves and passes made by all threads.
    pub nodes: u64,
    /// The time since the start.
    pub elapsed: Duration,
    /// How many slots in a thousand of the hash table this search has written.
    pub hash_permille: u32,
    /// How often the endgame tablebases have answered.
    #[doc(alias = "tbhits")]
    pub tablebase_hits: u64,
    /// The best lines, best first. Empty only if there is no move to choose.
    pub lines: Vec<Line>,
}

impl Report {
    /// The move to play.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first().map(|line| line.moves[0])
    }

    /// The score of the move to play.
    pub fn score(&self) -> Option<Score> {
        self.lines.first().map(|line| line.score)
    }

    /// The speed.
    pub fn nodes_per_second(&self) -> u64 {
        nodes_per_second(self.nodes, self.elapsed)
    }
}

/// A speed that is finite even if no time was measured.
pub fn nodes_per_second(nodes: u64, elapsed: Duration) -> u64 {
    (nodes as f64 / elapsed.as_secs_f64().max(1e-6)) as u64
}

/// News from a running search.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// An iteration is complete.
    Iteration(&'a Report),
    /// A long search turns to another move at the root.
    #[non_exhaustive]
    Examining {
        /// The iteration.
        depth: u32,
        /// The move.
        mv: Move,
        /// Its place in the order, from 1.
        number: usize,
    },
}
