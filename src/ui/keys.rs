//! Sends each key to a command, to the board, or to the control that has the focus.

use std::sync::LazyLock;

use eframe::egui::{self, Event, KeyboardShortcut, Modifiers};

use super::pacer::Target;
use super::{Actions, canvas, commands, long_text};
use crate::editor::input::{Command, Key};
use crate::editor::{Action, Editor};
use crate::puzzle::Direction;

/// The most bytes that are pasted into a box for a word or a number.
const MOST_PASTED: usize = 4096;

/// What a frame's keys ask for.
#[derive(Default)]
pub(super) struct Keys {
    pub(super) actions: Actions,
    /// These come after the frame's widgets, by when the box that they interrupted has handed over its number.
    pub(super) late_actions: Actions,
    /// A text field wants the clipboard's text.
    pub(super) wants_paste: bool,
}

pub(super) fn target(ctx: &egui::Context, editor: &Editor) -> Target {
    if ctx.text_edit_focused() {
        if editor.forms().open().is_some() { Target::FormField } else { Target::TextField }
    } else if editor.dialog().is_some() || egui::Popup::is_any_open(ctx) {
        Target::Controls
    } else if ctx.memory(egui::Memory::focused).is_none_or(|id| id == canvas::id()) {
        Target::Board
    } else {
        Target::Controls
    }
}

/// Takes the events that are the editor's out of the frame's input, and leaves the rest to the widgets.
pub(super) fn read(ctx: &egui::Context, editor: &Editor) -> Keys {
    let mut keys = Keys::default();
    // While the editor waits, only input for the card that shows the wait comes through.
    if editor.wait().is_some_and(|wait| wait.job.is_some()) {
        return keys;
    }
    let mut left = Vec::new();
    for event in ctx.input_mut(|input| std::mem::take(&mut input.events)) {
        left.extend(match target(ctx, editor) {
            Target::TextField | Target::FormField => keys.in_text_field(event, ctx, editor),
            _ if editor.dialog().is_some() => Some(event),
            target => keys.in_window(event, target, ctx),
        });
    }
    ctx.input_mut(|input| input.events = left);
    keys
}

impl Keys {
    /// Returns the event for the text field, if it is to get one.
    fn in_text_field(&mut self, event: Event, ctx: &egui::Context, editor: &Editor) -> Option<Event> {
        let focused = ctx.memory(egui::Memory::focused);
        // Notes go into the document as they are typed, so they keep the caret and share its undo.
        let in_notes = focused == Some(long_text::Field::Notes.id());
        match (command_for(&event), &event) {
            (None, Event::Paste(text)) if text.len() > MOST_PASTED && !long_text::Field::has(focused) => {
                self.actions.push(Action::Warn("that text is too long for this box".into()));
            }
            (Some(Command::Copy), _) => return Some(Event::Copy),
            (Some(Command::Cut), _) => return Some(Event::Cut),
            (Some(Command::Paste), _) => self.wants_paste = true,
            (Some(command @ (Command::Undo | Command::Redo)), _) if in_notes => self.actions.push(Action::Run(command)),
            (None | Some(Command::Undo | Command::Redo | Command::SelectAll | Command::Raise | Command::Lower), _) => {
                return Some(event);
            }
            (Some(_), _) if editor.dialog().is_some() => return Some(event),
            (Some(command), _) if in_notes => self.actions.push(Action::Run(command)),
            (Some(command), _) => {
                ctx.memory_mut(egui::Memory::stop_text_input);
                self.late_actions.push(Action::Run(command));
            }
        }
        None
    }

