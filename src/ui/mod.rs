//! Draws the editor and turns input into its methods. Only this module knows egui, eframe and rfd.

mod app;
mod canvas;
mod commands;
#[cfg(target_os = "linux")]
mod desktop_theme;
mod dialogs;
mod file_dialog;
mod focus;
mod keys;
mod launch;
mod panels;
mod style;
mod widgets;

pub use app::App;
pub use file_dialog::FileDialogs;
pub use launch::main;
