//! What a path stands for.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::stream::Stream;

const MOST_LINKS: usize = 40;

pub(super) enum Target {
    /// An ordinary file, which need not exist yet, with its symbolic links followed.
    File(PathBuf),
    /// Something that is written to, and never replaced.
    Stream(Stream),
}

impl Target {
    pub(super) fn of(path: &Path) -> io::Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::Stream(Stream::Stdout));
        }
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            if let Some(stream) = open_descriptor(&path) {
                return Ok(Self::Stream(stream));
            }
            match fs::read_link(&path) {
                Ok(next) => path = folder_of(&path).join(next),
                Err(_) if path.metadata().is_ok_and(|metadata| !metadata.is_file()) => {
                    return Ok(Self::Stream(Stream::Other(path)));
                }
                Err(_) => return Ok(Self::File(path)),
            }
        }
        Err(io::Error::other("its symbolic links form a loop"))
    }
}

/// `/dev/stderr` and its like name a file that the shell has opened, perhaps to append to it.
fn open_descriptor(path: &Path) -> Option<Stream> {
    let folder = folder_of(path).canonicalize().ok()?;
    let lists_descriptors = folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"));
    if !lists_descriptors {
        return None;
    }
    Some(match path.file_name()?.to_str() {
        Some("1") => Stream::Stdout,
        Some("2") => Stream::Stderr,
        _ => Stream::Other(path.to_owned()),
    })
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether both paths lead to one ordinary file, which need not exist yet. It opens neither, as
/// opening a named pipe would wait for its other end.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    Identity::of(a).is_some_and(|a| Some(a) == Identity::of(b))
}

#[derive(PartialEq)]
enum Identity {
    #[cfg(unix)]
    Inode {
        device: u64,
        number: u64,
    },
    FullPath(PathBuf),
}

impl Identity {
    fn of(path: &Path) -> Option<Self> {
        match path.metadata() {
            Ok(metadata) if !metadata.is_file() => None,
            #[cfg(unix)]
            Ok(metadata) => {
                use std::os::unix::fs::MetadataExt;
                Some(Self::Inode { device: metadata.dev(), number: metadata.ino() })
            }
            #[cfg(not(unix))]
            Ok(_) => path.canonicalize().ok().map(Self::FullPath),
            Err(_) => {
                let Ok(Target::File(path)) = Target::of(path) else { return None };
                Some(Self::FullPath(folder_of(&path).canonicalize().ok()?.join(path.file_name()?)))
            }
        }
    }
}
