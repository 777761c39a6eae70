//! The transposition table (TT, or hash table), shared by all threads without a lock.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64, AtomicUsize};
use std::thread;

use thiserror::Error;

use crate::{Game, Move, Score, cpu, zobrist};

/// A slot's depth counts for this many plies less for each search since it was written.
const PLIES_PER_AGE: i32 = 6;
/// A bound replaces what is known of the same position unless it is this much shallower.
const SHALLOWER_PLIES: u8 = 4;

/// A smaller part of the table is cleared faster than a thread starts.
const BUCKETS_WORTH_A_THREAD: usize = 1 << 18;

/// Stored scores know little of the move limit, so they are not trusted this close to it.
pub(super) const NEAR_MOVE_LIMIT: i32 = 10;
/// With fewer plies than this to the move limit, a search may reach it.
const MOVE_LIMIT_IN_SIGHT: i32 = 50;

/// A position's key, altered when the move limit is in sight: a draw by the limit must not be found
/// again with more moves to go. Further from it, scores fade too little to be worth keeping apart.
#[inline(always)]
pub(super) fn key_of(position: &impl Game) -> u64 {
    match position.plies_to_move_limit() {
        MOVE_LIMIT_IN_SIGHT.. => position.key(),
        plies => position.key() ^ zobrist::countdown((plies / NEAR_MOVE_LIMIT) as u8),
    }
}

/// What a stored score says about the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// It is at least the stored one.
    Lower = 1,
    /// It is at most the stored one.
    Upper = 2,
    /// It is the stored one.
    Exact = 3,
}

/// What a search found out about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The best move. Keys can collide, so it may be illegal.
    pub best_move: Option<Move>,
    /// The score, with mates counted from this position.
    pub score: Score,
    /// What the score says.
    pub bound: Bound,
    /// The depth searched; 0 is quiescence.
    pub depth: u8,
    /// Whether the position has lain on a principal variation.
    pub(super) tt_pv: bool,
}

/// The table could not be allocated.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("there is not enough memory for a hash table of {megabytes} MB")]
pub struct OutOfMemory {
    megabytes: usize,
}

/// An [`Entry`] in one word, which no race between threads can tear. From the top: the key's low
/// 16 bits, score 16, depth 7, bound 2, `tt_pv` 1, age 3, move 19. No entry is 0, because no
/// bound is.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    /// The age wraps, and that is harmless: an old entry is the first to be replaced, so one that
    /// lasts until it looks new again lies in a bucket that has room to spare.
    const AGES: u8 = 8;

    #[inline(always)]
    fn new(key: u64, entry: Entry, age: u8) -> Self {
        let score = u64::from(entry.score.raw() as u16);
        let details = u64::from(entry.depth) << 6
            | (entry.bound as u64) << 4
            | u64::from(entry.tt_pv) << 3
            | u64::from(age);
        let best_move = u64::from(entry.best_move.map_or(0, Move::bits));
        Self(key << 48 | score << 32 | details << Move::BITS | best_move)
    }

    #[inline(always)]
    fn is_of(self, key: u64) -> bool {
        (self.0 >> 48) as u16 == key as u16
    }

    #[inline(always)]
    fn entry(self) -> Option<Entry> {
        let bound = match self.0 >> (Move::BITS + 4) & 3 {
            0 => return None,
            1 => Bound::Lower,
            2 => Bound::Upper,
            _ => Bound::Exact,
        };
        let score = Score::from_raw(i32::from((self.0 >> 32) as i16));
        let best_move = Some(Move::from_bits(self.0 as u32)).filter(|mv| mv.bits() != 0);
        let tt_pv = self.0 >> (Move::BITS + 3) & 1 == 1;
        Some(Entry { best_move, score, bound, depth: self.depth(), tt_pv })
    }

    #[inline(always)]
    fn depth(self) -> u8 {
        (self.0 as u32 >> (Move::BITS + 6)) as u8
    }

    #[inline(always)]
    fn searches_before(self, age: u8) -> u8 {
        age.wrapping_sub((self.0 >> Move::BITS) as u8) % Self::AGES
    }

    /// How sorry we would be to lose it.
    #[inline(always)]
    fn worth(self, age: u8) -> i32 {
        let worth = i32::from(self.depth()) - PLIES_PER_AGE * i32::from(self.searches_before(age));
        if self.0 == 0 { i32::MIN } else { worth }
    }
}

/// The slots that a key may use. They never straddle two cache lines.
#[derive(Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; 4]);

impl Bucket {
    #[inline(always)]
    fn slots(&self) -> impl Iterator<Item = (&AtomicU64, Packed)> {
        self.0.iter().map(|slot| (slot, Packed(slot.load(Relaxed))))
    }

    #[inline(always)]
    fn find(&self, key: u64) -> Option<(&AtomicU64, Packed)> {
        self.slots().find(|(_, packed)| packed.is_of(key))
    }

    #[inline(always)]
    fn least_valuable(&self, age: u8) -> &AtomicU64 {
        let worth = |slot: usize| (Packed(self.0[slot].load(Relaxed)).worth(age), slot);
        &self.0[worth(0).min(worth(1)).min(worth(2).min(worth(3))).1]
    }
}

/// Scores and best moves by position key.
pub struct TranspositionTable {
    buckets: Vec<Bucket>,
    age: AtomicU8,
}

