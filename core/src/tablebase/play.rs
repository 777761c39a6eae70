//! What a table's value means in a game, which has a move limit and a past.

use std::sync::PoisonError;

use super::{Collection, Precision, Retrograde, Tablebase, Value};
use crate::{Endgames, Knowledge, Move, Outlook, RankedMove, Score};

/// A win of unknown length is worth this much more than the evaluation says.
const WIN_BONUS: i32 = 800;
/// A win whose length is roughly known is worth this, less so much for each ply. That is more than
/// any with the bonus, so the winner heads for the endings in which the tables can guide it.
const ROUGH_WIN: i32 = 6_000;
const ROUGH_WIN_PER_PLY: i32 = 20;
/// A win that the move limit may spoil is worth less than a pawn, and less the longer it is.
const LATE_WIN: i32 = 95;
const LEAST_LATE_WIN: i32 = 10;

impl<G: Retrograde> Collection<G> {
    /// A position's value, unless it is a draw that the rules on repetition might overturn.
    fn proved(&self, position: &G) -> Option<(Value, Precision)> {
        self.value(position).filter(|known| {
            known.0 != Value::Draw || G::draws_are_proved(position.board().material())
        })
    }

    /// The rank of the move that has just led to `after`.
    fn rank(&self, mv: Move, after: &G) -> RankedMove {
        let searched = |rank: i32| RankedMove { mv, rank, score: None, keeps_probing: true };
        let known = match after.verdict() {
            None => self.proved(after),
            Some(verdict) if verdict.winner.is_none() && after.plies_to_move_limit() >= 0 => {
                Some((Value::Draw, Precision::EXACT))
            }
            Some(_)
                if after.legal_moves().is_empty() && (after.in_check() || G::STALEMATE_LOSES) =>
            {
                Some((Value::Loss(0), Precision::EXACT))
            }
            Some(verdict) if verdict.winner == Some(!after.side_to_move()) => {
                return searched(i32::MAX);
            }
            Some(_) => self.proved(after),
        };
        let Some((value, precision)) = known else { return searched(0) };
        let merit = value.before_move().merit();
        match knowledge(after, value, precision) {
            Knowledge::Exact(Score::DRAW) => RankedMove::known(mv, 0, Score::DRAW),
            _ if is_late(after, value, precision) || (merit > 0 && can_repeat(after)) => {
                searched(merit.signum())
            }
            Knowledge::Exact(score) => RankedMove::known(mv, merit, -score.delayed(1)),
            _ => searched(merit),
        }
    }
}

/// Whether the mate is sure to come after the move limit. An arbiter who has let the game run past
/// the limit is not going to apply it.
fn is_late<G: Retrograde>(position: &G, value: Value, precision: Precision) -> bool {
    let shortest = |plies: u16| i32::from(plies) - 2 * (i32::from(precision.0) - 1);
    value
        .plies()
        .is_some_and(|plies| (0..shortest(plies)).contains(&position.plies_to_move_limit()))
}

/// Whether the side to move can end the game by a repetition, of which the tables know nothing.
fn can_repeat<G: Retrograde>(position: &G) -> bool {
    let mut position = position.clone();
    position.legal_moves().into_iter().any(|mv| {
        position.make(mv);
        let repeats = position.repetition(0).is_some();
        position.unmake();
        repeats
    })
}

fn knowledge<G: Retrograde>(position: &G, value: Value, precision: Precision) -> Knowledge {
    let Some(plies) = value.plies() else { return Knowledge::Exact(Score::DRAW) };
    let sign = value.merit().signum();
    let evaluation = |worth: i32| Knowledge::Evaluation(Score::estimate(sign * worth));
    match precision {
        Precision::RESULT => Knowledge::Bonus(sign * WIN_BONUS),
        _ if is_late(position, value, precision) => {
            evaluation((LATE_WIN - i32::from(plies) / 2).max(LEAST_LATE_WIN))
        }
        Precision::EXACT if sign > 0 => Knowledge::Exact(Score::mate_in(plies.into())),
        Precision::EXACT => Knowledge::Exact(-Score::mate_in(plies.into())),
        _ => evaluation(ROUGH_WIN - ROUGH_WIN_PER_PLY * i32::from(plies)),
    }
}

impl<G: Retrograde> Endgames<G> for Collection<G> {
    fn outlook(&self, position: &G) -> Option<Outlook> {
        self.proved(position).map(|known| known.0.outlook())
    }

    fn most_pieces(&self) -> usize {
        self.most_pieces
    }

    fn probe(&self, position: &G, _is_leaf: bool) -> Option<Knowledge> {
        self.proved(position).map(|(value, precision)| knowledge(position, value, precision))
    }

    fn rank_moves(
        &self,
        position: &G,
        moves: &[Move],
        _must_progress: bool,
    ) -> Option<Vec<RankedMove>> {
        self.value(position)?;
        let mut after = position.clone();
        let rank = |&mv: &Move| {
            after.make(mv);
            let (ranked, material) = (self.rank(mv, &after), after.board().material());
            if self.place_of(material).is_none() && !G::needs_no_table(material) {
                self.warn(format!(
                    "the endgame table {} is missing",
                    material.oriented::<G>().name::<G>()
                ));
            }
            after.unmake();
            ranked
        };
        Some(moves.iter().map(rank).collect())
    }

    fn line_to_mate(&self, position: &G) -> Vec<Move> {
        let plies = self
            .value(position)
            .filter(|known| known.1 == Precision::EXACT)
            .and_then(|known| known.0.plies());
        let mut position = position.without_history();
        let next = || {
            let mv = self.best_move(&mut position, Precision::EXACT)?.0?;
            position.make(mv);
            Some(mv)
        };
        std::iter::from_fn(next).take(plies.unwrap_or(0).into()).collect()
    }

    fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
