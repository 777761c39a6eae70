//! The promises of [`Game`] and [`Notation`], as checks that any game must pass.

use std::collections::HashSet;
use std::fmt::Debug;

use fastrand::Rng;

use crate::{Change, Coordinates, Game, Move, MoveClass, Notation, Piece, Square};

/// The longest random game.
const MAX_PLIES: usize = 160;

/// Shows `visit` every position of random games from `start`, the same ones for the same `seed`.
#[doc(hidden)]
pub fn wander<G: Game>(start: &G, games: usize, seed: u64, mut visit: impl FnMut(&G)) {
    let mut random = Rng::with_seed(seed);
    for _ in 0..games {
        let mut position = start.clone();
        for _ in 0..MAX_PLIES {
            visit(&position);
            let Some(mv) = random.choice(position.legal_moves()) else { break };
            position.make(mv);
        }
    }
}

/// Checks every promise along `games` random games from each of the `fens`.
///
/// # Panics
/// At the first promise that is broken, naming the position.
pub fn check<G: Notation + PartialEq + Debug>(fens: &[&str], games: usize) {
    assert!(G::FILES <= 9, "FEN has one digit for a gap");
    for (fen, seed) in fens.iter().zip(0..) {
        let start = G::from_fen(fen).unwrap_or_else(|error| panic!("{fen}: {error}"));
        let mut seen = HashSet::<Move>::new();
        wander(&start, games, seed, |position| {
            seen.extend(position.legal_moves());
            check_fen(position);
            check_generation(position, &seen);
            check_pass(position);
            position.legal_moves().into_iter().for_each(|mv| check_move(position, mv));
        });
    }
}

/// A FEN gives back the position, so all that was kept up to date equals what is worked out afresh.
fn check_fen<G: Notation>(position: &G) {
    let fen = position.fen();
    let fresh = G::from_fen(&fen).unwrap_or_else(|error| panic!("{fen} is refused: {error}"));
    assert_eq!(fresh.fen(), fen);
    assert_eq!(fresh.mailbox(), position.mailbox(), "the pieces of {fen}");
    assert_eq!(fresh.key(), position.key(), "the key of {fen}");
    assert_eq!(fresh.in_check(), position.in_check(), "check in {fen}");
    assert_eq!(fresh.legal_moves(), position.legal_moves(), "the moves of {fen}");
}

/// The classes share out the legal moves, and no move of another position passes for one.
fn check_generation<G: Notation>(position: &G, strangers: &HashSet<Move>) {
    let (fen, legal) = (position.fen(), position.legal_moves());
    let mut unclaimed: HashSet<Move> = legal.iter().copied().collect();
    assert_eq!(unclaimed.len(), legal.len(), "a move comes twice in {fen}");
    for class in [MoveClass::Noisy, MoveClass::Quiet] {
        position.generate(class, |mv| {
            assert!(unclaimed.remove(&mv), "{mv:?} in {fen} is illegal, or of both classes");
            assert_eq!(
                position.gain(mv) > 0,
                class == MoveClass::Noisy,
                "the gain of {mv:?} in {fen}"
            );
        });
    }
    assert!(unclaimed.is_empty(), "{unclaimed:?} in {fen} are of no class");
    let retagged =
        legal.iter().flat_map(|mv| (0..8).map(|tag| Move::tagged(mv.from(), mv.to(), tag)));
    for mv in strangers.iter().copied().chain(retagged) {
        assert_eq!(position.is_legal(mv), legal.contains(&mv), "the legality of {mv:?} in {fen}");
    }
}

fn check_pass<G: Notation + PartialEq + Debug>(position: &G) {
    if position.in_check() {
        return;
    }
    let mut after = position.clone();
    after.pass();
    check_fen(&after);
    assert_eq!(after.side_to_move(), !position.side_to_move());
    assert_eq!(after.plies_to_move_limit(), position.plies_to_move_limit());
    after.pass();
    assert_eq!(after.repetition(usize::MAX), None, "passes repeat {}", position.fen());
    after.unmake();
    after.unmake();
    assert_eq!(&after, position);
}

fn check_move<G: Notation + PartialEq + Debug>(position: &G, mv: Move) {
    let place = || format!("{mv:?} in {}", position.fen());
    let mut after = position.clone();
    let change = after.make(mv);
    assert_eq!(position.gives_check(mv), after.in_check(), "check by {}", place());
    assert_ne!(after.key(), position.key(), "the key after {}", place());
    assert_eq!(
        apply(position, &change),
        after.mailbox().pieces().collect(),
        "the change by {}",
        place()
    );
    assert!(
        !position.exchange_reaches(mv, position.gain(mv) + 1),
        "the exchange after {}",
        place()
    );
    after.unmake();
    assert_eq!(&after, position, "taking back {}", place());

    for other in [false, true] {
        let style = Coordinates { ranks_from_one: other, king_takes_rook: other };
        assert_eq!(
            position.parse_move(&position.write_move(mv, style), style),
            Ok(mv),
            "the text of {}",
            place()
        );
    }
}

fn apply<G: Game>(position: &G, change: &Change) -> HashSet<(Piece, Square)> {
    let kept = position.mailbox().pieces().filter(|&entry| !change.lifted.contains(&Some(entry)));
    kept.chain(change.placed.into_iter().flatten()).collect()
}
