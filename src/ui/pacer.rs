//! Hands input to egui at a pace at which it keeps its order.
//!
//! Each egui widget takes its own events from a frame's list, whatever came before them. A key that
//! opens a dialog, and the text meant for that dialog, therefore cannot share a frame. So a frame
//! gets either a run of plain typing or one event that may redirect the rest, and the rest waits here.

use std::collections::{HashSet, VecDeque};

use eframe::egui::{self, Event, Key, Modifiers, RawInput};

use super::keys;
use crate::editor::input::Command;

/// The frames that it takes for an action to be applied and its dialog to be laid out.
const SETTLING_FRAMES: u8 = 2;

/// Where keys go.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Target {
    Board,
    TextField,
    /// A box in a form. A number box keeps the last text that was a number, so it must see each one.
    FormField,
    #[default]
    Controls,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Gate {
    #[default]
    Open,
    /// The editor is waiting for work, and input waits with it.
    Shut,
    /// That work is on show, so the pointer and the keys that cancel it go ahead.
    OnlyToCancel,
}

#[derive(PartialEq)]
enum Role {
    /// It changes nothing by itself.
    Passive,
    Motion,
    /// It leaves the keyboard where it is.
    Typing,
    /// It may change where later input goes.
    Decisive,
}

#[derive(Default)]
pub(super) struct Pacer {
    pub(super) target: Target,
    pub(super) gate: Gate,
    backlog: VecDeque<Event>,
    /// How many more frames get no input that acts.
    pause: u8,
    keys_down: HashSet<Key>,
    modifiers: Modifiers,
    /// The clipboard's text comes a frame after its shortcut, and takes the shortcut's place in the order.
    awaits_paste: bool,
    has_new_frame: bool,
}

impl Pacer {
    pub(super) fn is_idle(&self) -> bool {
        self.backlog.is_empty() && self.pause == 0
    }

    pub(super) fn has_backlog(&self) -> bool {
        self.backlog.iter().any(|event| matches!(self.role(event), Role::Typing | Role::Decisive))
    }

    /// Whether egui has had a frame since this was last asked. A minimised window has none.
    pub(super) fn take_new_frame(&mut self) -> bool {
        std::mem::take(&mut self.has_new_frame)
    }

    /// Puts the clipboard's text first in line, now or when it comes.
    pub(super) fn paste(&mut self, text: Option<String>) {
        match text {
            Some(text) => self.backlog.push_front(Event::Paste(text)),
            None => self.awaits_paste = true,
        }
    }

    /// What was typed ahead was meant for the result of work that has been cancelled.
    pub(super) fn forget_backlog(&mut self) {
        let backlog = std::mem::take(&mut self.backlog);
        self.backlog =
            backlog.into_iter().filter(|event| self.role(event) == Role::Passive || is_release(event)).collect();
    }

    fn role(&self, event: &Event) -> Role {
        match *event {
            Event::Text(_) | Event::Ime(_) => Role::Typing,
            Event::PointerMoved(_) => Role::Motion,
            Event::Key { key, pressed: true, modifiers, .. } => {
                let stays = match self.target {
                    _ if keys::command_for(event).is_some() => false,
                    Target::Board => true,
                    Target::TextField | Target::FormField => {
                        !modifiers.command
                            && !matches!(key, Key::Tab | Key::Enter | Key::Escape | Key::ArrowUp | Key::ArrowDown)
                    }
                    Target::Controls => false,
                };
                if stays { Role::Typing } else { Role::Decisive }
            }
            Event::Copy
            | Event::Cut
            | Event::Paste(_)
            | Event::PointerButton { .. }
            | Event::AccessKitActionRequest(_) => Role::Decisive,
            _ => Role::Passive,
        }
    }

    /// Notes which keys are down, and returns whether `event` should be kept.
    fn admit(&mut self, event: &Event, is_mac: bool) -> bool {
        match *event {
            Event::ModifiersChanged(modifiers) => self.modifiers = modifiers,
            Event::WindowFocused(false) => self.keys_down.clear(),
            Event::Key { key, pressed, modifiers, .. } => {
                self.modifiers = modifiers;
                if !pressed {
                    self.keys_down.remove(&key);
                } else if !self.keys_down.insert(key) {
                    // A held key must not run on after it is let go.
                    return self.role(event) != Role::Decisive || !self.has_backlog();
                }
            }
            // Alt+F and Super+V are shortcuts, yet they come with text. AltGr and Option do type.
            Event::Text(_) => {
                let has_alt = self.modifiers.alt && !self.modifiers.ctrl && !is_mac;
                return !has_alt
                    && !self.keys_down.contains(&Key::SuperLeft)
                    && !self.keys_down.contains(&Key::SuperRight);
            }
            _ => {}
        }
        true
    }

    /// Takes the events of one frame off the backlog.
    fn release(&mut self) -> Vec<Event> {
        if self.gate != Gate::Open {
            self.pause = SETTLING_FRAMES + 1;
        }
        let may_act = self.pause == 0;
        self.pause = self.pause.saturating_sub(1);
        let mut events = Vec::new();
        let mut is_first = true;
        let mut has_typed = false;
        while let Some(role) = self.backlog.front().map(|event| self.role(event)) {
            match role {
                Role::Passive => {}
                Role::Motion => is_first = false,
                Role::Typing if may_act && !(has_typed && self.target == Target::FormField) => {
                    is_first = false;
                    has_typed = true;
                }
                Role::Decisive if may_act && is_first => {
                    events.extend(self.backlog.pop_front());
                    // A key's text goes with it.
                    if matches!(events.last(), Some(Event::Key { .. })) {
                        events.extend(self.backlog.pop_front_if(|next| matches!(next, Event::Text(_))));
                    }
                    self.pause = SETTLING_FRAMES;
                    self.awaits_paste = false;
                    break;
                }
                Role::Typing | Role::Decisive => break,
            }
            events.extend(self.backlog.pop_front());
        }
        events
    }
}

fn is_release(event: &Event) -> bool {
    matches!(event, Event::PointerButton { pressed: false, .. })
}

fn may_cancel(event: &Event) -> bool {
    matches!(
        event,
        Event::PointerMoved(_)
            | Event::PointerButton { .. }
            | Event::AccessKitActionRequest(_)
            | Event::Key { key: Key::Escape, .. }
    ) || keys::command_for(event) == Some(Command::Cancel)
}

impl egui::Plugin for Pacer {
    fn debug_name(&self) -> &'static str {
        "pacer"
    }

    fn input_hook(&mut self, ctx: &egui::Context, input: &mut RawInput) {
        let mut ahead = Vec::new();
        for event in std::mem::take(&mut input.events) {
            if !self.admit(&event, ctx.os().is_mac()) {
                continue;
            }
            if self.gate == Gate::OnlyToCancel && may_cancel(&event) {
                // Its press may still be waiting, so a release goes both ways.
                if is_release(&event) && self.has_backlog() {
                    self.backlog.push_back(event.clone());
                }
                ahead.push(event);
            } else if matches!(event, Event::Paste(_)) && std::mem::take(&mut self.awaits_paste) {
                self.backlog.push_front(event);
            } else {
                self.backlog.push_back(event);
            }
        }
        input.events = self.release();
        input.events.append(&mut ahead);
        self.has_new_frame = true;
    }
}
