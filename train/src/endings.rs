//! Random endings to start games from. Games from the opening seldom reach one that is still open.

use fastrand::Rng;
use liangyi_core::tablebase::homes;
use liangyi_core::{Board, Score, Side};
use liangyi_records::Playable;

/// The chance that a piece is still on the board lies between these, and is the same for a whole game...
const SURVIVAL: (f32, f32) = (0.06, 0.28);
/// ...but for the pieces that never leave home, which have so few squares and outlast the others.
const GUARD_SQUARES: usize = 9;
const GUARD_SURVIVAL: f32 = 0.55;
/// An ending that is evaluated as further from level than this teaches little.
const MOST_IMBALANCE: i32 = 1100;

/// Some of the opening position's pieces on random squares, in a game that is not over or in check.
pub(crate) fn random_ending<G: Playable>(
    random: &mut Rng,
    mut evaluate: impl FnMut(&G) -> Score,
) -> G {
    let level = Score::estimate(-MOST_IMBALANCE)..=Score::estimate(MOST_IMBALANCE);
    let is_fit = |position: &G| {
        !position.in_check() && position.verdict().is_none() && level.contains(&evaluate(position))
    };
    std::iter::repeat_with(|| scatter(random))
        .flatten()
        .find(is_fit)
        .expect("the search has no end")
}

fn scatter<G: Playable>(random: &mut Rng) -> Option<G> {
    let (start, survival) = (G::start(), SURVIVAL.0 + (SURVIVAL.1 - SURVIVAL.0) * random.f32());
    let mut position = start.clone();
    *position.board_mut() = Board::new([]);
    for (piece, square) in start.mailbox().pieces() {
        let mut homes = homes::<G>(piece);
        let chance = if homes.len() <= GUARD_SQUARES { GUARD_SURVIVAL } else { survival };
        if square == start.king_square(piece.side()) || random.f32() < chance {
            homes.retain(|&home| position.mailbox()[home].is_none());
            position.board_mut().put(piece, random.choice(homes)?);
        }
    }
    position
        .begin(Side::BOTH[random.usize(..2)], false)
        .then(|| G::from_fen(&position.fen()).ok())?
}
