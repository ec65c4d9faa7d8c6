//! Row and column numbers. They sit beside the board, or at the canvas's edge once it has scrolled.

use eframe::egui::{self, Align2, Rect, Sense, Ui, Vec2, WidgetInfo, accesskit::Role, pos2, vec2};

use crate::editor::input::{Camera, Command};
use crate::editor::modes::Mode;
use crate::editor::{Action, Editor};
use crate::puzzle::{Axis, Edge, Pos};
use crate::scene::Point;
use crate::ui::style::{self, colour, font};
use crate::ui::{Actions, commands};

/// The room for the headers, left of the canvas and above it.
pub(super) const GUTTER: Vec2 = vec2(34.0, 20.0);

pub(super) fn show(ui: &mut Ui, editor: &Editor, camera: &Camera, canvas: Rect, actions: &mut Actions) {
    let on_screen = |point| {
        let Point { x, y } = camera.to_canvas(point);
        canvas.min + vec2(x, y)
    };
    let size = editor.board().size();
    let board =
        Rect::from_min_max(on_screen(Point::default()), on_screen(Point::new(size.cols() as f32, size.rows() as f32)));
    let seen = board.intersect(canvas);
    let beside = Rect::from_min_max(pos2(seen.left() - GUTTER.x, seen.top()), seen.left_bottom());
    let above = Rect::from_min_max(pos2(seen.left(), seen.top() - GUTTER.y), seen.right_top());
    for (axis, strip) in [(Axis::Rows, beside), (Axis::Columns, above)] {
        numbers(ui, editor, camera, axis, strip, board.min);
        if editor.mode() == Mode::Edit {
            interact(ui, editor, actions, axis, strip, |at| {
                camera.nearest_cell(Point::new(at.x - canvas.left(), at.y - canvas.top()))
            });
        }
    }
}

fn numbers(ui: &Ui, editor: &Editor, camera: &Camera, axis: Axis, strip: Rect, board_corner: egui::Pos2) {
    let view = camera.view();
    let theme = style::theme(ui);
    let selection = editor.document().focus().selection();
    let (lines, selected, room) = match axis {
        Axis::Rows => (view.visible.rows(), selection.rows(), 15.0),
        Axis::Columns => (view.visible.cols(), selection.cols(), 8.0 * (view.visible.cols().end.ilog10() + 2) as f32),
    };
    let is_short = lines.len() < 3;
    let round_steps = [1, 2, 5, 10, 20, 50, 100, 200, 500];
    let step = round_steps.into_iter().find(|&step| step as f32 * view.cell_size >= room).unwrap_or(1000);
    for line in lines.filter(|&line| {
        (line + 1) % step == 0 || (line == 0 && (is_short || (step - 1) as f32 * view.cell_size >= room))
    }) {
        let along = (line as f32 + 0.5) * view.cell_size;
        let (at, anchor) = match axis {
            Axis::Rows => (pos2(strip.right() - 8.0, board_corner.y + along), Align2::RIGHT_CENTER),
            Axis::Columns => (pos2(board_corner.x + along, strip.bottom() - 5.0), Align2::CENTER_BOTTOM),
        };
        if strip.contains(at) {
            let is_selected = selected.contains(&line) && editor.mode() == Mode::Edit;
            ui.painter().text(
                at,
                anchor,
                line + 1,
                font(11.0, is_selected),
                colour(if is_selected { theme.text } else { theme.muted }),
            );
        }
    }
}

/// A click or a drag selects whole lines, and the right button offers to insert or delete them.
fn interact(
    ui: &Ui,
    editor: &Editor,
    actions: &mut Actions,
    axis: Axis,
    strip: Rect,
    nearest_cell: impl Fn(egui::Pos2) -> Pos,
) {
    let name = if axis == Axis::Rows { "Row numbers" } else { "Column numbers" };
    let response = ui.interact(strip, egui::Id::unique(name), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Group, true, name));
    if let Some(at) = response.interact_pointer_pos() {
        let pos = nearest_cell(at);
        let index = if axis == Axis::Rows { pos.row() } else { pos.col() };
        let is_new = ui.input(|input| input.pointer.any_pressed());
        // A button that is only held must not take the selection back from the keys in every frame.
        let has_moved = ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
        if (is_new || has_moved) && (ui.input(|input| input.pointer.primary_down()) || response.clicked()) {
            let extend = !is_new || ui.input(|input| input.modifiers.shift);
            actions.push(Action::SelectLine { axis, index, extend });
        } else if is_new && !editor.document().focus().lines(axis).contains(&index) {
            actions.push(Action::SelectLine { axis, index, extend: false });
        }
    }
    egui::Popup::context_menu(&response).style(commands::menu_style).show(|ui| {
        for command in [Command::Insert(axis, Edge::First), Command::Insert(axis, Edge::Last), Command::Delete(axis)] {
            commands::menu_item(ui, editor, actions, command);
        }
    });
}
