//! Small controls that several panels share.

use eframe::egui::{
    self, Align, Button, Layout, Response, RichText, Sense, Stroke, Ui, Vec2, WidgetInfo, accesskit::Role, vec2,
};

use super::icons::Icon;
use super::style::{self, CONTROL_HEIGHT, colour, font};
use crate::Choice;
use crate::editor::jobs::Job;
use crate::puzzle::{Board, Cell, Kind, Pos};
use crate::scene::Colour;
use crate::solve::{Difficulty, Rating};

pub(super) fn heading(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).font(font(12.5, true)).weak());
}

/// A heading with room above it.
pub(super) fn section(ui: &mut Ui, text: &str) {
    ui.add_space(12.0);
    heading(ui, text);
}

pub(super) fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).size(12.5).weak());
}

pub(super) fn coloured(ui: &mut Ui, text: impl Into<String>, ink: Colour) {
    ui.label(RichText::new(text).size(12.5).color(colour(ink)));
}

/// A button that is filled with the accent colour while it is `on`.
pub(super) fn accented<'a>(ui: &Ui, text: impl Into<String>, on: bool) -> Button<'a> {
    let theme = style::theme(ui);
    let text = RichText::new(text);
    if on { Button::new(text.color(colour(theme.on_accent))).fill(colour(theme.accent)) } else { Button::new(text) }
}

/// One of several buttons of which one is chosen.
pub(super) fn choice(ui: &mut Ui, text: &str, on: bool, size: Vec2) -> Response {
    let response = ui.add_sized(size, accented(ui, text, on).wrap_mode(egui::TextWrapMode::Extend));
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), on, text));
    if on && response.has_focus() {
        let ring = Stroke::new(1.5, colour(style::theme(ui).text));
        ui.painter().rect_stroke(response.rect, style::ROUNDING, ring, egui::StrokeKind::Outside);
    }
    response
}

/// A row of choices. Returns whether `value` changed.
pub(super) fn choices<T: Copy + PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    options: impl IntoIterator<Item = (T, impl ToString)>,
) -> bool {
    let before = *value;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (option, label) in options {
            if choice(ui, &label.to_string(), *value == option, vec2(0.0, CONTROL_HEIGHT)).clicked() {
                *value = option;
            }
        }
    });
    *value != before
}

/// Pairs each option with its own name, for [`choices`].
pub(super) fn named<T: Copy>(options: &[T]) -> impl Iterator<Item = (T, T)> {
    options.iter().map(|&option| (option, option))
}

/// A label on the left, and controls that fill in from the right.
pub(super) fn row<R>(ui: &mut Ui, label: impl Into<egui::WidgetText>, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal(|ui| {
        ui.label(label);
        ui.with_layout(Layout::right_to_left(Align::Center), controls).inner
    });
    row.inner
}

pub(super) fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    let response = ui.add(Button::new("").min_size(vec2(32.0, CONTROL_HEIGHT)));
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    icon.paint(ui.painter(), response.rect.center(), 15.0, ui.visuals().text_color());
    response
}

/// It has no fill of its own, unless it is `on` or under the pointer.
pub(super) fn bare_icon_button(ui: &mut Ui, icon: Icon, name: &str, on: bool, size: Vec2) -> Response {
    let response = ui.add(accented(ui, "", on).frame_when_inactive(on).min_size(size));
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), on, name));
    let ink = if on { colour(style::theme(ui).on_accent) } else { ui.visuals().text_color() };
    icon.paint(ui.painter(), response.rect.center(), 18.0, ink);
    response
}

pub(super) fn labelled_button(ui: &mut Ui, icon: Option<Icon>, label: &str) -> Response {
    let text = ui.painter().layout_no_wrap(label.into(), font(13.0, false), ui.visuals().text_color());
    let lead = if icon.is_some() { 31.0 } else { 10.0 };
    let response = ui.add(Button::new("").min_size(vec2(lead + text.size().x + 10.0, CONTROL_HEIGHT)));
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), label));
    let left = response.rect.left_center();
    if let Some(icon) = icon {
        icon.paint(ui.painter(), left + vec2(17.0, 0.0), 16.0, ui.visuals().text_color());
    }
    ui.painter().galley(left + vec2(lead, -text.size().y / 2.0), text, ui.visuals().text_color());
    response
}

/// A section under a heading that folds it away. Returns the heading.
pub(super) fn fold(ui: &mut Ui, title: &str, body: impl FnOnce(&mut Ui)) -> Response {
    let id = egui::Id::unique(("fold", title));
    let is_open = ui.data(|data| data.get_temp(id)).unwrap_or(true);
    ui.separator();
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::DisclosureTriangle, true, is_open, format!("{title} section")));
    if response.clicked() {
        ui.data_mut(|data| data.insert_temp(id, !is_open));
    }
    let ink = colour(style::theme(ui).text);
    ui.painter().rect_stroke(rect, 4, focus_ring(ui, &response), egui::StrokeKind::Outside);
    (if is_open { Icon::Unfolded } else { Icon::Next }).paint(
        ui.painter(),
        rect.left_center() + vec2(6.0, 0.0),
        13.0,
        ink,
    );
    ui.painter().text(rect.left_center() + vec2(18.0, 0.0), egui::Align2::LEFT_CENTER, title, font(13.0, true), ink);
    if is_open {
        ui.scope(body);
    }
    response
}

