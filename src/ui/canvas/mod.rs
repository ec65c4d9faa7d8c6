//! The middle of the window: the board, its headers, and what stands around it in each mode.

mod banners;
mod headers;
mod keypad;
mod narrator;
mod painter;
mod pointer;
mod tool_rail;

pub(super) use painter::ShapePainter;

use eframe::egui::{self, Rect, Sense, Ui, WidgetInfo, accesskit, vec2};

use super::Actions;
use super::style::{self, colour};
use crate::editor::modes::Modes;
use crate::editor::{Action, Editor};
use crate::scene::Point;

/// The board's widget.
pub(super) fn id() -> egui::Id {
    egui::Id::unique("board")
}

fn backdrop(ui: &Ui) -> egui::Frame {
    egui::Frame::new().fill(colour(style::theme(ui).backdrop))
}

/// The sentence for what the board shows, at the bottom of the room that is left.
pub(super) fn narrator(ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
    narrator::show(ui, backdrop(ui), editor, actions);
}

#[derive(Default)]
pub(super) struct Canvas {
    painter: ShapePainter,
    pointer: pointer::Pointer,
}

impl Canvas {
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
        let frame = backdrop(ui);
        match editor.modes() {
            Modes::Play(play) => banners::show(ui, frame, play, editor),
            _ if editor.is_presenting() => {}
            Modes::Explain(_) => narrator(ui, editor, actions),
            Modes::Edit => {
                let panel = egui::Panel::bottom("keypad").show_separator_line(false).resizable(false);
                panel
                    .exact_size(keypad::height(ui, editor))
                    .frame(frame)
                    .show(ui, |ui| keypad::show(ui, editor, actions));
                tool_rail::show(ui, frame, editor, actions);
            }
        }
        egui::CentralPanel::default().frame(frame).show(ui, |ui| self.board(ui, editor, actions));
    }

    fn board(&mut self, ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
        let room = (ui.max_rect().size() - headers::GUTTER - vec2(8.0, 0.0)).max(vec2(1.0, 1.0));
        let rect = Rect::from_min_size(ui.max_rect().min + headers::GUTTER, room);
        let response = ui.interact(rect, id(), Sense::click_and_drag());
        keep_the_keyboard(ui, editor);

        // The editor hears of a new size next frame, but this one is drawn for it already.
        let size = Point::new(room.x, room.y);
        let camera = editor.camera().resized(size);
        if camera != *editor.camera() {
            actions.push(Action::CanvasResized(size));
        }
        self.pointer.handle(ui, &response, editor, &camera, actions);

        let shapes = editor.scene().shapes(camera.view(), style::theme(ui));
        self.painter.paint(&ui.painter_at(rect), &shapes, &camera, rect.min);
        headers::show(ui, editor, &camera, rect, actions);

        response.widget_info(|| WidgetInfo::labeled(accesskit::Role::Canvas, true, "Board"));
        ui.ctx().accesskit_node_builder(id(), |node| {
            node.set_value(editor.describe_cursor());
            node.set_live(accesskit::Live::Polite);
        });
    }
}

fn is_covered(ui: &Ui, editor: &Editor) -> bool {
    editor.dialog().is_some() || egui::Popup::is_any_open(ui.ctx())
}

/// The board has the keyboard whenever nothing else does, and keeps the arrows and Tab for itself.
fn keep_the_keyboard(ui: &Ui, editor: &Editor) {
    let is_covered = is_covered(ui, editor);
    ui.memory_mut(|memory| {
        if is_covered {
            memory.surrender_focus(id());
        } else if memory.focused().is_none() {
            memory.request_focus(id());
        }
        let all_keys = egui::EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };
        memory.set_focus_lock_filter(id(), all_keys);
    });
}
