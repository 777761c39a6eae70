//! Going through a game, a position at a time, to find where it was won and lost.
//!
//! In each position the moves that were *not* played are searched. The one that was played is worth
//! what the next position is, so a review has the game's hindsight, and one search tells both how
//! much a bad move lost and whether a good one had any rival.
//!
//! ```
//! use liangyi_core::search::{Limits, Memory, Signals};
//! use liangyi_engine::Options;
//! use liangyi_engine::review::Review;
//! use liangyi_records::read::Reader;
//!
//! let pgn = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";
//! let game = Reader::new(pgn.as_bytes(), Default::default())?.next().expect("there is a game")?;
//! let mut review = Review::new(&game, &Options::default(), Limits::depth(4));
//! let mut memory = Memory::new(1)?;
//! while !review.is_complete() {
//!     review.step(&mut memory, &Signals::default());
//! }
//! assert_eq!(review.losing_move(), Some(5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod finding;
mod json;
mod marks;
mod notes;
mod page;
mod summary;

use liangyi_core::search::{Limits, Memory, Signals};
use liangyi_core::{Move, Score, Side};
use liangyi_records::GameRecord;

#[doc(hidden)]
pub use self::finding::{Examiner, Finding};
pub use self::marks::{Assessment, Mark};
pub use self::summary::Summary;
use crate::Options;

/// How much of a line is given.
const LINE_PLIES: usize = 8;

/// How a position stands for one side.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Opinion {
    /// Its score.
    pub score: Score,
    /// The points to expect, from 0 to 1.
    pub points: f32,
}

/// A game's main line, and what has been found out about it so far.
///
/// Positions and moves are both numbered by ply from 0, so move `n` is made in position `n`.
#[derive(Clone, Debug)]
pub struct Review {
    examiner: Examiner,
    /// Those of the first positions.
    findings: Vec<Finding>,
    /// Known once the review is complete.
    losing_move: Option<usize>,
}

impl Review {
    /// A review that has not begun. Each position will be searched within the `limits`.
    pub fn new(record: &GameRecord, options: &Options, limits: Limits) -> Self {
        let examiner = Examiner::new(record, options, limits);
        Self { examiner, findings: Vec::new(), losing_move: None }
    }

    /// The game as it was given.
    pub fn record(&self) -> &GameRecord {
        &self.examiner.record
    }

    /// The positions that have been searched, and all of them.
    pub fn progress(&self) -> (usize, usize) {
        (self.findings.len(), self.record().moves.len() + 1)
    }

    /// Whether every position has been searched.
    pub fn is_complete(&self) -> bool {
        self.findings.len() > self.record().moves.len()
    }

    /// Searches the next position, which may change what is thought of earlier ones. If the
    /// `signals` stop it, nothing changes.
    pub fn step(&mut self, memory: &mut Memory, signals: &Signals) {
        if !self.is_complete()
            && let Some(finding) = self.examiner.examine(self.findings.len(), memory, signals)
        {
            self.add(finding);
        }
    }

    /// What makes the findings, for those who make several at once.
    #[doc(hidden)]
    pub fn examiner(&self) -> Examiner {
        self.examiner.clone()
    }

    /// Takes in the next position's finding.
    #[doc(hidden)]
    pub fn add(&mut self, finding: Finding) {
        self.findings.push(finding);
        for ply in (1..self.findings.len()).rev() {
            let (earlier, later) = self.findings.split_at_mut(ply);
            if !earlier[ply - 1].learn_from(&later[0]) {
                break;
            }
        }
        self.losing_move = self.is_complete().then(|| self.find_losing_move()).flatten();
    }

    /// Who is to move in a position.
    pub fn mover(&self, ply: usize) -> Side {
        Side::BOTH[(self.examiner.first_mover.index() + ply) % 2]
    }

    /// How a position stands for the first player, if it has been searched.
    pub fn opinion(&self, ply: usize) -> Option<Opinion> {
        self.opinion_for(Side::First, ply)
    }

    fn opinion_for(&self, side: Side, ply: usize) -> Option<Opinion> {
        let finding = self.findings.get(ply)?;
        let score = if side == self.mover(ply) { finding.score() } else { -finding.score() };
        Some(self.weigh(score, ply))
    }

    /// A score with the points that it promises in a position.
    fn weigh(&self, score: Score, ply: usize) -> Opinion {
        let chances = self.examiner.odds.chances(score, self.findings[ply].pieces);
        Opinion { score, points: chances.expectation() }
    }

    /// The move that lost the game, if the review is complete and the game was lost on the board.
    pub fn losing_move(&self) -> Option<usize> {
        self.losing_move
    }

    /// The best play from a position: how many of the game's own moves, and then the engine's.
    fn best_play(&self, ply: usize) -> (usize, &[Move]) {
        let findings = &self.findings[ply..];
        let is_followed = |pair: &&[Finding]| pair[0].played_is_best();
        let followed = findings.windows(2).take(LINE_PLIES).take_while(is_followed).count();
        let line = findings[followed].best_moves();
        (followed, &line[..line.len().min(LINE_PLIES)])
    }

    fn best_line(&self, ply: usize) -> Vec<Move> {
        let (followed, rest) = self.best_play(ply);
        let played = self.record().moves[ply..ply + followed].iter().filter_map(|step| step.mv);
        played.chain(rest.iter().copied()).take(LINE_PLIES).collect()
    }
}
