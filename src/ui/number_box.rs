//! Boxes for numbers, which say why they refuse one.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use eframe::egui::emath::Numeric;
use eframe::egui::{self, Align, Layout, RichText, Ui, vec2};

use super::icons::Icon;
use super::style::{self, CONTROL_HEIGHT, colour};
use super::widgets;
use crate::grouped;

pub(super) const STEPPER_WIDTH: f32 = 124.0;

/// When a box hands over its number.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Commit {
    AsTyped,
    /// On Enter, on leaving it, or at the end of a drag: on the way from 8 to 12, a board must not shrink to 1.
    WhenDone,
}

/// A box between a minus and a plus. Returns the new number.
pub(super) fn stepper<N>(ui: &mut Ui, name: &str, value: N, range: RangeInclusive<N>, commit: Commit) -> Option<N>
where
    N: Numeric + Send + Sync,
{
    let layout = Layout::left_to_right(Align::Center);
    let parts = ui.allocate_ui_with_layout(vec2(STEPPER_WIDTH, CONTROL_HEIGHT), layout, |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        let step = |ui: &mut Ui, icon, verb, by: f64, limit: &N| {
            let button = ui.add_enabled_ui(value != *limit, |ui| {
                widgets::icon_button(ui, icon, &format!("{verb} {}", name.to_lowercase()))
            });
            let why = format!("{name} cannot go beyond {}", grouped(limit.to_f64() as u64));
            button.inner.on_disabled_hover_text(why).clicked().then(|| N::from_f64(value.to_f64() + by))
        };
        let less = step(ui, Icon::Minus, "Decrease", -1.0, range.start());
        let typed = number_box(ui, name, value, range.clone(), commit);
        let more = step(ui, Icon::Plus, "Increase", 1.0, range.end());
        typed.or(less).or(more)
    });
    parts.inner
}

/// A box to type or drag a number in. Returns the new number.
pub(super) fn number_box<N>(ui: &mut Ui, name: &str, value: N, range: RangeInclusive<N>, commit: Commit) -> Option<N>
where
    N: Numeric + Send + Sync,
{
    let id = ui.scope_id().with(name);
    let mut shown = ui.data(|data| data.get_temp(id)).unwrap_or(value);
    let [least, most] = [range.start(), range.end()].map(|end| end.to_f64() as u64);
    // Whether the text that the box last read in this frame was refused.
    let is_refused = RefCell::new(None);
    let parse = |text: &str| {
        let digits: String = text.chars().map(crate::format::plain_form).filter(|&c| c != ',' && c != ' ').collect();
        let number = digits.parse().ok().filter(|number| (least..=most).contains(number));
        is_refused.replace(Some(number.is_none() && !digits.is_empty()));
        number.map(|number: u64| number as f64)
    };
    let field = egui::DragValue::new(&mut shown).range(range).speed(0.1).custom_parser(parse);
    let field = field.update_while_editing(commit == Commit::AsTyped);
    let response = ui.name_inputs(name, |ui| ui.add_sized([58.0, CONTROL_HEIGHT], field));

    // The reason stays from frame to frame, until the next click or key.
    let reason_id = id.with("refusal");
    let pass = ui.ctx().cumulative_pass_nr();
    let has_left = !response.has_focus();
    let has_moved_on = ui.input(|input| input.pointer.any_pressed() || (has_left && input.events.iter().any(is_press)));
    let was_refused = ui.data(|data| data.get_temp(reason_id)) == Some(pass) && !has_moved_on;
    if is_refused.into_inner().unwrap_or(was_refused) {
        ui.data_mut(|data| data.insert_temp(reason_id, pass + 1));
        let reason = format!("{name} must be a whole number from {} to {}", grouped(least), grouped(most));
        response.show_tooltip_ui(|ui| _ = ui.label(RichText::new(reason).color(colour(style::theme(ui).bad))));
    }

    if response.dragged() && commit == Commit::WhenDone {
        ui.data_mut(|data| data.insert_temp(id, shown));
        return None;
    }
    ui.data_mut(|data| data.remove::<N>(id));
    (shown != value).then_some(shown)
}

fn is_press(event: &egui::Event) -> bool {
    matches!(event, egui::Event::Key { pressed: true, .. })
}
