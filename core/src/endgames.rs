//! Exact results that a game can look up.

/// What best play brings the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Outlook {
    Win,
    Draw,
    Loss,
}

/// Tables of the results of positions with few pieces.
pub trait Endgames<G>: Send + Sync {
    /// The result of the position, if the tables know it.
    fn outlook(&self, position: &G) -> Option<Outlook>;
}
