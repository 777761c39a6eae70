//! What one search leaves for the next.

use std::sync::Arc;

use super::histories::Histories;
use super::{MAX_THREADS, OutOfMemory, TranspositionTable};

/// The transposition table and each thread's history tables and evaluation cache. Clear it between
/// games, and when the evaluator changes.
#[doc(alias("TT", "transposition table", "hash table"))]
pub struct Memory {
    table: Arc<TranspositionTable>,
    histories: Vec<Histories>,
    megabytes: usize,
}

impl Default for Memory {
    /// A memory with next to no hash table.
    fn default() -> Self {
        Self { table: Arc::new(TranspositionTable::tiny()), histories: Vec::new(), megabytes: 0 }
    }
}

impl Memory {
    /// A memory with a hash table of this size.
    pub fn new(megabytes: usize) -> Result<Self, OutOfMemory> {
        let mut memory = Self::default();
        memory.resize(megabytes)?;
        Ok(memory)
    }

    /// Starts afresh with a table of another size. On failure, or at the same size, nothing changes.
    pub fn resize(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        if megabytes != self.megabytes {
            self.table = Arc::new(TranspositionTable::new(megabytes, || *self = Self::default())?);
            self.megabytes = megabytes;
        }
        Ok(())
    }

    /// The size of the hash table; 0 for the default's.
    pub fn megabytes(&self) -> usize {
        self.megabytes
    }

    /// Forgets every search so far.
    pub fn clear(&mut self) {
        let was_used = !self.histories.is_empty();
        if was_used {
            self.table.clear(self.histories.len());
            self.histories.clear();
        }
    }

    /// The hash table, which may be read while a search runs.
    #[doc(hidden)]
    pub fn table(&self) -> Arc<TranspositionTable> {
        Arc::clone(&self.table)
    }

    /// The table, the main thread's histories and the helpers'.
    pub(super) fn start_search(
        &mut self,
        threads: usize,
    ) -> (&TranspositionTable, &mut Histories, &mut [Histories]) {
        self.table.next_generation();
        self.histories.resize_with(threads.clamp(1, MAX_THREADS), Histories::default);
        let (main, helpers) = self.histories.split_at_mut(1);
        (&self.table, &mut main[0], helpers)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_has_a_main_thread_even_if_no_threads_are_asked_for() {
        let helpers = |threads: usize| Memory::default().start_search(threads).2.len();
        assert_eq!([0, 1, 3].map(helpers), [0, 0, 2]);
    }
}
