//! The mate solver: it proves that the side to move forces mate, or that it cannot.
//!
//! A mate leaves the defender without a move and lost, before any other rule ends the game. So no
//! line of a proof repeats a position, and perpetual check proves nothing.
//!
//! To read it from the top, take this file, `prover.rs` and `node.rs`. `path.rs` says why a stored
//! result can be trusted.

mod budget;
mod line;
mod node;
mod path;
mod prover;
mod status;
mod table;

use std::time::Duration;

use self::budget::{Budget, Stopped};
use self::path::Path;
use self::prover::Prover;
use self::status::{EVER, Numbers, Plies, Status};
use self::table::Table;
use crate::search::{Limits, Line, Report, Signals};
use crate::{Game, Move, Score};

/// The longest mate that is sought, in moves.
pub const MAX_MOVES: u32 = 127;

/// The nodes of the first turn at each goal. Each later turn has half as many more.
const FIRST_TURN: u64 = 2_000;
/// Until a mate is found, the turns of the search for a short one are this many times shorter.
const SHORT_MATE_SHARE: u64 = 8;

/// Which mates count. The default is all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scope {
    /// Only those in which every move of the attacker gives check.
    pub checks_only: bool,
    /// Only those in at most this many moves.
    pub within: Option<u32>,
}

/// What the solver has found out about the mates in its [`Scope`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// The side to move mates.
    Mate(Mate),
    /// Every try is refuted, for as long as [`Solver::none_within`] says.
    NoMate,
    /// A limit was reached first.
    NotProved,
}

/// A forced mate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mate {
    /// The play up to the mate, against the defence that lasts longest in the proof.
    pub line: Vec<Move>,
    /// Whether it is proved that no mate in the scope is faster.
    pub is_shortest: bool,
}

impl Mate {
    /// The attacker's moves: no defence lasts longer.
    pub fn moves(&self) -> u32 {
        self.line.len().div_ceil(2) as u32
    }
}

/// The work on one position. It is deterministic, and can be taken up again after a limit.
pub struct Solver<G> {
    position: G,
    scope: Scope,
    candidates: Option<Vec<Move>>,
    table: Table,
    nodes: u64,
    turn: u64,
    /// There is no mate in this many moves; `u32::MAX` is none at all.
    none_within: u32,
    mate: Option<Mate>,
}

impl<G: Game> Solver<G> {
    /// A solver whose hash table grows to `megabytes` at most.
    pub fn new(position: &G, scope: Scope, megabytes: usize) -> Self {
        Self {
            position: position.clone(),
            scope,
            candidates: None,
            table: Table::new(megabytes),
            nodes: 0,
            turn: FIRST_TURN,
            none_within: if position.verdict().is_some() { u32::MAX } else { 0 },
            mate: None,
        }
    }

    /// Tries only these first moves.
    #[must_use]
    pub fn among(self, candidates: &[Move]) -> Self {
        Self { candidates: Some(candidates.to_vec()), ..self }
    }

    /// The moves made so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The number of moves within which it has ruled a mate out; `None` is any number.
    pub fn none_within(&self) -> Option<u32> {
        Some(self.none_within).filter(|&moves| moves < u32::MAX)
    }

    /// Seeks a mate and then shorter ones, until it has the shortest, there is none, or it is
    /// stopped. Of the limits it takes `nodes`, `move_time` and `mate`, for this call alone.
    ///
    /// It runs on the caller's thread, which should have a stack of
    /// [`STACK_BYTES`](crate::search::STACK_BYTES).
    pub fn solve(&mut self, limits: Limits, signals: &Signals) -> Answer {
        let mut budget = Budget::new(limits, signals);
        // What was found before a stop is kept, and is the answer.
        let _ = self.narrow(limits.mate.unwrap_or(0), &mut budget);
        self.nodes += budget.nodes;
        match &self.mate {
            Some(mate) => Answer::Mate(mate.clone()),
            None if self.is_done() => Answer::NoMate,
            None => Answer::NotProved,
        }
    }

    /// The mate so far, as a search would report it, but for the time.
    #[doc(hidden)]
    pub fn report(&self) -> Option<Report> {
        let moves = self.mate.as_ref()?.line.clone();
        let (plies, score) = (moves.len() as u32, Score::mate_in(moves.len()));
        Some(Report {
            depth: plies,
            selective_depth: plies,
            nodes: self.nodes,
            elapsed: Duration::ZERO,
            hash_permille: self.table.permille_full(),
            lines: vec![Line { moves, score, is_lower_bound: false, is_draw: false }],
            tablebase_hits: 0,
        })
    }

    /// Closes in on the length of the mate from both sides in turn. Proof numbers lead to the mate
    /// that is easiest to prove, however long, and alone could overlook a short and quiet one.
    fn narrow(&mut self, short_enough: u32, budget: &mut Budget<'_>) -> Result<(), Stopped> {
        let mut is_from_below = true;
        let mut pause_at = self.turn / SHORT_MATE_SHARE;
        while !self.is_done() && self.mate.as_ref().is_none_or(|mate| mate.moves() > short_enough) {
            let moves = if is_from_below { self.none_within + 1 } else { self.longest_wanted() };
            self.seek(moves, pause_at, budget)?;
            if budget.nodes >= pause_at {
                is_from_below = !is_from_below;
                self.turn += if is_from_below { self.turn / 2 } else { 0 };
                let share = if is_from_below && self.mate.is_none() { SHORT_MATE_SHARE } else { 1 };
                pause_at = budget.nodes + self.turn / share;
            }
        }
        match self.mate.as_ref().map(Mate::moves) {
            Some(moves) if self.is_done() => self.read_line(plies_of(moves), true, budget),
            _ => Ok(()),
        }
    }

    /// The most moves that a mate can have and still be news.
    fn longest_wanted(&self) -> u32 {
        let in_scope = self.scope.within.unwrap_or(MAX_MOVES).min(MAX_MOVES);
        self.mate.as_ref().map_or(in_scope, |mate| mate.moves() - 1)
    }

    fn is_done(&self) -> bool {
        self.none_within >= self.longest_wanted()
    }

    fn seek(&mut self, moves: u32, pause_at: u64, budget: &mut Budget<'_>) -> Result<(), Stopped> {
        let goal = plies_of(moves);
        match self.prover(goal, pause_at, budget).search(goal, Numbers::INFINITE)? {
            Status::Mate(proof) => self.read_line(proof.plies, false, budget)?,
            Status::Escape(disproof) if disproof.within == EVER => self.none_within = u32::MAX,
            Status::Escape(disproof) => self.none_within = u32::from(disproof.within).div_ceil(2),
            Status::Open(_) => {}
        }
        let is_shortest = self.is_done();
        self.mate.iter_mut().for_each(|mate| mate.is_shortest = is_shortest);
        Ok(())
    }

    fn read_line(
        &mut self,
        plies: Plies,
        is_shortest: bool,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stopped> {
        if let Some(line) = self.prover(plies, u64::MAX, budget).main_line(is_shortest)? {
            self.mate = Some(Mate { line, is_shortest });
        }
        Ok(())
    }

    fn prover<'a, 'b>(
        &'a mut self,
        goal: Plies,
        pause_at: u64,
        budget: &'a mut Budget<'b>,
    ) -> Prover<'a, 'b, G> {
        Prover {
            position: self.position.clone(),
            path: Path::new(self.position.key()),
            checks_only: self.scope.checks_only,
            candidates: self.candidates.as_deref(),
            goal,
            pause_at,
            table: &mut self.table,
            budget,
        }
    }
}

fn plies_of(moves: u32) -> Plies {
    (2 * moves - 1) as Plies
}
