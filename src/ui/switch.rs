//! A few choices in one track, of which one is raised.

use eframe::egui::{self, Align2, Rect, Response, Sense, Ui, WidgetInfo, accesskit::Role, vec2};

use super::icons::Icon;
use super::style::{self, CONTROL_HEIGHT, colour, font};
use super::widgets;

const PADDING: f32 = 2.0;

/// What one choice shows.
pub(super) struct Segment<'a> {
    pub(super) label: &'a str,
    pub(super) icon: Option<Icon>,
    pub(super) width: f32,
    pub(super) text_size: f32,
}

/// Its body calls [`segment`] for each choice.
pub(super) fn track<R>(ui: &mut Ui, segments: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = egui::Frame::new().fill(colour(style::theme(ui).control)).corner_radius(8).inner_margin(PADDING);
    let inner = frame.show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().interact_size.y = CONTROL_HEIGHT - 2.0 * PADDING;
        ui.horizontal(segments).inner
    });
    inner.inner
}

pub(super) fn segment(ui: &mut Ui, Segment { label, icon, width, text_size }: Segment, on: bool) -> Response {
    let theme = style::theme(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(width, CONTROL_HEIGHT - 2.0 * PADDING), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), on, label));
    let raised = if theme.is_dark { theme.control.mix(theme.text, 0.17) } else { theme.tile };
    let fill = if on { raised } else { theme.control.mix(theme.text, if response.hovered() { 0.05 } else { 0.0 }) };
    ui.painter().rect(
        rect,
        style::ROUNDING,
        colour(fill),
        widgets::focus_ring(ui, &response),
        egui::StrokeKind::Inside,
    );
    let ink = colour(if on { theme.text } else { theme.muted });
    let text = ui.painter().layout_no_wrap(label.into(), font(text_size, on), ink);
    let content =
        Rect::from_center_size(rect.center(), text.size() + vec2(if icon.is_some() { 21.0 } else { 0.0 }, 0.0));
    if let Some(icon) = icon {
        icon.paint(ui.painter(), content.left_center() + vec2(8.0, 0.0), 16.0, ink);
    }
    ui.painter().galley(Align2::RIGHT_CENTER.align_size_within_rect(text.size(), content).min, text, ink);
    response
}

/// A switch between `options` that takes all the width there is. Returns its first segment.
pub(super) fn spread<T: Copy + PartialEq + ToString>(ui: &mut Ui, value: &mut T, options: &[T]) -> Response {
    sized(ui, value, options, ui.available_width())
}

/// Like [`spread`], with this `width`.
pub(super) fn sized<T: Copy + PartialEq + ToString>(ui: &mut Ui, value: &mut T, options: &[T], width: f32) -> Response {
    let labels: Vec<String> = options.iter().map(T::to_string).collect();
    // Each takes a share by the length of its label.
    let weight = |label: &String| label.len() as f32 + 1.5;
    let unit = (width - 2.0 * PADDING) / labels.iter().map(weight).sum::<f32>();
    let text_size = (1.95 * unit).floor().min(13.0);
    track(ui, |ui| {
        let mut responses = Vec::new();
        for (&option, label) in options.iter().zip(&labels) {
            let response =
                segment(ui, Segment { label, icon: None, width: unit * weight(label), text_size }, *value == option);
            if response.clicked() {
                *value = option;
            }
            responses.push(response);
        }
        responses.swap_remove(0)
    })
}
