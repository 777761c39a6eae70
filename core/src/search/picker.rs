//! Move ordering: hands out a node's moves best first, and generates each batch only when needed.

use smallvec::SmallVec;

use super::history::History;
use super::worker::{self, Worker};
use super::{Technique, Techniques};
use crate::{Evaluator, Game, Move, MoveClass, cpu};

/// Priorities above any history score.
const KILLER: i32 = 2 * History::LIMIT;
const CAPTURE: i32 = 4 * History::LIMIT;
/// Brings a capture's priority below any history score.
const LOSING: i32 = -(1 << 24);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    Generate,
    Captures,
    Killer(usize),
    GenerateQuiets,
    Rest,
}

/// Which quiet moves are still wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quiets {
    All,
    Checks,
    None,
}

/// A move under its priority, so that comparing two is one instruction.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(i64);

impl Ranked {
    #[inline(always)]
    fn new(priority: i32, mv: Move) -> Self {
        Self(i64::from(priority) << 32 | i64::from(mv.bits()))
    }

    #[inline(always)]
    fn priority(self) -> i32 {
        (self.0 >> 32) as i32
    }

    #[inline(always)]
    fn mv(self) -> Move {
        Move::from_bits(self.0 as u32)
    }
}

pub(super) struct Picker {
    stage: Stage,
    techniques: Techniques,
    quiets: Quiets,
    hash_move: Option<Move>,
    killers: [Option<Move>; 2],
    waiting: SmallVec<[Ranked; 256]>,
}

impl Picker {
    /// A picker of the captures and these `quiets`. The moves suggested to it need not be legal.
    #[inline(always)]
    pub fn new(
        techniques: Techniques,
        hash_move: Option<Move>,
        killers: [Option<Move>; 2],
        quiets: Quiets,
    ) -> Self {
        Self {
            stage: Stage::HashMove,
            techniques,
            quiets,
            hash_move: hash_move.filter(|_| techniques.has(Technique::HashMove)),
            killers: if techniques.has(Technique::Killers) { killers } else { [None; 2] },
            waiting: SmallVec::new(),
        }
    }

    /// Narrows the quiet moves that are still to come.
    #[inline(always)]
    pub fn keep_only<G: Game>(&mut self, quiets: Quiets, position: &G) {
        if self.quiets != quiets {
            self.quiets = quiets;
            self.waiting.retain(|ranked| is_wanted(quiets, position, ranked.mv()));
        }
    }

    /// Whether the move just handed out is already known not to lose its exchange.
    #[inline(always)]
    pub fn vouches_for_exchange(&self) -> bool {
        self.stage == Stage::Captures && self.techniques.has(Technique::ExchangeOrder)
    }

    #[inline(always)]
    pub fn next<G: Game, E: Evaluator<G>>(&mut self, worker: &Worker<'_, G, E>) -> Option<Move> {
        let position = &worker.position;
        loop {
            match self.stage {
                Stage::HashMove => {
                    self.stage = Stage::Generate;
                    if let Some(mv) = self.hash_move.filter(|&mv| self.is_playable(position, mv)) {
                        return Some(mv);
                    }
                }
                Stage::Generate => {
                    self.add_captures(position);
                    self.stage =
                        if self.is_staged() { Stage::Captures } else { Stage::GenerateQuiets };
                }
                Stage::Captures => match self.pop_best(position, CAPTURE) {
                    Some(mv) => return Some(mv),
                    None if self.quiets == Quiets::None => self.stage = Stage::Rest,
                    None => self.stage = Stage::Killer(0),
                },
                Stage::Killer(slot) => {
                    self.stage = if slot == 0 { Stage::Killer(1) } else { Stage::GenerateQuiets };
                    let is_new = |&mv: &Move| Some(mv) != self.hash_move;
                    let is_quiet =
                        |&mv: &Move| self.is_playable(position, mv) && position.gain(mv) == 0;
                    if let Some(mv) = self.killers[slot].filter(is_new).filter(is_quiet) {
                        return Some(mv);
                    }
                }
                Stage::GenerateQuiets => {
                    self.stage = Stage::Rest;
                    if self.quiets != Quiets::None {
                        self.add_quiets(position, worker.history);
                    }
                }
                Stage::Rest => return self.pop_best(position, i32::MIN),
            }
        }
    }

