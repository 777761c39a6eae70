//! Counting move paths, the standard check of a move generator.

use crate::search::Signals;
use crate::{Game, Move, MoveClass, MoveList, cpu};

/// The number of sequences of `depth` legal moves from `position`.
pub fn perft<G: Game>(position: &G, depth: u8) -> u64 {
    count(&mut position.clone(), depth, &Signals::default())
}

/// [`perft`], telling `divide` the count after each first move. If it is stopped by `signals`
/// meanwhile, the total means nothing.
pub fn perft_divided<G: Game>(
    position: &G,
    depth: u8,
    signals: &Signals,
    mut divide: impl FnMut(Move, u64),
) -> u64 {
    let Some(depth) = depth.checked_sub(1) else { return 1 };
    let (mut position, mut total) = (position.clone(), 0);
    for mv in position.legal_moves() {
        position.make(mv);
        let paths = count(&mut position, depth, signals);
        position.unmake();
        if signals.is_stopped() {
            break;
        }
        divide(mv, paths);
        total += paths;
    }
    total
}

fn count<G: Game>(position: &mut G, depth: u8, signals: &Signals) -> u64 {
    if depth == 0 || signals.is_stopped() {
        return 1;
    }
    cpu::tuned(
        #[inline(always)]
        || {
            let mut moves = MoveList::new();
            position.generate(MoveClass::All, |mv| moves.push(mv));
            let mut paths = 0;
            for &mv in &moves {
                position.make(mv);
                if depth == 2 {
                    // The last ply's moves are counted without being played.
                    position.generate(MoveClass::All, |_| paths += 1);
                } else {
                    paths += count(position, depth - 1, signals);
                }
                position.unmake();
            }
            paths
        },
    )
}
