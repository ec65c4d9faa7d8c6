//! Typing into cells.

use anyhow::{Result, bail};

use super::key::Key;
use crate::editor::document::{Document, Gesture};
use crate::format;
use crate::puzzle::{Cell, Direction, Kind};

/// A number being typed. Each digit changes the document at once, within one undo step, so nothing
/// that interrupts the typing can lose it.
struct Number {
    gesture: Gesture,
    text: String,
}

#[derive(Default)]
pub(super) struct Typing(Option<Number>);

impl Typing {
    pub(super) fn is_active(&self) -> bool {
        self.0.is_some()
    }

    pub(super) fn end(&mut self) {
        self.0 = None;
    }

    /// Goes on typing where the cursor's cell leaves off.
    pub(super) fn edit_in_place(&mut self, document: &mut Document) {
        let cursor = document.focus().cursor;
        document.move_cursor(cursor, false);
        let text = document.board().text_at(cursor).replace('.', "");
        self.0 = Some(Number { gesture: Gesture::fresh(), text });
    }

    pub(super) fn press_key(&mut self, key: Key, shift: bool, page: usize, document: &mut Document) -> Result<()> {
        let focus = document.focus();
        let size = document.board().size();
        if let Key::Character(character) = key {
            return self.type_character(character, document);
        }
        match (key, self.0.take()) {
            (Key::Backspace, Some(mut number)) => {
                number.text.pop();
                self.retype(number, document)?;
            }
            (Key::Backspace | Key::Delete, _) => {
                // Letters advance as they are typed, so Backspace on an empty cell takes back the last.
                if key == Key::Backspace && document.board().get(focus.cursor).is_empty() && focus.is_one_cell() {
                    advance(-1, document);
                }
                document.update_selection(None, |_| Cell::EMPTY)?;
            }
            (Key::Escape, Some(number)) => document.abandon(number.gesture),
            (Key::Escape, None) => document.move_cursor(focus.cursor, false),
            (Key::Tab, _) => advance(if shift { -1 } else { 1 }, document),
            (Key::Enter, _) => {
                let arrow = Key::Arrow(if shift { Direction::Up } else { Direction::Down });
                document.move_cursor(arrow.destination(focus.cursor, size, page), false);
            }
            _ => document.move_cursor(key.destination(focus.cursor, size, page), shift),
        }
        Ok(())
    }

    fn type_character(&mut self, character: char, document: &mut Document) -> Result<()> {
        // Input methods for Chinese and Japanese type full-width forms.
        let character = format::plain_form(character);
        let kind = document.board().kind();
        if matches!(character, ' ' | ',') {
            self.end();
            advance(1, document);
            return Ok(());
        }
        if character.is_ascii_digit() && kind == Kind::Numbers {
            let mut number = self.0.take().unwrap_or(Number { gesture: Gesture::fresh(), text: String::new() });
            number.text.push(character);
            return self.retype(number, document);
        }
        let Ok(cell) = kind.parse_cell(character.encode_utf8(&mut [0; 4])) else {
            bail!("a cell of this board holds {}, not \"{character}\"", kind.cell_description());
        };
        self.end();
        document.update_selection(None, |_| cell)?;
        if document.focus().is_one_cell() {
            advance(1, document);
        }
        Ok(())
    }

    /// Puts what has been typed into the selected cells, or refuses its last digit.
    fn retype(&mut self, number: Number, document: &mut Document) -> Result<()> {
        let number = self.0.insert(number);
        let kind = document.board().kind();
        let cell = if number.text.is_empty() { Ok(Cell::EMPTY) } else { kind.parse_cell(&number.text) };
        let Ok(cell) = cell else {
            number.text.pop();
            bail!("a cell holds {}", kind.cell_description());
        };
        document.update_selection(Some(number.gesture), |_| cell)
    }
}

/// Moves the cursor along in reading order.
fn advance(cells: isize, document: &mut Document) {
    let size = document.board().size();
    let index = size.index(document.focus().cursor).saturating_add_signed(cells);
    document.move_cursor(size.pos(index.min(size.cells() - 1)), false);
}
