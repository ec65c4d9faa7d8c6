//! Sends each key to a command, to the board, or to the control that has the focus.

use eframe::egui::{self, Event, Modifiers};

use super::{canvas, commands, panels};
use crate::editor::{Command, Editor, Key};
use crate::puzzle::Direction;

/// Handles this frame's keys in order. Returns the commands that must wait for the end of the
/// frame, by when the text field that they interrupted has handed over its text.
pub(super) fn handle(ctx: &egui::Context, editor: &mut Editor) -> Vec<Command> {
    let (focused, in_text_field) = (ctx.memory(egui::Memory::focused), ctx.text_edit_focused());
    let in_menu = egui::Popup::is_any_open(ctx);
    let mut on_board = !in_menu && focused.is_none_or(|id| id == canvas::id());
    // Notes go into the document as they are typed, so they keep the caret and share its undo.
    let in_notes = focused == Some(panels::notes_id());
    let mut deferred = Vec::new();

    let mut events = ctx.input_mut(|input| std::mem::take(&mut input.events));
    events.retain(|event| {
        if editor.dialog.is_some() {
            return true;
        }
        match (event, command_for(event)) {
            (_, Some(command @ (Command::Undo | Command::Redo))) if in_notes => editor.run(command),
            (_, Some(command)) if in_text_field && is_also_for_text(command) => return true,
            (_, Some(command)) if in_text_field && !in_notes => {
                ctx.memory_mut(egui::Memory::stop_text_input);
                deferred.push(command);
            }
            (_, Some(command)) => {
                egui::Popup::close_all(ctx);
                editor.run(command);
            }
            _ if in_text_field || in_menu => return true,
            (Event::Paste(text), _) => editor.paste(text.clone()),
            // Letters and digits go to cells wherever the focus is; a space presses a focused button.
            (Event::Text(text), _) if on_board || text != " " => {
                on_board = true;
                text.chars().for_each(|character| editor.press_key(Key::Character(character), false));
            }
            (&Event::Key { key, pressed: true, modifiers, .. }, _) if on_board => match board_key(key, modifiers) {
                Some(key) => editor.press_key(key, modifiers.shift),
                None => return true,
            },
            _ => return true,
        }
        if on_board {
            // egui has already read the arrows and Tab as moves of its own focus.
            ctx.memory_mut(|memory| {
                memory.move_focus(egui::FocusDirection::None);
                if !memory.has_focus(canvas::id()) {
                    memory.request_focus(canvas::id());
                }
            });
        }
        ctx.request_repaint();
        false
    });
    ctx.input_mut(|input| input.events = events);
    deferred
}

fn command_for(event: &Event) -> Option<Command> {
    let (key, modifiers) = match *event {
        Event::Copy => return Some(Command::Copy),
        Event::Cut => return Some(Command::Cut),
        Event::Key { key, pressed: true, modifiers, .. } => (key, modifiers),
        _ => return None,
    };
    // Modifiers must match exactly, so that Ctrl+Shift+S is not Ctrl+S. On some layouts, though,
    // digits and signs need Shift.
    let may_need_shift =
        key.name().bytes().all(|byte| byte.is_ascii_digit()) || matches!(key, egui::Key::Plus | egui::Key::Equals);
    let matches = |shortcut: egui::KeyboardShortcut| {
        shortcut.logical_key == key
            && (shortcut.modifiers.command, shortcut.modifiers.alt) == (modifiers.command, modifiers.alt)
            && (shortcut.modifiers.shift == modifiers.shift || may_need_shift)
    };
    Command::all().into_iter().find(|command| command.shortcuts().filter_map(commands::to_egui).any(matches))
}

fn is_also_for_text(command: Command) -> bool {
    use Command::{Copy, Cut, Lower, Paste, Raise, Redo, SelectAll, Undo};
    matches!(command, Undo | Redo | Cut | Copy | Paste | SelectAll | Raise | Lower)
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
