//! SQLite is written in C, so WebAssembly goes without the books that are its databases.

use std::path::Path;

use super::{BookFault, BookMove};

pub(super) enum Database {}

impl Database {
    pub fn open(_: &Path) -> Result<Self, BookFault> {
        Err(BookFault::Database("this build of Liangyi has no SQLite".into()))
    }

    pub fn probe<G>(&self, _: &G) -> Result<Vec<BookMove>, BookFault> {
        match *self {}
    }
}
