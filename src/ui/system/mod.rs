//! The desktop around the window.

mod clipboard;
#[cfg(target_os = "linux")]
pub(super) mod desktop_theme;
#[cfg(unix)]
pub(super) mod endings;
mod file_dialog;
pub(super) mod geometry;

pub(super) use clipboard::Clipboard;
pub use file_dialog::FileDialogs;
