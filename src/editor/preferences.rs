use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::scene::Overlays;

const RECENT_FILES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Appearance {
    System,
    Light,
    Dark,
}

/// What survives a restart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub appearance: Appearance,
    interface_scale: f32,
    pub solve_as_i_edit: bool,
    pub overlays: Overlays,
    pub show_moves: bool,
    /// Newest first.
    pub recent: Vec<PathBuf>,
}

impl Default for Preferences {
    fn default() -> Self {
        let (appearance, overlays) = (Appearance::System, Overlays::path_only());
        Self {
            appearance,
            interface_scale: 1.0,
            solve_as_i_edit: true,
            overlays,
            show_moves: false,
            recent: Vec::new(),
        }
    }
}

impl Preferences {
    pub(super) fn remember(&mut self, path: &Path) {
        // A path that is not Unicode cannot be stored, and would stop the rest from being stored.
        if let Some(path) = std::path::absolute(path).ok().filter(|path| path.to_str().is_some()) {
            self.recent.retain(|other| *other != path);
            self.recent.insert(0, path);
            self.recent.truncate(RECENT_FILES);
        }
    }

    pub(super) fn scale_interface(&mut self, by: f32) {
        self.interface_scale = self.interface_scale() + by;
    }

    pub fn interface_scale(&self) -> f32 {
        self.interface_scale.clamp(0.75, 3.0)
    }
}
