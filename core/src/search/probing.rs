//! What a node takes from the transposition table, and leaves in it.

use super::move_picker;
use super::transposition::{self, NEAR_MOVE_LIMIT};
use super::window::Window;
use super::worker::Worker;
use super::{Bound, Depth, Entry, MAX_PLY, Observer, Technique};
use crate::{Evaluator, Game, Move, Score, Side, Square, zobrist};

impl<G: Game, E: Evaluator<G>, O: Observer<G>> Worker<'_, G, E, O> {
    /// Prefetches the entry that `mv` leads to, long before it is needed. The key is wrong for
    /// special moves and near the move limit, which costs only time.
    #[inline(always)]
    pub fn prefetch_after(&self, mv: Move) {
        let mailbox = self.position.mailbox();
        let key =
            |from: Square, at: Square| mailbox[from].map_or(0, |piece| zobrist::piece(piece, at));
        let pieces = key(mv.from(), mv.from()) ^ key(mv.from(), mv.to()) ^ key(mv.to(), mv.to());
        let key = self.position.key() ^ pieces ^ zobrist::turn(Side::Second);
        self.table.prefetch(key);
        self.evals.prefetch(key);
    }

    #[inline(always)]
    pub fn table_key(&self) -> u64 {
        if self.ignores_move_limit {
            self.position.key()
        } else {
            transposition::key_of(&self.position)
        }
    }

    /// The entry of this position, with its mates counted from the root.
    #[inline(always)]
    pub fn probe(&self) -> Option<Entry> {
        let entry = self.table.find(self.table_key())?;
        Some(Entry { score: entry.score.delayed(self.ply as i32), ..entry })
    }

    /// The entry's move, unless keys have collided and it is another position's.
    #[inline(always)]
    pub fn hash_move(&self, entry: Option<Entry>) -> Option<Move> {
        entry?.best_move.filter(|&mv| move_picker::is_legal(&self.position, mv))
    }

    /// The stored score, if it holds on this path too: a forfeit or the move limit may not.
    #[inline(always)]
    fn trusted(&self, entry: Option<Entry>) -> Option<Entry> {
        let near_limit =
            self.position.plies_to_move_limit() < NEAR_MOVE_LIMIT && !self.ignores_move_limit;
        entry.filter(|entry| {
            self.uses(Technique::HashCutoffs) && !entry.score.is_forfeit() && !near_limit
        })
    }

    /// The stored score, if it answers a search of this window and depth.
    #[inline(always)]
    pub fn tt_cutoff(&self, entry: Option<Entry>, window: Window, depth: Depth) -> Option<Score> {
        let entry = self.trusted(entry).filter(|entry| Depth::from(entry.depth) >= depth)?;
        (entry.bound == Bound::Exact || entry.bound == window.bound(entry.score))
            .then_some(entry.score)
    }

    /// The static evaluation, corrected by the stored score where that proves it wrong.
    #[inline(always)]
    pub fn refine(&self, eval: Score, entry: Option<Entry>) -> Score {
        match self.trusted(entry).filter(|entry| !entry.score.is_decisive()) {
            Some(Entry { bound: Bound::Lower, score, .. }) => eval.max(score),
            Some(Entry { bound: Bound::Upper, score, .. }) => eval.min(score),
            Some(Entry { bound: Bound::Exact, score, .. }) => score,
            None => eval,
        }
    }

    /// Stores the result of searching this position with `window`.
    #[inline(always)]
    pub fn store(&self, window: Window, depth: Depth, score: Score, best_move: Option<Move>) {
        let entry = Entry {
            best_move,
            score: score.delayed(-(self.ply as i32)),
            bound: window.bound(score),
            depth: depth.min(MAX_PLY as Depth) as u8,
            tt_pv: depth > 0 && window.beta - window.alpha > 1,
        };
        self.table.store(self.table_key(), entry);
    }
}
