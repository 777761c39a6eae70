//! Joint ratings: the Bradley-Terry model, in which a draw is half a win.

use fastrand::Rng;

use super::statistics::{PAIR_SCORES, rateable};
use super::{Elo, Standing};
use crate::resampling::{RESAMPLES, middle_95};

/// Every pairing counts as having had this many more games, all drawn, so that a sweep has a rating.
const PRIOR_GAMES: f64 = 1.0;
const MOST_ITERATIONS: usize = 10_000;
const TOLERANCE: f64 = 1e-7;

/// The games between two players, from the side of the first.
pub(super) type Pairing = ([usize; 2], Standing);

/// The likeliest ratings, with a mean of 0. The intervals come from fitting them again and again to
/// scores that the pairings might truly have.
pub(super) fn rate(players: usize, pairings: &[Pairing]) -> Vec<Elo> {
    let observed: Vec<f64> = pairings.iter().map(|(_, it)| score_with_prior(it)).collect();
    let best = fit(vec![1.0; players], pairings, &observed);
    let mut random = Rng::with_seed(1);
    let mut vary = |(_, standing): &Pairing| plausible_score(standing, &mut random);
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

fn score_with_prior(standing: &Standing) -> f64 {
    let games = f64::from(standing.games());
    rateable((games * standing.score() + PRIOR_GAMES / 2.0) / (games + PRIOR_GAMES))
}

/// The score with each pair of games weighted at random (the Bayesian bootstrap). One more pair, lost
/// or won by the toss of a coin, lets a sweep stand for any large difference (a mid-p interval).
fn plausible_score(standing: &Standing, random: &mut Rng) -> f64 {
    let mut counts = standing.pairs;
    counts[if random.bool() { 0 } else { 4 }] += 1;
    let mut exponential = |_| -(1.0 - random.f64()).ln();
    let weights: [f64; 5] = counts.map(|count| (0..count).map(&mut exponential).sum());
    let points: f64 = weights.iter().zip(PAIR_SCORES).map(|(weight, score)| weight * score).sum();
    rateable(points / weights.iter().sum::<f64>())
}

/// Zermelo's iteration. The strengths have a geometric mean of 1.
fn fit(mut strengths: Vec<f64>, pairings: &[Pairing], scores: &[f64]) -> Vec<f64> {
    for _ in 0..MOST_ITERATIONS {
        let mut change: f64 = 0.0;
        for player in 0..strengths.len() {
            let (mut gained, mut conceded) = (0.0, 0.0);
            for (&(pair, standing), &score) in pairings.iter().zip(scores) {
                let Some(seat) = pair.iter().position(|&it| it == player) else { continue };
                let games = f64::from(standing.games()) + PRIOR_GAMES;
                let won = games * if seat == 0 { score } else { 1.0 - score };
                let (own, other) = (strengths[player], strengths[pair[1 - seat]]);
                // Newman's form of the step, which converges much faster.
                gained += won * other / (own + other);
                conceded += (games - won) / (own + other);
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

    /// The mid-p interval of 0 in 5 runs from 0 to 1 - 0.05^(1/5). That is from the cap of -1200 Elo to
    /// -34, of which each player has half. Resampling leaves a standard error of 7 in the upper end.
    #[test]
    fn the_interval_of_a_sweep_matches_the_exact_one() {
        let rating = rate(2, &[([0, 1], decisive(0, 10))])[0];
        assert!((rating.elo_low + 600.0).abs() < 1.0, "{rating}");
        assert!((rating.elo_high + 17.0).abs() < 20.0, "{rating}");
    }

    /// The ratings from each of 100 simulated round robins of so many pairs of games.
    fn simulated(truth: [f64; 3], pairs: u32) -> Vec<Vec<Elo>> {
        let mut random = Rng::with_seed(5);
        let round_robin = |_| {
            let pairings = [[0, 1], [0, 2], [1, 2]].map(|[a, b]| {
                let score = 1.0 / (1.0 + 10f64.powf((truth[b] - truth[a]) / 400.0));
                let mut standing = Standing::default();
                for _ in 0..pairs {
                    // Two coins for a game, so that draws are common.
                    let games = [(); 2].map(|()| (0..2).filter(|_| random.f64() < score).count());
                    games.iter().for_each(|&game| standing.add_game(game, false));
                    standing.add_pair(games[0] + games[1]);
                }
                ([a, b], standing)
            });
            rate(3, &pairings)
        };
        (0..100).map(round_robin).collect()
    }

    fn covered(truth: [f64; 3], trials: &[Vec<Elo>]) -> usize {
        let ratings = trials.iter().flat_map(|ratings| ratings.iter().zip(truth));
        ratings.filter(|(rating, truth)| (rating.elo_low..=rating.elo_high).contains(truth)).count()
    }

    #[test]
    fn known_strengths_are_recovered_and_covered_about_19_times_in_20() {
        let truth = [-120.0, 20.0, 100.0];
        let trials = simulated(truth, 60);
        let covered = covered(truth, &trials);
        assert!((275..=296).contains(&covered), "{covered} of 300");
        for (player, truth) in truth.into_iter().enumerate() {
            let mean = trials.iter().map(|ratings| ratings[player].elo).sum::<f64>() / 100.0;
            assert!((mean - truth).abs() < 4.0, "{mean} for {truth}");
        }
    }

    #[test]
    fn the_intervals_hold_when_a_player_loses_nearly_every_game() {
        let truth = [-500.0, 200.0, 300.0];
        let covered = covered(truth, &simulated(truth, 5));
        assert!(covered >= 275, "{covered} of 300");
    }
}
