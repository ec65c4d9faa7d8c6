//! The keys below the board. They type into the selection, or choose what Paint and Fill put down.

use eframe::egui::{Rect, Ui, UiBuilder, vec2};

use crate::editor::input::Key;
use crate::editor::{Action, Editor};
use crate::puzzle::{Cell, Kind};
use crate::ui::icons::Icon;
use crate::ui::number_box::{Commit, STEPPER_WIDTH, stepper};
use crate::ui::style::{self, CONTROL_HEIGHT, colour};
use crate::ui::{Actions, widgets};

const KEY_WIDTH: f32 = 32.0;
const LEAST_KEY_WIDTH: f32 = 19.0;
const GAP: f32 = 3.0;
const MARGIN: f32 = 11.0;

/// The keys that type a character, and the room that is kept after them.
fn keys(editor: &Editor) -> (&'static str, f32) {
    match editor.board().kind() {
        Kind::Letters => ("ABCDEFGHIJKLMNOPQRSTUVWXYZ", 0.0),
        Kind::Numbers if editor.input().tool().row().uses_brush => ("1234567890", STEPPER_WIDTH + 8.0),
        Kind::Numbers => ("1234567890", 2.0 * (KEY_WIDTH + GAP)),
    }
}

/// How many keys stand on a line, and how wide each is.
fn layout(ui: &Ui, editor: &Editor) -> (usize, f32) {
    let (keys, kept) = keys(editor);
    let width =
        |on_a_line: usize| ((ui.available_width() - 16.0 - kept) / on_a_line as f32 - GAP).min(KEY_WIDTH).floor();
    let mut choices = (1..=3).map(|lines| keys.len().div_ceil(lines));
    let on_a_line = choices.find(|&on_a_line| width(on_a_line) >= LEAST_KEY_WIDTH).unwrap_or(keys.len().div_ceil(3));
    (on_a_line, width(on_a_line).max(1.0))
}

pub(super) fn height(ui: &Ui, editor: &Editor) -> f32 {
    keys(editor).0.len().div_ceil(layout(ui, editor).0) as f32 * (CONTROL_HEIGHT + GAP) + 2.0 * MARGIN
}

pub(super) fn show(ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
    let kind = editor.board().kind();
    let (keys, kept) = keys(editor);
    let (on_a_line, key_width) = layout(ui, editor);
    let brush = editor.input().tool().row().uses_brush.then(|| editor.input().brush(kind));
    let size = vec2(on_a_line as f32 * (key_width + GAP) + kept, ui.max_rect().height() - 2.0 * MARGIN);
    ui.scope_builder(UiBuilder::new().max_rect(Rect::from_center_size(ui.max_rect().center(), size)), |ui| {
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        ui.spacing_mut().button_padding.x = 0.0;
        ui.spacing_mut().interact_size.x = 0.0;
        ui.visuals_mut().widgets.inactive.weak_bg_fill = colour(style::theme(ui).tile);
        for (line, characters) in keys.as_bytes().chunks(on_a_line).enumerate() {
            ui.horizontal(|ui| {
                for character in characters.iter().copied().map(char::from) {
                    let label = character.to_string();
                    let cell = kind.parse_cell(&label).unwrap_or(Cell::EMPTY);
                    if widgets::choice(ui, &label, brush == Some(cell), vec2(key_width, CONTROL_HEIGHT)).clicked() {
                        actions.push(if brush.is_some() {
                            Action::PickBrush(cell)
                        } else {
                            press(Key::Character(character))
                        });
                    }
                }
                if line == 0 && kind == Kind::Numbers {
                    beside_digits(ui, brush, actions);
                }
            });
        }
    });
}

fn beside_digits(ui: &mut Ui, brush: Option<Cell>, actions: &mut Actions) {
    if let Some(brush) = brush {
        ui.add_space(8.0);
        let value = stepper(ui, "Value to paint", brush.value().unwrap_or(0), 0..=Cell::MAX_NUMBER, Commit::AsTyped);
        return actions.extend(value.map(|value| Action::PickBrush(Cell::new(value))));
    }
    for (icon, name, key) in [(Icon::Backspace, "Delete a digit", Key::Backspace), (Icon::Enter, "Next cell", Key::Tab)]
    {
        if widgets::icon_button(ui, icon, name).on_hover_text(name).clicked() {
            actions.push(press(key));
        }
    }
}

fn press(key: Key) -> Action {
    Action::Key { key, shift: false }
}
