//! Ending a game whose result both players already agree on.

use liangyi_core::Side;
use liangyi_records::Outcome;

/// The plies in a row on which the scores must show a win.
const WIN_PLIES: usize = 6;
/// The plies in a row on which they must show a draw, and the plies before one can be called.
const DRAW_PLIES: usize = 16;
const DRAW_AFTER_PLY: usize = 80;

/// When a game is ended early. Scores are in hundredths of a pawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Adjudication {
    /// A win once both players' scores have been this great for three moves each.
    pub win_score: Option<u32>,
    /// A draw, after move 40, once both have been no greater than this for eight moves each.
    pub draw_score: Option<u32>,
    /// A draw after this many plies.
    pub max_plies: usize,
}

impl Default for Adjudication {
    fn default() -> Self {
        Self { win_score: None, draw_score: None, max_plies: 400 }
    }
}

impl Adjudication {
    /// The ruling on a game with these scores, one for each ply, all from the first side.
    pub(super) fn rule(&self, scores: &[Option<i32>]) -> Option<(Outcome, &'static str)> {
        let all_of_last = |plies: usize, holds: &dyn Fn(i64) -> bool| {
            scores.len() >= plies
                && scores
                    .iter()
                    .rev()
                    .take(plies)
                    .all(|score| score.is_some_and(|score| holds(score.into())))
        };
        let wins = |&side: &Side| {
            self.win_score.is_some_and(|least| {
                all_of_last(WIN_PLIES, &|score| score * i64::from(side.forward()) >= least.into())
            })
        };
        let is_level = self
            .draw_score
            .is_some_and(|most| all_of_last(DRAW_PLIES, &|score| score.abs() <= most.into()));
        if let Some(winner) = Side::BOTH.into_iter().find(wins) {
            Some((Outcome::Win(winner), "adjudicated by the scores"))
        } else if is_level && scores.len() >= DRAW_AFTER_PLY {
            Some((Outcome::Draw, "adjudicated by the scores"))
        } else {
            (scores.len() >= self.max_plies)
                .then_some((Outcome::Draw, "adjudicated for its length"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_players_must_agree_for_long_enough() {
        let rules = Adjudication { win_score: Some(500), draw_score: Some(10), max_plies: 400 };
        let outcome = |scores: &[Option<i32>]| rules.rule(scores).map(|ruling| ruling.0);
        assert_eq!(outcome(&[Some(-500); 6]), Some(Outcome::Win(Side::Second)));
        assert_eq!(outcome(&[Some(900); 5]), None);
        assert_eq!(outcome(&[Some(900), Some(100)].repeat(9)), None);
        assert_eq!(outcome(&[Some(900), None].repeat(9)), None);
        assert_eq!(
            (outcome(&[Some(-10); 79]), outcome(&[Some(-10); 80])),
            (None, Some(Outcome::Draw))
        );
        assert_eq!(outcome(&[None; 400]), Some(Outcome::Draw));
    }
}
