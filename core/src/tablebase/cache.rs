//! The blocks that were unpacked lately, shared by all threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use super::file::BLOCK;

/// A block may be in any of at least this many places, or two that took turns would keep evicting
/// each other.
const WAYS: usize = 8;

/// Blocks with their keys, the latest first.
type Set = Vec<(u64, Box<[u16]>)>;

pub(super) struct Cache {
    sets: Vec<Mutex<Set>>,
    /// The most blocks in a set.
    ways: AtomicUsize,
}

fn blocks_in(megabytes: usize) -> usize {
    (megabytes << 20) / (BLOCK * size_of::<u16>())
}

impl Cache {
    pub fn new(megabytes: usize) -> Self {
        let sets = (0..(blocks_in(megabytes) / WAYS).max(1)).map(|_| Mutex::default()).collect();
        Self { sets, ways: AtomicUsize::new(WAYS) }
    }

    pub fn grow_to(&self, megabytes: usize) {
        self.ways.fetch_max(blocks_in(megabytes) / self.sets.len(), Ordering::Relaxed);
    }

    /// The symbol at `place` in the block with this `key`, which is unpacked if it has to be.
    #[inline]
    pub fn symbol(
        &self,
        key: u64,
        place: usize,
        unpack: impl FnOnce() -> Option<Vec<u16>>,
    ) -> Option<u16> {
        let scrambled = key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        let set = &self.sets[((scrambled * self.sets.len() as u64) >> 32) as usize];
        let mut set = set.lock().unwrap_or_else(PoisonError::into_inner);
        match set.iter().position(|entry| entry.0 == key) {
            Some(0) => {}
            Some(way) => set[..=way].rotate_right(1),
            None => {
                set.insert(0, (key, unpack()?.into()));
                set.truncate(self.ways.load(Ordering::Relaxed));
            }
        }
        Some(set[0].1[place])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grown_cache_keeps_the_blocks_that_a_small_one_unpacks_again() {
        let cache = Cache::new(1);
        let unpacked_in_a_pass = || {
            let mut unpacked = 0;
            for key in 0..200 {
                let unpack = || {
                    unpacked += 1;
                    Some(vec![key])
                };
                assert_eq!(cache.symbol(key.into(), 0, unpack), Some(key));
            }
            unpacked
        };
        assert_eq!([unpacked_in_a_pass(), unpacked_in_a_pass()], [200, 200]);
        cache.grow_to(16);
        unpacked_in_a_pass();
        assert_eq!(unpacked_in_a_pass(), 0);
    }
}
