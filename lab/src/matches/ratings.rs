//! Joint ratings: the Bradley-Terry model, in which a draw is half a win.

use fastrand::Rng;

use super::{Elo, Standing};
use crate::resampling::{RESAMPLES, middle_95};

/// Every pairing counts as having had this many more games, all drawn, so that a sweep has a rating.
const PRIOR_GAMES: f64 = 1.0;
const MOST_ITERATIONS: usize = 10_000;
const TOLERANCE: f64 = 1e-7;

/// The games between two players, from the side of the first.
pub(super) type Pairing = ([usize; 2], Standing);

/// The likeliest ratings, with a mean of 0. The intervals come from fitting them again and again to
/// scores that are varied by each pairing's own standard error (a parametric bootstrap).
pub(super) fn rate(players: usize, pairings: &[Pairing]) -> Vec<Elo> {
    let observed: Vec<f64> = pairings.iter().map(|(_, standing)| standing.score()).collect();
    let best = fit(vec![1.0; players], pairings, &observed);
    let mut random = Rng::with_seed(1);
    let mut vary = |(_, standing): &Pairing| {
        (standing.score() + standing.standard_error() * normal(&mut random)).clamp(0.0, 1.0)
    };
    let refit =
        |_| fit(best.clone(), pairings, &pairings.iter().map(&mut vary).collect::<Vec<f64>>());
    let fits: Vec<Vec<f64>> = (0..RESAMPLES).map(refit).collect();
    let elo = |strength: f64| 400.0 * strength.log10();
    let rating = |player: usize| {
        let [elo_low, elo_high] = middle_95(fits.iter().map(|fit| elo(fit[player])).collect());
        Elo { elo: elo(best[player]), elo_low, elo_high }
    };
    (0..players).map(rating).collect()
}

/// Zermelo's iteration. The strengths have a geometric mean of 1.
fn fit(mut strengths: Vec<f64>, pairings: &[Pairing], scores: &[f64]) -> Vec<f64> {
    for _ in 0..MOST_ITERATIONS {
        let mut change: f64 = 0.0;
        for player in 0..strengths.len() {
            let (mut gained, mut conceded) = (0.0, 0.0);
            for (&(pair, standing), &score) in pairings.iter().zip(scores) {
                let Some(seat) = pair.iter().position(|&it| it == player) else { continue };
                let games = f64::from(standing.games());
                let won = games * if seat == 0 { score } else { 1.0 - score } + PRIOR_GAMES / 2.0;
                let (own, other) = (strengths[player], strengths[pair[1 - seat]]);
                // Newman's form of the step, which converges much faster.
                gained += won * other / (own + other);
                conceded += (games + PRIOR_GAMES - won) / (own + other);
            }
            change = change.max((gained / conceded / strengths[player] - 1.0).abs());
            strengths[player] = gained / conceded;
        }
        let mean = (strengths.iter().map(|it| it.ln()).sum::<f64>() / strengths.len() as f64).exp();
        strengths.iter_mut().for_each(|strength| *strength /= mean);
        if change < TOLERANCE {
            break;
        }
    }
    strengths
}

/// A standard normal number, by Box and Muller.
fn normal(random: &mut Rng) -> f64 {
    (-2.0 * (1.0 - random.f64()).ln()).sqrt() * (std::f64::consts::TAU * random.f64()).cos()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decisive(wins: u32, losses: u32) -> Standing {
        Standing { wins, losses, pairs: [losses / 2, 0, 0, 0, wins / 2], ..Standing::default() }
    }

    /// The expected values are SciPy's, from maximising the same likelihood with BFGS.
    #[test]
    fn ratings_match_an_independent_fit() {
        let pairings =
            [([0, 1], decisive(30, 10)), ([0, 2], decisive(20, 0)), ([1, 2], decisive(16, 24))];
        for (rating, expected) in rate(3, &pairings).iter().zip([176.504, -93.725, -82.779]) {
            assert!((rating.elo - expected).abs() < 0.01, "{rating:?}");
        }
    }

    #[test]
    fn known_strengths_are_recovered_and_covered_about_19_times_in_20() {
        let (truth, mut random) = ([-120.0, 20.0, 100.0], Rng::with_seed(5));
        let (mut covered, mut error, trials) = (0, [0.0; 3], 100);
        for _ in 0..trials {
            let pairings = [[0, 1], [0, 2], [1, 2]].map(|[a, b]| {
                let score = 1.0 / (1.0 + 10f64.powf((truth[b] - truth[a]) / 400.0));
                let mut standing = Standing::default();
                for _ in 0..60 {
                    // Two coins for a game, so that draws are common.
                    let games = [(); 2].map(|()| (0..2).filter(|_| random.f64() < score).count());
                    games.iter().for_each(|&game| standing.add_game(game, false));
                    standing.add_pair(games[0] + games[1]);
                }
                ([a, b], standing)
            });
            for (player, rating) in rate(3, &pairings).into_iter().enumerate() {
                covered += u32::from((rating.elo_low..=rating.elo_high).contains(&truth[player]));
                error[player] += (rating.elo - truth[player]) / f64::from(trials);
            }
        }
        assert!((275..=296).contains(&covered), "{covered} of 300");
        assert!(error.iter().all(|bias| bias.abs() < 4.0), "{error:?}");
    }
}
