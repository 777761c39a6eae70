//! From a score to the chances of a win, a draw and a loss.

use crate::{Prospect, Score};

/// The pieces of an opening position.
const ALL_PIECES: f32 = 32.0;

/// The win/draw/loss (WDL) model: what an evaluation's scores say of the result.
// A win is a logistic curve of the score, a loss its mirror image, and a draw the rest. Each number
// is given for an empty board and for a full one, in hundredths of a pawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "WDL model")]
pub struct Odds {
    /// The score that wins half of the games.
    #[doc(hidden)]
    pub threshold: [f32; 2],
    /// The score that multiplies the odds of a win by e.
    #[doc(hidden)]
    pub spread: [f32; 2],
}

/// The win/draw/loss (WDL) probabilities of the side to move. They add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the names say it all")]
#[doc(alias = "WDL")]
pub struct Chances {
    pub win: f32,
    pub draw: f32,
    pub loss: f32,
}

impl Default for Odds {
    /// A guess, for an evaluation that has played no games.
    fn default() -> Self {
        Self { threshold: [200.0, 100.0], spread: [100.0, 150.0] }
    }
}

impl Odds {
    /// The chances that go with a score, when there are so many pieces on the board.
    pub fn chances(&self, score: Score, pieces: usize) -> Chances {
        let fullness = (pieces as f32 / ALL_PIECES).min(1.0);
        let now = |[empty, full]: [f32; 2]| (empty + (full - empty) * fullness).max(1.0);
        let win = |score: Score| match score.prospect() {
            Prospect::Estimate(lead) => {
                1.0 / (1.0 + ((now(self.threshold) - lead as f32) / now(self.spread)).exp())
            }
            _ => f32::from(score > Score::DRAW),
        };
        let (win, loss) = (win(score), win(-score));
        Chances { win, draw: (1.0 - win - loss).max(0.0), loss }
    }
}

impl Chances {
    /// The points to expect, from 0 to 1.
    pub fn expectation(self) -> f32 {
        self.win + self.draw / 2.0
    }

    /// A win, a draw and a loss in thousandths that add up exactly.
    pub fn permille(self) -> [u32; 3] {
        let win = ((1000.0 * self.win).round() as u32).min(1000);
        let loss = ((1000.0 * self.loss).round() as u32).min(1000 - win);
        [win, 1000 - win - loss, loss]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousandths_add_up_whatever_the_chances() {
        let permille = |win: f32, loss: f32| Chances { win, draw: 0.0, loss }.permille();
        assert_eq!(permille(0.25, 0.5), [250, 250, 500]);
        assert_eq!(permille(0.7, 0.7), [700, 0, 300]);
        assert_eq!(permille(1.5, 0.1), [1000, 0, 0]);
    }
}
