//! What goes to standard error: faults, and progress bars if it is a terminal.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};
use liangyi_engine::say;
use liangyi_engine::words::Words;

pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(total: usize) -> Self {
        Self::speaking(total, Words::default())
    }

    pub fn speaking(total: usize, words: Words) -> Self {
        let state = say!(words, "progress", done = "{pos}/{len}", time = "{eta}");
        let style = ProgressStyle::with_template(&format!("{{bar:30}} {state}  {{wide_msg}}"));
        Self(ProgressBar::new(total as u64).with_style(style.expect("the template is sound")))
    }

    /// For work with no known end.
    pub fn endless() -> Self {
        let style = ProgressStyle::with_template("{spinner} {elapsed_precise}  {wide_msg}");
        Self(ProgressBar::new_spinner().with_style(style.expect("the template is sound")))
    }

    pub fn show(&self, done: usize, total: usize, message: impl Into<String>) {
        if (done as u64) < self.0.position() {
            self.0.reset();
        }
        self.0.set_length(total as u64);
        self.0.set_position(done as u64);
        self.0.set_message(message.into());
    }

    /// Prints a line above the bar.
    pub fn print(&self, out: &mut impl Write, line: impl std::fmt::Display) -> io::Result<()> {
        self.0.suspend(|| writeln!(out, "{line}"))
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

/// Tells of a fault on standard error. It may quote a file, whose escapes must not reach the terminal.
pub fn complain(fault: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "liangyi: {}", fault.to_string().replace(char::is_control, " "));
}
