//! Mates by unbroken checks (连将杀).

use liangyi_core::{Move, Side};

use super::playout::Playout;

/// The most checks in a mate that is threatened...
pub(super) const THREATENED: u32 = 6;
/// ...and in one that answers a capture.
pub(super) const IN_RETURN: u32 = 3;

/// A search gives up after trying this many checks for each one that the mate may have.
const NODES_A_CHECK: u32 = 150;

/// The longest defence to the shortest mate that `side` can force with so many checks or fewer.
pub(super) fn by_checks(position: &Playout, side: Side, most_checks: u32) -> Option<Vec<Move>> {
    let mut nodes = NODES_A_CHECK * most_checks;
    (1..=most_checks).find_map(|checks| attack(position, side, checks, &mut nodes))
}

fn attack(position: &Playout, side: Side, checks: u32, nodes: &mut u32) -> Option<Vec<Move>> {
    position.moves_where(side, |mv| position.gives_check(mv)).into_iter().find_map(|check| {
        *nodes = nodes.checked_sub(1)?;
        let (position, mut longest) = (position.after(check), Vec::<Move>::new());
        for escape in position.moves_where(!side, |_| true) {
            let rest = (checks > 1)
                .then(|| attack(&position.after(escape), side, checks - 1, nodes))??;
            if rest.len() >= longest.len() {
                longest = [vec![escape], rest].concat();
            }
        }
        Some([vec![check], longest].concat())
    })
}
