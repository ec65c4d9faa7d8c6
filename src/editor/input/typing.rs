//! Typing into cells.

use anyhow::{Result, bail};

use super::key::Key;
use crate::editor::document::{Document, Gesture};
use crate::format;
use crate::puzzle::{Cell, Direction, Kind, Pos};

/// A number being typed. Each digit changes the document at once, within one undo step, so nothing
/// that interrupts the typing can lose it.
struct Number {
    gesture: Gesture,
    text: String,
}

#[derive(Default)]
pub(super) struct Typing {
    number: Option<Number>,
    /// The route's last cell has been filled, so more typing would overwrite it.
    has_filled_route: bool,
}

impl Typing {
    pub(super) fn is_active(&self) -> bool {
        self.number.is_some()
    }

    pub(super) fn end(&mut self) {
        *self = Self::default();
    }

    /// Goes on typing where the cursor's cell leaves off.
    pub(super) fn edit_in_place(&mut self, document: &mut Document) {
        let cursor = document.focus().cursor;
        document.move_cursor(cursor, false);
        let text = document.board().text_at(cursor).replace('.', "");
        self.number = Some(Number { gesture: Gesture::fresh(), text });
    }

    /// On a cell of `route`, typing goes along that.
    pub(super) fn press_key(
        &mut self,
        key: Key,
        shift: bool,
        page: usize,
        route: &[Pos],
        document: &mut Document,
    ) -> Result<()> {
        let focus = document.focus();
        let size = document.board().size();
        if let Key::Character(character) = key {
            return self.type_character(character, route, document);
        }
        // A route's cells may hold old letters, so there a full cell does not show that it was the last typed.
        let is_past_a_letter = route.contains(&focus.cursor) && document.board().kind() == Kind::Letters;
        let is_past_a_letter = !std::mem::take(&mut self.has_filled_route) && is_past_a_letter;
        match (key, self.number.take()) {
            (Key::Backspace, Some(mut number)) => {
                number.text.pop();
                self.retype(number, document)?;
            }
            (Key::Backspace | Key::Delete, _) => {
                // Letters advance as they are typed, so Backspace on an empty cell takes back the last.
                let is_past = is_past_a_letter || document.board().get(focus.cursor).is_empty();
                if key == Key::Backspace && is_past && focus.is_one_cell() {
                    self.advance(-1, route, document);
                }
                document.update_selection(None, |_| Cell::EMPTY)?;
            }
            (Key::Escape, Some(number)) => document.abandon(number.gesture),
            (Key::Escape, None) => document.move_cursor(focus.cursor, false),
            (Key::Tab, _) => self.advance(if shift { -1 } else { 1 }, route, document),
            (Key::Enter, _) if route.contains(&focus.cursor) => {
                self.advance(if shift { -1 } else { 1 }, route, document)
            }
            (Key::Enter, _) => {
                let arrow = Key::Arrow(if shift { Direction::Up } else { Direction::Down });
                document.move_cursor(arrow.destination(focus.cursor, size, page), false);
            }
            _ => document.move_cursor(key.destination(focus.cursor, size, page), shift),
        }
        Ok(())
    }

    fn type_character(&mut self, character: char, route: &[Pos], document: &mut Document) -> Result<()> {
        // Input methods for Chinese and Japanese type full-width forms.
        let character = format::plain_form(character);
        let kind = document.board().kind();
        if matches!(character, ' ' | ',') {
            self.end();
            self.advance(1, route, document);
            return Ok(());
        }
        if self.has_filled_route {
            bail!("the route ends here; draw it longer to type more");
        }
        if character.is_ascii_digit() && kind == Kind::Numbers {
            let mut number = self.number.take().unwrap_or(Number { gesture: Gesture::fresh(), text: String::new() });
            number.text.push(character);
            return self.retype(number, document);
        }
        let Ok(cell) = kind.parse_cell(character.encode_utf8(&mut [0; 4])) else {
            bail!("a cell of this board holds {}, not \"{character}\"", kind.cell_description());
        };
        self.end();
        document.update_selection(None, |_| cell)?;
        if document.focus().is_one_cell() {
            self.advance(1, route, document);
        }
        Ok(())
    }

    /// Puts what has been typed into the selected cells, or refuses its last digit.
    fn retype(&mut self, number: Number, document: &mut Document) -> Result<()> {
        let number = self.number.insert(number);
        let kind = document.board().kind();
        let cell = if number.text.is_empty() { Ok(Cell::EMPTY) } else { kind.parse_cell(&number.text) };
        let Ok(cell) = cell else {
            number.text.pop();
            bail!("a cell holds {}", kind.cell_description());
        };
        document.update_selection(Some(number.gesture), |_| cell)
    }

    /// Moves the cursor along `route` if it is on that, and otherwise in reading order.
    fn advance(&mut self, cells: isize, route: &[Pos], document: &mut Document) {
        let size = document.board().size();
        let cursor = document.focus().cursor;
        let to = match route.iter().position(|&pos| pos == cursor) {
            Some(step) => route.get(step.saturating_add_signed(cells)).copied(),
            None => Some(size.pos(size.index(cursor).saturating_add_signed(cells).min(size.cells() - 1))),
        };
        self.has_filled_route = to.is_none();
        document.move_cursor(to.unwrap_or(cursor), false);
    }
}
