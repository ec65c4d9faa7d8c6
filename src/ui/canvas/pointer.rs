use eframe::egui::{self, CursorIcon, Event, PointerButton, Pos2, Response, Ui, Vec2};

use crate::editor::{Button, Editor, Mode, Tool};
use crate::scene::Point;

/// How much one point of wheel travel zooms.
const WHEEL_ZOOM: f32 = 0.004;
/// The share of its distance past the edge by which a drag scrolls the board each frame.
const EDGE_SCROLL: f32 = 0.2;

#[derive(Default)]
pub(super) struct Pointer {
    is_panning: bool,
    /// A press that closes a menu must not also paint.
    was_covered: bool,
    /// How many presses in a row have reached a cell. A double click needs both of its own to.
    presses_on_cells: u32,
}

fn point(vector: Vec2) -> Point {
    Point::new(vector.x, vector.y)
}

impl Pointer {
    pub(super) fn handle(&mut self, ui: &Ui, response: &Response, editor: &mut Editor) {
        let rect = response.rect;
        let place = |at: Pos2| point(at - rect.min);
        let is_covered = editor.dialog.is_some() || egui::Popup::is_any_open(ui.ctx());
        let is_free = !std::mem::replace(&mut self.was_covered, is_covered) && !is_covered;

        // Raw events, in order: a slow frame can hold a whole drag.
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button, pressed: true, modifiers } => {
                    let is_ours = is_free && rect.contains(pos);
                    let cell = editor.camera.cell_at(place(pos)).filter(|_| is_ours && !modifiers.command);
                    self.presses_on_cells = cell.map_or(0, |_| self.presses_on_cells.saturating_add(1));
                    match (button, cell) {
                        (PointerButton::Primary, Some(cell)) => editor.press(cell, Button::Primary, modifiers.shift),
                        (PointerButton::Secondary, Some(cell)) => editor.press(cell, Button::Secondary, false),
                        _ => self.is_panning = is_ours,
                    }
                }
                Event::PointerButton { pressed: false, .. } => {
                    self.is_panning = false;
                    editor.release();
                }
                Event::PointerMoved(pos) => editor.drag_to(editor.camera.nearest_cell(place(rect.clamp(pos)))),
                _ => {}
            }
        }
        let hover = response.hover_pos().filter(|_| is_free);
        editor.hovered = hover.and_then(|at| editor.camera.cell_at(place(at)));
        if let Some(cell) = response.interact_pointer_pos().and_then(|at| editor.camera.cell_at(place(at)))
            && response.double_clicked()
            && self.presses_on_cells >= 2
        {
            editor.double_click(cell);
        }

        if self.is_panning && response.drag_delta() != Vec2::ZERO {
            editor.camera.pan(point(response.drag_delta()));
        }
        if let Some(at) = ui.ctx().pointer_latest_pos().filter(|&at| editor.is_dragging() && !rect.contains(at))
            && editor.camera.scroll(point((rect.clamp(at) - at) * EDGE_SCROLL))
        {
            editor.drag_to(editor.camera.nearest_cell(place(rect.clamp(at))));
            ui.ctx().request_repaint();
        }
        if let Some(at) = hover {
            zoom_and_scroll(ui, editor, place(at));
        }
        if self.is_panning {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        } else if editor.hovered.is_some() && editor.mode() == Mode::Edit && editor.tool != Tool::Select {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
    }
}

/// A wheel or a pinch zooms about the pointer. Two fingers on a touchpad, or Shift and the wheel, pan.
fn zoom_and_scroll(ui: &Ui, editor: &mut Editor, about: Point) {
    let (mut zoom, scroll) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta()));
    if ui.input(|input| input.scroll_source() == Some(egui::MouseWheelSource::Trackpad) || scroll.x != 0.0) {
        editor.camera.scroll(point(scroll));
    } else {
        zoom *= (scroll.y * WHEEL_ZOOM).exp();
    }
    if zoom != 1.0 {
        editor.camera.zoom_about(about, zoom);
    }
}
