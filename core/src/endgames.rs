//! Exact results that a game can look up.

use std::cmp::Ordering;

/// Tables of the results of positions with few pieces.
pub trait Endgames<G>: Send + Sync {
    /// Whether the side to move wins (`Greater`), draws or loses, if the tables know.
    fn result(&self, position: &G) -> Option<Ordering>;
}
