//! How quiet moves have fared so far.

use super::experience::nudge;
use super::trail::{Trail, arrival, squares};
use crate::{Game, Move, Piece};

/// A move as the history knows it.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    /// The side, and both squares.
    route: u32,
    /// The piece, and the square that it goes to.
    arrival: u32,
}

impl Mark {
    #[inline(always)]
    pub fn new<G: Game>(position: &G, mv: Move) -> Self {
        let piece = position.mailbox()[mv.from()].map_or(0, Piece::index);
        let origin = position.side_to_move().index() * squares::<G>() + mv.from().place::<G>();
        let route = origin * squares::<G>() + mv.to().place::<G>();
        Self { route: route as u32, arrival: arrival::<G>(piece, mv.to()) as u32 }
    }

    /// Its place among the moves that follow an `earlier` arrival.
    #[inline(always)]
    fn after<G: Game>(self, earlier: u16) -> usize {
        usize::from(earlier) * Piece::COUNT * squares::<G>() + self.arrival as usize
    }
}

/// It is empty until it is [prepared](Self::prepare).
#[derive(Default)]
pub(super) struct History {
    by_route: Vec<i16>,
    /// By an earlier move, and then the move that follows it up or answers it.
    by_continuation: Vec<i16>,
}

impl History {
    /// No score is further from 0.
    pub const LIMIT: i32 = 16_384;

    /// Makes the tables fit a game, unless they do already.
    pub fn prepare<G: Game>(&mut self) {
        let routes = 2 * squares::<G>().pow(2);
        if self.by_route.len() != routes {
            self.by_route = vec![0; routes];
            self.by_continuation = vec![0; (Piece::COUNT * squares::<G>()).pow(2)];
        }
    }

    #[inline(always)]
    pub fn score<G: Game>(&self, mark: Mark, trail: &Trail) -> i32 {
        let own = i32::from(self.by_route[mark.route as usize]);
        let [last, earlier] = trail.arrivals;
        let last = i32::from(self.by_continuation[mark.after::<G>(last)]);
        let earlier = i32::from(self.by_continuation[mark.after::<G>(earlier)]);
        // Weighted in eighths, since the earlier move says less.
        (3 * (own + last) + 2 * earlier) >> 3
    }

    /// Rewards a move in itself and, if there is a `trail`, as a sequel to the last two.
    #[inline(always)]
    pub fn reward<G: Game>(&mut self, mark: Mark, trail: Option<&Trail>, bonus: i32) {
        nudge(&mut self.by_route[mark.route as usize], bonus, Self::LIMIT);
        for earlier in trail.map_or([0; 2], |trail| trail.arrivals) {
            if earlier != 0 {
                nudge(&mut self.by_continuation[mark.after::<G>(earlier)], bonus, Self::LIMIT);
            }
        }
    }
}
