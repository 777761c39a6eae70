//! From a game to its quiet positions, each with the points that it should have been given.

use liangyi_core::{Endgames, Outlook, Side};
use liangyi_records::Playable;

use crate::calibration::sigmoid;
use crate::shard::{Ply, ShardGame};

/// A greater score says nothing that a smaller one does not.
const MOST_SCORE: i16 = 3000;
/// Nearer than this to the move limit, the score depends on more than the pieces.
const LEAST_PLIES_TO_MOVE_LIMIT: i32 = 50;

/// What goes into a position's target, besides its own score.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blend {
    /// The weight of what the game went on to show, ply upon ply: the lambda of TD(lambda).
    pub hindsight: f32,
    /// The weight of the game's result.
    pub result: f32,
}

/// Gives positions their targets: the points that the side to move should expect.
#[derive(Clone, Copy)]
pub(super) struct Labeller<'a, G> {
    pub blend: Blend,
    /// The score that multiplies the odds of the points by e.
    pub spread: f32,
    /// Where they know the result, the target is that.
    pub tables: Option<&'a dyn Endgames<G>>,
}

/// What the tables say of a game's last positions, from the first that they know. It is kept,
/// because asking them takes longer than learning.
#[derive(Default)]
pub(super) struct ExactLabels(Box<[Option<Outlook>]>);

impl<G: Playable> Labeller<'_, G> {
    /// `None` if the game breaks the rules.
    pub fn probe(&self, record: &ShardGame) -> Option<ExactLabels> {
        let Some(tables) = self.tables else { return Some(ExactLabels::default()) };
        let mut outlooks = Vec::new();
        replay(record, |position: &G, _| outlooks.push(tables.outlook(position)))?;
        Some(ExactLabels(outlooks.into_iter().skip_while(Option::is_none).collect()))
    }

    /// Visits each position that is fit to learn from. `None` if the game breaks the rules.
    pub fn label(
        &self,
        record: &ShardGame,
        ExactLabels(last): &ExactLabels,
        mut visit: impl FnMut(&G, f32),
    ) -> Option<()> {
        let mut exact = vec![None; record.plies.len().checked_sub(last.len())?];
        exact.extend(last.iter().map(|outlook| outlook.map(points)));
        let mut targets = Vec::new();
        replay(record, |position: &G, index| {
            if index == 0 {
                targets =
                    targets_of(record, position.side_to_move(), &exact, self.blend, self.spread);
            }
            let ply = record.plies[index];
            if is_quiet(position, ply) && (is_moderate(ply) || exact[index].is_some()) {
                visit(position, targets[index]);
            }
        })
    }
}

/// Visits each position with its ply's index. `None` if the game breaks the rules.
pub(super) fn replay<G: Playable>(
    record: &ShardGame,
    mut visit: impl FnMut(&G, usize),
) -> Option<()> {
    let mut position = G::from_fen(&record.fen).ok()?;
    for (index, ply) in record.plies.iter().enumerate() {
        let mv = Some(ply.mv::<G>()).filter(|&mv| position.is_legal(mv))?;
        visit(&position, index);
        position.make(mv);
    }
    Some(())
}

/// Whether an evaluation can be expected to get the position right.
pub(super) fn is_quiet<G: Playable>(position: &G, ply: Ply) -> bool {
    !position.in_check()
        && position.gain(ply.mv::<G>()) == 0
        && position.plies_to_move_limit() >= LEAST_PLIES_TO_MOVE_LIMIT
}

pub(super) fn is_moderate(ply: Ply) -> bool {
    ply.score().abs() <= MOST_SCORE
}

fn points(outlook: Outlook) -> f32 {
    match outlook {
        Outlook::Win => 1.0,
        Outlook::Loss => 0.0,
        _ => 0.5,
    }
}

/// Each ply's target for the side that made it. The scores that follow come from searches that
/// started further on, so together they see deeper than any one of them.
fn targets_of(
    record: &ShardGame,
    opener: Side,
    exact: &[Option<f32>],
    blend: Blend,
    spread: f32,
) -> Vec<f32> {
    let result = |index: usize| {
        record.winner.map_or(0.5, |winner| f32::from((winner == opener) == index.is_multiple_of(2)))
    };
    let mix = |one: f32, other: f32, weight: f32| one + (other - one) * weight;
    let mut later = result(record.plies.len());
    let mut target = |(index, ply): (usize, &Ply)| {
        let searched = sigmoid(f32::from(ply.score()) / spread);
        later = exact[index].unwrap_or(mix(searched, 1.0 - later, blend.hindsight));
        exact[index].unwrap_or(mix(later, result(index), blend.result))
    };
    let mut targets: Vec<f32> = record.plies.iter().enumerate().rev().map(&mut target).collect();
    targets.reverse();
    targets
}

#[cfg(test)]
mod tests {
    use liangyi_core::{Move, Square};
    use liangyi_xiangqi::Xiangqi;

    use super::*;

    #[test]
    fn targets_are_from_each_movers_side() {
        let mv = Move::new(Square::new(0, 0), Square::new(0, 1));
        let plies = [0, 0, 10_000].map(|score| Ply::new::<Xiangqi>(mv, score)).to_vec();
        let record = ShardGame { fen: String::new(), plies, winner: Some(Side::Second) };
        let targets = |hindsight, result| {
            targets_of(&record, Side::Second, &[None; 3], Blend { hindsight, result }, 100.0)
        };
        assert_eq!(targets(0.0, 0.0), [0.5, 0.5, 1.0]);
        assert_eq!(targets(0.0, 1.0), [1.0, 0.0, 1.0]);
        assert_eq!(targets(1.0, 0.0), [1.0, 0.0, 1.0]);
        assert_eq!(targets(0.5, 0.0), [0.625, 0.25, 1.0]);

        let (exact, blend) = ([None, Some(0.0), Some(0.5)], Blend { hindsight: 0.5, result: 0.0 });
        assert_eq!(targets_of(&record, Side::Second, &exact, blend, 100.0), [0.75, 0.0, 0.5]);
    }
}
