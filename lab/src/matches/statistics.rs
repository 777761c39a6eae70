//! What a match's results say: Elo with its interval, and the sequential probability ratio test.
//!
//! The two games of an opening are not independent, so the unit is the pair, with five possible
//! results (the pentanomial model).

use std::fmt;
use std::str::FromStr;

use liangyi_records::ParseError;
use serde::Serialize;

/// The normal quantile of a two-sided 95% interval.
const Z_95: f64 = 1.959_964;
/// The share of the points that each result of a pair gives.
pub(super) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// The match score and pentanomial counts so far, from the first player's side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[doc(alias = "pentanomial")]
pub struct Standing {
    /// Games won.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost.
    pub losses: u32,
    /// The finished pairs, by the half points scored in them.
    pub pairs: [u32; 5],
    /// The games that each player forfeited.
    pub forfeits: [u32; 2],
}

/// A difference in strength, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Elo {
    /// The estimate.
    pub elo: f64,
    /// The interval's lower end.
    pub elo_low: f64,
    /// Its upper end.
    pub elo_high: f64,
}

impl Elo {
    /// The sum of independent differences, each times its weight.
    pub(crate) fn weighted_sum(terms: &[(f64, Self)]) -> Self {
        let elo = terms.iter().map(|(weight, term)| weight * term.elo).sum();
        let margins =
            terms.iter().map(|(weight, term)| weight * (term.elo_high - term.elo_low) / 2.0);
        let margin = margins.map(|margin| margin * margin).sum::<f64>().sqrt();
        Self { elo, elo_low: elo - margin, elo_high: elo + margin }
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [elo, low, high] =
            [self.elo, self.elo_low, self.elo_high].map(|value| value.round() as i64);
        write!(f, "{elo:+} [{low:+}, {high:+}]")
    }
}

/// A sweep has no finite rating; this bound is 1200 Elo.
pub(super) fn rateable(score: f64) -> f64 {
    score.clamp(0.001, 0.999)
}

fn elo_of(score: f64) -> f64 {
    let score = rateable(score);
    400.0 * (score / (1.0 - score)).log10()
}

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

impl Standing {
    pub(super) fn add_game(&mut self, half_points: usize, is_forfeit: bool) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
        self.forfeits[half_points / 2] += u32::from(is_forfeit);
    }

    pub(super) fn add_pair(&mut self, half_points: usize) {
        self.pairs[half_points] += 1;
    }

    /// The games played.
    pub fn games(&self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points.
    pub fn score(&self) -> f64 {
        if self.games() == 0 {
            0.5
        } else {
            (f64::from(self.wins) + f64::from(self.draws) / 2.0) / f64::from(self.games())
        }
    }

    /// The same games from the other player's side.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        self.pairs.reverse();
        self.forfeits.reverse();
        Self { wins: self.losses, losses: self.wins, ..self }
    }

    /// The first player's advantage.
    pub fn elo(&self) -> Elo {
        let margin = Z_95 * self.standard_error();
        Elo {
            elo: elo_of(self.score()),
            elo_low: elo_of(self.score() - margin),
            elo_high: elo_of(self.score() + margin),
        }
    }

    /// That of the share of the points.
    fn standard_error(&self) -> f64 {
        let mut counts = self.pairs.map(f64::from);
        // A few pairs understate the variance, and may show none, so half a pair is added at each end.
        (counts[0], counts[4]) = (counts[0] + 0.5, counts[4] + 0.5);
        let pairs: f64 = counts.iter().sum();
        let average = |of: &dyn Fn(f64) -> f64| {
            counts.iter().zip(PAIR_SCORES).map(|(count, score)| count * of(score)).sum::<f64>()
                / pairs
        };
        let mean = average(&|score| score);
        (average(&|score| (score - mean).powi(2)) / (pairs - 1.0).max(1.0)).sqrt()
    }
}

/// A test of whether the first player is `elo1` stronger rather than `elo0`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
    alpha: f64,
    beta: f64,
}

/// Which hypothesis a test has accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Decision {
    /// The difference is `elo0` or less.
    H0,
    /// It is `elo1` or more.
    H1,
}

impl Sprt {
    /// `alpha` is the chance of accepting H1 wrongly, and `beta` that of accepting H0 wrongly.
    pub fn new(elo0: f64, elo1: f64, alpha: f64, beta: f64) -> Result<Self, ParseError> {
        if !(-1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0) {
            return Err(ParseError::new(
                "the first Elo must be below the second, and both within 1000 of zero",
            ));
        }
        if ![alpha, beta].iter().all(|&chance| 0.0 < chance && chance < 0.5) {
            return Err(ParseError::new("the chances of error must lie between 0 and 0.5"));
        }
        Ok(Self { elo0, elo1, alpha, beta })
    }

    /// Wald's bounds on the log-likelihood ratio.
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// The log-likelihood ratio: each hypothesis gets the likeliest distribution that has its mean.
    pub fn llr(&self, standing: &Standing) -> f64 {
        // A trace of each result keeps every mean attainable.
        let counts = standing.pairs.map(|count| f64::from(count).max(1e-3));
        log_likelihood(counts, score_of(self.elo1)) - log_likelihood(counts, score_of(self.elo0))
    }

