//! Keys that go to the board.

use super::history::Gesture;
use super::stage::Stage;
use super::{Editor, Mode};
use crate::puzzle::{Cell, Direction, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Character(char),
    Arrow(Direction),
    /// A screenful in one direction.
    Page(Direction),
    /// As far as the board goes in one direction.
    Edge(Direction),
    Tab,
    Enter,
    Backspace,
    Delete,
    Escape,
}

/// An entry being typed. Each key changes the document at once, as one undo step, so nothing that
/// interrupts the typing can lose it.
pub(super) struct Typing {
    gesture: Gesture,
    text: String,
}

impl Editor {
    pub fn press_key(&mut self, key: Key, shift: bool) {
        self.drag = None;
        match &mut self.stage {
            Stage::Edit => self.edit_key(key, shift),
            Stage::Play(_) => self.play_key(key),
            Stage::Explain(explain) => explain.press_key(key),
        }
    }

    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    /// Goes on typing where the cursor's cell leaves off.
    pub(super) fn edit_in_place(&mut self) {
        if self.mode() == Mode::Edit {
            let cursor = self.document.focus().cursor;
            self.move_cursor(cursor, false);
            self.typing =
                Some(Typing { gesture: Gesture::begin(), text: self.board().text_at(cursor).replace('.', "") });
        }
    }

    fn edit_key(&mut self, key: Key, shift: bool) {
        let cursor = self.document.focus().cursor;
        match key {
            Key::Character(character) => self.type_character(character),
            Key::Tab => self.advance(if shift { -1 } else { 1 }),
            Key::Enter => self.travel(Key::Arrow(if shift { Direction::Up } else { Direction::Down }), false),
            Key::Backspace if let Some(mut typing) = self.typing.take() => {
                typing.text.pop();
                self.retype(typing);
            }
            Key::Backspace | Key::Delete => {
                self.typing = None;
                // Letters advance as they are typed, so Backspace on an empty cell takes back the last.
                if key == Key::Backspace && self.board().get(cursor).is_empty() && self.selects_one_cell() {
                    self.advance(-1);
                }
                self.update_selection(None, |_| Cell::EMPTY);
            }
            Key::Escape => {
                self.notice = None;
                match self.typing.take() {
                    Some(typing) => self.document.abandon(typing.gesture),
                    None => self.move_cursor(cursor, false),
                }
            }
            Key::Arrow(_) | Key::Page(_) | Key::Edge(_) => self.travel(key, shift),
        }
    }

    /// Moves the cursor as a navigation key says, stopping at the edge.
    pub(super) fn travel(&mut self, key: Key, extend: bool) {
        let (size, cursor) = (self.board().size(), self.document.focus().cursor);
        let (direction, distance) = match key {
            Key::Arrow(direction) => (direction, 1),
            Key::Page(direction) => (direction, self.camera.rows_in_view()),
            Key::Edge(direction) => (direction, size.longer_side()),
            _ => return,
        };
        let to = (1..=distance).rev().find_map(|distance| size.step(cursor, direction, distance));
        self.move_cursor(to.unwrap_or(cursor), extend);
    }

    fn type_character(&mut self, character: char) {
        // Input methods for Chinese and Japanese type full-width forms.
        let character =
            unicode_normalization::UnicodeNormalization::nfkc(std::iter::once(character)).next().unwrap_or(character);
        let kind = self.board().kind();
        match character {
            ' ' | ',' => self.advance(1),
            '0'..='9' if kind == Kind::Numbers => {
                let mut typing =
                    self.typing.take().unwrap_or(Typing { gesture: Gesture::begin(), text: String::new() });
                typing.text.push(character);
                self.retype(typing);
            }
            _ => match kind.parse_cell(character.encode_utf8(&mut [0; 4])) {
                Ok(cell) => {
                    self.typing = None;
                    self.update_selection(None, |_| cell);
                    if self.selects_one_cell() {
                        self.advance(1);
                    }
                }
                Err(_) => {
                    self.warn(format!("a cell of this board holds {}, not \"{character}\"", kind.cell_description()))
                }
            },
        }
    }

    /// Puts what has been typed into the selected cells, or refuses its last digit.
    fn retype(&mut self, mut typing: Typing) {
        let kind = self.board().kind();
        match if typing.text.is_empty() { Ok(Cell::EMPTY) } else { kind.parse_cell(&typing.text) } {
            Ok(cell) => self.update_selection(Some(typing.gesture), |_| cell),
            Err(_) => {
                typing.text.pop();
                self.warn(format!("a cell holds {}", kind.cell_description()));
            }
        }
        self.camera.reveal(self.document.focus().cursor);
        self.typing = Some(typing);
    }

    /// Moves the cursor along in reading order.
    fn advance(&mut self, cells: isize) {
        let size = self.board().size();
        let index = size.index(self.document.focus().cursor).saturating_add_signed(cells);
        self.move_cursor(size.pos(index.min(size.cells() - 1)), false);
    }

    fn selects_one_cell(&self) -> bool {
        self.document.focus().cursor == self.document.focus().anchor
    }
}
