//! What one search leaves for the next.

use std::sync::Arc;

use super::history::History;
use super::{OutOfMemory, Table};

/// The hash table and each thread's move history. Clear it between games.
pub struct Memory {
    table: Arc<Table>,
    histories: Vec<Box<History>>,
    megabytes: usize,
}

impl Default for Memory {
    /// A memory with next to no hash table.
    fn default() -> Self {
        Self { table: Arc::new(Table::tiny()), histories: Vec::new(), megabytes: 0 }
    }
}

impl Memory {
    /// A memory with a hash table of this size.
    pub fn new(megabytes: usize) -> Result<Self, OutOfMemory> {
        let mut memory = Self::default();
        memory.resize(megabytes)?;
        Ok(memory)
    }

    /// The size of the hash table.
    pub fn megabytes(&self) -> usize {
        self.megabytes
    }

    /// Starts afresh with a table of another size. On failure, or at the same size, nothing changes.
    pub fn resize(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        if megabytes != self.megabytes {
            self.table = Arc::new(Table::new(megabytes, || *self = Self::default())?);
            self.megabytes = megabytes;
        }
        Ok(())
    }

    /// Forgets every search so far.
    pub fn clear(&mut self) {
        let was_used = !self.histories.is_empty();
        if was_used {
            self.table.clear();
            self.histories.clear();
        }
    }

    /// The hash table, which may be read while a search runs.
    pub fn table(&self) -> Arc<Table> {
        Arc::clone(&self.table)
    }

    /// The table, the leading thread's history and the helpers'.
    pub(super) fn start_search(
        &mut self,
        threads: usize,
    ) -> (&Table, &mut History, &mut [Box<History>]) {
        self.table.grow_older();
        self.histories.resize_with(threads.max(1), History::new);
        let (leader, helpers) = self.histories.split_at_mut(1);
        (&self.table, &mut leader[0], helpers)
    }
}