    #[inline(always)]
    fn is_playable<G: Game>(&self, position: &G, mv: Move) -> bool {
        cpu::tuned(
            #[inline(always)]
            || position.is_legal(mv) && is_wanted(self.quiets, position, mv),
        )
    }

    #[inline(always)]
    fn add_captures<G: Game>(&mut self, position: &G) {
        let ordered = self.techniques.has(Technique::CapturesFirst);
        cpu::tuned(
            #[inline(always)]
            || {
                position.generate(
                    MoveClass::Noisy,
                    #[inline(always)]
                    |mv| {
                        // Games number their kinds from the least valuable up.
                        let attacker =
                            position.mailbox()[mv.from()].map_or(0, |piece| piece.kind().index());
                        let priority = CAPTURE + 8 * position.gain(mv) - attacker as i32;
                        self.waiting.push(Ranked::new(if ordered { priority } else { 0 }, mv));
                    },
                );
            },
        );
    }

    #[inline(always)]
    fn add_quiets<G: Game>(&mut self, position: &G, history: &History) {
        let first = self.waiting.len();
        cpu::tuned(
            #[inline(always)]
            || {
                position.generate(
                    MoveClass::Quiet,
                    #[inline(always)]
                    |mv| {
                        self.waiting.push(Ranked::new(history.score(position.mailbox(), mv), mv));
                    },
                );
                if self.quiets == Quiets::Checks {
                    self.waiting.retain(
                        #[inline(always)]
                        |ranked| is_wanted(Quiets::Checks, position, ranked.mv()),
                    );
                }
            },
        );
        if !self.is_staged() {
            // The killers had no stage of their own, so they rank just below the captures.
            for (killer, priority) in
                std::mem::take(&mut self.killers).into_iter().zip([KILLER + 1, KILLER])
            {
                let found =
                    self.waiting.iter_mut().skip(first).find(|ranked| Some(ranked.mv()) == killer);
                found.into_iter().for_each(|ranked| *ranked = Ranked::new(priority, ranked.mv()));
            }
        }
    }

    #[inline(always)]
    fn is_staged(&self) -> bool {
        self.techniques.has(Technique::StagedGeneration)
            && self.techniques.has(Technique::CapturesFirst)
    }

    /// The best waiting move that has not been handed out, if its priority is at least `least`.
    #[inline(always)]
    fn pop_best<G: Game>(&mut self, position: &G, least: i32) -> Option<Move> {
        loop {
            let mut best = self.waiting.pop()?;
            // One pass of a bubble sort has no branch to mispredict, and most nodes need few.
            for other in &mut self.waiting {
                (*other, best) = (best.min(*other), best.max(*other));
            }
            let (mv, priority) = (best.mv(), best.priority());
            if priority < least {
                self.waiting.push(best);
                return None;
            }
            let is_killer = self.killers.contains(&Some(mv)) && priority.abs() <= History::LIMIT;
            if Some(mv) == self.hash_move || is_killer {
                continue;
            }
            let tests_exchange =
                priority >= CAPTURE && self.techniques.has(Technique::ExchangeOrder);
            if !tests_exchange || worker::exchange_reaches(position, mv, 0) {
                return Some(mv);
            }
            self.waiting.push(Ranked::new(priority + LOSING, mv));
        }
    }
}

#[inline(always)]
fn is_wanted<G: Game>(quiets: Quiets, position: &G, mv: Move) -> bool {
    quiets == Quiets::All
        || position.gain(mv) > 0
        || (quiets == Quiets::Checks && position.gives_check(mv))
}
