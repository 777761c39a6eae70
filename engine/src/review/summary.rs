//! How well each side played.

use liangyi_core::Side;

use super::{Mark, Review};

/// Accuracy is 100 with no loss, and falls by a factor of e for each such mean loss of points.
const LOSS_SCALE: f32 = 0.125;
/// A move counts towards accuracy unless the game is this near to decided both before and after it.
const DECIDED: f32 = 0.05;

/// How well one side played.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// From 0 to 100, unless the side never had a choice while the game was undecided.
    pub accuracy: Option<f32>,
    /// How often it found the only good move.
    pub only_moves: usize,
    marks: Vec<Mark>,
}

impl Summary {
    /// How many of its moves have a mark.
    pub fn count(&self, mark: Mark) -> usize {
        self.marks.iter().filter(|&&own| own == mark).count()
    }
}

impl Review {
    /// How well a side played the moves that have been assessed.
    pub fn summary(&self, side: Side) -> Summary {
        let plies =
            (0..self.findings.len().saturating_sub(1)).filter(|&ply| self.mover(ply) == side);
        let is_at_stake = |&ply: &usize| {
            self.choice(ply).is_some_and(|[rival, played]| {
                rival.points.max(played.points) > DECIDED
                    && rival.points.min(played.points) < 1.0 - DECIDED
            })
        };
        let losses: Vec<f32> =
            plies.clone().filter(is_at_stake).map(|ply| self.loss(ply)).collect();
        let mean_loss = losses.iter().sum::<f32>() / losses.len() as f32;
        let assessments = plies.filter_map(|ply| self.assessment(ply));
        Summary {
            accuracy: (!losses.is_empty()).then(|| 100.0 * (-mean_loss / LOSS_SCALE).exp()),
            only_moves: assessments.clone().filter(|it| it.is_only_move).count(),
            marks: assessments.filter_map(|it| it.mark).collect(),
        }
    }
}
