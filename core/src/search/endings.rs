//! The scores of positions that need no search: the rules or the endgame tables decide them.

use super::worker::Worker;
use super::{MAX_PLY, Observer};
use crate::{Evaluator, Game, Knowledge, Move, Reason, Score, Side, Verdict, game};

/// A move at the root, and the reply.
const ARBITRATED_PLIES: usize = 2;

/// What is known of a node before any search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ruling {
    /// The line ends here.
    Final(Score),
    /// A loop of checks or chases has come round once. That is no forfeit yet, since the arbiter
    /// grades two loops together and the offender may vary the second. But the position's worth now
    /// depends on the path, so neither the table nor the evaluation can stand in for a search.
    Offending,
    Open,
}

impl<G: Game, E: Evaluator<G>, O: Observer<G>> Worker<'_, G, E, O> {
    /// Whether the line ends: by a rule, by the tablebases, or for lack of room.
    #[inline(always)]
    pub fn ruling(&mut self, is_leaf: bool) -> Ruling {
        let repetition = self.position.quick_repetition(self.ply);
        if let Some(early) = repetition
            && let Some(verdict) =
                self.third_occurrence().or(early.winner.is_none().then_some(early))
        {
            return Ruling::Final(self.score_of_claim(verdict));
        }
        if let Some(claim) = game::draw_by_rule(&self.position)
            && !(claim.reason == Reason::MoveLimit && self.ignores_move_limit)
        {
            return Ruling::Final(self.score_of_claim(claim));
        }
        self.top().knowledge = None;
        if self.ply >= MAX_PLY {
            Ruling::Final(self.evaluate())
        } else if self.top().pieces <= self.probed_pieces
            && let Some(score) = self.probe_tablebases(is_leaf)
        {
            Ruling::Final(score)
        } else if repetition.is_some() {
            Ruling::Offending
        } else {
            Ruling::Open
        }
    }

    /// The arbiter's own ruling near the root, where the game may really end, and an estimate below.
    #[inline(never)]
    fn third_occurrence(&self) -> Option<Verdict> {
        match self.ply {
            0..=ARBITRATED_PLIES => self.position.repetition(0),
            _ => self.position.quick_repetition(0),
        }
    }

    /// The exact score, if the tables have it. Less than that is kept for the static evaluation.
    #[inline(never)]
    fn probe_tablebases(&mut self, is_leaf: bool) -> Option<Score> {
        let knowledge = self.endgames?.probe(&self.position, is_leaf)?;
        self.time.count_tablebase_hit();
        self.top().knowledge = Some(knowledge);
        match knowledge {
            Knowledge::Exact(Score::DRAW) => Some(self.score_of(None, Score::DRAW)),
            Knowledge::Exact(score) => Some(score.delayed(self.ply as i32)),
            _ => None,
        }
    }

    /// Whether the rules or the tables draw the game at the end of a line from the root.
    pub fn ends_in_draw(&mut self, line: &[Move]) -> bool {
        line.iter().for_each(|&mv| _ = self.position.make(mv));
        let verdict = match self.position.legal_moves().is_empty() {
            true => Some(game::without_moves(&self.position)),
            false => (self.position.quick_repetition(0))
                .or_else(|| game::draw_by_rule(&self.position))
                .or_else(|| self.position.quick_repetition(line.len())),
        };
        let known = self.endgames.and_then(|tables| tables.probe(&self.position, false));
        line.iter().for_each(|_| self.position.unmake());
        verdict.map_or(known == Some(Knowledge::Exact(Score::DRAW)), |verdict| {
            verdict.winner.is_none()
        })
    }

    #[cold]
    fn score_of_claim(&self, claim: Verdict) -> Score {
        if claim.reason != Reason::Repetition && self.position.legal_moves().is_empty() {
            self.score_without_moves()
        } else {
            self.score_of(claim.winner, Score::forfeit_in(self.ply))
        }
    }

    pub fn score_without_moves(&self) -> Score {
        self.score_of(game::without_moves(&self.position).winner, Score::mate_in(self.ply))
    }

    fn score_of(&self, winner: Option<Side>, win: Score) -> Score {
        match winner {
            None if self.ply.is_multiple_of(2) => Score::DRAW - self.settings.contempt,
            None => Score::DRAW + self.settings.contempt,
            Some(winner) if winner == self.position.side_to_move() => win,
            Some(_) => -win,
        }
    }
}
