//! Reading a file whole.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::ops::Deref;
use std::path::Path;
use std::time::SystemTime;

use crate::puzzle::MAX_FILE_BYTES;

/// A file's content, read or mapped.
pub type Bytes = Box<dyn Deref<Target = [u8]> + Sync>;

/// The content of the file at `path`, unless that is more than [`MAX_FILE_BYTES`].
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    read_all(&File::open(path)?)
}

/// Like [`read`], for a file that is open.
pub fn read_all(file: &File) -> io::Result<Vec<u8>> {
    let too_large =
        || io::Error::new(io::ErrorKind::FileTooLarge, "it is larger than 1 GiB, the most that Gridwalk reads");
    let length = file.metadata().map_or(0, |metadata| metadata.len());
    if length > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(length as usize + 1);
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// Like [`read_all`], but a large file is mapped, which for quick boards halves the time of a solve.
///
/// # Safety
///
/// No program may write the file or cut it short while the result is in use. Its bytes would
/// change under the reader, or the process would end with a bus error.
#[allow(unsafe_code)]
pub unsafe fn map(mut file: &File) -> io::Result<Bytes> {
    let is_large = file
        .metadata()
        .is_ok_and(|metadata| metadata.is_file() && (1 << 20..=MAX_FILE_BYTES).contains(&metadata.len()));
    if is_large && file.stream_position()? == 0 {
        // SAFETY: the caller vouches that the file stays as it is.
        if let Ok(map) = unsafe { memmap2::Mmap::map(file) } {
            return Ok(Box::new(map));
        }
    }
    Ok(Box::new(read_all(file)?))
}

/// What changes when another program writes a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Stamp {
    modified: Option<SystemTime>,
    length: u64,
}

impl Stamp {
    /// The stamp of the file at `path`; `None` if there is none.
    pub fn of(path: &Path) -> Option<Self> {
        path.metadata().ok().map(|metadata| Self { modified: metadata.modified().ok(), length: metadata.len() })
    }
}