impl TranspositionTable {
    /// An empty table. `make_room` is called once the memory is promised and before it is touched,
    /// so that an old table can be kept on failure and yet never be resident beside the new one.
    pub(super) fn new(megabytes: usize, make_room: impl FnOnce()) -> Result<Self, OutOfMemory> {
        let length = (megabytes.saturating_mul(1 << 20) / size_of::<Bucket>()).max(1);
        let mut buckets: Vec<Bucket> = Vec::new();
        buckets.try_reserve_exact(length).map_err(|_| OutOfMemory { megabytes })?;
        make_room();
        cpu::prefer_huge_pages(buckets.spare_capacity_mut());
        buckets.resize_with(length, Bucket::default);
        Ok(Self { buckets, age: AtomicU8::new(0) })
    }

    /// The smallest table.
    pub(super) fn tiny() -> Self {
        Self { buckets: vec![Bucket::default()], age: AtomicU8::new(0) }
    }

    /// Empties it, with the help of up to this many threads.
    pub(super) fn clear(&self, threads: usize) {
        let length = self.buckets.len().div_ceil(threads.max(1)).max(BUCKETS_WORTH_A_THREAD);
        let next = AtomicUsize::new(0);
        let work = || {
            while let Some(part) = self.buckets.chunks(length).nth(next.fetch_add(1, Relaxed)) {
                part.iter().flat_map(|bucket| &bucket.0).for_each(|slot| slot.store(0, Relaxed));
            }
        };
        thread::scope(|scope| {
            // A thread that cannot be started leaves its part to the others.
            (1..self.buckets.len().div_ceil(length))
                .for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
            work();
        });
        self.age.store(0, Relaxed);
    }

    pub(super) fn next_generation(&self) {
        self.age.store((self.age.load(Relaxed) + 1) % Packed::AGES, Relaxed);
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        // The key's high bits choose the bucket, and its low bits check the slot.
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        cpu::prefetch(self.bucket(key));
    }

    /// What is stored for a position.
    pub fn probe(&self, position: &impl Game) -> Option<Entry> {
        self.find(key_of(position)).or_else(|| self.find(position.key()))
    }

    #[inline(always)]
    pub(super) fn find(&self, key: u64) -> Option<Entry> {
        self.bucket(key).find(key)?.1.entry()
    }

    #[inline(always)]
    pub(super) fn store(&self, key: u64, mut entry: Entry) {
        let (bucket, age) = (self.bucket(key), self.age.load(Relaxed));
        let slot = match bucket.find(key) {
            Some((slot, old)) => {
                let is_deeper = old.depth() >= entry.depth + SHALLOWER_PLIES;
                if is_deeper && entry.bound != Bound::Exact && old.searches_before(age) == 0 {
                    return;
                }
                if let Some(old) = old.entry() {
                    entry.best_move = entry.best_move.or(old.best_move);
                    entry.tt_pv |= old.tt_pv;
                }
                slot
            }
            None => bucket.least_valuable(age),
        };
        slot.store(Packed::new(key, entry, age).0, Relaxed);
    }

    /// How many slots in a thousand the present search has written, by a sample that is no larger
    /// than its `nodes`: a larger one would slow the shortest searches.
    pub(super) fn permille_full(&self, nodes: u64) -> u32 {
        let (age, size) = (self.age.load(Relaxed), nodes.clamp(1, 1000) as usize);
        let sample = self.buckets.iter().flat_map(Bucket::slots).take(size);
        let written = sample.filter(|(_, slot)| slot.0 != 0 && slot.searches_before(age) == 0);
        (1000 * written.count() / size) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Square;

    fn entry(seed: u64) -> Entry {
        let square = |shift: u64| Square::from_index((seed >> shift) as u8 | 1);
        Entry {
            best_move: Some(Move::tagged(square(0), square(8), seed as u8 % 8)),
            score: Score::from_raw((seed % 64_001) as i32 - 32_000),
            bound: [Bound::Lower, Bound::Upper, Bound::Exact][seed as usize % 3],
            depth: (seed % 128) as u8,
            tt_pv: seed.is_multiple_of(5),
        }
    }

    fn keys() -> impl Iterator<Item = u64> {
        (1..200_000u64).map(|number| (number % 97).wrapping_mul(0x9E37_79B9_7F4A_7C15) + 1)
    }

    #[test]
    fn an_entry_comes_back_as_stored() {
        let table = TranspositionTable::new(1, || ()).unwrap();
        for key in keys().take(97) {
            assert_eq!(table.find(key), None);
            table.store(key, entry(key));
            assert_eq!(table.find(key), Some(entry(key)));
        }
    }

    #[test]
    fn racing_writers_never_mix_entries() {
        let table = TranspositionTable::tiny();
        std::thread::scope(|scope| {
            for offset in [0, 40] {
                let table = &table;
                scope.spawn(move || {
                    for (written, read) in keys().skip(offset + 1).zip(keys().skip(offset)) {
                        table.store(written, entry(written));
                        assert!(table.find(read).is_none_or(|found| found == entry(read)));
                    }
                });
            }
        });
    }

    #[test]
    fn an_impossible_size_is_refused_before_the_old_table_goes() {
        assert!(
            TranspositionTable::new(usize::MAX, || panic!("the old table was dropped")).is_err()
        );
    }
}
