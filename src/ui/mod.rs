//! Draws the editor, and turns input into its actions. Only this module knows egui, eframe and rfd.
//!
//! Widgets are handed `&Editor` and the frame's `Actions`. They read the one and add to the other.

mod app;
mod canvas;
mod commands;
mod dialogs;
mod focus;
mod icons;
mod keys;
mod launch;
mod long_text;
mod number_box;
mod pacer;
mod panels;
mod present;
mod rules;
mod style;
mod switch;
mod system;
mod widgets;

pub use app::App;
pub use launch::main;
pub use system::FileDialogs;

type Actions = Vec<crate::editor::Action>;
