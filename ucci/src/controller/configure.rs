//! Making the engine what its options say.

use std::ffi::OsStr;

use super::Controller;
use crate::{Options, logging};

impl Controller {
    /// Makes the hash table, which is put off so that the handshake never waits for it.
    pub(super) fn allocate(&mut self) {
        if self.work.is_none()
            && let Err(error) = self.memory.resize(self.options.hash_megabytes())
        {
            self.complain(error);
        }
    }

    pub(super) fn set_option(&mut self, name: &str, value: &OsStr) {
        let mut options = self.options.clone();
        // Even a refusal can change the options: a bad `EvalFile` unloads the one before it.
        if let Err(error) = options.set(name, value) {
            self.complain(error);
        }
        self.adopt(options);
    }

    pub fn adopt(&mut self, options: Options) {
        match self.adapt_to(&options) {
            Ok(()) => self.options = options,
            Err(reason) => self.complain(reason),
        }
    }

    /// Does what a change of the options calls for. On failure the change is not made.
    fn adapt_to(&mut self, new: &Options) -> Result<(), String> {
        let old = &self.options;
        if new.hash_megabytes() != old.hash_megabytes() {
            let keeping = |error| format!("{error}; keeping {} MB", old.hash_megabytes());
            self.memory.resize(new.hash_megabytes()).map_err(keeping)?;
        }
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
