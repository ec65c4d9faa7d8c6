//! The middle of the window: the board, its headers, and the palette below.

mod headers;
mod painter;
mod palette;
mod pointer;

pub(super) use painter::ShapePainter;

use eframe::egui::{self, Rect, Sense, Ui, WidgetInfo, accesskit, vec2};

use super::style::{self, colour};
use crate::editor::{Editor, Mode};
use crate::scene::Point;

/// The board's widget.
pub(super) fn id() -> egui::Id {
    egui::Id::unique("board")
}

#[derive(Default)]
pub(super) struct Canvas {
    painter: ShapePainter,
    pointer: pointer::Pointer,
}

impl Canvas {
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let frame = egui::Frame::new().fill(colour(style::theme(ui).backdrop));
        if editor.mode() == Mode::Edit {
            let panel = egui::Panel::bottom("palette").show_separator_line(false).resizable(false);
            panel.exact_size(palette::height(ui, editor)).frame(frame).show(ui, |ui| palette::show(ui, editor));
        }
        egui::CentralPanel::default().frame(frame).show(ui, |ui| self.board(ui, editor));
    }

    fn board(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let whole = ui.max_rect();
        let rect = Rect::from_min_max(whole.min + headers::GUTTER, whole.max - vec2(8.0, 0.0));
        let response = ui.interact(rect, id(), Sense::click_and_drag());
        keep_the_keyboard(ui, editor);
        editor.frame_board(Point::new(rect.width(), rect.height()));
        self.pointer.handle(ui, &response, editor);
        // The pointer may have edited the board, and what is drawn must follow.
        editor.tick();
        editor.frame_board(Point::new(rect.width(), rect.height()));

        let shapes = editor.scene().shapes(editor.camera.view(), style::theme(ui));
        self.painter.paint(&ui.painter_at(rect), &shapes, &editor.camera, rect.min);
        headers::show(ui, editor, rect);

        response.widget_info(|| WidgetInfo::labeled(accesskit::Role::Canvas, true, "Board"));
        ui.ctx().accesskit_node_builder(id(), |node| {
            node.set_value(editor.describe_cursor());
            node.set_live(accesskit::Live::Polite);
        });
    }
}

/// The board has the keyboard whenever nothing else does, and keeps the arrows and Tab for itself.
fn keep_the_keyboard(ui: &Ui, editor: &Editor) {
    let is_covered = editor.dialog.is_some() || egui::Popup::is_any_open(ui.ctx());
    ui.memory_mut(|memory| {
        if is_covered {
            memory.surrender_focus(id());
        } else if memory.focused().is_none() {
            memory.request_focus(id());
        }
        memory.set_focus_lock_filter(
            id(),
            egui::EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true },
        );
    });
}
