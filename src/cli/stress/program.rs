//! Runs the user's program once, within limits.

use std::ffi::OsString;
use std::io::{Read, Seek, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result};
use wait_timeout::ChildExt;

pub(super) const OUTPUT_CAP: u64 = 1 << 20;

pub(super) struct Run {
    /// `None` if it was stopped at the time limit.
    pub(super) status: Option<ExitStatus>,
    pub(super) stdout: String,
    pub(super) stderr: String,
    pub(super) read_its_input: bool,
}

pub(super) fn run(program: &OsString, args: &[OsString], input: &str, time_limit: Duration) -> Result<Run> {
    // A file, not a pipe: writing to it cannot block, and its position shows whether it was read.
    let mut stdin = tempfile::tempfile().context("cannot make a temporary file")?;
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    let mut child = Command::new(program)
        .args(args)
        .stdin(stdin.try_clone()?)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .with_context(|| format!("cannot start {program:?} (a program in this folder is named like ./a.out)"))?;
    let stdout = child.stdout.take().map(|pipe| collect(pipe, false));
    let stderr = child.stderr.take().map(|pipe| collect(pipe, true));

    let status = child.wait_timeout(time_limit);
    if !matches!(status, Ok(Some(_))) {
        // Killing fails only if it has just ended by itself.
        let _ = child.kill();
        child.wait()?;
    }
    // A process that the program started may hold the pipes open for ever.
    let text = |chunks: Option<mpsc::Receiver<Vec<u8>>>| {
        let next = || chunks.as_ref()?.recv_timeout(Duration::from_millis(250)).ok();
        String::from_utf8_lossy(&std::iter::from_fn(next).flatten().collect::<Vec<u8>>()).into_owned()
    };
    Ok(Run {
        status: status?,
        stdout: text(stdout),
        stderr: text(stderr),
        read_its_input: stdin.stream_position()? > 0,
    })
}

/// Reads `pipe` up to the cap on a thread. What comes after is dropped if `drain` is set; otherwise
/// the pipe closes, which ends a program that prints without end.
fn collect(mut pipe: impl Read + Send + 'static, drain: bool) -> mpsc::Receiver<Vec<u8>> {
    let (sender, chunks) = mpsc::channel();
    std::thread::spawn(move || {
        let mut capped = (&mut pipe).take(OUTPUT_CAP);
        let mut buffer = [0; 8192];
        while let Ok(length @ 1..) = capped.read(&mut buffer) {
            let _ = sender.send(buffer[..length].to_vec());
        }
        drop(sender);
        if drain {
            let _ = std::io::copy(&mut pipe, &mut std::io::sink());
        }
    });
    chunks
}
