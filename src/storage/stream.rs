//! Standard output, pipes and devices.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub(super) enum Stream {
    Stdout,
    Stderr,
    Other(PathBuf),
}

impl Stream {
    pub(super) fn is_standard(&self) -> bool {
        matches!(self, Self::Stdout | Self::Stderr)
    }

    pub(super) fn write(&self, bytes: &[u8]) -> io::Result<()> {
        let mut writer: Box<dyn Write> = match self {
            Self::Stdout => Box::new(io::stdout().lock()),
            Self::Stderr => Box::new(io::stderr().lock()),
            Self::Other(path) => Box::new(open(path)?),
        };
        match writer.write_all(bytes).and_then(|()| writer.flush()) {
            // A reader such as `head` has had all that it wants.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            outcome => outcome,
        }
    }
}

/// Opening a named pipe waits for a reader, so this gives up on one that never comes.
#[cfg(unix)]
fn open(path: &Path) -> io::Result<File> {
    use std::os::unix::fs::FileTypeExt;
    use std::time::{Duration, Instant};

    use rustix::fs::{Mode, OFlags};

    const PATIENCE: Duration = Duration::from_secs(5);
    let is_pipe = path.metadata()?.file_type().is_fifo();
    let flags = OFlags::WRONLY | OFlags::APPEND | OFlags::CLOEXEC;
    let began = Instant::now();
    loop {
        match rustix::fs::open(path, flags | OFlags::NONBLOCK, Mode::empty()) {
            Ok(descriptor) => {
                rustix::fs::fcntl_setfl(&descriptor, flags)?;
                return Ok(descriptor.into());
            }
            Err(rustix::io::Errno::NXIO) if is_pipe && began.elapsed() < PATIENCE => {
                std::thread::sleep(Duration::from_millis(10));
            }
            Err(rustix::io::Errno::NXIO) if is_pipe => {
                return Err(io::Error::other("it is a named pipe, and no program is reading it"));
            }
            Err(error) => return Err(error.into()),
        }
    }
}

#[cfg(not(unix))]
fn open(path: &Path) -> io::Result<File> {
    File::options().append(true).open(path)
}