    /// Returns the event if it is for a control.
    fn in_window(&mut self, event: Event, target: Target, ctx: &egui::Context) -> Option<Event> {
        let mut goes_to_board = target == Target::Board;
        match (command_for(&event), event) {
            (Some(command), _) => {
                egui::Popup::close_all(ctx);
                self.actions.push(Action::Run(command));
            }
            (None, event) if egui::Popup::is_any_open(ctx) => return Some(event),
            (None, Event::Paste(text)) => self.actions.push(Action::Paste(text)),
            // Letters and digits go to cells wherever the focus is; a space presses a focused button.
            (None, Event::Text(text)) if goes_to_board || text != " " => {
                goes_to_board = true;
                self.actions
                    .extend(text.chars().map(|character| Action::Key { key: Key::Character(character), shift: false }));
            }
            (None, Event::Key { key, pressed: true, modifiers, .. })
                if goes_to_board && let Some(key) = board_key(key, modifiers) =>
            {
                self.actions.push(Action::Key { key, shift: modifiers.shift });
            }
            (None, event) => return Some(event),
        }
        if goes_to_board {
            // egui has already read the arrows and Tab as moves of its own focus.
            ctx.memory_mut(|memory| {
                memory.move_focus(egui::FocusDirection::None);
                if !memory.has_focus(canvas::id()) {
                    memory.request_focus(canvas::id());
                }
            });
        }
        None
    }
}

pub(super) fn command_for(event: &Event) -> Option<Command> {
    static SHORTCUTS: LazyLock<Vec<(KeyboardShortcut, Command)>> = LazyLock::new(|| {
        let of = |command: Command| command.shortcuts().filter_map(commands::to_egui).map(move |keys| (keys, command));
        Command::all().into_iter().flat_map(of).collect()
    });
    let (key, place, modifiers) = match *event {
        Event::Key { key: egui::Key::Copy, pressed: true, .. } => return Some(Command::Copy),
        Event::Key { key: egui::Key::Cut, pressed: true, .. } => return Some(Command::Cut),
        Event::Key { key: egui::Key::Paste, pressed: true, .. } => return Some(Command::Paste),
        Event::Key { key, physical_key, pressed: true, modifiers, .. } => (key, physical_key, modifiers),
        _ => return None,
    };
    let is_digit = |key: &egui::Key| key.name().bytes().all(|byte| byte.is_ascii_digit());
    let command_of = |key: egui::Key| {
        // Modifiers must match exactly, so that Ctrl+Shift+S is not Ctrl+S. On some layouts, though,
        // digits and signs need Shift.
        let may_need_shift = is_digit(&key) || matches!(key, egui::Key::Plus | egui::Key::Equals | egui::Key::Slash);
        let matches = |shortcut: KeyboardShortcut| {
            shortcut.logical_key == key
                && shortcut.modifiers.command == modifiers.command
                && shortcut.modifiers.alt == modifiers.alt
                && (shortcut.modifiers.shift == modifiers.shift || may_need_shift)
        };
        SHORTCUTS.iter().find(|&&(shortcut, _)| matches(shortcut)).map(|&(_, command)| command)
    };
    // On AZERTY the top row types signs, so there a digit is known by its key's place.
    command_of(key).or_else(|| command_of(place.filter(is_digit)?))
}

fn board_key(key: egui::Key, modifiers: Modifiers) -> Option<Key> {
    let arrow = if modifiers.command { Key::Edge } else { Key::Arrow };
    Some(match key {
        egui::Key::ArrowDown => arrow(Direction::Down),
        egui::Key::ArrowUp => arrow(Direction::Up),
        egui::Key::ArrowRight => arrow(Direction::Right),
        egui::Key::ArrowLeft => arrow(Direction::Left),
        egui::Key::PageDown => Key::Page(Direction::Down),
        egui::Key::PageUp => Key::Page(Direction::Up),
        egui::Key::End => Key::Edge(Direction::Right),
        egui::Key::Home => Key::Edge(Direction::Left),
        egui::Key::Tab => Key::Tab,
        egui::Key::Enter => Key::Enter,
        egui::Key::Backspace => Key::Backspace,
        egui::Key::Delete => Key::Delete,
        egui::Key::Escape => Key::Escape,
        _ => return None,
    })
}
