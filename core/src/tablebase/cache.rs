//! The blocks that were unpacked lately, shared by all threads.

use std::sync::{Mutex, PoisonError};

use super::file::BLOCK;

/// A block may be in any of this many places, or two that took turns would keep evicting each other.
const WAYS: usize = 8;

/// Blocks with their keys, the latest first.
type Set = Vec<(u64, Box<[u16]>)>;

pub(super) struct Cache(Vec<Mutex<Set>>);

impl Cache {
    pub fn new(megabytes: usize) -> Self {
        let sets = (megabytes << 20) / (WAYS * BLOCK * size_of::<u16>());
        Self((0..sets.max(1)).map(|_| Mutex::default()).collect())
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
        let set = &self.0[((scrambled * self.0.len() as u64) >> 32) as usize];
        let mut set = set.lock().unwrap_or_else(PoisonError::into_inner);
        match set.iter().position(|entry| entry.0 == key) {
            Some(0) => {}
            Some(way) => set[..=way].rotate_right(1),
            None => {
                set.insert(0, (key, unpack()?.into()));
                set.truncate(WAYS);
            }
        }
        Some(set[0].1[place])
    }
}
