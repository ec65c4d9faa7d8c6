//! Files on disk: reading within the size limit, writing without harm, and recovery copies.

mod access;
mod draft;
mod read;
#[cfg(feature = "gui")]
pub mod recovery;
mod stream;
mod target;
mod write;

pub use read::{Bytes, Stamp, map, read, read_all};
pub use target::is_same_file;
pub use write::{WriteError, add_to_folder, write, write_all};

/// The last part of `path`, as messages and titles show it.
pub fn file_name(path: &std::path::Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
