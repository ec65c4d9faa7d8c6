//! The window's size and place, from one start to the next.
//!
//! eframe restores them from the settings file. It would store them divided by the interface's
//! scale, so that the window shrank at each start, so they are stored here instead.

use std::sync::Arc;

use eframe::egui::{Vec2, ViewportBuilder, vec2};
use egui_winit::{WindowGeometry, WindowSettings};
use winit::window::Window;

const USUAL_SIZE: Vec2 = vec2(1280.0, 800.0);
const LEAST_SIZE: Vec2 = vec2(640.0, 480.0);

pub(in crate::ui) fn first_window() -> ViewportBuilder {
    ViewportBuilder::default().with_inner_size(USUAL_SIZE).with_min_inner_size(LEAST_SIZE)
}

/// Mends a restored size or place that is of no use.
pub(in crate::ui) fn usable(mut window: ViewportBuilder) -> ViewportBuilder {
    // A little slack, as a size in points is not exact.
    if !window.inner_size.is_some_and(|size| size.x + 2.0 >= LEAST_SIZE.x && size.y + 2.0 >= LEAST_SIZE.y) {
        window.inner_size = Some(USUAL_SIZE);
    }
    window.position = window.position.filter(|position| position.to_vec2().length() < 30_000.0);
    window
}

pub(in crate::ui) struct Geometry {
    window: Arc<Window>,
    /// What to go back to, if the window is maximised at the end.
    at_start: WindowGeometry,
}

impl Geometry {
    pub(in crate::ui) fn of(window: &Arc<Window>, storage: Option<&dyn eframe::Storage>) -> Self {
        let stored: Option<WindowSettings> = storage.and_then(|storage| eframe::get_value(storage, "window"));
        let now = WindowSettings::from_window(1.0, window, stored.map(|stored| stored.normal_geometry()));
        Self { window: Arc::clone(window), at_start: now.normal_geometry() }
    }

    /// The text for the settings file.
    pub(in crate::ui) fn to_store(&self) -> Option<String> {
        ron::to_string(&WindowSettings::from_window(1.0, &self.window, Some(self.at_start))).ok()
    }
}
