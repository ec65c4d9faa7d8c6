//! The user's preferences, kept in step with the file that all windows share.

mod preferences;
mod store;

pub use preferences::{Appearance, Preferences};

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::jobs::{Activity, Jobs, Task, lock};
use crate::scene::Point;

/// The room that the interface needs, in its own points. It is never scaled up to leave less.
pub const LEAST_ROOM: Point = Point::new(640.0, 380.0);
const SCALE_STEP: f32 = 0.25;
const LEAST_SCALE: f32 = 0.75;
const MOST_SCALE: f32 = 3.0;

/// In a narrower window the list gives way to the board, unless the user asks for it there.
const ROOM_FOR_THE_LIST: f32 = 880.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    List,
    Side,
}

type Change = Box<dyn Fn(&mut Preferences) + Send>;

pub struct Settings {
    preferences: Preferences,
    window_size: Option<Point>,
    shows_list_though_narrow: bool,
    /// This window's changes that the file does not have yet.
    unstored: Vec<Change>,
    store: Store,
    storing: Task<Preferences>,
}

/// Changes on their way to the file, which they reach in order.
#[derive(Clone)]
struct Store {
    folder: Option<PathBuf>,
    changes: Arc<Mutex<Vec<Change>>>,
}

impl Store {
    fn write(&self, window: Option<String>) -> anyhow::Result<Preferences> {
        let Some(folder) = &self.folder else { anyhow::bail!("there is no folder for the settings") };
        let mut changes = lock(&self.changes);
        let stored = store::update(folder, window, |preferences| {
            for change in changes.iter() {
                change(preferences);
            }
        })?;
        changes.clear();
        Ok(stored)
    }
}

impl Settings {
    pub(super) fn load(folder: Option<PathBuf>) -> Self {
        Self {
            preferences: folder.as_deref().map(store::read).unwrap_or_default(),
            window_size: None,
            shows_list_though_narrow: false,
            unstored: Vec::new(),
            store: Store { folder, changes: Arc::default() },
            storing: Task::NotStarted,
        }
    }

    pub fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    /// Makes a change now, and again later to the stored preferences.
    pub(super) fn change(&mut self, change: impl Fn(&mut Preferences) + Send + 'static) {
        change(&mut self.preferences);
        self.unstored.push(Box::new(change));
    }

    /// Puts `path` at the top of the recent files.
    pub(super) fn remember(&mut self, path: &Path) {
        // A path that is not Unicode cannot be stored, and would stop the rest from being stored.
        if let Some(path) = std::path::absolute(path).ok().filter(|path| path.to_str().is_some()) {
            self.change(move |preferences| preferences.remember(path.clone()));
        }
    }

    pub(super) fn set_window_size(&mut self, size: Point) {
        self.window_size = Some(size);
    }

    fn is_narrow(&self) -> bool {
        self.window_size.is_some_and(|size| size.x / self.interface_scale() < ROOM_FOR_THE_LIST)
    }

    pub fn shows_panel(&self, panel: Panel) -> bool {
        match panel {
            Panel::List if self.is_narrow() => self.shows_list_though_narrow,
            Panel::List => self.preferences.shows_list,
            Panel::Side => self.preferences.shows_side_panel,
        }
    }

    pub(super) fn show_panel(&mut self, panel: Panel, is_shown: bool) {
        match panel {
            Panel::List if self.is_narrow() => self.shows_list_though_narrow = is_shown,
            Panel::List => self.change(move |preferences| preferences.shows_list = is_shown),
            Panel::Side => self.change(move |preferences| preferences.shows_side_panel = is_shown),
        }
    }

    /// The scale that was asked for, or the largest that the window has room for.
    pub fn interface_scale(&self) -> f32 {
        let asked = self.preferences.interface_scale;
        if asked.is_nan() { 1.0 } else { asked.max(LEAST_SCALE) }.min(self.largest_scale())
    }

    fn largest_scale(&self) -> f32 {
        let Some(size) = self.window_size else { return 1.0 };
        let fitting = (size.x / LEAST_ROOM.x).min(size.y / LEAST_ROOM.y);
        // A little slack, as a size in points is not exact.
        ((fitting / SCALE_STEP + 0.02).floor() * SCALE_STEP).clamp(LEAST_SCALE, MOST_SCALE)
    }

    pub(super) fn can_scale_up(&self) -> bool {
        self.interface_scale() < self.largest_scale()
    }

    pub(super) fn scale_interface(&mut self, steps: i8) {
        let scale = (self.interface_scale() + f32::from(steps) * SCALE_STEP).clamp(LEAST_SCALE, MOST_SCALE);
        self.change(move |preferences| preferences.interface_scale = scale);
    }

    pub(super) fn tick(&mut self, jobs: &Jobs) {
        // If they cannot be stored, they still hold for this window, and are tried again with the next change.
        if let Some(Ok(stored)) = self.storing.take()
            && self.unstored.is_empty()
        {
            self.preferences.recent = stored.recent;
        }
        if !self.unstored.is_empty() && !self.storing.is_running() {
            lock(&self.store.changes).append(&mut self.unstored);
            let store = self.store.clone();
            self.storing = jobs.start(Activity::StoringSettings, move |_| store.write(None));
        }
    }

    /// Stores what is left, with the `window`'s size and place, before the program ends.
    pub(super) fn finish(&mut self, window: Option<String>) {
        lock(&self.store.changes).append(&mut self.unstored);
        // There is no window left in which to report a failure.
        let _ = self.store.write(window);
    }
}