    /// The hypothesis to accept, once there is one.
    pub fn decide(&self, standing: &Standing) -> Option<Decision> {
        let (llr, (lower, upper)) = (self.llr(standing), self.bounds());
        (llr <= lower).then_some(Decision::H0).or((llr >= upper).then_some(Decision::H1))
    }
}

/// `ELO0,ELO1[,ALPHA,BETA]`
impl FromStr for Sprt {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let numbers = text.split(',').map(|number| number.trim().parse().ok());
        match numbers.collect::<Option<Vec<f64>>>().as_deref() {
            Some(&[elo0, elo1]) => Self::new(elo0, elo1, 0.05, 0.05),
            Some(&[elo0, elo1, alpha, beta]) => Self::new(elo0, elo1, alpha, beta),
            _ => Err(ParseError::new("expected two or four numbers, such as 0,10")),
        }
    }
}

/// The greatest log-likelihood, up to a constant, of any distribution with this `mean`. That
/// distribution is the observed one divided by `1 + λ(score - mean)`, for the λ found here.
fn log_likelihood(counts: [f64; 5], mean: f64) -> f64 {
    let sum = |term: &dyn Fn(f64) -> f64| {
        counts.iter().zip(PAIR_SCORES).map(|(count, score)| count * term(score - mean)).sum::<f64>()
    };
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..60 {
        let lambda = (low + high) / 2.0;
        *if sum(&|gap| gap / (1.0 + lambda * gap)) > 0.0 { &mut low } else { &mut high } = lambda;
    }
    -sum(&|gap| (1.0 + (low + high) / 2.0 * gap).ln())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn standing(pairs: [u32; 5]) -> Standing {
        let mut standing = Standing { pairs, ..Standing::default() };
        for (half_points, count) in pairs.into_iter().enumerate() {
            (0..count).for_each(|_| {
                [half_points / 2, half_points.div_ceil(2)]
                    .into_iter()
                    .for_each(|game| standing.add_game(game, false))
            });
        }
        standing
    }

    /// The expected values are SciPy's, with each likelihood maximised by a general optimiser.
    #[test]
    fn elo_and_the_likelihood_ratio_match_independent_values() {
        for (pairs, (elo0, elo1), expected, decision) in [
            ([5, 20, 50, 30, 10], (0.0, 10.0), [30.2883, -0.7836, 61.8524, 1.00825], None),
            (
                [100, 1200, 2500, 1100, 90],
                (0.0, 5.0),
                [-4.1778, -7.9537, -0.4028, -8.98163],
                Some(Decision::H0),
            ),
            (
                [12, 80, 240, 130, 38],
                (-5.0, 15.0),
                [35.5621, 21.9776, 49.2558, 12.47691],
                Some(Decision::H1),
            ),
        ] {
            let (standing, sprt) = (standing(pairs), Sprt::new(elo0, elo1, 0.05, 0.05).unwrap());
            let Elo { elo, elo_low, elo_high } = standing.elo();
            let found = [elo, elo_low, elo_high, sprt.llr(&standing)];
            assert!(
                found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-3),
                "{found:?}"
            );
            assert_eq!(sprt.decide(&standing), decision);
        }
        let (lower, upper) = Sprt::new(0.0, 5.0, 0.05, 0.1).unwrap().bounds();
        assert!((lower + 2.2513).abs() < 1e-3 && (upper - 2.8904).abs() < 1e-3);
    }

    /// Between equal players, over every way in which so many pairs can end.
    #[test]
    fn a_short_match_is_not_wrong_much_more_than_once_in_twenty() {
        fn wrong(pairs: [u32; 5], left: u32) -> f64 {
            if left == 0 {
                let Elo { elo_low, elo_high, .. } = standing(pairs).elo();
                return f64::from(elo_low > 0.0 || elo_high < 0.0);
            }
            let after = |(result, chance): (usize, f64)| {
                let mut pairs = pairs;
                pairs[result] += 1;
                chance * wrong(pairs, left - 1)
            };
            [0.1, 0.2, 0.4, 0.2, 0.1].into_iter().enumerate().map(after).sum()
        }
        for pairs in [3, 5, 7] {
            assert!(wrong([0; 5], pairs) < 0.06, "{pairs}");
        }
    }

    #[test]
    fn few_or_uniform_results_claim_no_certainty() {
        let sprt = Sprt::new(0.0, 10.0, 0.05, 0.05).unwrap();
        for pairs in [[0; 5], [0, 0, 0, 0, 3], [3, 0, 0, 0, 0], [0, 0, 9, 0, 0]] {
            let Elo { elo, elo_low, elo_high } = standing(pairs).elo();
            assert!(elo.is_finite() && elo_high - elo_low > 50.0, "{pairs:?}");
            assert_eq!(sprt.decide(&standing(pairs)), None);
        }
    }
}
