//! In Play, the clue above the board and what the path spells below it.

use eframe::egui::{self, Align2, Rect, RichText, Sense, Ui, WidgetInfo, accesskit::Role, vec2};

use crate::editor::Editor;
use crate::editor::modes::Play;
use crate::puzzle::Kind;
use crate::ui::style::{self, colour, font};

const TILE_HEIGHT: f32 = 32.0;
const GAP: f32 = 3.0;

pub(super) fn show(ui: &mut Ui, frame: egui::Frame, play: &Play, editor: &Editor) {
    let clue = editor.document().puzzle().short_clue();
    if !clue.is_empty() {
        let clue = itertools::join(clue.split_whitespace(), " ");
        let size = if clue.len() as f32 * 6.0 < ui.available_width() { 19.0 } else { 13.5 };
        let size = if editor.is_presenting() { size * (ui.available_height() / 380.0).max(1.0) } else { size };
        let panel = egui::Panel::top("clue").show_separator_line(false).resizable(false);
        panel.frame(frame.inner_margin(egui::Margin { top: 18, ..egui::Margin::symmetric(16, 0) })).show(ui, |ui| {
            ui.vertical_centered(|ui| ui.label(RichText::new(clue).size(f32::floor(size))));
        });
    }
    let panel = egui::Panel::bottom("spelled").show_separator_line(false).resizable(false);
    panel.exact_size(TILE_HEIGHT + 24.0).frame(frame).show(ui, |ui| spelled(ui, play, editor.analysis().score()));
}

/// A tile for each cell of the path, or for as many of the last as fit. A known target adds blank ones.
fn spelled(ui: &mut Ui, play: &Play, best: Option<u64>) {
    let theme = style::theme(ui);
    let board = play.board();
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    let blanks = best.filter(|_| play.shows_target() && board.kind() == Kind::Letters).unwrap_or(0) as usize;
    let recent = &play.path()[play.path().len().saturating_sub(60)..];
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("Path: {}", board.spell(recent))));

    let mut texts: Vec<String> = recent.iter().map(|&pos| board.text_at(pos)).collect();
    texts.resize(texts.len().max(blanks), String::new());
    let digits = texts.iter().map(String::len).max().unwrap_or(1) as f32;
    let least_pitch = 6.0 + 10.0 * digits;
    let shown = texts.len().min((rect.width() / least_pitch) as usize).max(1);
    let pitch = (rect.width() / shown as f32).min(least_pitch + 16.0);
    let left = rect.center().x - pitch * shown as f32 / 2.0;
    let underline = if play.win().is_some() { theme.good } else { theme.accent };
    for (index, text) in texts.iter().skip(texts.len().saturating_sub(shown)).enumerate() {
        let corner = egui::pos2(left + pitch * index as f32, rect.top() + 6.0);
        let tile = Rect::from_min_size(corner, vec2(pitch - GAP, TILE_HEIGHT));
        ui.painter().rect_filled(tile, 5, colour(theme.tile));
        ui.painter().hline(tile.x_range(), tile.bottom(), (2.0, colour(underline)));
        ui.painter().text(tile.center(), Align2::CENTER_CENTER, text, font(15.0, true), colour(theme.text));
    }
}
