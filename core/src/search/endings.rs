//! The scores of positions that need no search: the rules or the endgame tables decide them.

use super::worker::Worker;
use super::{MAX_PLY, Observer};
use crate::endgames::TABLE_WIN;
use crate::{Evaluator, Game, Outlook, Reason, Score, Side, Verdict, game};

impl<G: Game, E: Evaluator<G>, O: Observer<G>> Worker<'_, G, E, O> {
    /// The score of a position where the line ends: by a rule, or for lack of room.
    #[inline(always)]
    pub fn final_score(&mut self) -> Option<Score> {
        match game::claim(&self.position, self.ply) {
            Some(claim) if !(claim.reason == Reason::MoveLimit && self.ignores_move_limit) => {
                Some(self.score_of_claim(claim))
            }
            _ => (self.ply >= MAX_PLY).then(|| self.evaluate()),
        }
    }

    #[inline(always)]
    pub fn endgame_score(&self) -> Option<Score> {
        let us = self.position.side_to_move();
        let winner = match self.endgames?.outlook(&self.position)? {
            Outlook::Win => Some(us),
            Outlook::Draw => None,
            Outlook::Loss => Some(!us),
        };
        Some(self.score_of(winner, Score::estimate(TABLE_WIN - self.ply as i32)))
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
