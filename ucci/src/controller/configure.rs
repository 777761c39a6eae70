//! Making the engine what its options say.

use std::ffi::OsStr;
use std::time::Duration;

use liangyi_core::search::Memory;

use super::Controller;
use crate::event::Event;
use crate::{Options, logging};

impl Controller {
    /// Starts on the hash table, which is put off so that the handshake never waits for it.
    pub(super) fn allocate(&mut self) {
        if self.work.is_none() && self.hash_megabytes != self.options.hash_megabytes() {
            self.hash_megabytes = self.options.hash_megabytes();
            self.memory.resize(self.hash_megabytes);
        }
    }

    /// The memory at its proper size, unless that takes longer than the `patience`.
    pub(super) fn ready_memory(&mut self, patience: Option<Duration>) -> Option<&mut Memory> {
        self.allocate();
        let (memory, failure) = self.memory.wait(patience)?;
        if let Some(error) = failure.take() {
            let usual = Options::default().hash_megabytes();
            let kept = Some(memory.megabytes()).filter(|&kept| kept > 0).unwrap_or(usual);
            self.complain(format!("{error}; keeping {kept} MB"));
            self.set_option("Hash", kept.to_string().as_ref());
        }
        Some(&mut self.memory.wait(patience)?.0)
    }

    pub(super) fn set_option(&mut self, name: &str, value: &OsStr) {
        let mut options = self.options.clone();
        // Even a refusal can change the options: a bad `EvalFile` unloads the one before it.
        match options.set(name, value) {
            Ok(()) => self.events.extend(options.what_was_loaded(name).map(Event::Message)),
            Err(error) => self.complain(error),
        }
        self.adopt(options);
    }

    pub fn adopt(&mut self, options: Options) {
        let is_resized = options.hash_megabytes() != self.options.hash_megabytes();
        match self.adapt_to(&options) {
            Ok(()) => self.options = options,
            Err(reason) => self.complain(reason),
        }
        if is_resized {
            self.allocate();
        }
    }

    /// Does what a change of the options calls for. On failure the change is not made.
    fn adapt_to(&mut self, new: &Options) -> Result<(), String> {
        let old = &self.options;
        // Scores found under other rules or with other pruning would hide the change.
        if !new.searches_like(old) {
            self.memory.clear();
        }
        if new.interface.log_level != old.interface.log_level {
            logging::set_level(new.interface.log_level);
        }
        if new.interface.log_file != old.interface.log_file {
            match new.interface.log_file.as_os_str().is_empty() {
                true => logging::close(),
                false => {
                    logging::open(&new.interface.log_file).map_err(|error| error.to_string())?
                }
            }
        }
        Ok(())
    }
}
