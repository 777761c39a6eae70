//! Ctrl-C: the first asks the work to stop in good order, and the second ends the program.

use std::sync::LazyLock;

use liangyi_core::search::Signals;

const INTERRUPTED_STATUS: i32 = 130;

static SIGNALS: LazyLock<Signals> = LazyLock::new(Signals::default);

/// Takes over Ctrl-C, and gives the signals that it stops.
pub fn signals() -> anyhow::Result<&'static Signals> {
    ctrlc::set_handler(|| match SIGNALS.is_stopped() {
        true => std::process::exit(INTERRUPTED_STATUS),
        false => SIGNALS.stop(),
    })?;
    Ok(&SIGNALS)
}
