//! The probing crate takes C's `char` to be signed and maps files, so some targets go without it.

use liangyi_core::Move;

use super::{RootMove, TableError, Wdl};
use crate::Chess;

pub(super) enum Prober {}

impl Prober {
    pub fn open(_: &str) -> Result<Self, TableError> {
        Err(TableError::Unsupported)
    }

    pub fn wdl(&self, _: &Chess) -> Option<Wdl> {
        match *self {}
    }

    pub fn root_moves(&self, _: &Chess, _: &[Move]) -> Option<Vec<RootMove>> {
        match *self {}
    }
}
