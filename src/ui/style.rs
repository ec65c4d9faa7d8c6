//! Fonts, spacing and colours.

use eframe::egui::{self, Color32, CornerRadius, FontFamily, FontId, Shadow, Stroke, TextStyle, vec2};

use super::icons;
use crate::scene::{self, Colour, Theme};

pub(super) const ROUNDING: u8 = 6;
pub(super) const CONTROL_HEIGHT: f32 = 28.0;

pub(super) fn colour(Colour([red, green, blue]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(super) fn theme(ui: &egui::Ui) -> &'static Theme {
    if ui.visuals().dark_mode { &Theme::DARK } else { &Theme::LIGHT }
}

pub(super) fn font(size: f32, bold: bool) -> FontId {
    FontId::new(size, if bold { FontFamily::Name("bold".into()) } else { FontFamily::Proportional })
}

pub(super) fn install(ctx: &egui::Context) {
    let mut fonts = egui::FontDefinitions::empty();
    for (name, data) in ["regular", "bold"].into_iter().zip(scene::FONTS) {
        fonts.font_data.insert(name.into(), egui::FontData::from_static(data).into());
        fonts.families.insert(font(1.0, name == "bold").family, vec![name.into()]);
    }
    fonts.families.insert(FontFamily::Monospace, vec!["regular".into()]);
    fonts.font_data.insert("icons".into(), egui::FontData::from_static(icons::FONT).into());
    fonts.families.insert(icons::family(), vec!["icons".into(), "regular".into()]);
    ctx.set_fonts(fonts);
    ctx.style_mut_of(egui::Theme::Light, |style| dress(style, &Theme::LIGHT));
    ctx.style_mut_of(egui::Theme::Dark, |style| dress(style, &Theme::DARK));
    ctx.options_mut(|options| {
        // These keys belong to the command table.
        options.zoom_with_keyboard = false;
        options.quit_shortcuts.clear();
        options.fallback_theme = egui::Theme::Light;
        // A box then takes its typed number before the click that left it does anything.
        options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
    });
}

fn dress(style: &mut egui::Style, theme: &Theme) {
    let sizes =
        [(TextStyle::Small, 12.0), (TextStyle::Body, 13.5), (TextStyle::Button, 13.5), (TextStyle::Monospace, 13.0)];
    style.text_styles = sizes.map(|(style, size)| (style, font(size, false))).into();
    style.text_styles.insert(TextStyle::Heading, font(17.0, true));
    style.interaction.selectable_labels = false;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(6.0, 6.0);
    spacing.button_padding = vec2(12.0, 4.0);
    spacing.interact_size = vec2(32.0, CONTROL_HEIGHT);
    spacing.slider_rail_height = 4.0;
    spacing.icon_width = 15.0;
    spacing.icon_spacing = 8.0;
    spacing.menu_margin = 6.into();
    spacing.window_margin = 20.into();

    let visuals = &mut style.visuals;
    let line = Stroke::new(1.0, colour(theme.edge));
    visuals.panel_fill = colour(theme.panel);
    visuals.window_fill = colour(theme.panel);
    visuals.window_stroke = line;
    visuals.extreme_bg_color = colour(theme.control);
    visuals.text_edit_bg_color = Some(colour(theme.control));
    visuals.weak_text_color = Some(colour(theme.muted));
    visuals.error_fg_color = colour(theme.bad);
    visuals.window_corner_radius = 12.into();
    visuals.menu_corner_radius = 8.into();
    visuals.popup_shadow = Shadow { offset: [0, 4], blur: 16, spread: 0, color: Color32::from_black_alpha(40) };
    visuals.selection.bg_fill = colour(theme.ribbon);
    visuals.selection.stroke = Stroke::new(1.5, colour(theme.text));
    visuals.text_cursor.stroke.color = colour(theme.accent);
    // A blinking caret would repaint an idle window.
    visuals.text_cursor.blink = false;
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Circle;

    let widgets = &mut visuals.widgets;
    let focus_ring = Stroke::new(1.5, colour(theme.accent));
    for (widget, emphasis, outline) in [
        (&mut widgets.noninteractive, 0.0, line),
        (&mut widgets.inactive, 0.0, Stroke::NONE),
        (&mut widgets.hovered, 0.07, Stroke::NONE),
        (&mut widgets.open, 0.07, Stroke::NONE),
        (&mut widgets.active, 0.12, focus_ring),
    ] {
        let fill = colour(theme.control.mix(theme.text, emphasis));
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = outline;
        widget.fg_stroke = Stroke::new(1.5, colour(theme.text));
        widget.corner_radius = CornerRadius::same(ROUNDING);
        widget.expansion = 0.0;
    }
}
