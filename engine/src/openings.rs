//! Random openings, for matches, self-play and OpenBench's `genfens`.

use fastrand::Rng;
use liangyi_core::{Game, Score};

/// From the opening position, this many random plies give variety without end.
pub const RANDOM_PLIES: usize = 8;
/// After this many tries the start itself must be lopsided, and any opening will do.
const TRIES: usize = 200;

/// A position some random `plies` after `start` that a `judge` finds no more than `imbalance`
/// hundredths of a pawn from level.
pub fn random_opening<G: Game>(
    start: &G,
    plies: usize,
    imbalance: i32,
    random: &mut Rng,
    mut judge: impl FnMut(&G) -> Option<Score>,
) -> G {
    let level = Score::estimate(-imbalance)..=Score::estimate(imbalance);
    let mut last = start.clone();
    for _ in 0..TRIES {
        let mut position = start.clone();
        for _ in 0..plies {
            random.choice(position.legal_moves()).map(|mv| position.make(mv));
        }
        match judge(&position) {
            Some(score) if level.contains(&score) => return position,
            Some(_) => last = position,
            None => {}
        }
    }
    last
}
