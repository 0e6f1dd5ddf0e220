//! A progress bar on standard error, which appears only once the work has turned out to be long.

use std::fmt::Display;
use std::io::{IsTerminal, Write, stderr};
use std::time::{Duration, Instant};

const WIDTH: usize = 30;

pub struct ProgressBar {
    total: u64,
    /// A terminal has one line redrawn. A log or a pipe gets a new line now and then.
    is_terminal: bool,
    next_at: Instant,
    has_shown: bool,
}

impl ProgressBar {
    pub fn new(total: u64) -> Self {
        let next_at = Instant::now() + Duration::from_millis(500);
        Self { total: total.max(1), is_terminal: stderr().is_terminal(), next_at, has_shown: false }
    }

    pub fn show(&mut self, done: u64, note: impl Display) {
        let completes_shown_bar = self.has_shown && done >= self.total;
        if Instant::now() < self.next_at && !completes_shown_bar {
            return;
        }
        let percent = (done.min(self.total) * 100 / self.total) as usize;
        let bar = format!("[{:WIDTH$}] {percent:3}% {note}", "#".repeat(percent * WIDTH / 100));
        if self.is_terminal {
            write!(stderr(), "\r{bar}").ok();
            self.next_at = Instant::now() + Duration::from_millis(100);
        } else {
            writeln!(stderr(), "{bar}").ok();
            self.next_at = Instant::now() + Duration::from_secs(3);
        }
        self.has_shown = true;
    }
}

impl Drop for ProgressBar {
    fn drop(&mut self) {
        if self.has_shown && self.is_terminal {
            writeln!(stderr()).ok();
        }
    }
}
