//! What Paint and Fill put down: a letter of the alphabet, or any number.

use eframe::egui::{Rect, Ui, UiBuilder, vec2};

use crate::editor::{Action, Editor};
use crate::puzzle::{Cell, Kind};
use crate::ui::Actions;
use crate::ui::style::{self, CONTROL_HEIGHT, colour};
use crate::ui::widgets::{self, Commit};

const KEY_WIDTH: f32 = 27.0;
const GAP: f32 = 2.0;
const VALUE_WIDTH: f32 = 200.0;

/// How many keys fit on a line, and how wide each is. Letters take more lines; digits are left out.
fn layout(ui: &Ui, kind: Kind) -> (u32, f32) {
    let room = ui.available_width() - 16.0;
    let (choices, room) = match kind {
        Kind::Letters => ([26, 13, 9], room),
        Kind::Numbers => ([10, 6, 0], room - VALUE_WIDTH),
    };
    let width = |keys: u32| (room / keys.max(1) as f32 - GAP).min(KEY_WIDTH);
    let keys = choices.into_iter().find(|&keys| width(keys) >= 19.0).unwrap_or(choices[2]);
    (keys, width(keys))
}

pub(super) fn height(ui: &Ui, editor: &Editor) -> f32 {
    let lines = if editor.board().kind() == Kind::Letters { 26_u32.div_ceil(layout(ui, Kind::Letters).0) } else { 1 };
    lines as f32 * (CONTROL_HEIGHT + GAP) + 22.0
}

pub(super) fn show(ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
    let kind = editor.board().kind();
    let theme = style::theme(ui);
    let (keys, key_width) = layout(ui, kind);
    let width = keys as f32 * (key_width + GAP) + if kind == Kind::Numbers { VALUE_WIDTH } else { 0.0 };
    let rect = Rect::from_center_size(ui.max_rect().center(), vec2(width, ui.max_rect().height() - 22.0));
    let mut picked = None;
    ui.scope_builder(UiBuilder::new().max_rect(rect), |ui| {
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        ui.spacing_mut().button_padding.x = 0.0;
        ui.spacing_mut().interact_size.x = 0.0;
        ui.visuals_mut().widgets.inactive.weak_bg_fill = colour(theme.tile);
        let is_in_hand = |cell| editor.input().brush(kind) == cell && editor.input().tool().row().uses_brush;
        let key = |ui: &mut Ui, value: u32| {
            let cell = Cell::new(value);
            widgets::choice(ui, &kind.cell_text(cell), is_in_hand(cell), vec2(key_width, CONTROL_HEIGHT))
                .clicked()
                .then_some(value)
        };
        if kind == Kind::Letters {
            for first in (0..26).step_by(keys.max(1) as usize) {
                ui.horizontal(|ui| {
                    for value in first..(first + keys).min(26) {
                        picked = key(ui, value).or(picked);
                    }
                });
            }
            return;
        }
        ui.horizontal(|ui| {
            for value in 0..keys {
                picked = key(ui, value).or(picked);
            }
            let value = editor.input().brush(kind).value().unwrap_or(0);
            ui.add_space(14.0);
            ui.label("Value");
            ui.add_space(4.0);
            let nudge = |ui: &mut Ui, sign| widgets::choice(ui, sign, false, vec2(KEY_WIDTH, CONTROL_HEIGHT)).clicked();
            picked = nudge(ui, "−").then(|| value.saturating_sub(1)).or(picked);
            picked = widgets::number_box(ui, "Value to paint", value, 0..=Cell::MAX_NUMBER, Commit::AsTyped).or(picked);
            picked = nudge(ui, "+").then(|| value + 1).or(picked);
        });
    });
    if let Some(value) = picked {
        actions.push(Action::PickBrush(Cell::new(value)));
    }
}