pub(super) fn checkbox(ui: &mut Ui, on: &mut bool, label: &str) -> Response {
    let scope = ui.scope(|ui| {
        let theme = style::theme(ui);
        ui.spacing_mut().interact_size.y = 20.0;
        let widgets = &mut ui.visuals_mut().widgets;
        for widget in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
            widget.corner_radius = 4.into();
            widget.bg_fill = colour(if *on { theme.accent } else { theme.tile });
            widget.fg_stroke = Stroke::new(1.8, colour(theme.on_accent));
            if widget.bg_stroke.is_empty() && !*on {
                widget.bg_stroke = Stroke::new(1.0, colour(theme.muted));
            }
        }
        ui.checkbox(on, RichText::new(label).color(colour(theme.text)))
    });
    scope.inner
}

/// A slider with no number, as wide as the room that is left.
pub(super) fn slider(ui: &mut Ui, name: &str, slider: egui::Slider) -> Response {
    let scope = ui.scope(|ui| {
        let theme = style::theme(ui);
        ui.spacing_mut().slider_width = ui.available_width();
        ui.spacing_mut().interact_size.y = 16.0;
        let visuals = ui.visuals_mut();
        visuals.selection.bg_fill = colour(theme.accent);
        for widget in [&mut visuals.widgets.inactive, &mut visuals.widgets.hovered, &mut visuals.widgets.active] {
            widget.fg_stroke = Stroke::new(3.0, colour(theme.accent));
        }
        ui.name_inputs(name, |ui| ui.add(slider.show_value(false).smart_aim(false)))
    });
    scope.inner
}

pub(super) fn text_box(ui: &mut Ui, name: &str, text: &mut String, width: f32) -> Response {
    hinted_text_box(ui, name, text, "", width)
}

/// While it is empty it shows `hint`, which says what that means.
pub(super) fn hinted_text_box(ui: &mut Ui, name: &str, text: &mut String, hint: &str, width: f32) -> Response {
    let edit = egui::TextEdit::singleline(text).hint_text(hint).desired_width(width).margin(vec2(8.0, 6.0));
    let response = ui.add(edit);
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// Four dots, as many of them filled as the level, and its name.
pub(super) fn difficulty(ui: &mut Ui, rating: Rating) -> Response {
    let ink = colour(style::theme(ui).text);
    let level = rating.difficulty();
    let name = ui.painter().layout_no_wrap(level.to_string(), font(13.5, true), ink);
    let (rect, response) = ui.allocate_exact_size(vec2(50.0 + name.size().x, 18.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("Difficulty: {level}")));
    for (index, &each) in Difficulty::ALL.iter().enumerate() {
        let fill = if each <= level { ink } else { egui::Color32::TRANSPARENT };
        ui.painter().circle(rect.left_center() + vec2(4.5 + 11.0 * index as f32, 0.0), 3.6, fill, (1.2, ink));
    }
    ui.painter().galley(rect.right_center() - name.size() * vec2(1.0, 0.5), name, ink);
    response.on_hover_text(format!("A player who moves at random, but avoids plain dead ends, wins {rating}"))
}

pub(super) fn progress_bar(ui: &mut Ui, job: Job, width: f32) {
    let bar = egui::ProgressBar::new(job.progress).desired_width(width).desired_height(6.0);
    ui.add(bar.fill(colour(style::theme(ui).accent)).corner_radius(3));
}

/// A score in large figures, with two short lines beside it, or under it if it is long.
pub(super) fn score_card(ui: &mut Ui, score: &str, status: (&str, Colour), detail: &str) {
    let theme = style::theme(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 50.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{score}, {}, {detail}", status.0)));
    let write = |at, anchor, text: &str, font, ink| _ = ui.painter().text(at, anchor, text, font, colour(ink));
    let beside = (rect.width() - 118.0) / (0.66 * score.chars().count() as f32);
    let small = || font(12.5, false);
    if beside >= 26.0 {
        write(rect.left_center(), egui::Align2::LEFT_CENTER, score, font(beside.min(42.0).floor(), true), theme.text);
        write(rect.right_center() - vec2(0.0, 2.0), egui::Align2::RIGHT_BOTTOM, status.0, small(), status.1);
    } else {
        let size = (rect.width() / (0.66 * score.len() as f32)).min(26.0).floor();
        write(rect.left_top(), egui::Align2::LEFT_TOP, score, font(size, true), theme.text);
        write(rect.left_bottom(), egui::Align2::LEFT_BOTTOM, status.0, small(), status.1);
    }
    write(
        rect.right_bottom() - vec2(0.0, if beside >= 26.0 { 7.0 } else { 0.0 }),
        egui::Align2::RIGHT_BOTTOM,
        detail,
        small(),
        theme.muted,
    );
}

/// The alphabet, with the letters of `path` lit.
pub(super) fn used_letters(ui: &mut Ui, board: &Board, path: &[Pos]) {
    let theme = style::theme(ui);
    let side = ui.available_width() / 13.0;
    let (rect, response) = ui.allocate_exact_size(vec2(13.0 * side, 44.0), Sense::hover());
    let used: String = path.iter().map(|&pos| board.text_at(pos)).collect();
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("Used letters: {used}")));
    for place in 0..26_u8 {
        let letter = Kind::Letters.cell_text(Cell::new(place.into()));
        let centre = rect.min + vec2((f32::from(place % 13) + 0.5) * side, f32::from(place / 13) * 22.0 + 11.0);
        let is_used = used.contains(&letter);
        if is_used {
            ui.painter().rect_filled(
                egui::Rect::from_center_size(centre, vec2(side - 1.0, 20.0)),
                4,
                colour(theme.ribbon),
            );
        }
        let ink = colour(if is_used { theme.text } else { theme.muted });
        ui.painter().text(centre, egui::Align2::CENTER_CENTER, letter, font(12.5, is_used), ink);
    }
}

/// The outline of a row that is drawn by hand.
pub(super) fn focus_ring(ui: &Ui, response: &Response) -> Stroke {
    if response.has_focus() { ui.visuals().widgets.active.bg_stroke } else { Stroke::NONE }
}
