//! The choices that survive a restart.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::scene::Overlays;

const RECENT_FILES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Appearance {
    System,
    Light,
    Dark,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub appearance: Appearance,
    /// As asked for, which may be any number at all; see [`super::Settings::interface_scale`].
    pub(super) interface_scale: f32,
    pub solve_as_i_edit: bool,
    /// Whether the path box is used without the system's file dialog.
    pub types_paths: bool,
    pub overlays: Overlays,
    /// Whether Present shows an algorithm's code.
    pub presents_code: bool,
    pub(super) shows_list: bool,
    pub(super) shows_side_panel: bool,
    /// Where version 0.1 kept `overlays.moves`.
    #[serde(skip_serializing)]
    show_moves: bool,
    /// The name of the problem that text was last read as, where it fitted several.
    pub usual_problem: Option<String>,
    /// Newest first.
    pub recent: Vec<PathBuf>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            appearance: Appearance::System,
            interface_scale: 1.0,
            solve_as_i_edit: true,
            types_paths: false,
            overlays: Overlays::path_only(),
            presents_code: true,
            shows_list: true,
            shows_side_panel: true,
            show_moves: false,
            usual_problem: None,
            recent: Vec::new(),
        }
    }
}

impl Preferences {
    /// Text that cannot be read gives the defaults.
    pub(super) fn parse(text: &str) -> Self {
        let mut preferences: Self = ron::from_str(text).unwrap_or_default();
        preferences.overlays.moves |= std::mem::take(&mut preferences.show_moves);
        preferences.recent.truncate(RECENT_FILES);
        preferences
    }

    pub(super) fn remember(&mut self, path: PathBuf) {
        self.recent.retain(|other| *other != path);
        self.recent.insert(0, path);
        self.recent.truncate(RECENT_FILES);
    }
}
