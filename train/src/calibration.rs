//! What the data's scores mean: in results, and in the scale that the protocols promise.

use std::collections::BTreeMap;

use liangyi_core::Score;
use liangyi_core::model::Odds;

/// Scores are counted in bands this wide.
const BAND: i16 = 10;
/// Scales are compared only on positions that are less lopsided than this.
const MOST_COMPARED: i32 = 800;
/// The odds are fitted only on scores up to this. Beyond it, the games were adjudicated.
const MOST_FITTED: i16 = 1000;

pub(super) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

#[derive(Default)]
pub(super) struct ScoreStatistics {
    /// All the data's positions, quiet or not.
    pub positions: u64,
    /// The wins, draws and losses by score and number of pieces.
    results: BTreeMap<(i16, usize), [u32; 3]>,
    score_by_baseline: f64,
    baseline_squared: f64,
}

/// The meaning of the data's scores.
#[derive(Clone, Copy, Debug)]
pub(super) struct Calibration {
    /// The score in the data that multiplies the odds of the points by e.
    pub data_spread: f32,
    /// The same on the scale of the unfitted evaluation, to which every model is tied. Otherwise a
    /// pawn would drift from one generation to the next.
    pub spread: f32,
    /// The odds of a win, a draw and a loss, on that scale too.
    pub odds: Odds,
}

impl ScoreStatistics {
    pub fn add_result(&mut self, score: i16, pieces: usize, won: Option<bool>) {
        if score.abs() <= MOST_FITTED {
            let band = (score + score.signum() * BAND / 2) / BAND * BAND;
            self.results.entry((band, pieces)).or_default()
                [won.map_or(1, |won| 2 * usize::from(!won))] += 1;
        }
    }

    pub fn add_comparison(&mut self, score: i16, baseline: i32) {
        if baseline.abs() <= MOST_COMPARED {
            self.score_by_baseline += f64::from(score) * f64::from(baseline);
            self.baseline_squared += f64::from(baseline).powi(2);
        }
    }

    pub fn calibration(&self) -> Calibration {
        let [data_spread] = minimise([300.0], |[spread]| {
            self.negative_log_likelihood(|score, _| {
                let points = sigmoid(f32::from(score) / spread);
                [points, (points * (1.0 - points)).sqrt(), 1.0 - points]
            })
        });
        let inflation =
            ((self.score_by_baseline + 1.0) / (self.baseline_squared + 1.0)).clamp(0.5, 2.0) as f32;
        Calibration { data_spread, spread: data_spread / inflation, odds: self.odds(inflation) }
    }

    /// The likeliest odds for scores that are smaller than these by the factor `inflation`.
    pub fn odds(&self, inflation: f32) -> Odds {
        let odds = |[a, b, c, d]: [f32; 4]| Odds { threshold: [a, b], spread: [c, d] };
        let fitted = minimise([200.0; 4], |numbers| {
            self.negative_log_likelihood(|score, pieces| {
                let score = Score::estimate((f32::from(score) / inflation).round() as i32);
                let chances = odds(numbers).chances(score, pieces);
                [chances.win, chances.draw, chances.loss]
            })
        });
        odds(fitted)
    }

    /// The negative log-likelihood of the results.
    fn negative_log_likelihood(&self, likelihoods: impl Fn(i16, usize) -> [f32; 3]) -> f64 {
        let terms = self
            .results
            .iter()
            .flat_map(|(&(score, pieces), counts)| counts.iter().zip(likelihoods(score, pieces)));
        terms
            .map(|(&count, likelihood)| -f64::from(count) * f64::from(likelihood.max(1e-6)).ln())
            .sum()
    }
}

/// Compass search: steps along each axis for as long as that helps, then halves the step.
fn minimise<const N: usize>(start: [f32; N], cost: impl Fn([f32; N]) -> f64) -> [f32; N] {
    let (mut best, mut least) = (start, cost(start));
    for step in [64.0, 32.0, 16.0, 8.0, 4.0, 2.0, 1.0] {
        let mut has_moved = true;
        while std::mem::take(&mut has_moved) {
            for (axis, sign) in (0..N).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
                let mut trial = best;
                trial[axis] = (trial[axis] + sign * step).clamp(10.0, 2000.0);
                let trial_cost = cost(trial);
                if trial_cost < least {
                    (best, least, has_moved) = (trial, trial_cost, true);
                }
            }
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_odds_that_made_the_results_are_found_again_on_the_baselines_scale() {
        let mut statistics = ScoreStatistics::default();
        for (score, pieces) in (-60..=60).flat_map(|band| [8, 32].map(|pieces| (band * 10, pieces)))
        {
            let (threshold, spread) = if pieces == 8 { (250.0, 80.0) } else { (100.0, 140.0) };
            let count = |lead: i16| (1e4 * sigmoid((f32::from(lead) - threshold) / spread)) as u32;
            let (wins, losses) = (count(score), count(-score));
            statistics.results.insert((score, pieces), [wins, 10_000 - wins - losses, losses]);
            statistics.add_comparison(score, i32::from(score) / 2);
        }
        let Calibration { data_spread, spread, odds } = statistics.calibration();
        let found = [odds.threshold, odds.spread].concat();
        assert!(
            found.iter().zip([150.0, 50.0, 30.0, 70.0]).all(|(a, b)| (a - b).abs() <= 2.0),
            "{found:?}"
        );
        assert!((data_spread / spread - 2.0).abs() < 0.01);
    }
}
