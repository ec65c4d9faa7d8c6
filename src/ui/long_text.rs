//! A text field for a title or notes, which a file may make megabytes long.
//!
//! egui lays out all of a field's text at each key. So a long text is shown a page at a time, and
//! each edit of the page is spliced into the whole.

use std::ops::Range;
use std::sync::Arc;

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{self, Event, Id, Response, Ui};

use super::icons::Icon;
use super::widgets;

/// The bytes on a page. It may grow to twice this while it is typed into.
const PAGE: usize = 2000;

#[derive(Clone, Copy, Debug, Hash, PartialEq)]
pub(super) enum Field {
    Notes,
    Title,
}

impl Field {
    pub(super) fn id(self) -> Id {
        Id::unique(self)
    }

    pub(super) fn has(id: Option<Id>) -> bool {
        [Self::Notes, Self::Title].iter().any(|field| Some(field.id()) == id)
    }
}

#[derive(Default)]
pub(super) struct LongText {
    /// The text that `page` was cut from.
    text: Arc<str>,
    page: Range<usize>,
}

impl LongText {
    pub(super) fn is_paged(text: &str) -> bool {
        text.len() > 2 * PAGE
    }

    /// Shows a page of `text` in the text edit that `add` makes. Returns the edited text, if it was edited.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        field: Field,
        text: &Arc<str>,
        add: impl FnOnce(&mut Ui, &mut String) -> Response,
    ) -> (Response, Option<Arc<str>>) {
        if !Arc::ptr_eq(text, &self.text) {
            self.text = Arc::clone(text);
            self.turn_to(self.page.start, ui, field);
        }
        // A long paste must not reach the text edit, which would lay it out.
        if let Some(pasted) = take_long_paste(ui, field) {
            let selection = self.selection(ui, field);
            self.splice(selection.clone(), &pasted);
            self.turn_to_caret(selection.start + pasted.len(), ui, field);
        }
        let mut page = self.text[self.page.clone()].to_owned();
        let response = add(ui, &mut page);
        if response.changed() {
            self.splice(self.page.clone(), &page);
            self.page.end = self.page.start + page.len();
            if Self::is_paged(&page) || (!Self::is_paged(&self.text) && page.len() < self.text.len()) {
                self.turn_to_caret(self.selection(ui, field).end, ui, field);
            }
        }
        (response, Some(Arc::clone(&self.text)).filter(|edited| !Arc::ptr_eq(edited, text)))
    }

    /// The buttons that turn the pages, if there are several. Returns whether the user asked to empty the text.
    pub(super) fn pager(&mut self, ui: &mut Ui, field: Field) -> bool {
        if !Self::is_paged(&self.text) {
            return false;
        }
        let buttons = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            let button = |ui: &mut Ui, enabled, icon, name| {
                ui.add_enabled_ui(enabled, |ui| widgets::icon_button(ui, icon, name))
                    .inner
                    .on_hover_text(name)
                    .clicked()
            };
            if button(ui, self.page.start > 0, Icon::Previous, "Earlier text") {
                self.turn_to(self.page.start.saturating_sub(PAGE), ui, field);
            }
            if button(ui, self.page.end < self.text.len(), Icon::Next, "Later text") {
                self.turn_to(self.page.end, ui, field);
            }
            ui.button("Clear").on_hover_text("Delete the text on all pages").clicked()
        });
        let number = self.page.start.div_ceil(PAGE) + 1;
        let pages = number + (self.text.len() - self.page.end).div_ceil(PAGE);
        widgets::note(ui, format!("Page {} of {}", crate::grouped(number as u64), crate::grouped(pages as u64)));
        buttons.inner
    }

    fn splice(&mut self, range: Range<usize>, with: &str) {
        self.text = [&self.text[..range.start], with, &self.text[range.end..]].concat().into();
    }

    /// Cuts a page that begins at about the byte `start`.
    fn turn_to(&mut self, start: usize, ui: &Ui, field: Field) {
        let text = &self.text;
        self.page = 0..text.len();
        if Self::is_paged(text) {
            let start = text.floor_char_boundary(start.min(text.len() - 1));
            self.page = start..text.ceil_char_boundary(start + PAGE);
        }
        // The text edit's own undo would bring back the text of another page.
        update_state(ui, field, egui::text_edit::TextEditState::clear_undoer);
    }

    fn turn_to_caret(&mut self, caret: usize, ui: &Ui, field: Field) {
        self.turn_to(caret.saturating_sub(PAGE / 2), ui, field);
        let on_page = CCursor::new(self.text[self.page.start..caret].chars().count());
        update_state(ui, field, |state| state.cursor.set_char_range(Some(CCursorRange::one(on_page))));
    }

    /// The selected bytes of the whole text.
    fn selection(&self, ui: &Ui, field: Field) -> Range<usize> {
        let page = &self.text[self.page.clone()];
        let byte = |cursor: CCursor| {
            self.page.start + page.char_indices().nth(cursor.index.into()).map_or(page.len(), |(byte, _)| byte)
        };
        match egui::TextEdit::load_state(ui.ctx(), field.id()).and_then(|state| state.cursor.char_range()) {
            Some(range) => {
                let [first, last] = range.sorted_cursors();
                byte(first)..byte(last)
            }
            None => self.page.end..self.page.end,
        }
    }
}

fn update_state(ui: &Ui, field: Field, update: impl FnOnce(&mut egui::text_edit::TextEditState)) {
    let mut state = egui::TextEdit::load_state(ui.ctx(), field.id()).unwrap_or_default();
    update(&mut state);
    state.store(ui.ctx(), field.id());
}

fn take_long_paste(ui: &Ui, field: Field) -> Option<String> {
    if !ui.memory(|memory| memory.has_focus(field.id())) {
        return None;
    }
    let is_long_paste = |event: &mut Event| matches!(event, Event::Paste(text) if text.len() > PAGE);
    match ui.input_mut(|input| input.events.extract_if(.., is_long_paste).next())? {
        Event::Paste(text) if field == Field::Title => Some(text.replace(['\r', '\n'], " ")),
        Event::Paste(text) => Some(text),
        _ => None,
    }
}

/// Selects the first page of a field.
pub(super) fn select_all(ui: &Ui, field: Field) {
    let all = CCursorRange::two(CCursor::new(0_usize), CCursor::new(2 * PAGE));
    update_state(ui, field, |state| state.cursor.set_char_range(Some(all)));
}
