//! The staged move picker: hands out a node's moves best first, and generates each batch only when needed.

use super::history_keys::HistoryKeys;
use super::quiet_history::{HistoryIndex, QuietHistory};
use super::scored_moves::ScoredMoves;
use super::worker::{self, Worker};
use super::{Observer, Technique, Techniques};
use crate::{Evaluator, Game, Kind, Move, MoveClass, cpu};

/// The priorities, from the top: captures, killers, quiet moves by history, captures that lose.
const CAPTURE: i32 = KILLER + 1;
const KILLER: i32 = BEST_QUIET + 2;
const BEST_QUIET: i32 = ScoredMoves::LIMIT / 2;
const LOSING_CAPTURE: i32 = 1 - ScoredMoves::LIMIT;
/// Greater gains rank alike, so that a capture stays within its band.
const MOST_GAIN: i32 = ScoredMoves::LIMIT - CAPTURE - 2 * Kind::COUNT as i32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    GenerateCaptures,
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

impl Quiets {
    #[inline(always)]
    fn admits<G: Game>(self, position: &G, mv: Move) -> bool {
        self == Self::All
            || position.gain(mv) > 0
            || (self == Self::Checks && position.gives_check(mv))
    }
}

pub(super) struct MovePicker {
    stage: Stage,
    techniques: Techniques,
    quiets: Quiets,
    hash_move: Option<Move>,
    killers: [Option<Move>; 2],
    waiting: ScoredMoves,
}

impl MovePicker {
    /// A picker of the captures and these `quiets`. The hash move must be legal; the killers need not be.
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
            waiting: ScoredMoves::new(),
        }
    }

    /// Narrows the quiet moves that are still to come.
    #[inline(always)]
    pub fn keep_only<G: Game>(&mut self, quiets: Quiets, position: &G) {
        if std::mem::replace(&mut self.quiets, quiets) != quiets {
            self.drop_unwanted(position);
        }
    }

    #[inline(always)]
    fn drop_unwanted<G: Game>(&mut self, position: &G) {
        let quiets = self.quiets;
        cpu::tuned(
            #[inline(always)]
            || {
                self.waiting.retain(
                    #[inline(always)]
                    |mv| quiets.admits(position, mv),
                )
            },
        );
    }

    /// Whether the move just handed out is already known not to lose its exchange.
    #[inline(always)]
    pub fn has_passed_see(&self) -> bool {
        self.stage == Stage::Captures && self.techniques.has(Technique::ExchangeOrder)
    }

    #[inline(always)]
    pub fn next<G: Game, E: Evaluator<G>, O: Observer<G>>(
        &mut self,
        worker: &Worker<'_, G, E, O>,
    ) -> Option<Move> {
        let position = &worker.position;
        loop {
            match self.stage {
                Stage::HashMove => {
                    self.stage = Stage::GenerateCaptures;
                    if let Some(mv) = self.hash_move
                        && self.quiets.admits(position, mv)
                    {
                        return Some(mv);
                    }
                }
                Stage::GenerateCaptures => {
                    self.add_captures(position);
                    self.stage =
                        if self.is_staged() { Stage::Captures } else { Stage::GenerateQuiets };
                }
                Stage::Captures => match self.take(position, CAPTURE) {
                    Some(mv) => return Some(mv),
                    None if self.quiets == Quiets::None => self.stage = Stage::Rest,
                    None => self.stage = Stage::Killer(0),
                },
                Stage::Killer(slot) => {
                    self.stage = if slot == 0 { Stage::Killer(1) } else { Stage::GenerateQuiets };
                    if let Some(mv) = self.killers[slot].filter(|&mv| Some(mv) != self.hash_move)
                        && is_legal(position, mv)
                        && position.gain(mv) == 0
                        && self.quiets.admits(position, mv)
                    {
                        return Some(mv);
                    }
                }
                Stage::GenerateQuiets => {
                    self.stage = Stage::Rest;
                    if self.quiets != Quiets::None {
                        self.add_quiets(
                            position,
                            worker.history,
                            *worker.keys(),
                            worker.observer.as_deref(),
                        );
                    }
                    if self.quiets == Quiets::Checks {
                        self.drop_unwanted(position);
                    }
                }
                Stage::Rest => return self.take(position, LOSING_CAPTURE),
            }
        }
    }

    #[inline(always)]
    fn is_staged(&self) -> bool {
        self.techniques.has(Technique::StagedGeneration)
            && self.techniques.has(Technique::CapturesFirst)
    }

    /// MVV-LVA: the most valuable victim first, and then the least valuable attacker.
    #[inline(always)]
    fn add_captures<G: Game>(&mut self, position: &G) {
        let is_ordered = self.techniques.has(Technique::CapturesFirst);
        cpu::tuned(
            #[inline(always)]
            || {
                position.generate(
                    MoveClass::Noisy,
                    #[inline(always)]
                    |mv| {
                        let attacker =
                            position.mailbox()[mv.from()].map_or(0, |piece| piece.kind().index());
                        let priority = CAPTURE
                            + position.gain(mv).min(MOST_GAIN)
                            + (Kind::COUNT - attacker) as i32;
                        self.waiting.add(if is_ordered { priority } else { 0 }, mv);
                    },
                )
            },
        );
    }

    #[inline(always)]
    fn add_quiets<G: Game>(
        &mut self,
        position: &G,
        history: &QuietHistory,
        keys: HistoryKeys,
        observer: Option<&impl Observer<G>>,
    ) {
        if !self.is_staged() {
            // The killers had no stage of their own, so they take their place in the ranking.
            for (killer, priority) in self.killers.into_iter().zip([KILLER, KILLER - 1]) {
                if let Some(mv) =
                    killer.filter(|&mv| is_legal(position, mv) && position.gain(mv) == 0)
                {
                    self.waiting.add(priority, mv);
                }
            }
        }
        cpu::tuned(
            #[inline(always)]
            || {
                position.generate(
                    MoveClass::Quiet,
                    #[inline(always)]
                    |mv| {
                        let score = observer
                            .and_then(|observer| observer.quiet_score(position, mv))
                            .unwrap_or_else(|| {
                                history.score::<G>(HistoryIndex::new(position, mv), &keys)
                            });
                        self.waiting.add(score >> (QuietHistory::LIMIT / BEST_QUIET).ilog2(), mv);
                    },
                )
            },
        );
    }

    /// The best waiting move that is new and wanted, if its priority is at least `least`.
    #[inline(always)]
    fn take<G: Game>(&mut self, position: &G, least: i32) -> Option<Move> {
        loop {
            let (priority, mv) = self.waiting.take(least)?;
            let was_killer = self.killers.contains(&Some(mv))
                && priority <= BEST_QUIET
                && position.gain(mv) == 0;
            if Some(mv) == self.hash_move || was_killer {
                continue;
            }
            let tests_exchange =
                priority >= CAPTURE && self.techniques.has(Technique::ExchangeOrder);
            if !tests_exchange || worker::see_ge(position, mv, 0) {
                return Some(mv);
            }
            self.waiting.add(priority - CAPTURE + LOSING_CAPTURE, mv);
        }
    }
}

#[inline(always)]
pub(super) fn is_legal<G: Game>(position: &G, mv: Move) -> bool {
    cpu::tuned(
        #[inline(always)]
        || position.is_legal(mv),
    )
}
