//! Runs the user's program once, within limits.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::advice;
use crate::solve::Monitor;

pub(super) const OUTPUT_CAP: usize = 1 << 20;
/// How long output may still come after the program has ended, from processes that it started.
const GRACE: Duration = Duration::from_millis(250);

/// A program and its arguments. It is started directly, with no shell.
#[derive(Clone, Debug)]
pub struct Program {
    pub path: OsString,
    pub arguments: Vec<OsString>,
    pub time_limit: Duration,
}

#[derive(Clone, Debug)]
pub struct Run {
    /// `None` if it was stopped at the time limit.
    pub status: Option<ExitStatus>,
    pub stdout: String,
    pub stderr: String,
    pub time: Duration,
    /// Whether it is known to have read its input. If not, it may still have opened that anew.
    pub(super) was_seen_reading: bool,
}

/// A process with all those that it starts.
struct Group(Mutex<Box<dyn ChildWrapper>>);

static RUNNING: Mutex<Vec<Weak<Group>>> = Mutex::new(Vec::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Stops every program under test, for when Gridwalk itself is about to end.
pub fn stop_all() {
    for group in lock(&RUNNING).iter().filter_map(Weak::upgrade) {
        let _ = lock(&group.0).start_kill();
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // Killing fails only if they have all ended by themselves.
        let mut child = lock(&self.0);
        if child.start_kill().is_ok() {
            let _ = child.wait();
        }
    }
}

impl Program {
    pub(super) fn run(&self, input: &[u8], monitor: &Monitor) -> Result<Run> {
        // A file, as judges give it. Writing to it cannot block, and its position shows that it was read.
        let mut stdin = tempfile::tempfile().context("cannot make a temporary file")?;
        stdin.write_all(input)?;
        stdin.rewind()?;
        let run = self.run_on(stdin.try_clone()?.into(), monitor)?;
        Ok(Run { was_seen_reading: stdin.stream_position()? > 0, ..run })
    }

    /// Whether `run` never looked at `input`. A program that opens `/dev/stdin` leaves a file's
    /// position as it was, so it is run again on a pipe, which any reading empties.
    pub(super) fn has_ignored(&self, input: &[u8], run: &Run, monitor: &Monitor) -> Result<bool> {
        if run.was_seen_reading {
            return Ok(false);
        }
        // Any pipe holds this much with nobody reading.
        let sent = &input[..input.len().min(512)];
        let (mut reader, mut writer) = io::pipe()?;
        writer.write_all(sent)?;
        drop(writer);
        let again = self.run_on(reader.try_clone()?.into(), monitor)?;
        // A program that maps its input cannot read a pipe, but then it behaves otherwise.
        let is_alike = again.status == run.status && (run.status.is_none() || again.stdout == run.stdout);
        Ok(is_alike && reader.read_to_end(&mut Vec::new())? == sent.len())
    }

    fn run_on(&self, stdin: Stdio, monitor: &Monitor) -> Result<Run> {
        let group = self.start(stdin)?;
        let began = Instant::now();
        let stdout = lock(&group.0).stdout().take().map(|pipe| Output::of(pipe, false));
        let stderr = lock(&group.0).stderr().take().map(|pipe| Output::of(pipe, true));
        let status = loop {
            monitor.check()?;
            let status = lock(&group.0).try_wait()?;
            if status.is_some() || began.elapsed() >= self.time_limit {
                break status;
            }
            // Often enough to time a short run, and seldom enough to cost a long one nothing.
            std::thread::sleep((began.elapsed() / 20).clamp(Duration::from_micros(100), Duration::from_millis(10)));
        };
        let time = began.elapsed();
        let deadline = Instant::now() + if status.is_some() { GRACE } else { Duration::ZERO };
        let [stdout, stderr] =
            [stdout, stderr].map(|output| output.map(|output| output.until(deadline)).unwrap_or_default());
        Ok(Run { status, stdout, stderr, time, was_seen_reading: false })
    }

    fn start(&self, stdin: Stdio) -> Result<Arc<Group>> {
        let mut command = Command::new(&self.path);
        command.args(&self.arguments).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            command.wrap(process_wrap::std::CreationFlags(CREATE_NO_WINDOW)).wrap(process_wrap::std::JobObject);
        }
        let mut running = lock(&RUNNING);
        let child = command.spawn().map_err(|error| anyhow!(advice::cannot_start(Path::new(&self.path), &error)))?;
        let group = Arc::new(Group(Mutex::new(child)));
        running.retain(|group| group.strong_count() > 0);
        running.push(Arc::downgrade(&group));
        Ok(group)
    }
}

/// What has come down a pipe, which a thread reads.
struct Output {
    bytes: Arc<Mutex<Vec<u8>>>,
    /// It is disconnected when the thread ends.
    ended: mpsc::Receiver<()>,
}

impl Output {
    /// Past the cap it drops the oldest bytes if it `keeps_the_end`. Otherwise it closes the pipe,
    /// which ends a program that prints without end.
    fn of(mut pipe: impl Read + Send + 'static, keeps_the_end: bool) -> Self {
        let (reading, ended) = mpsc::channel();
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let shared = Arc::clone(&bytes);
        std::thread::spawn(move || {
            let _reading = reading;
            let mut buffer = [0; 8192];
            while let Ok(length @ 1..) = pipe.read(&mut buffer) {
                let mut bytes = lock(&shared);
                bytes.extend(&buffer[..length]);
                match bytes.len() {
                    ..OUTPUT_CAP => {}
                    _ if keeps_the_end => _ = bytes.drain(..OUTPUT_CAP / 2),
                    _ => break,
                }
            }
        });
        Self { bytes, ended }
    }

    fn until(self, deadline: Instant) -> String {
        let _ = self.ended.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        String::from_utf8_lossy(&lock(&self.bytes)).into_owned()
    }
}
