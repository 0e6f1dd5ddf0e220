//! A progress bar on standard error, which appears only once the work has turned out to be long.

use std::fmt::Display;
use std::io::{IsTerminal, Write, stderr};
use std::time::{Duration, Instant};

const WIDTH: usize = 30;

pub struct ProgressBar {
    total: u64,
    /// In a log or a pipe it is a line now and then.
    redraws: bool,
    next_at: Instant,
    has_shown: bool,
}

impl ProgressBar {
    pub fn new(total: u64) -> Self {
        let next_at = Instant::now() + Duration::from_millis(500);
        Self { total: total.max(1), redraws: stderr().is_terminal(), next_at, has_shown: false }
    }

    pub fn show(&mut self, done: u64, note: impl Display) {
        if Instant::now() < self.next_at && !(self.has_shown && done >= self.total) {
            return;
        }
        let percent = (done.min(self.total) * 100 / self.total) as usize;
        let bar = format!("[{:WIDTH$}] {percent:3}% {note}", "#".repeat(percent * WIDTH / 100));
        if self.redraws { write!(stderr(), "\r{bar}") } else { writeln!(stderr(), "{bar}") }.ok();
        self.next_at = Instant::now() + Duration::from_millis(if self.redraws { 100 } else { 3000 });
        self.has_shown = true;
    }
}

impl Drop for ProgressBar {
    fn drop(&mut self) {
        if self.has_shown && self.redraws {
            writeln!(stderr()).ok();
        }
    }
}
