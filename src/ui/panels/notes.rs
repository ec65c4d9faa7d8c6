//! The selected puzzle's notes.

use eframe::egui::{self, Ui, vec2};

use crate::editor::Action;
use crate::editor::document::{Edit, Entry, Gesture, PuzzleId};
use crate::ui::Actions;
use crate::ui::long_text::{Field, LongText};

#[derive(Default)]
pub(super) struct Notes {
    puzzle: Option<PuzzleId>,
    text: LongText,
    /// Typing is one undo step for as long as the field has the keyboard.
    gesture: Option<Gesture>,
}

impl Notes {
    pub(super) fn show(&mut self, ui: &mut Ui, entry: &Entry, height: f32, actions: &mut Actions) {
        if self.puzzle != Some(entry.id) {
            *self = Self { puzzle: Some(entry.id), ..Self::default() };
        }
        let (response, mut edited) = self.text.show(ui, Field::Notes, &entry.puzzle.notes, |ui, page| {
            let scroll = egui::ScrollArea::vertical().id_salt(entry.id).min_scrolled_height(height).max_height(height);
            let field =
                egui::TextEdit::multiline(page).id(Field::Notes.id()).hint_text("Notes").font(egui::TextStyle::Small);
            let field = field.desired_width(f32::INFINITY).desired_rows(1).min_size(vec2(0.0, height)).margin(8.0);
            scroll.auto_shrink(false).show(ui, |ui| ui.add(field)).inner
        });
        ui.ctx().accesskit_node_builder(Field::Notes.id(), |node| node.set_label("Notes"));
        if self.text.pager(ui, Field::Notes) {
            edited = Some("".into());
        }
        if let Some(notes) = edited {
            let gesture = *self.gesture.get_or_insert_with(Gesture::fresh);
            actions.push(Action::Edit(Edit::SetNotes { notes, gesture }));
        }
        if !response.has_focus() {
            self.gesture = None;
        }
    }
}
