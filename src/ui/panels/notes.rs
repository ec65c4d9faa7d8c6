//! The selected puzzle's notes, and its clue.

use eframe::egui::{self, RichText, Ui, vec2};

use crate::editor::Action;
use crate::editor::document::{Edit, Entry, Gesture, PuzzleId};
use crate::ui::Actions;
use crate::ui::long_text::{Field, LongText};
use crate::ui::style::{self, colour, font};

#[derive(Default)]
pub(super) struct Notes {
    puzzle: Option<PuzzleId>,
    shows_clue: bool,
    text: LongText,
    /// Typing is one undo step for as long as the field has the keyboard.
    gesture: Option<Gesture>,
}

impl Notes {
    pub(super) fn show(&mut self, ui: &mut Ui, entry: &Entry, height: f32, actions: &mut Actions) {
        let is_switched = ui.horizontal(|ui| tabs(ui, &mut self.shows_clue)).inner;
        if is_switched || self.puzzle != Some(entry.id) {
            *self = Self { puzzle: Some(entry.id), shows_clue: self.shows_clue, ..Self::default() };
        }
        let (text, name, hint) = if self.shows_clue {
            (&entry.puzzle.clue, "Clue", "What players are told")
        } else {
            (&entry.puzzle.notes, "Notes", "Only you see these")
        };
        let (response, mut edited) = self.text.show(ui, Field::Notes, text, |ui, page| {
            let scroll = egui::ScrollArea::vertical().id_salt(entry.id).min_scrolled_height(height).max_height(height);
            let field =
                egui::TextEdit::multiline(page).id(Field::Notes.id()).hint_text(hint).font(egui::TextStyle::Small);
            let field = field.desired_width(f32::INFINITY).desired_rows(1).min_size(vec2(0.0, height)).margin(8.0);
            scroll.auto_shrink(false).show(ui, |ui| ui.add(field)).inner
        });
        ui.ctx().accesskit_node_builder(Field::Notes.id(), |node| node.set_label(name));
        if self.text.pager(ui, Field::Notes) {
            edited = Some("".into());
        }
        if let Some(text) = edited {
            let gesture = *self.gesture.get_or_insert_with(Gesture::fresh);
            let edit = if self.shows_clue {
                Edit::SetClue { clue: text, gesture }
            } else {
                Edit::SetNotes { notes: text, gesture }
            };
            actions.push(Action::Edit(edit));
        }
        if !response.has_focus() {
            self.gesture = None;
        }
    }
}

/// Two headings, of which the chosen one is underlined. Returns whether the choice changed.
fn tabs(ui: &mut Ui, shows_clue: &mut bool) -> bool {
    let before = *shows_clue;
    let theme = style::theme(ui);
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding.x = 6.0;
    for (is_clue, name) in [(false, "Notes"), (true, "Clue")] {
        let is_on = is_clue == before;
        let text =
            RichText::new(name).font(font(12.5, true)).color(colour(if is_on { theme.text } else { theme.muted }));
        let tab = ui.add(egui::Button::new(text).frame_when_inactive(false));
        tab.widget_info(|| egui::WidgetInfo::selected(egui::accesskit::Role::Tab, true, is_on, format!("{name} tab")));
        if is_on {
            ui.painter().hline(tab.rect.x_range().shrink(6.0), tab.rect.bottom() - 2.0, (2.0, colour(theme.accent)));
        }
        if tab.clicked() {
            *shows_clue = is_clue;
        }
    }
    *shows_clue != before
}
