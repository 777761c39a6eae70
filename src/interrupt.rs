//! Ctrl-C: the first asks the work to stop in good order, and the second ends the program.

use std::sync::atomic::{AtomicBool, Ordering};

const INTERRUPTED_STATUS: i32 = 130;

static STOP: AtomicBool = AtomicBool::new(false);

/// Takes over Ctrl-C, and gives the flag that it sets.
pub fn flag() -> anyhow::Result<&'static AtomicBool> {
    ctrlc::set_handler(|| {
        if STOP.swap(true, Ordering::Relaxed) {
            std::process::exit(INTERRUPTED_STATUS);
        }
    })?;
    Ok(&STOP)
}
