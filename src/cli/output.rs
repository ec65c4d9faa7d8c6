//! Results, notes and progress bars.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

pub(super) fn print(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    Ok(stdout.write_all(bytes).and_then(|()| stdout.flush())?)
}

pub(super) fn note(message: &str) {
    let _ = writeln!(io::stderr(), "note: {message}");
}

pub(super) fn shows_progress() -> bool {
    io::stderr().is_terminal()
}

/// Runs `work`. On a terminal, a bar shows `progress` (0 to 1) and its message once that takes a while.
pub(super) fn with_progress<T>(progress: impl Fn() -> (f32, String) + Send, work: impl FnOnce() -> T) -> T {
    if !shows_progress() {
        return work();
    }
    let (working, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{bar:30} {elapsed} {msg}")
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar = ProgressBar::new(1000).with_style(style);
            while finished.recv_timeout(Duration::from_millis(250)) == Err(RecvTimeoutError::Timeout) {
                let (done, message) = progress();
                bar.set_message(message);
                bar.set_position((done * 1000.0) as u64);
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work()
    })
}
