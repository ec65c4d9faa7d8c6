//! Turns the pointer and the wheel over the canvas into actions.

use eframe::egui::{self, CursorIcon, Event, PointerButton, Pos2, Response, Ui, Vec2};

use crate::editor::input::{self, Button, Camera, CameraMove, Tool};
use crate::editor::modes::Mode;
use crate::editor::{Action, Editor};
use crate::scene::Point;
use crate::ui::Actions;

/// How much one point of wheel travel zooms.
const WHEEL_ZOOM: f32 = 0.004;
/// The share of its distance past the edge by which a drag scrolls the board each frame.
const EDGE_SCROLL: f32 = 0.2;

#[derive(Clone, Copy, Default, PartialEq)]
enum Drag {
    #[default]
    None,
    OverCells,
    Panning,
}

#[derive(Default)]
pub(super) struct Pointer {
    drag: Drag,
    /// A press that closes a menu must not also paint.
    was_covered: bool,
    /// How many presses in a row have reached a cell. A double click needs both of its own to.
    presses_on_cells: u32,
    /// Whether the last scrolling came from two fingers on a touchpad.
    scrolls_by_touch: bool,
}

fn point(vector: Vec2) -> Point {
    Point::new(vector.x, vector.y)
}

impl Pointer {
    pub(super) fn handle(
        &mut self,
        ui: &Ui,
        response: &Response,
        editor: &Editor,
        camera: &Camera,
        actions: &mut Actions,
    ) {
        let rect = response.rect;
        let place = |at: Pos2| point(at - rect.min);
        let is_covered = super::is_covered(ui, editor);
        let is_free = !std::mem::replace(&mut self.was_covered, is_covered) && !is_covered;
        let drag_to = |at| Action::Pointer(input::Pointer::DragTo(camera.nearest_cell(place(rect.clamp(at)))));

        // Raw events, in order: one frame can hold many moves.
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button, pressed: true, modifiers } => {
                    let is_on_top = ui.ctx().layer_id_at(pos).is_none_or(|layer| layer == ui.layer_id());
                    let is_ours = is_free && is_on_top && rect.contains(pos);
                    let cell = camera.cell_at(place(pos)).filter(|_| is_ours && !modifiers.command);
                    self.presses_on_cells = cell.map_or(0, |_| self.presses_on_cells.saturating_add(1));
                    let button = match button {
                        PointerButton::Primary => Some(Button::Primary),
                        PointerButton::Secondary => Some(Button::Secondary),
                        _ => None,
                    };
                    self.drag = if is_ours { Drag::Panning } else { Drag::None };
                    if let (Some(pos), Some(button)) = (cell, button) {
                        self.drag = Drag::OverCells;
                        let extend = modifiers.shift && button == Button::Primary;
                        actions.push(Action::Pointer(input::Pointer::Press { pos, button, extend }));
                    }
                }
                Event::PointerButton { pressed: false, .. } if std::mem::take(&mut self.drag) == Drag::OverCells => {
                    actions.push(Action::Pointer(input::Pointer::Release));
                }
                Event::PointerMoved(pos) if self.drag == Drag::OverCells => actions.push(drag_to(pos)),
                // Few systems say which it is, but a wheel turns by whole lines and fingers do not.
                Event::MouseWheel { unit, delta, .. } if delta != Vec2::ZERO => {
                    self.scrolls_by_touch = unit == egui::MouseWheelUnit::Point || delta.y.fract() != 0.0;
                }
                _ => {}
            }
        }
        if let Some(cell) = response.interact_pointer_pos().and_then(|at| camera.cell_at(place(at)))
            && response.double_clicked()
            && self.presses_on_cells >= 2
        {
            actions.push(Action::Pointer(input::Pointer::DoubleClick(cell)));
        }

        if self.drag == Drag::Panning && response.drag_delta() != Vec2::ZERO {
            actions.push(Action::MoveCamera(CameraMove::Pan(point(response.drag_delta()))));
        }
        if let Some(at) = ui.ctx().pointer_latest_pos().filter(|_| self.drag == Drag::OverCells) {
            let scroll = CameraMove::Scroll(point((rect.clamp(at) - at) * EDGE_SCROLL));
            if !rect.contains(at) && camera.is_moved_by(scroll) {
                actions.extend([Action::MoveCamera(scroll), drag_to(at)]);
            }
        }

        let hover = response.hover_pos().filter(|_| is_free);
        let cell = hover.and_then(|at| camera.cell_at(place(at)));
        let resting_on = cell.filter(|_| self.drag == Drag::None);
        if resting_on != editor.input().hovered() {
            actions.push(Action::Hover(resting_on));
        }
        if let Some(at) = hover {
            zoom_and_scroll(ui, place(at), self.scrolls_by_touch, actions);
        }
        if self.drag == Drag::Panning {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        } else if cell.is_some() && editor.mode() == Mode::Edit && editor.input().tool() != Tool::Select {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
    }
}

/// A wheel or a pinch zooms about the pointer. Two fingers on a touchpad, or Shift and the wheel, pan.
fn zoom_and_scroll(ui: &Ui, about: Point, is_from_touchpad: bool, actions: &mut Actions) {
    let mut factor = ui.input(|input| input.zoom_delta());
    let scroll = ui.input(|input| input.smooth_scroll_delta());
    if scroll.x != 0.0 || (is_from_touchpad && scroll.y != 0.0) {
        actions.push(Action::MoveCamera(CameraMove::Scroll(point(scroll))));
    } else {
        factor *= (scroll.y * WHEEL_ZOOM).exp();
    }
    if factor != 1.0 {
        actions.push(Action::MoveCamera(CameraMove::Zoom { about, factor }));
    }
}
